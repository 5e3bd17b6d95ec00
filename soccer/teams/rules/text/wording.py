"""A rule in plain words, and why it did or did not fire."""

import math

from soccer.formats.errors import printable
from soccer.game.arena import Arena, sensor_ranges
from soccer.game.senses import BALL, FLAGS, GAUGES, OBSTACLE_COUNT, SIGHTINGS, Reading
from soccer.game.vocabulary import (
    AIMS,
    BEST,
    CARRY,
    CHANGE_DIR,
    CHARGE,
    INTERCEPT,
    NO_HEADING,
    NORTH,
    PASS,
    PASS_TO,
    SHOOT,
    SPOT,
)
from soccer.teams.rules.conditions import IMPOSSIBLE, as_read, cost, failed_slot, points, ranges
from soccer.teams.rules.logic import Case, cases
from soccer.teams.rules.matcher import Rules
from soccer.teams.rules.rule import Rule, Test
from soccer.teams.rules.slots import (
    BALL_DISTANCE,
    DIRECTIONS,
    DISTANCES,
    FLAG_SLOTS,
    GAUGE_SLOTS,
    ROLE,
    SLOT_SENSES,
    TEAM_BALL,
    furthest,
)
from soccer.teams.rules.text.amounts import gauge_clauses, listed, skill_words, weight_phrases
from soccer.teams.rules.text.phrases import AIM_WORDS, PASS_WORDS
from soccer.teams.rules.text.places import bearing, following, metres, sector, spot_words

_ROWS = list(SIGHTINGS.values())
_NO_BALL = "it does not have the ball"
_PASS_OPEN = SLOT_SENSES.index("pass_open")
WAYS = ("forward", "forward and right", "right", "back and right", "back", "back and left", "left", "forward and left")
TURNS = (
    "towards {}",
    "towards {} but veering right",
    "sideways with {} on its left",
    "away from {} but veering left",
    "away from {}",
    "away from {} but veering right",
    "sideways with {} on its right",
    "towards {} but veering left",
)


def sentence(rule: Rule, sensor_range: int, arena: Arena, who: str = "", off_ball: bool = False) -> str:
    """For example: "Keeper: when the ball is at least 1 m away, stand 0.6 m in front of our net."

    Its "when" holds whenever the rule fires. Points only make it fit better or worse, so they follow apart.
    `off_ball` says that earlier rules leave this one only to bots without the ball.
    """
    found = cases(rule, sensor_range) or cases(Rule(actions=rule.actions), 1)  # if it cannot fire, what it would do
    found = {case for case in found if not (off_ball and case.holds)} or found
    if rule.tests[_PASS_OPEN] and sensor_range >= arena.sensors.range:  # a holder's open friend is in range
        found = {case for case in found if case.sees_friend or not case.holds} or found
    holds = rule.tests[BALL_DISTANCE] == 0 or all(case.holds for case in found)  # said even if it then cannot fire
    clauses, deeds = condition_clauses(rule, sensor_range, arena, holds), _deeds(rule, found, arena)
    words = f"when {listed(clauses)}, {deeds}." if clauses else f"{deeds}."
    if ideal := _ideal(rule, arena):
        words += f" The closer to this, the better it fits: {'; '.join(ideal)}."
    if rule.note and rule.note.strip():
        words += f" Note: {printable(' '.join(rule.note.split()))}"
    return f"{who}: {words}" if who else words[0].upper() + words[1:]


def condition_clauses(rule: Rule, sensor_range: int, arena: Arena, holds: bool) -> list[str]:
    tests, ball = rule.tests, rule.tests[BALL_DISTANCE]
    clauses = [_ROWS[BALL].if_zero] if holds else []
    unsaid = cases(rule.with_test(BALL_DISTANCE, None), sensor_range)
    if isinstance(ball, tuple) and ball[0] == 1 and any(case.holds for case in unsaid):
        clauses.append(_NO_BALL)
    for slot, row in zip(FLAG_SLOTS, FLAGS.values(), strict=True):
        if tests[slot] is not None and not (holds and tests[slot] == row.holding):
            clauses.append(row.if_true if tests[slot] else row.if_false)
    for slot, (low, high) in ranges(rule).items():
        clauses += gauge_clauses(SLOT_SENSES[slot], low, high, arena) if slot in GAUGE_SLOTS else []
    for sense, thing in enumerate(_ROWS):
        distance, direction = (t if isinstance(t := tests[s + sense], tuple) else None for s in (DISTANCES, DIRECTIONS))
        if distance == (0, 0) and thing.if_zero:
            clauses.append(thing.if_zero)
            continue
        where = [words for words in (_how_far(distance, sense, sensor_range, arena), _which_way(direction)) if words]
        if where:
            unseen = thing.range and distance and distance[0] == 0 and direction is None
            clauses.append(f"{thing.the} is {' and '.join(where)}" + (" or out of range" if unseen else ""))
    return list(dict.fromkeys(clauses))


