"""Kernels' expressions as WebAssembly, one lane wide.

Every value has the type that numba gives it, so that it rounds alike: what differs by lane is a float32, and what is
the same in all lanes a float64.
"""

import ast
import struct
from collections.abc import Callable, Sequence
from typing import Annotated, Any, NamedTuple, Protocol, get_args, get_origin, get_type_hints

import numpy as np

from soccer import jit
from soccer.exports import wasm
from soccer.exports.wasm import F32, F64, I32, OPERATIONS
from soccer.jit.lanes import FACTORS, SHIFTS, Vector

TRUTH, WHOLE, FLOAT = range(3)
_ARITHMETIC = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "div", ast.FloorDiv: "div", ast.Mod: "rem"}
_BITWISE = {ast.BitAnd: "and", ast.BitOr: "or", ast.LShift: "shl", ast.RShift: "shr"}
_TESTS = {ast.Eq: "eq", ast.NotEq: "ne", ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge"}


class Number(NamedTuple):
    rank: int
    by_lane: bool

    @property
    def wasm(self) -> bytes:
        return I32 if self.rank < FLOAT else F32 if self.by_lane else F64


class Pointer(NamedTuple):
    """To a record, or to an array of `hint`."""

    hint: Any
    wide: bool
    stride: int = 0  # of an array

    @property
    def wasm(self) -> bytes:
        return I32


Kind = Number | Pointer
INDEX = Number(WHOLE, False)


class Value(NamedTuple):
    code: bytes
    kind: Any  # a `Kind`, or a list of those that a call leaves on the stack
    offset: int = 0  # still to be added to a pointer


class Place(NamedTuple):
    """A number in memory."""

    address: Value
    kind: Number
    storage: str


class Scope(Protocol):
    def name(self, name: str) -> Any:
        """A `Value`, or the Python object of a global."""

    def temporary(self, kind: bytes) -> bytes: ...

    def call(self, function: Callable[..., Any], arguments: Sequence[Value]) -> Value: ...

    def stored(self, data: bytes) -> int:
        """The address of constant data."""


def joined(*kinds: Number) -> Number:
    return Number(max(kind.rank for kind in kinds), any(kind.by_lane for kind in kinds))


def converted(value: Value, kind: Kind) -> bytes:
    if value.offset:
        return value.code + wasm.constant(value.offset, I32) + OPERATIONS[I32]["add"]
    return value.code + (b"" if value.kind.wasm == kind.wasm else wasm.CONVERSIONS[value.kind.wasm, kind.wasm])


def truth(value: Value) -> bytes:
    return value.code + (
        b"" if value.kind.rank == TRUTH else wasm.constant(0, value.kind.wasm) + OPERATIONS[value.kind.wasm]["ne"]
    )


def evaluate(node: ast.expr, scope: Scope) -> Value:
    found = locate(node, scope)
    if isinstance(found, Place):
        return Value(
            found.address.code + wasm.LOADS[found.storage] + b"\0" + wasm.number(found.address.offset), found.kind
        )
    if isinstance(found, Value):
        return found
    kind = Number([bool, int, float].index(type(found)), False)
    return Value(wasm.constant(found, kind.wasm), kind)


def locate(node: ast.expr, scope: Scope) -> Any:
    """A `Place`, a `Value`, or a Python object."""
    match node:
        case ast.Constant():
            return node.value
        case ast.Name():
            return scope.name(node.id)
        case ast.Attribute():
            if not isinstance(owner := locate(node.value, scope), Value):
                return getattr(owner, node.attr)
            hint = get_type_hints(owner.kind.hint, include_extras=True)[node.attr]
            fields: Any = jit.dtype_of(owner.kind.hint).fields
            dtype, offset = fields[node.attr][:2]
            return _member(owner.code, owner.offset + offset, hint, dtype, owner.kind.wide)
        case ast.Subscript():
            return _item(locate(node.value, scope), node.slice, scope)
        case ast.Call():
            return _call(locate(node.func, scope), node.args, scope)
    return _operation(node, scope)


def _member(code: bytes, offset: int, hint: Any, dtype: np.dtype[Any], wide: bool) -> Place | Value:
    base, detail = get_args(hint) if get_origin(hint) is Annotated else (hint, None)
    if get_origin(base) is list:
        return Value(code, Pointer((get_args(base)[0], dtype.base), wide, dtype.base.itemsize), offset)
    if dtype.names:
        return Value(code, Pointer(hint, wide), offset)
    by_lane = wide and isinstance(detail, Vector)
    kind = Number(detail.rank if by_lane else "bif".index(dtype.kind), by_lane)
    return Place(Value(code, INDEX, offset), kind, f"{dtype.kind}{dtype.itemsize}")


def _item(whole: Any, index: ast.expr, scope: Scope) -> Place | Value:
    if not isinstance(whole, Value):  # a tuple of whole numbers
        address = scope.stored(struct.pack(f"<{len(whole)}i", *whole))
        whole = Value(wasm.constant(address, I32), Pointer((int, np.dtype("i4")), False, 4))
    fixed = locate(index, scope)
    if isinstance(whole.kind, list):
        kept, above = scope.temporary(whole.kind[fixed].wasm), len(whole.kind) - 1 - fixed
        return Value(
            whole.code + wasm.DROP * above + wasm.SET + kept + wasm.DROP * fixed + wasm.GET + kept, whole.kind[fixed]
        )
    code, offset, (hint, dtype) = whole.code, whole.offset, whole.kind.hint
    if isinstance(fixed, int):
        offset += fixed * whole.kind.stride
    else:
        code += (
            evaluate(index, scope).code
            + wasm.constant(whole.kind.stride, I32)
            + OPERATIONS[I32]["mul"]
            + OPERATIONS[I32]["add"]
        )
    return _member(code, offset, hint, dtype, whole.kind.wide)


def _applied(name: str, kind: Number, *operands: Value) -> bytes:
    return b"".join(converted(operand, kind) for operand in operands) + OPERATIONS[kind.wasm][name]


def _operation(node: ast.expr, scope: Scope) -> Value:
    match node:
        case ast.UnaryOp(op=ast.USub()):
            value = evaluate(node.operand, scope)
            is_float = value.kind.rank == FLOAT
            code = (
                _applied("neg", value.kind, value)
                if is_float
                else wasm.constant(0, I32) + _applied("sub", INDEX, value)
            )
            return Value(code, value.kind)
        case ast.UnaryOp():
            value = evaluate(node.operand, scope)
            return Value(truth(value) + OPERATIONS[I32]["eqz"], Number(TRUTH, value.kind.by_lane))
        case ast.BoolOp():
            code = b"".join(truth(evaluate(part, scope)) for part in node.values)
            return Value(
                code + OPERATIONS[I32][type(node.op).__name__.lower()] * (len(node.values) - 1), Number(TRUTH, False)
            )
        case ast.IfExp():
            return _select(*(evaluate(part, scope) for part in (node.test, node.body, node.orelse)))
        case ast.Compare(ops=[op], comparators=[other]):
            left, right = evaluate(node.left, scope), evaluate(other, scope)
            kind = joined(left.kind, right.kind)
            return Value(_applied(_TESTS[type(op)], kind, left, right), Number(TRUTH, kind.by_lane))
        case ast.BinOp():
            left, right, sign = evaluate(node.left, scope), evaluate(node.right, scope), type(node.op)
            least = FLOAT if sign is ast.Div else TRUTH if sign in (ast.BitAnd, ast.BitOr) else WHOLE
            kind = joined(left.kind, right.kind, Number(least, False))
            return Value(_applied((_ARITHMETIC | _BITWISE)[sign], kind, left, right), kind)
    raise NotImplementedError(ast.unparse(node))


def _select(test: Value, yes: Value, no: Value) -> Value:
    kind = yes.kind if isinstance(yes.kind, Pointer) else joined(test.kind._replace(rank=TRUTH), yes.kind, no.kind)
    return Value(converted(yes, kind) + converted(no, kind) + truth(test) + wasm.SELECT, kind)


def _call(function: Any, nodes: Sequence[ast.expr], scope: Scope) -> Value:
    if function in (jit.record_at, jit.lanes_at):
        return Value(evaluate(nodes[0], scope).code, Pointer(locate(nodes[1], scope), function is jit.lanes_at))
    given = [evaluate(node, scope) for node in nodes]
    if function is jit.where:
        return _select(*given)
    if function is jit.some:
        return Value(truth(given[0]), Number(TRUTH, False))
    if function is jit.put:
        source, target, size = given[0], given[1], wasm.constant(jit.dtype_of(given[0].kind.hint).itemsize, I32)
        copying = converted(target, INDEX) + converted(source, INDEX) + size + wasm.COPY_MEMORY
        return Value(truth(given[2]) + wasm.IF + copying + wasm.END, [])
    if function not in (jit.sqrt, jit.whole, jit.scrambled, abs, min, max):
        return scope.call(function, given)
    kind = joined(*(value.kind for value in given), Number(FLOAT if function is jit.sqrt else WHOLE, False))
    if function is jit.whole:
        return Value(converted(given[0], INDEX), kind._replace(rank=WHOLE))
    if function is jit.sqrt or (function is abs and kind.rank == FLOAT):
        return Value(_applied(function.__name__, kind, *given), kind)
    if function is jit.scrambled:
        return Value(_scrambled(given, scope), kind)
    left, right = scope.temporary(kind.wasm), scope.temporary(kind.wasm)
    other = (
        wasm.constant(0, I32) + wasm.GET + left + OPERATIONS[I32]["sub"]
        if function is abs
        else converted(given[1], kind)
    )
    test = wasm.GET + left + wasm.GET + right + OPERATIONS[kind.wasm]["lt" if function is min else "gt"]
    return Value(converted(given[0], kind) + wasm.TEE + left + other + wasm.TEE + right + test + wasm.SELECT, kind)


def _scrambled(given: Sequence[Value], scope: Scope) -> bytes:
    (first, second, counter), bits, do = given, scope.temporary(I32), OPERATIONS[I32]
    code = first.code + counter.code + do["add"]
    for factor, shift, key in zip(FACTORS, SHIFTS, (second.code + do["xor"], b"", b""), strict=True):
        code += wasm.constant(factor, I32) + do["mul"] + wasm.TEE + bits
        code += wasm.GET + bits + wasm.constant(shift, I32) + do["shr_u"] + do["xor"] + key
    return code + wasm.constant(2, I32) + do["shr_u"]
