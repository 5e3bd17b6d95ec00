"""The kinds of team file."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from soccer.formats import documents
from soccer.formats.errors import SoccerError, quoted
from soccer.formats.names import within
from soccer.game.arena import Arena, built_in_arenas, load_arena
from soccer.teams.interface import Contestant
from soccer.teams.nets.adaptive import AdaptiveTeam
from soccer.teams.nets.neural import NeuralTeam
from soccer.teams.planner.team import PlannerTeam
from soccer.teams.playbook import Playbook
from soccer.teams.program import TeamFile
from soccer.teams.random_team import RandomTeam
from soccer.teams.rules.schema import RuleSet
from soccer.teams.table.team import TableTeam

KINDS: dict[str, type[TeamFile]] = {
    "rules": RuleSet,
    "neural": NeuralTeam,
    "adaptive": AdaptiveTeam,
    "table": TableTeam,
    "planner": PlannerTeam,
    "switcher": Playbook,
    "random": RandomTeam,
}


def load_team_file(path: Path) -> TeamFile:
    return with_named_arena(documents.load(path, KINDS, "a team"), path.parent)


def arena_named_by(team: Contestant, folder: Path) -> Arena | str | Path | None:
    arena = team.own_arena
    return within(folder, arena, built_in_arenas()) if isinstance(arena, str) else arena


def with_named_arena(team: TeamFile, folder: Path) -> TeamFile:
    """With the arena that it names inside it. A name that leads nowhere stays, since it may yet play on another."""
    with suppress(SoccerError):
        if arena := arena_named_by(team, folder):
            return team.model_copy(update={"arena": load_arena(arena)})
    return team


def team_from_data(data: Any, source: str) -> TeamFile:
    """A team that another file embeds."""
    kind = data.get("kind") if isinstance(data, dict) else None
    if not isinstance(kind, str) or kind not in KINDS:
        raise SoccerError(f"{source}: it holds a team of unknown kind {quoted(kind)}; upgrade soccer")
    return documents.validated(KINDS[kind], data, source)
