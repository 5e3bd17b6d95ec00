"""Skills of the VSS league's robots: squares jam, so they spin, swerve and back off; and a goal area holds one."""

from soccer.game.geometry import FAR, TINY, clamp, length, signed
from soccer.game.parameters import TICK
from soccer.game.physics.walls import nearest_wall
from soccer.game.state import Game, facing, role_of, side_of
from soccer.jit import Floats, Mask, helper, some, subroutine, where

_TRYING, _STILL = 0.2, 0.1  # shares of top speed: of its wheels' commands, and of its nose
_PATIENCE = 2  # ticks
_FLICK = 1.25  # bot radii: a corner reaches 1.41, and must catch the ball well
_MARGIN = 2.0  # bot radii from its goal area: scrums push it further
_BRAKING = 0.6  # of the rate at a spot, since a wheeled bot must turn first
_BERTH = 2.7  # bot radii between centres, at which squares pass


@subroutine
def twirl(game: Game, index: int, lanes: Mask) -> Floats:
    """Which way a square bot should spin, so that a corner flicks a jammed ball up the pitch; or 0."""
    bot, ball, params, side = game.play.bots[index], game.play.ball, game.params, side_of(game, index)
    gains, touching, way = params.gains[side], params.bot_radius + params.ball_radius, 0.0 * ball.x
    x, y = ball.x - bot.x, ball.y - bot.y
    lanes &= length(x, y) < params.ball_radius + _FLICK * params.bot_radius
    lanes &= max(length(ball.vx, ball.vy), length(bot.vx, bot.vy)) < gains.spin_pace * params.speed
    if some(lanes):
        attacks = ball.y * facing(side) > 0.0
        gap = nearest_wall(game.pitch, ball.x, ball.y, 1.0)[0] - params.ball_radius
        gap = where(attacks & (abs(ball.x) < game.pitch.half_goal), FAR, gap)  # that wall is their net
        for other in range(params.firsts[1 - side], params.firsts[2 - side]):
            gap = min(gap, length(game.play.bots[other].x - ball.x, game.play.bots[other].y - ball.y) - touching)
        aim_x, aim_y = where(attacks, -ball.x, ball.x), facing(side) * (game.pitch.half_length - abs(ball.y))
        way = where(lanes & (gap < gains.spin_room * touching), signed(1.0, y * aim_x - x * aim_y), 0.0)
    return way


@helper
def avoid_own_area(game: Game, index: int) -> None:
    """A second defender there would give away a penalty, so all but the keeper brake for its edge and run along it."""
    bot, params, frame = game.play.bots[index], game.params, facing(side_of(game, index))
    beside = abs(bot.x) - params.goal_area.x - _MARGIN * params.bot_radius
    before = bot.y * frame + game.pitch.half_length - params.goal_area.y - _MARGIN * params.bot_radius
    least = clamp(-max(beside, before) * (_BRAKING * params.speed / params.arrival), params.speed)  # its speed outwards
    bot.want_x = where(beside > before, signed(max(signed(bot.want_x, bot.x), least), bot.x), bot.want_x)
    bot.want_y = where(beside > before, bot.want_y, max(bot.want_y * frame, least) * frame)
    scale = params.speed / max(length(bot.want_x, bot.want_y), params.speed)
    bot.want_x, bot.want_y = bot.want_x * scale, bot.want_y * scale


@subroutine
def avoid_bots(game: Game, index: int, sight: Floats) -> None:
    """Swerve round those in its way, as far ahead as `sight`."""
    bot, params, gains = game.play.bots[index], game.params, game.params.gains[side_of(game, index)]
    speed, berth, turn = max(length(bot.want_x, bot.want_y), TINY), _BERTH * params.bot_radius, 0.0
    way_x, way_y = bot.want_x / speed, bot.want_y / speed
    sight = min(sight, berth + gains.foresight * params.bot_radius * speed / params.speed)
    for other in range(params.bot_count):
        x, y = game.play.bots[other].x - bot.x, game.play.bots[other].y - bot.y
        ahead, aside = x * way_x + y * way_y, x * way_y - y * way_x
        turn -= where((ahead > 0.0) & (ahead < sight), signed(max(berth - abs(aside), 0.0), aside), 0.0)
    turn = turn * (gains.swerve / berth)
    scale = speed / length(1.0, turn)
    bot.want_x, bot.want_y = (way_x + turn * way_y) * scale, (way_y - turn * way_x) * scale


@helper
def notice_stalls(game: Game) -> None:
    """Once a decision. A bot that has tried to move and cannot backs off, and neighbours for different times."""
    params = game.params
    for index in range(params.bot_count):
        bot = game.play.bots[index]
        x, y = bot.x + bot.heading_x * params.bot_radius, bot.y + bot.heading_y * params.bot_radius
        stalls = length(x - bot.nose_x, y - bot.nose_y) < _STILL * params.speed * TICK
        stalls &= abs(bot.left) + abs(bot.right) > 2.0 * _TRYING * params.speed
        bot.stalled = where(bot.stalled < 0, bot.stalled + 1, where(stalls, bot.stalled + 1, 0))
        gives_up = bot.stalled >= _PATIENCE
        inwards = signed(1.0, -bot.x * bot.heading_x - bot.y * bot.heading_y)
        away = where(bot.left + bot.right == 0.0, inwards, -signed(1.0, bot.left + bot.right))
        bot.stalled = where(gives_up, -2 - (role_of(game, index) & 1), bot.stalled)
        bot.backing = where(gives_up, away, where(bot.stalled < 0, bot.backing, 0.0))
        bot.nose_x, bot.nose_y = x, y
