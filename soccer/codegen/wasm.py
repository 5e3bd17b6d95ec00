"""Kernels as a WebAssembly module, four lanes wide."""

from collections.abc import Mapping, Sequence
from typing import Any

from soccer.codegen import wasm_format as wasm
from soccer.codegen.tree import (
    FLOAT,
    TRUTH,
    WHOLE,
    Function,
    Node,
    Number,
    Pointer,
    TranslationError,
    apply,
    cast,
    constant,
    hints,
)
from soccer.codegen.wasm_format import ELSE, END, FOUR_WHOLES, GET, IF, SET, VOID, WHOLES
from soccer.jit import layout

LANES = 4


def module(entries: Mapping[str, Function]) -> bytes:
    functions = list(entries.values())
    compiled = [_Compiler(functions, function).compiled() for function in functions]  # which add those that they call
    return wasm.module(compiled, {name: index for index, name in enumerate(entries)})


def _is_float(kind: Any) -> bool:
    return isinstance(kind, Number) and kind.rank == FLOAT


def _type(kind: Any) -> bytes:
    return wasm.V128 if kind.by_lane else wasm.F64 if _is_float(kind) else wasm.I32


def _operations(kind: Any) -> dict[str, bytes]:
    return ((WHOLES, wasm.FLOATS), (FOUR_WHOLES, wasm.FOUR_FLOATS))[kind.by_lane][_is_float(kind)]


def _address(node: Node) -> tuple[Node, int]:
    """Of a field or an item, or the one that a pointer holds: a whole number, and a constant to add to it."""
    if node.op not in ("field", "item"):
        return node._replace(kind=Number(WHOLE, node.kind.by_lane)), 0
    owner, *index = node.operands
    (base, offset), dtype = _address(owner), layout(owner.kind.hint, LANES * owner.kind.wide)
    if not index:
        return base, offset + (dtype.fields or {})[node.detail][1]
    if index[0].op == "constant":
        return base, offset + index[0].detail[0] * dtype.itemsize
    return apply("+", base, apply("*", index[0], constant(dtype.itemsize))), offset


