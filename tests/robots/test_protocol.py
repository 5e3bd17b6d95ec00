"""The messages against bytes put together by hand, with the field numbers of the league's own definitions."""

import pytest

from soccer.formats.errors import SoccerError
from soccer.robots import protocol
from soccer.robots.network import address
from soccer.robots.presets import PRESETS
from tests.robots.rig import nested, real, whole

LEAGUE = PRESETS["firasim"]


def test_a_frame():
    robot = [whole(1, 2), *(real(number, number / 8) for number in range(2, 8))]
    ball = [real(number, -number) for number in range(1, 7)]
    frame = nested(2, nested(1, *ball), nested(2, *robot), nested(3, whole(1, 1)))
    field = nested(3, real(1, 1.3), real(2, 1.5), real(3, 0.4), real(4, 0.1))
    read = protocol.Environment.FromString(whole(1, 16) + frame + field + whole(4, 3) + whole(5, 7))
    (yellow,), (blue,), ball = read.frame.robots_yellow, read.frame.robots_blue, read.frame.ball
    assert (read.step, read.goals_blue, read.goals_yellow, yellow.robot_id, blue.robot_id) == (16, 3, 7, 2, 1)
    assert (ball.x, ball.y, ball.z, ball.vx, ball.vy) == (-1, -2, -3, -4, -5)
    assert (read.field.width, read.field.length, read.field.goal_width, read.field.goal_depth) == (1.3, 1.5, 0.4, 0.1)
    numbers = yellow.x, yellow.y, yellow.orientation, yellow.vx, yellow.vy, yellow.vorientation
    assert numbers == tuple(number / 8 for number in range(2, 8))


def test_commands():
    command = {"id": 2, "yellowteam": True, "wheel_left": 10, "wheel_right": -20}
    wanted = nested(1, nested(1, whole(1, 2), whole(2, 1), real(6, 10), real(7, -20)))
    assert protocol.Packet(cmd={"robot_commands": [command]}).SerializeToString() == wanted


def test_a_call():
    call = protocol.Call.FromString(whole(1, 3) + whole(2, 1) + whole(3, 4) + real(4, 12.5) + whole(5, 2))
    assert (call.foul, call.teamcolor, call.gameHalf) == (
        protocol.Foul.FREE_BALL,
        protocol.YELLOW,
        protocol.SECOND_HALF,
    )
    assert (protocol.QUADRANTS[call.foulQuadrant], call.timestamp) == ((1, -1), 12.5)
    assert [protocol.quadrant_of(x, y) for x, y in ((1, 1), (-1, 1), (-1, -1), (1, -1))] == [1, 2, 3, 4]
    names = "FREE_KICK PENALTY_KICK GOAL_KICK FREE_BALL KICKOFF STOP GAME_ON HALT"
    assert " ".join(protocol.Foul(number).name for number in range(8)) == names


def test_a_placement():
    world = {"teamColor": 1, "robots": [{"robot_id": 2, "x": 0.5, "y": -0.25, "orientation": 180}]}
    wanted = nested(1, whole(1, 1), nested(2, whole(1, 2), real(2, 0.5), real(3, -0.25), real(4, 180)))
    assert protocol.Placement(world=world).SerializeToString() == wanted


def test_addresses_default_to_the_leagues():
    league = LEAGUE.vision, LEAGUE.commands[0], LEAGUE.referee, LEAGUE.replacer
    assert league == (("224.0.0.1", 10002), ("127.0.0.1", 20011), ("224.5.23.2", 10003), ("224.5.23.2", 10004))
    read = [address("--vision", given, LEAGUE.vision, False) for given in (None, ":7", "127.0.0.2", "127.0.0.2:7")]
    assert read == [("224.0.0.1", 10002), ("224.0.0.1", 7), ("127.0.0.2", 10002), ("127.0.0.2", 7)]
    assert address("--vision", None, LEAGUE.vision, True) == ("127.0.0.1", 10002)


@pytest.mark.parametrize("given", ["camera", "10002", ":0", ":65536", ":x", "127.0.0:5"])
def test_a_bad_address(given):
    with pytest.raises(SoccerError, match=r"--vision .*as 224\.0\.0\.1:10002"):
        address("--vision", given, LEAGUE.vision, False)
