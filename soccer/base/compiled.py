"""How kernels are compiled, cached and called by address."""

import functools
import hashlib
import logging
import os
import re
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from llvmlite import ir
from numba.core import cgutils, event
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., Any])

_ROOT = Path(__file__).parents[2]
# Kernels never allocate, so they need no reference counts (_nrt), which are slow.
_OPTIONS = {"error_model": "numpy", "_nrt": False}


@functools.cache
def _source(module: str) -> str:
    path = _ROOT.joinpath(*module.split(".")).with_suffix(".py")
    return path.read_text(encoding="utf-8") if path.exists() else ""


@functools.cache
def _fingerprint(module: str) -> str:
    """A hash of a module and all it imports: numba alone misses edits to helpers in other files."""
    imported = re.findall(r"^from (soccer[\w.]*) import (\w*)", _source(module), re.MULTILINE)
    parts = [_fingerprint(name) for package, item in imported for name in (package, f"{package}.{item}")]
    return hashlib.sha256("".join([_source(module), *parts]).encode()).hexdigest()[:16]


@functools.cache
def _cache_root() -> Path:
    folder = Path(os.environ.get("SOCCER_CACHE_DIR") or platformdirs.user_cache_dir("garule-soccer"))
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder if os.access(folder, os.W_OK) else Path(tempfile.mkdtemp(prefix="garule-soccer-"))


@contextmanager
def _cache_for(function: Callable[..., Any]) -> Iterator[None]:
    before = numba.config.CACHE_DIR
    checked = "-checked" if numba.config.BOUNDSCHECK else ""
    numba.config.CACHE_DIR = str(_cache_root() / (_fingerprint(function.__module__) + checked))
    try:
        yield
    finally:
        numba.config.CACHE_DIR = before


def kernel(function: Function) -> Function:
    """Compile on first use, and keep the result in the user's cache folder."""
    with _cache_for(function):
        return cast(Function, numba.njit(cache=True, nogil=True, no_cfunc_wrapper=True, **_OPTIONS)(function))


def helper(function: Function) -> Function:
    """A kernel that only other kernels call. It is inlined into them, and cached with them."""
    return cast(Function, numba.extending.register_jitable(forceinline=True, **_OPTIONS)(function))


def subroutine(function: Function) -> Function:
    """A helper that is too large or too seldom run to inline, which would slow the compiler."""
    return cast(Function, numba.extending.register_jitable(**_OPTIONS)(function))


@functools.cache
def _entry_point(function: Callable[..., None], arguments: int) -> Any:
    with _cache_for(function):
        return numba.cfunc(numba.void(*[numba.intp] * arguments), cache=True, **_OPTIONS)(function)


def entry_address(function: Callable[..., None]) -> int:
    """Compile a function of addresses as a C function, for `call`."""
    return int(_entry_point(function, function.__code__.co_argcount).address)


def _caller(returned: Any) -> Callable[..., int]:
    def typed(typing_context: Any, address: Any, arguments: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            passed = cgutils.unpack_tuple(builder, values[1])
            result = ir.VoidType() if returned is numba.void else context.get_value_type(returned)
            pointer = ir.FunctionType(result, [value.type for value in passed]).as_pointer()
            answer = builder.call(builder.inttoptr(values[0], pointer), passed)
            return context.get_dummy_value() if returned is numba.void else answer

        return returned(numba.intp, arguments), generate

    return cast(Callable[..., int], intrinsic(typed))


call = _caller(numba.void)  # call(address, (arguments...)) runs a C function
call_for_address = _caller(numba.intp)


def _address_of(typing_context: Any, record: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.ptrtoint(values[0], cgutils.intp_t)

    return numba.intp(record), generate


def _record_at(typing_context: Any, address: Any, dtype: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.inttoptr(values[0], context.get_value_type(dtype.dtype))

    return dtype.dtype(numba.intp, dtype), generate


address_of = cast(Callable[[Any], int], intrinsic(_address_of))
record_at = cast(Callable[[int, Any], Any], intrinsic(_record_at))  # record_at(address, dtype) is a view, not a copy


class _Announcer(event.Listener):  # type: ignore[misc]
    announced = False

    def on_start(self, happening: Any) -> None:
        if not self.announced and happening.data["dispatcher"].py_func.__module__.startswith("soccer."):
            self.announced = True
            logging.getLogger("soccer").warning("Compiling for this machine: up to half a minute, and only once.")

    def on_end(self, happening: Any) -> None:
        """Only the start is news."""


event.register("numba:compile", _Announcer())
