"""Which rule fires: ranges filter, points compete, file order breaks ties.

A rule set is a table with a row for each rule, the same for all lanes. Every condition is a range on one slot.
"""

import functools
import operator
import struct
from typing import Annotated, NamedTuple

import numpy as np

from soccer.formats import limits
from soccer.game.senses import (
    BALL,
    FLAG_COUNT,
    FRIEND,
    GAUGE_COUNT,
    OBSTACLE_COUNT,
    OPPONENT,
    RANGED,
    sense_bits,
)
from soccer.game.sides import RawOrder, RawReading, Side, possible_actions
from soccer.game.vocabulary import ACTIONS, NO_RULE, NORTH, mapped_role
from soccer.jit import (
    WIDTH,
    Array,
    Ints,
    Mask,
    Record,
    Word,
    address,
    call,
    copy_lane,
    dtype_of,
    entry_address,
    helper,
    kernel,
    lanes_at,
    new_array,
    put,
    record_at,
    size_of,
    some,
    subroutine,
    where,
)
from soccer.teams.adapters import Pointers
from soccer.teams.program import Program, Seat, as_bytes
from soccer.teams.rules.conditions import admits, direction_read, point_cost, points, ranges
from soccer.teams.rules.rule import Rule
from soccer.teams.rules.slots import DIRECTIONS, DISTANCES, FIRST_GAUGE, FLAG_SLOTS, SLOT_SENSES, SLOTS

_ANY_ROLES = -1  # as a side's index: its lanes hold readings of different roles
_SHORT = 24  # rules: up to here, trying them all beats asking whether any lane is left
_WAITING = 1 << len(ACTIONS)  # in place of no actions, which are always possible
_DEAREST = 1 << 20  # more than any rule can cost


class _Test(Record):
    slot: Word
    low: Word  # or the point
    high: Word  # below `low` for a range of directions that passes north


class Row(Record):
    roles: Word  # a bit for each that it is for
    ranges: Word  # how many of `tests` are ranges
    count: Word  # the rest, up to this, are points
    tests: Annotated[list[_Test], SLOTS]
    order: RawOrder


class Table(Record):
    count: Word
    sensor_range: Word
    contested: Word  # how many rules there are up to the last that has points
    waiting: RawOrder  # for when no rule fires
    rows: Annotated[list[Row], limits.RULES]  # only `count` are there


class Slots(Record):
    """A reading as a team takes it."""

    values: Annotated[list[Ints], SLOTS]


_SCRATCH = as_bytes(new_array(Slots, wide=True))
_WAIT = Rule().command
_HEAD, _ROW = struct.Struct(f"={3 + len(_WAIT)}i"), struct.Struct(f"={dtype_of(Row).itemsize // 4}i")
WANTED = [sense_bits([name], directions=slot >= DIRECTIONS) for slot, name in enumerate(SLOT_SENSES)]


class Rules(NamedTuple):
    """A rule set as plain values: the genome, and what is sent to workers."""

    rules: tuple[Rule, ...]
    team_size: int | None
    sensor_range: int
    role_names: tuple[str, ...] = ()

    def program(self, seat: Seat | None) -> Program:
        table, wanted = self._compiled(None if seat is None or seat.size == self.team_size else seat.size)
        return Program(entry_address(rules_entry), table, _SCRATCH, wanted, on_lanes=True)

    @property
    def wanted(self) -> int:
        """The senses that it reads, as `sense_bits` gives them."""
        return self._compiled(None)[1]

    def _compiled(self, match_size: int | None) -> tuple[Array, int]:
        """A `Table` as bytes, and `wanted`."""
        rows, wanted, contested = [], 0, 0
        for number, rule in enumerate(self.rules, 1):
            row, senses, has_points = _row(rule, match_size, self.team_size)
            rows.append(row)
            wanted, contested = wanted | senses, number if has_points else contested
        head = _HEAD.pack(len(rows), self.sensor_range, contested, *_WAIT)
        return np.frombuffer(head + b"".join(rows), np.uint8), wanted

    def orders(self, readings: Array) -> Array:
        """The `RawOrder` for each of an array of `RawReading`, with roles as the rules number them."""
        table, orders, side = (
            self._compiled(None)[0],
            np.empty(len(readings), dtype_of(RawOrder)),
            new_array(Side, wide=True),
        )
        readings, scratch = np.ascontiguousarray(readings), _SCRATCH.copy()
        program = int(entry_address(rules_entry)), address(table), address(scratch)
        _decide_each(program, address(side), address(readings), address(orders), len(readings))
        return orders


