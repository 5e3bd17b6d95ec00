"""Where each action makes a bot run."""

from soccer.game.events import NOBODY
from soccer.game.geometry import FAR, TINY, bearing, clamp, compass_point, cosine, length, sine, turned, unit
from soccer.game.parameters import TICK
from soccer.game.senses import BALL, FRIEND, NET, OBSTACLE_COUNT, OPPONENT, OWN_NET, TEAM_BALL_BIT
from soccer.game.sides import RawOrder, does, has_flag
from soccer.game.skills.manoeuvres import avoid_bots, avoid_own_area, twirl
from soccer.game.skills.model import model_as, model_as_holder
from soccer.game.skills.pushing import avoid_ball, push_ball, scoring_point
from soccer.game.skills.tactics import dribbling_way, pulled
from soccer.game.state import Game, facing, flank, motion_of, order_of, reading_of, role_of, side_of
from soccer.game.vocabulary import CARRY, CHANGE_DIR, CHARGE, INTERCEPT, NO_HEADING, PASS, SHOOT, SPOT, STEPS
from soccer.jit import Floats, Mask, helper, some, subroutine, where

_LOOK_AHEAD = 15  # ticks of the ball's roll that an interceptor considers
_LONGEST_LEAD = 0.6  # seconds by which a pursuer leads a running bot
_VEER_RADII = 8  # a bot with no heading veers from an opponent within this many bot radii
_WINDUP_PACE = 0.5  # of a carrier's speed


@subroutine
def steer(game: Game) -> None:
    """Set the velocity that each bot wants."""
    _plan_dribble(game)
    if game.params.pushing:
        for index in range(game.params.bot_count):
            _head_or_push(game, index)
    else:
        x, y, vx, vy = motion_of(game, game.play.ball.holder)
        for index in range(game.params.bot_count):
            _head(game, index, x, y, vx, vy)
    for index in range(game.params.bot_count if game.params.goal_area.y > 0.0 else 0):
        if role_of(game, index) > 0:
            avoid_own_area(game, index)


@helper
def _plan_dribble(game: Game) -> None:
    ball, holder = game.play.ball, game.holder
    holder.dribble = 0
    for index in range(game.params.bot_count):
        order = order_of(game, index)
        holder.dribble = where((ball.holder == index) & does(order, CARRY), order.dribble, holder.dribble)
    if some(holder.dribble != 0):
        model_as_holder(game)
        holder.way_x, holder.way_y = dribbling_way(game, holder.dribble)


@helper
def _carrying_way(game: Game, net_x: Floats, net_y: Floats) -> tuple[Floats, Floats]:
    weaves = game.holder.dribble != 0
    return where(weaves, game.holder.way_x, net_x), where(weaves, game.holder.way_y, net_y)


@helper
def _head(game: Game, index: int, holder_x: Floats, holder_y: Floats, holder_vx: Floats, holder_vy: Floats) -> None:
    bot, ball, params, order = game.play.bots[index], game.play.ball, game.params, order_of(game, index)
    chases = does(order, INTERCEPT)
    carries = (order.actions & (SHOOT | PASS | CARRY | CHANGE_DIR) == CARRY) & (ball.windup == 0)
    x, y, slows_within = _way(game, index, ~chases)
    if some(chases):
        to_x, to_y = _to_runner(game, holder_x - bot.x, holder_y - bot.y, holder_vx, holder_vy)
        loose = chases & (ball.holder == NOBODY)
        if some(loose):
            meet_x, meet_y = _to_ball(game, index, loose)
            to_x, to_y = where(loose, meet_x, to_x), where(loose, meet_y, to_y)
        to_x, to_y = _misjudged(game, index, BALL, to_x, to_y)
        x, y = where(chases, to_x, x), where(chases, to_y, y)
    net_x, net_y = _to_net(game, index)
    net_x, net_y = _carrying_way(game, net_x, net_y)
    x, y = where(carries, net_x, x), where(carries, net_y, y)
    far, has_ball = length(x, y), ball.holder == index
    scale, aims = 1.0 / max(far, slows_within), has_ball & (far > 0.0)
    way_x, way_y = x * scale, y * scale
    if some(aims & (far < slows_within)):
        way_x, way_y = (
            where(far < slows_within, x / max(far, TINY), way_x),
            where(far < slows_within, y / max(far, TINY), way_y),
        )
    ball.aim_x, ball.aim_y = where(aims, way_x, ball.aim_x), where(aims, way_y, ball.aim_y)
    scale *= where(has_ball, where(ball.windup > 0, _WINDUP_PACE, 1.0) * params.carry_pace, 1.0) * params.speed
    bot.want_x, bot.want_y = x * scale, y * scale


