"""The pymunk solver: each lane has a space of its own, which steps only while something in it touches."""

from typing import Annotated

from soccer.game.parameters import MOST_BOTS
from soccer.game.state import Game
from soccer.jit import WIDTH, Mask, Record, address_of, call, helper, lane_of, record_at, subroutine, where

# pymunk's clock runs this many times slower than the game's. It pads each body's bounding box by a tenth of one of
# its seconds of travel, so this makes a box last several steps instead of being filed anew in each.
TIME_SCALE = 4.0


class Motion(Record):
    x: float
    y: float
    vx: float
    vy: float
    force_x: float
    force_y: float


class Space(Record):
    """A binding's three C functions, each taking this record's address, and the bodies: the bots, then the ball."""

    open: int  # make a fresh space: a reused one remembers contacts, and would play another match
    step: int  # write the bodies, step once, read them back
    close: int  # free the space, if there is one
    binding: int  # the address of whatever else the binding needs
    seconds: float
    count: int
    ball_mass: float  # these three are read when a space is made
    wall_bounce: float
    bot_bounce: float
    bodies: Annotated[list[Motion], MOST_BOTS + 1]


class Spaces(Record):
    lanes: Annotated[list[Space], WIDTH]


@subroutine
def open_spaces(game: Game) -> None:
    for lane in range(game.lanes):
        space, dynamics = record_at(game.spaces, Spaces).lanes[lane], game.dynamics
        space.ball_mass, space.wall_bounce = lane_of(dynamics.ball_mass, lane), lane_of(dynamics.wall_bounce, lane)
        space.bot_bounce = lane_of(dynamics.bot_bounce, lane)
        call(space.close, (address_of(space),))
        call(space.open, (address_of(space),))


@subroutine
def step_spaces(game: Game, rolling: Mask) -> None:
    """Take the step again for the bodies that touch or have just touched: pymunk parts them a step later."""
    world, count = game.world, game.params.bot_count
    chosen = (world.touching | world.touched) & where(rolling, (2 << count) - 1, (1 << count) - 1)
    for lane in range(game.lanes):
        space, solved = record_at(game.spaces, Spaces).lanes[lane], lane_of(chosen, lane)
        if not solved:
            continue
        for index in range(count + 1):
            if solved >> index & 1:
                _write(game, index, lane, space.bodies[index])
            else:
                _park(game, space.bodies[index], index)
        call(space.step, (address_of(space),))
        here = game.lane == lane
        for index in range(count + 1):
            if solved >> index & 1:
                body, motion = world.bodies[index], space.bodies[index]
                body.x, body.y = where(here, motion.x, body.x), where(here, motion.y, body.y)
                body.vx = where(here, motion.vx / TIME_SCALE, body.vx)
                body.vy = where(here, motion.vy / TIME_SCALE, body.vy)


@helper
def _write(game: Game, index: int, lane: int, motion: Motion) -> None:
    """As the body was before the step. A bot's mass is 1."""
    body, force = game.world.bodies[index], TIME_SCALE * TIME_SCALE / game.params.step_seconds
    bot, ball = game.play.bots[min(index, game.params.bot_count - 1)], game.play.ball
    x, y, vx, vy = (
        (bot.x, bot.y, bot.vx, bot.vy) if index < game.params.bot_count else (ball.x, ball.y, ball.vx, ball.vy)
    )
    motion.x, motion.y = lane_of(x, lane), lane_of(y, lane)
    motion.vx, motion.vy = lane_of(vx, lane) * TIME_SCALE, lane_of(vy, lane) * TIME_SCALE
    motion.force_x, motion.force_y = lane_of(body.gain_x, lane) * force, lane_of(body.gain_y, lane) * force


@helper
def _park(game: Game, motion: Motion, place: int) -> None:
    """A body that need not collide waits beyond the walls, where it costs pymunk's broad phase nothing."""
    motion.x = 4.0 * game.pitch.half_width + (40.0 + 4.0 * place) * game.params.bot_radius
    motion.y = motion.vx = motion.vy = motion.force_x = motion.force_y = 0.0
