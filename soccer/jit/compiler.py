"""How kernels are compiled, cached and called by address."""

import ast
import functools
import hashlib
import os
import pickle
import sys
import uuid
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Self, TypeVar, cast

import numba
import platformdirs
from llvmlite import ir
from numba.core import caching, ccallback, cgutils, codegen, compiler, serialize
from numba.core.registry import cpu_target
from numba.core.typing import templates
from numba.extending import intrinsic

from soccer.formats.errors import warn
from soccer.formats.imports import imported_names
from soccer.jit.lanes import WIDTH

Function = TypeVar("Function", bound=Callable[..., Any])

_warn_once = functools.cache(warn)
_ROOT = Path(__file__).parents[2]
# Kernels never allocate, so they need no reference counts (_nrt), which are slow.
_OPTIONS = {"error_model": "numpy", "_nrt": False}


@functools.cache
def _read(module: str) -> tuple[bytes, frozenset[str]]:
    """A module's source, and what it imports from this package."""
    stem = _ROOT.joinpath(*module.split("."))
    path = next((path for path in (stem / "__init__.py", stem.with_suffix(".py")) if path.exists()), None)
    if path is None:
        return b"", frozenset()
    source, package = path.read_bytes(), ".".join(path.parent.relative_to(_ROOT).parts)
    return source, frozenset(name for name in imported_names(ast.parse(source), package) if name.startswith("soccer."))


@functools.cache
def _fingerprint(module: str) -> str:
    """A hash of a module and all it imports: numba alone misses edits to helpers in other files."""
    found, waiting = set(), {module}
    while waiting:
        found |= waiting
        waiting = {name for importer in waiting for name in _read(importer)[1]} - found
    return hashlib.sha256(b"".join(_read(name)[0] for name in sorted(found))).hexdigest()[:16]


@functools.cache
def _cache_root() -> Path:
    return Path(os.environ.get("SOCCER_CACHE_DIR") or platformdirs.user_cache_dir("garule-soccer")).absolute()


def read_cached(name: str) -> bytes | None:
    """What `write_cached` was given, unless it is missing or damaged."""
    with suppress(OSError):
        content = (_cache_root() / name).read_bytes()
        if content[:32] == hashlib.sha256(content[32:]).digest():
            return content[32:]
    return None


def write_cached(name: str, content: bytes) -> None:
    path = _cache_root() / name
    partial = path.with_name(f"{uuid.uuid4().hex}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(hashlib.sha256(content).digest() + content)
        partial.replace(path)
    except OSError as error:
        with suppress(OSError):
            partial.unlink()
        _warn_once(f"{_cache_root()}: cannot save compiled code ({error.strerror}); set SOCCER_CACHE_DIR")


class _Cache(caching.NullCache):  # type: ignore[misc]
    """A file for each signature. numba's own cache raises or crashes on a damaged file."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._stem = f"{_fingerprint(function.__module__)}/{function.__module__}.{function.__name__}"

    def _name(self, signature: Any, generator: Any) -> str:
        key = signature, generator.magic_tuple(), sys.version, numba.__version__, numba.config.BOUNDSCHECK, WIDTH
        return f"{self._stem}-{hashlib.sha256(repr(key).encode()).hexdigest()[:16]}"

    def load_overload(self, signature: Any, context: Any) -> Any:
        if content := read_cached(self._name(signature, context.codegen())):
            return compiler.CompileResult._rebuild(context, *pickle.loads(content))
        _warn_once("Compiling for this machine: up to half a minute, and only once.")
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        if not result.library.has_dynamic_globals:  # those are addresses in this process
            write_cached(self._name(signature, result.codegen), serialize.dumps(result._reduce()))


def kernel(function: Function) -> Function:
    """Compile on first use, and keep the result in the user's cache folder."""
    dispatcher = numba.njit(nogil=True, no_cfunc_wrapper=True, **_OPTIONS)(function)
    dispatcher._cache = _Cache(function)
    return cast(Function, dispatcher)


class _Unfinished(codegen.JITCodeLibrary):  # type: ignore[misc]
    """Code that is only ever linked into other code. numba would optimise and assemble it again at every level."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


def _linked(function: Function, inline: bool) -> Function:
    @functools.cache
    def compiled(arguments: tuple[Any, ...]) -> Any:
        flags, context = compiler.Flags(), cpu_target.target_context
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
        flags.error_model, flags.forceinline, flags.nrt = "numpy", inline, False
        library = _Unfinished(context.codegen(), function.__name__)
        return compiler.compile_extra(cpu_target.typing_context, context, function, arguments, None, flags, {}, library)

    class Template(templates.AbstractTemplate):  # type: ignore[misc]
        key = staticmethod(function)

        def generic(self, arguments: Any, _: Any) -> Any:
            return compiled(tuple(map(numba.types.unliteral, arguments))).signature

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        result = compiled(tuple(signature.args))
        context.add_linking_libs([result.library])
        return context.call_internal(builder, result.fndesc, signature, values)

    templates.infer_global(function, numba.types.Function(Template))
    numba.extending.lower_builtin(function, numba.types.VarArg(numba.types.Any))(lower)
    return function


def helper(function: Function) -> Function:
    """A kernel that only other kernels call. It is inlined into them, and cached with them."""
    return _linked(function, inline=True)


def subroutine(function: Function) -> Function:
    """A helper that is too large or too seldom run to inline, which would slow the compiler."""
    return _linked(function, inline=False)


class _Entry(int):
    """The address of a C function. Another process that unpickles it gets its own."""

    function: Callable[..., None]
    compiled: Any  # keeps the code alive

    def __new__(cls, function: Callable[..., None]) -> Self:
        signature = (numba.intp,) * function.__code__.co_argcount, numba.void
        compiled: Any = ccallback.CFunc(function, signature, locals={}, options=dict(_OPTIONS))
        compiled._cache = _Cache(function)
        compiled.compile()
        entry = super().__new__(cls, compiled.address)
        entry.function, entry.compiled = function, compiled
        return entry

    def __reduce__(self) -> tuple[Any, ...]:
        return entry_address, (self.function,)


@functools.cache
def entry_address(function: Callable[..., None]) -> int:
    """Compile a function of addresses as a C function, for `call`."""
    return _Entry(function)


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
