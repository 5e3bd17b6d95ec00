"""An evolution strategy for a team's numbers: mirrored samples on shared games, and Adam along their differences."""

from dataclasses import dataclass, replace
from random import Random
from typing import Self

import numpy as np

from soccer.jit import Array
from soccer.search.interfaces import Evaluator, Genome, Representation, Results
from soccer.search.racing import Mixture, fixtures, generator

_SPREAD = 0.35  # of the samples, in steps
_MOMENTUM, _SMOOTHING, _AVERAGING = 0.8, 0.98, 0.88  # the shares that a generation keeps


@dataclass(frozen=True)
class Strategy:
    """The numbers of one structure. The `average` of the recent means plays better than the last."""

    structure: Genome
    mean: tuple[float, ...]
    average: tuple[float, ...]
    momentum: tuple[float, ...]
    square: float = 0.0  # of the gradient, smoothed
    generations: int = 0

    @classmethod
    def of(cls, team: Genome, representation: Representation) -> Self:
        values = tuple(representation.numbers(team).values.tolist())
        return cls(team, values, values, (0.0,) * len(values))

    def team(self, representation: Representation) -> Genome:
        return representation.with_numbers(self.structure, np.array([self.average]))[0]

    def step(
        self,
        representation: Representation,
        evaluator: Evaluator,
        mixture: Mixture,
        pairs: int,
        games: int,
        rate: float,
        rng: Random,
    ) -> tuple[Self, list[int], Results]:
        """Also the opponent of each pair of samples, and the results by sign, pair and game."""
        numbers, mean = representation.numbers(self.structure), np.array(self.mean)
        noise, met = generator(rng).standard_normal((pairs, len(mean))), mixture.draw(pairs, rng)
        samples = representation.with_numbers(
            self.structure, mean + _SPREAD * numbers.steps * np.vstack([noise, -noise])
        )
        rows = np.stack([fixtures(met, games, rng)] * 2)
        rows[..., 0] = np.arange(2 * pairs).reshape(2, pairs, 1)
        results = evaluator.play(samples, mixture.opponents, rows)
        gains = (results.fitness[0] - results.fitness[1]).mean(axis=1)
        gradient = (gains[:, None] * noise).mean(axis=0)  # not BLAS, whose sums vary with its threads
        momentum = _MOMENTUM * np.array(self.momentum) + (1 - _MOMENTUM) * gradient
        square = _SMOOTHING * self.square + (1 - _SMOOTHING) * float((gradient**2).sum()) / max(len(mean), 1)
        size = (square / (1 - _SMOOTHING ** (self.generations + 1))) ** 0.5 + 1e-12
        mean = np.clip(mean + rate * numbers.steps * momentum / size, numbers.lows, numbers.highs)
        average = _AVERAGING * np.array(self.average) + (1 - _AVERAGING) * mean
        moved = {"mean": _kept(mean), "average": _kept(average), "momentum": _kept(momentum)}
        return replace(self, **moved, square=square, generations=self.generations + 1), met, results


def _kept(values: Array) -> tuple[float, ...]:
    return tuple(values.round(6).tolist())
