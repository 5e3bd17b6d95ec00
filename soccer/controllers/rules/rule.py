"""A rule as plain values, and the range of each value. Files, the matcher and evolution all use these."""

import functools
from typing import Any, NamedTuple

from soccer.base import limits
from soccer.base.vocabulary import BALL, CHARGE, INTERCEPT, MAX_POWER, MIN_POWER, NO_HEADING, RANGED_SENSES, SENSES
from soccer.genetics.genes import Integer, Real

Test = int | tuple[int, int] | None  # a point, a range, or any

DIRECTION = Integer(0, 359, spread=15, wraps=True)
TURN = Integer(0, 315, spread=25, step=45, wraps=True)
POWER = Real(MIN_POWER, MAX_POWER, spread=0.2, digits=1)

# A rule's conditions stand in one row: three that must equal the reading's, six distances, six directions.
STATES = ("team_ball", "ball_free", "role")
TEAM_BALL, BALL_FREE, ROLE = range(len(STATES))
DISTANCES = len(STATES)
DIRECTIONS = DISTANCES + len(SENSES)
SLOTS = DIRECTIONS + len(SENSES)
BALL_DISTANCE = DISTANCES + BALL


def furthest(sense: int, sensor_range: int) -> int:
    return sensor_range if sense < len(RANGED_SENSES) else limits.DISTANCE


class Rule(NamedTuple):
    tests: tuple[Test, ...] = (None,) * SLOTS
    actions: int = 0
    toward: int = NO_HEADING
    turn: int = 0
    power: float = 1.0

    def with_test(self, slot: int, test: Test) -> "Rule":
        return self._replace(tests=(*self.tests[:slot], test, *self.tests[slot + 1 :]))

    @property
    def slots(self) -> list[int]:
        """The conditions that it has."""
        return [slot for slot, test in enumerate(self.tests) if test is not None]

    @property
    def only_chases(self) -> bool:
        """It has actions, and none is possible with the ball."""
        return bool(self.actions) and not self.actions & ~(INTERCEPT | CHARGE)

    def __reduce__(self) -> tuple[Any, ...]:
        return _shared, tuple(self)


@functools.lru_cache(maxsize=8192)
def _shared(*fields: Any) -> Rule:
    """Equal rules come out of a pickle as one object, so a population is quick to compare and to send again."""
    return Rule(*fields)
