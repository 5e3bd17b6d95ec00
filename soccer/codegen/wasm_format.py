"""WebAssembly's binary format, as far as kernels need it."""

import struct
from collections.abc import Mapping, Sequence

I32, F64, V128 = b"\x7f", b"\x7c", b"\x7b"
BLOCK, LOOP, IF, ELSE, END, VOID = b"\x02", b"\x03", b"\x04", b"\x05", b"\x0b", b"\x40"
BRANCH, BRANCH_IF, RETURN, CALL, DROP = b"\x0c", b"\x0d", b"\x0f", b"\x10", b"\x1a"
GET, SET, UNREACHABLE = b"\x20", b"\x21", b"\x00"


def _run(names: str, first: int, is_simd: bool = False) -> dict[str, bytes]:
    """Opcodes in a row. Those named _ are not needed."""
    codes = enumerate(names.split(), first)
    return {name: b"\xfd" * is_simd + bytes([code]) + b"\1" * (is_simd and code > 127) for code, name in codes}


# For one number or four, whole or float. "float", "single" and "whole" convert; "min" and "max" of four floats give
# their first operand on a tie.
_BITS = _run("not & _ | ^ where some", 77, True) | _run("load _ _ _ _ _ _ _ _ _ _ store", 0, True)
WHOLES = _run("not == != < _ > _ <= _ >=", 0x45) | _run("+ - * // _ % _ & | ^ << >>", 0x6A) | _run("single", 0xB2)
WHOLES |= _run("float", 0xB7) | _run("splat", 17, True)
FLOATS = _run("== != < > <= >=", 0x61) | _run("abs neg _ _ _ _ sqrt + - * / min max", 0x99) | _run("single", 0xB6)
FLOATS |= {"whole": b"\xfc\x02"} | _run("splat", 19, True)
FOUR_WHOLES = _BITS | _run("extract replace", 27, True) | _run("== != < _ > _ <= _ >=", 55, True)
FOUR_WHOLES |= (
    _run("abs neg", 160, True) | _run("<< >> _ + _ _ - _ _ _ * min _ max", 171, True) | _run("float", 250, True)
)
FOUR_FLOATS = _BITS | _run("== != < > <= >=", 65, True) | _run("abs neg _ sqrt + - * / _ _ min max", 224, True)
FOUR_FLOATS |= _run("whole", 248, True)
# By a dtype's kind and size. Only the low half of a 64-bit whole number is used.
LOADS = {"i4": b"\x28", "i8": b"\x28", "f8": b"\x2b", "b1": b"\x2d"}
STORES = {"i4": b"\x36", "i8": b"\x36", "f8": b"\x39", "b1": b"\x3a"}


def number(value: int) -> bytes:
    """In signed LEB128, which for numbers from 0 up also reads as unsigned."""
    return bytes([value & 127]) if -64 <= value < 64 else bytes([value & 127 | 128]) + number(value >> 7)


def constant(value: float) -> bytes:
    if isinstance(value, float):
        return b"\x44" + struct.pack("<d", value)
    return b"\x41" + number((value + 2**31) % 2**32 - 2**31)


def _listed(items: Sequence[bytes]) -> bytes:
    return number(len(items)) + b"".join(items)


def _sized(content: bytes) -> bytes:
    return number(len(content)) + content


def function(parameters: list[bytes], results: list[bytes], variables: list[bytes], code: bytes) -> tuple[bytes, bytes]:
    """Its type and its body."""
    body = _listed([b"\x01" + kind for kind in variables]) + code + UNREACHABLE * bool(results) + END
    return b"\x60" + _listed(parameters) + _listed(results), _sized(body)


def module(functions: Sequence[tuple[bytes, bytes]], exported: Mapping[str, int]) -> bytes:
    """It exports its memory too, which is empty."""
    exports = [_sized(name.encode()) + b"\x00" + number(index) for name, index in exported.items()]
    sections = {
        1: [signature for signature, _ in functions],
        3: list(map(number, range(len(functions)))),
        5: [b"\x00\x00"],
        7: [*exports, _sized(b"memory") + b"\x02\x00"],
        10: [body for _, body in functions],
    }
    return b"\0asm\1\0\0\0" + b"".join(bytes([key]) + _sized(_listed(items)) for key, items in sections.items())
