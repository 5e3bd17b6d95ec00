"""Between users' `Reading` and `Order` objects and the records that kernels use."""

import functools
import operator
import struct
from typing import Any

from soccer.formats import limits
from soccer.formats.errors import SoccerError
from soccer.game.senses import (
    ALL_CUES,
    CUES,
    FLAGS,
    GAUGE_COUNT,
    GAUGES,
    OBSTACLE_COUNT,
    OBSTACLES,
    SENSES,
    Obstacle,
    Reading,
    flag_bit,
)
from soccer.game.vocabulary import (
    AIMS,
    NO_HEADING,
    NO_RULE,
    PASS_TO,
    SPOT,
    SPOT_BOUNDS,
    STEPS,
    TOWARD,
    WEIGHTS,
    Dribble,
    Heading,
    Order,
    Passing,
    Spot,
    action_flags,
    action_names,
    packed,
    unpacked,
)
from soccer.jit import Array

_RAW = struct.Struct(f"={2 + 2 * OBSTACLE_COUNT + GAUGE_COUNT}i")
_DIRECTIONS, _GAUGES = 2 + OBSTACLE_COUNT, 2 + 2 * OBSTACLE_COUNT  # where they begin in that
_SETTERS = {name: getattr(Reading, name).__set__ for name in SENSES}  # three times as quick as its frozen __init__
_NUMBERS = [_SETTERS[name] for name in ("role", *OBSTACLES, *GAUGES)]
_obstacle = functools.partial(tuple.__new__, Obstacle)
OrderValues = tuple[int, ...]  # the fields of a `RawOrder`


def decode_readings(sensed: Array, cues: int = ALL_CUES) -> list[Reading]:
    """Only the cues that have their bit in `cues` are known."""
    readings = []
    for values in _RAW.iter_unpack(sensed.tobytes()):
        readings.append(reading := object.__new__(Reading))
        seen = map(_obstacle, zip(values[2:_DIRECTIONS], values[_DIRECTIONS:_GAUGES], strict=True))
        for setter, value in (
            *zip(_NUMBERS, (values[1], *seen, *values[_GAUGES:]), strict=True),
            *_flags(values[0], cues),
        ):
            setter(reading, value)
    return readings


@functools.cache
def _flags(truths: int, cues: int) -> list[tuple[Any, bool | None]]:
    """What to set them to, and then the cues that are not known."""
    known = [(_SETTERS[name], bool(truths & flag_bit(name))) for name in FLAGS]
    return [*known, *((_SETTERS[cue], None) for cue in CUES if not cues & flag_bit(cue))]


def encode_reading(reading: Reading) -> tuple[Any, ...]:
    """The fields of a `RawReading`, checked, since kernels index tables with them."""
    try:
        role = operator.index(reading.role)
        pairs = [tuple(map(operator.index, getattr(reading, sense))) for sense in OBSTACLES]
        gauges = [min(max(operator.index(getattr(reading, n, 0) or 0), g.low), g.high) for n, g in GAUGES.items()]
    except (TypeError, AttributeError):
        raise SoccerError("a Reading holds whole numbers: a role, and an Obstacle for each sense") from None
    if not 0 <= role < limits.TEAM_SIZE:
        raise SoccerError(f"a role lies between 0 and {limits.TEAM_SIZE - 1}, not {role}")
    if any(distance < 0 for distance, _ in pairs):
        raise SoccerError("a Reading's distances cannot be negative")
    distances = [min(distance, limits.DISTANCE) for distance, _ in pairs]
    directions = [direction % 360 if distance else 0 for distance, direction in pairs]
    flags = sum(bool(getattr(reading, name, None)) << bit for bit, name in enumerate(FLAGS))
    return flags, role, distances, directions, gauges


@functools.lru_cache(maxsize=4096)
def decode_order(values: OrderValues) -> Order:
    actions, toward, turn, rule, power, pass_to, *shares, aim, passing, dribble, pulls = values
    place: dict[str, Any] = {key: share / STEPS for key, share in zip(SPOT_BOUNDS, shares, strict=True)}
    return Order(
        action_names(actions),
        None if toward in (NO_HEADING, SPOT) else Heading(TOWARD[toward], turn),
        power / STEPS,
        rule=None if rule == NO_RULE else rule,
        spot=Spot(**place, **_named("pulls", pulls)) if toward == SPOT else None,
        pass_to=PASS_TO[pass_to],
        aim=AIMS[aim],
        passing=Passing(**_named("passing", passing)) if passing else None,
        dribble=Dribble(**_named("dribble", dribble)) if dribble else None,
    )


def _named(skill: str, weights: int) -> dict[str, Any]:
    return dict(zip(WEIGHTS[skill], unpacked(weights), strict=True))


@functools.lru_cache(maxsize=4096)
def encode_order(order: Order) -> OrderValues:
    toward, turn = SPOT if order.spot else NO_HEADING, 0
    if order.heading:
        toward, turn = TOWARD.index(order.heading.toward), order.heading.turn
    shares = (round(getattr(order.spot, key, 0) * STEPS) for key in SPOT_BOUNDS)
    rule, power = NO_RULE if order.rule is None else order.rule, round(order.power * STEPS)
    skills = zip((order.passing, order.dribble, order.spot), WEIGHTS.values(), strict=True)
    weights = (packed(getattr(skill, name, 0) for name in names) for skill, names in skills)
    choices = PASS_TO.index(order.pass_to), *shares, AIMS.index(order.aim)
    return action_flags(order.actions), toward, turn, rule, power, *choices, *weights
