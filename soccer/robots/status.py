"""What `soccer drive` shows."""

import contextlib
import shutil
import sys
import threading
import time
from collections.abc import Iterator

from soccer.formats.words import counted
from soccer.robots.client import Drive
from soccer.robots.network import LATE, MALFORMED, REPEATED

_ON_TERMINAL, _IN_FILE = 0.5, 10.0  # seconds between lines


def status_line(drive: Drive, rate: float) -> str:
    state, age = drive.calls.state, drive.wall_clock() - drive.frames.clock.arrival
    parts = [
        "no call yet" if state is None else state.name.lower().replace("_", " "),
        f"{rate:.0f} frames/s, last {age * 1000:.0f} ms ago" if drive.frames.count else "no frame yet",
        "rules " + " ".join("-" if rule is None else str(rule) for rule in drive.pilot.rules),
        f"dropped {sum(drive.dropped[reason] for reason in (MALFORMED, LATE, REPEATED))}",
    ]
    return " | ".join(parts)


def summary(drive: Drive) -> str:
    drops = ", ".join(f"{drive.dropped[reason]} {reason}" for reason in (MALFORMED, LATE, REPEATED))
    lines = [f"{counted(drive.frames.count, 'frame')}; dropped {drops}"]
    if drive.latencies:
        median, most, worst = (drive.latency(share) for share in (0.5, 0.99, 1.0))
        lines.append(f"frame to commands: median {median:.2f} ms, 99th percentile {most:.2f} ms, worst {worst:.2f} ms")
    return "\n".join(lines)


@contextlib.contextmanager
def showing(drive: Drive) -> Iterator[None]:
    """From a thread of its own, so that a slow or paused terminal cannot hold up the wheels."""
    done, terminal = threading.Event(), sys.stderr.isatty()

    def show() -> None:
        count, then = 0, time.perf_counter()
        while not done.wait(_ON_TERMINAL if terminal else _IN_FILE):
            now, width = time.perf_counter(), shutil.get_terminal_size().columns - 1
            line = status_line(drive, (drive.frames.count - count) / (now - then))
            count, then = drive.frames.count, now
            print(f"\r{line:{width}.{width}}" if terminal else f"{line}\n", end="", file=sys.stderr, flush=True)
        if terminal:
            print(file=sys.stderr)

    thread = threading.Thread(target=show, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