def _ideal(rule: Rule, arena: Arena) -> list[str]:
    """The situation that its points describe."""
    found, clauses = points(rule), []
    for sense, thing in enumerate(_ROWS):
        distance, direction = found.get(DISTANCES + sense), found.get(DIRECTIONS + sense)
        where = [] if distance is None else [f"{metres(distance, arena)} away"]
        where += [] if direction is None else [bearing(direction)]
        if where:
            clauses.append(
                thing.if_zero if distance == 0 and thing.if_zero else f"{thing.the} is {' and '.join(where)}"
            )
    return clauses


def _how_far(test: Test, sense: int, sensor_range: int, arena: Arena) -> str:
    if not isinstance(test, tuple):
        return ""
    (low, high), ranged = test, bool(_ROWS[sense].range)
    diagonal = math.hypot(arena.pitch.length, arena.pitch.width)
    if high < min(furthest(sense, sensor_range), sensor_ranges(arena)[sense], diagonal) or (ranged and low > 1):
        most = metres(high, arena)
        return f"{metres(low, arena).removesuffix(' m')} to {most} away" if low > 1 else f"within {most}"
    if low > 1:
        return f"at least {metres(low, arena)} away"
    return "in range" if ranged and low else ""


def _which_way(test: Test) -> str:
    return sector(*test) or "in any direction" if isinstance(test, tuple) else ""


def deed(order: Rule, holds: bool, arena: Arena) -> str:
    """What one order comes to."""
    return (_with_ball if holds else _without_ball)(order, order.actions, arena)


def _deeds(rule: Rule, found: set[Case], arena: Arena) -> str:
    """What a rule's flags come to. Where they differ with and without the ball, both are given."""
    held, loose = ({case.acting for case in found if case.holds == holds} for holds in (True, False))
    with_ball = [_with_ball(rule, acting, arena) for acting in sorted(held, key=lambda acting: not acting & PASS)]
    without = [_without_ball(rule, acting, arena) for acting in sorted(loose, key=lambda acting: not acting & CHARGE)]
    if loose and all(acting & INTERCEPT for acting in loose):
        without = without[:1]  # "and tackle" implies an opponent in range
    weighs = rule.pass_to == BEST and any(acting & PASS for acting in held)
    if weighs:  # it says what is done instead
        with_ball = with_ball[:1]
    elif len(held) > 1 and rule.actions & CHANGE_DIR:
        with_ball[1] = with_ball[1] if arena.pushing else "just dribble that way"
    first, second = " or, with no friend in range, ".join(with_ball), " or, with none in range, ".join(without)
    if held and loose and (weighs or skill_words(rule, CARRY)) and held != loose:  # too long to end on an "if"
        return f"with the ball, {first}; without it, {second}"
    return f"{first} if it has the ball; if not, {second}" if held and loose and held != loose else second or first


def _with_ball(rule: Rule, acting: int, arena: Arena) -> str:
    power = "" if rule.power == 1 else f" at {rule.power:.0%} power"
    if rule.toward == BALL:  # a held ball reads as due north
        rule = rule._replace(toward=NORTH)
    way = _heading(rule, True, arena) if acting & CHANGE_DIR else ""
    if arena.pushing and acting & (SHOOT | PASS):  # the push is its run
        way = ""
    if acting & SHOOT:
        aim = f" {AIM_WORDS[AIMS[rule.aim]]}" if rule.aim and not arena.pushing else ""
        run = " on the run" + skill_words(rule, CHANGE_DIR) if rule.toward == NO_HEADING else f" while moving {way}"
        return f"shoot{aim}{power}{skill_words(rule, SHOOT)}{way and run}"
    if acting & PASS and rule.pass_to == BEST:
        caring, enough = skill_words(rule, PASS), weight_phrases(rule, "passing").get("picky", "there is one")
        instead = "just dribble that way" if way else _with_ball(rule, acting & ~PASS, arena)
        return f"{way and f'move {way} and '}pass{power} to {PASS_WORDS['best']}{caring} if {enough}, or else {instead}"
    if acting & PASS:
        friend = PASS_WORDS[PASS_TO[rule.pass_to]]
        fallback = " (or else the nearest)" if rule.pass_to and not rule.tests[_PASS_OPEN] else ""
        return f"pass{power} to {friend}{fallback}{skill_words(rule, PASS)}" + (way and f" and move {way}")
    carry = f"dribble at their net{skill_words(rule, CARRY)}"
    return f"dribble {way}" if way else carry if acting & CARRY else "wait"


