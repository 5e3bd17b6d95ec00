"""The records that exported kernels work on, one lane wide and without the fields that they never touch."""

from collections.abc import Collection, Iterator
from typing import Annotated, Any, NamedTuple, get_args, get_origin, get_type_hints

from soccer.jit import Floats


class Member(NamedTuple):
    kind: type  # float, int or a record
    size: int | None  # of an array


def members(record: type, used: Collection[str]) -> dict[str, Member]:
    return {name: _member(hint) for name, hint in get_type_hints(record, include_extras=True).items() if name in used}


def _member(hint: Any) -> Member:
    if get_origin(hint) is Annotated and get_origin(listed := get_args(hint)[0]) is list:
        return Member(plain(get_args(listed)[0]), get_args(hint)[1])
    return Member(plain(hint), None)


def plain(hint: Any) -> Any:
    """float, int, None, a record, or a tuple of numbers."""
    if get_origin(hint) is tuple:
        return tuple(map(plain, get_args(hint)))
    return float if hint == Floats else int if hint is bool or get_origin(hint) is Annotated else hint


def records_in(record: type, used: Collection[str]) -> dict[type, dict[str, Member]]:
    """It and all inside it, innermost first."""
    found: dict[type, dict[str, Member]] = {}
    for member in (own := members(record, used)).values():
        if member.kind not in (int, float):
            found |= records_in(member.kind, used)
    return found | {record: own}


def values_in(value: Any, kind: type, used: Collection[str], path: str = "") -> Iterator[tuple[str, float]]:
    """The path and value of each number that is not 0."""
    if kind in (int, float):
        if value:
            yield path.removeprefix("."), kind(value)
        return
    for name, member in members(kind, used).items():
        if member.size is None:
            yield from values_in(value[name], member.kind, used, f"{path}.{name}")
        for index in range(member.size or 0):
            yield from values_in(value[name][index], member.kind, used, f"{path}.{name}[{index}]")
