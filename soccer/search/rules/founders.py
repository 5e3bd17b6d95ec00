"""Fitting a team that a run starts from to the run's arena, without losing anything that its author wrote."""

from soccer.formats.errors import SoccerError
from soccer.formats.words import counted
from soccer.game.arena import Arena, side_sizes
from soccer.game.senses import OBSTACLES
from soccer.game.vocabulary import mapped_role
from soccer.teams.program import TeamFile
from soccer.teams.rules.matcher import Rules
from soccer.teams.rules.rule import Rule
from soccer.teams.rules.schema import RuleSet
from soccer.teams.rules.slots import DISTANCES, ROLE, furthest


def sensor_range_for(founder: TeamFile | None, arena: Arena, tune: bool) -> int:
    """A team's range is part of what its rules mean, so it never shrinks, and stays for rules that must not change."""
    if not isinstance(founder, RuleSet):
        return arena.sensors.range
    is_fixed = tune or any(rule.frozen for rule in founder.rules)
    return founder.sensor_range if is_fixed else max(founder.sensor_range, arena.sensors.range)


def require_room(founder: RuleSet, arena: Arena, tune: bool) -> None:
    """Refuse an arena on which role names, a frozen rule or a rule with a note could not stay as they are."""
    team, size = founder.genome(), max(side_sizes(arena))
    losses = ["its role names"] * (recast(team, size).role_names != team.role_names)
    for number, rule in enumerate(team.rules):
        played = _recast_rule(rule, team.team_size, size)
        if rule.frozen and played != rule:
            losses.append(f"its frozen rule {number}")
        elif played is None and (rule.note or tune):
            losses.append(f"rule {number}")
    if losses:
        raise SoccerError(
            f"the team '{founder.name}' has {counted(founder.role_count, 'role')}, and {arena.name} has {size} a side, "
            f"which would change {', '.join(losses[:4])}; give an --arena of its size, or edit the team"
        )


def recast(team: Rules, size: int) -> Rules:
    """The rules for another team size, with roles mapped as a match would map them."""
    rules = filter(None, (_recast_rule(rule, team.team_size, size) for rule in team.rules))
    names = team.role_names[:size] if team.team_size in (None, size) else ()
    return Rules(tuple(rules), size, team.sensor_range, names)


def _recast_rule(rule: Rule, team_size: int | None, size: int) -> Rule | None:
    if rule.roles is None:
        return rule
    bots = [bot for bot in range(size) if mapped_role(bot, size, team_size) in rule.roles]
    return rule.with_test(ROLE, frozenset(bots) if len(bots) > 1 else bots[0]) if bots else None


def within_range(team: Rules, sensor_range: int) -> Rules:
    rules = []
    for rule in team.rules:
        for sense in range(len(OBSTACLES)):
            test, far = rule.tests[DISTANCES + sense], furthest(sense, sensor_range)
            if isinstance(test, int | tuple):
                fitted = (min(test[0], far), min(test[1], far)) if isinstance(test, tuple) else min(test, far)
                rule = rule.with_test(DISTANCES + sense, fitted)
        rules.append(rule)
    return team._replace(rules=tuple(rules), sensor_range=sensor_range)
