"""Skills for bots that cannot hold the ball: how to hit it the right way."""

from soccer.game.geometry import TINY, length, signed, turned, unit
from soccer.game.parameters import TICK
from soccer.game.physics.walls import clear_of_walls
from soccer.game.senses import BALL
from soccer.game.state import Game, facing, side_of
from soccer.jit import Floats, helper, some, sqrt, subroutine, where

_SAMPLES = 8  # moments of the ball's roll that a bot considers


@helper
def scoring_point(game: Game, side: int) -> tuple[Floats, Floats]:
    """Where to send the ball, from the centre of their net: into it, since elsewhere a goal needs the ball over the
    line, and away from whoever stands in the way; or from the wing, to its front."""
    ball, params, gains = game.play.ball, game.params, game.params.gains[side]
    line, room = facing(side) * game.pitch.half_length - ball.y, game.pitch.half_goal - params.ball_radius
    least, across = 2.0 * room, 0.0
    for index in range(params.firsts[1 - side], params.firsts[2 - side]):
        x, y = game.play.bots[index].x - ball.x, game.play.bots[index].y - ball.y
        shadow = ball.x + x * abs(line) / max(abs(y), TINY)  # on the goal line
        nearer = (y * line > 0.0) & (abs(shadow) < least)
        least, across = where(nearer, abs(shadow), least), where(nearer, -signed(gains.corner * room, shadow), across)
    depth = params.bot_radius + params.ball_radius - gains.centring * max(abs(ball.x) - room, 0.0)
    return across, facing(side) * depth


@helper
def _meeting(game: Game, index: int) -> tuple[Floats, Floats, Floats]:
    """Where the bot can first touch the ball, and the share of its speed that the ball has left by then."""
    bot, ball, params, pitch = game.play.bots[index], game.play.ball, game.params, game.pitch
    touching, rolling = params.bot_radius + params.ball_radius, TICK / (1.0 - params.roll)
    inertia = params.gains[side_of(game, index)].inertia * params.speed / params.acceleration
    off_x, off_y = ball.x - bot.x, ball.y - bot.y
    gap = last_gap = length(off_x, off_y) - touching
    travel = last_travel = 0.0
    for sample in range(1, _SAMPLES + 1):
        seeking = gap > 0.0
        if not some(seeking):
            break
        time = pitch.half_length / params.speed * (sample * sample / (_SAMPLES * _SAMPLES))
        rolled, coasting = _decayed(time + params.delay, rolling), _decayed(time, inertia)
        x = off_x + ball.vx * rolled - bot.vx * (coasting + params.delay)
        y = off_y + ball.vy * rolled - bot.vy * (coasting + params.delay)
        last_gap, last_travel = where(seeking, gap, last_gap), where(seeking, travel, last_travel)
        gap = where(seeking, length(x, y) - (touching + params.speed * (time - coasting)), gap)
        travel = where(seeking, rolled, travel)
    travel += (travel - last_travel) * min(gap, 0.0) / max(last_gap - gap, TINY)
    travel = max(travel, params.delay)
    x = _rebounded(ball.x + ball.vx * travel, pitch.half_width - params.ball_radius, params.ball_bounce)
    y = _rebounded(ball.y + ball.vy * travel, pitch.half_length - params.ball_radius, params.ball_bounce)
    return x, y, max(0.0, 1.0 - travel * (1.0 / rolling))


@helper
def _decayed(time: float, constant: float) -> float:
    """How far something slowing from a speed of 1 gets: close to constant * (1 - exp(-time / constant))."""
    ratio = time / constant
    return constant - constant / (1.0 + ratio * (1.0 + 0.5 * ratio))


@helper
def _rebounded(place: Floats, wall: float, bounce: float) -> Floats:
    return where(abs(place) > wall, signed(max(wall - bounce * (abs(place) - wall), 0.0), place), place)


