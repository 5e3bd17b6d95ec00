"""A class's folder: which of its files are entries, and what they are called. No Python file is run here."""

import ast
import os
import re
import warnings
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from soccer.formats import files, limits
from soccer.formats.errors import SoccerError
from soccer.formats.fields import to_name
from soccer.teams.built_in import built_in_name
from soccer.teams.players import name_of
from soccer.teams.program import Entrant
from soccer.teams.python.neighbours import gather
from soccer.teams.python.team import NO_TEAM
from soccer.teams.references import CHAMPION_FILE, RUN_MARKS, entrant

_LITTER = {"__macosx", "__pycache__", "__init__.py", "thumbs.db", "desktop.ini", "$recycle.bin", "icon\r", "venv"}
_DEPTH = 3  # of folders within an entry: unpacking an archive often adds one
_CLASS = re.compile(rb"^[ \t]*class[ \t]+(\w+)", re.MULTILINE)


@dataclass(frozen=True)
class PythonFile:
    """A Python team that has not been imported. An empty `class_name` stands for the file's one team class."""

    name: str
    path: Path
    class_name: str = ""


@dataclass(frozen=True)
class Entry:
    """`file` is where it came from. Without a team, `fault` says why."""

    name: str
    file: str
    team: Entrant | PythonFile | None
    fault: str = ""


class Skipped(NamedTuple):
    file: str
    reason: str


def is_class_folder(argument: str, alone: bool = True) -> bool:
    """Any folder but a run. Among other arguments, a folder with a champion stands for that team."""
    path = Path(argument)
    if built_in_name(argument) or not (files.exists(path) and path.is_dir()):
        return False
    return not _is_run(path) and (alone or not files.exists(path / CHAMPION_FILE))


def _is_run(folder: Path) -> bool:
    return all(files.exists(folder / mark) for mark in RUN_MARKS) or files.exists(folder / "checkpoint.json.gz")


def python_file(argument: str) -> PythonFile | None:
    found = re.fullmatch(r"(.+\.py)(?::(\w*))?", argument, re.IGNORECASE | re.DOTALL)
    return found and PythonFile(found[2] or to_name(Path(found[1]).stem), Path(found[1]), found[2] or "")


def named_entry(argument: str) -> Entry:
    """A TEAM argument, under the team's own name."""
    if source := python_file(argument):
        return Entry(source.name, argument, source)
    try:
        team = entrant(argument)
    except SoccerError as error:
        return Entry(to_name(argument), argument, None, str(error))
    return Entry(name_of(team), argument, team)


def entries_in(folder: Path) -> tuple[list[Entry], list[Skipped]]:
    """Each is named by its file or folder; where two would share a name, with the suffix."""
    paths = _listed(folder)
    scripts = _Scripts(paths)
    entries, skipped = [], []
    for path in paths:
        is_folder = files.exists(path) and path.is_dir()
        name = to_name(path.name if is_folder else path.stem) or to_name(path.name)
        try:
            if path not in scripts.teams and (users := scripts.importers(path)):
                skipped.append(Skipped(str(path), f"it is a helper of {users[0].name}"))
            elif file := _team_within(path, _DEPTH) if is_folder else _may_be_team(path) and path:
                entries.append(Entry(name, str(path), _team(name, file)))
            else:
                skipped.append(Skipped(str(path), f"it {'holds no' if is_folder else 'is not a'} .json or .py file"))
        except SoccerError as error:
            entries.append(Entry(name, str(path), None, str(error)))
    counts = Counter(entry.name.casefold() for entry in entries)
    return [
        replace(entry, name=to_name(Path(entry.file).name)) if counts[entry.name.casefold()] > 1 else entry
        for entry in entries
    ], skipped


def renamed(entry: Entry, name: str) -> Entry:
    """The team takes the name too, for replays."""
    team, short = entry.team, name[: limits.NAME_LENGTH]
    if isinstance(team, PythonFile):
        team = replace(team, name=short)
    elif copy := getattr(team, "model_copy", None):
        team = copy(update={"name": short})
    return replace(entry, name=name, team=team)


