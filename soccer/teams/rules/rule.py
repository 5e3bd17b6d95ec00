"""A rule as plain values. Files, the matcher and evolution all use these."""

import functools
from typing import Any, NamedTuple

from soccer.game.senses import CUES
from soccer.game.vocabulary import (
    BEST,
    CARRY,
    CHANGE_DIR,
    CHARGE,
    INTERCEPT,
    NO_HEADING,
    NO_RULE,
    PASS,
    SHOOT,
    SPOT,
    STEPS,
    Order,
    packed,
    unpacked,
)
from soccer.teams.codec import OrderValues, encode_order
from soccer.teams.rules.slots import ROLE, SLOT_SENSES, SLOTS

Test = int | tuple[int, int] | frozenset[int] | None  # a point, a range, several roles, or any
Weights = tuple[int, ...]  # a skill's four
SpotValues = tuple[int, ...]  # as in a `RawOrder`
_NONE = 0, 0, 0, 0


class Rule(NamedTuple):
    tests: tuple[Test, ...] = (None,) * SLOTS
    actions: int = 0
    toward: int = NO_HEADING
    turn: int = 0
    power: float = 1.0
    pass_to: int = 0  # an index into PASS_TO
    spot: SpotValues = _NONE  # where `toward` is SPOT
    aim: int = 0  # an index into AIMS
    passing: Weights = _NONE
    dribble: Weights = _NONE
    pulls: Weights = _NONE
    note: str | None = None
    frozen: bool = False  # evolution keeps it as it is

    @classmethod
    def giving(cls, order: Order) -> "Rule":
        """A rule without conditions."""
        actions, toward, turn, _, _, pass_to, *spot, aim, passing, dribble, pulls = encode_order(order)
        weights = unpacked(passing), unpacked(dribble), unpacked(pulls)
        return cls((None,) * SLOTS, actions, toward, turn, order.power, pass_to, tuple(spot), aim, *weights)

    def with_test(self, slot: int, test: Test) -> "Rule":
        return self._replace(tests=(*self.tests[:slot], test, *self.tests[slot + 1 :]))

    def with_only(self, actions: int) -> "Rule":
        """With these actions, and without whatever only the others use."""
        power, pass_to = self.power if actions & (SHOOT | PASS) else 1.0, self.pass_to if actions & PASS else 0
        rule = self._replace(actions=actions, power=power, pass_to=pass_to)
        rule = rule._replace(aim=self.aim if actions & SHOOT else 0, dribble=self.dribble if actions & CARRY else _NONE)
        rule = rule if pass_to == BEST else rule._replace(passing=_NONE)
        return rule if actions & CHANGE_DIR else rule.heading_for(NO_HEADING)

    def heading_for(self, toward: int, turn: int = 0, spot: SpotValues = _NONE, pulls: Weights = _NONE) -> "Rule":
        return self._replace(toward=toward, turn=turn, spot=spot, pulls=pulls)

    @property
    def slots(self) -> list[int]:
        """The conditions that it has."""
        return [slot for slot, test in enumerate(self.tests) if test is not None]

    @property
    def command(self) -> OrderValues:
        how = round(self.power * STEPS), self.pass_to, *self.spot, self.aim
        return (
            self.actions,
            self.toward,
            self.turn,
            NO_RULE,
            *how,
            *map(packed, (self.passing, self.dribble, self.pulls)),
        )

    @property
    def roles(self) -> frozenset[int] | None:
        """Those that it is for; None for all."""
        test: Any = self.tests[ROLE]
        return frozenset([test]) if isinstance(test, int) else test

    @property
    def is_basic(self) -> bool:
        """It has no cue, no spot, and no skill that looks at the opponents."""
        looks = self.pass_to or self.aim or any(self.dribble) or self.toward == SPOT
        return not looks and all(SLOT_SENSES[slot] not in CUES for slot in self.slots)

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
