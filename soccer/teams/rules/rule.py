"""A rule as plain values. Files, the matcher and evolution all use these."""

import functools
from typing import Any, NamedTuple

from soccer.game.senses import CUES
from soccer.game.vocabulary import (
    CHANGE_DIR,
    CHARGE,
    INTERCEPT,
    NO_HEADING,
    PASS,
    SHOOT,
    SKILLS,
    SPOT,
    SPOT_BOUNDS,
    STEPS,
    WEIGHTS,
    Order,
    packed,
)
from soccer.teams.codec import OrderFields, OrderValues, encode_order, weights_in
from soccer.teams.rules.slots import ROLE, SLOT_SENSES, SLOTS

Test = int | tuple[int, int] | frozenset[int] | None  # a point, a range, several roles, or any
SpotValues = tuple[int, ...]  # by SPOT_BOUNDS, in thousandths
WEIGHT_NAMES = [(skill, name) for skill, names in WEIGHTS.items() for name in names]  # of a rule's `weights`
_PLACES = {skill: [place for place, (its, _) in enumerate(WEIGHT_NAMES) if its == skill] for skill in SKILLS}
_SPANS = {skill: slice(places[0], places[-1] + 1) for skill, places in _PLACES.items()}
_CENTRE = (0,) * len(SPOT_BOUNDS)


class Rule(NamedTuple):
    tests: tuple[Test, ...] = (None,) * SLOTS
    actions: int = 0
    toward: int = NO_HEADING
    turn: int = 0
    power: float = 1.0
    pass_to: int = 0  # an index into PASS_TO
    spot: SpotValues = _CENTRE  # where `toward` is SPOT
    aim: int = 0  # an index into AIMS
    weights: tuple[int, ...] = (0,) * len(WEIGHT_NAMES)  # those of all skills, end to end
    note: str | None = None
    frozen: bool = False  # evolution keeps it as it is

    @classmethod
    def giving(cls, order: Order) -> "Rule":
        """A rule without conditions."""
        raw = encode_order(order)
        spot = tuple(getattr(raw, key) for key in SPOT_BOUNDS)
        weights = tuple(weight for skill in SKILLS for weight in weights_in(order, skill))
        same = {key: getattr(raw, key) for key in ("actions", "toward", "turn", "pass_to", "aim")}
        return cls(power=order.power, spot=spot, weights=weights, **same)

    def skill(self, name: str) -> tuple[int, ...]:
        """Its weights."""
        return self.weights[_SPANS[name]]

    def with_skill(self, name: str, weights: tuple[int, ...] = ()) -> "Rule":
        """By default they are all 0."""
        span, weights = _SPANS[name], weights or (0,) * len(WEIGHTS[name])
        if weights == self.weights[span]:
            return self
        return self._replace(weights=(*self.weights[: span.start], *weights, *self.weights[span.stop :]))

    def with_test(self, slot: int, test: Test) -> "Rule":
        return self._replace(tests=(*self.tests[:slot], test, *self.tests[slot + 1 :]))

    def with_only(self, actions: int) -> "Rule":
        """With these actions, and without whatever only the others use."""
        power, pass_to = self.power if actions & (SHOOT | PASS) else 1.0, self.pass_to if actions & PASS else 0
        rule = self._replace(actions=actions, power=power, pass_to=pass_to, aim=self.aim if actions & SHOOT else 0)
        for name, skill in SKILLS.items():
            rule = rule if skill.applies(rule, actions) else rule.with_skill(name)
        return rule if actions & CHANGE_DIR else rule.heading_for(NO_HEADING)

    def heading_for(
        self, toward: int, turn: int = 0, spot: SpotValues = _CENTRE, pulls: tuple[int, ...] = ()
    ) -> "Rule":
        return self._replace(toward=toward, turn=turn, spot=spot).with_skill("pulls", pulls)

    @property
    def slots(self) -> list[int]:
        """The conditions that it has."""
        return [slot for slot, test in enumerate(self.tests) if test is not None]

    @property
    def command(self) -> OrderValues:
        command: OrderValues = OrderFields(
            actions=self.actions,
            toward=self.toward,
            turn=self.turn,
            power=round(self.power * STEPS),
            pass_to=self.pass_to,
            aim=self.aim,
            **dict(zip(SPOT_BOUNDS, self.spot, strict=True)),
            **_words(self.weights),
        )
        return command

    @property
    def roles(self) -> frozenset[int] | None:
        """Those that it is for; None for all."""
        test: Any = self.tests[ROLE]
        return frozenset([test]) if isinstance(test, int) else test

    @property
    def is_basic(self) -> bool:
        """It has no cue, no spot, and no skill that looks at the opponents."""
        looks = self.pass_to or self.aim or any(self.weights) or self.toward == SPOT
        return not looks and all(SLOT_SENSES[slot] not in CUES for slot in self.slots)

    @property
    def only_chases(self) -> bool:
        """It has actions, and none is possible with the ball."""
        return bool(self.actions) and not self.actions & ~(INTERCEPT | CHARGE)

    def __reduce__(self) -> tuple[Any, ...]:
        return _shared, tuple(self)


@functools.lru_cache(maxsize=4096)
def _words(weights: tuple[int, ...]) -> dict[str, int]:
    return {skill: packed(weights[span]) for skill, span in _SPANS.items()}


@functools.lru_cache(maxsize=8192)
def _shared(*fields: Any) -> Rule:
    """Equal rules come out of a pickle as one object, so a population is quick to compare and to send again."""
    return Rule(*fields)
