"""The league's end of the protocol, on loopback."""

import contextlib
import socket
import struct
from collections import Counter

from soccer.exports.members import exportable
from soccer.game.arena import load_arena
from soccer.robots import protocol
from soccer.robots.calls import Calls
from soccer.robots.client import Addresses, Drive
from soccer.robots.clock import Clock
from soccer.robots.pilot import Kit, Pilot
from soccer.robots.presets import Format
from soccer.robots.vision import Frames

ARENA = load_arena("vss-real")
BLUES = [(-0.68, 0.05, 1.5), (-0.35, -0.2, 0.3), (-0.1, 0.25, -0.4)]
YELLOWS = [(0.66, -0.1, 1.0), (0.4, 0.3, 3.0), (0.3, -0.3, -2.0)]
STILL = [(0, 0)] * 3


def bound():
    opened = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    opened.bind(("127.0.0.1", 0))
    opened.settimeout(60)
    return opened


def free_addresses(count):
    opened = [bound() for _ in range(count)]
    addresses = [each.getsockname() for each in opened]
    for each in opened:
        each.close()
    return addresses


def frame(step, ball=(0.1, 0.1), blue=BLUES, yellow=YELLOWS, **more):
    def robots(poses):
        return [{"robot_id": n, "x": p[0], "y": p[1], "orientation": p[2]} for n, p in enumerate(poses) if p]

    things = {"robots_blue": robots(blue), "robots_yellow": robots(yellow)}
    things |= {"ball": dict(zip(("x", "y", "vx", "vy"), ball, strict=False))} if ball else {}
    return protocol.Environment(step=step, frame=things, **more)


def whole(number, value):
    digits = [value >> shift & 127 for shift in range(0, max(value.bit_length(), 1), 7)]
    return bytes([number << 3, *(digit | 128 for digit in digits[:-1]), digits[-1]])


def real(number, value):
    return bytes([number << 3 | 1]) + struct.pack("<d", value)


def single(number, value):
    return bytes([number << 3 | 5]) + struct.pack("<f", value)


def nested(number, *parts):
    body = b"".join(parts)
    return bytes([number << 3 | 2]) + whole(0, len(body))[1:] + body


def camera_frame(balls=((0.1, 0.1, 1),), blue=BLUES, yellow=YELLOWS, size=(1500, 1300)):
    """As vss-vision writes one, byte by byte. A ball is x, y and confidence."""

    def place(x, y):
        return single(3, 1000 * x) + single(4, 1000 * y) + single(6, 1e5 * x) + single(7, 1e5 * y)

    seen = [nested(5, single(1, confidence), place(x, y)) for x, y, confidence in balls]
    for number, poses in ((6, yellow), (7, blue)):
        seen += [nested(number, single(1, 1), whole(2, n), place(*p[:2]), single(5, p[2])) for n, p in enumerate(poses)]
    field = nested(1, *(whole(number, value) for number, value in enumerate((*size, 400, 100, 100), 1)))
    return nested(1, whole(1, 0), real(2, 0), real(3, 0), whole(4, 0), *seen) + nested(2, field)


def heard(inlet, kind):
    """All that is waiting."""
    inlet.setblocking(False)
    with contextlib.suppress(BlockingIOError):
        while True:
            yield kind.FromString(inlet.recv(4096))
    inlet.settimeout(60)


class WallClock:
    """It stands still unless a test moves it."""

    now = 0.0

    def __call__(self):
        return self.now


def new_drive(
    at, team="pusher", colour=0, left=True, changes_ends=False, now=True, ids=(0, 1, 2), radius=0.026, step=0.001
):
    dropped = Counter()
    calls = Calls(300, now, dropped)
    pilot = Pilot(exportable(team, "drive"), ARENA, Kit(colour, ids, radius, left, changes_ends), calls, 0)
    return Drive(pilot, Frames(ARENA, Format.FIRA, Clock(step), dropped), calls, dropped, at, WallClock())


class League:
    """Vision, referee, replacer and radio for one team."""

    def __init__(self):
        self.radio, self.replacer = bound(), bound()
        vision, referee = free_addresses(2)
        self.at = Addresses(vision, self.radio.getsockname(), referee, self.replacer.getsockname())
        self.options = [f"--{name}={host}:{port}" for name, (host, port) in self.at._asdict().items()]

    def show(self, packet):
        self.radio.sendto(packet if isinstance(packet, bytes) else packet.SerializeToString(), self.at.vision)

    def call(self, foul, **fields):
        self.radio.sendto(protocol.Call(foul=foul, **fields).SerializeToString(), self.at.referee)

    def commands(self):
        return protocol.Packet.FromString(self.radio.recv(4096)).cmd.robot_commands

    def wheels(self):
        return [(command.wheel_left, command.wheel_right) for command in self.commands()]

    def placement(self):
        return protocol.Placement.FromString(self.replacer.recv(4096)).world

    def close(self):
        self.radio.close()
        self.replacer.close()
