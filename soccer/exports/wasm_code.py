"""Kernels as a WebAssembly module. As in numba, a function is compiled for each set of argument types, and a
variable takes the type of its latest value, or the widest of several where paths meet."""

import ast
import builtins
import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from soccer.exports import wasm
from soccer.exports.kernels import Folder
from soccer.exports.wasm import I32, OPERATIONS
from soccer.exports.wasm_values import INDEX, Kind, Number, Place, Value, converted, evaluate, joined, locate, truth

Kinds = dict[str, Kind]  # of the variables at one point


@dataclass
class Module:
    known: Mapping[str, object]  # the values of fields that decide branches
    data: bytes = bytes(8)  # so that nothing is at the address 0
    functions: list[wasm.Function] = field(default_factory=list)
    _compiled: dict[object, tuple[int, Any]] = field(default_factory=dict)

    def add(self, function: Callable[..., Any], kinds: tuple[Kind, ...]) -> tuple[int, Any]:
        """Its index, and the kind of its result."""
        if (function, kinds) not in self._compiled:
            compiled, result = _Compiler(self, function, kinds).compiled()
            self._compiled[function, kinds] = len(self.functions), result
            self.functions.append(compiled)
        return self._compiled[function, kinds]

    def to_bytes(self, entries: Mapping[str, Callable[..., None]]) -> bytes:
        """`entries` take only addresses."""
        exported = {name: self.add(f, (INDEX,) * f.__code__.co_argcount)[0] for name, f in entries.items()}
        return wasm.module(self.functions, exported, self.data)


@dataclass
class _Loop:
    kinds: Kinds  # at its head and after it
    depth: int  # of blocks, inside its body
    exits: list[Kinds] = field(default_factory=list)


def _merged(paths: Sequence[Kinds]) -> Kinds:
    merged: Kinds = {}
    for name, kind in (item for path in paths for item in path.items()):
        other = merged.get(name, kind)
        merged[name] = joined(kind, other) if isinstance(kind, Number) and isinstance(other, Number) else other
    return merged


