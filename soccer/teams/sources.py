"""What comes with a TEAM argument besides the team: the files behind it, and the arena that it was made on."""

import functools
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from soccer.formats import files
from soccer.formats.errors import SoccerError, warn
from soccer.game.arena import Arena, ArenaLike, built_in_arenas, load_arena
from soccer.teams.players import name_of
from soccer.teams.python.team import SourceTeam
from soccer.teams.references import TeamLike, arena_of, entrant, run_of, team_file
from soccer.teams.stored import StoredTeam

_built_in = functools.cache(load_arena)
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
    path = team_file(team) if isinstance(team, str | os.PathLike) else None
    if isinstance(team, StoredTeam):
        named = team._arena
    else:  # a run may have no champion yet, and a Python file is not run for this
        is_file = path and not run_of(team) and files.exists(path) and path.suffix.lower() not in (".gz", ".py")
        named = arena_of(team, entrant(team) if is_file or isinstance(team, Mapping) else team)
    try:
        return None if named is None else _built_in(named) if isinstance(named, str) else load_arena(named)
    except SoccerError as error:
        raise SoccerError(f"{path or name_of(team)}: arena: {error}") from None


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
        yield built_in_arenas().get(arena.strip().lower(), Path(arena))
    for team in teams:
        if ".py:" in team.lower() and isinstance(found := entrant(team), SourceTeam):
            yield from (found.path.parent / name for name in found.sources)
        elif path := team_file(team):
            yield path
            if (
                path.suffix.lower() == ".json"
                and files.exists(path)
                and isinstance(named := arena_of(team, entrant(team)), Path)
            ):
                yield named
        if run := run_of(team):
            yield from (path for pattern in _RUN_FILES for path in run.glob(pattern))