def _listed(folder: Path) -> list[Path]:
    with files.reading(folder):
        paths = [path for path in folder.iterdir() if not path.name.startswith((".", "~$"))]
    kept = [path for path in paths if path.name.lower() not in _LITTER]
    return sorted(kept, key=lambda path: (path.name.casefold(), path.name))


def _may_be_team(path: Path, suffixes: Sequence[str] = (".json", ".py")) -> bool:
    """A broken link counts, so that it is reported; a pipe does not, since reading it would never end."""
    return path.suffix.lower() in suffixes and (not files.exists(path) or path.is_file())


def _team(name: str, file: Path) -> Entrant | PythonFile:
    if not files.exists(file):
        raise SoccerError(f"{file}: no such file; hand it in again")
    if file.suffix.lower() != ".py":
        return entrant(file)
    source = files.read_bytes(file)
    if (tree := _parsed(source)) and not any(isinstance(node, ast.ClassDef) for node in ast.walk(tree)):
        raise SoccerError(f"{file}: {NO_TEAM}")  # it may be any script, so it is not run
    return PythonFile(name, file)


def _team_within(folder: Path, depth: int) -> Path | None:
    """The file of a sub-folder's one team; failing that, a file whose fault is worth reporting."""
    with files.reading(folder):
        if _is_run(folder):
            return folder / CHAMPION_FILE
        paths = _listed(folder)
        inner = [path for path in paths if path.is_dir()]
    scripts = _Scripts(paths)
    tables = [path for path in paths if _may_be_team(path, [".json"])]
    teams = [path for path in scripts.teams if not set(scripts.importers(path)) & set(scripts.teams)]
    read = b"".join(scripts.sources[path] for path in teams)  # a JSON file that the team names is its data
    teams += [path for path in tables if os.fsencode(path.name) not in read and _loads(path)]
    suspects = sorted([*scripts.sources, *tables], key=lambda path: bool(scripts.importers(path)))
    if not teams and not suspects and depth:
        teams = [found for path in inner if (found := _team_within(path, depth - 1))]
    if len(teams) > 1:
        listed = " and ".join(path.relative_to(folder).as_posix() for path in teams)
        raise SoccerError(f"{folder}: it holds the teams {listed}; keep one")
    return next(iter(teams or suspects), None)


def _loads(path: Path) -> bool:
    with suppress(SoccerError):
        return bool(entrant(path))
    return False


def _parsed(source: bytes) -> ast.Module | None:
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError), warnings.catch_warnings(action="ignore"):
        return ast.parse(source)
    return None


class _Scripts:
    """The Python files among `paths`: which import which, and which look like teams."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self.sources: dict[Path, bytes] = {}
        self._imports: dict[Path, dict[str, bytes]] = {}
        for path in (path for path in paths if _may_be_team(path, [".py"])):
            self.sources[path] = b""
            with suppress(SoccerError, RecursionError, MemoryError), warnings.catch_warnings(action="ignore"):
                self.sources[path] = files.read_bytes(path)
                self._imports[path] = gather(self.sources[path], path.absolute())
        self.teams = [path for path in self.sources if self._has_team(path)]

    def importers(self, path: Path) -> list[Path]:
        """Of a module, or of anything in a package."""
        return [
            other
            for other, names in self._imports.items()
            if other != path and any(name.partition("/")[0] == path.name for name in names)
        ]

    def _has_team(self, path: Path) -> bool:
        """It has a class with a `decide` of its own, or one that extends a class from a neighbour with one."""
        deciding = [text for text in self._imports.get(path, {}).values() if re.search(rb"def\s+decide\b", text)]
        source, bases = self.sources[path], b"|".join(name for text in deciding for name in _CLASS.findall(text))
        return bool(bases and (source in deciding or re.search(rb"class\s+\w+\s*\([^)]*\b(%s)\b" % bases, source)))
