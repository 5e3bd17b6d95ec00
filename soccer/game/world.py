"""The numbers that pass between the game and a physics driver."""

from typing import Annotated

from soccer.game.ball import in_play
from soccer.game.drives import drive
from soccer.game.geometry import length
from soccer.game.state import MOST_BOTS, Game
from soccer.game.walls import nearest_wall
from soccer.jit import address_of, call, helper, subroutine

BOT_MASS = 1.0
# pymunk's clock runs this many times slower than the game's. It pads each body's bounding box by a tenth of one of
# its seconds of travel, so this makes a box last several steps instead of being filed anew in each.
TIME_SCALE = 4.0


class Motion:
    x: float
    y: float
    vx: float
    vy: float
    force_x: float
    force_y: float


class World:
    """A driver's three C functions, each taking this record's address, and the bodies: the bots, then the ball."""

    open: int  # make a fresh space: a reused one remembers contacts, and would play another match
    step: int  # write the bodies, step once, read them back
    close: int  # free the space, if there is one
    driver: int  # the address of whatever else the driver needs
    seconds: float
    count: int
    ball_mass: float  # these three are read when a space is made
    wall_bounce: float
    bot_bounce: float  # pymunk multiplies the elasticities of two shapes; the ball's is 1
    touched: int  # a bit for each body that touched something in the last step
    bodies: Annotated[list[Motion], MOST_BOTS + 1]


@subroutine
def step(game: Game, world: World) -> None:
    """One step of physics. Bots are driven by forces, so that the solver keeps them out of one another."""
    play, laws, ball = game.play, game.laws, game.play.ball
    rolling = in_play(game) << laws.bot_count
    touching = _touching(game)
    solved = ((1 << laws.bot_count) - 1 | rolling) & (touching | world.touched)  # pymunk parts bodies a step later
    world.touched = touching
    for index in range(laws.bot_count):
        bot, body = play.bots[index], world.bodies[index]
        x, y = drive(game, index)
        change_x, change_y, grip = x - bot.vx, y - bot.vy, game.physique.grip
        push = BOT_MASS * grip / max(length(change_x, change_y), grip * laws.step_seconds)
        if solved >> index & 1:
            body.x, body.y, body.vx, body.vy = bot.x, bot.y, bot.vx * TIME_SCALE, bot.vy * TIME_SCALE
            body.force_x, body.force_y = change_x * push * TIME_SCALE**2, change_y * push * TIME_SCALE**2
        else:
            _park(game, body, index + 1)
            bot.x, bot.y = bot.x + bot.vx * laws.step_seconds, bot.y + bot.vy * laws.step_seconds
            gain = push * laws.step_seconds / BOT_MASS
            bot.vx, bot.vy = bot.vx + change_x * gain, bot.vy + change_y * gain
    body = world.bodies[laws.bot_count]
    if solved & rolling:
        body.x, body.y, body.vx, body.vy = ball.x, ball.y, ball.vx * TIME_SCALE, ball.vy * TIME_SCALE
    else:
        _park(game, body, 0)
        if rolling:
            ball.x, ball.y = ball.x + ball.vx * laws.step_seconds, ball.y + ball.vy * laws.step_seconds
    if not solved:
        return
    call(world.step, (address_of(world),))
    if solved & rolling:
        ball.x, ball.y, ball.vx, ball.vy = body.x, body.y, body.vx / TIME_SCALE, body.vy / TIME_SCALE
    for index in range(laws.bot_count):
        if solved >> index & 1:
            _read_bot(game, world, index)


@helper
def _park(game: Game, body: Motion, place: int) -> None:
    """A body that need not collide waits beyond the walls, where it costs pymunk's broad phase nothing."""
    body.x = 4.0 * game.pitch.half_width + (40.0 + 4.0 * place) * game.laws.bot_radius
    body.y = body.vx = body.vy = body.force_x = body.force_y = 0.0


@helper
def _touching(game: Game) -> int:
    """A bit for each body that will overlap something once all have moved."""
    laws, ahead, touching = game.laws, game.ahead, 0
    for index in range(laws.bot_count):
        bot = game.play.bots[index]
        x, y = bot.x + bot.vx * laws.step_seconds, bot.y + bot.vy * laws.step_seconds
        ahead[index].x, ahead[index].y = x, y
        touching |= (nearest_wall(game.pitch, x, y, 1.0)[0] < laws.bot_radius) << index
        touching |= _overlapping(game, index, x, y, 2.0 * laws.bot_radius)
    if in_play(game):
        ball = game.play.ball
        x, y = ball.x + ball.vx * laws.step_seconds, ball.y + ball.vy * laws.step_seconds
        touching |= (nearest_wall(game.pitch, x, y, 1.0)[0] < laws.ball_radius) << laws.bot_count
        touching |= _overlapping(game, laws.bot_count, x, y, laws.bot_radius + laws.ball_radius)
    return touching


@helper
def _overlapping(game: Game, index: int, x: float, y: float, apart: float) -> int:
    """The bits of a body and of the bots before it that it overlaps, if there are any."""
    others = 0
    for other in range(index):
        others |= ((game.ahead[other].x - x) ** 2 + (game.ahead[other].y - y) ** 2 < apart * apart) << other
    return others | (others != 0) << index


@helper
def _read_bot(game: Game, world: World, index: int) -> None:
    """A bot that a crowd has pressed deep into a wall stays where it was."""
    bot, body = game.play.bots[index], world.bodies[index]
    if nearest_wall(game.pitch, body.x, body.y, 1.0)[0] > 0.25 * game.laws.bot_radius:
        bot.x, bot.y = body.x, body.y
    bot.vx, bot.vy = body.vx / TIME_SCALE, body.vy / TIME_SCALE
