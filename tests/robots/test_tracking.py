"""Things followed from frame to frame."""

import pytest

from soccer.robots.tracking import Tracker


def test_a_velocity_is_estimated_and_carries_a_thing_over_a_short_gap():
    tracker = Tracker()
    for number in range(10):
        things = tracker.follow({7: (0.01 * number, -0.005 * number, 0, 0, 1)}, 0.02 * number, 0)
    assert things[7] == pytest.approx((0.09, -0.045, 0.5, -0.25, 1), abs=1e-3)
    assert tracker.follow({}, 0.38, 0)[7] == pytest.approx((0.19, -0.095, 0.5, -0.25, 1), abs=1e-3)
    assert tracker.follow({}, 0.44, 0) == {}


def test_a_given_velocity_is_kept_and_a_jump_has_none():
    tracker = Tracker()
    tracker.follow({0: (0, 0, 0, 0, 0)}, 0, 0)
    assert tracker.follow({0: (0.01, 0, -1, 0, 0)}, 0.02, 0)[0][2:4] == (-1, 0)
    assert tracker.follow({0: (0.6, 0, 0, 0, 0)}, 0.04, 0)[0][2:4] == (0, 0)


def test_a_gap_ends_by_the_walls_clock_however_slow_the_frames_is():
    tracker = Tracker()
    tracker.follow({0: (0, 0, 0, 0, 0)}, 0, 0)
    assert list(tracker.follow({}, 0.02, 0.2)) == [0] and tracker.follow({}, 0.03, 0.3) == {}


def test_what_is_seen_comes_before_what_is_bridged():
    tracker, thing = Tracker(), (0, 0, 0, 0, 0)
    tracker.follow({0: thing}, 0, 0)
    assert list(tracker.follow({2: thing, 1: thing}, 0.02, 0.02)) == [1, 2, 0]
