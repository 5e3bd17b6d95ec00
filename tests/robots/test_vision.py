"""Frames of either format, in and out of order, by a clock that the tests hold."""

import math
from collections import Counter
from random import Random

import numpy as np
import pytest

from soccer.formats.errors import SoccerError
from soccer.robots import protocol
from soccer.robots.clock import Clock
from soccer.robots.presets import Format
from soccer.robots.vision import Frames
from tests.robots.rig import ARENA, BLUES, YELLOWS, camera_frame, frame


class Stream:
    def __init__(self, step=None, expected=Format.FIRA):
        self.clock, self.dropped = Clock(step), Counter()
        self._frames = Frames(ARENA, expected, self.clock, self.dropped)

    def newest(self, now, *packets):
        return self._frames.newest([it if isinstance(it, bytes) else it.SerializeToString() for it in packets], now)


@pytest.mark.parametrize("step_seconds", [0.001, None])
def test_time_is_the_frames_own_and_a_restart_is_followed(step_seconds):
    stream = Stream(step_seconds)
    arrivals = [(5000, 0), (5025, 0.001), (5025, 0.002), (5000, 0.003), (16, 0.2), (32, 0.301), (48, 0.302)]
    kept = [step for step, now in arrivals if stream.newest(now, frame(step))]
    assert kept == [5000, 5025, 32, 48] and +stream.dropped == {"repeated": 1, "late": 2}
    assert stream.clock.seconds == pytest.approx(0.025 + 0.3 + 0.016)


@pytest.mark.parametrize(("step_seconds", "step"), [(None, 0), (0.001, 0), (0, 7)])
def test_with_no_clock_time_is_that_of_arrival(step_seconds, step):
    stream = Stream(step_seconds)
    assert [bool(stream.newest(now, frame(step))) for now in (3, 3.001, 3.02)] == [True, False, True]
    assert stream.clock.seconds == pytest.approx(0.02) and +stream.dropped == {"repeated": 1}


@pytest.mark.parametrize(
    ("stride", "period", "wraps_at"), [(1, 0.01, 1 << 16), (1, 1 / 60, 1 << 32), (16_667, 1 / 60, 1 << 32)]
)
def test_a_step_is_learned_from_uneven_arrivals_and_across_a_wrap(stride, period, wraps_at):
    stream, rng, times = Stream(), Random(0), {}
    for number in (number for number in range(300) if number % 7 != 5):  # some are lost
        step, now = (number - 150) * stride % wraps_at, (number + rng.uniform(0, 0.8)) * period
        assert stream.newest(now, frame(step))
        times[number] = stream.clock.seconds
    assert times[298] == pytest.approx(298 * period, rel=0.02) and not +stream.dropped
    passed = np.diff(list(times.values())) / np.diff(list(times))
    assert passed[60:] == pytest.approx(period, rel=0.02), "the network's jitter is not in it"


def test_a_frame_from_before_a_wrap_is_late_and_a_pause_or_a_leap_teaches_nothing():
    stream = Stream()
    arrivals = [(65534, 0), (0, 0.02), (65535, 0.021), (1, 0.03), (2, 9), (3, 9.01), (50_000, 9.02), (50_001, 9.03)]
    assert [step for step, now in arrivals if not stream.newest(now, frame(step))] == [65535]
    assert stream.clock.seconds == pytest.approx(0.07)


@pytest.mark.parametrize("speed", [0.2, 1, 10])
def test_milliseconds_are_believed_at_any_speed(speed):
    stream = Stream()
    for number in range(1, 102):
        stream.newest(number * 0.016 / speed, frame(16 * number))
    assert stream.clock.seconds == pytest.approx(1.6)


def test_only_the_newest_of_a_queue_is_played():
    stream = Stream()
    queue = [frame(1), frame(2, ball=(0.5, 0)), frame(3, ball=(math.nan, 0)), frame(4, ball=(1e300, 0))]
    assert stream.newest(0, *queue, protocol.Environment(step=5)).balls[0][0] == 0.5
    assert stream.dropped == {"late": 1, "malformed": 3}


def test_the_cameras_frames_are_read_in_metres_and_timed_by_arrival():
    stream = Stream(expected=Format.SSL)
    stream.newest(5, camera_frame())
    seen = stream.newest(5.02, camera_frame(balls=[(0.3, 0.3, 0.2), (0.2, -0.1, 0.9), (0.9, 0.6, 1), (0, 0, 0.5)]))
    for robots, poses in zip(seen.robots, (BLUES, YELLOWS), strict=True):
        assert list(robots) == [0, 1, 2]
        assert np.array(list(robots.values()))[:, [0, 1, 4]] == pytest.approx(np.array(poses))
    assert seen.balls[0][:2] == pytest.approx((0.2, -0.1)), "the likeliest on the pitch"
    assert stream.clock.seconds == pytest.approx(0.02) and not +stream.dropped


BIG = {"length": 2.2, "width": 1.8}
SIZES = r"a pitch of 2\.2 by 1\.8 m, but that of arena vss-real is 1\.5 by 1\.3 m; give an --arena"


@pytest.mark.parametrize(
    ("expected", "good", "bad", "message"),
    [
        (
            Format.FIRA,
            frame(1),
            camera_frame(),
            "SSL_WrapperPacket messages, not Environment; give --preset vss-vision",
        ),
        (Format.SSL, camera_frame(), frame(1), "Environment messages, not SSL_WrapperPacket; give --preset firasim or"),
        (Format.FIRA, frame(1, field={"length": 1.52, "width": 1.3}), frame(2, field=BIG), SIZES),
        (Format.SSL, camera_frame(), camera_frame(size=(2200, 1800)), SIZES),
    ],
    ids=["camera", "simulator", "simulator's pitch", "camera's pitch"],
)
def test_a_stream_of_another_format_or_pitch_is_refused_but_a_stray_packet_is_dropped(expected, good, bad, message):
    with pytest.raises(SoccerError, match=message):
        Stream(expected=expected).newest(0, bad)
    stream = Stream(expected=expected)
    assert stream.newest(0, good) and not stream.newest(0.1, bad) and +stream.dropped == {"malformed": 1}
    with pytest.raises(SoccerError, match=message):
        stream.newest(0.3, bad)


def test_only_robots_on_the_pitch_or_in_a_goal_are_seen():
    poses = [(0.2, 0.72, 0), (0.8, 0.4, 0), (-0.9, 0, 0), (0.8, 0.1, 0), (-0.72, -0.5, 0), (0, -0.62, 0)]
    assert [list(side) for side in Stream().newest(0, frame(1, blue=poses, yellow=poses)).robots] == [[3, 4, 5]] * 2
