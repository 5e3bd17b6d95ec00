"""Playing Python teams in other processes, where one that raises, hangs or crashes costs only its own match.

It guards against mistakes, and is no sandbox: a team can do whatever the user can.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import replace
from typing import Self, TypeVar, cast

from soccer.classroom.entries import Entry, PythonFile
from soccer.classroom.supervised import Fault, Job, Played
from soccer.formats.errors import SoccerError
from soccer.game.arena import Arena
from soccer.matches.lanes import checked_physics
from soccer.teams.program import Entrant, Seat
from soccer.teams.python.team import any_in_python
from soccer.workers.fixtures import Fixture
from soccer.workers.pool import Workers

Task = TypeVar("Task")
Answer = TypeVar("Answer")

TIME_LIMIT = 10  # seconds of a team's own code in a match; a plain team needs a small part of one
_LONGEST_LIMIT = 86_400
_LEAST_LOADING_LIMIT = 5  # seconds: libraries are slow to import, however fast the team
_SERVE = "import soccer.classroom.supervised as it; it.serve()"
_ENVIRONMENT = {
    **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
    "PYTHONHASHSEED": "0",  # the order of a set of strings
}


class _Referee:
    def __init__(self) -> None:
        self.popen = subprocess.Popen(
            [sys.executable, "-P", "-c", _SERVE],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ
            | _ENVIRONMENT
            | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, filter(None, sys.path)))},
            start_new_session=True,  # Ctrl-C and Ctrl-Z are for the supervisor alone
        )

    def do(self, job: Job) -> list[Played | Fault]:
        assert self.popen.stdin and self.popen.stdout
        try:
            pickle.dump(job, self.popen.stdin)
            self.popen.stdin.flush()
            return cast(list[Played | Fault], pickle.load(self.popen.stdout))
        except (OSError, EOFError, pickle.UnpicklingError):
            status = self.popen.wait()
            raise SoccerError(
                f"the referee's process ended with status {status}; check memory and disk space"
            ) from None

    def close(self) -> None:
        with suppress(OSError), self.popen:
            pass


class Supervisor:
    """Starts processes as they are needed, and ends them all on exit. `arena` may be changed between jobs."""

    def __init__(self, arena: Arena, physics: str, time_limit: float | None, workers: int | None) -> None:
        self._limit = TIME_LIMIT if time_limit is None else time_limit
        if not 0 < self._limit <= _LONGEST_LIMIT:
            raise SoccerError(f"--time-limit {time_limit:g}: give seconds, above 0 and at most {_LONGEST_LIMIT:,}")
        self.arena, self.physics = arena, checked_physics(physics)
        self._threads = ThreadPoolExecutor(Workers(workers).count)
        self._processes: list[_Referee] = []
        self._idle: list[_Referee] = []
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

    def imported(self, entry: Entry) -> Entry:
        """The entry, without its team if that cannot be imported. The arena plays no part."""
        if isinstance(entry.team, PythonFile):
            for fault in self.play([entry.team], []):
                assert isinstance(fault, Fault)
                return replace(entry, team=None, fault=f"{entry.team.shown}: {fault.reason}")
        return entry

    def fitted(self, entry: Entry) -> Entry:
        """The entry, without its team if that cannot play on this arena."""
        if entry.team and not entry.team.is_confined and not any_in_python([entry.team]):
            try:
                for side in (0, 1):
                    entry.team.program(Seat(self.arena, side))
            except SoccerError as error:
                return replace(entry, team=None, fault=f"{entry.file}: {error}")
        return entry

    def play(self, teams: Sequence[Entrant], fixtures: Sequence[Fixture], taped: bool = False) -> list[Played | Fault]:
        """Import the teams afresh, and play the first against the second. A fault ends the list."""
        loading_limit = max(self._limit, _LEAST_LOADING_LIMIT)
        with self._lock:
            if self._closed:
                raise SoccerError("the tournament was stopped")
            if not self._idle:
                self._processes.append(_Referee())
            process = self._idle.pop() if self._idle else self._processes[-1]
        outcomes = process.do(Job(self.arena, self.physics, teams, fixtures, taped, loading_limit, self._limit))
        with self._lock:
            self._idle.append(process)
        return outcomes
