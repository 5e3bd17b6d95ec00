"""An arena as the numbers that kernels read. They are the same in all lanes."""

import math
from itertools import accumulate, chain, product, repeat
from typing import Annotated

from soccer.formats import limits
from soccer.game.arena import Arena, boxes, physics_steps, sensor_ranges, side_sizes, starting_spots
from soccer.game.arena_tables import Variation
from soccer.game.geometry import FAR
from soccer.game.keys import keys_of
from soccer.game.senses import OBSTACLE_COUNT, SIGHTINGS
from soccer.game.set_pieces import CALLS, set_piece
from soccer.game.tabled import Tabled
from soccer.game.vocabulary import TICKS_PER_SECOND
from soccer.jit import Record

MOST_BOTS = 2 * limits.TEAM_SIZE
# A world model ends with the holder's side and the other one, whichever those are in each lane, so that what a holder
# looks for is worked out once for both sides.
OURS, THEIRS, MODEL_PLACES = 2, 3, 2 * MOST_BOTS
LEAST, MOST = 0, 1  # in a key that is a range
TICK = 1 / TICKS_PER_SECOND
_ARRIVAL_RADII = 1.5
_KEYS = keys_of(Arena)
_HELD_BALL = 0.05, 0.3  # its mass, in a bot's, and its bounce off one, where bots do not push


class Block(Record):
    x: float
    y: float
    half_width: float
    half_length: float


class Pitch(Record):
    half_width: float
    half_length: float
    half_goal: float
    corner: float
    block_count: int
    blocks: Annotated[list[Block], limits.BLOCKS]


class StartSpot(Record):
    x: float
    y: float
    jitter: float


class Mark(Record):
    x: float
    y: float


class Placement(Record):
    """For a set piece on the east wing."""

    ball: Mark
    bots: Annotated[list[Mark], MOST_BOTS]


class Span(Record):
    least: float
    most: float


class Spans(Tabled, more=dict.fromkeys(Variation.model_fields, Span)):
    """What each match draws its dynamics from. A value that does not vary is its own least and most."""


class Gains(Record):
    """The numbers in the pushing skills and in steering wheels. Lengths are in the radii of bot and ball together."""

    inertia: float  # how long a bot's velocity lasts, in the time that it takes to reach top speed
    exit_speed: float  # of a struck ball, in a bot's top speed
    slack: float  # how far the easy way to hit a ball counts against the right way, far from the net
    corner: float  # how far towards a post it shoots
    centring: float  # how far in front of the net it aims, for each length that the ball is wide of it
    cut: float  # 1 meets the ball at an angle, as in billiards; more lines up first
    curve: float  # how early it lines up
    berth: float  # of a ball that it goes round
    orbit: float  # the radius of the turn that it slows down for
    braking: float  # and how that grows with distance
    drift: float  # how hard it steers against its sideways velocity
    turning: float  # wheels: share of the angle to its course that it turns in a reaction time
    straightening: float  # wheels: how much it slows down while it is off its course
    spin_room: float  # squares: it spins at a ball that is this near a wall or an opponent
    spin_pace: float  # if it and the ball are slower than this share of its top speed
    foresight: float  # how far ahead it swerves round a bot, in its radii, at top speed
    swerve: float  # the tangent of the angle by which it does, for one dead ahead
    retreat: float  # its pace as it backs off


# For omnidirectional, wheeled and square bots, from tools/skills.py on `vmas` and `vss-real`, round and as it is.
_GAINS = (
    (0.6, 1.8, 0.24, 0.24, 0.31, 0.78, 0.24, 0.71, 2.6, 3.1, 0.097, 0.75, 0.46),
    (0.31, 0.81, 1.2, 0.35, 0.3, 2.1, 0.36, 0.83, 1.5, 1.3, 0.058, 0.94, 0.29),
    (0.49, 2.0, 1.5, 0.23, 0.15, 0.97, 0.6, 2.2, 0.96, 1.8, 0.086, 0.89, 0.21, 0.53, 0.19, 11, 1.3, 0.18),
)


class Parameters(Tabled, more={name: key.field for name, key in _KEYS.items()}):
    """What is worked out from an arena, and then its keys, as `keys.py` names them."""

    bot_count: int
    firsts: Annotated[list[int], 5]  # a side's bots are range(firsts[side], firsts[side + 1]); then OURS and THEIRS
    steps: int  # of physics, in a tick
    step_seconds: float
    noisy: bool
    ranges: Annotated[list[float], OBSTACLE_COUNT]
    distance_noise: Annotated[list[float], OBSTACLE_COUNT]
    direction_noise: Annotated[list[float], OBSTACLE_COUNT]  # radians
    arrival: float  # a bot slows down this near its spot
    realistic: bool  # with pushing, wheels, drag, delay or variation: skills then steer at every step
    pushing: bool
    wheeled: bool
    delay_steps: int  # the longest that a match can draw, rounded up
    roll: float  # share of its speed that the ball keeps over a tick
    spots: Annotated[list[StartSpot], MOST_BOTS]
    ball_spot: StartSpot
    either_wing: Annotated[list[int], 2]  # the standard formation may start on either, unless a block might be there
    goal_area: Mark  # half its width, and its depth; 0 without set pieces
    placements: Annotated[list[Placement], 2 * len(CALLS)]  # by call, and by the side whose it is
    variation: Spans
    gains: Annotated[list[Gains], 2]  # by side, so that two can be compared


