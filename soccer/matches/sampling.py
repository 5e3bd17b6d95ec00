"""The readings that a team meets in play."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from soccer.game.arena import Arena, side_sizes
from soccer.game.senses import ALL_SENSES, BALL
from soccer.game.state import Play
from soccer.jit import Array, dtype_of
from soccer.matches.lanes import FAST
from soccer.matches.match import Match
from soccer.teams.program import Entrant, Seat
from soccer.teams.python.team import any_in_python

_TAPED_TICKS = 10_000  # held at once: 40 MB


def tapes(match: Match, games: Sequence[tuple[tuple[Entrant, Entrant], int]]) -> Iterator[Array]:
    """A recording of each ((home, away), seed), good until the next is taken. Stored teams play side by side."""
    room = np.zeros((min(len(games), max(1, _TAPED_TICKS // match.ticks)), match.ticks + 1), dtype_of(Play))
    for first in range(0, len(games), len(room)):
        part = games[first : first + len(room)]
        teams = [(team, side) for pair, _ in part for side, team in enumerate(pair)]
        if any_in_python(team for team, _ in teams):
            yield from (match.record(*pair, seed) for pair, seed in part)
            continue
        made = {(id(team), side): team.program(Seat(match.arena, side)) for team, side in teams}
        rows = [[*(list(made).index((id(team), side)) for side, team in enumerate(pair)), seed] for pair, seed in part]
        match.simulator.play_out([p._replace(wanted=ALL_SENSES) for p in made.values()], np.array(rows), False, room)
        yield from room[: len(part)]


def decisions(arena: Arena, games: Iterable[tuple[Entrant, Entrant, int]], every: int = 1) -> tuple[Array, Array]:
    """The first team's readings and orders in each (team, opponent, seed), which it plays at home and away by turns.

    One tick in `every` is kept.
    """
    listed, readings, orders = list(games), [], []
    line_ups = [
        ((opponent, team) if n % 2 else (team, opponent), seed) for n, (team, opponent, seed) in enumerate(listed)
    ]
    for number, tape in enumerate(tapes(Match(arena, FAST), line_ups)):
        sides, size = tape["sides"][:-1:every, number % 2], side_sizes(arena)[number % 2]
        readings.append(_joined([sides["readings"][:, :size]]))
        orders.append(_joined([sides["orders"][:, :size]]))
    return _joined(readings), _joined(orders)


def _joined(parts: list[Array]) -> Array:
    """Records end to end. They are copied as bytes, since numpy is slow to copy them field by field."""
    dtype = parts[0].dtype
    return np.concatenate([part.view(f"V{dtype.itemsize}").ravel() for part in parts]).view(dtype)


def thinned(readings: Array, with_ball: int, without: int) -> Array:
    """At most this many of each, evenly spaced. Readings with the ball are few, but decide matches."""
    holds = readings["distance"][:, BALL] == 0
    groups = ((readings.compress(holds), with_ball), (readings.compress(~holds), without))
    return _joined([group[:: 1 + len(group) // most] for group, most in groups])
