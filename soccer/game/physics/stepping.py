"""One step of physics. Free motion is the same under both solvers; they differ only in bodies that touch."""

from soccer.game.geometry import TINY, clamp, length
from soccer.game.physics.ball import in_play
from soccer.game.physics.contacts import SLOP, find_contacts, solve
from soccer.game.physics.motors import drive
from soccer.game.physics.spaces import open_spaces, step_spaces
from soccer.game.physics.walls import clear_of_walls, nearest_wall
from soccer.game.state import Game, facing, side_of
from soccer.game.world import GROUND, Body
from soccer.jit import Floats, helper, some, subroutine, where


@subroutine
def reset_bodies(game: Game) -> None:
    world, dynamics, count = game.world, game.dynamics, game.params.bot_count
    world.step, world.touching = world.step + 2, 0  # so that no contact seems to have lasted
    for index in range(count + 1):
        body = world.bodies[index]
        body.push_x = body.push_y = body.gain_x = body.gain_y = 0.0
        body.per_mass, body.bounce = 1.0, dynamics.bot_bounce
    world.bodies[count].per_mass, world.bodies[count].bounce = 1.0 / dynamics.ball_mass, 1.0
    world.bodies[GROUND].bounce = dynamics.wall_bounce
    if game.spaces:
        open_spaces(game)


@subroutine
def step(game: Game) -> None:
    """Bots are driven by forces, so that the solver keeps them out of one another."""
    play, params, world, ball = game.play, game.params, game.world, game.play.ball
    world.step, world.count, world.touched, world.touching = world.step + 1, 0, world.touching, 0
    most, rolling, everywhere = game.dynamics.grip * params.step_seconds, in_play(game), game.lane >= 0
    for index in range(params.bot_count):
        bot, body = play.bots[index], world.bodies[index]
        x, y = drive(game, index)
        x, y = x - bot.vx, y - bot.vy
        share = most / max(length(x, y), most)
        body.gain_x, body.gain_y = x * share, y * share
        _move(body, bot.x, bot.y, bot.vx, bot.vy, params.step_seconds)
    _move(world.bodies[params.bot_count], ball.x, ball.y, ball.vx, ball.vy, params.step_seconds)
    for index in range(params.bot_count):
        find_contacts(world, game.pitch, index, params.bot_radius, params.bot_radius, everywhere)
    find_contacts(world, game.pitch, params.bot_count, params.ball_radius, params.bot_radius, rolling)
    for index in range(params.bot_count):
        body = world.bodies[index]
        body.vx, body.vy = body.vx + body.gain_x, body.vy + body.gain_y
    if game.spaces:
        step_spaces(game, rolling)
    else:
        solve(world, game.dynamics.parting, SLOP * params.bot_radius)
    for index in range(params.bot_count):
        _place_bot(game, index)
        if params.keep_out > 0.0:
            _keep_out(game, index)
    body = world.bodies[params.bot_count]
    ball.x, ball.y = where(rolling, body.x, ball.x), where(rolling, body.y, ball.y)
    ball.vx, ball.vy = where(rolling, body.vx, ball.vx), where(rolling, body.vy, ball.vy)


@helper
def _move(body: Body, x: Floats, y: Floats, vx: Floats, vy: Floats, seconds: float) -> None:
    body.x, body.y = x + (vx + body.push_x) * seconds, y + (vy + body.push_y) * seconds
    body.vx, body.vy, body.push_x, body.push_y = vx, vy, 0.0, 0.0


@helper
def _place_bot(game: Game, index: int) -> None:
    """A bot that a crowd has pressed deep into a wall stays where it was."""
    bot, body, world = game.play.bots[index], game.world.bodies[index], game.world
    stays = world.touching & 1 << GROUND != 0
    stays &= world.touching >> index & 1 != 0
    if some(stays):
        stays &= nearest_wall(game.pitch, body.x, body.y, 1.0)[0] <= 0.25 * game.params.bot_radius
    bot.x, bot.y, bot.vx, bot.vy = where(stays, bot.x, body.x), where(stays, bot.y, body.y), body.vx, body.vy


@helper
def _keep_out(game: Game, index: int) -> None:
    """The edge of the area round the other side's net stops a bot as a wall does."""
    bot, params, pitch = game.play.bots[index], game.params, game.pitch
    x, y = bot.x - clamp(bot.x, pitch.half_goal), bot.y - facing(side_of(game, index)) * pitch.half_length
    inside = x * x + y * y < params.keep_out * params.keep_out
    if some(inside):
        scale = 1.0 / max(length(x, y), TINY)
        out, closing = (
            params.keep_out * scale - 1.0,
            where(inside, min(bot.vx * x + bot.vy * y, 0.0) * scale * scale, 0.0),
        )
        bot.vx, bot.vy = bot.vx - x * closing, bot.vy - y * closing
        x, y = clear_of_walls(pitch, bot.x + x * out, bot.y + y * out, params.bot_radius)
        bot.x, bot.y = where(inside, x, bot.x), where(inside, y, bot.y)