class _Compiler:
    def __init__(self, module: Module, function: Callable[..., Any], kinds: Sequence[Kind]) -> None:
        self._module, self._globals = module, function.__globals__
        self._tree = Folder(module.known).visit(ast.parse(inspect.getsource(function)).body[0])
        self._kinds: Kinds = dict(zip(function.__code__.co_varnames, kinds, strict=False))
        self._slots: list[tuple[object, bytes]] = [(name, kind.wasm) for name, kind in self._kinds.items()]
        self._loops: list[_Loop] = []
        self._depth, self._results = 0, list[Kind]()

    def compiled(self) -> tuple[wasm.Function, Any]:
        count, code = len(self._slots), self._block(self._tree.body)
        types, results = [kind for _, kind in self._slots], self._results
        function = wasm.Function(
            types[:count], [kind.wasm for kind in results], types[count:], code + wasm.UNREACHABLE * bool(results)
        )
        return function, results[0] if len(results) == 1 else results

    def name(self, name: str) -> Any:
        if name in self._kinds:
            return Value(wasm.GET + self._slot(name, self._kinds[name].wasm), self._kinds[name])
        return self._globals[name] if name in self._globals else getattr(builtins, name)

    def temporary(self, kind: bytes) -> bytes:
        return self._slot(object(), kind)

    def call(self, function: Callable[..., Any], arguments: Sequence[Value]) -> Value:
        index, result = self._module.add(function, tuple(value.kind for value in arguments))
        return Value(b"".join(converted(v, v.kind) for v in arguments) + wasm.CALL + wasm.number(index), result)

    def stored(self, data: bytes) -> int:
        self._module.data += b"" if data in self._module.data else data
        return self._module.data.index(data)

    def _slot(self, name: object, kind: bytes) -> bytes:
        if (name, kind) not in self._slots:
            self._slots.append((name, kind))
        return wasm.number(self._slots.index((name, kind)))

    def _widened(self, kinds: Kinds, wanted: Kinds) -> bytes:
        """Code that moves variables into the slots of their wider types."""
        moved = ((n, k) for n, k in kinds.items() if isinstance(k, Number) and n in wanted and k.wasm != wanted[n].wasm)
        return b"".join(
            converted(Value(wasm.GET + self._slot(name, kind.wasm), kind), wanted[name])
            + wasm.SET
            + self._slot(name, wanted[name].wasm)
            for name, kind in moved
        )

    def _block(self, statements: Sequence[ast.stmt]) -> bytes:
        return b"".join(map(self._statement, statements))

    def _statement(self, node: ast.stmt) -> bytes:
        match node:
            case ast.Expr(value=ast.Constant()):
                return b""
            case ast.Expr():
                return evaluate(node.value, self).code
            case ast.Assign():
                values, code = self._kept(node.value)
                for target in node.targets:
                    places = target.elts if isinstance(target, ast.Tuple) else [target]
                    code += b"".join(self._assignment(*pair) for pair in zip(places, values, strict=True))
                return code
            case ast.AugAssign():
                return self._assignment(node.target, evaluate(ast.BinOp(node.target, node.op, node.value), self))
            case ast.Return():
                values, code = self._kept(node.value) if node.value else ([], b"")
                assert self._results in ([], [value.kind for value in values]), "its returns differ in type"
                self._results = [value.kind for value in values]
                return code + b"".join(value.code for value in values) + wasm.RETURN
            case ast.If():
                return self._branches(node)
            case ast.For(target=ast.Name(id=name), iter=ast.Call(args=ends)):
                return self._loop(name, [ast.Constant(0), *ends][-2:], node.body)
            case ast.Break() | ast.Continue():
                loop = self._loops[-1]
                return (
                    self._leaving(loop)
                    + wasm.BRANCH
                    + wasm.number(self._depth - loop.depth + 2 * isinstance(node, ast.Break))
                )
        raise NotImplementedError(ast.unparse(node))

    def _kept(self, node: ast.expr) -> tuple[list[Value], bytes]:
        """As in Python, all values are worked out before any is stored."""
        if isinstance(node, ast.Tuple):
            parts = list(map(self._kept, node.elts))
            return [value for values, _ in parts for value in values], b"".join(code for _, code in parts)
        whole = evaluate(node, self)
        kinds = whole.kind if isinstance(whole.kind, list) else [whole.kind]
        slots, code = (
            [self.temporary(kind.wasm) for kind in kinds],
            converted(whole, whole.kind) if whole.offset else whole.code,
        )
        values = [Value(wasm.GET + slot, kind) for slot, kind in zip(slots, kinds, strict=True)]
        return values, code + b"".join(wasm.SET + slot for slot in slots[::-1])

    def _assignment(self, target: ast.expr, value: Value) -> bytes:
        if isinstance(target, ast.Name):
            self._kinds[target.id] = value.kind
            return value.code + wasm.SET + self._slot(target.id, value.kind.wasm)
        place: Place = locate(target, self)
        return (
            place.address.code
            + converted(value, place.kind)
            + wasm.STORES[place.storage]
            + b"\0"
            + wasm.number(place.address.offset)
        )

    def _branches(self, node: ast.If) -> bytes:
        test, before, paths = truth(evaluate(node.test, self)), self._kinds, []
        self._depth += 1
        for body in (node.body, node.orelse):
            self._kinds = dict(before)
            paths.append(
                (
                    self._block(body),
                    self._kinds,
                    bool(body) and isinstance(body[-1], ast.Return | ast.Break | ast.Continue),
                )
            )
        self._depth -= 1
        self._kinds = _merged([kinds for _, kinds, leaves in paths if not leaves])
        yes, no = (code + (b"" if leaves else self._widened(kinds, self._kinds)) for code, kinds, leaves in paths)
        return test + wasm.IF + yes + wasm.ELSE + no + wasm.END

    def _leaving(self, loop: _Loop) -> bytes:
        loop.exits.append(dict(self._kinds))
        return self._widened(self._kinds, _merged([loop.kinds, self._kinds]))

    def _loop(self, name: str, ends: Sequence[ast.expr], body: Sequence[ast.stmt]) -> bytes:
        """The body is compiled again until the types at its head have settled."""
        (first, end), code = self._kept(ast.Tuple(list(ends)))
        counter, before, head, do = self.temporary(I32), self._kinds, None, OPERATIONS[I32]
        wanted = before | {name: INDEX}
        self._depth += 3
        while head != wanted:
            head, self._kinds = wanted, dict(wanted)
            self._loops.append(loop := _Loop(head, self._depth))
            inside = (
                self._assignment(ast.Name(name), Value(wasm.GET + counter, INDEX))
                + self._block(body)
                + self._leaving(loop)
            )
            wanted = _merged([head, *self._loops.pop().exits])
        self._depth, self._kinds = self._depth - 3, dict(wanted)
        code += self._widened(before, wanted) + first.code + wasm.SET + counter + wasm.BLOCK + wasm.LOOP
        code += wasm.GET + counter + end.code + do["ge"] + wasm.BRANCH_IF + b"\1" + wasm.BLOCK + inside + wasm.END
        code += wasm.GET + counter + wasm.constant(1, I32) + do["add"] + wasm.SET + counter
        return code + wasm.BRANCH + b"\0" + wasm.END + wasm.END
