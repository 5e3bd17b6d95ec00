"""What a TEAM argument can mean."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, cast

from soccer.formats import documents, files
from soccer.formats.errors import SoccerError, quoted, suggestion
from soccer.formats.words import counted
from soccer.game.arena import load_arena
from soccer.teams.built_in import BUILT_IN, built_in_file, built_in_name, built_in_team
from soccer.teams.kinds import KINDS, load_team_file, with_named_arena
from soccer.teams.playbook import Playbook
from soccer.teams.players import name_of
from soccer.teams.program import Compiled, Entrant, TeamFile
from soccer.teams.python.team import SourceTeam
from soccer.teams.rules.schema import RuleSet
from soccer.teams.stored import StoredTeam, document_of

CHAMPION_FILE, PLAYBOOK_FILE = "champion.json", "playbook.json"
_MEMBER = re.compile(r"(.+\.json):([0-9]{1,9})", re.IGNORECASE)  # one team of a playbook
RUN_MARKS = "config.toml", "arena.toml"  # a folder with both is a run

TeamLike = str | os.PathLike[str] | Mapping[str, Any] | Entrant


def load_team(team: str | os.PathLike[str] | Mapping[str, Any]) -> StoredTeam | SourceTeam:
    """A built-in team by name, a team file, a run folder's champion, `mine.py:Name`, or a file's dict."""
    found = entrant(team)
    return StoredTeam(found) if isinstance(found, TeamFile) else cast(SourceTeam, found)


def entrant(team: TeamLike) -> Entrant:
    """Whatever users may give as a team, in the form that plays fastest."""
    if isinstance(team, str | os.PathLike):
        return _named(team)
    if isinstance(team, Mapping) and not hasattr(team, "decide"):
        return with_named_arena(documents.load_dict(team, "team", KINDS, "a team"), Path())
    if isinstance(team, type):
        raise SoccerError(f"{team.__name__} is a class; pass an instance, {team.__name__}()")
    if not isinstance(team, Compiled) and not callable(getattr(team, "decide", None)):
        raise SoccerError(
            f"{quoted(team)} is not a team; give a name, a path, a dict or an object with a decide() method"
        )
    return document_of(team) or cast(Entrant, team)


def as_genome(team: Entrant) -> Entrant:
    """The same team in the form that is quickest to send to a worker, for those who send it thousands of times."""
    return team.genome() if isinstance(team, RuleSet | Playbook) else team


def team_document(team: TeamLike, purpose: str) -> TeamFile:
    found = entrant(team)
    if not isinstance(found, TeamFile):
        raise SoccerError(f"{purpose} does not apply to the Python team '{name_of(found)}'; give a team file")
    return found


def rule_set(team: TeamLike, purpose: str) -> RuleSet:
    found = team_document(team, purpose)
    if isinstance(found, Playbook):
        raise SoccerError(
            f"{purpose} applies to rule sets; name one of this file's {len(found.teams)}, as in FILE.json:0"
        )
    if not isinstance(found, RuleSet):
        raise SoccerError(f"{purpose} applies to rule sets, and '{found.name}' is a team of kind '{found.kind}'")
    return found


def team_file(team: str | os.PathLike[str]) -> Path | None:
    """The file that a name or path stands for."""
    if name := built_in_name(team):
        return built_in_file(name)
    path = Path(member[1] if (member := _MEMBER.fullmatch(os.fspath(team))) else team)
    return path / CHAMPION_FILE if files.exists(path) and path.is_dir() else path


def run_of(team: object) -> Path | None:
    """The run folder that a TEAM argument is, or is a champion of."""
    path = team_file(team) if isinstance(team, str | os.PathLike) else None
    if path is None:
        return None
    path = Path(os.path.realpath(path))
    on_top = path.name in (CHAMPION_FILE, PLAYBOOK_FILE)
    folder, is_champion = path.parent if on_top else path.parent.parent, on_top or path.parent.name == "champions"
    return folder if is_champion and all(files.exists(folder / name) for name in RUN_MARKS) else None


def _named(team: str | os.PathLike[str]) -> Entrant:
    if name := built_in_name(team):
        return built_in_team(name)
    if in_python := re.fullmatch(r"(.+\.py)(?::(\w*))?", os.fspath(team), re.IGNORECASE):
        source = Path(in_python[1])
        if not in_python[2]:
            raise SoccerError(f"{source}: name the team in it, as in {source}:MyTeam")
        return SourceTeam(files.read_bytes(source), source, in_python[2])
    path = team_file(team)
    if path is None or not files.exists(path):
        if path is not None and path.parent == Path(team):
            raise SoccerError(f"{team}: this folder has no {CHAMPION_FILE}; give a run past its first generation")
        raise SoccerError(f"{team}: no such file or built-in team; {suggestion(str(team), BUILT_IN)}")
    document = load_team_file(path)
    if run := run_of(path):
        document = document.model_copy(update={"arena": load_arena(run / "arena.toml")})
    if not (member := _MEMBER.fullmatch(os.fspath(team))):
        return document
    count = len(document.teams) if isinstance(document, Playbook) else 0
    if not isinstance(document, Playbook) or int(member[2]) >= count:
        raise SoccerError(
            f"{team}: this file holds {counted(count, 'team')}, numbered from 0; give one, or the file alone"
        )
    chosen = document.teams[int(member[2])]
    return with_named_arena(chosen.model_copy(update={"arena": chosen.arena or document.arena}), path.parent)
