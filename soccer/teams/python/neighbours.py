"""A Python team's file and the modules beside it, imported as a package that no other team shares."""

import ast
import builtins
import functools
import importlib
import importlib.util
import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any

from soccer.formats import files
from soccer.formats.imports import imported_names

_TEAM = "__team__"  # the module of the team's own file, whose name need not be one that Python can import


def gather(source: bytes, path: Path) -> dict[str, bytes]:
    """The file, and all that it imports from beside it, inside functions too."""
    sources, waiting = {path.name: source}, [path.name]
    while waiting:
        file = waiting.pop()
        try:
            tree = ast.parse(sources[file])
        except (SyntaxError, ValueError):
            continue  # running it tells the user, with the line
        for name in (*imported_names(tree, ".".join(file.split("/")[:-1])), *_named_in_calls(tree)):
            parts = name.split(".")
            for depth in range(1, len(parts) + 1) if _is_beside(path.parent, parts[0]) else ():
                found = _file_in(path.parent, "/".join(parts[:depth]))
                if found and found not in sources:
                    sources[found] = files.read_bytes(path.parent / found)
                    waiting.append(found)
    return sources


def _named_in_calls(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        match node:
            case ast.Call(func=ast.Name(id=called) | ast.Attribute(attr=called), args=[ast.Constant(str(name)), *_]):
                if called in ("import_module", "__import__"):
                    yield name


def _candidates(stem: str) -> tuple[str, str]:
    return f"{stem}/__init__.py", f"{stem}.py"


def _file_in(folder: Path, stem: str) -> str | None:
    return next((file for file in _candidates(stem) if files.exists(folder / file)), None)


def _is_beside(folder: Path, name: str) -> bool:
    """As for a script: a file beats a library unless that is in use already, and a bare folder beats nothing."""
    loaded = sys.modules.get(name)
    installed = "-packages" in str(getattr(loaded, "__file__", ""))
    if not name or (loaded and (installed or name in ("soccer", "__main__") or name in sys.stdlib_module_names)):
        return False
    if _file_in(folder, name):
        return True
    if not files.exists(folder / name) or not (folder / name).is_dir():
        return False
    spec = getattr(loaded, "__spec__", None) if loaded else importlib.util.find_spec(name)
    return spec is None or spec.origin is None


class TeamPackage:
    """Finds and loads the modules of the package `name`: from `sources`, or else from the team's folder.

    Their `import helper` means `name.helper`, whenever it runs, because they get an `__import__` of their own.
    """

    def __init__(self, name: str, path: Path, sources: Mapping[str, bytes]) -> None:
        self.name, self.path, self.sources = name, path, dict(sources)
        self._owns = functools.cache(self._is_neighbour)
        self._importlib = ModuleType("importlib")
        vars(self._importlib).update(
            import_module=self._import_module, __getattr__=functools.partial(getattr, importlib)
        )

    @contextmanager
    def running(self) -> Iterator[ModuleType]:
        """The module of the team's own file."""
        sys.path.append(folder := str(self.path.parent))  # for extension modules; last, so that it hides no library
        try:
            yield self._module(_TEAM)
        finally:
            sys.path.remove(folder)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        package, _, inner = name.partition(".")
        if package != self.name:
            return None
        stem, folder = inner.replace(".", "/"), self.path.parent
        file = self.path.name if inner == _TEAM else self._file(stem) if inner else None
        if inner and not file and not self._holds(stem):
            return None
        spec = ModuleSpec(name, self, origin=file and str(folder / file), loader_state=file)  # type: ignore[arg-type]
        spec.has_location = file is not None
        if file in (None, f"{stem}/__init__.py"):
            spec.submodule_search_locations = [str(folder / stem)]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        """Python's own kind of module will do."""

    def exec_module(self, module: Any) -> None:
        if file := module.__spec__.loader_state:
            module.__builtins__ = vars(builtins) | {"__import__": self._import}
            exec(compile(self.sources[file], module.__file__, "exec", dont_inherit=True), vars(module))

    def _file(self, stem: str) -> str | None:
        file = next((file for file in _candidates(stem) if file in self.sources), None)
        if file is None and (file := _file_in(self.path.parent, stem)):  # its name was computed
            self.sources[file] = files.read_bytes(self.path.parent / file)
        return file

    def _holds(self, stem: str) -> bool:
        return any(file.startswith(f"{stem}/") for file in self.sources)

    def _is_neighbour(self, name: str) -> bool:
        loaded, folder = sys.modules.get(name), self.path.parent
        file = getattr(loaded, "__file__", None) if getattr(loaded, "__name__", None) == name else None
        if file and os.path.realpath(file) in (os.path.realpath(folder / own) for own in _candidates(name)):
            return False  # the user's program has imported this very file, and shares it with the team
        carried = f"{name}.py" in self.sources.keys() - {self.path.name} or self._holds(name)
        return carried or _is_beside(folder, name)

    def _module(self, name: str) -> ModuleType:
        try:
            builtins.__import__(f"{self.name}.{name}")
        except ModuleNotFoundError as error:
            error.msg = error.msg.replace(f"{self.name}.", "")
            raise
        return sys.modules[f"{self.name}.{name}"]

    def _import_module(self, name: str, package: str | None = None) -> ModuleType:
        if name.startswith("."):
            name = importlib.util.resolve_name(name, package)
        return self._module(name) if self._owns(name.partition(".")[0]) else importlib.import_module(name)

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Sequence[str] | None = (), level: int = 0
    ) -> ModuleType:
        top = name.partition(".")[0]
        if level or not self._owns(top):
            found = builtins.__import__(name, globals, locals, fromlist, level)
            return self._importlib if found is importlib else found
        module = self._module(name)
        if fromlist == [] and getattr(sys.modules.get(name), "__name__", None) != name:
            sys.modules[name] = module  # C code, such as pickle's, asks this way and then looks there
        return builtins.__import__(module.__name__, fromlist=fromlist) if fromlist else self._module(top)


_packages: dict[str, TeamPackage] = {}


def team_package(name: str, path: Path, sources: Mapping[str, bytes]) -> TeamPackage:
    """There is one for each name in a process."""
    package = _packages.setdefault(name, new := TeamPackage(name, path, sources))
    if package is new:
        sys.meta_path.insert(0, package)
    return package
