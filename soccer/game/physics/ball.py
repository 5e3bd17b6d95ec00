"""The ball between physics steps: held, taken, scored, or swept so that it skips nothing."""

from soccer.game.draws import DEAD_HEAT
from soccer.game.events import NOBODY, PASS_COMPLETED, PASS_CUT_OUT, PASS_PLAYED, POSSESSION, SAVE, SHOT
from soccer.game.geometry import FAR, NEVER, TINY, entry_time, length, may_enter, unit
from soccer.game.parameters import LEAST, MOST, MOST_BOTS
from soccer.game.physics.walls import clear_of_walls, free_run, nearest_wall
from soccer.game.state import Game, draw, facing, in_area, motion_of, order_of, reach_of, report, role_of, side_of
from soccer.game.vocabulary import PASS, SHOOT
from soccer.jit import Floats, Ints, Mask, helper, some, subroutine, uniform, where, whole

_OVERLAP = 0.97  # of the touching distance: a solver sees a contact only where shapes overlap
_LEVEL = -0.2  # the cosine of the angle between the ball and their net, past which a bot is on the wrong side


@subroutine
def give_ball(game: Game, lanes: Mask, index: Ints, event: Ints) -> None:
    ball = game.play.ball
    x, y, _, _ = motion_of(game, index)
    x, y = unit(ball.x - x, ball.y - y)
    ball.aim_x, ball.aim_y = where(lanes, x, ball.aim_x), where(lanes, y, ball.aim_y)
    ball.kept = where(lanes & (side_of(game, index) != ball.last_side), 0, ball.kept)
    ball.holder, ball.last_side = where(lanes, index, ball.holder), where(lanes, side_of(game, index), ball.last_side)
    ball.flight, ball.receiver = where(lanes, NOBODY, ball.flight), where(lanes, NOBODY, ball.receiver)
    ball.windup, ball.grace = where(lanes, 0, ball.windup), where(lanes, 0, ball.grace)
    report(game.play.log, lanes, event, ball.last_side, role_of(game, index))


@subroutine
def place_at_feet(game: Game, lanes: Mask) -> None:
    """A held ball sits in front of its holder, or as far that way as the walls allow."""
    ball, params = game.play.ball, game.params
    x, y, vx, vy = motion_of(game, ball.holder)
    touching = 0.0 * x + (params.bot_radius + params.ball_radius)
    offset = free_run(game.pitch, x, y, ball.aim_x, ball.aim_y, touching, params.ball_radius)
    ball.x, ball.y = where(lanes, x + ball.aim_x * offset, ball.x), where(lanes, y + ball.aim_y * offset, ball.y)
    ball.vx, ball.vy = where(lanes, vx, ball.vx), where(lanes, vy, ball.vy)


@helper
def in_play(game: Game) -> Mask:
    """Whether the ball is a free body."""
    return ((game.play.ball.holder == NOBODY) | game.params.pushing) & (game.play.ball.scorer == NOBODY)


@subroutine
def sweep(game: Game, step: int) -> None:
    """Find the first thing that the free ball meets in the coming step.

    A bot takes it, or it is in the net, or it is set back so that the step ends with it just pressing on a bot or
    wall, and the solver works out the bounce.
    """
    ball, params, free = game.play.ball, game.params, in_play(game)
    move_x, move_y = ball.vx * params.step_seconds, ball.vy * params.step_seconds
    far = length(move_x, move_y)
    scale = 1.0 / max(far, TINY)
    run = free_run(game.pitch, ball.x, ball.y, move_x * scale, move_y * scale, far, params.ball_radius)
    first = where(run < far, run * scale, NEVER)
    if params.pushing:
        gap, to_x, to_y = nearest_wall(game.pitch, ball.x, ball.y, 1.0)
        first = where((gap < params.ball_radius) & _slides(game, to_x, to_y, move_x, move_y), NEVER, first)
    first, met, taken = _first_bot(game, step, free, far, first)
    if params.dive[MOST] > 0.0 and some(free & (ball.flight == SHOT)):
        for side in range(2):
            time = _dive_time(game, side, free, first, met)
            saves = (time < NEVER) & ~(taken & (first < time))
            first, met, taken = where(saves, time, first), where(saves, params.firsts[side], met), taken | saves
    meets = free & (first < NEVER)
    if not some(meets):
        return
    time = where(meets, max(first, 0.0), 0.0)
    ball.x, ball.y = ball.x + move_x * time, ball.y + move_y * time
    if some(taken):
        if params.dive[MOST] > 0.0:
            _land_dives(game, taken, met)
        give_ball(game, taken, met, _touch_event(game, met))
    if some(~taken & (met != NOBODY)):
        deflect(game, ~taken & (met != NOBODY), met, params.step_seconds * (1.0 - time))
    _score(game, meets & (met == NOBODY))
    bounces = meets & ~taken & (ball.scorer == NOBODY)
    ball.x, ball.y = where(bounces, ball.x - move_x, ball.x), where(bounces, ball.y - move_y, ball.y)


