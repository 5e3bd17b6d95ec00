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
from soccer.game.vocabulary import Team
from soccer.teams.built_in import BUILT_IN, built_in_file, built_in_name, built_in_team
from soccer.teams.interface import Contestant
from soccer.teams.kinds import KINDS, load_team_file, with_named_arena
from soccer.teams.players import name_of
from soccer.teams.program import Entrant, TeamFile
from soccer.teams.python.team import PythonTeam, SourceTeam, decides
from soccer.teams.rules.schema import RuleSet
from soccer.teams.stored import StoredTeam, document_of

CHAMPION_FILE, PLAYBOOK_FILE = "champion.json", "playbook.json"
_MEMBER = re.compile(r"(.+\.json):([0-9]{1,9})", re.IGNORECASE)  # one team of a playbook
RUN_MARKS = "config.toml", "arena.toml"  # a folder with both is a run

TeamLike = str | os.PathLike[str] | Mapping[str, Any] | Contestant | Team


def load_team(team: str | os.PathLike[str] | Mapping[str, Any]) -> StoredTeam | SourceTeam:
    """A built-in team by name, a team file, a run folder's champion, `mine.py:Name`, or a file's dict."""
    found = entrant(team)
    return cast(SourceTeam, found.code) if isinstance(found, PythonTeam) else StoredTeam(found.document("load_team"))


def entrant(team: TeamLike) -> Contestant:
    """Whatever users may give as a team, in the form that plays fastest."""
    if isinstance(team, Contestant):
        return team
    if isinstance(team, str | os.PathLike):
        return _named(team)
    if isinstance(team, type):
        raise SoccerError(f"{team.__name__} is a class; pass an instance, {team.__name__}()")
    if decides(team):
        return document_of(team) if type(team) is StoredTeam else PythonTeam(cast(Team, team), name_of(team))
    if isinstance(team, Mapping):
        return with_named_arena(documents.load_dict(team, "team", KINDS, "a team"), Path())
    raise SoccerError(f"{quoted(team)} is not a team; give a name, a path, a dict or an object with a decide() method")


def team_document(team: TeamLike, purpose: str) -> TeamFile:
    return entrant(team).document(purpose)


def rule_set(team: TeamLike, purpose: str) -> RuleSet:
    found = team_document(team, purpose)
    if count := len(found.members):
        raise SoccerError(f"{purpose} applies to rule sets; name one of this file's {count}, as in FILE.json:0")
    if not found.rule_set:
        raise SoccerError(f"{purpose} applies to rule sets, and '{found.name}' is a team of kind '{found.kind}'")
    return found.rule_set


def as_genome(team: Entrant) -> Entrant:
    """For those who send a team to workers thousands of times. A genome stays as it is."""
    return team.portable() if isinstance(team, Contestant) else team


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


def _named(team: str | os.PathLike[str]) -> Contestant:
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
    if int(member[2]) >= (count := len(document.members)):
        raise SoccerError(
            f"{team}: this file holds {counted(count, 'team')}, numbered from 0; give one, or the file alone"
        )
    chosen, _ = document.members[int(member[2])]
    return with_named_arena(chosen.model_copy(update={"arena": chosen.arena or document.arena}), path.parent)
