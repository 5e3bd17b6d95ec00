"""The planner team. It knows the map, places itself by the two nets, and finds its way with A*."""

import math
from typing import Annotated, Literal

import numpy as np

from soccer.formats.fields import one_of
from soccer.game.arena import Arena, boxes
from soccer.game.geometry import angle_between, bearing, compass_point, cosine, length, sine, unit
from soccer.game.layout import Box, clearance
from soccer.game.parameters import Pitch, fill_pitch
from soccer.game.physics.walls import free_run
from soccer.game.senses import BALL, BALL_FREE_BIT, FRIEND, NET, OPPONENT, OWN_NET, TEAM_BALL_BIT
from soccer.game.sides import RawOrder, RawReading, Side, has_flag, possible_for
from soccer.game.vocabulary import CHANGE_DIR, CHARGE, INTERCEPT, NO_HEADING, NORTH, PASS, SHOOT, TICKS_PER_SECOND
from soccer.jit import Mask, Record, as_array, dtype_of, entry_address, helper, new, record_at, subroutine
from soccer.teams.choices import line_of
from soccer.teams.planner.search import SIDE_CELLS, Grid, Search, shortest_path
from soccer.teams.program import EMPTY, Program, Seat, TeamFile, as_bytes, command, wait

_SHOOTING_RANGE = 0.6  # of the distance that a shot rolls
_CHASE, _POST = 0.2, 0.1  # of the pitch's length: how near a ball anyone goes for, and where the keeper stands
_PRESSED_RADII, _STEPS_AHEAD = 7, 2


class _Plan(Record):
    """The map is in the team's own frame. Bots rub out their marks on `grid`, so it is the same for each."""

    team_size: int
    cell: float  # sensor units
    bot_radius: float
    ball_radius: float
    shooting_range: float
    pitch: Pitch
    grid: Grid


_PLAN_BYTES = dtype_of(_Plan).itemsize


class PlannerTeam(TeamFile):
    """A keeper, chasers and a forward, who go round what is in the way and kick only along clear lines."""

    sort = "a scripted team that finds its way round blocks with A*"

    kind: Literal["planner"] = "planner"
    heuristic: Annotated[str, one_of(("euclidean", "manhattan"))] = "euclidean"

    def program(self, seat: Seat | None) -> Program:
        seat = seat or Seat(Arena(), 0)
        arena, plan, frame = seat.arena, new(_Plan), 1 - 2 * seat.side
        plan.team_size, plan.bot_radius, plan.ball_radius = seat.size, arena.bots.radius, arena.ball.radius
        plan.cell = max(1.25 * arena.bots.radius, max(arena.pitch.length, arena.pitch.width) / (SIDE_CELLS - 3))
        plan.shooting_range = _SHOOTING_RANGE * arena.kicks.shot_speed / TICKS_PER_SECOND / arena.ball.drag
        fill_pitch(plan.pitch, arena)
        for block in plan.pitch.blocks[: len(arena.blocks)]:
            block.x, block.y = block.x * frame, block.y * frame
        middles = ((np.arange(SIDE_CELLS) + 0.5 - SIDE_CELLS / 2) * plan.cell * frame).tolist()
        outline, blocks = Box(0, 0, arena.pitch.width / 2, arena.pitch.length / 2), boxes(arena)
        gaps = [clearance((x, y), outline, arena.pitch.corner, blocks) for y in middles for x in middles]
        plan.grid.blocked[:] = [gap < arena.bots.radius for gap in gaps]
        plan.grid.manhattan = self.heuristic == "manhattan"
        return Program(entry_address(_entry), EMPTY, as_bytes(as_array(plan), as_array(new(Search))))


def _entry(parameters: int, memory: int, side_address: int, log: int) -> None:
    side = record_at(side_address, Side)
    plan, search = record_at(memory, _Plan), record_at(memory + _PLAN_BYTES, Search)
    for role in range(side.first, side.bots):
        reading, order = side.readings[role], side.orders[role]
        if reading.distance[BALL] == 0:
            _with_ball(plan, search, reading, order)
        else:
            _without_ball(plan, search, reading, order)
        order.actions &= possible_for(reading)


@helper
def _offset(reading: RawReading, sense: int) -> tuple[float, float]:
    distance, direction = reading.distance[sense], reading.direction[sense]
    return sine(direction) * distance, cosine(direction) * distance


@subroutine
def _place(plan: _Plan, reading: RawReading) -> tuple[float, float]:
    """Each net gives a fix; the nearer one counts for more, since a degree's error grows with distance."""
    (net_x, net_y), (own_x, own_y) = _offset(reading, NET), _offset(reading, OWN_NET)
    trust = reading.distance[OWN_NET] / max(1, reading.distance[NET] + reading.distance[OWN_NET])
    half = plan.pitch.half_length
    return -net_x * trust - own_x * (1 - trust), (half - net_y) * trust - (half + own_y) * (1 - trust)


@subroutine
def _clear(plan: _Plan, x: float, y: float, to_x: float, to_y: float, radius: float) -> Mask:
    """Whether a circle can travel from (x, y) to within a bot's width of the point (to_x, to_y) further on."""
    way_x, way_y = unit(to_x, to_y)
    distance = length(to_x, to_y) - 2.0 * plan.bot_radius
    return free_run(plan.pitch, x, y, way_x, way_y, distance, radius) >= distance