class _Compiler:
    def __init__(self, functions: list[Function], function: Function) -> None:
        self._functions, self._function = functions, function
        self._slots: dict[tuple[object, bytes], int] = {}

    def compiled(self) -> tuple[bytes, bytes]:
        count = len(list(map(self._slot, self._function.parameters)))
        code, types = self._statement(self._function.body, 0), [kind for _, kind in self._slots]
        return wasm.function(types[:count], list(map(_type, self._function.results)), types[count:], code)

    def _slot(self, variable: Node) -> bytes:
        return wasm.number(self._slots.setdefault((variable.detail, _type(variable.kind)), len(self._slots)))

    def _kept(self, value: Node) -> tuple[bytes, bytes]:
        """Code that puts it in a new variable, and code that gets it."""
        code, slot = self._value(value), self._slot(Node("variable", value.kind, (), object()))
        return code + SET + slot, GET + slot

    def _statement(self, node: Node, depth: int) -> bytes:
        """`depth` counts the blocks since the body of the innermost loop."""
        match node:
            case Node("block", _, statements):
                return b"".join(self._statement(statement, depth) for statement in statements)
            case Node("assign", _, [value, Node("field" | "item") as place]):
                base, access = self._access(place, wasm.STORES, "store")
                return self._value(base) + self._value(value) + access
            case Node("assign", _, [value, *variables]):
                return self._value(value) + b"".join(SET + self._slot(variable) for variable in variables[::-1])
            case Node("if", _, [test, *blocks]):
                yes, no = (self._statement(block, depth + 1) for block in blocks)
                return self._value(test) + IF + VOID + yes + ELSE + no + END
            case Node("for", _, [variable, first, last, body]):
                (keeping, end), slot = self._kept(last), self._slot(variable)
                code = keeping + self._value(first) + SET + slot + wasm.BLOCK + VOID + wasm.LOOP + VOID
                code += GET + slot + end + WHOLES[">="] + wasm.BRANCH_IF + b"\1"
                code += wasm.BLOCK + VOID + self._statement(body, 0) + END
                return code + GET + slot + wasm.constant(1) + WHOLES["+"] + SET + slot + wasm.BRANCH + b"\0" + END + END
            case Node("return", _, values):
                return b"".join(map(self._value, values)) + wasm.RETURN
            case Node("call"):
                return self._value(node) + wasm.DROP * len(node.detail.results)
        return wasm.BRANCH + wasm.number(depth + 2 * (node.op == "break"))

    def _access(self, place: Node, scalars: Mapping[str, bytes], wide: str) -> tuple[Node, bytes]:
        """A number's base address, and the instruction that loads or stores it."""
        (base, offset), owner = _address(place), place.operands[0].kind
        dtype = layout(hints(owner.hint)[place.detail] if place.detail else owner.hint, LANES * owner.wide)
        code = FOUR_WHOLES[wide] if dtype.shape else scalars[f"{dtype.kind}{dtype.itemsize}"]
        return base, code + b"\0" + wasm.number(offset)

    def _value(self, node: Node) -> bytes:
        match node:
            case Node("constant", _, _, (value, _)):
                return wasm.constant(value)
            case Node("variable"):
                return GET + self._slot(node)
            case Node("field" | "item", Pointer()):
                base, offset = _address(node)
                return self._value(apply("+", base, constant(offset)))
            case Node("field" | "item"):
                base, access = self._access(node, wasm.LOADS, "load")
                return self._lane_by_lane(access, [base]) if base.kind.by_lane else self._value(base) + access
            case Node("view", _, [address]):
                return self._value(address)
            case Node("cast", kind, [value]):
                return self._value(value) + _conversion(value.kind, kind)
            case Node("call", _, arguments, function):
                self._functions += [function] * (function not in self._functions)
                return b"".join(map(self._value, arguments)) + wasm.CALL + wasm.number(self._functions.index(function))
            case Node("part", kind, [call], place):
                slot, above = self._slot(Node("variable", kind, (), object())), len(call.detail.results) - 1 - place
                return b"".join([self._value(call), wasm.DROP * above, SET, slot, wasm.DROP * place, GET, slot])
            case Node("where", kind, [test, yes, no]) if not test.kind.by_lane:
                return self._value(test) + IF + _type(kind) + self._value(yes) + ELSE + self._value(no) + END
            case Node("and" | "or" as op, kind, [first, *rest]):
                others = Node(op, kind, tuple(rest)) if rest[1:] else rest[0]
                choices = (others, constant(False)) if op == "and" else (constant(True), others)
                return self._value(Node("where", kind, (first, *choices)))
        return self._operation(node.op, node.operands)

    def _operation(self, op: str, operands: Sequence[Node]) -> bytes:
        kind = operands[-1].kind
        if op in ("<<", ">>", "//", "%") and kind.by_lane:
            value, by = operands
            if op in FOUR_WHOLES and by.op == "cast" and not by.operands[0].kind.by_lane:
                return self._value(value) + self._value(by.operands[0]) + FOUR_WHOLES[op]
            return self._lane_by_lane(WHOLES[op], operands)
        if op in _operations(kind):
            turned = [*operands[1:], operands[0]] if op in ("where", "min", "max") else operands
            return b"".join(map(self._value, turned)) + _operations(kind)[op]
        if op not in FOUR_WHOLES:
            raise TranslationError(f"{self._function.name}: WebAssembly has no {op}; use a polynomial")
        wide = [cast(operand, Number(WHOLE, True)) for operand in operands]  # one whole number has no min, max or abs
        return self._operation(op, wide) + FOUR_WHOLES["extract"] + b"\0"

    def _lane_by_lane(self, instruction: bytes, operands: Sequence[Node]) -> bytes:
        keeping, kept = zip(*map(self._kept, operands), strict=True)
        code = b"".join(keeping) + kept[0]
        for lane in map(wasm.number, range(LANES)):
            code += b"".join(one + FOUR_WHOLES["extract"] + lane for one in kept)
            code += instruction + FOUR_WHOLES["replace"] + lane
        return bytes(code)


def _conversion(source: Number, target: Number) -> bytes:
    """In a mask, truth is -1."""
    if source.by_lane < target.by_lane and target.rank == FLOAT:
        return _operations(source)["single"] + wasm.FLOATS["splat"]
    if source.by_lane < target.by_lane:
        return WHOLES["splat"] + FOUR_WHOLES["neg"] * (target.rank == TRUTH)
    code = FOUR_WHOLES["neg"] * (source == Number(TRUTH, True))
    changes = _is_float(source) != _is_float(target)
    return code + (_operations(source)["float" if target.rank == FLOAT else "whole"] if changes else b"")
