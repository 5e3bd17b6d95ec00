"""The kinds of team file."""

from typing import Any

from soccer.formats import documents
from soccer.formats.errors import SoccerError, quoted
from soccer.teams.nets.adaptive import AdaptiveTeam
from soccer.teams.nets.neural import NeuralTeam
from soccer.teams.planner.team import PlannerTeam
from soccer.teams.program import TeamFile
from soccer.teams.random_team import RandomTeam
from soccer.teams.rules.schema import RuleSet
from soccer.teams.switcher import Switcher
from soccer.teams.table.team import TableTeam

KINDS: dict[str, type[TeamFile]] = {
    "rules": RuleSet,
    "neural": NeuralTeam,
    "adaptive": AdaptiveTeam,
    "table": TableTeam,
    "planner": PlannerTeam,
    "switcher": Switcher,
    "random": RandomTeam,
}


def team_from_data(data: Any, source: str) -> TeamFile:
    """A team that another file embeds."""
    kind = data.get("kind") if isinstance(data, dict) else None
    if not isinstance(kind, str) or kind not in KINDS:
        raise SoccerError(f"{source}: it holds a team of unknown kind {quoted(kind)}; upgrade soccer")
    return documents.validated(KINDS[kind], data, source)
