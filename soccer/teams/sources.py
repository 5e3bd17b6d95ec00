"""The files behind TEAM arguments, which no output may replace."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from soccer.formats import documents, files
from soccer.game.arena import arena_file
from soccer.teams.kinds import KINDS, arena_named_by
from soccer.teams.python.team import SourceTeam
from soccer.teams.references import entrant, run_of, team_file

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
