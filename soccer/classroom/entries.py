"""A class's folder: which of its files are entries, and what they are called. No Python file is run here."""

import ast
import os
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from soccer.classroom.hand_ins import Pupil, is_archive, listed, pupil_of
from soccer.classroom.staging import PUPIL_ROOM, Staging
from soccer.classroom.submission import Scripts, is_file, is_run, is_test, parsed, team_within
from soccer.formats import files, limits
from soccer.formats.errors import SoccerError
from soccer.formats.fields import to_name
from soccer.teams.built_in import built_in_name
from soccer.teams.interface import Contestant
from soccer.teams.python.team import NO_TEAM
from soccer.teams.references import entrant

STANDINGS_FILE = "standings.csv"
_HANDED_IN = {  # what a pupil may hand in, rightly or not
    *(".json", ".py", ".zip", ".ipynb", ".pyc", ".rar", ".7z", ".tar", ".gz", ".tgz"),
    *(".pdf", ".doc", ".docx", ".odt", ".pages", ".rtf"),
}


@dataclass(frozen=True)
class PythonFile(Contestant):
    """A Python team that has not been imported. An empty `class_name` stands for the file's one team class."""

    name: str
    path: Path  # absolute, since a team may change its working directory
    shown: str  # the path as the user knows it
    class_name: str = ""
    home: Path | None = None  # its working directory, if not the user's
    # Names that it imports and that other entries have: a library of that name comes first.
    rivals: tuple[str, ...] = ()

    @property
    def is_confined(self) -> bool:
        return True

    def renamed(self, name: str) -> "PythonFile":
        return replace(self, name=name)


@dataclass(frozen=True)
class Entry:
    """`file` is where it came from. Without a team, `fault` says why."""

    name: str
    file: str
    team: Contestant | None
    fault: str = ""
    handed_in: bool = False  # found in a class's folder, not named on the command line


class Skipped(NamedTuple):
    file: str
    reason: str


def is_class(argument: str) -> bool:
    """A zip, or any folder but a run."""
    path = Path(argument)
    if built_in_name(argument) or not files.exists(path):
        return False
    return is_archive(path) or (path.is_dir() and not is_run(path))


def python_file(argument: str) -> PythonFile | None:
    found = re.fullmatch(r"(.+\.py)(?::(\w*))?", argument, re.IGNORECASE | re.DOTALL)
    if not found:
        return None
    return PythonFile(found[2] or to_name(Path(found[1]).stem), Path(found[1]).absolute(), found[1], found[2] or "")


def named_entry(argument: str) -> Entry:
    """A TEAM argument, under the team's own name."""
    if source := python_file(argument):
        return Entry(source.name, argument, source)
    try:
        team = entrant(argument)
    except SoccerError as error:
        return Entry(to_name(argument), argument, None, str(error))
    return Entry(team.name, argument, team)


def entries_in(source: Path, scratch: Path) -> tuple[list[Entry], list[Skipped]]:
    """Each is named by its pupil, file or folder; where two files would share a name, with the suffix.

    What has to be unpacked goes under the absolute path `scratch`, which must last as long as the entries play.
    """
    with (staging := Staging(scratch)).in_warnings():
        return _entries_in(source, staging)


def _entries_in(source: Path, staging: Staging) -> tuple[list[Entry], list[Skipped]]:
    paths = listed(staging.unpacked(source) if is_archive(source) else source)
    while is_archive(source) and len(paths) == 1 and paths[0].is_dir() and not pupil_of(paths[0]):
        paths = listed(paths[0])  # the folder was zipped whole
    groups, skipped = defaultdict[Pupil | Path, list[Path]](list), []
    scripts = Scripts(paths)
    for path in paths:
        if not (pupil := pupil_of(path)) and (reason := _no_entry(path, paths, scripts)):
            skipped.append(Skipped(staging.shown(path), reason))
        else:
            groups[pupil or path].append(path)
    counts, entries = Counter(_name(owner).casefold() for owner in groups), []
    for owner, own in groups.items():
        name, staging.room = _name(owner), PUPIL_ROOM
        name = to_name(owner.name) if counts[name.casefold()] > 1 else name
        try:
            team = _team(name, owner if isinstance(owner, Path) else staging.gathered(own), staging)
            if isinstance(team, PythonFile):
                imported = scripts.imports.get(own[0], {})
                team = replace(
                    team, rivals=tuple(it.stem for it in scripts.teams if it.name in imported and it != owner)
                )
            entries.append(Entry(name, staging.shown(own[0]), team, handed_in=True))
        except SoccerError as error:
            entries.append(Entry(name, staging.shown(own[0]), None, staging.shown(error), handed_in=True))
    return entries, skipped


def renamed(entry: Entry, name: str) -> Entry:
    """The team takes the name too, for replays."""
    return replace(entry, name=name, team=entry.team and entry.team.renamed(name[: limits.NAME_LENGTH]))


def _is_folder(path: Path) -> bool:
    return files.exists(path) and path.is_dir()


def _name(owner: Pupil | Path) -> str:
    whole = isinstance(owner, Pupil) or _is_folder(owner)
    return to_name(owner.name if whole else Path(owner.name).stem) or to_name(owner.name)


def _no_entry(path: Path, beside: Sequence[Path], scripts: Scripts) -> str:
    """Why something in a class's folder is no pupil's entry, if it is not."""
    if path not in scripts.teams and (users := [user for user in scripts.importers(path) if user in scripts.teams]):
        return f"it is a helper of {users[0].name}"
    if is_test(path) and len(scripts.imports.get(path, ())) > 1:
        return "it is a test"
    if _is_folder(path):
        return "it holds a tournament's results" if files.exists(path / STANDINGS_FILE) and not _teams_in(path) else ""
    if is_file(path, ".json", ".py", ".zip"):
        return ""
    owned = any(
        other.stem == path.stem for other in beside if is_file(other, ".json", ".py", ".zip") or _is_folder(other)
    )
    if _HANDED_IN & {suffix.lower() for suffix in path.suffixes} and os.path.isfile(path) and not owned:  # noqa: PTH113
        return ""
    return "it is not a .json, .py or .zip file"


def _teams_in(folder: Path) -> bool:
    return any(is_file(path, ".json", ".py") for path in listed(folder))


def _team(name: str, path: Path, staging: Staging) -> Contestant:
    with files.reading(path):
        file = team_within(path, staging) if _is_folder(path) or is_archive(path) else path
    if not files.exists(file):
        raise SoccerError(f"{file}: no such file; hand it in again")
    if is_file(file, ".json"):
        return entrant(file)
    if not is_file(file, ".py"):
        kind = "a notebook" if is_file(file, ".ipynb") else "this kind of file"
        raise SoccerError(f"{file}: {kind} cannot play; hand in the team as a .py or .json file, or a .zip of them")
    tree = parsed(files.read_bytes(file))
    if tree and not any(isinstance(node, ast.ClassDef) for node in ast.walk(tree)):
        raise SoccerError(f"{file}: {NO_TEAM}")  # it may be any script, so it is not run
    home = staging.new_folder() if file == path else file.parent.absolute()  # never a folder that entries share
    return PythonFile(name, file.absolute(), staging.shown(file), home=home)
