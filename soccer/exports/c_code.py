"""Kernels as C99 that also compiles as C++. It knows only the Python that they use, and raises on any other."""

import ast
import itertools
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from soccer.exports.kernels import COPY, Function, Kernels
from soccer.exports.records import Member, plain

_SIGNS = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.USub: "-",
    ast.Not: "!",
    ast.And: "&&",
    ast.Or: "||",
    ast.BitAnd: "&",
    ast.BitOr: "|",
    ast.LShift: "<<",
    ast.RShift: ">>",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
}
_ROUNDING_DOWN = {ast.FloorDiv: "driver_quotient", ast.Mod: "driver_remainder"}  # C rounds towards 0
Records = Mapping[type, Mapping[str, Member]]


class _Code(NamedTuple):
    text: str
    kind: Any  # float, int, a record (by pointer), a tuple of numbers, or the `Member` of an array

    @property
    def bare(self) -> str:
        """Without the brackets that only an operand needs."""
        return self.text[1:-1] if self.text.startswith("(") else self.text


def c_name(name: str) -> str:
    if name.startswith("_") and name != "_":
        return f"DRIVER{name}" if name.isupper() else f"driver{name}"
    return name if name == "_" else f"{name}_"  # platforms have macros with plain names, such as near and far


def c_field(code: str) -> str:
    return re.sub(r"\bfriend\b", "friend_", code)  # taken in C++, which an Arduino sketch is


def c_type(kind: Any) -> str:
    if isinstance(kind, tuple):
        return "driver_tuple"
    return {float: "double", int: "long", bool: "long", None: "void"}.get(kind) or f"driver_{kind.__name__}"


def c_number(value: float) -> str:
    return "HUGE_VAL" if value == math.inf else repr(value + 0)


def _declared(name: str, kind: Any) -> str:
    is_record = kind not in (float, int, bool, None) and not isinstance(kind, tuple)
    return f"{c_type(kind)} {'*' * is_record}{c_name(name)}"


def c_function(function: Function, kernels: Kernels, records: Records) -> str:
    return _Translator(function, kernels, records).source()


