"""Square bots meet the ball with flat faces and corners. To all else, and to a squeezed ball, they are discs."""

from soccer.game.ball import deflect, in_play
from soccer.game.events import NOBODY
from soccer.game.geometry import clamp, length, unit
from soccer.game.state import Game
from soccer.jit import some, subroutine, where

_DIAGONAL = 1.42


@subroutine
def meet_squares(game: Game) -> None:
    """The ball bounces now off any face that it would reach in the coming step, which a spinning bot moves too."""
    ball, laws, dynamics, free = game.play.ball, game.laws, game.dynamics, in_play(game)
    for index in range(laws.bot_count):
        bot = game.play.bots[index]
        x, y, vx, vy = ball.x - bot.x, ball.y - bot.y, ball.vx - bot.vx, ball.vy - bot.vy
        near = free & (
            length(x, y) < _DIAGONAL * laws.bot_radius + laws.ball_radius + length(vx, vy) * laws.step_seconds
        )
        if some(near):
            ahead = clamp(x * bot.heading_x + y * bot.heading_y, laws.bot_radius)
            aside = clamp(x * bot.heading_y - y * bot.heading_x, laws.bot_radius)
            at_x, at_y = ahead * bot.heading_x + aside * bot.heading_y, ahead * bot.heading_y - aside * bot.heading_x
            gap, turning = length(x - at_x, y - at_y) - laws.ball_radius, bot.spin * (2.0 / laws.track)
            out_x, out_y = unit(x - at_x, y - at_y)
            closing = (turning * at_y - vx) * out_x - (turning * at_x + vy) * out_y
            hits = near & (closing * laws.step_seconds > gap)
            change = max(closing * (1.0 + dynamics.bot_bounce), closing - gap * dynamics.parting)
            change = where(hits, max(change, 0.0), 0.0) / (1.0 + dynamics.ball_mass)
            if some(hits):
                deflect(game, hits, where(hits, index, NOBODY), 0.0 * x)
            ball.vx, ball.vy = ball.vx + out_x * change, ball.vy + out_y * change
            bot.vx, bot.vy = bot.vx - out_x * change * dynamics.ball_mass, bot.vy - out_y * change * dynamics.ball_mass
