"""What is exported: the rules of a team, or of a playbook's members end to end."""

import itertools
from typing import NamedTuple

from soccer.formats.errors import SoccerError
from soccer.game.arena import Arena
from soccer.game.keys import in_ticks
from soccer.game.vocabulary import mapped_role
from soccer.teams.playbook import Playbook, rule_sets
from soccer.teams.references import TeamLike, rule_set, team_document
from soccer.teams.rules.matcher import Rules
from soccer.teams.rules.schema import RuleSet
from soccer.teams.rules.slots import ROLE

Exportable = RuleSet | Playbook
_DRAWS = 1 << 16  # a draw is a whole number below this


class Draw(NamedTuple):
    """How a playbook chooses."""

    ticks: int
    at_kick_off: bool
    edges: tuple[int, ...]  # a draw at or above the nth is for a member after the nth


def exportable(team: TeamLike, purpose: str) -> Exportable:
    found = team_document(team, purpose)
    if not isinstance(found, Playbook):
        return rule_set(found, purpose)
    if not rule_sets(found):
        raise SoccerError(f"{purpose} applies to rule sets, and '{found.name}' draws among nets")
    return found


def joined(team: Exportable, arena: Arena) -> Rules:
    """Members of different sizes have no roles in common, so theirs are numbered as the arena's bots are."""
    sets = [member.genome() for member in rule_sets(team)]
    if len({rules.team_size for rules in sets}) > 1:
        sets = [_resized(rules, arena.teams.size) for rules in sets]
    every = tuple(rule for rules in sets for rule in rules.rules)
    return Rules(every, sets[0].team_size, max(rules.sensor_range for rules in sets))


def _resized(team: Rules, size: int) -> Rules:
    own = [mapped_role(role, size, team.team_size) for role in range(size)]
    rules = (
        rule.with_test(ROLE, rule.roles and frozenset(role for role in range(size) if own[role] in rule.roles))
        for rule in team.rules
    )
    return team._replace(rules=tuple(rules), team_size=size)


def draw_of(team: Exportable) -> Draw | None:
    if not isinstance(team, Playbook):
        return None
    *totals, whole = itertools.accumulate(team.weights or (1,) * len(team.teams))
    edges = tuple(round(_DRAWS * total / whole) for total in totals)
    return Draw(in_ticks(team.seconds), team.redraw == "kick_off", edges)
