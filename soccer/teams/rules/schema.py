"""The rule file, in both spellings."""

import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, WithJsonSchema, create_model, model_validator

from soccer.formats import limits
from soccer.formats.errors import quoted, suggestion
from soccer.formats.fields import Boolean, MisplacedError, Name, SensorRange, Table, TeamSize, to_name, to_whole
from soccer.formats.words import counted
from soccer.game.arena import Arena
from soccer.game.senses import GAUGES, OBSTACLES, SENSES, Flag, Gauge, Role, Sighting
from soccer.game.vocabulary import mapped_role
from soccer.teams.codec import decode_order
from soccer.teams.orders import ANGLE, OrderTable, order_keys, to_degrees
from soccer.teams.program import Origin, TeamFile
from soccer.teams.rules.matcher import Rules
from soccer.teams.rules.rule import Rule
from soccer.teams.rules.slots import DIRECTIONS, DISTANCES, OBSTACLE_SLOTS, ROLE, SLOT_SENSES, furthest

Span = int | tuple[int, int] | None

# What the readers below take, as JSON Schema.
_UNITS = {"type": "integer", "minimum": 0, "maximum": limits.DISTANCE}


def _test_schema(point: Mapping[str, Any]) -> WithJsonSchema:
    pair = {"type": "array", "items": point, "minItems": 2, "maxItems": 2}
    return WithJsonSchema({"anyOf": [point, pair, {"type": "null"}]})


def _point_or_range(value: Any, read: Callable[[Any], int]) -> Span:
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


def _distance(value: Any) -> Span:
    return _forwards(_point_or_range(value, _units))


def _forwards(test: Span) -> Span:
    if isinstance(test, tuple) and test[0] > test[1]:
        raise ValueError(f"the range {list(test)} runs backwards; write {list(test[::-1])}")
    return test


def _direction(value: Any) -> Span:
    test = _point_or_range(value, to_degrees)
    if not isinstance(test, tuple):
        return None if test is None else test % 360
    if test[1] - test[0] >= 360:  # [0, 360] is the whole circle, not due north
        return 0, 359
    return test[0] % 360, test[1] % 360


class Condition(Table):
    """Each is a point, or a range as [from, to]. A direction range runs clockwise."""

    other_spellings: ClassVar[Mapping[str, str]] = {"dir": "direction"}
    distance: Annotated[Span, BeforeValidator(_distance), _test_schema(_UNITS)] = None
    direction: Annotated[Span, BeforeValidator(_direction), _test_schema(ANGLE)] = None


def _gauge_type(gauge: Gauge) -> Any:
    def read(value: Any) -> int:
        if not gauge.low <= (number := to_whole(value)) <= gauge.high:
            raise ValueError(f"it lies between {gauge.low} and {gauge.high}, not {number}")
        return number

    schema = _test_schema({"type": "integer", "minimum": gauge.low, "maximum": gauge.high})
    return Annotated[Span, BeforeValidator(lambda value: _forwards(_point_or_range(value, read))), schema]


def _role(value: Any) -> int | str:
    if isinstance(value, str) and not value.strip().lstrip("+-").replace(".", "", 1).isdigit():
        return to_name(value)
    if not 0 <= (number := to_whole(value)) < limits.TEAM_SIZE:
        raise ValueError(f"a role is a name, or a number from 0 to {limits.TEAM_SIZE - 1}, not {number}")
    return number


def _roles(value: Any) -> Any:
    if isinstance(value, list | tuple) and not 0 < len(value) <= limits.TEAM_SIZE:
        raise ValueError(f"give 1 to {limits.TEAM_SIZE} roles, or leave it out for all")
    return tuple(map(_role, value)) if isinstance(value, list | tuple) else None if value is None else _role(value)


_ROLE = {"anyOf": [{"type": "integer", "minimum": 0, "maximum": limits.TEAM_SIZE - 1}, {"type": "string"}]}
_ROLES = WithJsonSchema({"anyOf": [_ROLE, {"type": "array", "items": _ROLE, "minItems": 1}]})
_TESTS: dict[type, Any] = {
    Flag: Boolean,
    Role: Annotated[int | str | tuple[int | str, ...] | None, BeforeValidator(_roles), _ROLES],
    Sighting: Condition,
}
_KEYS: dict[str, Any] = {
    name: ((_gauge_type(GAUGES[name]) if name in GAUGES else _TESTS[type(SENSES[name])]) | None, None)
    for name in sorted(SENSES, key=OBSTACLES.count)
}
_Conditions: Any = create_model("_Conditions", __base__=Table, **_KEYS)


