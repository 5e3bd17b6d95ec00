"""`soccer drive` over real sockets on loopback."""

import contextlib
import math
import os
import re
import signal
import subprocess
from pathlib import Path

import numpy as np
import psutil
import pytest

from soccer.exports.members import exportable
from soccer.exports.source import as_source
from soccer.robots import protocol
from soccer.robots.log import LogWriter, read_log
from soccer.robots.presets import PRESETS
from soccer.robots.protocol import BLUE, SECOND_HALF, YELLOW, Foul
from soccer.robots.signals import before_signals
from soccer.robots.status import status_line
from tests.helpers import ROOT, SOCCER, hear_signals, run, wait_until, write
from tests.robots.rig import ARENA, BLUES, STILL, YELLOWS, League, camera_frame, frame, heard, new_drive


@pytest.fixture
def league():
    with contextlib.closing(League()) as opened:
        yield opened


def answer(league, drive, packet, log=None):
    league.show(packet)
    drive.turn(60, log)
    return league.wheels()


def answer_at(league, drive, now, packet=None, patience=0.25):
    """The last wheel speeds of that turn, if it sent any."""
    drive.wall_clock.now = now
    league.show(b"" if packet is None else packet)  # something must come, or the turn waits
    drive.turn(patience, None)
    sent = [packet.cmd.robot_commands for packet in heard(league.radio, protocol.Packet)]
    return [(command.wheel_left, command.wheel_right) for command in sent[-1]] if sent else None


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
        assert keeper[1] == pytest.approx(-0.34) and -0.7 < keeper[0] * facing < -0.6


@pytest.mark.parametrize("ending", [Foul.STOP, Foul.HALT, Foul.GAME_ON])
def test_a_placement_is_sent_again_until_the_next_call(league, ending):
    with new_drive(league.at, now=False) as drive:
        league.call(Foul.PENALTY_KICK)
        for now in (0, 0.05, 0.11, 0.16, 0.22):
            answer_at(league, drive, now)
        first, *copies = heard(league.replacer, protocol.Placement)
        assert copies == [first] * 2
        league.call(ending)
        for now in (0.4, 0.6):
            answer_at(league, drive, now)
        assert not list(heard(league.replacer, protocol.Placement))


def test_a_parked_spare_hides_no_opponent(league):
    blocker = (0.0, 0.17, 0)

    def wheels(*yellow):
        with new_drive(league.at) as drive, LogWriter(path := Path(f"{len(yellow)}.log")) as log:
            sent = answer(league, drive, frame(16, yellow=yellow), log)
        list(heard(league.radio, protocol.Packet))
        return sent, read_log(path, 3, 3).robots.tolist()

    spare, without, unblocked = wheels((0.2, 0.75, 0), *YELLOWS[:2], blocker), wheels(*YELLOWS[:2], blocker), wheels()
    assert spare == without and without[0] != unblocked[0]


def test_a_late_copy_of_game_on_does_not_end_a_halt(league):
    with new_drive(league.at, now=False) as drive:

        def moves_after(foul, seconds, now):
            league.call(foul, timestamp=seconds, gameHalf=1)
            return answer_at(league, drive, now, frame(1000 * now, (0.1, now / 100)), patience=60) != STILL

        calls = [(Foul.GAME_ON, 10, 1), (Foul.HALT, 13, 4), (Foul.GAME_ON, 10, 6), (Foul.GAME_ON, 13, 8)]
        assert [moves_after(*call) for call in calls] == [True, False, False, True]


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
        assert answer_at(league, drive, 0, frame(16)) != STILL
        assert [answer_at(league, drive, now) for now in (0.2, 0.3, 0.4)] == [None, STILL, STILL]
        assert answer_at(league, drive, 0.5, frame(32, (0.1, 0.2))) != STILL


def stops_at(league, drive, frames):
    """Seconds until the wheels stop for good, at 100 frames a second."""
    sent = [answer_at(league, drive, number / 100, packet) for number, packet in enumerate(frames)]
    assert sent[0] != STILL and sent[-1] == STILL
    return min(number for number in range(len(sent)) if sent[number:] == [STILL] * (len(sent) - number)) / 100


@pytest.mark.parametrize("step", [None, 0.001])
def test_a_lost_ball_stops_the_wheels_by_the_walls_clock_where_steps_count_frames(league, step):
    frames = [frame(n + 1, None if n else (0.1, 0.1), [*BLUES[:2], (-0.1, n / 1000, 0)]) for n in range(40)]
    with new_drive(league.at, step=step) as drive:
        assert stops_at(league, drive, frames) == pytest.approx(0.25, abs=0.015)


@pytest.mark.parametrize(("first", "stride"), [(0, 0), (7, 0), (7, 1), (7, 10)])
def test_one_picture_for_ever_stops_the_wheels_whatever_its_step(league, first, stride):
    with new_drive(league.at, step=None) as drive:
        assert stops_at(league, drive, [frame(first + stride * n) for n in range(40)]) == pytest.approx(0.25, abs=0.015)
        assert answer_at(league, drive, 0.4, frame(first and first + 40 * stride + 1, (0.1, 0.2))) != STILL


