"""Referee: kick-offs, goals, a stuck ball, set pieces and the clock."""

from soccer.game.draws import DROP, DROP_TRIES, JITTER, SIDE_SEEDS, WINGS
from soccer.game.events import DROP_BALL, FULL_TIME, GOAL, GOAL_KICK, KICK_OFF, NOBODY, PENALTY, POSSESSION
from soccer.game.geometry import length, signed, unit
from soccer.game.parameters import Placement
from soccer.game.physics.ball import give_ball, in_play
from soccer.game.physics.motors import forget_signals
from soccer.game.physics.walls import clear_of_walls, free_run
from soccer.game.state import Game, draw, facing, report, role_of, side_of
from soccer.jit import Floats, Ints, Mask, helper, scrambled, some, subroutine, uniform, where, within

_STUCK_RADII = 3.0  # the ball is stuck while it stays within this many bot radii of one place
_PLACING = 0.2  # of its radius: how far from its spot a bot may be put


@subroutine
def begin(game: Game) -> None:
    play = game.play
    play.tick = play.goals[0] = play.goals[1] = play.log.count = 0
    play.ball.scorer, play.ball.shot_power = NOBODY, 0.0
    for side in range(2):  # one word, since Python teams pass it on to generators that take no more
        play.sides[side].seed.low = scrambled(game.seed.low, game.seed.high, SIDE_SEEDS + side)
    kick_off(game, play.ball.scorer == NOBODY)


@subroutine
def kick_off(game: Game, lanes: Mask) -> None:
    params, ball = game.params, game.play.ball
    mirrored = 0
    for side in range(2):
        swapped = uniform(game.seed, draw(game, WINGS + side)) < 0.5
        mirrored |= where(swapped & params.mirrors, 1 << side, 0)
        wing = where(swapped & (params.either_wing[side] != 0), -1.0, 1.0)
        for index in range(params.firsts[side], params.firsts[side + 1]):
            spot, number = params.spots[index], draw(game, JITTER + 2 * index)
            x, y = within(game.seed, number, spot.jitter), within(game.seed, number + 1, spot.jitter)
            way_x, way_y = unit(x, y)
            run = free_run(game.pitch, spot.x * wing, 0.0 * y + spot.y, way_x, way_y, length(x, y), params.bot_radius)
            _stand(game, index, lanes, spot.x * wing + way_x * run, spot.y + way_y * run)
    scorer, latest = ball.scorer, game.play.kick_off
    latest.tick, latest.mirrored = where(lanes, game.play.tick, latest.tick), where(lanes, mirrored, latest.mirrored)
    _put_ball(game, lanes, 0.0 * ball.x + params.ball_spot.x, 0.0 * ball.x + params.ball_spot.y, KICK_OFF, NOBODY)
    for side in range(2 if params.conceder_kicks_off else 0):  # its front bot steps up behind the ball, and has it
        starts, index = lanes & (scorer == 1 - side), params.firsts[side + 1] - 1
        behind = ball.y - facing(side) * (params.bot_radius + params.ball_radius)
        x, y = clear_of_walls(game.pitch, ball.x, behind, params.bot_radius)
        _stand(game, index, starts, x, y)
        give_ball(game, starts, where(starts, index, NOBODY), where(starts, POSSESSION, NOBODY))


@subroutine
def _stand(game: Game, index: int, lanes: Mask, x: Floats, y: Floats) -> None:
    """At rest, facing their net."""
    bot, body, kept = game.play.bots[index], game.world.bodies[index], where(lanes, 0.0, 1.0)
    bot.x, bot.y, bot.recovering = where(lanes, x, bot.x), where(lanes, y, bot.y), where(lanes, 0, bot.recovering)
    bot.vx, bot.vy, bot.spin, bot.heading_x = bot.vx * kept, bot.vy * kept, bot.spin * kept, bot.heading_x * kept
    bot.want_x, bot.want_y, bot.left, bot.right = (
        bot.want_x * kept,
        bot.want_y * kept,
        bot.left * kept,
        bot.right * kept,
    )
    bot.stalled, bot.backing = where(lanes, 0, bot.stalled), bot.backing * kept
    bot.heading_y = where(lanes, facing(side_of(game, index)), bot.heading_y)
    body.push_x, body.push_y = body.push_x * kept, body.push_y * kept
    forget_signals(game, index, lanes)


@helper
def _put_ball(game: Game, lanes: Mask, x: Floats, y: Floats, event: int, side: int) -> None:
    ball, kept, nobody = game.play.ball, where(lanes, 0.0, 1.0), where(lanes, NOBODY, 0)
    ball.x, ball.y = where(lanes, x, ball.x), where(lanes, y, ball.y)
    ball.anchor_x, ball.anchor_y = where(lanes, ball.x, ball.anchor_x), where(lanes, ball.y, ball.anchor_y)
    ball.vx, ball.vy, ball.aim_x, ball.aim_y = ball.vx * kept, ball.vy * kept, ball.aim_x * kept, ball.aim_y * kept
    ball.holder, ball.last_side, ball.flight = ball.holder | nobody, ball.last_side | nobody, ball.flight | nobody
    ball.kicker, ball.receiver, ball.scorer = ball.kicker | nobody, ball.receiver | nobody, ball.scorer | nobody
    ball.chance = ball.chance | nobody
    ball.windup, ball.grace = where(lanes, 0, ball.windup), where(lanes, 0, ball.grace)
    ball.lingered, ball.kept = where(lanes, 0, ball.lingered), where(lanes, 0, ball.kept)
    report(game.play.log, lanes, where(lanes, event, NOBODY), where(lanes, side, NOBODY), nobody)


