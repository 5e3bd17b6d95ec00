"""Changes of structure on trial. Each is switched on in half of a strategy's samples, so it is tuned as it is judged.

A new rule that is judged untuned against a tuned team nearly always loses. Here many share the matches that tune the
numbers, as the factors of a fractional factorial experiment do.
"""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from soccer.jit import Array

_EARLY, _FINAL = 3.0, 0.8  # standard errors by which a change must pay: to be kept at once; at the end of a round
_HOPELESS = 1.5  # standard errors by which it must do harm, beyond its allowance, to be dropped
_ALLOWANCE = 0.12  # harm that tuning may yet undo, in a match's standard deviations; divided by the trial's age


@dataclass(frozen=True)
class Trial:
    """Later generations count for more, in proportion to its age, since tuning improves it."""

    slot: int  # from 1
    charge: float  # in fitness, for its size
    age: int = 0
    total: float = 0.0
    variance: float = 0.0  # of that

    @property
    def effect(self) -> float:
        return self.total / max(math.comb(self.age + 1, 2), 1)

    @property
    def error(self) -> float:
        return math.sqrt(self.variance) / math.comb(self.age + 1, 2) if self.age else math.inf

    def told(self, effect: float, variance: float) -> Self:
        age = self.age + 1
        return replace(self, age=age, total=self.total + age * effect, variance=self.variance + age**2 * variance)

    def verdict(self, deviation: float) -> bool | None:
        """Whether it is kept; None while it is too early to say. `deviation` is that of one match's fitness."""
        if self.effect - self.charge > _EARLY * self.error:
            return True
        return False if self.effect + _ALLOWANCE * deviation / self.age < -_HOPELESS * self.error else None

    @property
    def pays(self) -> bool:
        return self.effect - self.charge > _FINAL * self.error


def switches(slots: int, pairs: int, generator: np.random.Generator) -> Array:
    """1 or -1 by pair of samples and slot. The columns are a Hadamard matrix's, so that no trial blurs another."""
    signs: Array = 1 - 2 * (np.bitwise_count(generator.permutation(pairs)[:, None] & np.arange(slots + 1)) & 1).astype(
        int
    )
    return signs
