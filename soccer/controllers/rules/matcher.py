"""Which rule fires: ranges filter, points compete, file order breaks ties.

For each value that a field of a reading can take, a table holds a bit for each rule that admits it. ANDing a
reading's fourteen entries leaves the eligible rules, and only those with points need a cost.
"""

import functools
from typing import Annotated, NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from soccer.base import limits
from soccer.base.compiled import entry_address, helper, kernel, record_at, subroutine
from soccer.base.geometry import angle_between
from soccer.base.records import Array, Short, dtype_of
from soccer.base.vocabulary import BALL, FRIEND, NET, NO_RULE, NORTH, OPPONENT, SENSES, mapped_role
from soccer.controllers.program import SIDE, Program, Seat, wait
from soccer.controllers.rules.rule import BALL_FREE, DIRECTIONS, DISTANCES, ROLE, SLOTS, TEAM_BALL, Rule
from soccer.game.skills import possible_actions
from soccer.game.state import Command, Sensed, Side

_PAGE_RULES = 64
_SENSE_COUNT = len(SENSES)
_UNSEEN = 360  # the direction entry for a reading of distance 0
_ANY, _POINT = -1, -2  # in a packed rule's low and high ends


class _Row:
    distance: Annotated[list[Short], _SENSE_COUNT]  # its points, or _ANY
    direction: Annotated[list[Short], _SENSE_COUNT]
    order: Command


class _Admits:
    distance: Annotated[list[int], limits.DISTANCE + 2]
    direction: Annotated[list[int], _UNSEEN + 1]


class _Page:
    """Up to 64 rules. Further pages follow in memory."""

    pages: int
    sensor_range: int
    with_points: int
    states: Annotated[list[int], 32]
    roles: Annotated[list[int], limits.TEAM_SIZE]
    senses: Annotated[list[_Admits], _SENSE_COUNT]
    rows: Annotated[list[_Row], _PAGE_RULES]


_PAGE = dtype_of(_Page)
_PAGE_BYTES = _PAGE.itemsize


