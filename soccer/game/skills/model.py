"""A bot's world model: where it takes the others to be, and which lines they close. Without noise all share one."""

from soccer.game.draws import MODEL_NOISE
from soccer.game.geometry import FAR, TINY, length, turned, unit
from soccer.game.parameters import MOST_BOTS
from soccer.game.physics.walls import free_run
from soccer.game.senses import OPPONENT
from soccer.game.state import Game, draw, reach_of
from soccer.jit import Floats, Ints, bell, helper, sqrt, subroutine, where


@subroutine
def model_truly(game: Game) -> None:
    for index in range(game.params.bot_count):
        bot, place = game.play.bots[index], game.model[index]
        place.x, place.y, place.reach = bot.x, bot.y, reach_of(game, index)


@subroutine
def model_as(game: Game, observer: Ints, x: Floats, y: Floats) -> None:
    """On a noisy arena: as the bot at (x, y) saw things at its last decision."""
    params = game.params
    for index in range(params.bot_count):
        seen, number = game.percepts[index], draw(game, MODEL_NOISE + 2 * (observer * MOST_BOTS + index))
        stretch = max(0.1, 1.0 + params.distance_noise[OPPONENT] * bell(game.seed, number))
        error = params.direction_noise[OPPONENT] * bell(game.seed, number + 1)
        off_x, off_y = turned(seen.from_x - x, seen.from_y - y, error)
        game.model[index].x, game.model[index].y = x + off_x * stretch, y + off_y * stretch


@helper
def model_as_holder(game: Game) -> None:
    if game.params.noisy:
        model_as(game, game.play.ball.holder, game.holder.x, game.holder.y)


@subroutine
def clearance(game: Game, side: int, x: Floats, y: Floats, to_x: Floats, to_y: Floats) -> Floats:
    """By how much every opponent of `side` fails to reach this line. Below 0 it is closed, as it is by a block."""
    params, keeper = game.params, game.params.firsts[1 - side]
    to_x, to_y = to_x - x, to_y - y
    scale = 1.0 / (to_x * to_x + to_y * to_y + TINY)
    keepers = others = FAR
    for index in range(keeper, params.firsts[2 - side]):
        off_x, off_y = game.model[index].x - x, game.model[index].y - y
        share = min(max((off_x * to_x + off_y * to_y) * scale, 0.0), 1.0)
        off_x, off_y = off_x - share * to_x, off_y - share * to_y
        if index == keeper:
            keepers = off_x * off_x + off_y * off_y
        else:
            others = min(others, off_x * off_x + off_y * off_y)
    gap = min(sqrt(others) - params.reach, sqrt(keepers) - game.model[keeper].reach)
    if game.pitch.block_count:
        way_x, way_y = unit(to_x, to_y)
        distance = length(to_x, to_y) - 2.0 * params.bot_radius
        gap = where(
            free_run(game.pitch, x, y, way_x, way_y, distance, params.ball_radius) < distance, -params.reach, gap
        )
    return gap
