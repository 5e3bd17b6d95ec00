"""An archive of teams, the table of their results, and what follows: an equilibrium and ratings."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Self

import numpy as np

from soccer.contests.ratings import rating_against
from soccer.jit import Array
from soccer.search.interfaces import Genome
from soccer.search.racing import fixtures
from soccer.search.scheduler import Search, play, together
from soccer.teams.program import Entrant

_TEMPERATURE = 0.03  # in score: members this near the best reply share the weight, since the table is noisy
_BLOCKS = 4  # of `games`, for each pairing


@dataclass(frozen=True)
class Member:
    """`won` and `played` are its points and games against each fixed opponent, and then against each member."""

    team: Genome
    generation: int
    was_champion: bool = False
    rating: float | None = None  # on the Elo scale, with the fixed opponents at 0; set once, when it joins
    won: tuple[float, ...] = ()
    played: tuple[int, ...] = ()
    family: int = 0  # the line of descent that it comes from


class Archive:
    """Rows are members. Columns are the `fixed` opponents, then the members."""

    def __init__(self, members: Sequence[Member], fixed: int) -> None:
        self.members, self.fixed = list(members), fixed
        self.won, self.played = np.zeros((2, len(members), fixed + len(members)))
        for row, member in enumerate(members):
            self.won[row, : len(member.won)], self.played[row, : len(member.played)] = member.won, member.played

    def stored(self) -> tuple[Member, ...]:
        rows = zip(self.members, self.won.tolist(), self.played.astype(int).tolist(), strict=True)
        return tuple(replace(member, won=tuple(won), played=tuple(played)) for member, won, played in rows)

    @property
    def teams(self) -> list[Genome]:
        return [member.team for member in self.members]

    @property
    def scores(self) -> Array:
        scores: Array = (self.won + 0.5) / (self.played + 1)
        return scores

    def record(self, row: int, columns: Sequence[int], scores: Array) -> None:
        """Some games against each of `columns`."""
        for column, games in zip(columns, scores, strict=True):
            self.won[row, column] += games.sum()
            self.played[row, column] += len(games)
            if column >= self.fixed:
                self.won[column - self.fixed, self.fixed + row] += len(games) - games.sum()
                self.played[column - self.fixed, self.fixed + row] += len(games)

    def fill(self, opponents: Sequence[Entrant], games: int, rng: Random) -> Search[None]:
        """Members that have not met play, at home and away, and those without a rating get one."""
        unmet = {
            row: np.repeat(columns, _BLOCKS).tolist()
            for row in range(len(self.members))
            if len(columns := np.flatnonzero(self.played[row, : self.fixed + row] == 0))
        }
        field = [*opponents, *self.teams]
        series = [play([self.teams[row]], field, fixtures(columns, games, rng)) for row, columns in unmet.items()]
        for row, results in zip(unmet, (yield from together(series)), strict=True):
            self.record(row, unmet[row], results.scores)
        for row in (row for row, member in enumerate(self.members) if member.rating is None):
            self.rate(row)

    def equilibrium(self) -> Array:
        """A weight for each member: the mixture that is hardest for any column to beat, by logit fictitious play."""
        return _equilibrium(self.scores.tobytes(), len(self.members))

    def rate(self, row: int) -> None:
        """From its results against those that have a rating."""
        known = [0.0] * self.fixed + [member.rating for member in self.members]
        met = [column for column, rating in enumerate(known) if rating is not None]
        rating = rating_against(np.array([known[c] for c in met]), self.scores[row, met], self.played[row, met])
        self.members[row] = replace(self.members[row], rating=round(rating, 1))

    def bounded(self, size: int, champion: int, spared: Sequence[Genome] = ()) -> Self:
        """Those that teach least leave: outside the equilibrium, and with results most like a later member's."""
        scores, kept = self.scores, list(range(len(self.members)))
        worth = self.equilibrium() + [10 * (team in spared) for team in self.teams]
        worth[champion] = np.inf
        apart = np.abs(scores[:, None] - scores).mean(axis=2)
        while len(kept) > max(size, 1):
            kept.remove(
                min(kept, key=lambda row: worth[row] + min((apart[row, n] for n in kept if n > row), default=1))
            )
        smaller = type(self)([replace(self.members[row], won=(), played=()) for row in kept], self.fixed)
        cells = np.ix_(kept, [*range(self.fixed), *(self.fixed + row for row in kept)])
        smaller.won, smaller.played = self.won[cells], self.played[cells]
        return smaller


@functools.lru_cache(maxsize=4)
def _equilibrium(table: bytes, rows: int) -> Array:
    scores = np.frombuffer(table).reshape(rows, -1)
    ours, theirs = (np.ones(count) / count for count in scores.shape)
    for step in range(1000):  # not BLAS, whose sums vary with its threads
        for weights, payoffs in ((ours, (scores * theirs).sum(axis=1)), (theirs, -(scores.T * ours).sum(axis=1))):
            reply = np.exp((payoffs - payoffs.max()) / _TEMPERATURE)
            weights += (reply / reply.sum() - weights) * 2 / (step + 3)
    return ours
