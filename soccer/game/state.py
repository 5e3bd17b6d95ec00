"""Everything that a match knows, as one record. The home side attacks north, towards positive y."""

import math
from typing import Annotated

from soccer.base import limits
from soccer.base.arena import Arena, boxes, in_ticks, physics_steps, side_sizes, starting_spots
from soccer.base.chance import Dice
from soccer.base.compiled import helper
from soccer.base.records import Short, Single, new
from soccer.base.vocabulary import SENSES, TICKS_PER_SECOND

MOST_BOTS = 2 * limits.TEAM_SIZE
MOST_CALLS = 8  # a tick can bring a kick, a touch or tackle, a goal or drop ball, and full time
SENSE_COUNT = len(SENSES)
_SIGHTINGS = MOST_BOTS * SENSE_COUNT
TICK = 1 / TICKS_PER_SECOND


class Sensed:
    """A `Reading`. The two arrays go by SENSES."""

    team_ball: bool
    ball_free: bool
    role: Short
    distance: Annotated[list[Short], SENSE_COUNT]
    direction: Annotated[list[Short], SENSE_COUNT]


class Command:
    """An `Order`."""

    actions: Short
    toward: Short
    turn: Short
    rule: Short
    power: float


class Call:
    """An `Event`."""

    kind: Short
    side: Short
    role: Short


class Log:
    """The referee's calls since the last decision."""

    count: int
    calls: Annotated[list[Call], MOST_CALLS]


class Side:
    """All that a controller is shown, and where it answers."""

    index: int
    first: int  # it decides for range(first, bots), which is all roles except under `Team.decide`
    bots: int
    tick: int
    dice: Dice
    readings: Annotated[list[Sensed], limits.TEAM_SIZE]
    orders: Annotated[list[Command], limits.TEAM_SIZE]


class Bot:
    x: float
    y: float
    vx: float
    vy: float
    want_x: float  # the velocity it steers for
    want_y: float
    side: Short
    role: Short
    opponent: Short  # the nearest one's index
    friend: Short
    recovering: Short  # ticks until it can take the ball


class Ball:
    x: float
    y: float
    vx: float
    vy: float
    aim_x: float  # unit vector from its holder
    aim_y: float
    holder: int
    last_side: int
    flight: int  # the event that set it rolling (a pass or a shot), or NOBODY
    kicker: int
    receiver: int
    windup: int  # ticks until the holder's shot leaves; 0 if there is none
    shot_power: float
    grace: int  # ticks until its holder can be tackled
    anchor_x: float  # where it has lingered for `lingered` ticks
    anchor_y: float
    lingered: int
    scorer: int  # the side that has just scored, or NOBODY


class Play:
    """What changes during a match. A recording is one copy of this a tick."""

    tick: int
    goals: Annotated[list[int], 2]
    ball: Ball
    bots: Annotated[list[Bot], MOST_BOTS]
    sides: Annotated[list[Side], 2]
    log: Log


class Block:
    x: float
    y: float
    half_width: float
    half_length: float


class Pitch:
    half_width: float
    half_length: float
    half_goal: float
    corner: float
    block_count: int
    blocks: Annotated[list[Block], limits.BLOCKS]


class Spot:
    x: float
    y: float
    jitter: float


class Laws:
    """The arena's numbers, with times in ticks and angles in radians."""

    bot_count: int
    home_size: int
    ticks: int
    steps: int
    step_seconds: float
    stuck_ticks: int
    noisy: bool
    distance_noise: Annotated[list[float], SENSE_COUNT]
    direction_noise: Annotated[list[float], SENSE_COUNT]
    bot_radius: float
    speed: float
    acceleration: float
    carry_pace: float
    reach: float
    recovery: int
    ball_radius: float
    roll: float  # share of its speed that the ball keeps over a tick
    step_roll: float  # and over a physics step
    top_speed: float
    catch_speed: float
    shot_speed: float
    windup: int
    shot_error: float
    shot_spread: float
    pass_speed: float
    pass_error: float
    tackle_reach: float
    charge_chance: float
    passive_chance: float
    grace: int
    spots: Annotated[list[Spot], MOST_BOTS]
    ball_spot: Spot
    mirror_home: bool  # the standard formation may start on either wing, unless a block might stand there
    mirror_away: bool


class Sight:
    """What the bots see, each in its side's frame. The arrays are flat, by `sighting`, so that loops use SIMD."""

    x: Annotated[list[Single], _SIGHTINGS]
    y: Annotated[list[Single], _SIGHTINGS]
    range: Annotated[list[Single], _SIGHTINGS]
    distance: Annotated[list[Short], _SIGHTINGS]
    direction: Annotated[list[Short], _SIGHTINGS]
    error: Annotated[list[float], _SIGHTINGS]  # this tick's noise in direction, radians


