"""Kernels as C99 that also compiles as C++. All floats are float32, which a microcontroller has in hardware."""

import re
from typing import Any, ClassVar

from soccer.codegen.text import NAME, Lengths, Writer, indented
from soccer.codegen.tree import ADDRESS, FLOAT, Function, Kind, Node, Number, Pointer, kind_of

_MADE = {"min": "a < b ? a : b", "max": "a > b ? a : b", "abs": "a < 0 ? -a : a"}  # fmin and fmax are slow calls


def c_field(code: str) -> str:
    return re.sub(r"\bfriend\b", "friend_", code)  # taken in C++, which an Arduino sketch is


class CWriter(Writer):
    forms: ClassVar = {
        "constant": "#define {} {}",
        "part": "{}.v{detail}",
        "where": "({} ? {} : {})",
        "neg": "(-{})",
        "not": "(!{})",
    }
    signs: ClassVar = {"//": "/", "and": "&&", "or": "||"}
    qualifiers = "static inline"

    def __init__(self, prefix: str, lengths: Lengths | None = None, whole: str = "long") -> None:
        """`whole` is the type of whole numbers. An int may have only 16 bits."""
        super().__init__(prefix, lengths)
        self.whole = whole

    def source(self, *records: type) -> str:
        """Structs for these records and all inside them, and all that has been defined."""
        return "\n\n".join([*self._structs(*records).values(), self._all_defined("\n\n")])

    def _structs(self, *records: type) -> dict[type, str]:
        """Innermost first."""
        found: dict[type, str] = {}
        for record in records:
            lines = []
            for name, kind in self.members(record).items():
                length = f"[{kind.length}]" if isinstance(kind, Pointer) and kind.length else ""
                kind = kind_of(kind[0], wide=True) if length else kind
                found |= self._structs(kind.hint) if isinstance(kind, Pointer) else {}
                lines.append(f"{self._stored(record, name, kind)} {c_field(name)}{length};")
            found[record] = "\n".join(["typedef struct {", *indented(lines), f"}} {self._name(record)};"])
        return found

    def literal(self, value: float) -> str:
        text = f"{value!r}f" if isinstance(value, float) else str(int(value))
        return f"({text})" if text.startswith("-") else text

    def _stored(self, record: type, name: str, kind: Kind) -> str:
        return self._type(kind).removesuffix(" *")

    def _type(self, kind: Kind) -> str:
        if isinstance(kind, Number):
            return "float" if kind.rank == FLOAT else self.whole
        if kind.length:
            return self._type(kind_of(kind.hint, kind.wide)).removesuffix(" *") + " *"
        return "char *" if kind == ADDRESS else f"{self._name(kind.hint)} *"

    def _results(self, kinds: list[Kind]) -> str:
        if len(kinds) < 2:
            return self._type(kinds[0]) if kinds else "void"
        parts = " ".join(f"{self._type(kind)} v{place};" for place, kind in enumerate(kinds))
        return self._define(f"{self._prefix}tuple{len(kinds)}_", f"typedef struct {{ {parts} }} {NAME};")

    def _function(self, function: Function) -> str:
        self._variables: dict[str, list[str]] = {}  # the types that each name has had
        parameters = ", ".join(map(self._declared, function.parameters))
        result, body = self._results(function.results), self._lines(function.body)
        stores = [node.operands[1:] for node in function.body.walk() if node.op == "assign"]
        variables = {self._value(node): node for nodes in stores for node in nodes if node.op == "variable"}
        given, code = list(map(self._value, function.parameters)), "\n".join(body)
        lines = [f"{self._declared(node)} = 0;" for name, node in variables.items() if name not in given]
        lines += [f"(void){name};" for name in {**dict.fromkeys(given), **variables} if not _is_read(name, code)]
        head = [f"/* {function.comment} */"] * bool(function.comment)
        return "\n".join([*head, f"{self.qualifiers} {result} {NAME}({parameters})", "{", *indented(lines), *body, "}"])

    def _declared(self, variable: Node) -> str:
        return f"{self._type(variable.kind)} {self._value(variable)}".replace("* ", "*")

    def _lines(self, node: Node) -> list[str]:
        match node:
            case Node("block", _, statements):
                return indented(line for statement in statements for line in self._lines(statement))
            case Node("assign", _, [value, target]):
                left, right = self._value(target), self._bare(value)
                return [f"{left} = {right};"] if left != right else []
            case Node("assign", _, [call, *targets]):
                stores = " ".join(f"{self._value(target)} = all.v{place};" for place, target in enumerate(targets))
                return [f"{{ {self._results(call.detail.results)} all = {self._value(call)}; {stores} }}"]
            case Node("if", _, [test, yes, no]):
                lines, otherwise = [f"if ({self._bare(test)}) {{", *self._lines(yes)], self._lines(no)
                return [*lines, "} else {", *otherwise, "}"] if otherwise else [*lines, "}"]
            case Node("for", _, [*head, body]):
                name, first, end = map(self._bare, head)
                start = f"for ({self.whole} {name} = {first}, end = {end}; {name} < end; {name}++) {{"
                return [start, *self._lines(body), "}"]
            case Node("return", _, [_, _, *_] as values):
                kind, listed = self._results([value.kind for value in values]), ", ".join(map(self._bare, values))
                return [f"{{ {kind} all = {{{listed}}}; return all; }}"]
            case Node("call"):
                return [f"{self._value(node)};"]
        return [" ".join([node.op, *map(self._bare, node.operands)]) + ";"]

    def _value(self, node: Node) -> str:
        kind: Any = node.kind and self._type(node.kind)
        match node:
            case Node("variable", _, _, name):
                types = self._variables.setdefault(name, [])
                types += [kind] * (kind not in types)
                return f"{name}_{types.index(kind) or ''}"  # platforms have macros with plain names, such as near
            case Node("field" | "item", _, [owner, *index], name):
                start = self._value(owner)
                start = start if index else f"{start[1:]}." if start.startswith("&") else f"{start}->"
                place = start + (f"[{self._bare(index[0])}]" if index else c_field(name))
                return f"&{place}" if isinstance(node.kind, Pointer) and not node.kind.length else place
            case Node("cast" | "view", _, [value]):
                return self._value(value) if self._type(value.kind) == kind else f"(({kind}){self._value(value)})"
            case Node("<<", _, [value, count]):
                return f"(({kind}){self._value(value)} << {self._value(count)})"
            case Node("min" | "max" | "abs" as op, _, operands) if op != "abs" or kind == self.whole:
                parameters = ", ".join(f"{kind} {name}" for name in "ab"[: len(operands)])
                made = f"{self.qualifiers} {kind} {NAME}({parameters}) {{ return {_MADE[op]}; }}"
                return f"{self._define(f'{self._prefix}{op}_{kind}', made)}({', '.join(map(self._bare, operands))})"
            case Node("abs" | "sqrt" | "sin" | "cos" | "atan2" as op, _, operands):
                return f"{'f' * (op == 'abs')}{op}{'f' * (kind == 'float')}({', '.join(map(self._bare, operands))})"
        return super()._value(node)


def _is_read(name: str, code: str) -> bool:
    return re.search(rf"\b{name}\b(?! = )", code) is not None