class _Translator:
    def __init__(self, function: Function, kernels: Kernels, records: Records) -> None:
        self._function, self._kernels, self._records = function, kernels, records
        self._parameters = [parameter.arg for parameter in function.tree.args.args]
        self._kinds = {name: plain(function.hints[name]) for name in self._parameters}
        self._numbers = itertools.count()

    def source(self) -> str:
        tree, comment = self._function.tree, ast.get_docstring(self._function.tree)
        for _ in range(2):  # the first pass finds the variables that start as whole numbers but do not stay so
            self._numbers = itertools.count()
            body = list(self._block(tree.body[bool(comment) :]))
        read = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}
        lines = [f"{_declared(name, kind)};" for name, kind in self._kinds.items() if name not in self._parameters]
        lines = [line.replace(";", " = 0;") for line in lines]
        lines += [f"(void){c_name(name)};" for name in self._kinds if name not in read]
        parameters = ", ".join(_declared(name, self._kinds[name]) for name in self._parameters)
        head = f"static inline {_declared(tree.name, plain(self._function.hints['return']))}({parameters})"
        return "\n".join([*[f"/* {comment} */"] * bool(comment), head, "{", *_indented(lines), *body, "}"])

    def _block(self, statements: Sequence[ast.stmt]) -> list[str]:
        return _indented([line for statement in statements for line in self._statement(statement)])

    def _statement(self, node: ast.stmt) -> Iterator[str]:
        match node:
            case ast.Assign(targets=[*others, last]):
                yield from self._assignment(last, node.value)
                for target in others:
                    yield from self._assignment(target, last)
            case ast.AugAssign():
                yield from self._assignment(node.target, ast.BinOp(node.target, node.op, node.value))
            case ast.If() | ast.While():
                yield from (
                    f"{type(node).__name__.lower()} ({self._value(node.test).bare}) {{",
                    *self._block(node.body),
                )
                yield from ("} else {", *self._block(node.orelse), "}") if node.orelse else "}"
            case ast.For(target=ast.Name(id=name), iter=ast.Call(func=ast.Name(id="range"), args=ends)):
                self._kinds[name], name = int, c_name(name)
                first, end = ["0", *(self._value(end).text for end in ends)][-2:]
                yield from (f"for ({name} = {first}; {name} < {end}; {name}++) {{", *self._block(node.body), "}")
            case ast.Return():
                yield f"return {self._value(node.value).bare};" if node.value else "return;"
            case ast.Break() | ast.Continue():
                yield f"{type(node).__name__.lower()};"
            case ast.Expr():
                yield f"{self._value(node.value).text};"
            case _:
                raise NotImplementedError(ast.unparse(node))

    def _assignment(self, target: ast.expr, value: ast.expr) -> list[str]:
        """As in Python, all values are worked out before any is stored."""
        before: list[str] = []
        pairs = list(self._pairs(target, value, before))
        if len(pairs) > 1 and _overlap(target, value):
            pairs = [(place, self._kept(code, before)) for place, code in pairs]
        for place, code in pairs:
            if isinstance(place, ast.Name) and self._kinds.get(place.id, int) is int:
                self._kinds[place.id] = code.kind
        lines = [f"{self._value(place).text} = {code.bare};" for place, code in pairs]
        return ["{", *_indented(before + lines), "}"] if before else lines

    def _pairs(self, target: ast.expr, value: ast.expr, before: list[str]) -> Iterator[tuple[ast.expr, _Code]]:
        match target, value:
            case ast.Tuple(elts=places), ast.IfExp(test, ast.Tuple(elts=ifs), ast.Tuple(elts=elses)):
                yield from zip(
                    places, (self._value(ast.IfExp(test, *pair)) for pair in zip(ifs, elses, strict=True)), strict=True
                )
            case ast.Tuple(elts=places), ast.Tuple(elts=values):
                for place, part in zip(places, values, strict=True):
                    yield from self._pairs(place, part, before)
            case ast.Tuple(elts=places), _:
                whole = self._kept(self._value(value), before)
                yield from ((place, _part(whole, index)) for index, place in enumerate(places))
            case _:
                yield target, self._value(value)

    def _kept(self, code: _Code, before: list[str]) -> _Code:
        if code.text.startswith("kept"):
            return code
        name = f"kept{next(self._numbers)}"
        before.append(f"{_declared(name, code.kind)} = {code.bare};")
        return _Code(c_name(name), code.kind)

    def _value(self, node: ast.expr) -> _Code:
        match node:
            case ast.Constant(value=int() | float() as number):
                return _Code(c_number(number), type(number + 0))
            case ast.Name(id=name):
                return _Code(c_name(name), self._kinds.get(name) or type(self._kernels.constants[name]))
            case ast.Attribute():
                owner = self._value(node.value)
                member = self._records[owner.kind][node.attr]
                access = f"{owner.text[1:]}." if owner.text.startswith("&") else f"{owner.text}->"
                return _element(access + c_field(node.attr), member if member.size else member.kind)
            case ast.Subscript():
                whole, index = self._value(node.value), self._value(node.slice).bare
                if type(whole.kind) is tuple:
                    return _part(whole, ast.literal_eval(node.slice))
                return _element(f"{whole.text}[{index}]", whole.kind.kind)
            case ast.Tuple():
                parts = [self._value(part).bare for part in node.elts]
                return _Code(f"driver_tuple_of({', '.join([*parts, '0', '0'][:4])})", (float,) * len(parts))
            case ast.IfExp():
                test, yes, no = map(self._value, (node.test, node.body, node.orelse))
                return _Code(f"({test.text} ? {yes.text} : {no.text})", _common(yes, no))
            case ast.Call():
                return self._call(ast.unparse(node.func), list(map(self._value, node.args)))
        return self._operation(node)

    def _operation(self, node: ast.expr) -> _Code:
        match node:
            case ast.UnaryOp():
                operand = self._value(node.operand)
                return _Code(
                    f"({_SIGNS[type(node.op)]}{operand.text})", int if isinstance(node.op, ast.Not) else operand.kind
                )
            case ast.BoolOp():
                return _Code(
                    f"({f' {_SIGNS[type(node.op)]} '.join(self._value(part).text for part in node.values)})", int
                )
            case ast.Compare():
                sides = itertools.pairwise(self._value(part).text for part in (node.left, *node.comparators))
                tests = [
                    f"{left} {_SIGNS[type(op)]} {right}" for (left, right), op in zip(sides, node.ops, strict=True)
                ]
                return _Code(f"({' && '.join(tests)})", int)
            case ast.BinOp():
                left, right, op = self._value(node.left), self._value(node.right), type(node.op)
                if op in _ROUNDING_DOWN:
                    return _Code(f"{_ROUNDING_DOWN[op]}({left.bare}, {right.bare})", int)
                cast = {ast.Div: "(double)", ast.LShift: "(long)"}.get(op, "") * (_common(left, right) is int)
                return _Code(
                    f"({cast}{left.text} {_SIGNS[op]} {right.text})", float if op is ast.Div else _common(left, right)
                )
        raise NotImplementedError(ast.unparse(node))

    def _call(self, name: str, arguments: list[_Code]) -> _Code:
        listed, whole = ", ".join(argument.bare for argument in arguments), _common(*arguments) is int
        if name in ("min", "max"):
            return _Code(f"{'((long)' * whole}f{name}({listed}){')' * whole}", int if whole else float)
        if name == "abs":
            return _Code(f"labs({listed})", int) if whole else _Code(f"fabs({listed})", float)
        if name == "int":
            return _Code(f"((long){arguments[0].text})", int)
        if name.startswith("math."):
            return _Code(f"{name.removeprefix('math.')}({listed})", float)
        if name == COPY:
            return _Code(f"if ({arguments[2].bare}) *{arguments[1].text} = *{arguments[0].text}", None)
        return _Code(f"{c_name(name)}({listed})", plain(self._kernels.functions[name].hints["return"]))


def _part(whole: _Code, index: int) -> _Code:
    part = f"{whole.text}.at[{index}]"
    return _Code(f"((long){part})" if whole.kind[index] is int else part, whole.kind[index])


def _element(text: str, kind: Any) -> _Code:
    return _Code(text if kind in (int, float) or isinstance(kind, Member) else f"&{text}", kind)


def _common(*codes: _Code) -> Any:
    return float if any(code.kind is float for code in codes) else codes[0].kind


def _overlap(target: ast.expr, value: ast.expr) -> bool:
    """Whether storing one value could change another."""

    def names(tree: ast.expr, context: type) -> set[str]:
        nodes = (node for node in ast.walk(tree) if isinstance(getattr(node, "ctx", None), context))
        return {getattr(node, "id", None) or getattr(node, "attr", "[]") for node in nodes}

    stores_field = any(isinstance(node, ast.Attribute | ast.Subscript) for node in ast.walk(target))
    calls = any(isinstance(node, ast.Call) for node in ast.walk(value))
    return bool(names(target, ast.Store) & names(value, ast.Load)) or (stores_field and calls)


def _indented(lines: Sequence[str]) -> list[str]:
    return [f"    {line}" for line in lines]
