"""Comparing rule sets by what they do in readings from real play."""

import functools
import operator

import numpy as np

from soccer.game.vocabulary import BEST, CARRY, CHANGE_DIR, CHARGE, INTERCEPT, NO_RULE, PASS, SHOOT, SPOT, STEPS
from soccer.jit import Array, helper, kernel
from soccer.teams.rules.logic import acting
from soccer.teams.rules.matcher import Rules
from soccer.teams.rules.rule import Rule

_BASE, _PRIME = 1_000_003, 2**41 - 21  # of a polynomial hash that stays within 64 bits


def effects(orders: Array) -> Array:
    """A number for each order, the same for orders that do the same."""
    codes = np.empty(len(orders))
    _encode(orders, codes)
    return codes


@kernel
def _encode(orders: Array, codes: Array) -> None:
    for index in range(len(orders)):
        order = orders[index]
        shoots, passes = order.actions & SHOOT > 0, order.actions & (SHOOT | PASS) == PASS
        weighs = passes & (order.pass_to == BEST)
        carries = (order.actions & (SHOOT | CARRY | CHANGE_DIR) == CARRY) & (weighs | (order.actions & PASS == 0))
        code = order.actions + 64 * (shoots * (1 + order.aim) + passes * (3 + order.pass_to))
        code = _hashed(_hashed(code, (shoots | passes) * order.power), weighs * order.passing)
        code = _hashed(code, carries * order.dribble)
        if order.actions & (CHANGE_DIR | INTERCEPT | CHARGE) == CHANGE_DIR:
            code = _hashed(_hashed(code, order.toward), order.turn)
            if order.toward == SPOT:
                code = _hashed(_hashed(_hashed(code, order.along), order.across), order.pulls)
                code = _hashed(_hashed(code, order.follow_along), order.follow_across)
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
