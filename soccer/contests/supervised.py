"""The process in which Python entries play, which `supervisor` starts.

It forks for each job, so that nothing an entry changes or breaks outlasts the job. Without fork it does one job and
ends. A job writes to files as it goes, since it may die at any moment.
"""

import faulthandler
import gc
import inspect
import mmap
import os
import pickle
import random
import select
import signal
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple, NoReturn, cast

import numpy as np

from soccer.contests.entries import PythonFile
from soccer.formats import files
from soccer.formats.errors import SoccerError
from soccer.game.arena import Arena
from soccer.game.senses import ALL_CUES
from soccer.jit import Array
from soccer.matches.match import Match
from soccer.teams.players import Player, SideView, name_of
from soccer.teams.program import Entrant
from soccer.teams.python.guards import described, line_at_fault
from soccer.teams.python.team import SourceTeam
from soccer.teams.references import entrant
from soccer.workers.fixtures import Fixture

OUTCOMES, STACK, RUNNING = "outcomes", "stack", "running"  # a job's files; the last holds an index and a stage
LOADING, PLAYING = 1, 2
_MEMORY_BYTES = 4 * 2**30  # a list that grows for ever must not take the machine with it
_SLACK = 0.2  # seconds by which the alarm may be off, since setting it at every call would be slow
_exit = os._exit


class Job(NamedTuple):
    """Import the teams, and play the fixtures up to the first fault. Limits are in seconds."""

    arena: Arena
    teams: Sequence[Entrant | PythonFile]
    fixtures: Sequence[Fixture]
    taped: bool
    loading_limit: float
    limit: float


class Played(NamedTuple):
    goals: tuple[int, int]  # for and against the first team
    tape: Array | None


class Fault(NamedTuple):
    team: int
    reason: str


def too_slow(limit: float) -> str:
    return f"it took more than the time limit of {limit:g} s"


class _Clock:
    """Notes whose code is running, and ends the process with a stack dump when that team's time is up."""

    def __init__(self, folder: Path) -> None:
        with (folder / RUNNING).open("r+b") as file:
            self._running = mmap.mmap(file.fileno(), 0)
        self._stack, self._owner = (folder / STACK).open("w"), os.getpid()
        self._alarm, self.left = 0.0, [0.0, 0.0]
        faulthandler.enable(self._stack, all_threads=False)
        os._exit = self._exit

    @property
    def team(self) -> int:
        return self._running[0]

    @contextmanager
    def stage(self, stage: int, limit: float) -> Iterator[None]:
        self._running[1], self._alarm, self.left = stage, 0.0, [limit, limit]
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()

    @contextmanager
    def timing(self, team: int) -> Iterator[None]:
        self._running[0], began = team, time.monotonic()
        delay = max(self.left[team] + 2 * _SLACK, 0.001)
        if abs(began + delay - self._alarm) > _SLACK:
            self._alarm = began + delay
            faulthandler.dump_traceback_later(delay, file=self._stack, exit=True)  # it needs no GIL
        yield
        self.left[team] -= time.monotonic() - began

    def _exit(self, status: int) -> NoReturn:
        if os.getpid() == self._owner:
            faulthandler.dump_traceback(self._stack, all_threads=False)
        _exit(status)


class _TimedPlayer:
    cues = ALL_CUES

    def __init__(self, player: Player, clock: _Clock, team: int) -> None:
        def timed(method: Callable[[SideView], None]) -> Callable[[SideView], None]:
            def call(view: SideView) -> None:
                with clock.timing(team):
                    method(view)

            return call

        self.start, self.decide, self.finish = timed(player.start), timed(player.decide), timed(player.finish)


def _seed_globals(seed: int) -> None:
    """So that a team that uses `random` or `np.random` plays the same match each time."""
    random.seed(seed)
    np.random.seed(seed % 2**32)


def _decide_line(team: object) -> str:
    """For a fault that no one line caused."""
    code = getattr(inspect.getattr_static(getattr(team, "_team", None), "decide", None), "__code__", None)
    return line_at_fault([(code.co_filename, code.co_firstlineno)] if code else [])


