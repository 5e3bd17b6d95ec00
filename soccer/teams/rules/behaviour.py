"""Comparing rule sets by what they do in readings from real play."""

import functools
import operator

import numpy as np

from soccer.game.vocabulary import CHANGE_DIR, CHARGE, INTERCEPT, NO_RULE, PASS, SHOOT, SPOT
from soccer.jit import Array, kernel
from soccer.teams.rules.logic import acting
from soccer.teams.rules.matcher import Rules
from soccer.teams.rules.rule import Rule


def effects(orders: Array) -> Array:
    """A number for each order, the same for orders that do the same."""
    codes = np.empty(len(orders))
    _encode(orders, codes)
    return codes


@kernel
def _encode(orders: Array, codes: Array) -> None:
    for index in range(len(orders)):
        order = orders[index]
        steered = order.actions & (CHANGE_DIR | INTERCEPT | CHARGE) == CHANGE_DIR
        heading = steered * (order.toward + 2 + order.turn) * 64.0
        if steered and order.toward == SPOT:
            heading += 2.0**16 * (
                1
                + (order.along + 1009 * (order.across + 1009 * (order.follow_along + 2003 * order.follow_across)))
                % 10_000_019
            )
        heading += 2.0**15 * (order.actions & PASS > 0) * order.pass_to
        codes[index] = order.actions + heading + (order.actions & (SHOOT | PASS) > 0) * order.power / 2000


def firings(orders: Array, rule_count: int) -> Array:
    """How many of the orders each rule gave."""
    return np.bincount(orders["rule"] - NO_RULE, minlength=rule_count + 1)[1:]


def tidied(team: Rules, readings: Array, least: int = 1) -> Rules:
    """Without the rules that fire less often than `least`, or the flags, headings and powers that never act."""
    uses = firings(team.orders(readings), len(team.rules))
    team = team._replace(rules=tuple(rule for rule, count in zip(team.rules, uses, strict=True) if count >= least))
    orders = team.orders(readings)
    given = (set(orders["actions"][orders["rule"] == index].tolist()) for index in range(len(team.rules)))
    used = (functools.reduce(operator.or_, map(acting, flags)) for flags in given)
    return team._replace(rules=tuple(map(Rule.with_only, team.rules, used)))