def _without_ball(rule: Rule, acting: int, arena: Arena) -> str:
    if acting & INTERCEPT:
        tackle = f" and tackle{skill_words(rule, CHARGE)}" if acting & CHARGE and not arena.pushing else ""
        return f"go for the ball{skill_words(rule, INTERCEPT)}{tackle}"
    if acting & CHARGE:
        return f"charge the nearest opponent{skill_words(rule, CHARGE)}"
    if acting & CHANGE_DIR and rule.toward == SPOT:
        stand = ", and ".join(filter(None, (f"stand {spot_words(rule.spot, arena)}", following(rule.spot))))
        return stand + skill_words(rule, CHANGE_DIR)
    return f"run {_heading(rule, rule.tests[TEAM_BALL], arena)}" if acting & CHANGE_DIR else "wait"


def _heading(rule: Rule, team_ball: Test, arena: Arena) -> str:
    return _course(rule, team_ball, arena) + skill_words(rule, CHANGE_DIR)


def _course(rule: Rule, team_ball: Test, arena: Arena) -> str:
    if rule.toward == NO_HEADING:
        attack, defend = "round opponents towards their net", "between the ball and our net"
        either = f"{attack} if we have possession, or else {defend}"
        return either if team_ball is None else attack if team_ball else defend
    if rule.toward == SPOT:
        moving = " that shifts with the ball" if following(rule.spot) else ""
        return f"to a spot{moving}, {spot_words(rule.spot, arena)}"
    if rule.toward == NORTH:
        return WAYS[rule.turn // 45]
    return TURNS[rule.turn // 45].format(_ROWS[rule.toward].the)


def verdicts(rules: Rules, reading: Reading, role: int, fired: int | None, arena: Arena) -> list[str]:
    """For each rule, why it fired or did not. `role` is the bot's role as the rules number it."""
    values = as_read(reading, role, rules.sensor_range)
    best = None if fired is None else cost(rules.rules[fired], values)
    answers = []
    for index, rule in enumerate(rules.rules):
        slot = failed_slot(rule, values)
        if index == fired:
            answers.append("fired")
        elif slot is not None:
            answers.append(_objection(rule, slot, values, rules, arena))
        elif fired is None:
            answers.append("fits, but a person is playing")
        else:
            answers.append(f"fits, but rule {fired} {'comes first' if cost(rule, values) == best else 'fits better'}")
    return answers


def _objection(rule: Rule, slot: int, values: list[int], rules: Rules, arena: Arena) -> str:
    holds = values[BALL_DISTANCE] == 0
    if slot == IMPOSSIBLE:
        if holds:
            return "no friend is in range" if rule.actions & PASS else _ROWS[BALL].if_zero
        return "no opponent is in range" if rule.actions & CHARGE else _NO_BALL
    if row := FLAGS.get(SLOT_SENSES[slot]):
        if not holds and row.not_holding is not None:
            return _NO_BALL
        return row.if_true if values[slot] else row.if_false
    if slot == ROLE:
        names = dict(enumerate(map(printable, rules.role_names)))
        return f"it is for {listed(names.get(role, f'bot {role}') for role in sorted(rule.roles or ()))}"
    if (name := SLOT_SENSES[slot]) in GAUGES:
        if name == "shot_gap" and not holds:
            return _NO_BALL
        return gauge_clauses(name, values[slot], values[slot], arena)[0]
    sense, test = (slot - DISTANCES) % OBSTACLE_COUNT, rule.tests[slot]
    thing = _ROWS[sense]
    if values[DISTANCES + sense] == 0:
        return thing.if_zero
    if test in (0, (0, 0)) and slot < DIRECTIONS:
        return _NO_BALL if sense == BALL else f"{thing.the} is in range"
    if slot < DIRECTIONS:
        wanted = _how_far(test, sense, rules.sensor_range, arena)
        return f"{thing.the} is {metres(values[slot], arena)} away, not {wanted or 'near enough'}"
    here, wanted = bearing(values[slot]), _which_way(test)
    if here in wanted.split(" or "):
        return f"{thing.the} is just outside the rule's angle"
    return f"{thing.the} is {here}" + ("" if wanted.startswith("not ") else f", not {wanted}")
