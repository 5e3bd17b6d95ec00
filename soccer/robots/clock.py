"""The time of each frame, from its `step` and its arrival."""

import math
from collections import deque

from soccer.robots.network import LATE, REPEATED

RESTART = 0.25  # seconds of nothing but frames that do not fit, which mean that the sender has changed
_ECHO = 0.004  # seconds within which the same picture again, with no step, is a repeat
_MILLISECONDS = range(4, 101)  # counts between frames that only a clock of milliseconds would show
_WINDOW = 64  # frames from which a count's length is learned
_JUMP = 16  # times the shortest stride: a longer one teaches nothing
_WRAPS = {1 << 16: 1 << 8, 1 << 32: 1 << 20}  # where counters start again, and the longest stride across that


class Clock:
    """`step_seconds` is what a step counts. With None that is learned, and with 0 time is that of arrival."""

    def __init__(self, step_seconds: float | None) -> None:
        self.seconds, self.arrival = 0.0, -math.inf  # of the latest frame: by this clock, and by the wall's
        self._step_seconds, self._step = step_seconds, -1
        self._strides: deque[int] = deque(maxlen=_WINDOW)
        self._waits: deque[float] = deque(maxlen=_WINDOW)

    def advance(self, step: int, same_picture: bool, now: float) -> str | None:
        """Returns why the frame is to be dropped, if it is."""
        waited, stride = now - self.arrival, _stride(self._step, step)
        if self._step < 0:
            passed = 0.0
        elif self._step_seconds == 0 or step == self._step == 0:
            if same_picture and waited < _ECHO:
                return REPEATED
            passed = waited
        elif stride == 0:
            return REPEATED
        elif stride > 0:
            passed = self._learned(stride, waited) if self._step_seconds is None else stride * self._step_seconds
        elif waited < RESTART:
            return LATE
        else:
            passed = waited
            self._strides.clear()
            self._waits.clear()
        self._step, self.arrival, self.seconds = step, now, self.seconds + passed
        return None

    def _learned(self, stride: int, waited: float) -> float:
        """Milliseconds are taken at their word, since a simulator may run faster or slower than the wall's clock."""
        shortest = min(self._strides, default=stride)
        if stride > _JUMP * shortest:
            return waited
        if waited < RESTART:  # or the sender was paused
            self._strides.append(stride)
            self._waits.append(waited)
        if min(shortest, stride) in _MILLISECONDS:
            return stride * 0.001
        return stride * sum(self._waits) / sum(self._strides) if self._strides else waited


def _stride(before: int, after: int) -> int:
    for size, longest in _WRAPS.items():
        across = (after - before + size // 2) % size - size // 2
        if max(before, after) < size and abs(across) < longest:
            return across
    return after - before
