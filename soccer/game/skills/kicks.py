"""Act: orders become kicks and tackles."""

from soccer.game.draws import KICK, TACKLE_LUCK
from soccer.game.events import NOBODY, PASS_PLAYED, SHOT, SHOT_CLOCK, TACKLE
from soccer.game.geometry import FAR, length, turned, unit
from soccer.game.parameters import LEAST, MOST
from soccer.game.physics.ball import give_ball, place_at_feet
from soccer.game.physics.motors import arrived_order, queue_orders
from soccer.game.sides import does, possible_for
from soccer.game.skills.cues import open_friend
from soccer.game.skills.manoeuvres import notice_stalls
from soccer.game.skills.model import model_as_holder
from soccer.game.skills.tactics import best_friend, best_shot
from soccer.game.state import Game, draw, facing, motion_of, order_of, reading_of, report, role_of, side_of
from soccer.game.vocabulary import BEST, CHARGE, PASS, SHOOT, STEPS
from soccer.jit import Floats, Mask, bell, helper, put, some, subroutine, uniform, where, within

_PASS_PACE = 0.7  # a pass's mean speed as a share of its first, for leading the receiver


@subroutine
def take_orders(game: Game) -> None:
    """Once a decision: drop the actions that are not possible, and find whom the holder's pass is for."""
    ball, holder = game.play.ball, game.holder
    for index in range(game.params.bot_count):
        order_of(game, index).actions &= possible_for(reading_of(game, index))
    if game.params.delay_steps and not game.params.pushing:
        queue_orders(game)
    if game.params.square:
        notice_stalls(game)
    holder.order.actions, holder.target = 0, holder.friend
    for index in range(game.params.bot_count):
        order = arrived_order(game, index)
        kicks = (ball.holder == index) & does(order, SHOOT | PASS)
        if some(kicks):
            put(order, holder.order, kicks)
    looks = does(holder.order, PASS) & (holder.order.pass_to != 0)
    if some(looks):
        _choose_friend(game, looks)


@helper
def _choose_friend(game: Game, lanes: Mask) -> None:
    """A pass that is weighed, and not worth it, leaves the rest of the order."""
    holder, weighs = game.holder, lanes & (game.holder.order.pass_to == BEST)
    model_as_holder(game)
    friend = NOBODY
    if some(lanes & ~weighs):
        friend = open_friend(game)
    if some(weighs):
        friend = where(weighs, best_friend(game, holder.order.passing), friend)
    holder.target, refused = where(lanes & (friend != NOBODY), friend, holder.target), weighs & (friend == NOBODY)
    holder.order.actions -= where(refused, PASS, 0)
    for index in range(game.params.bot_count):
        order = order_of(game, index)
        order.actions -= where(refused & (game.play.ball.holder == index), order.actions & PASS, 0)


@helper
def wind_up(game: Game, ticks: int) -> tuple[Mask, Mask]:
    """Whether the holder shoots now, and whether it passes. A shot, once begun, is seen through."""
    ball, order = game.play.ball, game.holder.order
    begins = (ball.windup == 0) & does(order, SHOOT)
    ball.shot_power = where(begins, order.power * (1.0 / STEPS), ball.shot_power)
    ball.shot_aim = where(begins, order.aim, ball.shot_aim)
    windup = where(begins, game.params.windup + ticks, ball.windup)
    ball.windup = max(windup - ticks, 0)
    return (windup > 0) & (ball.windup == 0), (windup == 0) & does(order, PASS)


@subroutine
def kick_line(game: Game, shoots: Mask, across: Floats) -> tuple[Floats, Floats, Floats]:
    """The way that the holder means the ball to go, and its power. An unaimed shot goes `across` from the middle."""
    ball, holder = game.play.ball, game.holder
    aims = shoots & (ball.holder != NOBODY) & (ball.shot_aim != 0)
    if some(aims):
        model_as_holder(game)
        across = where(aims, best_shot(game)[0], across)
    power = where(shoots, ball.shot_power, holder.order.power * (1.0 / STEPS))
    x, y, vx, vy = motion_of(game, holder.target)
    x, y = x - holder.x, y - holder.y
    lead = min(length(x, y) / (_PASS_PACE * game.params.pass_speed * max(power, 0.1)), 1.0)
    net_y = facing(ball.last_side) * game.pitch.half_length
    return where(shoots, across - holder.x, x + vx * lead), where(shoots, net_y - holder.y, y + vy * lead), power


