"""Reasoning about rules in plain Python: which can never fire, and which parts never act."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from soccer.formats import limits
from soccer.game.senses import BALL, FRIEND, GAUGES, OBSTACLE_COUNT, OBSTACLES, OPPONENT, RANGED, SHOT_GAP, WALL
from soccer.game.sides import acting, possible_actions
from soccer.game.vocabulary import CHANGE_DIR, HEAVIEST, NO_HEADING, PASS_TO, SKILLS, SPOT, action_flags, action_names
from soccer.teams.rules.conditions import UNSEEN, filters, points
from soccer.teams.rules.matcher import Rules
from soccer.teams.rules.rule import WEIGHT_NAMES, Rule
from soccer.teams.rules.slots import (
    BALL_FREE,
    DIRECTIONS,
    DISTANCES,
    FLAG_SLOTS,
    GAUGE_SLOTS,
    ROLE,
    SETTLED,
    SLOTS,
    TEAM_BALL,
    furthest,
)

# (team_ball, ball_free, holds, sees a friend, sees an opponent): all that can happen in play.
_STATES = [
    (*ball, *sees)
    for ball in ((1, 0, 1), (1, 0, 0), (1, 1, 0), (0, 0, 0), (0, 1, 0))
    for sees in itertools.product((0, 1), repeat=2)
]
_GAUGES = dict(zip(GAUGE_SLOTS, GAUGES.values(), strict=True))


def never_fires(team: Rules) -> dict[int, str]:
    """Rules that no reading can fire, with the reason: they contradict themselves, or earlier rules cover them."""
    reaches = [_reach(rule, team) for rule in team.rules]
    costs = [points(rule) for rule in team.rules]  # rules with the same points cost the same, so file order parts them
    dead = {}
    for index, (states, spans) in enumerate(reaches):
        if not states:
            dead[index] = "its conditions and actions cannot all hold at once"
            continue
        covering = []
        for earlier, (its_states, its_spans) in enumerate(reaches[:index]):
            rival = states & its_states and costs[earlier] == costs[index]
            if rival and all(span & ~other == 0 for span, other in zip(spans, its_spans, strict=True)):
                covering.append(str(earlier))
                states &= ~its_states
        if not states:
            which = f"rule {covering[0]}" if len(covering) == 1 else f"one of rules {', '.join(covering)}"
            dead[index] = f"{which} always fires first"
    return dead


class Case(NamedTuple):
    """A state in which a rule is eligible, and those of its actions that then take effect."""

    holds: bool
    sees_friend: bool
    sees_opponent: bool
    acting: int


def cases(rule: Rule, sensor_range: int) -> set[Case]:
    states, _ = _reach(rule.with_test(ROLE, None), Rules((), 1, sensor_range))
    found = {
        (bool(state[2]), bool(state[3]), bool(state[4])) for place, state in enumerate(_STATES) if states >> place & 1
    }
    return {Case(*state, acting(rule.actions & possible_actions(*state), rule.pass_to)) for state in found}


def idle_parts(rule: Rule, sensor_range: int) -> Iterator[str]:
    """What a rule says to no effect wherever it fires, with the reason."""
    found = cases(rule, sensor_range)
    effective = {name for case in found for name in action_names(case.acting)}
    possible = {name for case in found for name in action_names(possible_actions(*case[:3]))}
    for name in action_names(rule.actions):
        if name not in effective:
            why = "another of its actions always overrides it" if name in possible else "it is never possible here"
            yield f"'{name}' never acts: {why}"
    if rule.power != 1 and not effective & {"shoot", "pass"}:
        yield "'power' does nothing: it is for 'shoot' and 'pass'"
    if rule.pass_to and "pass" not in effective:
        yield "'pass_to' does nothing: it is for 'pass'"
    yield from _idle_skills(rule, effective)
    steering = [case for case in found if case.acting & CHANGE_DIR]
    unseen = {
        FRIEND: not any(case.sees_friend for case in steering),
        OPPONENT: not any(case.sees_opponent for case in steering),
        WALL: rule.tests[DISTANCES + WALL] == (0, 0),
    }
    if rule.toward != NO_HEADING and not steering:
        yield f"'{'spot' if rule.toward == SPOT else 'heading'}' does nothing: it steers only when 'change_dir' acts"
    elif unseen.get(rule.toward):
        yield f"'heading' never finds the {OBSTACLES[rule.toward]}: out of range it reads as north"


def _idle_skills(rule: Rule, effective: set[str]) -> Iterator[str]:
    weights, acts = dict(zip(WEIGHT_NAMES, rule.weights, strict=True)), action_flags(effective)
    if rule.aim and "shoot" not in effective:
        yield "'aim' does nothing: it is for 'shoot'"
    for name, skill in SKILLS.items():
        if skill.key != "spot" and any(rule.skill(name)) and not skill.applies(rule, acts):
            how = (
                f" with pass_to '{PASS_TO[skill.only_if[1]]}'"
                if skill.only_if and skill.only_if[0] == "pass_to"
                else ""
            )
            yield f"'{name}' does nothing: it is for '{skill.action}'{how}"
    if SKILLS["passing"].applies(rule, acts) and 0 < weights["passing", "picky"] == sum(rule.skill("passing")):
        yield "'pass' never acts: it is 'picky', and no pass gains anything without 'forward', 'safe' or 'space'"
    if weights["pulls", "mark"] and weights["pulls", "block"] == HEAVIEST:
        yield f"'mark' does nothing: a 'block' of {HEAVIEST} then moves the spot all the way"


def _reach(rule: Rule, team: Rules) -> tuple[int, list[int]]:
    """Where a rule is eligible, as bit sets: of roles times _STATES, and of the values that each sense may have."""
    admitted = [~0] * SLOTS
    for slot, ranges in filters(rule).items():
        least = _GAUGES[slot].low if slot in _GAUGES else 0  # the value of bit 0
        admitted[slot] = sum((2 << high - least) - (1 << low - least) for low, high in ranges)
    spans, unseen, seen = [admitted[slot] & 3 for slot in FLAG_SLOTS if slot not in (TEAM_BALL, BALL_FREE)], [], []
    for index in range(OBSTACLE_COUNT):
        distances = admitted[DISTANCES + index] & (2 << furthest(index, team.sensor_range)) - 1
        directions = admitted[DIRECTIONS + index]
        unseen.append(bool(distances & directions >> UNSEEN & 1) and bool(RANGED >> index & 1 or index == BALL))
        seen.append(distances > 1)
        # Whether the ball, a friend or an opponent reads 0 is part of the state; a wall's is not.
        apart = unseen[-1] and index not in (BALL, FRIEND, OPPONENT)
        spans += [distances >> 1, (directions & (1 << UNSEEN) - 1) * seen[-1] | apart << UNSEEN]
    can = [all(admitted[slot] >> value & 1 for slot, value in settled.items()) for settled in SETTLED]
    can[False] &= bool(admitted[GAUGE_SLOTS[SHOT_GAP]] & 1)  # only a holder has a gap
    spans += [admitted[slot] & (2 << gauge.high - gauge.low) - 1 for slot, gauge in _GAUGES.items()]
    states = 0
    for place, (team_ball, ball_free, holds, friend, opponent) in enumerate(_STATES):
        zero = {BALL: holds, FRIEND: not friend, OPPONENT: not opponent}
        fits = all((unseen if zero[s] else seen)[s] if s in zero else unseen[s] or seen[s] for s in range(len(seen)))
        fits &= bool(admitted[TEAM_BALL] >> team_ball & admitted[BALL_FREE] >> ball_free & 1) and can[holds]
        fits &= not rule.actions or bool(rule.actions & possible_actions(bool(holds), bool(friend), bool(opponent)))
        states |= fits << place
    roles = [role for role in range(team.team_size or limits.TEAM_SIZE) if admitted[ROLE] >> role & 1]
    return sum(states << role * len(_STATES) for role in roles), spans
