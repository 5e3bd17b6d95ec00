"""Between an agent's actions and orders."""

import operator
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import numpy as np

from soccer.formats.errors import SoccerError
from soccer.game.vocabulary import (
    ACTIONS,
    AIMS,
    HEAVIEST,
    MAX_POWER,
    MIN_POWER,
    PASS_TO,
    SPOT,
    SPOT_BOUNDS,
    STEPS,
    TOWARD,
    WEIGHTS,
    Order,
    Spot,
    packed,
)
from soccer.jit import Array
from soccer.teams.agents import COMMANDS
from soccer.teams.codec import OrderFields, encode_order, weights_in

_FLAGS = {tuple(flags >> place & 1 for place in range(len(ACTIONS))): flags for flags in range(2 ** len(ACTIONS))}
_WORDS = {"pass_to": PASS_TO, "aim": AIMS}  # keys of an action that index these
WAIT = Order(())


def to_action(order: Order) -> dict[str, Any]:
    """`toward` is 0 for no heading, then the six senses and north; `turn` counts steps of 45 degrees.

    What else an order has goes in extra keys, which `step` accepts: `spot`, `pass_to`, `aim` and the weights.
    """
    raw = encode_order(order)
    action: dict[str, Any] = {"actions": np.array([raw.actions >> place & 1 for place in range(len(ACTIONS))], np.int8)}
    action |= {"toward": 0 if order.spot else raw.toward + 1, "turn": raw.turn // 45, "power": np.array([order.power])}
    action |= {"spot": np.array([getattr(order.spot, key) for key in SPOT_BOUNDS])} if order.spot else {}
    action |= {key: getattr(raw, key) for key in _WORDS if getattr(raw, key)}
    return action | {skill: np.array(weights_in(order, skill)) for skill in WEIGHTS if getattr(raw, skill)}


def dict_order(agent: str, action: Mapping[str, Any] | Order) -> Any:
    if isinstance(action, Order):
        return encode_order(action)
    try:  # quicker than `suppress`, for every agent and step
        flags = _FLAGS[tuple(np.asarray(action["actions"]).tolist())]
        toward, turn, power = int(action["toward"]), int(action["turn"]), np.asarray(action["power"]).item()
        if 0 <= toward <= len(TOWARD) and 0 <= turn < 8 and MIN_POWER <= power <= MAX_POWER:
            toward, turn = (SPOT, 0) if "spot" in action else (toward - 1, 45 * turn)
            extras = {} if len(action) == 4 else _extras(action)
            return OrderFields(actions=flags, toward=toward, turn=turn, power=round(power * STEPS), **extras)
    except (KeyError, IndexError, TypeError, ValueError):
        pass
    raise SoccerError(f"{agent}: the action is not in its action_space; give a sample of that, or an Order")


def _extras(action: Mapping[str, Any]) -> dict[str, int]:
    """The fields of an order that are outside the action space."""
    fields = {key: range(len(words)).index(int(action.get(key, 0))) for key, words in _WORDS.items()}
    if "spot" in action:
        spot = Spot(**dict(zip(SPOT_BOUNDS, action["spot"], strict=True)))
        fields |= {key: round(getattr(spot, key) * STEPS) for key in SPOT_BOUNDS}
    for skill in WEIGHTS.keys() & action.keys():
        weights = zip(WEIGHTS[skill], np.asarray(action[skill]).tolist(), strict=True)
        fields[skill] = packed(range(HEAVIEST + 1).index(weight) for _, weight in weights)
    return fields


def discrete_order(agent: str, action: Any, mask: Array) -> Any:
    """A net cannot take a choice that is not open, so an agent that does waits."""
    if isinstance(action, Order):
        return encode_order(action)
    with suppress(TypeError):
        if 0 <= (choice := operator.index(action)) < len(COMMANDS):
            return COMMANDS[choice] if mask[choice] else encode_order(WAIT)
    raise SoccerError(f"{agent}: the action is not in its action_space; give 0 to {len(COMMANDS) - 1}, or an Order")