def _outcomes(job: Job, match: Match, clock: _Clock) -> Iterator[Played | Fault]:
    teams = list(job.teams)
    try:
        for index, file in enumerate(job.teams):
            if isinstance(file, PythonFile):
                _seed_globals(0)
                with clock.stage(LOADING, job.loading_limit), clock.timing(index):
                    teams[index] = SourceTeam(files.read_bytes(file.path), file.path, file.class_name)
        for _, _, seed, side in job.fixtures:
            players = [match.player(cast(Entrant, team), side ^ index) for index, team in enumerate(teams)]
            for index, team in enumerate(teams):
                if isinstance(team, SourceTeam):
                    players[index] = cast(Player, _TimedPlayer(players[index], clock, index))
            order, tape = -1 if side else 1, match.new_tape()[: None if job.taped else 0]
            _seed_globals(seed)
            with clock.stage(PLAYING, job.limit):
                goals = match.run(players[::order], seed, tape)[::order]
            if min(clock.left) < 0:
                late = clock.left.index(min(clock.left))
                yield Fault(late, too_slow(job.limit) + _decide_line(teams[late]))
                return
            yield Played((goals[0], goals[1]), tape if job.taped else None)
    except SoccerError as error:
        team = teams[clock.team]
        prefix = f"{team.path}: " if isinstance(team, PythonFile) else f"team '{name_of(team)}', "
        yield Fault(clock.team, str(error).removeprefix(prefix) + ("" if error.__cause__ else _decide_line(team)))
    except BaseException as error:
        yield Fault(clock.team, f"it raised {described(error)}")


def _do(job: Job, match: Match, folder: Path) -> NoReturn:
    """Leaves None after the last outcome."""
    try:
        nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in (0, 1, 2):
            os.dup2(nowhere, stream)  # a class's debugging prints would bury the results
        owner = os.getpid()
        with (folder / OUTCOMES).open("wb", buffering=0) as file:
            for outcome in _outcomes(job, match, _Clock(folder)):
                if os.getpid() != owner:
                    _exit(0)  # a team forked
                file.write(pickle.dumps(outcome))
            file.write(pickle.dumps(None))
    finally:
        _exit(0)


def _forked(job: Job, match: Match, folder: Path, answers: BinaryIO) -> int:
    """Returns the job's exit status, once every process that it started has been killed."""
    assert sys.platform != "win32"
    import resource

    gc.freeze()  # or a collection would copy every page
    if not (child := os.fork()):
        answers.close()
        os.setpgid(0, 0)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        for kind, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_DATA, _MEMORY_BYTES)):
            with suppress(ValueError, OSError):
                resource.setrlimit(kind, (most, most))
        _do(job, match, folder)
    try:
        with suppress(OSError):
            os.setpgid(child, child)  # whichever of the two comes first
        while not (ended := os.waitpid(child, os.WNOHANG))[0]:
            if select.select([sys.stdin], [], [], 0.005)[0]:
                sys.exit()  # the supervisor is gone
        return os.waitstatus_to_exitcode(ended[1])
    finally:
        with suppress(OSError):
            os.killpg(child, signal.SIGKILL)


def _rehearsed(match: Match, teams: Sequence[Entrant | PythonFile]) -> Match:
    """Load the kernels now, off the teams' clocks. A Python team may consult a rule set."""
    for team in (entrant("idle"), *teams):
        if not isinstance(team, PythonFile):
            match.start([match.player(team, 0), None], 0)
            match.decide()
            match.advance()
    return match


def serve(folder: Path) -> None:
    """Jobs come on stdin, and an exit status for each goes to stdout."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    match = None
    with suppress(EOFError, BrokenPipeError), os.fdopen(os.dup(1), "wb", buffering=0) as answers:
        while True:
            job: Job = pickle.load(sys.stdin.buffer)
            match = _rehearsed(match or Match(job.arena), job.teams)
            if not hasattr(os, "fork"):
                _do(job, match, folder)
            answers.write(b"%d\n" % _forked(job, match, folder, answers))