@subroutine
def push_ball(
    game: Game, index: int, to_x: Floats, to_y: Floats, pace: Floats, slack: Floats
) -> tuple[Floats, Floats, Floats]:
    """The way and the speed that send the ball towards a point. With `slack`, a quick hit beats an exact one.

    Round bodies push along the line between their centres, whichever way they came. So the bot aims to pass the
    ball's centre by as much as makes that line the right one, and by a clear berth while it is on the wrong side.
    """
    bot, ball, params = game.play.bots[index], game.play.ball, game.params
    gains, touching = params.gains[side_of(game, index)], params.bot_radius + params.ball_radius
    ball_x, ball_y, kept = _meeting(game, index)
    x, y = ball_x - bot.x - bot.vx * params.delay, ball_y - bot.y - bot.vy * params.delay
    distance = max(length(x, y), 1e-6)
    per_distance = 1.0 / distance
    way_x, way_y = x * per_distance, y * per_distance
    if params.noisy:
        way_x, way_y = turned(way_x, way_y, game.percepts[index].error[BALL])
    aim_x, aim_y = unit(to_x - ball_x, to_y - ball_y)
    leaves = gains.exit_speed * params.speed
    hit_x, hit_y = unit(aim_x * leaves - ball.vx * kept, aim_y * leaves - ball.vy * kept)
    slack = min(slack, 0.99)  # more could turn the hit round, towards its own net
    hit_x, hit_y = unit(hit_x + slack * way_x, hit_y + slack * way_y)
    x, y = clear_of_walls(game.pitch, ball_x - hit_x * touching, ball_y - hit_y * touching, params.bot_radius)
    hit_x, hit_y = unit(ball_x - x, ball_y - y)
    cos, sin = way_x * hit_x + way_y * hit_y, way_x * hit_y - way_y * hit_x
    gap, wrong = max(distance - touching, 0.0), where(cos > 0.0, abs(sin), 1.0)
    miss = touching * min(gains.cut * wrong, gains.berth) + gains.curve * min(gap, 4.0 * touching) * wrong
    aside = min(miss * per_distance, 1.0)
    ahead, aside = sqrt(1.0 - aside * aside), signed(aside, sin)
    way_x, way_y = way_x * ahead + way_y * aside, way_y * ahead - way_x * aside
    room = (gains.orbit * touching + gains.braking * gap) / (1.01 - cos)
    receding = max(0.0, kept * (ball.vx * way_x + ball.vy * way_y))
    speed = min(pace * params.speed, sqrt(params.acceleration * room) + receding)
    drift = gains.drift * (bot.vx * way_y - bot.vy * way_x) / max(speed, 1e-6)
    return way_x - drift * way_y, way_y + drift * way_x, speed


@helper
def avoid_ball(game: Game, index: int, run_x: Floats, run_y: Floats) -> tuple[Floats, Floats]:
    """A bot that is running back goes round the ball, or it would hit it towards its own net."""
    bot, ball, params, side = game.play.bots[index], game.play.ball, game.params, side_of(game, index)
    x, y, berth = ball.x - bot.x, ball.y - bot.y, params.gains[side].berth * (params.bot_radius + params.ball_radius)
    across, near = x * run_y - y * run_x, params.arrival + berth
    swerves = (y * facing(side) < 0.0) & (x * run_x + y * run_y > 0.0) & (x * x + y * y < near * near)
    swerves &= across * across < berth * berth * (run_x * run_x + run_y * run_y)
    if some(swerves):
        per_distance = 1.0 / max(length(x, y), 1e-6)
        aside, scale = min(berth * per_distance, 1.0), length(run_x, run_y) * per_distance
        ahead, aside = sqrt(1.0 - aside * aside), signed(aside, across)
        run_x = where(swerves, (x * ahead - y * aside) * scale, run_x)
        run_y = where(swerves, (y * ahead + x * aside) * scale, run_y)
    return run_x, run_y
