"""A search's evaluator: it plays candidates on the workers, values their matches, and counts them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from soccer.contests.results import points, scores
from soccer.formats.errors import SoccerError
from soccer.game.arena import Arena
from soccer.jit import Array
from soccer.matches.sampling import decisions, thinned
from soccer.matches.statistics import by_match
from soccer.runs.reward import Reward
from soccer.search.scheduler import Matches, Readings, Request, Results
from soccer.teams.program import Entrant
from soccer.workers.fixtures import count_fixtures, goals_in
from soccer.workers.pool import Workers

THREAT = 1.0  # where bots push, most matches are goalless, and this tells them apart
_LARGEST = 1e100  # of a fitness, so that sums of squares stay finite

Fitness = Callable[[Array], ArrayLike]  # from an array such as `evaluate` returns to a value for each match


@dataclass
class MatchEvaluator:
    workers: Workers
    arena: Arena
    fitness: Fitness | None = None  # in place of `points`
    matches: int = 0
    reward: Reward | None = None  # added to either

    def __call__(self, requests: Sequence[Request]) -> list[Results | Array]:
        """All their matches are played as one batch."""
        played = iter(self._play([request for request in requests if isinstance(request, Matches)]))
        return [next(played) if isinstance(request, Matches) else self._watch(request) for request in requests]

    def _play(self, requests: Sequence[Matches]) -> list[Results]:
        teams, parts = list[Entrant](), []
        for request in requests:
            firsts = len(teams), len(teams) + len(request.teams), 0, 0
            parts.append(request.fixtures.reshape(-1, 4) + firsts)
            teams += [*request.teams, *request.opponents]
        if not parts:
            return []
        counting = self.fitness is not None or bool(self.reward)
        counts = count_fixtures(self.workers, self.arena, teams, np.concatenate(parts), counting)
        self.matches += len(counts)
        shares = np.split(counts, np.cumsum([len(part) for part in parts])[:-1])
        return [self._valued(c.reshape(*r.fixtures.shape[:-1], 2)) for r, c in zip(requests, shares, strict=True)]

    def _valued(self, counts: Array) -> Results:
        goals = goals_in(counts)
        if self.fitness is not None:
            earned = _checked(self.fitness, by_match(counts))
        else:
            earned = points(goals - counts["luck"].astype(float))  # expected goals vary far less than goals
            earned += THREAT * (counts["threat"][..., 0] - counts["threat"][..., 1])
        return Results(earned + self.reward.of(by_match(counts)) if self.reward else earned, scores(goals))

    def _watch(self, request: Readings) -> Array:
        every = math.ceil(self.arena.match.seconds / 60)  # bounds the memory
        return thinned(decisions(self.arena, request.games, every)[0], request.most, 2 * request.most)


def _checked(fitness: Fitness, matches: Array) -> Array:
    values = np.asarray(fitness(matches))
    if values.shape != matches.shape or values.dtype.kind not in "biuf":
        raise SoccerError(f"fitness must return a number for each match, of shape {matches.shape}, not {values.shape}")
    if not np.isfinite(values).all():
        raise SoccerError("fitness returned NaN or infinity for a match; return a finite number for each")
    if abs(extreme := values.astype(float).flat[np.abs(values.astype(float)).argmax()]) > _LARGEST:
        raise SoccerError(f"fitness returned {extreme:g} for a match; keep it between {-_LARGEST:g} and {_LARGEST:g}")
    return values.astype(float)
