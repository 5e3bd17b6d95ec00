"""Kernels as Python that stands alone, and runs in MicroPython too. It needs `math`."""

import ast
from typing import ClassVar

from soccer.codegen.text import NAME, Writer, indented
from soccer.codegen.tree import FLOAT, Function, Kind, Node, Number, kind_of


class PythonWriter(Writer):
    forms: ClassVar = {
        "constant": "{} = {}",
        "variable": "{detail}",
        "field": "{}.{detail}",
        "item": "{}[{}]",
        "part": "{}[{detail}]",
        "where": "({1} if {0} else {2})",
        "neg": "(-{})",
        "not": "(not {})",
        "abs": "abs({})",
        "atan2": "math.atan2({}, {})",
        **{name: name + "({}, {})" for name in ("min", "max")},
        **{name: f"math.{name}({{}})" for name in ("sqrt", "sin", "cos")},
    }

    def source(self, *records: type) -> str:
        """All that has been defined, and classes for these records and all inside them."""
        for record in records:
            self._record(record)
        return self._all_defined("\n\n\n")

    def _record(self, record: type) -> str:
        fields = (f"self.{name} = {self._zero(kind)}" for name, kind in self.members(record).items())
        lines = f"class {NAME}:", *indented(["def __init__(self):", *indented(fields)])
        return self._define(self._name(record), "\n".join(lines))

    def _zero(self, kind: Kind) -> str:
        if isinstance(kind, Number):
            return "0.0" if kind.rank == FLOAT else "0"
        if kind.length:
            return f"[{self._zero(kind_of(kind.hint))} for _ in range({kind.length})]"
        return f"{self._record(kind.hint)}()"

    def _function(self, function: Function) -> str:
        body = [*indented([repr(function.comment)] if function.comment else []), *self._lines(function.body)]
        text = "\n".join([f"def _({', '.join(map(self._value, function.parameters))}):", *(body or ["    pass"])])
        return ast.unparse(ast.parse(text)).replace("_", NAME, 1)  # which drops needless brackets

    def _lines(self, node: Node) -> list[str]:
        match node:
            case Node("block", _, statements):
                return indented(line for statement in statements for line in self._lines(statement))
            case Node("assign", _, [value, *targets]):
                left, right = ", ".join(map(self._value, targets)), self._value(value)
                return [f"{left} = {right}"] if left != right else []
            case Node("if", _, [test, yes, no]):
                otherwise = self._lines(no)
                lines = [f"if {self._value(test)}:", *(self._lines(yes) or ["    pass"])]
                return [*lines, "else:", *otherwise] if otherwise else lines
            case Node("for", _, [*head, body]):
                return [
                    "for {} in range({}, {}):".format(*map(self._value, head)),
                    *(self._lines(body) or ["    pass"]),
                ]
            case Node("call"):
                return [self._value(node)]
        return [f"{node.op} {', '.join(map(self._value, node.operands))}"]

    def _value(self, node: Node) -> str:
        if node.op != "cast":
            return super()._value(node)
        [value] = node.operands
        return f"int({self._value(value)})" if value.kind.rank > node.kind.rank else self._value(value)
