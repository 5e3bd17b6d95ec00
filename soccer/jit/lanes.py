"""SIMD values for numba: `Floats`, `Ints` and `Mask` hold one float32, int32 or truth for each of WIDTH matches.

Kernels use them as plain numbers, with `where` in place of `if`, and `some` to skip work that no lane needs. The same
source also runs on plain numbers, one lane wide. Every operation is one that IEEE 754 rounds exactly.
"""

import math
import operator
import os
from collections.abc import Callable, Sequence
from typing import Annotated, Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import lower_builtin, lower_cast
from numba.core.registry import cpu_target
from numba.core.typeconv import Conversion
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import models, register_model

WIDTH = int(os.environ.get("SOCCER_LANES", "16"))  # 8 and 32 are slower; any power of 2 from 4 plays the same
_WORD = ir.IntType(32)
_WORDS = ir.VectorType(_WORD, WIDTH)


class Vector(types.Type):  # type: ignore[misc]
    """As in Python, a truth counts as a whole number and that as a float: each converts to a higher `rank`."""

    def __init__(self, name: str, rank: int, scalar: type) -> None:
        self.rank, self.scalar = rank, scalar
        super().__init__(name)

    def can_convert_from(self, context: Any, other: Any) -> Any:
        return Conversion.safe if 0 <= _rank(other) <= self.rank else None

    def unify(self, context: Any, other: Any) -> Any:
        return _VECTORS[max(self.rank, _rank(other))] if _rank(other) >= 0 else None


_VECTORS = MASK, INTS, FLOATS = (
    Vector("Mask", 0, np.int32),
    Vector("Ints", 1, np.int32),
    Vector("Floats", 2, np.float32),
)
_SCALARS = types.boolean, types.int64, types.float64
Mask = Annotated[Any, MASK]
Ints = Annotated[Any, INTS]
Floats = Annotated[Any, FLOATS]


def _rank(kind: Any) -> int:
    ranks = (
        rank for rank, scalar in enumerate((types.Boolean, types.Integer, types.Float)) if isinstance(kind, scalar)
    )
    return kind.rank if isinstance(kind, Vector) else next(ranks, -1)


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Vector) -> None:
        """A mask of whole words stays in a register on AVX2; one of bits does not."""
        super().__init__(manager, kind, ir.VectorType(ir.FloatType(), WIDTH) if kind is FLOATS else _WORDS)


def splat(builder: Any, value: Any) -> Any:
    first = builder.insert_element(ir.Constant(ir.VectorType(value.type, WIDTH), ir.Undefined), value, _WORD(0))
    return builder.shuffle_vector(first, first, _WORDS(None))


