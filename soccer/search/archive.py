"""An archive of teams, the table of their results, and what follows: an equilibrium and ratings."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from soccer.contests.ratings import rating_against
from soccer.jit import Array
from soccer.search.interfaces import Genome

_TEMPERATURE = 0.04  # in score: members this near the best reply share the weight, since the table is noisy
_FLOOR = 0.85  # a member is charged for its worst score against the fixed opponents below this


@dataclass(frozen=True)
class Member:
    """`won` and `played` are its points and games against each fixed opponent, and then against each member."""

    team: Genome
    generation: int
    was_champion: bool = False
    rating: float | None = None  # on the Elo scale, with the fixed opponents at 0; set once, when it joins
    won: tuple[float, ...] = ()
    played: tuple[int, ...] = ()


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

    def shortfalls(self) -> Array:
        """Users judge a team by the fixed opponents first."""
        shortfalls: Array = np.maximum(0, _FLOOR - self.scores[:, : self.fixed].min(axis=1))
        return shortfalls

    def equilibrium(self) -> Array:
        """A weight for each member, by logit fictitious play."""
        return _equilibrium(self.scores[:, self.fixed :].tobytes(), self.shortfalls().tobytes())

    def values(self) -> Array:
        """Each member's mean score against the third of the others that it finds hardest."""
        scores = np.sort(self.scores[:, self.fixed :], axis=1)
        values: Array = scores[:, : len(scores) // 3 + 1].mean(axis=1) - self.shortfalls()
        return values

    def rate(self, row: int) -> None:
        """From its results against those that have a rating."""
        known = [0.0] * self.fixed + [member.rating for member in self.members]
        met = [column for column, rating in enumerate(known) if rating is not None]
        rating = rating_against(np.array([known[c] for c in met]), self.scores[row, met], self.played[row, met])
        self.members[row] = replace(self.members[row], rating=round(rating, 1))

    def bounded(self, size: int, champion: int, spared: Sequence[Genome] = ()) -> Self:
        """Those that teach least leave: outside the equilibrium, and beaten most easily by the champion."""
        ease = (
            self.scores[champion, self.fixed :]
            - 10 * self.equilibrium()
            - [10 * (team in spared) for team in self.teams]
        )
        kept = sorted(sorted(range(len(ease)), key=lambda row: (row != champion, ease[row]))[: max(size, 1)])
        smaller = type(self)([replace(self.members[row], won=(), played=()) for row in kept], self.fixed)
        cells = np.ix_(kept, [*range(self.fixed), *(self.fixed + row for row in kept)])
        smaller.won, smaller.played = self.won[cells], self.played[cells]
        return smaller


@functools.lru_cache(maxsize=4)
def _equilibrium(table: bytes, charged: bytes) -> Array:
    charges = np.frombuffer(charged)
    scores, weights = np.frombuffer(table).reshape(len(charges), -1), np.ones(len(charges)) / len(charges)
    for step in range(1000):
        payoffs = (scores * weights).sum(axis=1) - charges  # not BLAS, whose sums vary with its threads
        reply = np.exp((payoffs - payoffs.max()) / _TEMPERATURE)
        weights += (reply / reply.sum() - weights) * 2 / (step + 3)
    return weights