@helper
def _head_or_push(game: Game, index: int) -> None:
    """With no kicker, a bot can do only one thing with the ball at a time. It meets a loose one as if to shoot."""
    bot, ball, params, order = game.play.bots[index], game.play.ball, game.params, order_of(game, index)
    shoots = does(order, SHOOT | INTERCEPT)
    passes = does(order, PASS) & ~shoots
    carries = (ball.holder == index) & (order.actions != 0) & ~shoots & ~passes
    pushes, speed = shoots | passes | carries, params.speed
    x, y, slows_within = _way(game, index, ~shoots & ~passes)
    way_x, way_y, to_go = x, y, where(order.toward == SPOT, length(x, y), FAR)
    if some(~pushes):
        x, y = avoid_ball(game, index, x, y)
    if some(pushes):
        net_x, net_y = _to_net(game, index)
        to_x, to_y = _carrying_way(game, net_x, net_y)
        way_x, way_y = unit(where(does(order, CHANGE_DIR), way_x, to_x), where(does(order, CHANGE_DIR), way_y, to_y))
        across, depth = scoring_point(game, side_of(game, index))
        to_x = where(shoots, bot.x + net_x + across, ball.x + way_x * game.pitch.half_length)
        to_y = where(shoots, bot.y + net_y + depth, ball.y + way_y * game.pitch.half_length)
        if some(passes):
            at_x, at_y, vx, vy = motion_of(game, game.holder.target)
            at_x, at_y = _to_runner(game, at_x - bot.x, at_y - bot.y, vx, vy)
            at_x, at_y = _misjudged(game, index, FRIEND, at_x, at_y)
            to_x, to_y = where(passes, bot.x + at_x, to_x), where(passes, bot.y + at_y, to_y)
        slack = params.gains[side_of(game, index)].slack * min(
            length(net_x, net_y) * (1.0 / game.pitch.half_length), 1.0
        )
        pace = where(does(order, SHOOT | PASS), order.power * (1.0 / STEPS), where(carries, params.carry_pace, 1.0))
        way_x, way_y, its_speed = push_ball(game, index, to_x, to_y, pace, where(shoots, slack, 0.0))
        x, y, speed = where(pushes, way_x, x), where(pushes, way_y, y), where(pushes, its_speed, speed)
    scale = speed / max(length(x, y), where(pushes, TINY, slows_within))
    bot.want_x, bot.want_y = x * scale, y * scale
    if params.square:
        bot.twirl = twirl(game, index, pushes)
        sight = where(pushes, length(ball.x - bot.x, ball.y - bot.y), to_go)
        avoid_bots(game, index, where(does(order, CHARGE) & ~pushes, 0.0, sight))


@subroutine
def _way(game: Game, index: int, lanes: Mask) -> tuple[Floats, Floats, Floats]:
    """The way of `charge` and `change_dir`, and the length below which that vector asks for less speed."""
    bot, order, frame = game.play.bots[index], order_of(game, index), facing(side_of(game, index))
    charges = lanes & does(order, CHARGE)
    moves = lanes & does(order, CHANGE_DIR) & ~charges
    stands, heads = moves & (order.toward == SPOT), moves & (order.toward != SPOT)
    x = y = 0.0
    if some(stands):
        x, y = _spot(game, index, order, stands)
        x, y = where(stands, x - bot.x, 0.0), where(stands, y - bot.y, 0.0)
    if some(heads):
        to_x, to_y = _course(game, index, order)
        x, y = where(heads, to_x * flank(game, side_of(game, index)), x), where(heads, to_y * frame, y)
    if some(charges):
        to_x, to_y, vx, vy = motion_of(game, game.percepts[index].opponent)
        to_x, to_y = _to_runner(game, to_x - bot.x, to_y - bot.y, vx, vy)
        to_x, to_y = _misjudged(game, index, OPPONENT, to_x, to_y)
        x, y = where(charges, to_x, x), where(charges, to_y, y)
    return x, y, where(stands, game.params.arrival, TINY)


