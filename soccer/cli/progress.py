"""A run's progress on stderr: a live line on a terminal, plain lines anywhere else."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_PLAIN_SECONDS = 5  # between plain lines, so that a night's log stays short


def clock(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}"


@contextmanager
def progress_line() -> Iterator[Callable[[str, float], None]]:
    """Yields a function of the text to show and the share that is done."""
    if not sys.stderr.isatty():
        shown = -float("inf")

        def print_line(text: str, done: float) -> None:
            nonlocal shown
            if done >= 1 or time.monotonic() > shown + _PLAIN_SECONDS:
                shown = time.monotonic()
                print(text, file=sys.stderr, flush=True)

        yield print_line
        return

    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn

    columns = BarColumn(bar_width=12), TextColumn("{task.description}", markup=False)
    with Progress(*columns, console=Console(stderr=True), refresh_per_second=2, redirect_stdout=False) as bar:
        task = bar.add_task("starting", total=1)
        yield lambda text, done: bar.update(task, description=text, completed=done)
