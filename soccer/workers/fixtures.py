"""Playing a list of matches, in batches that keep all workers busy."""

import functools
import math
import threading
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from soccer.formats.errors import SoccerError
from soccer.game.arena import Arena
from soccer.game.state import Counts
from soccer.jit import Array, dtype_of, match_seed
from soccer.matches.match import Match
from soccer.teams.players import Player
from soccer.teams.program import Compiled, Entrant
from soccer.workers.pool import Workers
from soccer.workers.versions import difference, versions

_BATCH = 400  # matches, about a second: what a dead worker or Ctrl-C can waste
_SMALLEST_BATCH = 8
_kept = threading.local()  # each thread's last pitch


class Fixture(NamedTuple):
    """A match between two of a list of teams, by index. `side` is where `team` plays: 0 at home."""

    team: int
    opponent: int
    seed: int
    side: int


class Batch(NamedTuple):
    versions: dict[str, str]
    arena: Arena
    teams: dict[int, Entrant]
    fixtures: Array


def series(team: int, opponent: int, seed: int, games: Iterable[int], swap: bool = True) -> list[Fixture]:
    """These games of the series that `seed` names. With `swap`, each seed is played from both sides."""
    sides = 2 if swap else 1
    return [Fixture(team, opponent, match_seed(seed, game // sides), game % sides) for game in games]


def play_fixtures(workers: Workers, arena: Arena, teams: Sequence[Entrant], fixtures: Sequence[Fixture]) -> Array:
    """Goals for and against, a row for each fixture."""
    return goals_in(count_fixtures(workers, arena, teams, fixtures))


def goals_in(counts: Array) -> Array:
    return counts["goals"].astype(np.int32)


def count_fixtures(workers: Workers, arena: Arena, teams: Sequence[Entrant], fixtures: Sequence[Fixture]) -> Array:
    """The team's `Counts` and the opponent's, a row for each fixture, however the work is shared out."""
    rows = np.array(fixtures, np.int64).reshape(-1, len(Fixture._fields))
    rounds = math.ceil(len(rows) / (_BATCH * workers.count))
    count = max(1, min(rounds * workers.count, len(rows) // _SMALLEST_BATCH))
    batches = [
        Batch(versions(), arena, {index: teams[index] for index in np.unique(part[:, :2]).tolist()}, part)
        for part in np.array_split(rows, count)
    ]
    if not workers.in_process:
        warm_up(teams, arena)
    return np.frombuffer(b"".join(workers.map(play_batch, batches)), dtype_of(Counts)).reshape(-1, 2)


_compiled_kinds: set[type] = set()


def warm_up(teams: Sequence[Entrant], arena: Arena) -> None:
    """Compile here and now: or every worker would compile the same code at once, and on a run's clock."""
    for team in teams:
        if type(team) not in _compiled_kinds:
            _compiled_kinds.add(type(team))
            match = Match(arena)
            if isinstance(team, Compiled):
                match.run([match.player(team, side) for side in (0, 1)], 0)
            else:
                match.start([None, None], 0)
                match.advance()


def play_batch(batch: Batch) -> bytes:
    if differing := difference(versions(), batch.versions):
        raise SoccerError(f"a worker {differing}")
    if getattr(_kept, "match", None) is None or _kept.match.arena != batch.arena:
        _kept.match = Match(batch.arena)
    match: Match = _kept.match
    _kept.match = None  # a Python team may itself play matches, and must not get this one

    @functools.lru_cache(maxsize=128)
    def player(index: int, side: int) -> Player:
        return match.player(batch.teams[index], side)

    counts = []
    for team, opponent, seed, side in batch.fixtures.tolist():
        order = -1 if side else 1
        match.run((player(team, side), player(opponent, 1 - side))[::order], seed)
        both = match.counts.tobytes()
        counts.append(both[len(both) // 2 :] + both[: len(both) // 2] if side else both)
    _kept.match = match
    return b"".join(counts)