def fill_pitch(pitch: Pitch, arena: Arena) -> None:
    pitch.half_width, pitch.half_length = arena.pitch.width / 2, arena.pitch.length / 2
    pitch.half_goal, pitch.corner = arena.pitch.goal_width / 2, arena.pitch.corner
    pitch.block_count = len(arena.blocks)
    for block, box in zip(pitch.blocks, boxes(arena), strict=False):
        block.x, block.y, block.half_width, block.half_length = box


def fill_parameters(params: Parameters, arena: Arena) -> None:
    for name, key in _KEYS.items():
        setattr(params, name, key.value(arena))
    params.bot_count, params.steps = sum(side_sizes(arena)), physics_steps(arena)
    params.firsts[:] = list(accumulate((*side_sizes(arena), *[max(side_sizes(arena))] * 2), initial=0))
    params.step_seconds, params.roll = TICK / params.steps, 1 - params.ball_drag
    params.recovery, params.keeper_reach = max(1, params.recovery), params.keeper_reach or params.reach
    for fill in (_fill_start, _fill_set_pieces, _fill_variation, _fill_robots, _fill_sensors):
        fill(params, arena)


def _fill_start(params: Parameters, arena: Arena) -> None:
    params.ball_spot.x, params.ball_spot.y = arena.start.ball
    for side, given in enumerate((arena.start.home, arena.start.away)):
        spots, jitter = starting_spots(arena, side), arena.start.jitter
        params.either_wing[side] = given is None and not arena.blocks
        if len(spots) > 1 and given is None:
            jitter = min(jitter, 0.2 * abs(spots[1][1] - spots[0][1]))  # so that roles stay in order
        for spot, (x, y) in zip(params.spots[params.firsts[side] :], spots, strict=False):
            spot.x, spot.y, spot.jitter = x, y, jitter


def _fill_set_pieces(params: Parameters, arena: Arena) -> None:
    if arena.set_pieces is None:
        return
    params.goal_area.x, params.goal_area.y = arena.set_pieces.goal_area[0] / 2, arena.set_pieces.goal_area[1]
    for placement, (call, whose) in zip(params.placements, product(CALLS, range(2)), strict=True):
        for side in range(2):
            ball, spots = set_piece(arena, call, side == whose, side)
            for mark, (x, y) in zip(
                (placement.ball, *placement.bots[params.firsts[side] :]), (ball, *spots), strict=False
            ):
                mark.x, mark.y = x, y * (1 - 2 * side)


def _fill_variation(params: Parameters, arena: Arena) -> None:
    if not arena.pushing:
        params.ball_mass, params.bot_bounce = _HELD_BALL
    for name in Variation.model_fields:
        span = getattr(params.variation, name)
        span.least, span.most = getattr(arena.variation, name, None) or [getattr(params, name)] * 2


def _fill_robots(params: Parameters, arena: Arena) -> None:
    bots, pushing, wheels = arena.bots, arena.pushing, arena.wheels
    params.pushing, params.wheeled = bool(pushing), bool(wheels)
    params.delay_steps = math.ceil(params.variation.delay.most / params.step_seconds)
    params.realistic = bool(pushing or wheels or arena.variation or bots.drag or bots.delay)
    params.track, params.top_speed = params.track or 2 * bots.radius, params.top_speed or FAR
    stopping = bots.speed * (0.7 * bots.speed / bots.acceleration + 2 * params.delay)
    params.arrival = max(_ARRIVAL_RADII * bots.radius, stopping if params.realistic else 0)
    for gains in params.gains:
        values = chain(_GAINS[bool(wheels) + bool(params.square)], repeat(1))  # round bots never read the rest
        for name, value in zip(Gains.__annotations__, values, strict=False):
            setattr(gains, name, value)


def _fill_sensors(params: Parameters, arena: Arena) -> None:
    params.ranges[:] = [min(far, FAR) for far in sensor_ranges(arena)]
    for index, row in enumerate(SIGHTINGS.values()):
        params.distance_noise[index] = getattr(arena.noise, f"{row.noise}distance")
        params.direction_noise[index] = math.radians(getattr(arena.noise, f"{row.noise}direction"))
    params.noisy = any(params.distance_noise) or any(params.direction_noise)
