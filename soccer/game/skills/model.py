"""A bot's world model: where it takes the others to be, and which lines they close. Without noise all share one."""

from soccer.game.draws import MODEL_NOISE
from soccer.game.events import NOBODY
from soccer.game.geometry import FAR, TINY, length, turned, unit
from soccer.game.parameters import MOST_BOTS, OURS, THEIRS
from soccer.game.physics.walls import free_run
from soccer.game.senses import OPPONENT
from soccer.game.state import Game, draw, reach_of
from soccer.jit import Floats, Ints, bell, helper, sqrt, subroutine, where

_ABSENT = 1e17  # where the smaller of unequal sides has its missing bots: too far to count, with a finite square


@subroutine
def model_truly(game: Game) -> None:
    for index in range(game.params.bot_count):
        bot, place = game.play.bots[index], game.model[index]
        place.x, place.y, place.reach = bot.x, bot.y, reach_of(game, index)
        place.recovering = bot.recovering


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


@subroutine
def model_as_holder(game: Game) -> None:
    """With OURS and THEIRS filled in."""
    params, away = game.params, game.play.ball.holder >= game.params.home_size
    if params.noisy:
        model_as(game, game.play.ball.holder, game.holder.x, game.holder.y)
    for role in range(params.firsts[THEIRS] - params.firsts[OURS]):
        ours, theirs = game.model[params.firsts[OURS] + role], game.model[params.firsts[THEIRS] + role]
        home_x, home_y, home_reach = _place(game, 0, role)
        away_x, away_y, away_reach = _place(game, 1, role)
        ours.x, ours.y = where(away, away_x, home_x), where(away, away_y, home_y)
        ours.recovering = where(away, game.model[params.home_size + role].recovering, game.model[role].recovering)
        theirs.x, theirs.y = where(away, home_x, away_x), where(away, home_y, away_y)
        ours.reach, theirs.reach = where(away, away_reach, home_reach), where(away, home_reach, away_reach)


@helper
def _place(game: Game, side: int, role: int) -> tuple[Floats, Floats, Floats]:
    index = game.params.firsts[side] + role
    place = game.model[index]
    return place.x if index < game.params.firsts[side + 1] else _ABSENT, place.y, place.reach


@helper
def friend_at(game: Game, place: Ints) -> Ints:
    """The bot behind one of the places of OURS, or NOBODY."""
    first = where(game.play.ball.holder >= game.params.home_size, game.params.home_size, 0)
    return where(place == NOBODY, NOBODY, place - game.params.firsts[OURS] + first)


@subroutine
def clearance(game: Game, rivals: int, x: Floats, y: Floats, to_x: Floats, to_y: Floats) -> Floats:
    """By how much every bot of a side fails to reach this line. Below 0 it is closed, as it is by a block."""
    params, keeper = game.params, game.params.firsts[rivals]
    to_x, to_y = to_x - x, to_y - y
    scale = 1.0 / (to_x * to_x + to_y * to_y + TINY)
    keepers = others = FAR
    for index in range(keeper, params.firsts[rivals + 1]):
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
