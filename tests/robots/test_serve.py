"""`soccer serve`, and `soccer drive` against it, over real sockets on loopback."""

import itertools
import math
import socket
import threading

import pytest
from google.protobuf.json_format import MessageToDict

from soccer.jit import as_array
from soccer.matches.match import Match
from soccer.robots import protocol
from soccer.robots.client import Addresses
from soccer.robots.protocol import Foul
from soccer.robots.serve import Links, Server
from soccer.robots.stepping import SteppedMatch
from soccer.teams.references import entrant
from tests.helpers import run, write
from tests.robots.rig import ARENA, bound, free_addresses, heard, new_drive


def lasting(seconds):
    return ARENA.model_copy(update={"match": ARENA.match.model_copy(update={"seconds": seconds})})


@pytest.fixture
def sockets():
    with bound() as radio, bound() as vision, bound() as referee:
        radio.setblocking(False)
        yield radio, vision, referee


def first_command(radio, yellow=False):
    packet = protocol.Packet(cmd={"robot_commands": [{"yellowteam": yellow}]})
    radio.sendto(packet.SerializeToString(), radio.getsockname())


def test_a_step_at_a_time_is_the_same_match():
    teams, whole = [entrant("pusher"), entrant("idle")], Match(ARENA)
    tape, stepped = whole.record(*teams, seed=3), SteppedMatch(ARENA, teams)
    stepped.start(3)
    events = [event.kind for _ in range(round(60 / stepped.step_seconds)) for event in stepped.step()]
    assert stepped.over and stepped.goals == whole.goals and events.count("goal") == sum(whole.goals) > 0
    assert as_array(stepped.play)["bots"][0].tobytes() == tape[-1]["bots"].tobytes()


def test_wheels_move_a_robot_as_the_league_has_it(sockets):
    radio, vision, referee = sockets
    exact = ARENA.model_copy(update={"variation": None})
    server = Server(exact, [None, None], 0.02, Links([radio], vision, [vision.getsockname()], [referee.getsockname()]))
    orders = [(2, False, 10, 10), (2, True, -4, 4), (1, True, -1e9, 1e9), (3, False, 1, 1), (1, False, math.nan, 0)]
    commands = [dict(zip(("id", "yellowteam", "wheel_left", "wheel_right"), order, strict=True)) for order in orders]
    for data in (protocol.Packet(cmd={"robot_commands": commands}).SerializeToString(), b"\xff\xff"):
        vision.sendto(data, radio.getsockname())
    step = server.match.step_seconds
    frames = itertools.islice(server.frames(0), round(1.5 / step))
    *_, before, packet = (protocol.Environment.FromString(vision.recv(4096)) for _ in frames)
    blue, yellow, track = packet.frame.robots_blue, packet.frame.robots_yellow, ARENA.wheels.track * ARENA.unit
    assert [call.foul for call in heard(referee, protocol.Call)] == [Foul.KICKOFF, Foul.STOP, Foul.GAME_ON]
    assert (packet.step, packet.field.length, packet.field.width) == pytest.approx((1500, 1.5, 1.3), rel=0.02)
    assert blue[0].x < -0.5 < 0.5 < yellow[0].x and abs(yellow[0].orientation) == pytest.approx(math.pi)
    assert (blue[2].vx, blue[2].vy, blue[2].orientation, blue[1].vx) == pytest.approx((0.2, 0, 0, 0), abs=0.01)
    assert (blue[2].x - before.frame.robots_blue[2].x) / step == pytest.approx(0.2, abs=0.01)
    turn = math.remainder(yellow[2].orientation - before.frame.robots_yellow[2].orientation, math.tau) / step
    assert (turn, yellow[2].vorientation) == pytest.approx([0.16 / track] * 2, rel=0.02)
    assert yellow[1].vorientation == pytest.approx(2 * ARENA.bots.speed / ARENA.wheels.track, rel=0.02)
    assert server.dropped == {"malformed": 3} and server.heard == [1, 2]


def test_a_ball_left_alone_is_a_free_ball_in_the_quadrant_called(sockets):
    radio, vision, referee = sockets
    links = Links([radio], vision, [vision.getsockname()], [referee.getsockname()])
    first_command(radio)
    for _ in Server(lasting(30), [None, None], 0.026, links).frames(0):
        ball = protocol.Environment.FromString(vision.recv(4096)).frame.ball
        if calls := [call for call in heard(referee, protocol.Call) if call.foul == Foul.FREE_BALL]:
            break
    end, wing = protocol.QUADRANTS[calls[0].foulQuadrant]
    assert (ball.x, ball.y) == pytest.approx((0.375 * end, 0.4 * wing))


