"""Playing a list of matches, in batches that keep all workers busy."""

import math
import threading
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from soccer.formats.errors import SoccerError
from soccer.game.arena import Arena
from soccer.game.state import Counts
from soccer.jit import WIDTH, Array, dtype_of, match_seed
from soccer.matches.lanes import FAST
from soccer.matches.match import Match
from soccer.teams.program import Entrant, Seat
from soccer.teams.python.team import any_in_python
from soccer.workers import gpu
from soccer.workers.pool import Workers
from soccer.workers.versions import difference, versions

_PYTHON_BATCH = 8  # matches
_BYTES = np.dtype(f"V{dtype_of(Counts).itemsize}")  # numpy is slow to copy records field by field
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
    physics: str
    counting: bool
    teams: dict[int, Entrant]
    matches: Array  # home, away and seed


def series(team: int, opponent: int, seed: int, games: Iterable[int], swap: bool = True) -> list[Fixture]:
    """These games of the series that `seed` names. With `swap`, each seed is played from both sides."""
    sides = 2 if swap else 1
    return [Fixture(team, opponent, match_seed(seed, game // sides), game % sides) for game in games]


def goals_in(counts: Array) -> Array:
    return counts["goals"].astype(np.int32)


def count_fixtures(
    workers: Workers, arena: Arena, teams: Sequence[Entrant], fixtures: ArrayLike, counting: bool = True
) -> Array:
    """The team's `Counts` and the opponent's, a row for each `Fixture`, however the work is shared out.

    Without `counting`, only goals, threat and luck are sure to be there.
    """
    rows = np.array(fixtures, np.int64).reshape(-1, len(Fixture._fields))
    compiled = _all_compiled(teams, rows)
    order = np.lexsort(rows[:, (1, 0, 3)].T) if compiled else np.arange(len(rows))  # lanes and warps share teams
    away = rows[order, 3] == 1
    matches = np.where(away[:, None], rows[order][:, (1, 0, 2)], rows[order, :3])
    played, left = np.empty((len(rows), 2), _BYTES), np.ones(len(rows), bool)
    if (workers.device, workers.physics) == (gpu.CUDA, FAST):
        programs, line_ups = gpu.seated(arena, teams, matches)
        left = line_ups[:, :2].min(axis=1) < 0
        if not left.all():
            played[~left] = _by_match(gpu.play_out(arena, programs, line_ups[~left], counting))
    if left.any():
        played[left] = _by_match(_shared_out(workers, arena, teams, matches[left], counting))
    counts = np.empty_like(played)
    counts[order] = np.where(away[:, None], played[:, ::-1], played)
    return counts.view(dtype_of(Counts))


def _by_match(counts: bytes) -> Array:
    return np.frombuffer(counts, _BYTES).reshape(-1, 2)


def _all_compiled(teams: Sequence[Entrant], matches: Array) -> bool:
    return not any_in_python(teams[index] for index in np.unique(matches[:, :2]).tolist())


def _shared_out(workers: Workers, arena: Arena, teams: Sequence[Entrant], matches: Array, counting: bool) -> bytes:
    compiled = _all_compiled(teams, matches)
    unit, most = (WIDTH, workers.batch) if compiled else (_PYTHON_BATCH, 8 * _PYTHON_BATCH)
    tasks = workers.count * math.ceil(len(matches) / (most * workers.count))
    size = unit * math.ceil(len(matches) / (unit * tasks))
    batches = [
        Batch(
            versions(), arena, workers.physics, counting, {n: teams[n] for n in np.unique(part[:, :2]).tolist()}, part
        )
        for part in np.split(matches, range(size, len(matches), size))
    ]
    warm_up(teams, arena, workers.physics)
    return b"".join(workers.map(play_batch, batches, compiled))


_compiled_kinds: set[tuple[type, str]] = set()


def warm_up(teams: Sequence[Entrant], arena: Arena, physics: str) -> None:
    """Compile here and now: or every worker would compile the same code at once, and on a run's clock."""
    for team in teams:
        if (type(team), physics) not in _compiled_kinds:
            _compiled_kinds.add((type(team), physics))
            match = Match(arena, physics)
            if any_in_python([team]):
                match.start([None, None], 0)
            else:
                match.simulator.play_out([team.program(Seat(arena, 0))], np.zeros((0, 3), int), False)


def play_batch(batch: Batch) -> bytes:
    """`Counts` by match and side."""
    if differing := difference(versions(), batch.versions):
        raise SoccerError(f"a worker {differing}")
    match, _kept.match = getattr(_kept, "match", None), None  # a Python team may itself play, and must not get this
    if match is None or (match.arena, match.simulator.physics) != (batch.arena, batch.physics):
        match = Match(batch.arena, batch.physics)
    seats, numbers = np.unique(2 * batch.matches[:, :2] + (0, 1), return_inverse=True)
    line_ups = np.column_stack([numbers.reshape(-1, 2), batch.matches[:, 2]])
    seated = [(batch.teams[seat // 2], seat % 2) for seat in seats.tolist()]
    if any_in_python(team for team, _ in seated):
        players, counts = [match.player(*seat) for seat in seated], []
        for home, away, seed in line_ups.tolist():
            match.run((players[home], players[away]), seed)
            counts.append(match.counts.tobytes())
    else:
        programs = [team.program(Seat(batch.arena, side)) for team, side in seated]
        counts = [match.simulator.play_out(programs, line_ups, batch.counting).tobytes()]
    _kept.match = match
    return b"".join(counts)
