"""Kernels as CUDA C++, one lane to a thread, with numba's float32 and float64. It needs no header."""

from collections.abc import Mapping
from typing import Any

from soccer.codegen.c import CWriter
from soccer.codegen.text import Lengths
from soccer.codegen.tree import FLOAT, WHOLE, Kind, Node, Number, Pointer, hints, kind_of
from soccer.jit import layout

_STORED = {"b1": "bool", "i1": "signed char", "i4": "int", "i8": "long long", "f4": "float", "f8": "double"}


class CudaWriter(CWriter):
    """`constants` has the one value of some records, which is compiled in and takes no room in a thread."""

    qualifiers = "__device__ __forceinline__"

    def __init__(self, prefix: str, lengths: Lengths, constants: Mapping[type, Any]) -> None:
        super().__init__(prefix, lengths, "int")
        self._constants, self._viewed, self._shared = constants, list[type](), list[type]()

    def share(self, record: type) -> None:
        """Lay it out as Python's narrow one, so that their bytes can pass between the two."""
        self._shared += [record] * (record not in self._shared)
        for name, hint in hints(record).items():
            self._used.add((record, name))
            while isinstance(kind := kind_of(hint), Pointer) and kind.length:
                hint = kind.hint
            if isinstance(kind, Pointer):
                self.share(hint)

    def source(self, *records: type) -> str:
        lines = list(self._structs(*records, *self._viewed, *self._constants).values())
        for record in self._shared:
            lines.append(f'static_assert(sizeof({self._name(record)}) == {layout(record, 0).itemsize}, "layout");')
        for record, value in self._constants.items():
            name = self._name(record)
            lines.append(f"__device__ const {name} {name}_value = {self._initialiser(value, Pointer(record))};")
        return "\n\n".join([*lines, self._all_defined("\n\n")])

    def members(self, record: type) -> dict[str, Kind]:
        return {name: kind for name, kind in super().members(record).items() if kind[0] not in self._constants}

    def literal(self, value: float) -> str:
        return f"({value!r})" if isinstance(value, float) else super().literal(value)

    def _initialiser(self, value: Any, kind: Kind) -> str:
        if isinstance(kind, Number):
            return self.literal(value.item())
        parts = [(value[index], kind_of(kind.hint)) for index in range(kind.length)]
        parts = parts or [(value[name], member) for name, member in self.members(kind.hint).items()]
        return "{" + ", ".join(self._initialiser(*part) for part in parts) + "}"

    def _stored(self, record: type, name: str, kind: Kind) -> str:
        if record in self._shared and isinstance(kind, Number):
            dtype = layout(hints(record)[name], 0).base
            return _STORED[f"{dtype.kind}{dtype.itemsize}"]
        return super()._stored(record, name, kind)

    def _type(self, kind: Kind) -> str:
        return "double" if kind == Number(FLOAT) else super()._type(kind)

    def _value(self, node: Node) -> str:
        match node:
            case Node("view", Pointer(record, wide)):
                self._viewed.append(record)
                if not wide:
                    self.share(record)
            case Node("field", Pointer(record, _, 0)) if record in self._constants:
                return f"(({self._type(node.kind)})&{self._name(record)}_value)"
            case Node("+" | "*" as op, kind, [left, right]) if kind == Number(WHOLE, True):  # lanes wrap round
                return f"((int)((unsigned){self._value(left)} {op} (unsigned){self._value(right)}))"
        return super()._value(node)
