"""How an arena's keys become the kernels' parameters.

A key is `game.params.<its name>`, and 0 where it or its table is left out. A pair is an array of two, and a word is its
place among those allowed. The marks below go in a key's annotation, and change that.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin, get_type_hints

from soccer.formats.fields import Table
from soccer.game.vocabulary import TICKS_PER_SECOND


@dataclass(frozen=True)
class Named:
    """For a key whose own name is taken, or means little away from its table."""

    name: str


@dataclass(frozen=True)
class Unit:
    """What kernels count it in."""

    kind: type
    converted: Callable[[Any], Any]


def in_ticks(seconds: float) -> int:
    return round(seconds * TICKS_PER_SECOND)


TICKS, RADIANS = Unit(int, in_ticks), Unit(float, math.radians)
LAID_OUT = object()  # `parameters.py` makes records of it


class Key(NamedTuple):
    table: str
    name: str
    unit: Unit
    size: int  # of an array's values; 0 for a single one

    @property
    def field(self) -> Any:
        kind: Any = self.unit.kind
        return Annotated[list[kind], self.size] if self.size else kind

    def value(self, arena: Table) -> Any:
        given = getattr(getattr(arena, self.table), self.name, None)
        return (
            0 if given is None else list(map(self.unit.converted, given)) if self.size else self.unit.converted(given)
        )


def keys_of(arena: type[Table]) -> dict[str, Key]:
    """By the name of their parameters. Lists of tables are not among them."""
    keys: dict[str, Key] = {}
    for table, field in arena.model_fields.items():
        kind: Any = (get_args(field.annotation) or [field.annotation])[0]
        if get_origin(field.annotation) is tuple or LAID_OUT in field.metadata or not _is_table(kind):
            continue
        for name, hint in get_type_hints(kind, include_extras=True).items():
            parts = list(_parts(hint))
            if name not in kind.model_fields or LAID_OUT in parts:
                continue
            parameter = next((part.name for part in parts if isinstance(part, Named)), name)
            if parameter in keys:
                raise TypeError(f"{table}.{name}: {keys[parameter].table} has a '{parameter}' too; mark one as Named")
            size = next((len(get_args(part)) for part in parts if get_origin(part) is tuple), 0)
            keys[parameter] = Key(table, name, _unit(parts, f"{table}.{name}"), size)
    return keys


def _is_table(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Table)


def _parts(hint: Any) -> Iterator[Any]:
    """An annotation, and all the types and marks within it."""
    yield hint
    for part in (*get_args(hint), *filter(None, [getattr(hint, "json_schema_input_type", None)])):
        yield from _parts(part)


def _unit(parts: list[Any], key: str) -> Unit:
    units = [part for part in parts if isinstance(part, Unit)]
    units += [Unit(int, get_args(part).index) for part in parts if get_origin(part) is Literal]
    units += [Unit(part, part) for part in parts if part in (float, int, bool)]
    if not units or ... in parts:
        raise TypeError(f"{key} is no number, switch, word or pair; mark it as LAID_OUT, and lay it out")
    return units[0]
