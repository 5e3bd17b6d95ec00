"""The rule file, in both spellings."""

import functools
from collections.abc import Callable, Mapping
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, WithJsonSchema, create_model, model_validator

from soccer.formats import limits
from soccer.formats.errors import quoted
from soccer.formats.fields import AS_WHOLE, Boolean, MisplacedError, SensorRange, Table, TeamSize, to_whole
from soccer.game.arena import Arena
from soccer.game.senses import OBSTACLES, SENSES, Flag, Role, Sighting
from soccer.teams.codec import decode_order
from soccer.teams.orders import ANGLE, OrderTable, order_keys, to_degrees
from soccer.teams.program import Origin, Program, Seat, TeamFile
from soccer.teams.rules.matcher import Rules
from soccer.teams.rules.rule import Rule, Test
from soccer.teams.rules.slots import DIRECTIONS, DISTANCES, OBSTACLE_SLOTS, ROLE, SLOT_SENSES, furthest

# What the readers below take, as JSON Schema.
_UNITS = {"type": "integer", "minimum": 0, "maximum": limits.DISTANCE}


def _test_schema(point: Mapping[str, Any]) -> WithJsonSchema:
    pair = {"type": "array", "items": point, "minItems": 2, "maxItems": 2}
    return WithJsonSchema({"anyOf": [point, pair, {"type": "null"}]})


def _point_or_range(value: Any, read: Callable[[Any], int]) -> Test:
    if value is None:
        return None
    if not isinstance(value, list | tuple):
        return read(value)
    if len(value) != 2:
        raise ValueError(f"a range is two numbers, [from, to], not {quoted(value)}")
    return read(value[0]), read(value[1])


def _units(value: Any) -> int:
    distance = to_whole(value)
    if not 0 <= distance <= limits.DISTANCE:
        raise ValueError(f"a distance lies between 0 and {limits.DISTANCE}, not {distance}")
    return distance


def _distance(value: Any) -> Test:
    test = _point_or_range(value, _units)
    if isinstance(test, tuple) and test[0] > test[1]:
        raise ValueError(f"the range {list(test)} runs backwards; write {list(test[::-1])}")
    return test


def _direction(value: Any) -> Test:
    test = _point_or_range(value, to_degrees)
    if not isinstance(test, tuple):
        return None if test is None else test % 360
    if test[1] - test[0] >= 360:  # [0, 360] is the whole circle, not due north
        return 0, 359
    return test[0] % 360, test[1] % 360


class Condition(Table):
    """Each is a point, or a range as [from, to]. A direction range runs clockwise."""

    other_spellings: ClassVar[Mapping[str, str]] = {"dir": "direction"}
    distance: Annotated[Test, BeforeValidator(_distance), _test_schema(_UNITS)] = None
    direction: Annotated[Test, BeforeValidator(_direction), _test_schema(ANGLE)] = None


_TESTS: dict[type, Any] = {
    Flag: Boolean,
    Role: Annotated[int, Field(ge=0, lt=limits.TEAM_SIZE), AS_WHOLE],
    Sighting: Condition,
}
_KEYS: dict[str, Any] = {
    name: (_TESTS[type(SENSES[name])] | None, None) for name in sorted(SENSES, key=OBSTACLES.count)
}
_Conditions: Any = create_model("_Conditions", __base__=Table, **_KEYS)


class RuleTable(OrderTable, _Conditions):
    """A condition for any of the senses, and an order."""

    def genome(self) -> Rule:
        tests = [getattr(self, sense) for sense in SLOT_SENSES]
        for slot in OBSTACLE_SLOTS:
            tests[slot] = tests[slot] and (tests[slot].distance if slot < DIRECTIONS else tests[slot].direction)
        return Rule.giving(self.order())._replace(tests=tuple(tests))


@functools.lru_cache(maxsize=8192)  # a checkpoint holds the same rules many times
def _spelt_out(rule: Rule) -> RuleTable:
    table: dict[str, Any] = order_keys(decode_order(rule.command)) | {"power": None if rule.power == 1 else rule.power}
    for slot in rule.slots:
        if slot in OBSTACLE_SLOTS:
            table.setdefault(SLOT_SENSES[slot], {})["distance" if slot < DIRECTIONS else "direction"] = rule.tests[slot]
        else:
            table[SLOT_SENSES[slot]] = rule.tests[slot]
    return RuleTable.model_validate(table)


class RuleSet(TeamFile):
    """A team of GARules."""

    kind: Literal["rules"] = "rules"
    team_size: TeamSize | None = None
    sensor_range: SensorRange = 50
    rules: Annotated[tuple[RuleTable, ...], Field(max_length=limits.RULES, fail_fast=True)]

    @model_validator(mode="after")
    def _within_the_team(self) -> Self:
        for index, rule in enumerate(self.rules):
            tests: Any = rule.genome().tests
            if self.team_size is not None and (tests[ROLE] or 0) >= self.team_size:
                message = f"a team of {self.team_size} has roles 0 to {self.team_size - 1}; change it or team_size"
                raise MisplacedError(message, "rules", index, "role")
            for sense, test in enumerate(tests[DISTANCES:DIRECTIONS]):
                far = test[1] if isinstance(test, tuple) else test or 0
                if far > furthest(sense, self.sensor_range):
                    message = f"{far} is beyond the sensor range of {self.sensor_range}; lower it or raise sensor_range"
                    raise MisplacedError(message, "rules", index, OBSTACLES[sense], "distance")
        return self

    def genome(self) -> Rules:
        return Rules(tuple(rule.genome() for rule in self.rules), self.team_size, self.sensor_range)

    def program(self, seat: Seat | None) -> Program:
        return self.genome().program(seat)

    @classmethod
    def of(cls, rules: Rules, name: str, origin: Origin | None = None, arena: Arena | str | None = None) -> Self:
        tables = [_spelt_out(rule) for rule in rules.rules]
        sizes = {"team_size": rules.team_size, "sensor_range": rules.sensor_range}
        return cls.model_validate({"name": name, "origin": origin, "arena": arena, "rules": tables, **sizes})
