"""The typed tree, and the rules that give each value the type that numba does, so that it rounds alike.

What differs by lane is a float32, an int32 or a mask. What is the same in all lanes is a float64, or a whole number
that must fit 32 bits. `//` and `%` are for numbers from 0 up.
"""

import functools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, get_args, get_origin, get_type_hints

from soccer.jit.lanes import Vector

TRUTH, WHOLE, FLOAT = range(3)
COMPARISONS = "==", "!=", "<", "<=", ">", ">="
_OF_WHOLES = "//", "%", "<<", ">>", "&", "|", "^"
_LEAST = dict.fromkeys(("&", "|", "not"), TRUTH) | dict.fromkeys(("/", "sqrt", "sin", "cos", "atan2"), FLOAT)


class TranslationError(Exception):
    """Python that a kernel may not use."""


class Number(NamedTuple):
    rank: int
    by_lane: bool = False


class Pointer(NamedTuple):
    """To a record, or to an array of `hint` if it has a length. One that is `by_lane` is to another in each lane."""

    hint: Any
    wide: bool = False
    length: int = 0
    by_lane: bool = False


Kind = Number | Pointer
BOOL, INDEX, ADDRESS = Number(TRUTH), Number(WHOLE), Pointer(bytes)


class Node(NamedTuple):
    """An operator or a function of numbers, whose operands have been cast to one kind, or one of these.

    Values: constant (`detail` is its value and any name), variable (its name), field (its name), item, view (of an
    address), cast, where, some, call (a `Function`), and part (an index into a call's results).
    Statements: block, assign (a value, then its targets), if, for (a variable, its ends, a block), return, break,
    continue, and call. A variable has one kind, so a name in the source may be several.
    """

    op: str
    kind: Any = None
    operands: tuple["Node", ...] = ()
    detail: Any = None

    def walk(self) -> Iterator["Node"]:
        yield self
        for operand in self.operands:
            yield from operand.walk()


@dataclass(eq=False)
class Function:
    """A kernel for one set of its parameters' kinds."""

    name: str
    comment: str | None
    parameters: list[Node]
    results: list[Kind]
    body: Node


@functools.cache
def hints(declared: Any) -> dict[str, Any]:
    return get_type_hints(declared, include_extras=True)


def kind_of(hint: Any, wide: bool = False, by_lane: bool = False) -> Kind:
    base, detail = get_args(hint) or (hint, None)
    if get_origin(base) is list:
        return Pointer(get_args(base)[0], wide, detail or 0, by_lane)
    if isinstance(detail, Vector):
        return Number(detail.rank, wide or by_lane)
    scalars = bool, int, float
    return Number(scalars.index(base), by_lane) if base in scalars else Pointer(hint, wide, 0, by_lane)


def joined(*kinds: Any) -> Any:
    """The kind that can hold them all, or None."""
    if all(isinstance(kind, Number) for kind in kinds):
        return Number(max(kind.rank for kind in kinds), any(kind.by_lane for kind in kinds))
    return kinds[0] if len(set(kinds)) == 1 else None


def constant(value: Any, name: str = "") -> Node:
    if not (isinstance(value, float) or (isinstance(value, int) and abs(value) < 2**32)):
        raise TranslationError("expected a record, a float, or a whole number of 32 bits")
    return Node("constant", kind_of(type(value)), (), (value, name))


def cast(value: Node, kind: Any) -> Node:
    if value.kind == kind:
        return value
    if not isinstance(joined(value.kind, kind), Number) or value.kind.by_lane > kind.by_lane:
        raise TranslationError("expected one number for all lanes" if kind else "these have no type in common")
    if kind.rank == TRUTH < value.kind.rank:
        return cast(
            constant(bool(value.detail[0])) if value.op == "constant" else apply("!=", value, constant(0)), kind
        )
    return Node("cast", kind, (value,))


def apply(op: str, *operands: Node) -> Node:
    if op == "+" and operands[0].kind == ADDRESS:
        return Node(op, ADDRESS, operands)
    kind = joined(Number(_LEAST.get(op, WHOLE)), *(operand.kind for operand in operands))
    if kind is None or kind.rank > (TRUTH if op == "not" else WHOLE if op in _OF_WHOLES else FLOAT):
        raise TranslationError(f"'{op}' does not apply to these types")
    return Node(op, kind._replace(rank=TRUTH) if op in COMPARISONS else kind, tuple(cast(o, kind) for o in operands))


def where(test: Node, yes: Node, no: Node) -> Node:
    test = cast(test, Number(TRUTH, test.kind.by_lane))
    kind = joined(yes.kind, no.kind, *[test.kind] * test.kind.by_lane)
    if test.op == "constant":
        return cast(yes if test.detail[0] else no, kind)
    return Node("where", kind, (test, cast(yes, kind), cast(no, kind)))


def field(owner: Node, name: str) -> Node:
    if not isinstance(owner.kind, Pointer) or owner.kind.length or name not in hints(owner.kind.hint):
        raise TranslationError(f"there is no field '{name}'")
    return Node("field", kind_of(hints(owner.kind.hint)[name], owner.kind.wide, owner.kind.by_lane), (owner,), name)


def item(row: Node, index: Node) -> Node:
    if not (isinstance(row.kind, Pointer) and row.kind.length) or (index.kind.by_lane and row.kind.wide):
        raise TranslationError("expected an array, and one index for all lanes")
    return Node("item", kind_of(row.kind.hint, row.kind.wide, row.kind.by_lane or index.kind.by_lane), (row, index))


def assign(target: Node, value: Node) -> Node:
    return Node("assign", None, (cast(value, target.kind), target))


def put(source: Node, target: Node, mask: Node) -> list[Node]:
    """Number by number. A constant `source` goes into them all."""
    if isinstance(target.kind, Number):
        return [assign(target, where(mask, source, target))]
    part: Any = item if target.kind.length else field
    keys = list(map(constant, range(target.kind.length))) or hints(target.kind.hint)
    pairs = ((source if source.op == "constant" else part(source, key), part(target, key)) for key in keys)
    return [statement for pair in pairs for statement in put(*pair, mask)]
