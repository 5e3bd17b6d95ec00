"""Matches side by side in lanes, played out in compiled code. Lanes need not have the same teams."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np

from soccer.formats.errors import SoccerError, quoted, suggestion
from soccer.game.arena import Arena
from soccer.game.loop import BEFORE_KICK_OFF, advance_entry
from soccer.game.physics.binding import PymunkSpaces
from soccer.game.senses import ALL_SENSES
from soccer.game.state import Counts, Game, Play, set_up
from soccer.jit import (
    WIDTH,
    Array,
    Ints,
    Record,
    address,
    address_of,
    as_array,
    call,
    copy_lane,
    dtype_of,
    entry_address,
    helper,
    kernel,
    lane_of,
    lanes_at,
    new,
    new_array,
    put,
    record_at,
    size_of,
    some,
    subroutine,
    where,
    zeros,
)
from soccer.teams.adapters import put_orders, take_log, take_side
from soccer.teams.program import Program

PHYSICS = PYMUNK, FAST = "pymunk", "fast"
NO_TAPES = np.zeros((0, 0), dtype_of(Play))
_ENTRY, _PARAMETERS, _WANTED, _ON_LANES, _MEMORY, _MEMORY_BYTES = range(6)  # the columns of a table of programs


def checked_physics(physics: object) -> str:
    if not (isinstance(physics, str) and physics in PHYSICS):
        raise SoccerError(f"physics {quoted(physics)}: {suggestion(str(physics), PHYSICS)}")
    return physics


class _LineUp(Record):
    """The programs that play one side. One that is on lanes runs once for all its lanes, any other once in each."""

    programs: Ints  # rows of the table; -1 in an idle lane
    count: int
    lanes: Annotated[list[int], WIDTH]  # the first lane of each that runs


class _Bench(Record):
    game: int  # addresses
    advance: int
    play: int  # a narrow `Play`
    memories: int  # room for a program's in each lane of each side
    stride: int
    sides: Annotated[list[_LineUp], 2]


class Simulator:
    """One arena, on which any number of matches can be played. It serves one thread at a time."""

    def __init__(self, arena: Arena, physics: str) -> None:
        self.arena, self.physics = arena, checked_physics(physics)
        self.game, self.play, self._bench = new(Game, wide=True), new(Play), new(_Bench, wide=True)
        set_up(self.game, arena)
        self.game.lane[:] = range(WIDTH)
        self._spaces = PymunkSpaces(arena) if physics == PYMUNK else None
        self.game.spaces = address(self._spaces.spaces) if self._spaces else 0
        self._bench.game, self._bench.play = address(as_array(self.game)), address(as_array(self.play))
        self._bench.advance, self._address = entry_address(advance_entry), address(as_array(self._bench))
        self.memories = zeros(0).reshape(2, WIDTH, 0)  # as the last matches left them, by side and lane

    def play_out(self, programs: Sequence[Program], matches: Array, counting: bool, tapes: Array = NO_TAPES) -> Array:
        """`Counts` by match and side. A match is a home program, an away program and a seed.

        `tapes` may have a row for each match, with room for a `Play` at each decision and one at full time.
        """
        rows = [
            (p.entry, address(p.parameters), p.wanted, p.on_lanes, address(p.memory), len(p.memory)) for p in programs
        ]
        if (stride := -(-max(row[_MEMORY_BYTES] for row in rows) // 64) * 64) > self._bench.stride:
            self.memories = zeros(2 * WIDTH * stride).reshape(2, WIDTH, stride)
            self._bench.memories, self._bench.stride = address(self.memories), stride
        self._provide(min(len(matches), WIDTH), counting)
        counts = new_array(Counts, 2 * len(matches))
        _play_out(
            self._address, np.array(rows, np.int64), np.ascontiguousarray(matches), address(counts), address(tapes)
        )
        self.raise_interruption()
        return counts.reshape(-1, 2)

    def start(self, seed: int) -> None:
        """One match, whose orders the caller writes into `play` before each `advance`."""
        self._provide(1, counting=True)
        self.game.lanes, self.game.play.tick = 1, BEFORE_KICK_OFF
        self.game.seed.low[:], self.game.seed.high[:] = np.array([seed], np.uint64).view(np.int32)
        as_array(self.game)["play"]["sides"]["wanted"] = ALL_SENSES
        self.advance()

    def advance(self) -> None:
        _advance_one(self._address)
        self.raise_interruption()

    def _provide(self, lanes: int, counting: bool) -> None:
        self.game.counting = counting
        if self._spaces:
            self._spaces.provide(lanes)

    def raise_interruption(self) -> None:
        if self._spaces:
            self._spaces.raise_interruption()


@subroutine
def take_play(game: Game, play: Play, lane: int) -> None:
    wide = game.play
    play.tick, play.goals[0], play.goals[1] = wide.tick, lane_of(wide.goals[0], lane), lane_of(wide.goals[1], lane)
    copy_lane(wide.ball, play.ball, lane)
    copy_lane(wide.kick_off, play.kick_off, lane)
    for index in range(game.params.bot_count):
        copy_lane(wide.bots[index], play.bots[index], lane)
    for side in range(2):
        take_side(wide.sides[side], play.sides[side], lane)
    take_log(wide.log, play.log, lane)


@helper
def load_play(play: Play, game: Game) -> None:
    """Into all lanes, so that none asks for work that the first does not need."""
    put(play.ball, game.play.ball, True)
    for index in range(game.params.bot_count):
        put(play.bots[index], game.play.bots[index], True)
    for side in range(2):
        put_orders(play.sides[side], game.play.sides[side], True)


@kernel
def _advance_one(bench_address: int) -> None:
    bench = lanes_at(bench_address, _Bench)
    game, play = lanes_at(bench.game, Game), record_at(bench.play, Play)
    load_play(play, game)
    call(bench.advance, (bench.game,))
    take_play(game, play, 0)


class _Memory(Record):
    words: Annotated[list[int], 2**24]  # at most


@helper
def _line_up(bench: _Bench, side: int, programs: Array, matches: Array, first: int) -> None:
    game, line_up = lanes_at(bench.game, Game), bench.sides[side]
    line_up.programs, line_up.count, game.play.sides[side].wanted = -1, 0, 0
    for role in range(game.play.sides[side].bots):
        game.play.sides[side].orders[role].actions = 0
    for lane in range(game.lanes):
        row = matches[first + lane, side]
        if not (programs[row, _ON_LANES] and some(line_up.programs == row)):
            line_up.lanes[line_up.count], line_up.count = lane, line_up.count + 1
            fresh, memory = record_at(programs[row, _MEMORY], _Memory), record_at(_memory(bench, side, lane), _Memory)
            for word in range(programs[row, _MEMORY_BYTES] // 8):
                memory.words[word] = fresh.words[word]
        line_up.programs = where(game.lane == lane, row, line_up.programs)
        game.play.sides[side].wanted |= programs[row, _WANTED]


@helper
def _memory(bench: _Bench, side: int, lane: int) -> int:
    return bench.memories + (side * WIDTH + lane) * bench.stride


@helper
def _decide(bench: _Bench, index: int, programs: Array) -> None:
    game, line_up, play = lanes_at(bench.game, Game), bench.sides[index], record_at(bench.play, Play)
    side = game.play.sides[index]
    for number in range(line_up.count):
        lane = line_up.lanes[number]
        row, memory = lane_of(line_up.programs, lane), _memory(bench, index, lane)
        entry, parameters = programs[row, _ENTRY], programs[row, _PARAMETERS]
        if programs[row, _ON_LANES]:
            side.playing = line_up.programs == row
            call(entry, (parameters, memory, address_of(side), 0))
        else:
            take_side(side, play.sides[index], lane)
            take_log(game.play.log, play.log, lane)
            call(entry, (parameters, memory, address_of(play.sides[index]), address_of(play.log)))
            put_orders(play.sides[index], side, game.lane == lane)


@kernel
def _play_out(bench_address: int, programs: Array, matches: Array, counts: int, tapes: int) -> None:
    bench = lanes_at(bench_address, _Bench)
    game = lanes_at(bench.game, Game)
    ticks = game.params.ticks
    for first in range(0, len(matches), WIDTH):
        game.lanes, game.play.tick = min(WIDTH, len(matches) - first), BEFORE_KICK_OFF
        for lane in range(game.lanes):
            seed, here = matches[first + lane, 2], game.lane == lane
            game.seed.low, game.seed.high = where(here, seed, game.seed.low), where(here, seed >> 32, game.seed.high)
        for side in range(2):
            _line_up(bench, side, programs, matches, first)
        for tick in range(ticks + 1):
            call(bench.advance, (bench.game,))
            for side in range(2 if tick < ticks else 0):
                _decide(bench, side, programs)
            for lane in range(game.lanes if tapes else 0):
                take_play(game, record_at(tapes + ((first + lane) * (ticks + 1) + tick) * size_of(Play), Play), lane)
        for lane in range(game.lanes):
            for side in range(2):
                place = counts + (2 * (first + lane) + side) * size_of(Counts)
                copy_lane(game.counts[side], record_at(place, Counts), lane)
        take_play(game, record_at(bench.play, Play), 0)
