"""C structs declared as annotated classes, so that kernels say `bot.x` and mypy can check it.

A record has two layouts. In the wide one each `Floats`, `Ints` or `Mask` holds all lanes; in the narrow one, just one.
Fields of plain types are the same for all lanes.
"""

import functools
import operator
from collections.abc import Callable
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin, get_type_hints

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils, imputils
from numba.core.typing import templates
from numba.extending import intrinsic, models, register_model, typeof_impl
from numpy.typing import NDArray

from soccer.jit.lanes import INTS, MASK, WIDTH, Mask, Vector, fenced, shuffled, splat, truths

Array = NDArray[Any]
Byte = Annotated[int, np.int8]
Word = Annotated[int, np.int32]
Single = Annotated[Any, np.float32]
_SCALARS = {float: np.float64, int: np.int64, bool: np.bool_}
_CACHE_LINE = 64
_WORD = ir.IntType(32)


class _Declaration(type):
    """Lets kernels name a record's class."""


class Record(metaclass=_Declaration):
    """Subclasses declare their fields. `Annotated[list[T], n]` is an array of n."""


Struct = TypeVar("Struct", bound=Record)


class _Class(types.Dummy):  # type: ignore[misc]
    def __init__(self, declared: type) -> None:
        self.declared = declared
        super().__init__(f"class {declared.__module__}.{declared.__name__}")


class _Pointer(types.Type):  # type: ignore[misc]
    dtype: np.dtype[Any]
    alignment: int


class _Struct(_Pointer):
    def __init__(self, declared: type, lanes: int) -> None:
        hints = get_type_hints(declared, include_extras=True)
        assert not any(hasattr(np.record, name) for name in hints), "numpy's own attribute would hide the field"
        self.fields, formats, offsets, size, self.alignment = {}, [], [], 0, 1
        for name, hint in hints.items():
            self.fields[name], dtype, alignment = _field(hint, lanes)
            formats.append(dtype)
            offsets.append(size + -size % alignment)
            size, self.alignment = offsets[-1] + dtype.itemsize, max(self.alignment, alignment)
        places: Any = {"names": list(hints), "formats": formats, "offsets": offsets}
        self.dtype, self.wide = np.dtype((np.record, places | {"itemsize": size + -size % self.alignment})), lanes > 0
        super().__init__(f"{declared.__module__}.{declared.__name__}.{lanes}")


class _Row(_Pointer):
    def __init__(self, element: Any, dtype: np.dtype[Any], count: int) -> None:
        self.element, self.stride, self.count = element, dtype.itemsize, count
        super().__init__(f"{element}[{count} of {self.stride}]")  # numba takes types of one name for the same


class _Gathered(types.Type):  # type: ignore[misc]
    """A different narrow record in each lane, as `rows[index]` is where the index has lanes. Only `put` reads one."""

    def __init__(self, struct: _Struct) -> None:
        self.struct = struct
        super().__init__(f"gathered {struct}")


@register_model(_Gathered)
class _GatheredModel(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _Gathered) -> None:
        super().__init__(manager, kind, [("first", kind.struct), ("offsets", INTS)])


_struct = functools.cache(_Struct)


def _field(hint: Any, lanes: int) -> tuple[Any, np.dtype[Any], int]:
    """Its type in kernels, its dtype and its alignment."""
    if isinstance(hint, _Declaration):
        return (inner := _struct(hint, lanes)), inner.dtype, inner.alignment
    base, detail = get_args(hint) or (hint, _SCALARS[hint])
    if get_origin(base) is list:
        element, dtype, alignment = _field(get_args(base)[0], lanes)
        return _Row(element, dtype, detail), np.dtype((dtype.base, (detail, *dtype.shape))), alignment
    if isinstance(detail, Vector) and lanes:
        return detail, np.dtype((detail.scalar, (lanes,))), min(4 * lanes, _CACHE_LINE)
    dtype = np.dtype(detail.scalar if isinstance(detail, Vector) else detail)
    return numba.from_dtype(dtype), dtype, dtype.itemsize


def layout(hint: Any, lanes: int) -> np.dtype[Any]:
    """Of a record or a field's annotation, for this many lanes; 0 is the narrow one."""
    return _field(hint, lanes)[1]


def dtype_of(declared: type[Record], wide: bool = False) -> np.dtype[Any]:
    return _struct(declared, WIDTH * wide).dtype


def zeros(size: int) -> Array:
    """Bytes that begin on a cache line, so that no vector straddles two."""
    memory = np.zeros(size + _CACHE_LINE, np.uint8)
    return memory[-address(memory) % _CACHE_LINE :][:size]


def new_array(declared: type[Record], count: int = 1, wide: bool = False) -> Array:
    return zeros(count * dtype_of(declared, wide).itemsize).view(dtype_of(declared, wide))


