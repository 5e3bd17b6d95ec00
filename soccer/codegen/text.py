"""What the back ends that write source code share. They are one lane wide, so a mask is a plain truth."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, ClassVar

from soccer.codegen.tree import Function, Kind, Node, Pointer, hints, kind_of

Lengths = Mapping[tuple[type, str], int]  # of arrays, by record and name
NAME = "\0"  # stands for a definition's own name


def indented(lines: Iterable[str]) -> list[str]:
    return [f"    {line}" for line in lines]


class Writer:
    """Global names have `prefix`. `lengths` shortens arrays. Records keep the fields in use."""

    forms: ClassVar[dict[str, str]]  # of the operations that are not written with a sign between operands
    signs: ClassVar[dict[str, str]] = {}  # those that differ from Python's

    def __init__(self, prefix: str, lengths: Lengths | None = None) -> None:
        self._definitions: dict[str, str] = {}  # by name, each after those that it uses
        self._prefix, self._lengths, self._used = prefix, lengths or {}, set[tuple[type, str]]()
        self._names: dict[object, str] = {}

    def function(self, function: Function) -> str:
        """Define it and all that it calls, and return its name."""
        if function not in self._names:
            for node in function.body.walk():
                if node.op == "call":
                    self.function(node.detail)
                elif node.op == "field":
                    self._used.add((node.operands[0].kind.hint, node.detail))
            self._names[function] = self._define(self._prefix + function.name, self._function(function))
        return self._names[function]

    def members(self, record: type) -> dict[str, Kind]:
        names = [name for name in hints(record) if (record, name) in self._used] or list(hints(record))[:1]
        kinds = {name: kind_of(hints(record)[name], wide=True) for name in names}
        for name in (name for owner, name in self._lengths if owner is record and name in kinds):
            kinds[name] = Pointer(kinds[name][0], True, self._lengths[record, name])
        return kinds

    def values(self, value: Any, kind: Kind, path: str) -> Iterator[tuple[str, str]]:
        """The path and the literal of each number in a record that is in use and not 0."""
        if not isinstance(kind, Pointer):
            yield from [(path, self.literal(value.item()))] if value else []
        elif kind.length:
            for index in range(kind.length):
                yield from self.values(value[index], kind_of(kind.hint), f"{path}[{index}]")
        else:
            for name, member in self.members(kind.hint).items():
                yield from self.values(value[name], member, f"{path}.{name}")

    def literal(self, value: float) -> str:
        return repr(value)

    def _all_defined(self, gap: str) -> str:
        """Those of one line use no others, and come first."""
        short = "\n".join(text for text in self._definitions.values() if "\n" not in text)
        return gap.join([short, *(text for text in self._definitions.values() if "\n" in text)])

    def _name(self, record: type) -> str:
        return self._prefix + record.__name__.lstrip("_")

    def _define(self, name: str, text: str) -> str:
        """Kernels that differ only in kinds which this language does not tell apart become one."""
        if (key := (name, text)) not in self._names:
            while name in self._definitions:
                name += "2"
            self._names[key], self._definitions[name] = name, text.replace(NAME, name)
        return self._names[key]

    def _function(self, function: Function) -> str:
        raise NotImplementedError

    def _value(self, node: Node) -> str:
        match node:
            case Node("constant", _, _, (value, "")):
                return self.literal(value)
            case Node("constant", _, _, (value, name)):
                text = self.forms["constant"].format(NAME, self.literal(value))
                return self._define((self._prefix + name.lstrip("_")).upper(), text)
            case Node("call", _, arguments, function):
                return f"{self._names[function]}({', '.join(map(self._bare, arguments))})"
            case Node("some", _, [mask]):
                return self._value(mask)
            case Node(op, _, operands, detail) if op in self.forms:
                return self.forms[op].format(*map(self._value, operands), detail=detail)
        return "(" + f" {self.signs.get(node.op, node.op)} ".join(map(self._value, node.operands)) + ")"

    def _bare(self, node: Node) -> str:
        """Without the brackets that only an operand needs."""
        text = self._value(node)
        return text[1:-1] if text[0] + text[-1] == "()" else text
