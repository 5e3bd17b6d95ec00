"""From a camera's frame to commands, around the simulator's own senses and skills. The team plays at home.

This is never run here. It is exported, and so keeps to the Python that `codegen` can translate.
"""

import math
from typing import Annotated

from soccer.formats import limits
from soccer.game.events import NOBODY
from soccer.game.geometry import length
from soccer.game.parameters import MOST_BOTS, TICK
from soccer.game.physics.ball import placed_to_push
from soccer.game.physics.motors import set_wheels
from soccer.game.skills.kicks import kick_line, take_orders, wind_up
from soccer.game.skills.sensors import sense
from soccer.game.skills.steering import steer
from soccer.game.state import Game, side_of
from soccer.game.vocabulary import NO_RULE
from soccer.jit import Record

_AWAY = 1e5  # where a missing robot stands: beyond every sensor, and never furthest back
_FASTEST = 1e5  # more is a fault of the camera's
_FROM_A_NET = 0.5  # of half the pitch: a shorter jump to the spot is a catch or a tackle
_EARLY = 1e-4  # seconds by which a decision may come early, since a float32 clock drifts
_LONGEST = 100.0  # seconds: a longer gap between frames changes nothing more


class Seen(Record):
    """A robot or the ball in a frame. Whatever is missing is NaN."""

    x: float
    y: float
    vx: float
    vy: float
    angle: float


class Output(Record):
    vx: float
    vy: float
    left: float
    right: float
    kick: float
    aim: float
    rule: int


class Controller(Record):
    game: Game
    unit: float  # metres
    frame: Annotated[list[Seen], MOST_BOTS + 1]  # friends, opponents, then the ball
    present: int  # a bit for each of those
    due: float  # seconds until the rules are consulted
    ticks: int  # how many of the game's have begun since the last frame
    outputs: Annotated[list[Output], limits.TEAM_SIZE]
    refereed: bool  # whether it has ever been told the referee's state
    kicking_off: bool  # at the next frame
    timed: bool  # whether it has ever been told the time
    time_left: float  # seconds at the next frame, or below 0 if there is no news


def referee(controller: Controller, kick_off: bool, goals_for: int, goals_against: int, time_left: float) -> None:
    """What holds at the next frame."""
    play = controller.game.play
    play.goals[0], play.goals[1] = goals_for, goals_against
    controller.refereed, controller.kicking_off = True, controller.kicking_off or kick_off
    if time_left >= 0.0:
        controller.timed, controller.time_left = True, min(time_left, limits.MATCH_SECONDS)


def _keep_time(controller: Controller) -> None:
    """The match's clock stands still until it is first told."""
    play, params = controller.game.play, controller.game.params
    play.tick += controller.ticks
    if controller.time_left >= 0.0:
        params.ticks = play.tick + int(controller.time_left / TICK + 0.99)
    elif play.tick and not controller.timed:
        params.ticks += controller.ticks
    if controller.kicking_off:
        play.kick_off.tick = play.tick
    controller.kicking_off, controller.time_left = False, -1.0


def observe(controller: Controller, holder: int, seconds: float) -> bool:
    """Take in the frame. Returns whether the rules are due, and then there are fresh readings."""
    game = controller.game
    ball, count, present = game.play.ball, game.params.bot_count, 0
    seconds = min(seconds, _LONGEST) if seconds > 0.0 else 0.0
    controller.due = 0.0 if controller.present == NOBODY else controller.due - seconds  # the first frame is due
    controller.ticks = int((TICK + _EARLY - controller.due) / TICK)
    controller.due += controller.ticks * TICK
    for index in range(count + 1):
        present |= _believable(controller, controller.frame[index]) << index
    for index in range(count):
        _place_bot(controller, index, present >> index & 1 > 0)
    if present >> count:
        _place_ball(controller, seconds)
    _keep_time(controller)
    if controller.ticks or present != controller.present:
        controller.present = present
        if game.params.pushing:
            holder = placed_to_push(game)
        if not (0 <= holder < count and present >> holder & 1):
            holder = NOBODY
        ball.windup = ball.windup if holder == ball.holder else 0
        _count_ticks(controller, holder)
        ball.holder, ball.last_side = holder, ball.last_side if holder == NOBODY else side_of(game, holder)
        sense(game)
        return True
    return False