def test_frames_are_full_for_a_client_that_reads_only_what_is_there(sockets):
    radio, vision, _ = sockets
    next(Server(ARENA, [None, None], 0.02, Links([radio], vision, [vision.getsockname()], [])).frames(0))
    seen = MessageToDict(protocol.Environment.FromString(vision.recv(4096)))
    assert seen["frame"]["ball"]["z"] == pytest.approx(0.0215)
    sizes = {"length": 1.5, "width": 1.3, "goalWidth": 0.4, "goalDepth": 0.1, "centerRadius": 0.2}
    assert seen["field"] == pytest.approx(sizes | {"penaltyWidth": 0.7, "penaltyDepth": 0.15, "penaltyPoint": 0.375})


def test_it_waits_for_a_command_to_your_colour_and_then_calls_halves_and_takers(sockets):
    radio, outlet, referee = sockets
    server = Server(lasting(3), [None, entrant("idle")], 0.02, Links([radio], outlet, [], [referee.getsockname()]))

    def calls():
        return [(call.foul, call.teamcolor, call.gameHalf, call.timestamp) for call in heard(referee, protocol.Call)]

    frames = server.frames(0)
    first_command(radio, yellow=True)
    waited = list(itertools.islice(frames, round(5.5 / server.match.step_seconds)))
    assert len(waited) * server.match.step_seconds > 5 and server.match.seconds == 0
    assert calls() == [(Foul.GAME_ON, 2, protocol.NO_HALF, 0)] * 5, "for a program that says nothing until game on"
    first_command(radio)
    for match, taker in ((frames, protocol.BLUE), (server.frames(1), protocol.YELLOW)):
        list(match)
        kick_off, stop, *game_on = calls()
        assert (kick_off, stop) == ((Foul.KICKOFF, taker, 1, 0), (Foul.STOP, 2, 1, 0))
        assert [(half, round(seconds, 1)) for *_, half, seconds in game_on] == [(1, 0), (1, 1), (2, 0), (2, 1)]


@pytest.mark.parametrize("colour", [protocol.BLUE, protocol.YELLOW])
def test_drive_beats_an_idle_team(sockets, colour):
    radio, outlet, replacer = sockets
    vision, referee = free_addresses(2)
    teams = [None if side == colour else entrant("idle") for side in range(2)]
    server = Server(lasting(40), teams, 0.026, Links([radio], outlet, [vision], [referee]))
    at = Addresses(vision, radio.getsockname(), referee, replacer.getsockname())
    with new_drive(at, colour=colour, left=colour == protocol.BLUE, now=False) as drive:
        for _ in server.frames(1):
            drive.turn(60, None)
            if drive.calls.goals[colour]:
                break
    assert tuple(drive.calls.goals) == server.match.goals == (1 - colour, colour) and not +drive.dropped


def test_the_command_plays_its_matches_and_halts(sockets):
    _, vision, referee = sockets
    write("brief.toml", "[pushing]\n[wheels]\n[match]\nseconds = 1\n")
    places = {"vision": vision.getsockname(), "referee": referee.getsockname(), "commands": free_addresses(1)[0]}
    options = [f"--{name}={host}:{port}" for name, (host, port) in places.items()]
    vision.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 20)

    def answer_the_first_frame():
        vision.recv(4096)
        vision.sendto(protocol.Packet(cmd={"robot_commands": [{"id": 1}]}).SerializeToString(), places["commands"])

    (client := threading.Thread(target=answer_the_first_frame)).start()
    done = run("serve", "--arena=brief.toml", "--opponent=pusher", "--matches=2", "--speed=20", *options)
    client.join()
    assert "Waiting for blue's first command" in done.err and "add: --vision 224.0.0.1 --referee 224.5.23.2" in done.err
    assert done.code == 0 and done.out == "match 1: blue 0-0 yellow\nmatch 2: blue 0-0 yellow\n", done.err
    fouls = [call.foul for call in heard(referee, protocol.Call)]
    assert fouls.count(Foul.KICKOFF) == 2 and fouls[-1] == Foul.HALT
    frames = [packet.frame for packet in heard(vision, protocol.Environment)]
    assert max(abs(robot.vx) for frame in frames for robot in frame.robots_yellow) > 0
    assert max(abs(robot.vx) for frame in frames for robot in frame.robots_blue) == 0
