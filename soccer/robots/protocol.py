"""The messages of the IEEE Very Small Size league, as FIRASim, VSSReferee and vss-vision define them.

Metres and seconds from the centre, x to the right and y up; but millimetres in SSL's messages. examples/rsim.py loads
this file under Python 3.10, so it imports nothing else of the project's.
"""

from enum import IntEnum
from typing import Any

from google.protobuf import descriptor_pb2, message_factory

GOAL_DEPTH, CENTRE_RADIUS = 0.1, 0.2  # the league's, which no arena states
BLUE, YELLOW, NO_COLOUR = range(3)
NO_HALF, FIRST_HALF, SECOND_HALF, FIRST_OVERTIME, SECOND_OVERTIME, SHOOT_OUT = range(6)
QUADRANTS = {1: (1, 1), 2: (-1, 1), 3: (-1, -1), 4: (1, -1)}  # the signs of x and y


class Foul(IntEnum):
    """The league's word for any state that the referee calls."""

    FREE_KICK = 0
    PENALTY_KICK = 1
    GOAL_KICK = 2
    FREE_BALL = 3
    KICKOFF = 4
    STOP = 5
    GAME_ON = 6
    HALT = 7


# Each field's number and type; * repeats. An enum is an int32 on the wire. Fields that are not used here are left out.
_MESSAGES = {
    "Ball": {"x": (1, "double"), "y": (2, "double"), "z": (3, "double"), "vx": (4, "double"), "vy": (5, "double")},
    "Robot": {
        "robot_id": (1, "uint32"),
        "x": (2, "double"),
        "y": (3, "double"),
        "orientation": (4, "double"),  # radians in a frame, but degrees in a placement
        "vx": (5, "double"),
        "vy": (6, "double"),
        "vorientation": (7, "double"),
    },
    "Frame": {"ball": (1, "Ball"), "robots_yellow": (2, "*Robot"), "robots_blue": (3, "*Robot")},
    "Field": {
        "width": (1, "double"),
        "length": (2, "double"),
        "goal_width": (3, "double"),
        "goal_depth": (4, "double"),
        "center_radius": (5, "double"),
        "penalty_width": (6, "double"),  # of the goal area
        "penalty_depth": (7, "double"),
        "penalty_point": (8, "double"),  # from the goal line
    },
    "Environment": {
        "step": (1, "uint32"),  # milliseconds in FIRASim, frames in TraveSim
        "frame": (2, "Frame"),
        "field": (3, "Field"),
        "goals_blue": (4, "uint32"),
        "goals_yellow": (5, "uint32"),
    },
    "Command": {
        "id": (1, "uint32"),
        "yellowteam": (2, "bool"),
        "wheel_left": (6, "double"),  # radians a second, forwards
        "wheel_right": (7, "double"),
    },
    "Commands": {"robot_commands": (1, "*Command")},
    "Packet": {"cmd": (1, "Commands")},
    "Call": {
        "foul": (1, "int32"),
        "teamcolor": (2, "int32"),  # who takes it
        "foulQuadrant": (3, "int32"),
        "timestamp": (4, "double"),  # seconds of play in this half
        "gameHalf": (5, "int32"),
    },
    "Formation": {"teamColor": (1, "int32"), "robots": (2, "*Robot")},
    "Placement": {"world": (1, "Formation")},
    "SSLBall": {"confidence": (1, "float"), "x": (3, "float"), "y": (4, "float")},
    "SSLRobot": {
        "confidence": (1, "float"),
        "robot_id": (2, "uint32"),
        "x": (3, "float"),
        "y": (4, "float"),
        "orientation": (5, "float"),
    },
    "SSLDetection": {
        "frame_number": (1, "uint32"),  # always 0 from vss-vision
        "balls": (5, "*SSLBall"),
        "robots_yellow": (6, "*SSLRobot"),
        "robots_blue": (7, "*SSLRobot"),
    },
    "SSLField": {"field_length": (1, "int32"), "field_width": (2, "int32"), "goal_depth": (4, "int32")},
    "SSLGeometry": {"field": (1, "SSLField")},
    "SSLWrapper": {"detection": (1, "SSLDetection"), "geometry": (2, "SSLGeometry")},
}


def _classes() -> dict[str, Any]:
    file = descriptor_pb2.FileDescriptorProto(name="vss.proto", package="vss", syntax="proto3")
    for name, fields in _MESSAGES.items():
        message = file.message_type.add(name=name)
        for key, (number, kind) in fields.items():
            field = message.field.add(name=key, number=number)
            field.label = field.LABEL_REPEATED if kind.startswith("*") else field.LABEL_OPTIONAL
            if kind.islower():
                field.type = getattr(field, f"TYPE_{kind.upper()}")
            else:
                field.type, field.type_name = field.TYPE_MESSAGE, f".vss.{kind.lstrip('*')}"
    return dict(message_factory.GetMessages([file]))


_CLASSES = _classes()
Environment = _CLASSES["vss.Environment"]  # from a simulator
SSLWrapper = _CLASSES["vss.SSLWrapper"]  # from a camera: SSL_WrapperPacket
Packet = _CLASSES["vss.Packet"]  # to the simulator or the radio
Call = _CLASSES["vss.Call"]  # from the referee: VSSRef_Command
Placement = _CLASSES["vss.Placement"]  # to its replacer: VSSRef_Placement


def quadrant_of(x: float, y: float) -> int:
    return (1 if x >= 0 else 2) if y >= 0 else (4 if x >= 0 else 3)