@subroutine
def judge(game: Game, restarting: Mask) -> None:
    """Call a goal, which leaves the ball in the net for one tick; kick off after that; or drop a stuck ball."""
    play, ball, params = game.play, game.play.ball, game.params
    goal = (ball.scorer != NOBODY) & ~restarting
    if some(goal):
        for side in range(2):
            play.goals[side] += goal & (ball.scorer == side)
        last = where((ball.holder == NOBODY) | params.pushing, ball.kicker, ball.holder)
        credited = (last != NOBODY) & (side_of(game, last) == ball.scorer)
        report(play.log, goal, where(goal, GOAL, NOBODY), ball.scorer, where(credited, role_of(game, last), NOBODY))
        ball.y = where(goal, facing(ball.scorer) * game.pitch.half_length, ball.y)
        ball.holder, ball.windup = where(goal, NOBODY, ball.holder), where(goal, 0, ball.windup)
    feet = where(in_play(game), 0.0, params.bot_radius + params.ball_radius)
    moved = length(ball.x - ball.anchor_x, ball.y - ball.anchor_y) > _STUCK_RADII * params.bot_radius + feet
    ball.anchor_x, ball.anchor_y = where(moved, ball.x, ball.anchor_x), where(moved, ball.y, ball.anchor_y)
    ball.lingered = where(moved, 0, ball.lingered + 1)
    stuck = (ball.lingered >= params.stuck_ticks) & (ball.scorer == NOBODY)
    if params.shot_clock:  # it sees to a held ball: or a side could stand still for a drop ball, and a fresh count
        stuck &= ball.holder == NOBODY
    ball.kept += ball.last_side != NOBODY
    if params.goal_area.y > 0.0:
        _call_set_pieces(game, stuck)
    elif some(stuck):
        _drop_ball(game, stuck)
    if some(restarting):
        kick_off(game, restarting)


@helper
def _call_set_pieces(game: Game, stuck: Mask) -> None:
    """With the ball in a goal area: two defenders there, or a stuck ball, is a penalty; two attackers a goal kick."""
    ball, params = game.play.ball, game.params
    for side in range(2):
        inside = _in_goal_area(game, side, ball.x, ball.y) & (ball.scorer == NOBODY)
        if some(inside):
            penalty = inside & (stuck | (_crowd(game, side, side) > 1))
            goal_kick = inside & ~penalty & (_crowd(game, 1 - side, side) > 1)
            if some(penalty):
                _restart(game, penalty, params.placements[3 - side], PENALTY, 1 - side)
            if some(goal_kick):
                _restart(game, goal_kick, params.placements[4 + side], GOAL_KICK, side)
            stuck &= ~inside
    whose = where(ball.y > 0.0, 1, 0)
    for side in range(2):
        if some(stuck & (whose == side)):
            _restart(game, stuck & (whose == side), params.placements[side], DROP_BALL, NOBODY)


@helper
def _in_goal_area(game: Game, side: int, x: Floats, y: Floats) -> Mask:
    return (abs(x) < game.params.goal_area.x) & (y * facing(side) + game.pitch.half_length < game.params.goal_area.y)


@helper
def _crowd(game: Game, side: int, end: int) -> Ints:
    """How many of a side's bots are in the goal area that `end` defends."""
    count = 0
    for index in range(game.params.firsts[side], game.params.firsts[side + 1]):
        count += where(_in_goal_area(game, end, game.play.bots[index].x, game.play.bots[index].y), 1, 0)
    return count


@subroutine
def _restart(game: Game, lanes: Mask, placement: Placement, event: int, side: int) -> None:
    """On the ball's wing."""
    wing, jitter = signed(1.0, game.play.ball.x), _PLACING * game.params.bot_radius
    for index in range(game.params.bot_count):
        spot, number = placement.bots[index], draw(game, JITTER + 2 * index)
        x, y = spot.x * wing + within(game.seed, number, jitter), spot.y + within(game.seed, number + 1, jitter)
        x, y = clear_of_walls(game.pitch, x, y, game.params.bot_radius)
        _stand(game, index, lanes, x, y)
    _put_ball(game, lanes, placement.ball.x * wing, 0.0 * wing + placement.ball.y, event, side)


@helper
def _drop_ball(game: Game, lanes: Mask) -> None:
    """At random, and clear of all bots if a few tries find such a place."""
    params, nought = game.params, 0.0 * game.play.ball.x
    from_x, y = nought + params.ball_spot.x, nought + params.ball_spot.y
    x, crowded = from_x, lanes
    for attempt in range(DROP_TRIES):
        shift = within(game.seed, draw(game, DROP + attempt), 0.5 * game.pitch.half_width)
        run = free_run(game.pitch, from_x, y, signed(1.0, shift), nought, abs(shift), params.ball_radius)
        x, near = where(crowded, from_x + signed(run, shift), x), False
        for index in range(params.bot_count):
            near |= length(game.play.bots[index].x - x, game.play.bots[index].y - y) < params.reach
        crowded &= near
        if not some(crowded):
            break
    _put_ball(game, lanes, x, y, DROP_BALL, NOBODY)


@helper
def call_time(game: Game) -> None:
    if game.play.tick == game.params.ticks:
        nobody = game.lane | NOBODY
        report(game.play.log, nobody == NOBODY, nobody + (FULL_TIME - NOBODY), nobody, nobody)
