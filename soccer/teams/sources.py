"""What comes with a TEAM argument besides the team: the files behind it, and the arena that it was made on."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from soccer.formats import documents, files
from soccer.formats.errors import SoccerError, warn
from soccer.game.arena import Arena, ArenaLike, arena_file, load_arena
from soccer.teams.kinds import KINDS, arena_named_by
from soccer.teams.program import TeamFile
from soccer.teams.python.team import SourceTeam
from soccer.teams.references import TeamLike, entrant, run_of, team_file

_RUN_FILES = (
    "champion.json",
    "playbook.json",
    "*.toml",
    "*.json.gz",
    "history.csv",
    "run.lock",
    "champions/*",
    "opponents/**/*",
)


def brought_arena(team: TeamLike) -> Arena | None:
    """A run may have no champion yet, and a Python file is not run for this."""
    if run := run_of(team):
        return load_arena(run / "arena.toml")
    path = team_file(team) if isinstance(team, str | os.PathLike) else None
    if path and (not files.exists(path) or path.suffix.lower() in (".gz", ".py")):
        return None
    if not isinstance(found := entrant(team), TeamFile):
        return None
    try:
        named = arena_named_by(found, path.parent if path else Path())
        return load_arena(named) if named else None
    except SoccerError as error:
        raise SoccerError(f"{path or found.name}: arena: {error}") from None


def arena_for(teams: Iterable[TeamLike], given: ArenaLike | None) -> Arena:
    """The arena given, or else the one that the teams bring, or else the default."""
    if given is not None:
        return load_arena(given)
    brought = list(dict.fromkeys(arena for team in teams if (arena := brought_arena(team))))
    if len(brought) > 1:
        names = ", ".join(arena.name for arena in brought)
        warn(f"These teams were made on different arenas ({names}), so they play on standard; --arena chooses another.")
    return brought[0] if len(brought) == 1 else load_arena()


def input_files(teams: Iterable[str], arena: str | None) -> Iterator[Path]:
    """The files that these arguments stand for. A run stands for all of its own."""
    if arena is not None:
        yield arena_file(arena)
    for team in teams:
        if ".py:" in team.lower() and isinstance(found := entrant(team), SourceTeam):
            yield from (found.path.parent / name for name in found.sources)
        elif path := team_file(team):
            yield path
            if path.suffix.lower() == ".json" and files.exists(path):
                named = arena_named_by(documents.load(path, KINDS, "a team"), path.parent)
                yield from [named] if isinstance(named, Path) else []
        if run := run_of(team):
            yield from (path for pattern in _RUN_FILES for path in run.glob(pattern))