def _count_ticks(controller: Controller, holder: int) -> None:
    """The shot clock, and how long a bot that has let go of the ball cannot take it again."""
    game = controller.game
    ball = game.play.ball
    if holder != NOBODY and side_of(game, holder) != ball.last_side:
        ball.kept = 1
    else:
        ball.kept = 0 if ball.last_side == NOBODY else min(ball.kept + controller.ticks, game.params.shot_clock)
    for index in range(0 if game.params.pushing else game.params.bot_count):
        bot = game.play.bots[index]
        lets_go = index == ball.holder and index != holder and ball.last_side != NOBODY
        bot.recovering = game.params.recovery if lets_go else max(bot.recovering - controller.ticks, 0)


def _believable(controller: Controller, seen: Seen) -> bool:
    """No comparison with NaN holds."""
    pitch, unit = controller.game.pitch, controller.unit
    near = abs(seen.x) < 2.0 * pitch.half_length * unit and abs(seen.y) < 2.0 * pitch.half_width * unit
    return near and abs(seen.vx) + abs(seen.vy) < _FASTEST * unit and abs(seen.angle) < _FASTEST


def _place_bot(controller: Controller, index: int, present: bool) -> None:
    bot, seen, unit = controller.game.play.bots[index], controller.frame[index], controller.unit
    if present:
        bot.x, bot.y, bot.vx, bot.vy = -seen.y / unit, seen.x / unit, -seen.vy / unit, seen.vx / unit
        bot.heading_x, bot.heading_y = -math.sin(seen.angle), math.cos(seen.angle)
    else:
        bot.x, bot.y, bot.vx, bot.vy = _AWAY, 0.0 if side_of(controller.game, index) else _AWAY, 0.0, 0.0


def _place_ball(controller: Controller, seconds: float) -> None:
    """A ball that cannot have rolled to where it is was put there by the referee, and is then nobody's.

    For want of word from the referee, one that is brought back to its spot is taken for a kick-off.
    """
    game, unit = controller.game, controller.unit
    ball, seen = game.play.ball, controller.frame[game.params.bot_count]
    x, y, vx, vy = -seen.y / unit, seen.x / unit, -seen.vy / unit, seen.vx / unit
    rolled = (length(vx, vy) + length(ball.vx, ball.vy)) * seconds
    jump, touch = length(x - ball.x, y - ball.y) - 1.5 * rolled, game.params.bot_radius + game.params.ball_radius
    if jump > (touch if game.params.pushing or ball.holder == NOBODY else 3.0 * touch):  # a kicker swings it round
        ball.last_side = NOBODY
        for role in range(game.params.home_size):  # any jam is over
            game.play.bots[role].stalled, game.play.bots[role].backing = 0, 0.0
    if not controller.refereed and jump > _FROM_A_NET * game.pitch.half_length:
        controller.kicking_off |= length(x - game.params.ball_spot.x, y - game.params.ball_spot.y) < 2.0 * touch
    ball.x, ball.y, ball.vx, ball.vy = x, y, vx, vy


def command(controller: Controller, decided: bool) -> None:
    """Fill the outputs. A robot stops while it or the ball is missing."""
    game, unit = controller.game, controller.unit
    side = game.play.sides[0]
    for role in range(game.params.home_size):
        controller.outputs[role].kick = controller.outputs[role].aim = 0.0
        if _is_lost(controller, role):
            side.orders[role].actions, side.orders[role].rule = 0, NO_RULE
            game.play.ball.windup = 0 if game.play.ball.holder == role else game.play.ball.windup
    if decided:
        take_orders(game)
        if controller.ticks and not game.params.pushing and 0 <= game.play.ball.holder < game.params.home_size:
            _kick(controller, controller.outputs[game.play.ball.holder])
    steer(game)
    for role in range(game.params.home_size):
        bot, output = game.play.bots[role], controller.outputs[role]
        if _is_lost(controller, role):  # or it might still back off, or leave its goal area
            bot.want_x = bot.want_y = bot.backing = bot.twirl = 0.0
        set_wheels(game, role)
        output.vx, output.vy = bot.want_y * unit + 0.0, 0.0 - bot.want_x * unit
        output.left, output.right, output.rule = bot.left * unit, bot.right * unit, side.orders[role].rule


def _is_lost(controller: Controller, role: int) -> bool:
    return not (controller.present >> role & 1 and controller.present >> controller.game.params.bot_count)


def _kick(controller: Controller, output: Output) -> None:
    shoots, passes = wind_up(controller.game, controller.ticks)
    if shoots:
        controller.game.play.ball.kept = 0
    if shoots or passes:
        x, y, output.kick = kick_line(controller.game, shoots, 0.0)
        output.aim = math.atan2(-x, y)