def new(declared: type[Struct], wide: bool = False) -> Struct:
    """A zeroed record."""
    return cast(Struct, new_array(declared, 1, wide)[0])


def as_array(record: Record) -> Array:
    """The one-element array behind a record made by `new`."""
    return cast(Array, cast(Any, record).base)


def address(array: Array) -> int:
    return int(array.ctypes.data) if array.size else 0


typeof_impl.register(_Declaration)(lambda declared, _: _Class(declared))
register_model(_Class)(models.OpaqueModel)
register_model(_Struct)(models.OpaqueModel)
register_model(_Row)(models.OpaqueModel)
imputils.lower_constant(_Class)(lambda context, *_: context.get_dummy_value())


@templates.infer_getattr
class _Fields(templates.AttributeTemplate):  # type: ignore[misc]
    key = _Struct

    def generic_resolve(self, kind: _Struct, name: str) -> Any:
        return kind.fields.get(name)


@templates.infer_getattr
class _GatheredFields(templates.AttributeTemplate):  # type: ignore[misc]
    key = _Gathered

    def generic_resolve(self, kind: _Gathered, name: str) -> Any:
        return _Gathered(kind.struct.fields[name])


@templates.infer_global(operator.getitem)
class _GetItem(templates.AbstractTemplate):  # type: ignore[misc]
    def generic(self, given: Any, _: Any) -> Any:
        if isinstance(given[0], _Row) and given[1] is INTS:
            return _Gathered(given[0].element)(*given)
        return given[0].element(given[0], types.intp) if isinstance(given[0], _Row) else None


@templates.infer_global(operator.setitem)
class _SetItem(templates.AbstractTemplate):  # type: ignore[misc]
    def generic(self, given: Any, _: Any) -> Any:
        return types.none(given[0], types.intp, given[0].element) if isinstance(given[0], _Row) else None


def _at(builder: Any, pointer: Any, offset: Any, kind: Any) -> Any:
    return builder.bitcast(builder.gep(pointer, [offset]), kind.as_pointer())


def _load(context: Any, builder: Any, pointer: Any, offset: Any, kind: Any) -> Any:
    if isinstance(kind, _Pointer):
        return builder.gep(pointer, [offset])
    return context.unpack_value(builder, kind, _at(builder, pointer, offset, context.get_data_type(kind)), 1)


def _store(context: Any, builder: Any, pointer: Any, offset: Any, kind: Any, value: Any) -> None:
    value = fenced(builder, value) if isinstance(kind, Vector) else value
    context.pack_value(builder, kind, value, _at(builder, pointer, offset, context.get_data_type(kind)), 1)


def _offset(kind: Any, name: str) -> Any:
    return cgutils.intp_t(kind.dtype.fields[name][1])


def _element(context: Any, builder: Any, row: _Row, index: Any) -> Any:
    if context.enable_boundscheck:
        cgutils.do_boundscheck(context, builder, index, cgutils.intp_t(row.count))
    return builder.mul(index, cgutils.intp_t(row.stride))


@imputils.lower_getattr_generic(_Struct)
def _get_field(context: Any, builder: Any, kind: _Struct, pointer: Any, name: str) -> Any:
    return _load(context, builder, pointer, _offset(kind, name), kind.fields[name])


@imputils.lower_setattr_generic(_Struct)
def _set_field(context: Any, builder: Any, signature: Any, values: Any, name: str) -> None:
    kind, given = signature.args
    value = context.cast(builder, values[1], given, kind.fields[name])
    _store(context, builder, values[0], _offset(kind, name), kind.fields[name], value)


