"""The referee's process, which `supervisor` starts. It runs no entry's code: for each job, each gets a new process."""

import gc
import os
import pickle
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from typing import NamedTuple, cast

from soccer.classroom.entries import PythonFile
from soccer.classroom.entry_process import EntryError, EntryProcess
from soccer.game.arena import Arena
from soccer.jit import Array
from soccer.matches.match import Match
from soccer.teams.built_in import built_in_team
from soccer.teams.players import Player
from soccer.teams.program import Entrant, Seat
from soccer.workers.fixtures import Fixture


class Job(NamedTuple):
    """Import the teams, and play the fixtures up to the first fault. Limits are in seconds."""

    arena: Arena
    physics: str
    teams: Sequence[Entrant]
    fixtures: Sequence[Fixture]
    taped: bool
    loading_limit: float
    limit: float


class Played(NamedTuple):
    goals: tuple[int, int]  # for and against the first team
    counts: Array  # the first team's `Counts`, then the other's
    tape: Array | None


class Fault(NamedTuple):
    team: int
    reason: str


def _outcomes(job: Job, match: Match) -> Iterator[Played | Fault]:
    def seated(team: Entrant | EntryProcess, side: int, seed: int) -> Player:
        if not isinstance(team, EntryProcess):
            return match.player(team, side)
        team.sit(Seat(job.arena, side), seed, job.limit)
        return cast(Player, team)

    teams: list[Entrant | EntryProcess] = []
    with ExitStack() as stack:
        try:
            for team in job.teams:
                if isinstance(team, PythonFile):
                    teams.append(process := stack.enter_context(closing(EntryProcess(team))))
                    process.load(job.loading_limit)
                else:
                    teams.append(team)
            for _, _, seed, side in job.fixtures:
                players = [seated(own, side ^ index, seed) for index, own in enumerate(teams)]
                order, tape = -1 if side else 1, match.new_tape()[: None if job.taped else 0]
                goals = match.run(players[::order], seed, tape)[::order]
                yield Played((goals[0], goals[1]), match.counts[::order].copy(), tape if job.taped else None)
        except EntryError as error:
            yield Fault(teams.index(error.process), error.reason)


def serve() -> None:
    """Jobs come on stdin, and the outcomes of each go to stdout."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    match, arena = None, None
    with suppress(EOFError, BrokenPipeError), os.fdopen(os.dup(1), "wb") as answers:
        if sys.platform != "win32":
            os.register_at_fork(after_in_child=answers.close)
        while True:
            job: Job = pickle.load(sys.stdin.buffer)
            if match is None or job.arena != arena:
                match = Match(arena := job.arena, job.physics)
                # A Python team may consult a rule set: load its kernels off the teams' clocks.
                match.start([match.player(built_in_team("idle"), 0), None], 0)
                match.decide()
                gc.freeze()  # or a collection in a fork would copy every page
            pickle.dump(list(_outcomes(job, match)), answers)
            answers.flush()
