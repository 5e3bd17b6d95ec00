"""Sense: every bot's reading, from one frozen state. What a side's teams do not read is not worked out."""

from soccer.formats import limits
from soccer.game.draws import SENSOR_NOISE
from soccer.game.events import NOBODY
from soccer.game.geometry import FAR, bearing, length, turned
from soccer.game.physics.walls import nearest_wall
from soccer.game.senses import (
    BALL,
    BALL_FREE_BIT,
    DIRECTION_BITS,
    DISTANCE_BITS,
    FRIEND,
    NET,
    OBSTACLE_COUNT,
    OPPONENT,
    OWN_NET,
    TEAM_BALL_BIT,
    WALL,
)
from soccer.game.sides import RawReading
from soccer.game.skills.cues import add_cues
from soccer.game.state import Game, Percept, draw, facing, flank, side_of
from soccer.jit import Floats, Ints, bell, helper, subroutine, where, whole

_ALWAYS = (1 << OPPONENT | 1 << FRIEND | 1 << BALL) << DISTANCE_BITS  # these settle which actions are possible


@subroutine
def sense(game: Game) -> None:
    """Fill both sides' readings."""
    play, params = game.play, game.params
    for side in range(2):
        wanted, play.sides[side].tick = play.sides[side].wanted | _ALWAYS, play.tick
        truths = where(play.ball.last_side == side, TEAM_BALL_BIT, 0) | where(
            play.ball.holder == NOBODY, BALL_FREE_BIT, 0
        )
        for index in range(params.firsts[side], params.firsts[side + 1]):
            reading, seen = play.sides[side].readings[index - params.firsts[side]], game.percepts[index]
            _look(game, index, side, wanted)
            if params.noisy:
                _blur(game, index)
            _measure(game, seen, reading, wanted)
            has_ball = play.ball.holder == index
            reading.truths, reading.role = truths, index - params.firsts[side]
            reading.distance[BALL] = where(has_ball, 0, reading.distance[BALL])
            reading.direction[BALL] = where(has_ball, 0, reading.direction[BALL])
    _find_holder(game)
    add_cues(game)


@helper
def _look(game: Game, index: int, side: int, wanted: int) -> None:
    bot, ball, seen, frame = game.play.bots[index], game.play.ball, game.percepts[index], facing(side)
    x, y, across = bot.x, bot.y, flank(game, side)
    seen.from_x, seen.from_y = x, y
    seen.opponent = _nearest(game, index, 1 - side, across, frame, OPPONENT)
    seen.friend = _nearest(game, index, side, across, frame, FRIEND)
    seen.x[WALL] = seen.y[WALL] = 0.0
    if wanted >> DISTANCE_BITS + WALL & 1:
        gap, to_x, to_y = nearest_wall(game.pitch, x, y, frame)
        seen.x[WALL], seen.y[WALL] = to_x * gap * across, to_y * gap * frame
    seen.x[NET] = seen.x[OWN_NET] = -x * across
    seen.y[NET], seen.y[OWN_NET] = game.pitch.half_length - y * frame, -game.pitch.half_length - y * frame
    seen.x[BALL], seen.y[BALL] = (ball.x - x) * across, (ball.y - y) * frame


@helper
def _nearest(game: Game, index: int, side: int, across: Floats, frame: float, thing: int) -> Ints:
    """See the nearest other bot of a side. With none, it is the bot itself, far away."""
    bot, seen = game.play.bots[index], game.percepts[index]
    found, least, at_x, at_y = index, FAR * FAR, FAR, 0.0
    for other in range(game.params.firsts[side], game.params.firsts[side + 1]):
        if other != index:
            x, y = game.play.bots[other].x - bot.x, game.play.bots[other].y - bot.y
            square = x * x + y * y
            nearer, least = square < least, min(square, least)
            found, at_x, at_y = where(nearer, other, found), where(nearer, x, at_x), where(nearer, y, at_y)
    seen.x[thing], seen.y[thing] = at_x * across, at_y * frame
    return found


@helper
def _measure(game: Game, seen: Percept, reading: RawReading, wanted: int) -> None:
    for thing in range(OBSTACLE_COUNT):
        if wanted >> DISTANCE_BITS + thing & 1:
            distance = length(seen.x[thing], seen.y[thing]) + 0.5
            in_range = distance < min(game.params.ranges[thing], 0.5 * FAR) + 1.0
            reading.distance[thing] = whole(where(in_range, min(max(distance, 1.0), limits.DISTANCE), 0.0))
            if wanted >> DIRECTION_BITS + thing & 1:
                reading.direction[thing] = where(in_range, bearing(seen.x[thing], seen.y[thing]), 0)


@subroutine
def _blur(game: Game, index: int) -> None:
    params, seen = game.params, game.percepts[index]
    for thing in range(OBSTACLE_COUNT):
        number = draw(game, SENSOR_NOISE + 2 * (index * OBSTACLE_COUNT + thing))
        seen.error[thing] = params.direction_noise[thing] * bell(game.seed, number)
        stretch = max(0.1, 1.0 + params.distance_noise[thing] * bell(game.seed, number + 1))
        seen.x[thing], seen.y[thing] = turned(seen.x[thing] * stretch, seen.y[thing] * stretch, seen.error[thing])


@helper
def _find_holder(game: Game) -> None:
    holder = game.holder
    x = y = net_x = net_y = 0.0
    friend = NOBODY
    for index in range(game.params.bot_count):
        seen, it = game.percepts[index], game.play.ball.holder == index
        x, y, friend = where(it, seen.from_x, x), where(it, seen.from_y, y), where(it, seen.friend, friend)
        net_x, net_y = where(it, seen.x[NET] * flank(game, side_of(game, index)), net_x), where(it, seen.y[NET], net_y)
        if game.params.noisy:
            holder.net_error = where(it, seen.error[NET], holder.net_error)
            holder.friend_error = where(it, seen.error[FRIEND], holder.friend_error)
    frame = facing(game.play.ball.last_side)
    holder.x, holder.y, holder.friend, holder.net_x, holder.net_y = x, y, friend, x + net_x, y + net_y * frame
