"""Between users' `Reading` and `Order` objects and the records that kernels use."""

import functools
import operator
import struct
from typing import Any

from soccer.formats import limits
from soccer.formats.errors import SoccerError
from soccer.game.senses import ALL_CUES, FLAGS, OBSTACLE_COUNT, OBSTACLES, Obstacle, Reading
from soccer.game.vocabulary import (
    NO_HEADING,
    NO_RULE,
    PASS_TO,
    SPOT,
    SPOT_BOUNDS,
    STEPS,
    TOWARD,
    Heading,
    Order,
    Spot,
    action_flags,
    action_names,
)
from soccer.jit import Array

_SENSED = struct.Struct(f"={2 + 2 * OBSTACLE_COUNT}i")
OrderValues = tuple[int, ...]  # the fields of a `RawOrder`


def decode_readings(sensed: Array, cues: int = ALL_CUES) -> list[Reading]:
    """Only the cues that have their bit in `cues` are known."""
    return [
        Reading(
            role=values[1],
            **_decode_flags(values[0], cues),
            **dict(zip(OBSTACLES, map(Obstacle, values[2:], values[2 + OBSTACLE_COUNT :]), strict=True)),  # type: ignore[arg-type]
        )
        for values in _SENSED.iter_unpack(sensed.tobytes())
    ]


@functools.cache
def _decode_flags(flags: int, cues: int) -> dict[str, Any]:
    return {name: bool(flags >> bit & 1) for bit, name in enumerate(FLAGS) if not (ALL_CUES & ~cues) >> bit & 1}


def encode_reading(reading: Reading) -> tuple[Any, ...]:
    """The fields of a `RawReading`, checked, since kernels index tables with them."""
    try:
        role = operator.index(reading.role)
        pairs = [tuple(map(operator.index, getattr(reading, sense))) for sense in OBSTACLES]
    except (TypeError, AttributeError):
        raise SoccerError("a Reading holds whole numbers: a role, and an Obstacle for each sense") from None
    if not 0 <= role < limits.TEAM_SIZE:
        raise SoccerError(f"a role lies between 0 and {limits.TEAM_SIZE - 1}, not {role}")
    if any(distance < 0 for distance, _ in pairs):
        raise SoccerError("a Reading's distances cannot be negative")
    distances = [min(distance, limits.DISTANCE) for distance, _ in pairs]
    directions = [direction % 360 if distance else 0 for distance, direction in pairs]
    flags = sum(bool(getattr(reading, name, None)) << bit for bit, name in enumerate(FLAGS))
    return flags, role, distances, directions


@functools.lru_cache(maxsize=4096)
def decode_order(values: OrderValues) -> Order:
    actions, toward, turn, rule, power, pass_to, *shares = values
    heading = None if toward in (NO_HEADING, SPOT) else Heading(TOWARD[toward], turn)
    spot = Spot(**{key: n / STEPS for key, n in zip(SPOT_BOUNDS, shares, strict=True)}) if toward == SPOT else None
    fired = None if rule == NO_RULE else rule
    return Order(action_names(actions), heading, power / STEPS, rule=fired, spot=spot, pass_to=PASS_TO[pass_to])


@functools.lru_cache(maxsize=4096)
def encode_order(order: Order) -> OrderValues:
    toward, turn = SPOT if order.spot else NO_HEADING, 0
    if order.heading:
        toward, turn = TOWARD.index(order.heading.toward), order.heading.turn
    a, b, c, d = (round(getattr(order.spot, key, 0) * STEPS) for key in SPOT_BOUNDS)
    rule, power = NO_RULE if order.rule is None else order.rule, round(order.power * STEPS)
    return action_flags(order.actions), toward, turn, rule, power, PASS_TO.index(order.pass_to), a, b, c, d
