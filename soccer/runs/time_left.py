"""progress.json, in which a running run tells other programs when it expects to end."""

import json
import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from soccer.formats import files
from soccer.formats.errors import SoccerError

_FILE = "progress.json"
_EVERY, _GRACE = 2.0, 30.0  # seconds: between writes; that a write may be late before the run is taken for dead


@contextmanager
def publishing_time_left(run: Path) -> Iterator[Callable[[float, float], None]]:
    """Yields a function of the seconds that are left, and those that a generation takes."""
    written = -math.inf

    def publish(left: float, pace: float) -> None:
        nonlocal written
        if abs((now := time.time()) - written) >= _EVERY:
            written = now
            with suppress(SoccerError):  # only a viewer would miss it
                files.write(run / _FILE, json.dumps({"ends": now + left, "expires": now + _GRACE + 8 * pace}))

    try:
        yield publish
    finally:
        with suppress(OSError):
            (run / _FILE).unlink()


def seconds_left(run: Path) -> float | None:
    """None unless it is running. A run that was killed leaves its file, which expires."""
    with suppress(ValueError, KeyError, TypeError, OverflowError):
        told, now = json.loads(files.read_bytes(run / _FILE)), time.time()
        return max(round(float(told["ends"]) - now), 0) if now < told["expires"] else None
    return None
