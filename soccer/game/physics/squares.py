"""The faces and corners of square bots. Under both solvers the discs within them take what is left, as in a scrum."""

from soccer.game.events import NOBODY
from soccer.game.geometry import clamp, length, signed, turned, unit
from soccer.game.physics.ball import deflect, in_play
from soccer.game.physics.contacts import SLOP
from soccer.game.physics.walls import nearest_wall
from soccer.game.state import Bot, Game
from soccer.jit import Floats, Mask, helper, some, subroutine, where

_DIAGONAL = 1.42
_GIVE = 0.2  # share of a turn that a bot still makes against what blocks it, as in rSim


@subroutine
def meet_squares(game: Game) -> None:
    """The ball bounces now off any face that it would reach in the coming step, which a spinning bot moves too."""
    ball, params, dynamics, free = game.play.ball, game.params, game.dynamics, in_play(game)
    for place in range(params.bot_count):
        index = _in_turn(game, place)
        bot = game.play.bots[index]
        x, y, vx, vy = ball.x - bot.x, ball.y - bot.y, ball.vx - bot.vx, ball.vy - bot.vy
        near = free & (
            length(x, y) < _DIAGONAL * params.bot_radius + params.ball_radius + length(vx, vy) * params.step_seconds
        )
        if some(near):
            ahead = clamp(x * bot.heading_x + y * bot.heading_y, params.bot_radius)
            aside = clamp(x * bot.heading_y - y * bot.heading_x, params.bot_radius)
            at_x, at_y = ahead * bot.heading_x + aside * bot.heading_y, ahead * bot.heading_y - aside * bot.heading_x
            gap, turning = length(x - at_x, y - at_y) - params.ball_radius, bot.spin * (2.0 / params.track)
            out_x, out_y = unit(x - at_x, y - at_y)
            closing = (turning * at_y - vx) * out_x - (turning * at_x + vy) * out_y
            hits = near & (closing * params.step_seconds > gap)
            change = max(closing * (1.0 + dynamics.bot_bounce), closing - gap * dynamics.parting)
            change = where(hits, max(change, 0.0), 0.0) / (1.0 + dynamics.ball_mass)
            if some(hits):
                deflect(game, hits, where(hits, index, NOBODY), 0.0 * x)
            ball.vx, ball.vy = ball.vx + out_x * change, ball.vy + out_y * change
            bot.vx, bot.vy = bot.vx - out_x * change * dynamics.ball_mass, bot.vy - out_y * change * dynamics.ball_mass


@subroutine
def part_squares(game: Game) -> None:
    """After a step: a bot cannot run on into a wall or another, and hardly turns where a corner would dig in."""
    params, parting = game.params, game.dynamics.parting
    reach, slop = _DIAGONAL * params.bot_radius, SLOP * params.bot_radius
    for place in range(params.bot_count):
        bot = game.play.bots[_in_turn(game, place)]
        gap, x, y = nearest_wall(game.pitch, bot.x, bot.y, 1.0)
        if some(gap < reach):
            was_x, was_y = _heading_before(game, bot)
            extent = _extent(bot.heading_x, bot.heading_y, x, y)
            overlap = extent * params.bot_radius - gap
            change = where(overlap > 0.0, max(bot.vx * x + bot.vy * y + parting * (overlap - slop), 0.0), 0.0)
            bot.vx, bot.vy = bot.vx - x * change, bot.vy - y * change
            _block(game, bot, (overlap > slop) & (extent > _extent(was_x, was_y, x, y)))
        for earlier in range(place):
            other = game.play.bots[_in_turn(game, earlier)]
            x, y = other.x - bot.x, other.y - bot.y
            if some(x * x + y * y < 4.0 * reach * reach):
                overlap, out_x, out_y = _overlap(game, x, y, bot.heading_x, bot.heading_y, other)
                closing = (bot.vx - other.vx) * out_x + (bot.vy - other.vy) * out_y
                change = where(overlap > 0.0, 0.5 * max(closing + parting * (overlap - slop), 0.0), 0.0)
                bot.vx, bot.vy = bot.vx - out_x * change, bot.vy - out_y * change
                other.vx, other.vy = other.vx + out_x * change, other.vy + out_y * change
                if some(overlap > slop):
                    was_x, was_y = _heading_before(game, bot)
                    digs = (overlap > slop) & (overlap > _overlap(game, x, y, was_x, was_y, other)[0])
                    was_x, was_y = _heading_before(game, other)
                    _block(game, other, (overlap > slop) & (overlap > _overlap(game, x, y, was_x, was_y, bot)[0]))
                    _block(game, bot, digs)


@helper
def _in_turn(game: Game, place: int) -> int:
    """The bot whose contacts are met in this place. The last has the last word in a scrum, so the sides alternate."""
    return (place + game.params.firsts[1] * (game.play.tick & 1)) % game.params.bot_count


@helper
def _extent(heading_x: Floats, heading_y: Floats, x: Floats, y: Floats) -> Floats:
    """How far a square reaches along a unit vector, in half sides."""
    return abs(heading_x * x + heading_y * y) + abs(heading_x * y - heading_y * x)


@subroutine
def _overlap(
    game: Game, x: Floats, y: Floats, heading_x: Floats, heading_y: Floats, other: Bot
) -> tuple[Floats, Floats, Floats]:
    """Of two squares (x, y) apart, by the separating axis test, and that axis."""
    first, first_x, first_y = _face(x, y, heading_x, heading_y)
    second, second_x, second_y = _face(x, y, other.heading_x, other.heading_y)
    reach = game.params.bot_radius * (1.0 + _extent(heading_x, heading_y, other.heading_x, other.heading_y))
    return (
        reach - max(first, second),
        where(first > second, first_x, second_x),
        where(first > second, first_y, second_y),
    )


@helper
def _face(x: Floats, y: Floats, heading_x: Floats, heading_y: Floats) -> tuple[Floats, Floats, Floats]:
    """How far (x, y) lies along the normal of the face that looks most towards it, and that normal."""
    ahead, aside = x * heading_x + y * heading_y, x * heading_y - y * heading_x
    frontal = abs(ahead) > abs(aside)
    out_x = where(frontal, signed(heading_x, ahead), signed(heading_y, aside))
    return max(abs(ahead), abs(aside)), out_x, where(frontal, signed(heading_y, ahead), signed(-heading_x, aside))


@helper
def _heading_before(game: Game, bot: Bot) -> tuple[Floats, Floats]:
    return turned(bot.heading_x, bot.heading_y, -bot.spin * (2.0 * game.params.step_seconds / game.params.track))


@subroutine
def _block(game: Game, bot: Bot, lanes: Mask) -> None:
    """Take back most of its last turn."""
    undone = where(lanes, (1.0 - _GIVE) * bot.spin, 0.0)
    x, y = turned(bot.heading_x, bot.heading_y, -undone * (2.0 * game.params.step_seconds / game.params.track))
    bot.heading_x, bot.heading_y = where(lanes, x, bot.heading_x), where(lanes, y, bot.heading_y)
    bot.spin -= undone