@helper
def _misjudged(game: Game, index: int, thing: int, x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Turned by the error in the bot's reading of a thing."""
    if game.params.noisy:
        x, y = turned(x, y, game.percepts[index].error[thing])
    return x, y


@helper
def _to_net(game: Game, index: int) -> tuple[Floats, Floats]:
    bot = game.play.bots[index]
    return _misjudged(game, index, NET, -bot.x, facing(side_of(game, index)) * game.pitch.half_length - bot.y)


@helper
def _course(game: Game, index: int, order: RawOrder) -> tuple[Floats, Floats]:
    """The way of `change_dir` in the side's frame, snapped to the compass. What is not seen counts as north."""
    seen, reading, free = game.percepts[index], reading_of(game, index), order.toward == NO_HEADING
    attacks, net_x, net_y = has_flag(reading, TEAM_BALL_BIT), seen.x[NET], seen.y[NET]
    x = where(free, where(attacks, net_x, seen.x[BALL] + seen.x[OWN_NET]), 0.0)
    y = where(free, where(attacks, net_y, seen.y[BALL] + seen.y[OWN_NET]), 1.0)
    for thing in range(OBSTACLE_COUNT):
        it = (order.toward == thing) & (reading.distance[thing] > 0)
        x, y = where(it, seen.x[thing], x), where(it, seen.y[thing], y)
    rival_x, rival_y, near = seen.x[OPPONENT], seen.y[OPPONENT], reading.distance[OPPONENT]
    ahead, aside = rival_x * net_x + rival_y * net_y, rival_x * net_y - rival_y * net_x
    veers = attacks & (near > 0) & (near <= _VEER_RADII * game.params.bot_radius) & (abs(aside) < 1.732 * ahead)  # 60°
    turn = where(free, where(veers, where(aside >= 0.0, 315, 45), 0), order.turn)
    direction = compass_point(bearing(x, y) + turn)
    return sine(direction), cosine(direction)


@helper
def spot_at(share: Floats, follow: Floats, ball: Floats, half: float, radius: float) -> Floats:
    """One coordinate of a spot, on a pitch that reaches `half` from its centre. Shares are in thousandths."""
    return clamp((2.0 * half * share + follow * ball) * (1.0 / STEPS), half - radius)


@helper
def _spot(game: Game, index: int, order: RawOrder, lanes: Mask) -> tuple[Floats, Floats]:
    """Where it is on the pitch. The bot places itself by the two nets, and the ball by its reading, so noise counts."""
    seen, pitch, radius, side = game.percepts[index], game.pitch, game.params.bot_radius, side_of(game, index)
    own_x, own_y = -0.5 * (seen.x[NET] + seen.x[OWN_NET]), -0.5 * (seen.y[NET] + seen.y[OWN_NET])
    x = spot_at(order.across, order.follow_across, own_x + seen.x[BALL], pitch.half_width, radius)
    y = spot_at(order.along, order.follow_along, own_y + seen.y[BALL], pitch.half_length, radius)
    across, along = flank(game, side), facing(side)
    x, y, lanes = seen.from_x + (x - own_x) * across, seen.from_y + (y - own_y) * along, lanes & (order.pulls != 0)
    if some(lanes):
        if game.params.noisy:
            model_as(game, game.lane * 0 + index, seen.from_x, seen.from_y)
        ball_x, ball_y = seen.from_x + seen.x[BALL] * across, seen.from_y + seen.y[BALL] * along
        to_x, to_y = pulled(game, side, lanes, order.pulls, x, y, ball_x, ball_y)
        x, y = where(lanes, to_x, x), where(lanes, to_y, y)
    return x, y


@helper
def _to_ball(game: Game, index: int, lanes: Mask) -> tuple[Floats, Floats]:
    """The way to the first point of the ball's roll that the bot can be at in time."""
    bot, ball, params = game.play.bots[index], game.play.ball, game.params
    x, y, move_x, move_y = ball.x - bot.x, ball.y - bot.y, ball.vx * TICK, ball.vy * TICK
    meet_x, meet_y, covered = x, y, 0.5 * params.bot_radius
    for _ in range(_LOOK_AHEAD):
        x, y, move_x, move_y = x + move_x, y + move_y, move_x * params.roll, move_y * params.roll
        meet_x, meet_y, covered = where(lanes, x, meet_x), where(lanes, y, meet_y), covered + params.speed * TICK
        lanes &= (x * x + y * y > covered * covered) & (abs(bot.y + y) <= game.pitch.half_length)
        if not some(lanes):
            break
    return meet_x, meet_y


@helper
def _to_runner(game: Game, x: Floats, y: Floats, vx: Floats, vy: Floats) -> tuple[Floats, Floats]:
    lead = min(length(x, y) * (1.0 / game.params.speed), _LONGEST_LEAD)
    return x + vx * lead, y + vy * lead
