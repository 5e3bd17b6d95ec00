"""What a rule's conditions mean. The matcher's kernel calls these helpers, Python runs them as they are, and the
exports and the studio have them translated."""

from collections.abc import Mapping
from typing import Any

from soccer.game.geometry import angle_between
from soccer.game.senses import FLAGS, FRIEND, OBSTACLE_COUNT, OBSTACLES, OPPONENT, Reading
from soccer.game.sides import possible_actions
from soccer.jit import Ints, Mask, helper, where
from soccer.teams.rules.rule import Rule
from soccer.teams.rules.slots import (
    BALL_DISTANCE,
    DIRECTIONS,
    DISTANCES,
    FIRST_GAUGE,
    OBSTACLE_SLOTS,
    ROLE,
    SLOT_SENSES,
    furthest,
)

UNSEEN = 360  # stands for the direction of a thing at distance 0, which no range contains
IMPOSSIBLE = -1  # in place of a slot: none of the rule's actions is possible

Spans = tuple[tuple[int, int], ...]  # ranges that include both ends


@helper
def direction_read(distance: Ints, direction: Ints) -> Ints:
    return where(distance == 0, UNSEEN, direction)


@helper
def admits(low: int, high: int, value: Ints) -> Mask:
    """A range of directions that passes north has `low` above `high`."""
    if low <= high:
        return (value >= low) & (value <= high)
    return (value <= high) | (value >= low) & (value < UNSEEN)


@helper
def distance_cost(distance: Ints, point: int) -> Ints:
    return where((distance == 0) != (point == 0), 100, min(100, 2 * abs(distance - point))) - 25


@helper
def direction_cost(direction: Ints, point: int) -> Ints:
    return where(direction == UNSEEN, 0, angle_between(direction, point) * 5 // 9 - 25)


@helper
def point_cost(slot: int, point: int, value: Ints) -> Ints:
    return distance_cost(value, point) if slot < DIRECTIONS else direction_cost(value, point)


def ranges(rule: Rule) -> dict[int, tuple[int, int]]:
    """For each condition but the role that can make the rule ineligible, the first and last value that it admits."""
    found = {}
    for slot, test in enumerate(rule.tests):
        if isinstance(test, tuple):
            found[slot] = test
        elif (
            isinstance(test, int)
            and slot != ROLE
            and (slot not in OBSTACLE_SLOTS or (slot, test) == (BALL_DISTANCE, 0))
        ):
            found[slot] = int(test), int(test)
    return found


def filters(rule: Rule) -> dict[int, Spans]:
    """The same with the role, and with a range of directions that passes north cut in two."""
    found: dict[int, Spans] = {
        slot: ((a, b),) if a <= b else ((0, b), (a, 359)) for slot, (a, b) in ranges(rule).items()
    }
    if rule.roles is not None:
        found[ROLE] = tuple((role, role) for role in sorted(rule.roles))
    return dict(sorted(found.items()))


def points(rule: Rule) -> dict[int, int]:
    """The conditions that cost more the further a reading is from them."""
    found = {slot: test for slot in OBSTACLE_SLOTS if isinstance(test := rule.tests[slot], int)}
    moot = {slot + OBSTACLE_COUNT for slot, test in found.items() if test == 0}  # nothing has no direction
    return {slot: test for slot, test in found.items() if slot not in moot and (slot, test) != (BALL_DISTANCE, 0)}


def slot_values(sensed: Mapping[str, Any]) -> list[int]:
    """A compiled reading in the order of a rule's slots."""
    flags = {name: int(sensed["truths"]) >> bit & 1 for bit, name in enumerate(FLAGS)}
    values = [flags.get(name, 0) for name in SLOT_SENSES]
    values[ROLE : OBSTACLE_SLOTS.stop] = map(int, (sensed["role"], *sensed["distance"], *sensed["direction"]))
    values[FIRST_GAUGE:] = map(int, sensed["gauges"])
    return values


def as_read(reading: Reading, role: int, sensor_range: int) -> list[int]:
    """A reading as a team with this sensor range takes it, in the order of a rule's slots."""
    seen = [getattr(reading, name) for name in OBSTACLES]
    seen = [pair if 0 < pair[0] <= furthest(index, sensor_range) else (0, UNSEEN) for index, pair in enumerate(seen)]
    values = [getattr(reading, name) for name in SLOT_SENSES]
    values[ROLE : OBSTACLE_SLOTS.stop] = role, *(pair[0] for pair in seen), *(pair[1] for pair in seen)
    return values


def failed_slot(rule: Rule, values: list[int]) -> int | None:
    """The most telling condition that makes a rule ineligible, IMPOSSIBLE, or None if it is eligible."""
    if rule.roles is not None and values[ROLE] not in rule.roles:
        return ROLE
    if failed := [slot for slot, span in ranges(rule).items() if not admits(*span, values[slot])]:
        return BALL_DISTANCE if BALL_DISTANCE in failed else failed[0]
    sees_friend, sees_opponent = values[DISTANCES + FRIEND] > 0, values[DISTANCES + OPPONENT] > 0
    possible = possible_actions(values[BALL_DISTANCE] == 0, sees_friend, sees_opponent)
    return IMPOSSIBLE if rule.actions and not rule.actions & possible else None


def cost(rule: Rule, values: list[int]) -> int:
    return sum(point_cost(slot, point, values[slot]) for slot, point in points(rule).items())