def test_play_starts_from_a_picture_that_has_long_stood_still(league):
    with new_drive(league.at, now=False, step=None) as drive:
        assert [answer_at(league, drive, number / 10, frame(0)) for number in range(10)] == [STILL] * 10
        league.call(Foul.GAME_ON)
        assert answer_at(league, drive, 1, frame(0)) != STILL


def test_frames_that_waited_through_a_suspension_are_not_played(league):
    with new_drive(league.at) as drive:
        answer_at(league, drive, 0, frame(16))
        assert answer_at(league, drive, 5, frame(32, (0.1, 0.2))) == STILL and +drive.dropped == {"late": 1}
        assert answer_at(league, drive, 5.01, frame(5016, (0.1, 0.3))) != STILL


def test_an_error_stops_the_wheels(league):
    with LogWriter(Path("log")) as closed:
        pass
    with pytest.raises(ValueError, match="closed"), new_drive(league.at) as drive:
        answer(league, drive, frame(16), closed)
    assert league.wheels() != STILL and league.wheels() == STILL


@contextlib.contextmanager
def driving(league, *options):
    """In a group of its own, since the system does not suspend an orphaned one."""
    command = [*SOCCER, "drive", "pusher", "--colour=blue", "--now", "--patience=600", *league.options, *options]
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, env=env, process_group=0, preexec_fn=hear_signals
    ) as it:
        try:
            assert "Listening" in it.stderr.readline()
            yield it
        finally:
            it.kill()


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGQUIT])
def test_a_signal_stops_the_wheels_and_keeps_the_log(league, ending):
    with driving(league, "--record=log") as it:
        for step in (16, 32):
            league.show(frame(step))
            assert league.wheels() != STILL
        it.send_signal(ending)
        assert league.wheels() == STILL
        said = it.communicate()[1]
    assert it.returncode == 128 + ending and len(read_log(Path("log"), 3, 3).seconds) >= 1
    assert "2 frames; dropped 0 malformed, 0 late, 0 repeated" in said and "99th percentile" in said


def test_ctrl_z_stops_the_wheels_each_time_and_fg_plays_on(league, rims):
    with driving(league) as it:
        for step in (16, 32):
            league.show(frame(step, (0.1, 0.1, 0.3, -0.2)))
            assert np.array(league.wheels()) == pytest.approx(rims / 0.020), "FIRASim's wheels are the default"
            it.send_signal(signal.SIGTSTP)
            wait_until(lambda: psutil.Process(it.pid).status() == psutil.STATUS_STOPPED)
            assert [league.wheels() for _ in range(3)] == [STILL] * 3
            it.send_signal(signal.SIGCONT)


def test_every_signal_that_would_end_it_stops_the_wheels_first_and_no_other_does():
    names = "QUIT USR1 USR2 ALRM VTALRM PROF XCPU SYS TRAP IO PWR RTMIN RTMAX"
    endings = [getattr(signal, f"SIG{name}") for name in names.split() if hasattr(signal, f"SIG{name}")]
    before = {number: signal.signal(number, signal.SIG_DFL) for number in endings}
    stops = []
    try:
        for number in before:
            with pytest.raises(SystemExit) as ended, before_signals(lambda: stops.append("stop")):
                assert callable(signal.getsignal(number)), "or it would end the tests"
                signal.raise_signal(signal.SIGWINCH)
                signal.raise_signal(number)
            assert ended.value.code == 128 + number and signal.getsignal(number) == signal.SIG_DFL
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
    assert len(stops) == len(before) >= 9


def test_the_camera_drives_the_wheels_as_a_simulator_does(league):
    with new_drive(league.at) as drive:
        wanted = answer(league, drive, frame(16))
    list(heard(league.radio, protocol.Packet))
    with driving(league, "--preset=vss-vision"):
        league.show(camera_frame())
        assert np.array(league.wheels()) == pytest.approx(np.array(wanted), abs=1e-3)


def test_the_presets_have_the_leagues_wheels_and_ports():
    radii = {name: preset.wheel_radius for name, preset in PRESETS.items()}
    assert radii == {"firasim": 0.020, "travesim": 0.025, "rsim": 0.026, "vss-vision": 0.026}
    assert PRESETS["vss-vision"].vision == ("224.5.23.2", 10015)


@pytest.mark.parametrize(
    ("options", "radius", "port"),
    [
        (["--colour=yellow"], 20, 20011),
        (["--colour=yellow", "--preset=travesim"], 25, 20012),
        (["--colour=blue", "--preset=travesim", "--wheel-radius=0.03"], 30, 20013),
    ],
)
def test_a_preset_sets_what_no_option_does(league, monkeypatch, options, radius, port):
    """Nothing is sent, since those ports are not the test's own."""
    sent = []
    monkeypatch.setattr("soccer.robots.client.send", lambda _outlet, _option, place, _message: sent.append(place))
    monkeypatch.setattr("soccer.robots.client.received", lambda _: [camera_frame()])
    done = run("drive", "pusher", *options, *(option for option in league.options if "commands" not in option))
    assert f"wheels of radius {radius} mm" in done.err and set(sent) == {("127.0.0.1", port)}
    assert done.code == 2 and "give --preset vss-vision" in done.err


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