@functools.lru_cache(maxsize=4096)
def _row(rule: Rule, match_size: int | None, team_size: int | None) -> tuple[bytes, int, bool]:
    """A `Row`, the senses that it reads, and whether it has points."""
    spans, near = ranges(rule), points(rule)
    tests = [number for slot, span in spans.items() for number in (slot, *span)]
    tests += [number for slot, point in near.items() for number in (slot, point, point)]
    counts = _role_bits(rule.roles, match_size, team_size), len(spans), len(spans) + len(near)
    row = _ROW.pack(*counts, *tests, *[0] * (3 * SLOTS - len(tests)), *rule.command)
    wanted = WANTED[DISTANCES + rule.toward] if 0 <= rule.toward < OBSTACLE_COUNT else 0
    return row, functools.reduce(operator.or_, map(WANTED.__getitem__, tests[::3]), wanted), bool(near)


@functools.cache
def _role_bits(roles: frozenset[int] | None, match_size: int | None, team_size: int | None) -> int:
    own = (
        [mapped_role(role, match_size, team_size) for role in range(match_size)]
        if match_size
        else range(limits.TEAM_SIZE)
    )
    return sum(1 << role for role, its in enumerate(own) if roles is None or its in roles)


@helper
def _read(reading: RawReading, sensor_range: int, slots: Slots) -> None:
    for flag in range(FLAG_COUNT):
        slots.values[FLAG_SLOTS[flag]] = reading.truths >> flag & 1
    for gauge in range(GAUGE_COUNT):
        slots.values[FIRST_GAUGE + gauge] = reading.gauges[gauge]
    for thing in range(OBSTACLE_COUNT):
        distance = reading.distance[thing]
        if RANGED >> thing & 1:
            distance = where(distance > sensor_range, 0, distance)
        slots.values[DISTANCES + thing] = distance
        slots.values[DIRECTIONS + thing] = direction_read(distance, reading.direction[thing])


@helper
def _decide(table: Table, slots: Slots, reading: RawReading, order: RawOrder, lanes: Mask, roles: int) -> None:
    """`roles` has a bit for each that a lane's reading may have."""
    _read(reading, table.sensor_range, slots)
    values = slots.values
    possible = possible_actions(
        values[DISTANCES + BALL] == 0, values[DISTANCES + FRIEND] > 0, values[DISTANCES + OPPONENT] > 0
    )
    least, fired, own_role = where(lanes, _DEAREST, -_DEAREST), NO_RULE, 1 << reading.role
    for index in range(table.count):
        row = table.rows[index]
        if row.roles & roles == 0:
            continue
        fires = (possible | _WAITING) & (row.order.actions if row.order.actions else _WAITING) != 0
        if roles == _ANY_ROLES:
            fires &= own_role & row.roles != 0
        for number in range(row.ranges):
            test = row.tests[number]
            fires &= admits(test.low, test.high, values[test.slot])
        cost = 0
        for number in range(row.ranges, row.count):
            test = row.tests[number]
            cost += point_cost(test.slot, test.low, values[test.slot])
        fires &= cost < least
        least, fired = where(fires, cost, least), where(fires, index, fired)
        if table.count > _SHORT and index >= table.contested and not some(least > 0):
            break
    if table.count:
        put(table.rows[max(fired, 0)].order, order, lanes)
    if some(lanes & (fired == NO_RULE)):
        put(table.waiting, order, lanes & (fired == NO_RULE))
    order.rule, order.actions = where(lanes, fired, order.rule), where(lanes, order.actions & possible, order.actions)
    for thing in range(OBSTACLE_COUNT):
        if RANGED >> thing & 1:  # the arena may sense what this team does not
            beyond = lanes & (order.toward == thing) & (reading.distance[thing] > table.sensor_range)
            order.toward = where(beyond, NORTH, order.toward)


def rules_entry(parameters: int, memory: int, side_address: int, log: int) -> None:
    decide_side(parameters, memory, lanes_at(side_address, Side))


@subroutine
def decide_side(parameters: int, memory: int, side: Side) -> None:
    table, slots = record_at(parameters, Table), lanes_at(memory, Slots)
    for role in range(side.first, side.bots):
        roles = -1 if side.index == _ANY_ROLES else 1 << role
        _decide(table, slots, side.readings[role], side.orders[role], side.playing, roles)


@kernel
def _decide_each(program: Pointers, side_address: int, readings: int, orders: int, count: int) -> None:
    """A reading in each lane, as if all were one bot's."""
    side, (entry, table, slots) = lanes_at(side_address, Side), program
    side.index, side.bots, side.playing = _ANY_ROLES, 1, True
    for first in range(0, count, WIDTH):
        for index in range(first, min(first + WIDTH, count)):
            copy_lane(record_at(readings + index * size_of(RawReading), RawReading), side.readings[0], index - first)
        call(entry, (table, slots, side_address, 0))
        for index in range(first, min(first + WIDTH, count)):
            copy_lane(side.orders[0], record_at(orders + index * size_of(RawOrder), RawOrder), index - first)