@imputils.lower_builtin(operator.getitem, _Row, types.Integer)
def _get_item(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    row = signature.args[0]
    return _load(context, builder, values[0], _element(context, builder, row, values[1]), row.element)


@imputils.lower_builtin(operator.getitem, _Row, Vector)
def _get_items(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    offsets = builder.mul(values[1], splat(builder, _WORD(signature.args[0].stride)))
    return cgutils.make_anonymous_struct(builder, [values[0], offsets])


@imputils.lower_getattr_generic(_Gathered)
def _get_gathered_field(context: Any, builder: Any, kind: _Gathered, value: Any, name: str) -> Any:
    first = builder.gep(builder.extract_value(value, 0), [_offset(kind.struct, name)])
    return builder.insert_value(value, first, 0)


@imputils.lower_builtin(operator.setitem, _Row, types.Integer, types.Any)
def _set_item(context: Any, builder: Any, signature: Any, values: Any) -> None:
    row = signature.args[0]
    _store(context, builder, values[0], _element(context, builder, row, values[1]), row.element, values[2])


def _viewer(wide: bool) -> Any:
    def view(_: Any, where: Any, declared: Any) -> Any:
        kind = _struct(declared.declared, WIDTH * wide)
        return kind(types.intp, declared), lambda _, builder, __, values: builder.inttoptr(values[0], cgutils.voidptr_t)

    return intrinsic(view)


def _address_of(_: Any, record: Any) -> Any:
    return types.intp(record), lambda _, builder, __, values: builder.ptrtoint(values[0], cgutils.intp_t)


def _size_of(_: Any, declared: Any) -> Any:
    return types.intp(declared), lambda *_: cgutils.intp_t(dtype_of(declared.declared).itemsize)


def _words(builder: Any, kind: Any, pointer: Any) -> list[Any]:
    """Pointers to the values of a record that has only `Floats`, `Ints` and `Mask`s in it."""
    word, size = (ir.VectorType(_WORD, WIDTH), 4 * WIDTH) if kind.wide else (_WORD, 4)
    return [_at(builder, pointer, cgutils.intp_t(offset), word) for offset in range(0, kind.dtype.itemsize, size)]


def _transposed(builder: Any, kind: _Gathered, value: Any) -> list[Any]:
    """A vector for each word of the records. Shuffling blocks of four by four is far quicker than a gather."""
    first, offsets, count = (
        builder.extract_value(value, 0),
        builder.extract_value(value, 1),
        kind.struct.dtype.itemsize // 4,
    )
    starts = [builder.gep(first, [builder.extract_element(offsets, _WORD(lane))]) for lane in range(WIDTH)]

    def mixed(pair: list[Any], *pattern: int) -> Any:
        return shuffled(builder, pair[0], pair[1], [block + place for block in range(0, WIDTH, 4) for place in pattern])

    words: list[Any] = [None] * count
    for word in (min(word, count - 4) for word in range(0, count, 4)):
        rows = []
        for lane in range(4):
            parts = [
                _at(builder, start, cgutils.intp_t(4 * word), ir.VectorType(_WORD, 4)) for start in starts[lane::4]
            ]
            parts = [builder.load(part, align=4) for part in parts]
            while len(parts) > 1:
                parts = [
                    shuffled(builder, a, b, range(2 * a.type.count))
                    for a, b in zip(parts[::2], parts[1::2], strict=True)
                ]
            rows.append(fenced(builder, parts[0]))
        for half in (0, 2):
            pair = [mixed(rows[n : n + 2], half, WIDTH + half, half + 1, WIDTH + half + 1) for n in (0, 2)]
            words[word + half : word + half + 2] = (mixed(pair, n, n + 1, WIDTH + n, WIDTH + n + 1) for n in (0, 2))
    return words


def _put(_: Any, source: Any, target: Any, mask: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        if isinstance(source, _Gathered):
            words = _transposed(builder, source, values[0])
        else:
            words = [builder.load(given, align=4) for given in _words(builder, source, values[0])]
            words = [splat(builder, word) if target.wide and not source.wide else word for word in words]
        for value, place in zip(words, _words(builder, target, values[1]), strict=True):
            value = builder.select(truths(builder, values[2]), value, builder.load(place, align=4))
            builder.store(fenced(builder, value) if target.wide else value, place, 4)

    return types.none(source, target, MASK if target.wide else types.boolean), generate


def _clear(_: Any, target: Any, mask: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        for place in _words(builder, target, values[0]):
            old = builder.load(place, align=4)
            builder.store(builder.select(truths(builder, values[1]), old.type(None), old), place, 4)

    return types.none(target, MASK if target.wide else types.boolean), generate


def _copy_lane(_: Any, source: Any, target: Any, lane: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        given, places = (
            [
                builder.gep(builder.bitcast(word, _WORD.as_pointer()), [values[2]]) if kind.wide else word
                for word in _words(builder, kind, at)
            ]
            for kind, at in ((source, values[0]), (target, values[1]))
        )
        for word, place in zip(given, places, strict=True):
            builder.store(builder.load(word), place)

    return types.none(source, target, types.intp), generate


def record_at(where: int, declared: type[Struct]) -> Struct: ...  # type: ignore[empty-body]
def lanes_at(where: int, declared: type[Struct]) -> Struct: ...  # type: ignore[empty-body]


# For kernels. The first two give a view of the narrow or the wide record at an address.
record_at, lanes_at = _viewer(wide=False), _viewer(wide=True)  # noqa: F811
address_of = cast(Callable[[Any], int], intrinsic(_address_of))
size_of = cast(Callable[[type[Record]], int], intrinsic(_size_of))  # of the narrow layout
put = cast(Callable[[Any, Any, Mask], None], intrinsic(_put))  # put(source, target, mask) copies into those lanes
clear = cast(Callable[[Any, Mask], None], intrinsic(_clear))  # zeroes a record in those lanes
copy_lane = cast(Callable[[Any, Any, int], None], intrinsic(_copy_lane))  # between a narrow record and one lane