def shuffled(builder: Any, first: Any, second: Any, places: Sequence[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.VectorType(_WORD, len(places))(list(map(_WORD, places))))


def truths(builder: Any, mask: Any) -> Any:
    return builder.icmp_signed("<", mask, _WORDS(None)) if mask.type == _WORDS else mask


@lower_cast(types.Number, Vector)
@lower_cast(types.Boolean, Vector)
@lower_cast(Vector, Vector)
def _convert(context: Any, builder: Any, source: Any, target: Vector, value: Any) -> Any:
    if isinstance(source, Vector):
        whole = builder.neg(value) if source is MASK else value
        return builder.sitofp(whole, context.get_value_type(target)) if target is FLOATS else whole
    if target is MASK:
        return splat(builder, builder.sext(value, _WORD))
    return splat(builder, context.cast(builder, value, source, types.float32 if target is FLOATS else types.int32))


def where(mask: Mask, yes: Any, no: Any) -> Any:
    return yes if mask else no


def some(mask: Mask) -> bool:
    """Whether it holds in any lane."""
    return bool(mask)


def sqrt(value: Floats) -> Floats:
    return math.sqrt(value)


def whole(value: Floats) -> Ints:
    """Rounded towards 0."""
    return int(value)


def lane_of(value: Any, lane: int) -> Any:
    return value


Emit = Callable[..., Any]  # from a builder and operands to a result


def _define(function: Any, ranks: Callable[..., tuple[int, ...]], floats: Emit, ints: Emit | None = None) -> None:
    """`ranks` gives those of the result and the operands from the ranks given. Python's own keep their scalar forms."""
    is_ours = function.__module__ == __name__

    class Template(AbstractTemplate):  # type: ignore[misc]
        def generic(self, given: Any, _: Any) -> Any:
            is_wide = any(isinstance(kind, Vector) for kind in given)
            if min(map(_rank, given)) < 0 or not (is_wide or is_ours):
                return None
            result, *operands = ((_VECTORS if is_wide else _SCALARS)[rank] for rank in ranks(*map(_rank, given)))
            if function in (some, lane_of):
                return _SCALARS[_rank(result)](operands[0], *[types.intp] * len(operands[1:]))
            return result(*operands)

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return (floats if _rank(signature.args[-1]) == 2 else ints or floats)(builder, *values)

    infer_global(function)(Template)
    count = ranks.__code__.co_argcount
    lower_builtin(function, *[types.Any if is_ours else Vector] * count)(lower)


def _intrinsic(name: str, builder: Any, value: Any, result: Any = None) -> Any:
    kind = value.type
    suffix = f"v{WIDTH}{kind.element.intrinsic_name}" if isinstance(kind, ir.VectorType) else kind.intrinsic_name
    declared = ir.FunctionType(result or kind, [kind])
    return builder.call(cgutils.get_or_insert_function(builder.module, declared, f"llvm.{name}.{suffix}"), [value])


def fenced(builder: Any, value: Any) -> Any:
    """The same vector, with its origin hidden from LLVM. It costs no instruction, and prevents two slow rewrites.

    Masks would be packed into bytes and unpacked again for each use, and `x = where(mask, new, x)` would become a
    masked store, which is many times slower than a plain one on AMD's processors.
    """
    floats = builder.bitcast(value, ir.VectorType(ir.FloatType(), WIDTH))
    return builder.bitcast(_intrinsic("arithmetic.fence", builder, floats), value.type)


def _some(builder: Any, mask: Any) -> Any:
    """The halves are joined first, since LLVM would pack all the lanes."""
    if mask.type != _WORDS:
        return mask
    half = max(WIDTH // 2, 1)
    mask = builder.or_(*(shuffled(builder, mask, mask, range(first, first + half)) for first in (0, WIDTH - half)))
    signs = builder.bitcast(builder.icmp_signed("<", mask, mask.type(None)), ir.IntType(half))
    return builder.icmp_unsigned("!=", signs, signs.type(0))


def _lane_of(builder: Any, value: Any, lane: Any) -> Any:
    one = builder.extract_element(value, lane)
    return builder.sext(one, ir.IntType(64)) if value.type == _WORDS else builder.fpext(one, ir.DoubleType())


def _numbers(left: int, right: int) -> tuple[int, ...]:
    return (max(left, right, 1),) * 3


def _mask(builder: Any, bits: Any) -> Any:
    """AVX-512 has registers for masks, which a fence would keep it from using."""
    words, features = builder.sext(bits, _WORDS), cpu_target.target_context.codegen().magic_tuple()[2]
    return words if "+avx512f" in features else fenced(builder, words)


def _comparison(function: Any, sign: str) -> None:
    _define(
        function,
        lambda left, right: (0, *_numbers(left, right)[1:]),
        lambda builder, left, right: _mask(builder, builder.fcmp_ordered(sign, left, right)),
        lambda builder, left, right: _mask(builder, builder.icmp_signed(sign, left, right)),
    )


def _extreme(function: Any, sign: str) -> None:
    _define(
        function,
        _numbers,
        lambda builder, left, right: builder.select(builder.fcmp_ordered(sign, left, right), left, right),
        lambda builder, left, right: builder.select(builder.icmp_signed(sign, left, right), left, right),
    )


def _arithmetic(name: str, ranks: Callable[..., tuple[int, ...]], floats: Emit, ints: Emit | None = None) -> None:
    for function in (getattr(operator, f"__{name}__"), getattr(operator, f"__i{name}__")):
        _define(function, ranks, floats, ints)


_BUILD = ir.IRBuilder
_arithmetic("add", _numbers, _BUILD.fadd, _BUILD.add)
_arithmetic("sub", _numbers, _BUILD.fsub, _BUILD.sub)
_arithmetic("mul", _numbers, _BUILD.fmul, _BUILD.mul)
_arithmetic("truediv", lambda left, right: (2, 2, 2), _BUILD.fdiv)
_arithmetic("floordiv", lambda left, right: (1, 1, 1), _BUILD.udiv)  # this and % are for numbers from 0 up
_arithmetic("mod", lambda left, right: (1, 1, 1), _BUILD.urem)
_arithmetic("lshift", lambda left, right: (1, 1, 1), _BUILD.shl)
_arithmetic("rshift", lambda left, right: (1, 1, 1), _BUILD.ashr)
_arithmetic("and", lambda left, right: (min(max(left, right), 1),) * 3, _BUILD.and_)
_arithmetic("or", lambda left, right: (min(max(left, right), 1),) * 3, _BUILD.or_)
_arithmetic("xor", lambda left, right: (min(max(left, right), 1),) * 3, _BUILD.xor)
for _name, _sign in {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "==", "ne": "!="}.items():
    _comparison(getattr(operator, _name), _sign)
_extreme(min, "<")
_extreme(max, ">")
_define(operator.invert, lambda mask: (0, 0), _BUILD.not_)
_define(operator.neg, lambda value: (value, value), _BUILD.fneg, _BUILD.neg)
_define(
    abs,
    lambda value: (value, value),
    lambda builder, value: _intrinsic("fabs", builder, value),
    lambda builder, value: builder.select(truths(builder, value), builder.neg(value), value),
)
_define(sqrt, lambda value: (2, 2), lambda builder, value: _intrinsic("sqrt", builder, value))
_define(
    whole,
    lambda value: (1, 2),
    lambda builder, value: builder.fptosi(value, _WORDS if isinstance(value.type, ir.VectorType) else ir.IntType(64)),
)
_define(
    where,
    lambda mask, yes, no: (max(yes, no), 0, max(yes, no), max(yes, no)),
    lambda builder, mask, yes, no: builder.select(truths(builder, mask), yes, no),
)
_define(some, lambda mask: (0, 0), _some)
_define(lane_of, lambda value, lane: (value, value, 1), _lane_of)
