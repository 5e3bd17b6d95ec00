"""Which of a pupil's files is the team that they submit. Where that is unclear, none is. No Python file is run here."""

import ast
import os
import re
import warnings
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from soccer.classroom.hand_ins import is_archive, listed
from soccer.classroom.staging import Staging
from soccer.formats import files
from soccer.formats.errors import SoccerError
from soccer.teams.python.neighbours import gather
from soccer.teams.references import CHAMPION_FILE, RUN_MARKS, entrant

_DEPTH = 5  # of folders and zips within an entry
_RUN_PARTS = *RUN_MARKS, "checkpoint.json.gz", "history.csv", "champions", "opponents"
_CLASS = re.compile(rb"^[ \t]*class[ \t]+(\w+)", re.MULTILINE)
_TEST = re.compile(r"tests?|conftest|tests?_.*|.*_tests?", re.IGNORECASE)


def is_run(folder: Path) -> bool:
    """One such name may be a pupil's."""
    return sum(files.exists(folder / name) for name in _RUN_PARTS) >= 2


def is_test(path: Path) -> bool:
    return bool(_TEST.fullmatch(path.stem))


def is_file(path: Path, *suffixes: str) -> bool:
    """A broken link counts, so that it is reported; a pipe does not, since reading it would never end."""
    return path.suffix.lower() in suffixes and (not files.exists(path) or path.is_file())


def parsed(source: bytes) -> ast.Module | None:
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError), warnings.catch_warnings(action="ignore"):
        return ast.parse(source)
    return None


class Scripts:
    """The Python files among `paths`: which import which, and which look like teams."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self.sources: dict[Path, bytes] = {}
        self.imports: dict[Path, dict[str, bytes]] = {}
        for path in (path for path in paths if is_file(path, ".py")):
            self.sources[path], self.imports[path] = b"", {}
            with suppress(SoccerError, RecursionError, MemoryError), warnings.catch_warnings(action="ignore"):
                self.sources[path] = files.read_bytes(path)
                self.imports[path] = gather(self.sources[path], path.absolute())
        self.teams = [path for path in self.sources if self._has_team(path)]

    def importers(self, path: Path) -> list[Path]:
        """Of a module, or of anything in a package."""
        return [
            other
            for other, names in self.imports.items()
            if other != path and any(name.partition("/")[0] == path.name for name in names)
        ]

    def extends(self, path: Path, sources: Sequence[bytes]) -> bool:
        bases = b"|".join(name for text in sources for name in _CLASS.findall(text))
        return bool(bases and re.search(rb"class\s+\w+\s*\([^)]*\b(%s)\b" % bases, self.sources[path]))

    def _has_team(self, path: Path) -> bool:
        """It has a class with a `decide` of its own, or one that extends a class from a neighbour with one."""
        deciding = [text for text in self.imports[path].values() if re.search(rb"def\s+decide\b", text)]
        own = self.sources[path]
        return bool(own in deciding and _CLASS.search(own)) or self.extends(path, deciding)

    def outermost(self) -> list[Path]:
        """The teams, less those that are part of another."""
        teams = [path for path in self.teams if not is_test(path)]

        def serves(part: Path, whole: Path) -> bool:
            if whole not in self.importers(part):
                return False
            spars = re.search(rb"\b(play|tournament)\(", self.sources[whole])
            return whole.stem == "main" or (not spars and self.extends(whole, [self.sources[part]]))

        return [part for part in teams if not any(serves(part, whole) for whole in teams)]


def _named_team(path: Path) -> bool:
    return path.name.lower().partition(".")[0] == "team"


def _is_chosen(path: Path) -> bool:
    """Called team.json or team.py, which is how a pupil says what is to play."""
    return path.stem.lower() == "team" and is_file(path, ".py", ".json")


def _loads(path: Path) -> bool:
    with suppress(SoccerError):
        return bool(entrant(path))
    return False


def _attempt(path: Path, beside_python: bool) -> bool:
    """Whether a file that is no working team may have been meant as one."""
    if not is_file(path, ".py", ".json"):
        return _named_team(path) and bool({".ipynb", ".py", ".json"} & set(path.suffixes))
    with suppress(SoccerError):
        text = files.read_bytes(path)
        if path.suffix.lower() == ".py":
            return _named_team(path) or not parsed(text) or bool(_CLASS.search(text) and b"Order" in text)
        return _named_team(path) or b"actions" in text or not (beside_python or text.startswith(b"["))
    return True


def team_within(folder: Path, staging: Staging, depth: int = _DEPTH) -> Path:
    """The file of a folder's or zip's one team; failing that, a file whose fault is worth reporting."""
    teams, others = _found(folder, staging, depth)
    if len(teams) > 1:
        names = " and ".join(os.path.relpath(staging.shown(path), Path(staging.shown(folder))) for path in teams)
        raise SoccerError(f"{folder}: it holds the teams {names.replace('../', '')}; keep one")
    if not teams and not others:
        raise SoccerError(f"{folder}: it holds no .json or .py file; hand in a team")
    return (teams or others)[0]


def _found(folder: Path, staging: Staging, depth: int) -> tuple[list[Path], list[Path]]:
    """Teams, and other files that come near. A chosen file wins over all beside it, below it, and not chosen above."""
    folder = staging.unpacked(folder) if is_archive(folder) else folder
    scripts = Scripts(paths := listed(folder))
    if chosen := list(filter(_is_chosen, paths)):
        code = _code_of([path for path in chosen if path in scripts.teams], scripts)
        return [path for path in chosen if path in scripts.teams or os.fsencode(path.name) not in code], []
    run = is_run(folder)
    teams = [] if run else scripts.outermost()
    code = _code_of(teams, scripts)
    loose = [  # neither a team's helper nor its data
        path
        for path in paths
        if not (path in scripts.teams or is_test(path) or set(scripts.importers(path)) & set(teams))
        and (path.is_dir() or os.fsencode(path.name) not in code)
        and (not run or ((path.is_dir() or is_archive(path)) and path.name not in _RUN_PARTS))
    ]
    tables = [folder / CHAMPION_FILE] if run else [path for path in loose if is_file(path, ".json") and _loads(path)]
    attempts = [path for path in loose if path not in tables and _attempt(path, bool(teams))]
    teams += tables
    inner = {}
    for path in loose if depth else ():
        if path.is_dir() or is_archive(path):
            needed = not teams or _named_team(path)  # or else it may be anything, such as a model's weights
            with suppress(*() if needed else (SoccerError,)):
                inner[path] = _found(path, staging, depth - 1)
    if chosen := [team for more, _ in inner.values() for team in more if _is_chosen(team)]:
        return chosen, []
    if teams and attempts:
        return [min(attempts, key=lambda path: not _named_team(path))], []
    rivals = [found for path, found in inner.items() if not teams or _named_team(path)]
    others = attempts + [path for path in paths if is_file(path, ".py", ".json", ".ipynb")]
    return teams + [team for more, _ in rivals for team in more], others + [one for _, near in rivals for one in near]


def _code_of(teams: Sequence[Path], scripts: Scripts) -> bytes:
    return b"".join(text for path in teams for text in scripts.imports[path].values())
