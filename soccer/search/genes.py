"""Typed genes. Each knows its range, and neither drawing nor mutation leaves it."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Generic, TypeVar

from soccer.game.vocabulary import MAX_POWER, MIN_POWER

Value = TypeVar("Value")


@dataclass(frozen=True)
class Integer:
    low: int
    high: int
    spread: float = 1  # the size of a typical mutation
    step: int = 1
    wraps: bool = False

    def draw(self, rng: Random) -> int:
        return rng.randrange(self.low, self.high + 1, self.step)

    def mutate(self, value: int, rng: Random) -> int:
        steps = 1 + int(rng.expovariate(self.step / self.spread))
        return self.fit(value + rng.choice((-1, 1)) * steps * self.step)

    def fit(self, value: int) -> int:
        if self.wraps:
            return self.low + (value - self.low) % (self.high + self.step - self.low)
        return min(max(value, self.low), self.high)


@dataclass(frozen=True)
class Real:
    low: float
    high: float
    spread: float
    digits: int  # few, so that people can read the result

    def mutate(self, value: float, rng: Random) -> float:
        return round(min(max(rng.gauss(value, self.spread), self.low), self.high), self.digits)


@dataclass(frozen=True)
class Choice(Generic[Value]):
    options: Sequence[Value]

    def draw(self, rng: Random) -> Value:
        return rng.choice(self.options)

    def mutate(self, value: Value, rng: Random) -> Value:
        return rng.choice([option for option in self.options if option != value] or [value])


BOOLEAN = Choice((False, True))
DIRECTION = Integer(0, 359, spread=15, wraps=True)
TURN = Integer(0, 315, spread=25, step=45, wraps=True)
POWER = Real(MIN_POWER, MAX_POWER, spread=0.2, digits=1)
