"""An order as files spell it: a rule's, or one of a net's or table's choices."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Annotated, Any, ClassVar, Self

from pydantic import AfterValidator, BeforeValidator, Field, WithJsonSchema, create_model, model_validator

from soccer.formats.errors import quoted
from soccer.formats.fields import AS_NUMBER, AS_WHOLE, MisplacedError, Table, keyword, one_of, to_boolean, to_whole
from soccer.formats.names import squashed
from soccer.game.vocabulary import (
    ACTIONS,
    AIMS,
    HEAVIEST,
    MAX_POWER,
    MIN_POWER,
    PASS_TO,
    SKILLS,
    SPOT_BOUNDS,
    TOWARD,
    Heading,
    Order,
    Skill,
    action_flags,
    action_names,
)

COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
_DEGREES = {
    spelling: 45 * place
    for place, name in enumerate(COMPASS)
    for spelling in (squashed(name), "".join(word[0] for word in name.split("-")))
}
_action = keyword(ACTIONS)

# What the readers below take, as JSON Schema.
ANGLE = {"anyOf": [{"type": "integer", "minimum": -360, "maximum": 360}, {"enum": list(_DEGREES)}]}
_ACTION = {"enum": list(ACTIONS)}
_FLAGS = {"type": "array", "items": {"enum": [True, False, 1, 0]}, "minItems": len(ACTIONS), "maxItems": len(ACTIONS)}


def to_degrees(value: Any) -> int:
    if isinstance(value, str) and squashed(value).isalpha():
        if squashed(value) not in _DEGREES:
            raise ValueError(f"{quoted(value)} is no direction; give degrees, or N, NE, E, SE, S, SW, W or NW")
        return _DEGREES[squashed(value)]
    degrees = to_whole(value)
    if abs(degrees) > 360:
        raise ValueError(f"{degrees} is more than a full circle; give degrees from 0 to 359")
    return degrees


def _turn(value: Any) -> int:
    turn = to_degrees(value) % 360
    if turn % 45:
        raise ValueError(f"a turn is a multiple of 45, not {quoted(value)}")
    return turn


def _actions(value: Any) -> tuple[str, ...]:
    items = [value] if isinstance(value, str) else value
    if not isinstance(items, list | tuple):
        raise ValueError(f'expected a list of actions such as ["shoot"], not {quoted(value)}')
    if all(isinstance(item, str) and not item.strip().isdigit() for item in items):
        return action_names(action_flags(map(_action, items)))
    if len(items) != len(ACTIONS):
        raise ValueError(f"give names, or six 0/1 flags for {', '.join(ACTIONS)}; this is {quoted(value)}")
    return tuple(name for name, flag in zip(ACTIONS, items, strict=True) if to_boolean(flag))


class HeadingTable(Table):
    other_spellings: ClassVar[Mapping[str, str]] = {"towards": "toward"}
    toward: Annotated[str, one_of(TOWARD)]
    turn: Annotated[int, BeforeValidator(_turn), WithJsonSchema(ANGLE | {"multipleOf": 45})] | None = None


Actions = Annotated[
    tuple[str, ...],
    BeforeValidator(_actions),
    WithJsonSchema({"anyOf": [{"type": "array", "items": _ACTION}, _ACTION, _FLAGS]}),
]
Power = Annotated[float, Field(ge=MIN_POWER, le=MAX_POWER), AS_NUMBER]
_Weight = Annotated[int, Field(ge=0, le=HEAVIEST), AS_WHOLE]


def _skill_table(skill: Skill) -> Any:
    shares = {key: Annotated[float, Field(ge=-bound, le=bound), AS_NUMBER] for key, bound in SPOT_BOUNDS.items()}
    keys: dict[str, Any] = {key: (shares.get(key, _Weight) | None, None) for key in skill.kind.__annotations__}
    name, about = f"{skill.kind.__name__}Table", f"{skill.kind.__doc__} Each is 0 if left out."
    globals()[name] = create_model(name, __base__=Table, __doc__=about, **keys)  # where pickle looks for it
    return globals()[name]


def _unless(default: str) -> AfterValidator:
    return AfterValidator(lambda word: None if word == default else word)


SKILL_TABLES = {skill.key: _skill_table(skill) for skill in SKILLS.values()}
_SpotTable: Any = SKILL_TABLES["spot"]
_KEYS: dict[str, Any] = {key: (table | None, None) for key, table in SKILL_TABLES.items() if key != "spot"}
_Skills: Any = create_model("_Skills", __base__=Table, **_KEYS)


class _Moves(Table):
    actions: Actions
    heading: HeadingTable | None = None
    spot: _SpotTable | None = None
    aim: Annotated[str, one_of(AIMS), _unless("anywhere")] | None = None
    pass_to: Annotated[str, one_of(PASS_TO), _unless("nearest")] | None = None


class OrderTable(_Skills, _Moves):
    power: Power | None = None

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if self.heading and self.spot:
            raise MisplacedError("a spot takes the place of a heading; keep one of them", "spot")
        return self

    def order(self) -> Order:
        heading = Heading(self.heading.toward, self.heading.turn or 0) if self.heading else None
        tables = ((skill, getattr(self, skill.key)) for skill in SKILLS.values())
        skills: Any = {skill.key: skill.kind(**table.model_dump(exclude_none=True)) for skill, table in tables if table}
        pass_to = self.pass_to or ("best" if "passing" in skills else "nearest")
        return Order(self.actions, heading, self.power or 1.0, pass_to=pass_to, aim=self.aim or "anywhere", **skills)


def order_keys(order: Order) -> dict[str, Any]:
    """The keys of an `OrderTable`, without those that say nothing."""
    heading = order.heading and {"toward": order.heading.toward, "turn": order.heading.turn or None}
    keys = {"actions": list(order.actions), "heading": heading, "aim": order.aim, "pass_to": order.pass_to}
    for name in SKILL_TABLES:
        table = getattr(order, name)
        keys[name] = table and {key: number or None for key, number in asdict(table).items()}
    return keys | {"power": None if order.power == 1 else order.power}
