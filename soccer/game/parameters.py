"""An arena as the numbers that kernels read. They are the same in all lanes."""

import math
from itertools import accumulate, chain, product, repeat
from typing import Annotated

from soccer.formats import limits
from soccer.game.arena import Arena, boxes, in_ticks, physics_steps, sensor_ranges, side_sizes, starting_spots
from soccer.game.geometry import FAR
from soccer.game.senses import OBSTACLE_COUNT, SIGHTINGS
from soccer.game.set_pieces import CALLS, set_piece
from soccer.game.vocabulary import TICKS_PER_SECOND
from soccer.jit import Record

MOST_BOTS = 2 * limits.TEAM_SIZE
# A world model ends with the holder's side and the other one, whichever those are in each lane, so that what a holder
# looks for is worked out once for both sides.
OURS, THEIRS, MODEL_PLACES = 2, 3, 2 * MOST_BOTS
TICK = 1 / TICKS_PER_SECOND
_ARRIVAL_RADII = 1.5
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


class Variation(Record):
    """What each match draws its dynamics from. A value that does not vary is its own least and most."""

    speed: Span
    acceleration: Span
    delay: Span
    ball_drag: Span
    ball_bounce: Span
    shot_speed: Span
    pass_speed: Span
    ball_mass: Span
    bot_bounce: Span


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


class Parameters(Record):
    """Times are in ticks and angles in radians."""

    bot_count: int
    home_size: int
    firsts: Annotated[list[int], 5]  # a side's bots are range(firsts[side], firsts[side + 1]); then OURS and THEIRS
    ticks: int
    stuck_ticks: int
    steps: int  # of physics, in a tick
    step_seconds: float
    noisy: bool
    ranges: Annotated[list[float], OBSTACLE_COUNT]
    distance_noise: Annotated[list[float], OBSTACLE_COUNT]
    direction_noise: Annotated[list[float], OBSTACLE_COUNT]
    bot_radius: float
    speed: float
    acceleration: float
    arrival: float  # a bot slows down this near its spot
    realistic: bool  # with pushing, wheels, drag, delay or variation: skills then steer at every step
    pushing: bool
    wheeled: bool
    square: bool
    track: float
    grip: float  # of wheels; 0 for twice their acceleration
    bot_drag: float
    delay: float  # seconds
    delay_steps: int  # the longest that a match can draw, rounded up
    ramp: float
    ramp_acceleration: float
    top_speed: float  # of a pushed ball
    carry_pace: float
    reach: float
    keeper_reach: float
    keeper_area: float
    dive: Span
    keep_out: float  # this, the dive and the shot clock are off at 0
    shot_clock: int
    mirrors: bool
    sensor_range: float
    conceder_kicks_off: bool
    recovery: int
    ball_radius: float
    bounce: float
    roll: float  # share of its speed that the ball keeps over a tick
    catch_speed: float
    pass_speed: float
    windup: int
    shot_error: float
    shot_spread: float
    pass_error: float
    tackle_reach: float
    charge_chance: float
    passive_chance: float
    grace: int
    spots: Annotated[list[StartSpot], MOST_BOTS]
    ball_spot: StartSpot
    either_wing: Annotated[list[int], 2]  # the standard formation may start on either, unless a block might be there
    goal_area: Mark  # half its width, and its depth; 0 without set pieces
    placements: Annotated[list[Placement], 2 * len(CALLS)]  # by call, and by the side whose it is
    variation: Variation
    gains: Annotated[list[Gains], 2]  # by side, so that two can be compared


def fill_pitch(pitch: Pitch, arena: Arena) -> None:
    pitch.half_width, pitch.half_length = arena.pitch.width / 2, arena.pitch.length / 2
    pitch.half_goal, pitch.corner = arena.pitch.goal_width / 2, arena.pitch.corner
    pitch.block_count = len(arena.blocks)
    for block, box in zip(pitch.blocks, boxes(arena), strict=False):
        block.x, block.y, block.half_width, block.half_length = box