class Rules(NamedTuple):
    """A rule set as plain values: the genome, and what is sent to workers."""

    rules: tuple[Rule, ...]
    team_size: int | None
    sensor_range: int

    def program(self, seat: Seat | None) -> Program:
        size = None if seat is None else seat.size
        return Program(entry_address(_entry), self.tables(None if size == self.team_size else size))

    @functools.lru_cache(maxsize=160)  # noqa: B019 (a league meets the same teams again and again)
    def tables(self, match_size: int | None) -> Array:
        roles = list(range(limits.TEAM_SIZE))
        if match_size is not None:
            roles[:match_size] = [mapped_role(role, match_size, self.team_size) for role in range(match_size)]
        count = max(1, -(-len(self.rules) // _PAGE_RULES))
        tables = np.zeros(count * _PAGE_BYTES, np.uint8)
        packed = np.frombuffer(b"".join(map(_packed, self.rules))).reshape(-1, 2 * SLOTS + 4)
        _fill(tables, count, packed, np.array(roles, np.int64), self.sensor_range)
        return tables

    def orders(self, readings: Array) -> Array:
        """The `Command` for each of an array of `Sensed`, with roles as the rules number them."""
        tables, orders = self.tables(None), np.empty(len(readings), dtype_of(Command))
        _decide_each(tables, readings, orders)
        return orders


@functools.lru_cache(maxsize=4096)
def _packed(rule: Rule) -> bytes:
    row: list[float] = []
    for test in rule.tests:
        row += (_ANY, _ANY) if test is None else test if isinstance(test, tuple) else (test, _POINT)
    return np.array([*row, *rule[1:]], np.float64).tobytes()


@kernel
def _fill(memory: Array, pages: int, packed: Array, roles: Array, sensor_range: int) -> None:
    tables = int(np.intp(memory.ctypes.data))
    for index in range(len(packed)):
        page: _Page = record_at(tables + index // _PAGE_RULES * _PAGE_BYTES, _PAGE)
        rule, bit, row = packed[index], 1 << index % _PAGE_RULES, page.rows[index % _PAGE_RULES]
        row.order.actions, row.order.toward = int(rule[2 * SLOTS]), int(rule[2 * SLOTS + 1])
        row.order.turn, row.order.power = int(rule[2 * SLOTS + 2]), rule[2 * SLOTS + 3]
        for role in range(limits.TEAM_SIZE):
            page.roles[role] |= bit * (rule[2 * ROLE] == _ANY or rule[2 * ROLE] == roles[role])
        for state in range(32):
            team_ball, ball_free = rule[2 * TEAM_BALL] != 1 - (state & 1), rule[2 * BALL_FREE] != 1 - (state >> 1 & 1)
            possible = possible_actions(state & 4 > 0, state & 8 > 0, state & 16 > 0)
            can_act = row.order.actions == 0 or row.order.actions & possible != 0
            page.states[state] |= bit * (team_ball and ball_free and can_act)
        for sense in range(_SENSE_COUNT):
            _mark(page, row, sense, rule, bit)
    for number in range(pages):
        page = record_at(tables + number * _PAGE_BYTES, _PAGE)
        page.pages, page.sensor_range = pages, sensor_range
        for sense in range(_SENSE_COUNT):
            admits = page.senses[sense]
            _run_through(admits.distance, sensor_range if sense < NET else limits.DISTANCE)
            _run_through(admits.direction, _UNSEEN)


@helper
def _run_through(flips: list[int], last: int) -> None:
    bits = 0
    for value in range(last + 1):
        bits ^= flips[value]
        flips[value] = bits


@helper
def _mark(page: _Page, row: _Row, sense: int, rule: Array, bit: int) -> None:
    """Flip the rule's bit where each of its ranges starts and ends; a running XOR then fills them in."""
    admits = page.senses[sense]
    near, far = int(rule[2 * (DISTANCES + sense)]), int(rule[2 * (DISTANCES + sense) + 1])
    first, last = int(rule[2 * (DIRECTIONS + sense)]), int(rule[2 * (DIRECTIONS + sense) + 1])
    is_zero = near == 0 and far == _POINT
    if is_zero and sense == BALL:
        far = 0
    row.distance[sense] = near if far == _POINT else _ANY
    row.direction[sense] = first if last == _POINT and not is_zero else _ANY
    page.with_points |= bit * (row.distance[sense] != _ANY or row.direction[sense] != _ANY)
    admits.distance[near if far >= 0 else 0] ^= bit
    admits.distance[(far if far >= 0 else limits.DISTANCE) + 1] ^= bit
    admits.direction[first if last >= 0 else 0] ^= bit
    if last >= 0:
        admits.direction[last + 1] ^= bit
    if 0 <= last < first:
        admits.direction[0] ^= bit
        admits.direction[_UNSEEN] ^= bit


@helper
def _distance(reading: Sensed, sense: int, sensor_range: int) -> int:
    distance = reading.distance[sense]
    return distance * (sense >= NET or distance <= sensor_range)


@helper
def _cost(row: _Row, reading: Sensed, sensor_range: int) -> int:
    cost = 0
    for sense in range(_SENSE_COUNT):
        distance, point, direction = _distance(reading, sense, sensor_range), row.distance[sense], row.direction[sense]
        mismatch = max(100 * ((point == 0) != (distance == 0)), min(100, 2 * abs(point - distance)))
        cost += (mismatch - 25) * (point != _ANY)
        mismatch = angle_between(direction, reading.direction[sense]) * 100 // 180
        cost += (mismatch - 25) * ((direction != _ANY) & (distance != 0))
    return cost


@subroutine
def decide(tables: int, reading: Sensed, order: Command) -> None:
    first: _Page = record_at(tables, _PAGE)
    limit = first.sensor_range
    holds = reading.distance[BALL] == 0
    friend, opponent = _distance(reading, FRIEND, limit) > 0, _distance(reading, OPPONENT, limit) > 0
    state = reading.team_ball + 2 * reading.ball_free + 4 * holds + 8 * friend + 16 * opponent
    fired, least = NO_RULE, 1 << 20
    for number in range(first.pages):
        page: _Page = record_at(tables + number * _PAGE_BYTES, _PAGE)
        eligible = page.states[state] & page.roles[reading.role]
        for sense in range(_SENSE_COUNT):
            distance, admits = _distance(reading, sense, limit), page.senses[sense]
            eligible &= admits.distance[distance] & admits.direction[reading.direction[sense] if distance else _UNSEEN]
        plain = eligible & ~page.with_points  # these all cost 0, so only the first can win
        rivals = eligible & page.with_points | plain & -plain
        while rivals:
            index = trailing_zeros(rivals)
            cost = _cost(page.rows[index], reading, limit) if page.with_points >> index & 1 else 0
            fired = number * _PAGE_RULES + index if cost < least else fired
            least = min(cost, least)
            rivals &= rivals - 1
    if fired == NO_RULE:
        wait(order)
        return
    given = record_at(tables + fired // _PAGE_RULES * _PAGE_BYTES, _PAGE).rows[fired % _PAGE_RULES].order
    order.actions = given.actions & possible_actions(holds, friend, opponent)
    order.toward, order.turn, order.power, order.rule = given.toward, given.turn, given.power, fired
    if 0 <= given.toward < NET and reading.distance[given.toward] > limit:
        order.toward = NORTH  # the arena senses it, but this team does not


@kernel
def _decide_each(tables: Array, readings: Array, orders: Array) -> None:
    for index in range(len(readings)):
        decide(int(np.intp(tables.ctypes.data)), readings[index], orders[index])


def _entry(parameters: int, memory: int, side_address: int, log: int) -> None:
    side: Side = record_at(side_address, SIDE)
    for role in range(side.first, side.bots):
        decide(parameters, side.readings[role], side.orders[role])
