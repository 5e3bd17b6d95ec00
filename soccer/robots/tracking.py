"""From vision's packets to frames in order, and from those to where things are and how they move."""

import math
from collections import Counter
from typing import Any, NamedTuple

from soccer.robots.network import LATE, MALFORMED, REPEATED

Thing = tuple[float, float, float, float, float]  # x, y, vx, vy and angle
BRIDGE = 0.25  # seconds for which something unseen is taken to go on as it was
RESTART = 0.25  # seconds of nothing but late frames that mean a clock has started again
_ECHO = 0.004  # seconds within which the same frame again, with no clock, is a repeat
_SMOOTHING = 0.025  # seconds over which a velocity is estimated
_FASTEST = 6.0  # metres a second: anything faster was put there
_ABSURD = 1e6


class Frame(NamedTuple):
    """In the league's axes. Robots go by colour, then by id; the ball's id is 0."""

    robots: tuple[dict[int, Thing], dict[int, Thing]]
    balls: dict[int, Thing]
    goals: tuple[int, int]


class Frames:
    """Keeps the clock. `step_seconds` is what a frame's `step` counts; with none, time is that of arrival."""

    def __init__(self, step_seconds: float, dropped: Counter[str]) -> None:
        self.seconds, self.arrival, self.count = 0.0, -math.inf, 0
        self._step_seconds, self._dropped = step_seconds, dropped
        self._last: Any = None

    def newest(self, packets: list[Any], now: float) -> Frame | None:
        """Frames that a newer one has overtaken in the queue are late too."""
        newest = None
        for packet in packets:
            if (frame := _read(packet)) is None:
                self._dropped[MALFORMED] += 1
            elif fault := self._keep_time(packet, now):
                self._dropped[fault] += 1
            else:
                self._dropped[LATE] += newest is not None
                newest = frame
        self.count += newest is not None
        return newest

    def _keep_time(self, packet: Any, now: float) -> str | None:
        waited = now - self.arrival
        if self._last is None:
            passed = 0.0
        elif not (self._step_seconds and (packet.step or self._last.step)):
            if waited < _ECHO and packet == self._last:
                return REPEATED
            passed = waited
        elif packet.step == self._last.step:
            return REPEATED
        elif packet.step > self._last.step:
            passed = (packet.step - self._last.step) * self._step_seconds
        elif waited < RESTART:
            return LATE
        else:
            passed = waited
        self._last, self.arrival, self.seconds = packet, now, self.seconds + passed
        return None


def _read(packet: Any) -> Frame | None:
    frame = packet.frame
    ball = frame.ball
    blue = {r.robot_id: (r.x, r.y, r.vx, r.vy, r.orientation) for r in frame.robots_blue}
    yellow = {r.robot_id: (r.x, r.y, r.vx, r.vy, r.orientation) for r in frame.robots_yellow}
    balls = {0: (ball.x, ball.y, ball.vx, ball.vy, 0.0)} if frame.HasField("ball") else {}
    size = sum(sum(map(abs, thing)) for things in (blue, yellow, balls) for thing in things.values())
    if packet.HasField("frame") and size < _ABSURD:  # which no NaN is
        return Frame((blue, yellow), balls, (packet.goals_blue, packet.goals_yellow))
    return None


class Tracker:
    """Follows things of one kind by their ids."""

    def __init__(self) -> None:
        self._last: dict[int, tuple[float, Thing]] = {}

    def follow(self, seen: dict[int, Thing], seconds: float) -> dict[int, Thing]:
        """What is seen or was a moment ago. A velocity of 0 is how the protocol says that there is none."""
        things = {}
        for key, (then, (x, y, vx, vy, angle)) in list(self._last.items()):
            if (gap := seconds - then) > BRIDGE:
                del self._last[key]
            elif key not in seen:
                things[key] = x + vx * gap, y + vy * gap, vx, vy, angle
        for key, thing in seen.items():
            if not (thing[2] or thing[3]) and key in self._last:
                then, before = self._last[key]
                thing = _with_velocity(thing, before, seconds - then)
            things[key], self._last[key] = thing, (seconds, thing)
        return things


def _with_velocity(thing: Thing, before: Thing, gap: float) -> Thing:
    (x, y, _, _, angle), (was_x, was_y, vx, vy, _) = thing, before
    if gap > 0.0:
        if math.hypot(x - was_x, y - was_y) > _FASTEST * max(gap, _SMOOTHING):
            return thing
        share = -math.expm1(-gap / _SMOOTHING)
        vx, vy = vx + share * ((x - was_x) / gap - vx), vy + share * ((y - was_y) / gap - vy)
    return x, y, vx, vy, angle