def fill_parameters(params: Parameters, arena: Arena) -> None:
    bots, ball, kicks, tackles = arena.bots, arena.ball, arena.kicks, arena.tackles
    params.bot_count, params.home_size = sum(side_sizes(arena)), arena.teams.size
    params.firsts[:] = list(accumulate((*side_sizes(arena), *[max(side_sizes(arena))] * 2), initial=0))
    params.ticks, params.stuck_ticks = in_ticks(arena.match.seconds), in_ticks(arena.match.stuck_seconds)
    params.steps = physics_steps(arena)
    params.step_seconds = TICK / params.steps
    params.bot_radius, params.speed, params.acceleration = bots.radius, bots.speed, bots.acceleration
    params.carry_pace, params.reach, params.recovery = bots.carry_pace, bots.reach, max(1, in_ticks(bots.recovery))
    params.keeper_area, params.keeper_reach = (
        (arena.keeper.area, arena.keeper.reach) if arena.keeper else (0, bots.reach)
    )
    params.ball_radius, params.bounce, params.catch_speed = ball.radius, ball.bounce, kicks.catch_speed
    params.roll, params.windup, params.shot_spread = 1 - ball.drag, in_ticks(kicks.shot_windup), kicks.shot_spread
    params.shot_error, params.pass_error = math.radians(kicks.shot_error), math.radians(kicks.pass_error)
    params.pass_speed, params.tackle_reach, params.grace = kicks.pass_speed, tackles.reach, in_ticks(tackles.grace)
    params.charge_chance, params.passive_chance = tackles.charge_chance, tackles.passive_chance
    params.dive.least, params.dive.most = (arena.keeper and arena.keeper.dive) or (0, 0)
    params.keep_out, params.shot_clock = (
        (arena.keeper and arena.keeper.keep_out) or 0,
        in_ticks(arena.match.shot_clock or 0),
    )
    for fill in (_fill_start, _fill_set_pieces, _fill_variation, _fill_robots, _fill_sensors):
        fill(params, arena)


def _fill_start(params: Parameters, arena: Arena) -> None:
    params.ball_spot.x, params.ball_spot.y = arena.start.ball
    params.conceder_kicks_off, params.mirrors = arena.start.kick_off == "conceder", bool(arena.start.mirror)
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
    bots, ball, kicks = arena.bots, arena.ball, arena.kicks
    stated = bots.speed, bots.acceleration, bots.delay or 0, ball.drag, ball.bounce, kicks.shot_speed, kicks.pass_speed
    pushed = (arena.pushing.ball_mass, arena.pushing.bot_bounce) if arena.pushing else _HELD_BALL
    for name, value in zip(Variation.__annotations__, (*stated, *pushed), strict=True):
        span = getattr(params.variation, name)
        span.least, span.most = getattr(arena.variation, name, None) or (value, value)


def _fill_robots(params: Parameters, arena: Arena) -> None:
    bots, pushing, wheels = arena.bots, arena.pushing, arena.wheels
    params.pushing, params.wheeled, params.delay, params.bot_drag = (
        bool(pushing),
        bool(wheels),
        bots.delay or 0,
        bots.drag or 0,
    )
    params.delay_steps = math.ceil(params.variation.delay.most / params.step_seconds)
    params.realistic = bool(pushing or wheels or arena.variation or bots.drag or bots.delay)
    params.track, params.grip = (wheels and wheels.track) or 2 * bots.radius, (wheels and wheels.grip) or 0
    params.square = bool(wheels and wheels.square)
    params.ramp, params.ramp_acceleration = (pushing.ramp, pushing.ramp_acceleration) if pushing else (0, 0)
    params.top_speed = (pushing and pushing.top_speed) or FAR
    stopping = bots.speed * (0.7 * bots.speed / bots.acceleration + 2 * params.delay)
    params.arrival = max(_ARRIVAL_RADII * bots.radius, stopping if params.realistic else 0)
    for gains in params.gains:
        values = chain(_GAINS[bool(wheels) + bool(params.square)], repeat(1))  # round bots never read the rest
        for name, value in zip(Gains.__annotations__, values, strict=False):
            setattr(gains, name, value)


def _fill_sensors(params: Parameters, arena: Arena) -> None:
    params.sensor_range, params.ranges[:] = arena.sensors.range, [min(far, FAR) for far in sensor_ranges(arena)]
    for index, row in enumerate(SIGHTINGS.values()):
        params.distance_noise[index] = getattr(arena.noise, f"{row.noise}distance")
        params.direction_noise[index] = math.radians(getattr(arena.noise, f"{row.noise}direction"))
    params.noisy = any(params.distance_noise) or any(params.direction_noise)
