"""A whole team in plain words: its roles named, and its sentences in groups."""

import math
from collections.abc import Iterator, Mapping

from soccer.formats.errors import printable
from soccer.game.arena import Arena
from soccer.game.vocabulary import CARRY, CHANGE_DIR, SHOOT, SPOT, mapped_role
from soccer.jit import Array
from soccer.teams.rules.conditions import filters, points
from soccer.teams.rules.logic import cases, never_fires
from soccer.teams.rules.matcher import Rules
from soccer.teams.rules.schema import RuleSet
from soccer.teams.rules.slots import BALL_DISTANCE, ROLE
from soccer.teams.rules.text.amounts import listed
from soccer.teams.rules.text.places import Place, role_names, spot_place
from soccer.teams.rules.text.wording import sentence

_ASTRAY = 0.25  # of the pitch's length: a role that plays this far from its spot is not named by it
WITH, WITHOUT, _EITHER = "Any bot, with the ball", "Any bot, without the ball", "Any bot, with or without the ball"


def grouped_sentences(
    team: RuleSet, arena: Arena, names: Mapping[int, str] | None = None, size: int | None = None
) -> dict[str, dict[int, str]]:
    """Sentences by rule number, under the headings with the ball, each role, and without it. Plays no match.

    On a side of `size` bots that the team was not written for, a heading numbers the bots that play its role.
    """
    rules = team.genome()
    names = name_roles(rules, arena) if names is None else {**names, **_given_names(rules)}
    titles = {role: role_title(names, role) for rule in rules.rules for role in rule.roles or ()}
    if size and rules.team_size not in (None, size):
        names = {role: names.get(role, f"Role {role}") for role in titles}
        for role, name in names.items():
            bots = [str(bot) for bot in range(size) if mapped_role(bot, size, rules.team_size) == role]
            titles[role] = f"{name} (bot{'s' * (len(bots) > 1)} {listed(bots)})" if bots else name
    groups: dict[tuple[int, tuple[int, ...], str], dict[int, str]] = {}
    for index, (rule, off_ball) in enumerate(zip(rules.rules, _off_ball(rules), strict=True)):
        roles, who = tuple(sorted(rule.roles or ())), ""
        if roles:
            who = listed(names.get(role, f"Bot {role}") for role in roles)
            key = 1 + (len(roles) > 1), roles, listed(titles[role] for role in roles)
        else:
            holds = {case.holds and not off_ball for case in cases(rule, rules.sensor_range)}
            key = (0, (), WITH) if holds == {True} else (3, (), WITHOUT) if holds == {False} else (4, (), _EITHER)
        groups.setdefault(key, {})[index] = sentence(rule, rules.sensor_range, arena, who, off_ball)
    return {key[2]: groups[key] for key in sorted(groups)}


def role_title(names: Mapping[int, str], role: int) -> str:
    """A role's name, with its number if the name does not have it."""
    name = names.get(role, f"Bot {role}")
    return name if name.endswith(f" {role}") else f"{name} (bot {role})"


def precedence(rules: Rules) -> str:
    """Which rule fires, for a reader who sees them out of order."""
    if any(map(points, rules.rules)):
        return 'Of the rules whose "when" holds, a bot follows the one that fits best; in a tie, the lowest-numbered.'
    return "A bot follows the lowest-numbered rule that fits, whichever group it is in."


def name_roles(rules: Rules, arena: Arena, measured: Array | None = None) -> dict[int, str]:
    """As its file does; or by the spot that it stands on under the fewest conditions, and each bot's `measured` one."""
    places: dict[int, Place] = {}
    dead = never_fires(rules)
    for index, rule in sorted(enumerate(rules.rules), key=lambda item: len(item[1].slots)):
        stands = any(case.acting & CHANGE_DIR and not case.holds for case in cases(rule, rules.sensor_range))
        if isinstance(role := rule.tests[ROLE], int) and rule.toward == SPOT and stands and index not in dead:
            places.setdefault(role, spot_place(rule.spot, arena))
    played = [] if measured is None else measured.tolist()
    for bot, place in enumerate(played):
        role = mapped_role(bot, len(played), rules.team_size)
        if role not in places or math.dist(place, places[role]) > _ASTRAY * arena.pitch.length:
            places[role] = place
    return role_names(places, arena) | _given_names(rules)


def _given_names(rules: Rules) -> dict[int, str]:
    return {role: printable(name[:1].upper() + name[1:]) for role, name in enumerate(rules.role_names)}


def _off_ball(rules: Rules) -> Iterator[bool]:
    """For each rule, whether an earlier one always wins while the bot has the ball, leaving it the other times."""
    taken: set[object] = set()  # roles, and None for all
    for rule in rules.rules:
        roles, spans, plain = rule.roles or {None}, filters(rule), not points(rule)
        can_be_off = any(not case.holds for case in cases(rule, rules.sensor_range))
        yield plain and can_be_off and (None in taken or taken.issuperset(roles))
        always = spans.keys() <= {ROLE, BALL_DISTANCE} and spans.get(BALL_DISTANCE, ((0, 0),))[0][0] == 0
        if plain and always and (not rule.actions or rule.actions & (SHOOT | CARRY | CHANGE_DIR)):
            taken.update(roles)
