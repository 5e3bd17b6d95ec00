"""The numbers of a rule set that tuning may move, each with its range, its step and its grid."""

import functools
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from soccer.game.senses import GAUGES
from soccer.game.vocabulary import HEAVIEST, PASS, SHOOT, SKILLS, SPOT
from soccer.jit import Array
from soccer.search.interfaces import Numbers
from soccer.search.rules.maker import SWITCHES
from soccer.teams.rules.matcher import Rules
from soccer.teams.rules.rule import WEIGHT_NAMES, Rule
from soccer.teams.rules.slots import DIRECTIONS, DISTANCES, GAUGE_SLOTS, OBSTACLE_SLOTS, SLOT_SENSES, furthest

_WEIGHT_STEP, _TURN_STEP = 1.6, 25
_KEEPER_STEP, _IN_GOAL = 0.35, -400  # share of the usual step; thousandths along the pitch
_SPOT = ((-500, 500, 90), (-500, 500, 100), (-1000, 1000, 200), (-1000, 1000, 200))  # in thousandths
_WEIGHTS = sorted(enumerate(skill for skill, _ in WEIGHT_NAMES), key=lambda row: row[1] != "pulls")  # beside their spot
_WEIGHT = (-0.7, HEAVIEST + 0.7, _WEIGHT_STEP)  # the lowest, the highest and the step
_POWER, _TURN = (1, 10, 2), (-3600, 3600, _TURN_STEP)  # in tenths; in degrees
_GAUGES = {name: (row.low, row.high, (row.usual[1] - row.usual[0]) / 5) for name, row in GAUGES.items()}
_LEAST_STEP, _STEP_SHARE = 3, 1 / 8  # of a distance
_SPOT_GRID = 10
_STRIDES, _LEAP = (1.5, -1.5), 4  # in steps: how far advice moves any number, and a condition's too
SCALES = {  # for show/web/numbers.js
    "spot": _SPOT,
    "spotGrid": _SPOT_GRID,
    "weight": _WEIGHT,
    "power": _POWER,
    "turn": _TURN,
    "gauges": _GAUGES,
    "distance": (_LEAST_STEP, _STEP_SHARE),
    "keeper": (_KEEPER_STEP, _IN_GOAL),
    "strides": _STRIDES,
    "leap": _LEAP,
}


class _Number(NamedTuple):
    rule: int
    field: str
    place: int  # within the field: for a condition, its slot
    end: int | None  # of a range
    value: float
    low: float
    high: float
    step: float
    grid: int = 1


def _numbers_in(index: int, rule: Rule, sensor_range: int, skills: frozenset[str]) -> Iterator[_Number]:
    """An end of a range that is open stays so, and so does a distance of 0, which means held or unseen."""
    for slot in (slot for slot in rule.slots if slot in OBSTACLE_SLOTS or slot in GAUGE_SLOTS):
        test: Any = rule.tests[slot]
        for end, value in enumerate(test) if isinstance(test, tuple) else [(None, test)]:
            if slot in GAUGE_SLOTS:
                low, high, step = _GAUGES[SLOT_SENSES[slot]]
            elif slot < DIRECTIONS:
                low, high, step = 1, furthest(slot - DISTANCES, sensor_range), _LEAST_STEP + value * _STEP_SHARE
            else:
                low, high, step = _TURN
            if low < value < high:
                yield _Number(index, "tests", slot, end, value, low, high, step)
    if rule.toward == SPOT:
        yield from (_Number(index, "spot", n, None, rule.spot[n], *_SPOT[n], _SPOT_GRID) for n in range(4))
    for place, skill in _WEIGHTS:
        actions = SKILLS[skill].flag if SKILLS[skill].only_if else rule.actions  # a way of acting implies the action
        if SWITCHES[place] in skills and SKILLS[skill].applies(rule, actions):
            yield _Number(index, "weights", place, None, rule.weights[place], *_WEIGHT)
    if rule.actions & (SHOOT | PASS) and rule.power < 1:
        yield _Number(index, "power", 0, None, 10 * rule.power, *_POWER)


@functools.lru_cache(maxsize=64)
def _layout(team: Rules, skills: frozenset[str]) -> list[_Number]:
    rules = ((index, rule) for index, rule in enumerate(team.rules) if not rule.frozen)
    found = (number for index, rule in rules for number in _numbers_in(index, rule, team.sensor_range, skills))
    return [number._replace(step=number.step * _scale(team.rules[number.rule], number)) for number in found]


def _scale(rule: Rule, number: _Number) -> float:
    """Moving a keeper costs some twenty times what moving another bot as far does."""
    moves = number.field == "spot" or (number.field == "weights" and WEIGHT_NAMES[number.place][0] == "pulls")
    return _KEEPER_STEP if moves and rule.toward == SPOT and rule.spot[0] < _IN_GOAL else 1.0


def numbers_of(team: Rules, skills: frozenset[str]) -> Numbers:
    layout = _layout(team, skills)
    columns = np.array([(n.value, n.step, n.low, n.high) for n in layout], float).reshape(-1, 4).T
    return Numbers._make([*columns, np.array([number.rule for number in layout], int)])


def with_numbers(team: Rules, skills: frozenset[str], values: Array) -> list[Rules]:
    layout = _layout(team, skills)
    lows, highs, grids = np.array([(n.low, n.high, n.grid) for n in layout]).reshape(-1, 3).T
    rounded = np.clip(np.round(values / grids) * grids, np.ceil(lows), np.floor(highs))
    rounded = np.where(values == [n.value for n in layout], np.round(values), rounded)  # one off its grid may stay
    return [_written(team, layout, row) for row in rounded.astype(int).tolist()]


def nudged(team: Rules, skills: frozenset[str]) -> Iterator[tuple[int, Rule]]:
    """Each rule, by its index, with one number moved."""
    values = numbers_of(team, skills).values
    for place, number in enumerate(_layout(team, skills)):
        strides = [*_STRIDES, _LEAP] if number.field == "tests" else _STRIDES
        rows = values + np.outer(strides, np.arange(len(values)) == place) * number.step
        yield from ((number.rule, moved.rules[number.rule]) for moved in with_numbers(team, skills, rows))


def _written(team: Rules, layout: list[_Number], values: list[int]) -> Rules:
    changes: dict[int, dict[str, Any]] = {}
    for (index, field, place, end, old, *_), value in zip(layout, values, strict=True):
        if value == round(old):
            continue
        fields = changes.setdefault(index, {})
        if field == "power":
            fields[field] = value / 10
            continue
        if field not in fields:
            fields[field] = list(getattr(team.rules[index], field))
        is_direction = field == "tests" and DIRECTIONS <= place < OBSTACLE_SLOTS.stop
        value, numbers = value % 360 if is_direction else value, fields[field]
        if end is None:
            numbers[place] = value
        else:
            low, high = (numbers[place][0], value) if end else (value, numbers[place][1])
            numbers[place] = (low, high) if low <= high or is_direction else (value, value)
    rules = list(team.rules)
    for index, fields in changes.items():
        fixed: dict[str, Any] = {name: value if name == "power" else tuple(value) for name, value in fields.items()}
        rules[index] = rules[index]._replace(**fixed)
    return team._replace(rules=tuple(rules))