@helper
def _first_bot(game: Game, step: int, free: Mask, far: Floats, first: Floats) -> tuple[Floats, Ints, Mask]:
    """The share of the step after which the ball meets a bot, if before `first`; that bot; and whether it takes it."""
    ball, params, seconds = game.play.ball, game.params, game.params.step_seconds
    slow = (far <= params.catch_speed * seconds) | (ball.flight != PASS_PLAYED)
    met, taken = NOBODY, False
    for index in range(params.bot_count):
        bot = game.play.bots[index]
        x, y, move_x, move_y = (
            ball.x - bot.x,
            ball.y - bot.y,
            (ball.vx - bot.vx) * seconds,
            (ball.vy - bot.vy) * seconds,
        )
        takes = (bot.recovering == 0) & (slow | (ball.receiver == index)) & (not params.pushing)
        reach = where((ball.flight == SHOT) & (params.dive[MOST] > 0.0), params.reach, reach_of(game, index))
        radius = where(takes, reach, _OVERLAP * (params.bot_radius + params.ball_radius))
        in_reach = takes & (x * x + y * y <= radius * radius)
        near = free & (in_reach | may_enter(x, y, move_x, move_y, radius))
        if some(near):
            time = entry_time(x, y, move_x, move_y, radius)
            if params.pushing:
                near &= (time > 0.0) | ~_slides(game, -x, -y, move_x, move_y)
            else:
                luck = uniform(game.seed, draw(game, DEAD_HEAT + step * MOST_BOTS + index))  # and not the index
                time = where(in_reach, length(x, y) - radius, time) + where(takes, 1e-4 * luck, 0.0)
            near &= (time <= 1.0) & (time < first)
            first, met, taken = where(near, time, first), where(near, index, met), where(near, takes, taken)
    return first, met, taken


@helper
def _dive_time(game: Game, side: int, free: Mask, first: Floats, met: Ints) -> Floats:
    """The share of the step after which a side's keeper saves a shot, as it passes or just before `first`; or NEVER."""
    ball, params, keeper = game.play.ball, game.params, game.play.bots[game.params.firsts[side]]
    x, y = keeper.x - ball.x, keeper.y - ball.y
    move_x, move_y = ball.vx * params.step_seconds, ball.vy * params.step_seconds
    nearest = (x * move_x + y * move_y) / max(move_x * move_x + move_y * move_y, TINY)
    time = min(nearest, first)
    dives = (
        (ball.flight == SHOT) & (ball.last_side != side) & in_area(game, params.firsts[side]) & (keeper.recovering == 0)
    )
    dives &= free & (time >= 0.0) & (time <= 1.0) & (ball.dive > 0.0)
    gap = length(x - move_x * time, y - move_y * time)
    chance = min(max((params.dive[MOST] - gap) / max(params.dive[MOST] - params.dive[LEAST], TINY), 0.0), 1.0)
    tests = dives & _on_target(game, side)
    game.counts[1 - side].luck += where(tests, chance - where(gap <= ball.dive, 1.0, 0.0), 0.0)
    unblocked = (nearest <= first) | (met == NOBODY) | (met == params.firsts[side])
    ball.chance = where(tests & unblocked, whole(100.5 - 100.0 * chance), ball.chance)
    saves, ball.dive = dives & (gap <= ball.dive), where(dives & (nearest <= first), 0.0, ball.dive)
    return where(saves, 0.98 * time, NEVER)


@helper
def _land_dives(game: Game, lanes: Mask, index: Ints) -> None:
    """A keeper that has saved a shot ends up beside the ball."""
    ball, params = game.play.ball, game.params
    for side in range(2):
        keeper = game.play.bots[params.firsts[side]]
        dived = lanes & (index == params.firsts[side]) & (ball.flight == SHOT)
        if some(dived):
            x, y = keeper.x - ball.x, keeper.y - ball.y
            share = min((params.bot_radius + params.ball_radius) / max(length(x, y), TINY), 1.0)
            x, y = clear_of_walls(game.pitch, ball.x + x * share, ball.y + y * share, params.bot_radius)
            keeper.x, keeper.y = where(dived, x, keeper.x), where(dived, y, keeper.y)


@helper
def _slides(game: Game, to_x: Floats, to_y: Floats, move_x: Floats, move_y: Floats) -> Mask:
    """Whether the ball only leans on what it touches. The solver sees to that; holding it back would glue it there."""
    return to_x * move_x + to_y * move_y < 0.5 * game.params.ball_radius * length(to_x, to_y)


