"""Comparing rule sets by what they do in readings from real play."""

import functools
import operator

import numpy as np

from soccer.game.sides import acting
from soccer.game.vocabulary import CHANGE_DIR, NO_RULE, PASS, SHOOT, SKILLS, SPOT, STEPS
from soccer.jit import Array, helper, kernel
from soccer.teams.codec import OrderFields
from soccer.teams.rules.matcher import Rules
from soccer.teams.rules.rule import Rule

_BASE, _PRIME = 1_000_003, 2**41 - 21  # of a polynomial hash that stays within 64 bits
_column = OrderFields._fields.index
# For each skill: its column of an order, its action, and the column that must have a value, or -1, and that value.
_SKILLS = np.array(
    [
        (_column(s.name), s.flag, *((_column(s.only_if[0]), s.only_if[1]) if s.only_if else (-1, 0)))
        for s in SKILLS.values()
    ]
)


def effects(orders: Array) -> Array:
    """A number for each order, the same for orders that do the same."""
    codes, orders = np.empty(len(orders)), np.ascontiguousarray(orders)
    _encode(orders, orders.view(np.int32).reshape(-1, len(OrderFields._fields)), _SKILLS, codes)
    return codes


@kernel
def _encode(orders: Array, words: Array, skills: Array, codes: Array) -> None:
    for index in range(len(orders)):
        order = orders[index]
        acts = acting(order.actions, order.pass_to)
        shoots, passes = acts & SHOOT > 0, acts & PASS > 0
        code = order.actions + 64 * (shoots * (1 + order.aim) + passes * (3 + order.pass_to))
        code = _hashed(code, (shoots | passes) * order.power)
        if acts & CHANGE_DIR:
            code = _hashed(_hashed(code, order.toward), order.turn)
            if order.toward == SPOT:
                code = _hashed(_hashed(code, order.along), order.across)
                code = _hashed(_hashed(code, order.follow_along), order.follow_across)
        for skill in range(len(skills)):
            column, action, test, value = skills[skill, 0], skills[skill, 1], skills[skill, 2], skills[skill, 3]
            if acts & action and (test < 0 or words[index, test] == value) and words[index, column]:
                code = _hashed(_hashed(code, column), words[index, column])
        codes[index] = code


@helper
def _hashed(code: int, value: int) -> int:
    return (code * _BASE + value + STEPS) % _PRIME


def firings(orders: Array, rule_count: int) -> Array:
    """How many of the orders each rule gave."""
    return np.bincount(orders["rule"] - NO_RULE, minlength=rule_count + 1)[1:]


def tidied(team: Rules, readings: Array, least: int = 1) -> Rules:
    """Without the rules that fire less often than `least`, or the parts that never act.

    A frozen rule stays as it is, and so does one with a note that would otherwise go.
    """
    uses = zip(team.rules, firings(team.orders(readings), len(team.rules)), strict=True)
    kept = [(rule, count >= least) for rule, count in uses if count >= least or rule.frozen or rule.note]
    orders = team._replace(rules=tuple(rule for rule, _ in kept)).orders(readings)
    rules = (
        _trimmed(rule, orders["actions"][orders["rule"] == index]) if fires and not rule.frozen else rule
        for index, (rule, fires) in enumerate(kept)
    )
    return team._replace(rules=tuple(rules))


def _trimmed(rule: Rule, given: Array) -> Rule:
    used = (acting(actions, rule.pass_to) for actions in set(given.tolist()))
    return rule.with_only(functools.reduce(operator.or_, used))
