"""`soccer drive` over real sockets on loopback."""

import contextlib
import math
import os
import re
import signal
import subprocess
from pathlib import Path

import numpy as np
import pytest

from soccer.exports.book import exportable
from soccer.exports.source import as_source
from soccer.robots.log import LogWriter, read_log
from soccer.robots.protocol import BLUE, SECOND_HALF, YELLOW, Foul
from soccer.robots.status import status_line
from tests.helpers import ROOT, SOCCER, run, write
from tests.robots.rig import ARENA, BLUES, STILL, YELLOWS, League, frame, new_drive


@pytest.fixture
def league():
    with contextlib.closing(League()) as opened:
        yield opened


def answer(league, drive, packet, log=None):
    league.show(packet)
    drive.turn(60, log)
    return league.wheels()


def turned(poses):
    return [(-x, -y, angle + math.pi) for x, y, angle in poses]


@pytest.fixture(scope="module")
def rims():
    """What the export itself says to the usual frame."""
    team = {}
    exec(as_source(exportable("pusher", "test"), "python", ARENA, driver=True), team)
    friends, opponents = ([(x, y, 0, 0, angle) for x, y, angle in side] for side in (BLUES, YELLOWS))
    commands = team["Driver"]().step(friends, opponents, (0.1, 0.1, 0.3, -0.2))
    assert all(command.left != command.right for command in commands)
    return np.array([(command.left, command.right) for command in commands])


@pytest.mark.parametrize(
    ("colour", "left", "changes_ends", "attacks_right"),
    [(BLUE, True, False, True), (YELLOW, False, False, False), (BLUE, True, True, False), (YELLOW, False, True, True)],
)
def test_wheels_are_the_exported_drivers_at_either_end(league, rims, colour, left, changes_ends, attacks_right):
    sides, ball = [BLUES, YELLOWS], np.array([0.1, 0.1, 0.3, -0.2])
    if not attacks_right:
        sides, ball = [turned(side) for side in sides], -ball
    with new_drive(league.at, colour=colour, left=left, changes_ends=changes_ends, radius=0.02) as drive:
        league.call(Foul.GAME_ON, gameHalf=SECOND_HALF)
        league.show(frame(16, list(ball), sides[colour], sides[1 - colour]))
        drive.turn(60, None)
        commands = league.commands()
    assert [(command.id, command.yellowteam) for command in commands] == [(n, colour == YELLOW) for n in range(3)]
    assert np.array([(c.wheel_left, c.wheel_right) for c in commands]) == pytest.approx(rims / 0.02)


def test_ids_choose_the_roles(league, rims):
    with new_drive(league.at, ids=(4, 0, 2)) as drive:
        league.show(frame(16, (0.1, 0.1, 0.3, -0.2), [BLUES[1], None, BLUES[2], (0, 0, 0), BLUES[0]]))
        drive.turn(60, None)
        commands = league.commands()
    assert [command.id for command in commands] == [4, 0, 2]
    assert [command.wheel_left for command in commands] == pytest.approx(rims[:, 0] / 0.026)


@pytest.mark.parametrize("foul", sorted(set(Foul) - {Foul.GAME_ON}))
def test_wheels_turn_only_while_the_game_is_on(league, foul):
    with new_drive(league.at, now=False) as drive:
        assert answer(league, drive, frame(16)) == STILL
        league.call(Foul.GAME_ON)
        assert answer(league, drive, frame(32)) != STILL
        assert re.fullmatch(r"game on \| 60 frames/s, last \d+ ms ago \| rules \d+ \d+ \d+ .*", status_line(drive, 60))
        league.call(foul, timestamp=1)
        drive.turn(60, None)
        assert league.wheels() == STILL, "it does not wait for a frame"
        assert answer(league, drive, frame(48)) == STILL


@pytest.mark.parametrize(("colour", "facing"), [(BLUE, 1), (YELLOW, -1)])
def test_placements_keep_to_the_leagues_marks(league, colour, facing):
    def places(foul, **fields):
        league.call(foul, **fields)
        drive.turn(60, None)
        world = league.placement()
        assert world.teamColor == colour and [robot.robot_id for robot in world.robots] == [0, 1, 2]
        assert {robot.orientation for robot in world.robots} == {90 - 90 * facing}
        return np.array([(robot.x, robot.y) for robot in world.robots])

    with new_drive(league.at, colour=colour, left=facing > 0, now=False) as drive:
        for quadrant, (x, y) in enumerate([(0.375, 0.4), (-0.375, 0.4), (-0.375, -0.4), (0.375, -0.4)], 1):
            assert places(Foul.FREE_BALL, teamcolor=2, foulQuadrant=quadrant)[2] == pytest.approx((x - 0.2 * facing, y))
        ours, theirs = (places(Foul.KICKOFF, teamcolor=taker)[:, 0] * facing for taker in (colour, 1 - colour))
        assert max(theirs) < -0.1 < max(ours) < 0
        ours, theirs = (places(Foul.PENALTY_KICK, teamcolor=taker)[:, 0] * facing for taker in (colour, 1 - colour))
        assert 0.15 < max(ours) < 0.375 and min(theirs) < -0.6 and min(theirs[1:]) > 0
        league.call(Foul.GAME_ON)
        answer(league, drive, frame(16, ball=(-0.7 * facing, -0.1)))
        keeper = places(Foul.GOAL_KICK, teamcolor=colour)[0]
        assert math.dist(keeper, (-0.6 * facing, -0.35)) < 0.1


