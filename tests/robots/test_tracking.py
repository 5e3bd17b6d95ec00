"""Frames and calls in and out of order, by a clock that the tests hold."""

import math
from collections import Counter

import pytest

from soccer.robots import protocol
from soccer.robots.calls import Calls
from soccer.robots.protocol import Call, Foul
from soccer.robots.tracking import Frames, Tracker
from tests.robots.rig import frame


def test_time_is_the_frames_own_and_a_restart_is_followed():
    frames = Frames(0.001, dropped := Counter())
    arrivals = [(5000, 0), (5025, 0.001), (5025, 0.002), (5000, 0.003), (16, 0.2), (32, 0.301), (48, 0.302)]
    kept = [step for step, now in arrivals if frames.newest([frame(step)], now)]
    assert kept == [5000, 5025, 32, 48] and +dropped == {"repeated": 1, "late": 2}
    assert frames.seconds == pytest.approx(0.025 + 0.3 + 0.016)


@pytest.mark.parametrize(("step_seconds", "step"), [(0.001, 0), (0, 7)])
def test_with_no_clock_time_is_that_of_arrival(step_seconds, step):
    frames = Frames(step_seconds, dropped := Counter())
    assert [bool(frames.newest([frame(step)], now)) for now in (3, 3.001, 3.02)] == [True, False, True]
    assert frames.seconds == pytest.approx(0.02) and +dropped == {"repeated": 1}


def test_only_the_newest_of_a_queue_is_played():
    frames = Frames(0.001, dropped := Counter())
    queue = [frame(1), frame(2, ball=(0.5, 0)), frame(3, ball=(math.nan, 0)), frame(4, ball=(1e300, 0))]
    assert frames.newest([*queue, protocol.Environment(step=5)], 0).balls[0][0] == 0.5
    assert dropped == {"late": 1, "malformed": 3}


def test_a_velocity_is_estimated_and_carries_a_thing_over_a_short_gap():
    tracker = Tracker()
    for number in range(10):
        things = tracker.follow({7: (0.01 * number, -0.005 * number, 0, 0, 1)}, 0.02 * number)
    assert things[7] == pytest.approx((0.09, -0.045, 0.5, -0.25, 1), abs=1e-3)
    assert tracker.follow({}, 0.38)[7] == pytest.approx((0.19, -0.095, 0.5, -0.25, 1), abs=1e-3)
    assert tracker.follow({}, 0.44) == {}


def test_a_given_velocity_is_kept_and_a_jump_has_none():
    tracker = Tracker()
    tracker.follow({0: (0, 0, 0, 0, 0)}, 0)
    assert tracker.follow({0: (0.01, 0, -1, 0, 0)}, 0.02)[0][2:4] == (-1, 0)
    assert tracker.follow({0: (0.6, 0, 0, 0, 0)}, 0.04)[0][2:4] == (0, 0)


def test_the_score_and_the_time_come_from_the_calls():
    calls = Calls(300, False, Counter())
    assert calls.time_left is None and not calls.playing
    for foul, colour, half, seconds in [
        *((Foul.KICKOFF, 0, 1, 0), (Foul.GAME_ON, 2, 1, 0)),
        *((Foul.KICKOFF, 1, 1, 40), (Foul.HALT, 2, 1, 40), (Foul.KICKOFF, 1, 1, 40), (Foul.GAME_ON, 2, 1, 40)),
    ]:
        assert calls.hear(Call(foul=foul, teamcolor=colour, gameHalf=half, timestamp=seconds), 0)
    calls.play_for(10)
    assert (calls.goals, calls.time_left, calls.playing) == ([1, 0], 550, True)
    calls.hear(Call(foul=Foul.KICKOFF, teamcolor=1, gameHalf=2), 0)
    assert (calls.goals, calls.time_left, calls.playing, calls.matches) == ([1, 0], 300, False, 0)
    calls.hear(Call(foul=Foul.KICKOFF, gameHalf=1), 0)
    assert (calls.goals, calls.time_left, calls.matches) == ([0, 0], 600, 1)


def test_a_late_call_does_not_start_play_but_a_late_halt_stops_it():
    calls = Calls(300, False, dropped := Counter())
    heard = [(Foul.STOP, 9), (Foul.STOP, 9), (Foul.GAME_ON, 8.5), (99, 9), (Foul.GAME_ON, math.nan)]
    assert [calls.hear(Call(foul=foul, timestamp=seconds), 0) for foul, seconds in heard] == [True] + [False] * 4
    assert not calls.playing and dropped == {"repeated": 1, "late": 1, "malformed": 2}
    calls.hear(Call(foul=Foul.GAME_ON, timestamp=9), 0)
    assert calls.hear(Call(foul=Foul.HALT, timestamp=8.5), 0) and not calls.playing