@subroutine
def _with_ball(plan: _Plan, search: Search, reading: RawReading, order: RawOrder) -> None:
    (x, y), (net_x, net_y), (friend_x, friend_y) = (
        _place(plan, reading),
        _offset(reading, NET),
        _offset(reading, FRIEND),
    )
    sees_net = _clear(plan, x, y, net_x, net_y, plan.ball_radius)
    pressed = 0 < reading.distance[OPPONENT] <= _PRESSED_RADII * plan.bot_radius
    friend_ahead = reading.distance[FRIEND] > 0 and angle_between(reading.direction[FRIEND], 0) <= 55
    if sees_net and reading.distance[NET] <= plan.shooting_range:
        command(order, SHOOT | CHANGE_DIR, NET, 0, True)
    elif friend_ahead and _clear(plan, x, y, friend_x, friend_y, plan.ball_radius):
        command(order, PASS | CHANGE_DIR, NO_HEADING, 0, True)
    elif pressed and sees_net:
        command(order, SHOOT | CHANGE_DIR, NO_HEADING, 0, True)
    else:
        _travel(plan, search, reading, order, x + net_x, y + net_y)


@subroutine
def _without_ball(plan: _Plan, search: Search, reading: RawReading, order: RawOrder) -> None:
    (x, y), (ball_x, ball_y) = _place(plan, reading), _offset(reading, BALL)
    line, half = line_of(reading.role, plan.team_size), plan.pitch.half_length
    near = reading.distance[BALL] <= _CHASE * 2 * half and (
        has_flag(reading, BALL_FREE_BIT) or not has_flag(reading, TEAM_BALL_BIT)
    )
    if line == 0 and not near:
        way_x, way_y = unit(x + ball_x, y + ball_y + half)
        _travel(plan, search, reading, order, way_x * _POST * half, way_y * _POST * half - half)
    elif line == 2 and plan.team_size > 2 and not near and reading.distance[NET] > plan.shooting_range:
        _travel(plan, search, reading, order, 0.0, half - 0.5 * plan.shooting_range)
    elif _clear(plan, x, y, ball_x, ball_y, 0.8 * plan.bot_radius):
        command(order, INTERCEPT | CHARGE, NO_HEADING, 0, True)
    else:
        _travel(plan, search, reading, order, x + ball_x, y + ball_y)


@subroutine
def _travel(plan: _Plan, search: Search, reading: RawReading, order: RawOrder, to_x: float, to_y: float) -> None:
    """Head along the shortest path. It is searched from the goal, so that the parents lead the way there."""
    (x, y), (opponent_x, opponent_y), grid = _place(plan, reading), _offset(reading, OPPONENT), plan.grid
    if length(to_x - x, to_y - y) < plan.bot_radius:
        wait(order)
        return
    here, there = _free_cell(plan, x, y), _free_cell(plan, to_x, to_y)
    occupied, marks = _cell(plan, x + opponent_x, y + opponent_y), 0
    for place in range(9 if reading.distance[OPPONENT] else 0):
        cell = _beside(occupied, place)
        if not grid.blocked[cell] and cell != here and cell != there:
            grid.blocked[cell], marks = True, marks | 1 << place
    if here != there and shortest_path(grid, search, there, here) < math.inf:
        step = here
        for _ in range(_STEPS_AHEAD):
            step = search.nodes[step].parent
        to_x, to_y = _middle(plan, step % SIDE_CELLS), _middle(plan, step // SIDE_CELLS)
    for place in range(9):
        if marks >> place & 1:
            grid.blocked[_beside(occupied, place)] = False
    command(order, CHANGE_DIR, NORTH, compass_point(bearing(to_x - x, to_y - y)), True)


@helper
def _beside(cell: int, place: int) -> int:
    """One of the nine cells around and including `cell`."""
    return cell + (place // 3 - 1) * SIDE_CELLS + place % 3 - 1


@helper
def _middle(plan: _Plan, index: int) -> float:
    return (index + 0.5 - SIDE_CELLS / 2) * plan.cell


@helper
def _cell(plan: _Plan, x: float, y: float) -> int:
    column, row = int(x / plan.cell + SIDE_CELLS / 2), int(y / plan.cell + SIDE_CELLS / 2)
    return min(max(row, 1), SIDE_CELLS - 2) * SIDE_CELLS + min(max(column, 1), SIDE_CELLS - 2)


@subroutine
def _free_cell(plan: _Plan, x: float, y: float) -> int:
    """The free cell nearest a point, which may lie against a wall."""
    x = min(max(x, plan.bot_radius - plan.pitch.half_width), plan.pitch.half_width - plan.bot_radius)
    y = min(max(y, plan.bot_radius - plan.pitch.half_length), plan.pitch.half_length - plan.bot_radius)
    found, least = _cell(plan, x, y), math.inf
    for place in range(9):
        cell = _beside(_cell(plan, x, y), place)
        apart = length(_middle(plan, cell % SIDE_CELLS) - x, _middle(plan, cell // SIDE_CELLS) - y)
        if apart < least and not plan.grid.blocked[cell]:
            found, least = cell, apart
    return found
