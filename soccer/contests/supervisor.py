"""Playing Python teams in other processes, where one that raises, hangs or crashes costs only its own match.

It guards against mistakes, and is no sandbox: a team can do whatever the user can.
"""

import os
import pickle
import re
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Self, TypeVar

from soccer.contests.entries import Entry, PythonFile
from soccer.contests.supervised import LOADING, OUTCOMES, RUNNING, STACK, Fault, Job, Played, too_slow
from soccer.formats.errors import SoccerError
from soccer.game.arena import Arena
from soccer.teams.program import Entrant
from soccer.teams.python.guards import line_at_fault
from soccer.workers.fixtures import Fixture
from soccer.workers.pool import Workers

Task = TypeVar("Task")
Answer = TypeVar("Answer")

TIME_LIMIT = 10  # seconds of a team's own code in a match; a plain team needs a small part of one
_LONGEST_LIMIT = 86_400
_LEAST_LOADING_LIMIT = 5  # seconds: libraries are slow to import, however fast the team
_SERVE = "import sys, pathlib, soccer.contests.supervised as it; it.serve(pathlib.Path(sys.argv[1]))"
_ENVIRONMENT = {
    **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
    "PYTHONHASHSEED": "0",  # the order of a set of strings
}


class _Process:
    def __init__(self) -> None:
        self._scratch = tempfile.TemporaryDirectory(prefix="soccer-", ignore_cleanup_errors=True)
        self._folder = Path(self._scratch.name)
        self.popen = subprocess.Popen(
            [sys.executable, "-P", "-c", _SERVE, self._folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | _ENVIRONMENT | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            start_new_session=True,  # Ctrl-C and Ctrl-Z are for the supervisor alone
        )

    def do(self, job: Job) -> list[Played | Fault]:
        assert self.popen.stdin and self.popen.stdout
        for name, content in ((OUTCOMES, b""), (STACK, b""), (RUNNING, bytes(2))):
            (self._folder / name).write_bytes(content)
        with suppress(OSError):
            self.popen.stdin.write(pickle.dumps(job))
            self.popen.stdin.flush()
        status = int(self.popen.stdout.readline() or self.popen.wait())
        outcomes: list[Played | Fault] = []
        with (self._folder / OUTCOMES).open("rb") as file, suppress(EOFError, pickle.UnpicklingError):
            while (outcome := pickle.load(file)) is not None:
                outcomes.append(outcome)
            return outcomes
        finished = outcomes and (isinstance(outcomes[-1], Fault) or len(outcomes) == len(job.fixtures))
        return outcomes if finished else [*outcomes, self._death(job, status)]

    def _death(self, job: Job, status: int) -> Fault:
        team, stage = (self._folder / RUNNING).read_bytes()
        if not stage:
            raise SoccerError(f"the process for Python teams ended with status {status}; check memory and disk space")
        stack = (self._folder / STACK).read_text("ascii", "replace")
        if stack.startswith("Timeout"):
            what = too_slow(job.loading_limit if stage == LOADING else job.limit)
        elif status < 0:
            what = f"it crashed its process: {signal.strsignal(-status)}"
        else:
            what = f"it ended its process with status {status}"
        stack = re.sub(r"\\(?:x|u|U)((?<=x)\w{2}|(?<=u)\w{4}|(?<=U)\w{8})", _unescaped, stack)
        main_thread = stack.rpartition("(most recent call first)")[2]
        frames = [(file, int(line)) for file, line in re.findall(r'File "(.*)", line (\d+) in', main_thread)]
        return Fault(team, f"{'while loading, ' * (stage == LOADING)}{what}{line_at_fault(frames)}")

    def close(self) -> None:
        with suppress(OSError), self._scratch, self.popen:
            pass


def _unescaped(escape: re.Match[str]) -> str:
    """A stack dump spells out what is not ASCII."""
    with suppress(ValueError, OverflowError):
        return chr(int(escape[1], 16))
    return escape[0]


class Supervisor:
    """Starts processes as they are needed, and ends them all on exit."""

    def __init__(self, arena: Arena, time_limit: float | None, workers: int | None) -> None:
        self._limit = TIME_LIMIT if time_limit is None else time_limit
        if not 0 < self._limit <= _LONGEST_LIMIT:
            raise SoccerError(f"--time-limit {time_limit:g}: give seconds, above 0 and at most {_LONGEST_LIMIT:,}")
        self.arena = arena
        self._threads = ThreadPoolExecutor(Workers(workers).count)
        self._processes: list[_Process] = []
        self._idle: list[_Process] = []
        self._lock, self._closed = threading.Lock(), False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._closed = True
            for process in self._processes:
                process.popen.terminate()
        self._threads.shutdown(cancel_futures=True)
        for process in self._processes:
            process.close()

    def map(self, function: Callable[[Task], Answer], tasks: Iterable[Task]) -> Iterator[Answer]:
        """Answers in order, from as many threads as there are workers."""
        for future in [self._threads.submit(function, task) for task in tasks]:
            while not future.done():
                wait([future], timeout=1)  # without a timeout, Windows would not deliver Ctrl-C
            yield future.result()

    def loaded(self, entry: Entry) -> Entry:
        """The entry, without its team if that cannot be imported."""
        if isinstance(entry.team, PythonFile):
            for fault in self.play([entry.team], []):
                assert isinstance(fault, Fault)
                return replace(entry, team=None, fault=f"{entry.team.path}: {fault.reason}")
        return entry

    def play(
        self, teams: Sequence[Entrant | PythonFile], fixtures: Sequence[Fixture], taped: bool = False
    ) -> list[Played | Fault]:
        """Import the teams afresh, and play the first against the second. A fault ends the list."""
        loading_limit = max(self._limit, _LEAST_LOADING_LIMIT)
        with self._lock:
            if self._closed:
                raise SoccerError("the tournament was stopped")
            if not self._idle:
                self._processes.append(_Process())
            process = self._idle.pop() if self._idle else self._processes[-1]
        outcomes = process.do(Job(self.arena, teams, fixtures, taped, loading_limit, self._limit))
        if not hasattr(os, "fork"):
            process.popen.wait()
        with self._lock:
            if process.popen.poll() is None:
                self._idle.append(process)
            else:
                self._processes.remove(process)
                process.close()
        return outcomes