def test_the_driver_is_told_of_kick_offs_the_score_and_the_time(league):
    cues = [{"lead": [-9, -1]}, {"time_left": [0, 20]}, {"kick_off": True}, {}]
    team = write("cues.json", {"rules": [cue | {"actions": ["intercept"]} for cue in cues]})
    with new_drive(league.at, str(team), now=False) as drive:

        def rule_after(step, *calls, **score):
            for foul, colour, seconds in calls:
                league.call(foul, teamcolor=colour, timestamp=seconds)
            answer(league, drive, frame(step, **score))
            return drive.pilot.rules[1]

        assert rule_after(100, (Foul.KICKOFF, BLUE, 0), (Foul.GAME_ON, 2, 0)) == 2
        assert rule_after(4000) == 3
        assert rule_after(4100, (Foul.FREE_BALL, 2, 4), (Foul.GAME_ON, 2, 4)) == 3
        assert rule_after(4200, (Foul.KICKOFF, YELLOW, 5), (Foul.GAME_ON, 2, 5)) == 2
        assert rule_after(4300, (Foul.GAME_ON, 2, 100), goals_yellow=1) == 0
        assert rule_after(4400, (Foul.STOP, 2, 290), (Foul.GAME_ON, 2, 290)) == 1


def test_bad_packets_are_counted_and_get_no_answer(league):
    with new_drive(league.at) as drive:
        answer(league, drive, frame(100))
        drive.frames.arrival = math.inf  # so that a slow machine cannot make a restart of the late one
        for packet in (b"", b"\xff" * 9, frame(200).SerializeToString()[:-3], frame(100), frame(50)):
            league.show(packet)
        league.radio.sendto(b"", league.at.referee)
        drive.turn(60, None)
        assert +drive.dropped == {"malformed": 4, "repeated": 1, "late": 1} and drive.calls.playing
        league.radio.setblocking(False)
        with pytest.raises(BlockingIOError):
            league.wheels()


def test_a_short_gap_is_bridged_and_logged_as_a_gap(league):
    with new_drive(league.at, colour=YELLOW, left=False) as drive, LogWriter(Path("log")) as log:
        sent = [answer(league, drive, packet, log) for packet in (frame(100), frame(300, None), frame(400, None))]
    assert [wheels == STILL for wheels in sent] == [False, False, True]
    log = read_log(Path("log"), 3, 3)
    assert log.seconds == pytest.approx([0, 0.2, 0.3]) and log.playing.all()
    assert log.ball[0] == pytest.approx((-0.1, -0.1)) and np.isnan(log.ball[1:]).all()
    assert log.robots[0, 0] == pytest.approx((-0.66, 0.1, 1 - math.pi), abs=1e-4)
    assert log.wheels == pytest.approx(np.array(sent) * 0.026, abs=1e-4)


def test_silence_stops_the_wheels_until_frames_come_again(league):
    with new_drive(league.at) as drive:
        assert answer(league, drive, frame(16)) != STILL
        drive.turn(0.01, None)
        drive.turn(0.01, None)
        assert league.wheels() == league.wheels() == STILL
        assert answer(league, drive, frame(32)) != STILL


def test_an_error_stops_the_wheels(league):
    with LogWriter(Path("log")) as closed:
        pass
    with pytest.raises(ValueError, match="closed"), new_drive(league.at) as drive:
        answer(league, drive, frame(16), closed)
    assert league.wheels() != STILL and league.wheels() == STILL


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_the_wheels_and_keeps_the_log(league, ending):
    command = [*SOCCER, "drive", "pusher", "--colour=blue", "--now", "--patience=600", "--record=log", *league.options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=os.environ | {"PYTHONPATH": str(ROOT)}) as it:
        try:
            assert "Listening" in it.stderr.readline()
            for step in (16, 32):
                league.show(frame(step))
                assert league.wheels() != STILL
        finally:
            it.send_signal(ending)
        assert league.wheels() == STILL
        said = it.stderr.read()
    assert it.returncode == 128 + ending and len(read_log(Path("log"), 3, 3).seconds) >= 1
    assert "2 frames; dropped 0 malformed, 0 late, 0 repeated" in said and "99th percentile" in said


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--arena=standard", "start from vss-real"),
        ("--ids=1,1,2", "give 3 different whole numbers"),
        ("--record=kept", "exists already"),
        ("--vision=127.0.0.1:{taken}", "cannot listen"),
    ],
)
def test_mistakes(league, option, message):
    write("kept", "precious")
    done = run("drive", "pusher", "--colour=blue", *league.options, option.format(taken=league.at.commands[1]))
    assert done.code == 2 and message in done.err and Path("kept").read_text() == "precious"
