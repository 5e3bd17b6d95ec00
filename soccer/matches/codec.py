"""Between users' `Reading` and `Order` objects and the records that kernels use."""

import functools
import operator
import struct
from typing import Any

from soccer.base import limits
from soccer.base.errors import SoccerError
from soccer.base.records import Array
from soccer.base.vocabulary import (
    NO_HEADING,
    NO_RULE,
    SENSES,
    TOWARD,
    Heading,
    Obstacle,
    Order,
    Reading,
    action_flags,
    action_names,
)

_SENSED = struct.Struct(f"=??h{2 * len(SENSES)}h")
CommandValues = tuple[int, int, int, int, float]


def decode_readings(sensed: Array) -> list[Reading]:
    return [
        Reading(
            team_ball=values[0],
            ball_free=values[1],
            role=values[2],
            **dict(zip(SENSES, map(Obstacle, values[3:], values[3 + len(SENSES) :]), strict=True)),
        )
        for values in _SENSED.iter_unpack(sensed.tobytes())
    ]


def encode_reading(reading: Reading) -> tuple[Any, ...]:
    """The fields of a `Sensed`, checked, since kernels index tables with them."""
    try:
        role = operator.index(reading.role)
        pairs = [tuple(map(operator.index, getattr(reading, sense))) for sense in SENSES]
    except (TypeError, AttributeError):
        raise SoccerError("a Reading holds whole numbers: a role, and an Obstacle for each sense") from None
    if not 0 <= role < limits.TEAM_SIZE:
        raise SoccerError(f"a role lies between 0 and {limits.TEAM_SIZE - 1}, not {role}")
    if any(distance < 0 for distance, _ in pairs):
        raise SoccerError("a Reading's distances cannot be negative")
    distances = [min(distance, limits.DISTANCE) for distance, _ in pairs]
    directions = [direction % 360 if distance else 0 for distance, direction in pairs]
    return bool(reading.team_ball), bool(reading.ball_free), role, distances, directions


@functools.lru_cache(maxsize=4096)
def decode_order(values: CommandValues) -> Order:
    actions, toward, turn, rule, power = values
    heading = None if toward == NO_HEADING else Heading(TOWARD[toward], turn)
    return Order(action_names(actions), heading, power, rule=None if rule == NO_RULE else rule)


@functools.lru_cache(maxsize=4096)
def encode_order(order: Order) -> CommandValues:
    toward, turn = (TOWARD.index(order.heading.toward), order.heading.turn) if order.heading else (NO_HEADING, 0)
    return action_flags(order.actions), toward, turn, NO_RULE if order.rule is None else order.rule, order.power
