"""A class from a user's Python file, as a team."""

import ast
import copy
import functools
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from types import ModuleType
from typing import Any, Self, cast

from soccer.formats.errors import SoccerError, suggestion
from soccer.game.senses import Reading
from soccer.game.vocabulary import Order, Team
from soccer.jit import derive_seed
from soccer.teams.interface import Contestant
from soccer.teams.program import Entrant, MatchInfo
from soccer.teams.python.guards import described, team_output
from soccer.teams.python.neighbours import TeamPackage, gather, team_package

NO_TEAM = "it has no team; define a class with a decide(self, reading) method"
_only_reading = ContextVar("only_reading", default=False)


@contextmanager
def without_running() -> Iterator[None]:
    """Python teams that are named meanwhile are read but not imported, and so cannot play."""
    token = _only_reading.set(True)
    try:
        yield
    finally:
        _only_reading.reset(token)


def decides(team: object) -> bool:
    """Whether a user's object is a team, or a class is one of teams."""
    return callable(getattr(team, "decide", None))


class PythonTeam(Contestant):
    """A user's object, which plays a tick at a time."""

    name: str = ""

    def __init__(self, code: Team, name: str) -> None:
        self._code, self.name = code, name

    @property
    def code(self) -> Team:
        return self._code

    def apart(self) -> Self:
        try:
            return copy.deepcopy(self)
        except Exception as error:
            raise SoccerError(f"team '{self.name}' cannot be copied") from error


def any_in_python(teams: Iterable[Entrant]) -> bool:
    """If none is, their matches can be played side by side, and on threads."""
    return any(isinstance(team, PythonTeam) for team in teams)


class SourceTeam(PythonTeam):
    """`mine.py:Name`. It travels to workers and into run folders as its `sources`.

    An empty name stands for the file's one team class.
    """

    def __init__(self, source: bytes, path: Path, name: str) -> None:
        sources = gather(source, path.absolute())
        key = derive_seed(repr((str(path.absolute()), name, sorted(sources.items()))))
        self.__setstate__((path, name, f"soccer_team_{key:x}", sources))

    @property
    def sources(self) -> Mapping[str, bytes]:
        """Its file and the neighbours that it imports, by POSIX path from its folder."""
        return dict(self._package.sources)

    @property
    def code(self) -> Team:
        return self

    def identity(self) -> object:
        return self.name, self.source, sorted(item for item in self.sources.items() if item[0] != self.path.name)

    def as_files(self, stem: str) -> tuple[str, Mapping[str, bytes]]:
        return f"{stem}/{self.path.name}:{self.name}", {f"{stem}/{name}": text for name, text in self.sources.items()}

    def __repr__(self) -> str:
        return f"<Python team {self.name!r} in {str(self.path)!r}>"

    def to_dict(self) -> dict[str, Any]:
        raise SoccerError(f"{self.path}: the Python team '{self.name}' is code, and has no dict; use a team file")

    def start(self, info: MatchInfo) -> object:
        return self._team.start(info) if hasattr(self._team, "start") else copy.deepcopy(self._team)

    def decide(self, reading: Reading) -> Order:
        return cast(Order, self._team.decide(reading))

    def __getstate__(self) -> tuple[Path, str, str, Mapping[str, bytes]]:
        return self._package.path, self.name, self._package.name, self.sources

    def __setstate__(self, state: tuple[Path, str, str, Mapping[str, bytes]]) -> None:
        self.path, self.name, package, sources = state
        self.source, self._package = sources[self.path.name], team_package(package, self.path.absolute(), sources)
        try:
            self._team = _parse(self.source) if _only_reading.get() else _team_in(self._package, self.name)
        except SoccerError as error:
            raise SoccerError(f"{self.path}: {error}") from error.__cause__


def _parse(source: bytes) -> Any:
    try:
        return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise SoccerError(f"it is not Python: {error}".replace("<unknown>, ", "")) from None


@functools.lru_cache(maxsize=32)
def _team_in(package: TeamPackage, name: str) -> Any:
    try:
        with team_output(), package.running() as module:
            classes = [] if name else _team_classes(module)
            found = getattr(module, classes[0] if len(classes) == 1 else name, None)
            team = found() if isinstance(found, type) else found
    except (Exception, SystemExit) as error:
        raise SoccerError(f"loading {repr(name) if name else 'it'} raised {described(error)}") from error
    if len(classes) > 1:
        raise SoccerError(f"it has the teams {' and '.join(classes)}; keep one, or start the others' names with _")
    if not name and not classes:
        raise SoccerError(NO_TEAM)
    if not decides(team):
        teams = [key for key, value in vars(module).items() if decides(value)]
        advice = suggestion(name, teams) if teams else "define a class with a decide(self, reading) method"
        raise SoccerError(f"it has no team '{name}'; {advice}")
    return team


def _team_classes(module: ModuleType) -> list[str]:
    """The classes that it defines and that can decide, less their bases. Private ones count only if all are."""
    own = {
        value: name
        for name, value in vars(module).items()
        if isinstance(value, type) and value.__module__ == module.__name__ and decides(value)
    }
    public = {team: name for team, name in own.items() if not name.startswith("_")} or own
    return [name for team, name in public.items() if not any(team in other.__mro__[1:] for other in public)]