class RuleTable(OrderTable, _Conditions):
    """A condition for any of the senses, and an order."""

    note: Annotated[str, Field(max_length=limits.NOTE_LENGTH)] | None = Field(None, description="For its readers")
    frozen: Boolean | None = Field(None, description="Evolution keeps it exactly, and in its place")

    def genome(self, role_names: Sequence[str] = ()) -> Rule:
        tests = [getattr(self, sense) for sense in SLOT_SENSES]
        for slot in OBSTACLE_SLOTS:
            tests[slot] = tests[slot] and (tests[slot].distance if slot < DIRECTIONS else tests[slot].direction)
        if tests[ROLE] is not None:
            given = tests[ROLE] if isinstance(tests[ROLE], tuple) else [tests[ROLE]]
            roles = frozenset(role if isinstance(role, int) else _role_number(role, role_names) for role in given)
            tests[ROLE] = roles if len(roles) > 1 else min(roles)
        return Rule.giving(self.order())._replace(tests=tuple(tests), note=self.note, frozen=bool(self.frozen))


def _role_number(name: str, names: Sequence[str]) -> int:
    if not names:
        raise ValueError(f'no role is called {quoted(name)}; name them in order, as in "roles": ["keeper", "left"]')
    if name.casefold() not in (folded := [known.casefold() for known in names]):
        raise ValueError(f"no role is called {quoted(name)}; {suggestion(name, names)}")
    return folded.index(name.casefold())


@functools.lru_cache(maxsize=8192)  # a checkpoint holds the same rules many times
def _spelt_out(rule: Rule, role_names: tuple[str, ...]) -> RuleTable:
    table: dict[str, Any] = order_keys(decode_order(rule.command)) | {"note": rule.note, "frozen": rule.frozen or None}
    table["power"] = None if rule.power == 1 else rule.power
    for slot in rule.slots:
        if slot in OBSTACLE_SLOTS:
            table.setdefault(SLOT_SENSES[slot], {})["distance" if slot < DIRECTIONS else "direction"] = rule.tests[slot]
        else:
            table[SLOT_SENSES[slot]] = rule.tests[slot]
    if rule.roles is not None:
        roles = [role_names[role] if role < len(role_names) else role for role in sorted(rule.roles)]
        table["role"] = roles if len(roles) > 1 else roles[0]
    return RuleTable.model_validate(table)


class RuleSet(TeamFile):
    """A team of GARules."""

    kind: Literal["rules"] = "rules"
    team_size: TeamSize | None = None
    roles: Annotated[tuple[Name, ...], Field(max_length=limits.TEAM_SIZE)] | None = Field(
        None, description="A name for each role, from the back"
    )
    sensor_range: SensorRange = 50
    rules: Annotated[tuple[RuleTable, ...], Field(max_length=limits.RULES, fail_fast=True)]

    @model_validator(mode="after")
    def _within_the_team(self) -> Self:
        for index, name in enumerate(names := [name.casefold() for name in self.roles or ()]):
            if name in names[:index] or not isinstance(_role(name), str) or index >= (self.team_size or len(names)):
                raise MisplacedError("give each role of the team one name of its own, and no number", "roles", index)
        for index, rule in enumerate(self.rules):
            try:
                genome = rule.genome(self.roles or ())
            except ValueError as error:
                raise MisplacedError(str(error), "rules", index, "role") from None
            tests: Any = genome.tests
            if self.team_size is not None and max(genome.roles or [0]) >= self.team_size:
                message = f"a team of {self.team_size} has roles 0 to {self.team_size - 1}; change it or team_size"
                raise MisplacedError(message, "rules", index, "role")
            for sense, test in enumerate(tests[DISTANCES:DIRECTIONS]):
                far = test[1] if isinstance(test, tuple) else test or 0
                if far > furthest(sense, self.sensor_range):
                    message = f"{far} is beyond the sensor range of {self.sensor_range}; lower it or raise sensor_range"
                    raise MisplacedError(message, "rules", index, OBSTACLES[sense], "distance")
        return self

    @property
    def role_count(self) -> int:
        used = [role + 1 for rule in self.genome().rules for role in rule.roles or ()]
        return self.team_size or max([len(self.roles or ()), *used])

    @property
    def rule_set(self) -> Self:
        return self

    def role_names(self, size: int) -> list[str]:
        names = dict(enumerate(self.roles or ()))
        return [names.get(mapped_role(bot, size, self.team_size), "") for bot in range(size if names else 0)]

    def about(self, arena: Arena) -> str:
        return f"{counted(len(self.rules), 'rule')}, on {arena.name}"

    def portable(self) -> Rules:
        return self.genome()

    def genome(self) -> Rules:
        names = self.roles or ()
        return Rules(tuple(rule.genome(names) for rule in self.rules), self.team_size, self.sensor_range, names)

    @classmethod
    def of(cls, rules: Rules, name: str, origin: Origin | None = None, arena: Arena | str | None = None) -> Self:
        tables = [_spelt_out(rule, rules.role_names) for rule in rules.rules]
        sizes = {"team_size": rules.team_size, "sensor_range": rules.sensor_range, "roles": rules.role_names or None}
        return cls.model_validate({"name": name, "origin": origin, "arena": arena, "rules": tables, **sizes})