@subroutine
def use_ball(game: Game) -> None:
    """The holder kicks first, then one rival may tackle: neither depends on side or index."""
    for index in range(game.params.bot_count):
        game.play.bots[index].recovering = max(game.play.bots[index].recovering - 1, 0)
    shoots, passes = wind_up(game, 1)
    if some(shoots | passes):
        _kick(game, shoots, passes)
    _tackle(game)


@helper
def _kick(game: Game, shoots: Mask, passes: Mask) -> None:
    ball, params, holder, kicks = game.play.ball, game.params, game.holder, shoots | passes
    x, y, power = kick_line(
        game, shoots, within(game.seed, draw(game, KICK), params.shot_spread * game.pitch.half_goal)
    )
    error = where(shoots, params.shot_error, params.pass_error) * bell(game.seed, draw(game, KICK + 1))
    x, y = turned(x, y, error + where(shoots, holder.net_error, holder.friend_error))
    x, y = unit(x, y)
    ball.aim_x, ball.aim_y = where(kicks, x, ball.aim_x), where(kicks, y, ball.aim_y)
    place_at_feet(game, kicks)
    speed = where(shoots, game.dynamics.shot_speed, game.dynamics.pass_speed) * power
    ball.vx, ball.vy = where(kicks, x * speed, ball.vx), where(kicks, y * speed, ball.vy)
    ball.flight = where(shoots, SHOT, where(passes, PASS_PLAYED, ball.flight))
    ball.kicker, ball.receiver = where(kicks, ball.holder, ball.kicker), where(passes, holder.target, ball.receiver)
    luck = uniform(game.seed, draw(game, KICK + 2))
    ball.dive = where(shoots, params.dive[LEAST] + (params.dive[MOST] - params.dive[LEAST]) * luck, ball.dive)
    ball.chance = where(shoots, NOBODY, ball.chance)
    rolls, net_y = (
        speed * params.step_seconds / (1.0 - game.dynamics.roll),
        facing(ball.last_side) * game.pitch.half_length,
    )
    ball.kept = where(shoots & (rolls > length(ball.x, net_y - ball.y)), 0, ball.kept)  # a tap is no shot at the net
    report(game.play.log, kicks, ball.flight, ball.last_side, role_of(game, ball.holder))
    _lose_ball(game, kicks)


@helper
def _lose_ball(game: Game, lanes: Mask) -> None:
    ball = game.play.ball
    for index in range(game.params.bot_count):
        bot = game.play.bots[index]
        bot.recovering = where(lanes & (ball.holder == index), game.params.recovery, bot.recovering)
    ball.holder = where(lanes, NOBODY, ball.holder)


@helper
def _tackle(game: Game) -> None:
    """One attempt a decision, by the nearest rival, and none just after a tackle: so crowding does not add up.

    When the shot clock runs out, that rival is given the ball.
    """
    ball, params, holder = game.play.ball, game.params, game.holder
    tackler, least, charging = NOBODY, FAR, False
    late = (ball.holder != NOBODY) & (ball.kept >= params.shot_clock) & (params.shot_clock > 0) & (ball.windup == 0)
    for index in range(params.bot_count):
        rival = game.play.bots[index]
        square = (rival.x - holder.x) * (rival.x - holder.x) + (rival.y - holder.y) * (rival.y - holder.y)
        nearer = (ball.last_side != side_of(game, index)) & ((rival.recovering == 0) | late) & (square < least)
        tackler, least = where(nearer, index, tackler), where(nearer, square, least)
        charging = where(nearer, does(arrived_order(game, index), CHARGE), charging)
    wins = (ball.holder != NOBODY) & (ball.grace == 0) & (least <= params.tackle_reach * params.tackle_reach)
    wins &= uniform(game.seed, draw(game, TACKLE_LUCK)) < where(charging, params.charge_chance, params.passive_chance)
    ball.grace = max(ball.grace - 1, 0)
    wins |= late
    if some(wins):
        _lose_ball(game, wins)
        give_ball(game, wins, tackler, where(late, SHOT_CLOCK, TACKLE))
        ball.grace = where(wins, params.grace, ball.grace)