@subroutine
def deflect(game: Game, lanes: Mask, index: Ints, seconds_left: Floats) -> None:
    """Move the point of contact along with the bot for the rest of the step."""
    ball, log = game.play.ball, game.play.log
    _, _, vx, vy = motion_of(game, index)
    way_x, way_y = unit(vx, vy)
    run = free_run(game.pitch, ball.x, ball.y, way_x, way_y, length(vx, vy) * seconds_left, game.params.ball_radius)
    event = _touch_event(game, index)
    report(log, lanes & (event == SAVE), event, side_of(game, index), role_of(game, index))
    ball.flight = where(lanes & (event == SAVE), NOBODY, ball.flight)
    ball.x, ball.y = where(lanes, ball.x + way_x * run, ball.x), where(lanes, ball.y + way_y * run, ball.y)
    if game.params.pushing:  # the first push of a bot that is shooting or passing is its shot or pass
        actions, pushes = 0, lanes & (ball.flight == NOBODY)
        for other in range(game.params.bot_count):
            actions = where(index == other, order_of(game, other).actions, actions)
        kicks = pushes & (actions & (SHOOT | PASS) != 0) & (log.count == 0)
        ball.kicker = where(pushes, index, ball.kicker)
        ball.flight = where(kicks, where(actions & SHOOT != 0, SHOT, PASS_PLAYED), ball.flight)
        report(log, kicks, ball.flight, side_of(game, index), role_of(game, index))


@subroutine
def placed_to_push(game: Game) -> Ints:
    """The nearest bot that is within reach of the ball and not on the wrong side of it, or NOBODY."""
    ball, found, least = game.play.ball, NOBODY, FAR
    for index in range(game.params.bot_count):
        x, y = ball.x - game.play.bots[index].x, ball.y - game.play.bots[index].y
        net_x, net_y = unit(-ball.x, facing(side_of(game, index)) * game.pitch.half_length - ball.y)
        apart = length(x, y)
        placed = (apart < least) & (apart <= reach_of(game, index)) & (x * net_x + y * net_y >= _LEVEL * apart)
        found, least = where(placed, index, found), where(placed, apart, least)
    return found


@subroutine
def find_pusher(game: Game) -> None:
    """Once a decision, where bots push: the ball goes to whoever is placed to."""
    ball, holder = game.play.ball, placed_to_push(game)
    give_ball(game, (holder != NOBODY) & (holder != ball.holder), holder, _touch_event(game, holder))
    ball.holder = holder


@helper
def _on_target(game: Game, side: Ints) -> Mask:
    """Whether the ball, left alone, would roll into this side's net."""
    ball = game.play.ball
    seconds = (game.pitch.half_length + ball.y * facing(side)) / max(abs(ball.vy), TINY)
    arrives = (ball.vy * facing(side) < 0.0) & (seconds * (1.0 - game.dynamics.roll) < game.params.step_seconds)
    return arrives & (abs(ball.x + ball.vx * seconds) < game.pitch.half_goal)


@subroutine
def _touch_event(game: Game, index: Ints) -> Ints:
    ball, side = game.play.ball, side_of(game, index)
    saves = (ball.flight == SHOT) & (side != ball.last_side) & _on_target(game, side)
    pass_ends = where(side == ball.last_side, PASS_COMPLETED, PASS_CUT_OUT)
    return where((ball.flight == PASS_PLAYED) & (index != ball.kicker), pass_ends, where(saves, SAVE, POSSESSION))


@helper
def _score(game: Game, lanes: Mask) -> None:
    """Where the ball touches an end wall between the posts."""
    ball, pitch, radius = game.play.ball, game.pitch, game.params.ball_radius
    lanes &= (abs(ball.y) >= pitch.half_length - radius) & (abs(ball.x) <= pitch.half_goal - radius)
    ball.scorer = where(lanes, where(ball.y > 0.0, 0, 1), ball.scorer)


@subroutine
def settle(game: Game) -> None:
    """After a step: drag, bounds on a squeezed ball, and a goal walked in or pressed over the line."""
    ball, params, free = game.play.ball, game.params, in_play(game)
    keep = game.dynamics.roll * min(1.0, game.dynamics.top_speed / max(length(ball.vx, ball.vy), TINY))
    x, y = clear_of_walls(game.pitch, ball.x, ball.y, 0.5 * params.ball_radius)
    ball.x, ball.y = where(free, x, ball.x), where(free, y, ball.y)
    ball.vx, ball.vy = ball.vx * keep, ball.vy * keep
    if not params.pushing:
        held = ~free & (ball.scorer == NOBODY)
        place_at_feet(game, held)
        _score(game, held & (ball.y * facing(ball.last_side) > 0.0))
        return
    _score(game, free)
    if params.ramp > 0.0:
        gap, to_x, to_y = nearest_wall(game.pitch, ball.x, ball.y, 1.0)
        slope = where(abs(ball.x) > game.pitch.half_goal, max(1.0 - gap / params.ramp, 0.0), 0.0)
        change = slope * (params.ramp_acceleration * params.step_seconds)
        ball.vx, ball.vy = ball.vx - to_x * change, ball.vy - to_y * change
