"""Drives: from the velocity that a bot wants to its motors' signals, and from those, after a delay, to motion."""

from soccer.game.geometry import clamp, length, signed, unit
from soccer.game.sides import RawOrder
from soccer.game.state import DELAY_TICKS, Bot, Game, order_of, side_of
from soccer.jit import Floats, Mask, helper, put, subroutine, where, whole


@helper
def set_wheels(game: Game, index: int) -> None:
    """It drives forwards or backwards, whichever needs the smaller turn. Turning comes before speed."""
    bot, params, gains = game.play.bots[index], game.params, game.params.gains[side_of(game, index)]
    scale = 1.0 / max(length(bot.want_x, bot.want_y), 0.1 * params.speed)  # at its spot it ignores small errors
    ahead = bot.want_x * bot.heading_x + bot.want_y * bot.heading_y
    aside = (bot.want_x * bot.heading_y - bot.want_y * bot.heading_x) * scale
    reaction = params.delay + params.step_seconds + 0.25 * params.speed / params.acceleration
    spin = clamp(signed(aside, ahead) * (gains.turning * 0.5 * params.track / reaction), params.speed)
    forward = clamp(ahead / (1.0 + gains.straightening * aside * aside), params.speed - abs(spin))
    if params.square:
        forward, spin = where(bot.twirl == 0.0, forward, 0.0), where(bot.twirl == 0.0, spin, bot.twirl * params.speed)
        backs = bot.backing != 0.0
        forward, spin = where(backs, bot.backing * gains.retreat * params.speed, forward), where(backs, 0.0, spin)
        forward = clamp(forward, params.speed)
    bot.left, bot.right = forward + spin, forward - spin


@subroutine
def send_signals(game: Game) -> None:
    params = game.params
    for index in range(params.bot_count):
        bot, signals = game.play.bots[index], game.buffers[index].signals
        for age in range(params.delay_steps):
            put(signals[params.delay_steps - age - 1], signals[params.delay_steps - age], True)
        signals[0].first, signals[0].second = bot.want_x, bot.want_y
        if params.wheeled:
            if game.remote >> side_of(game, index) & 1 == 0:
                set_wheels(game, index)
            signals[0].first, signals[0].second = bot.left, bot.right


@subroutine
def queue_orders(game: Game) -> None:
    """Once a decision, where kicks and tackles come late too."""
    late = (whole(game.dynamics.delay + 0.5) + game.params.steps - 1) // game.params.steps
    for index in range(game.params.bot_count):
        buffer = game.buffers[index]
        for age in range(1, DELAY_TICKS):
            put(buffer.orders[DELAY_TICKS - age - 1], buffer.orders[DELAY_TICKS - age], True)
        put(order_of(game, index), buffer.orders[0], True)
        for age in range(DELAY_TICKS):
            put(buffer.orders[age], buffer.arrived, late == age)


@helper
def arrived_order(game: Game, index: int) -> RawOrder:
    """The order that reaches its kicker in this tick."""
    if game.params.delay_steps and not game.params.pushing:
        return game.buffers[index].arrived
    return order_of(game, index)


@helper
def forget_signals(game: Game, index: int, lanes: Mask) -> None:
    buffer = game.buffers[index]
    for age in range(game.params.delay_steps + 1 if game.params.realistic else 0):
        signal = buffer.signals[age]
        signal.first, signal.second = where(lanes, 0.0, signal.first), where(lanes, 0.0, signal.second)
    for age in range(DELAY_TICKS if game.params.delay_steps else 0):
        buffer.orders[age].actions = where(lanes, 0, buffer.orders[age].actions)


@helper
def drive(game: Game, index: int) -> tuple[Floats, Floats]:
    """The velocity that a bot's motors pull it towards in this step. A delay between two steps blends them."""
    bot, dynamics = game.play.bots[index], game.dynamics
    first, second = bot.want_x, bot.want_y
    if game.params.realistic:
        first = second = 0.0
        for age in range(game.params.delay_steps + 1):
            signal, share = game.buffers[index].signals[age], max(1.0 - abs(dynamics.delay - age), 0.0) * dynamics.pace
            first, second = first + signal.first * share, second + signal.second * share
        bot.vx, bot.vy = bot.vx * dynamics.coast, bot.vy * dynamics.coast
        if game.params.wheeled:
            first, second = _roll_wheels(game, bot, first, second)
    return first, second


@helper
def _roll_wheels(game: Game, bot: Bot, left: Floats, right: Floats) -> tuple[Floats, Floats]:
    """The wheels' mean speed is the body's own, so that whatever stops it stalls them."""
    seconds = game.params.step_seconds
    forward, most = bot.vx * bot.heading_x + bot.vy * bot.heading_y, game.dynamics.acceleration * seconds
    left = forward + bot.spin + clamp(left - forward - bot.spin, most)
    right = forward - bot.spin + clamp(right - forward + bot.spin, most)
    forward, bot.spin = 0.5 * (left + right), 0.5 * (left - right)
    angle = bot.spin * (2.0 * seconds / game.params.track)
    tangent = angle + angle * angle * angle * (1.0 / 3.0)  # near enough for one step
    bot.heading_x, bot.heading_y = unit(
        bot.heading_x + tangent * bot.heading_y, bot.heading_y - tangent * bot.heading_x
    )
    return forward * bot.heading_x, forward * bot.heading_y
