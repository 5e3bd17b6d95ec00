"""Drives: from the velocity that a bot wants to its motors' signals, and from those, after a delay, to motion."""

from soccer.game.geometry import clamp, length, signed, unit
from soccer.game.sides import RawOrder
from soccer.game.state import DELAY_TICKS, Bot, Game, order_of, side_of
from soccer.jit import Floats, Mask, helper, put, subroutine, where, whole


@helper
def set_wheels(game: Game, index: int) -> None:
    """It drives forwards or backwards, whichever needs the smaller turn. Turning comes before speed."""
    bot, laws, gains = game.play.bots[index], game.laws, game.laws.gains[side_of(game, index)]
    scale = 1.0 / max(length(bot.want_x, bot.want_y), 0.1 * laws.speed)  # at its spot it ignores small errors
    ahead = bot.want_x * bot.heading_x + bot.want_y * bot.heading_y
    aside = (bot.want_x * bot.heading_y - bot.want_y * bot.heading_x) * scale
    reaction = laws.delay + laws.step_seconds + 0.25 * laws.speed / laws.acceleration
    spin = clamp(signed(aside, ahead) * (gains.turning * 0.5 * laws.track / reaction), laws.speed)
    forward = clamp(ahead / (1.0 + gains.straightening * aside * aside), laws.speed - abs(spin))
    if laws.square:
        forward, spin = where(bot.twirl == 0.0, forward, 0.0), where(bot.twirl == 0.0, spin, bot.twirl * laws.speed)
        backs = bot.backing != 0.0
        forward, spin = where(backs, bot.backing * gains.retreat * laws.speed, forward), where(backs, 0.0, spin)
        forward = clamp(forward, laws.speed)
    bot.left, bot.right = forward + spin, forward - spin


@subroutine
def send_signals(game: Game) -> None:
    laws = game.laws
    for index in range(laws.bot_count):
        bot, signals = game.play.bots[index], game.radios[index].signals
        for age in range(laws.delay_steps):
            put(signals[laws.delay_steps - age - 1], signals[laws.delay_steps - age], True)
        signals[0].first, signals[0].second = bot.want_x, bot.want_y
        if laws.wheeled:
            if game.remote >> side_of(game, index) & 1 == 0:
                set_wheels(game, index)
            signals[0].first, signals[0].second = bot.left, bot.right


@subroutine
def queue_orders(game: Game) -> None:
    """Once a decision, where kicks and tackles come late too."""
    late = (whole(game.dynamics.delay + 0.5) + game.laws.steps - 1) // game.laws.steps
    for index in range(game.laws.bot_count):
        radio = game.radios[index]
        for age in range(1, DELAY_TICKS):
            put(radio.orders[DELAY_TICKS - age - 1], radio.orders[DELAY_TICKS - age], True)
        put(order_of(game, index), radio.orders[0], True)
        for age in range(DELAY_TICKS):
            put(radio.orders[age], radio.arrived, late == age)


@helper
def arrived_order(game: Game, index: int) -> RawOrder:
    """The order that reaches its kicker in this tick."""
    if game.laws.delay_steps and not game.laws.pushing:
        return game.radios[index].arrived
    return order_of(game, index)


@helper
def forget_signals(game: Game, index: int, lanes: Mask) -> None:
    radio = game.radios[index]
    for age in range(game.laws.delay_steps + 1 if game.laws.realistic else 0):
        signal = radio.signals[age]
        signal.first, signal.second = where(lanes, 0.0, signal.first), where(lanes, 0.0, signal.second)
    for age in range(DELAY_TICKS if game.laws.delay_steps else 0):
        radio.orders[age].actions = where(lanes, 0, radio.orders[age].actions)


@helper
def drive(game: Game, index: int) -> tuple[Floats, Floats]:
    """The velocity that a bot's motors pull it towards in this step. A delay between two steps blends them."""
    bot, dynamics = game.play.bots[index], game.dynamics
    first, second = bot.want_x, bot.want_y
    if game.laws.realistic:
        first = second = 0.0
        for age in range(game.laws.delay_steps + 1):
            signal, share = game.radios[index].signals[age], max(1.0 - abs(dynamics.delay - age), 0.0) * dynamics.pace
            first, second = first + signal.first * share, second + signal.second * share
        bot.vx, bot.vy = bot.vx * dynamics.coast, bot.vy * dynamics.coast
        if game.laws.wheeled:
            first, second = _roll_wheels(game, bot, first, second)
    return first, second


@helper
def _roll_wheels(game: Game, bot: Bot, left: Floats, right: Floats) -> tuple[Floats, Floats]:
    """The wheels' mean speed is the body's own, so that whatever stops it stalls them."""
    seconds = game.laws.step_seconds
    forward, most = bot.vx * bot.heading_x + bot.vy * bot.heading_y, game.dynamics.acceleration * seconds
    left = forward + bot.spin + clamp(left - forward - bot.spin, most)
    right = forward - bot.spin + clamp(right - forward + bot.spin, most)
    forward, bot.spin = 0.5 * (left + right), 0.5 * (left - right)
    angle = bot.spin * (2.0 * seconds / game.laws.track)
    tangent = angle + angle * angle * angle * (1.0 / 3.0)  # near enough for one step
    bot.heading_x, bot.heading_y = unit(
        bot.heading_x + tangent * bot.heading_y, bot.heading_y - tangent * bot.heading_x
    )
    return forward * bot.heading_x, forward * bot.heading_y
