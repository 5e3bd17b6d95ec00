"""WebAssembly's binary format, as far as kernels need it."""

import struct
from collections.abc import Sequence
from typing import NamedTuple

I32, F32, F64 = b"\x7f", b"\x7d", b"\x7c"
BLOCK, LOOP, IF, ELSE, END = b"\x02\x40", b"\x03\x40", b"\x04\x40", b"\x05", b"\x0b"
BRANCH, BRANCH_IF, RETURN, CALL, DROP, SELECT = b"\x0c", b"\x0d", b"\x0f", b"\x10", b"\x1a", b"\x1b"
GET, SET, TEE, UNREACHABLE, COPY_MEMORY = b"\x20", b"\x21", b"\x22", b"\x00", b"\xfc\x0a\x00\x00"
PAGE = 65536  # bytes


def _run(names: str, first: int) -> dict[str, bytes]:
    return {name: bytes([code]) for code, name in enumerate(names.split(), first)}


_FLOAT_TESTS, _FLOAT_SUMS = "eq ne lt gt le ge", "abs neg ceil floor trunc nearest sqrt add sub mul div"
OPERATIONS = {
    I32: _run("eqz eq ne lt lt_u gt gt_u le le_u ge", 0x45)
    | _run("add sub mul div div_u rem rem_u and or xor shl shr shr_u", 0x6A),
    F32: _run(_FLOAT_TESTS, 0x5B) | _run(_FLOAT_SUMS, 0x8B),
    F64: _run(_FLOAT_TESTS, 0x61) | _run(_FLOAT_SUMS, 0x99),
}
CONVERSIONS = {
    (I32, F32): b"\xb2",
    (I32, F64): b"\xb7",
    (F64, F32): b"\xb6",
    (F32, F64): b"\xbb",
    (F32, I32): b"\xfc\x00",
    (F64, I32): b"\xfc\x02",
}
# By a dtype's kind and size. Only the low half of a 64-bit whole number is used.
LOADS = {"i4": b"\x28", "i8": b"\x28", "f4": b"\x2a", "f8": b"\x2b", "b1": b"\x2d"}
STORES = {"i4": b"\x36", "i8": b"\x36", "f4": b"\x38", "f8": b"\x39", "b1": b"\x3a"}


class Function(NamedTuple):
    parameters: Sequence[bytes]
    results: Sequence[bytes]
    variables: Sequence[bytes]
    code: bytes


def number(value: int) -> bytes:
    """In signed LEB128, which for numbers from 0 up also reads as unsigned."""
    return bytes([value & 127]) if -64 <= value < 64 else bytes([value & 127 | 128]) + number(value >> 7)


def constant(value: float, kind: bytes) -> bytes:
    if kind == I32:
        return b"\x41" + number((int(value) + 2**31) % 2**32 - 2**31)
    return b"\x43" + struct.pack("<f", value) if kind == F32 else b"\x44" + struct.pack("<d", value)


def _listed(items: Sequence[bytes]) -> bytes:
    return number(len(items)) + b"".join(items)


def _sized(content: bytes) -> bytes:
    return number(len(content)) + content


def module(functions: Sequence[Function], exported: dict[str, int], data: bytes) -> bytes:
    """It exports its memory too, which begins with `data`."""
    exports = [_sized(name.encode()) + b"\x00" + number(index) for name, index in exported.items()]
    sections = {
        1: [b"\x60" + _listed(function.parameters) + _listed(function.results) for function in functions],
        3: list(map(number, range(len(functions)))),
        5: [b"\x00" + number(len(data) // PAGE + 1)],
        7: [*exports, _sized(b"memory") + b"\x02\x00"],
        10: [_sized(_listed([b"\x01" + kind for kind in f.variables]) + f.code + END) for f in functions],
        11: [b"\x00" + constant(0, I32) + END + _sized(data)],
    }
    return b"\0asm\1\0\0\0" + b"".join(bytes([key]) + _sized(_listed(items)) for key, items in sections.items())