class Game:
    play: Play
    dice: Dice
    laws: Laws
    pitch: Pitch
    sight: Sight


@helper
def facing(side: int) -> float:
    """The factor between a side's frame and the pitch's."""
    return 1.0 - 2.0 * side


@helper
def sighting(bot: int, sense: int) -> int:
    return bot * SENSE_COUNT + sense


@helper
def report(play: Play, kind: int, side: int, role: int) -> None:
    call = play.log.calls[play.log.count]
    call.kind, call.side, call.role = kind, side, role
    play.log.count += 1


def new_game(arena: Arena) -> Game:
    """A game on this arena, waiting for `referee.begin`."""
    game = new(Game)
    fill_pitch(game.pitch, arena)
    _fill_laws(game.laws, arena)
    _fill_sensors(game, arena)
    index = 0
    for side, size in enumerate(side_sizes(arena)):
        game.play.sides[side].index, game.play.sides[side].bots = side, size
        spots = starting_spots(arena, side)
        jitter = arena.start.jitter
        if size > 1 and (arena.start.home, arena.start.away)[side] is None:
            jitter = min(jitter, 0.2 * abs(spots[1][1] - spots[0][1]))  # so that roles stay in order
        for role, (x, y) in enumerate(spots):
            bot, spot = game.play.bots[index], game.laws.spots[index]
            bot.side, bot.role = side, role
            spot.x, spot.y, spot.jitter = x, y, jitter
            index += 1
    return game


def fill_pitch(pitch: Pitch, arena: Arena) -> None:
    pitch.half_width, pitch.half_length = arena.pitch.width / 2, arena.pitch.length / 2
    pitch.half_goal, pitch.corner = arena.pitch.goal_width / 2, arena.pitch.corner
    pitch.block_count = len(arena.blocks)
    for block, box in zip(pitch.blocks, boxes(arena), strict=False):
        block.x, block.y, block.half_width, block.half_length = box


def _fill_laws(laws: Laws, arena: Arena) -> None:
    bots, ball, kicks, tackles = arena.bots, arena.ball, arena.kicks, arena.tackles
    laws.bot_count, laws.home_size = sum(side_sizes(arena)), arena.teams.size
    laws.ticks, laws.stuck_ticks = in_ticks(arena.match.seconds), in_ticks(arena.match.stuck_seconds)
    laws.steps = physics_steps(arena)
    laws.step_seconds = TICK / laws.steps
    laws.bot_radius, laws.speed, laws.acceleration = bots.radius, bots.speed, bots.acceleration
    laws.carry_pace, laws.reach, laws.recovery = bots.carry_pace, bots.reach, max(1, in_ticks(bots.recovery))
    laws.ball_radius, laws.catch_speed = ball.radius, kicks.catch_speed
    laws.roll, laws.step_roll = 1 - ball.drag, (1 - ball.drag) ** (1 / laws.steps)
    laws.top_speed = max(kicks.shot_speed, kicks.pass_speed, 2 * bots.speed)
    laws.shot_speed, laws.windup, laws.shot_spread = kicks.shot_speed, in_ticks(kicks.shot_windup), kicks.shot_spread
    laws.shot_error, laws.pass_error = math.radians(kicks.shot_error), math.radians(kicks.pass_error)
    laws.pass_speed = kicks.pass_speed
    laws.tackle_reach, laws.grace = tackles.reach, in_ticks(tackles.grace)
    laws.charge_chance, laws.passive_chance = tackles.charge_chance, tackles.passive_chance
    (laws.ball_spot.x, laws.ball_spot.y), laws.ball_spot.jitter = arena.start.ball, 0.0
    laws.mirror_home, laws.mirror_away = (s is None and not arena.blocks for s in (arena.start.home, arena.start.away))


def _fill_sensors(game: Game, arena: Arena) -> None:
    laws, noise = game.laws, arena.noise
    ranges = {"opponent": arena.sensors.range, "friend": arena.sensors.range, "wall": arena.sensors.wall_range}
    game.sight.range[:] = [ranges.get(sense, math.inf) for sense in SENSES] * MOST_BOTS
    for index, sense in enumerate(SENSES):
        laws.distance_noise[index] = noise.net_distance if sense.endswith("net") else noise.distance
        laws.direction_noise[index] = math.radians(noise.net_direction if sense.endswith("net") else noise.direction)
    laws.noisy = any(laws.distance_noise) or any(laws.direction_noise)
