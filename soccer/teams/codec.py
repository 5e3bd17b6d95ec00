"""Between users' `Reading` and `Order` objects and the records that kernels use."""

import functools
import operator
import struct
from collections import namedtuple
from typing import Any, cast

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
from soccer.game.sides import RawOrder
from soccer.game.vocabulary import (
    AIMS,
    NO_HEADING,
    NO_RULE,
    PASS_TO,
    SKILLS,
    SPOT,
    SPOT_BOUNDS,
    STEPS,
    TOWARD,
    Heading,
    Order,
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
_WAITING = dict.fromkeys(RawOrder.__annotations__, 0) | {"toward": NO_HEADING, "rule": NO_RULE, "power": STEPS}
# Those values by name. Any that is left out is as in the order to wait.
OrderFields: Any = cast(Any, namedtuple)("OrderFields", _WAITING, defaults=_WAITING.values())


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
    raw, skills = OrderFields(*values), dict[str, Any]()
    for name, skill in SKILLS.items():
        word = getattr(raw, name)
        if skill.key != "spot":
            skills[name] = skill.kind(**unpacked(name, word)) if word else None
        elif raw.toward == SPOT:
            skills["spot"] = skill.kind(
                **{key: getattr(raw, key) / STEPS for key in SPOT_BOUNDS}, **unpacked(name, word)
            )
    return Order(
        action_names(raw.actions),
        None if raw.toward in (NO_HEADING, SPOT) else Heading(TOWARD[raw.toward], raw.turn),
        raw.power / STEPS,
        rule=None if raw.rule == NO_RULE else raw.rule,
        pass_to=PASS_TO[raw.pass_to],
        aim=AIMS[raw.aim],
        **skills,
    )


def weights_in(order: Order, skill: str) -> tuple[int, ...]:
    given = getattr(order, SKILLS[skill].key)
    return tuple(int(getattr(given, name, 0)) for name in SKILLS[skill].weights)


@functools.lru_cache(maxsize=4096)
def encode_order(order: Order) -> Any:
    """Its `OrderFields`."""
    heading = order.heading
    return OrderFields(
        actions=action_flags(order.actions),
        toward=TOWARD.index(heading.toward) if heading else SPOT if order.spot else NO_HEADING,
        turn=heading.turn if heading else 0,
        rule=NO_RULE if order.rule is None else order.rule,
        power=round(order.power * STEPS),
        pass_to=PASS_TO.index(order.pass_to),
        aim=AIMS.index(order.aim),
        **{key: round(getattr(order.spot, key, 0) * STEPS) for key in SPOT_BOUNDS},
        **{skill: packed(weights_in(order, skill)) for skill in SKILLS},
    )
