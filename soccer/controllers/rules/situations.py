"""Comparing rule sets by what they do in readings from real play."""

from soccer.base.records import Array
from soccer.base.vocabulary import CHANGE_DIR, CHARGE, INTERCEPT, PASS, SHOOT


def effects(orders: Array) -> Array:
    """A number for each order, the same for orders that do the same."""
    actions = orders["actions"]
    steered = actions & (CHANGE_DIR | INTERCEPT | CHARGE) == CHANGE_DIR
    heading = steered * (orders["toward"] + 2 + orders["turn"]) * 64.0
    codes: Array = actions + heading + (actions & (SHOOT | PASS) > 0) * orders["power"] / 2
    return codes
