"""The cues, and the open friend. Each bot works them out from its own world model."""

from soccer.game.events import NOBODY
from soccer.game.geometry import FAR, clamp
from soccer.game.parameters import OURS, THEIRS
from soccer.game.senses import (
    BALL,
    BALL_ACROSS,
    BALL_ALONG,
    CLOCK,
    LEAD,
    NET,
    OPPONENTS_BACK,
    OWN_NET,
    SHOT_GAP,
    THEIR_LINE,
    TIME_LEFT,
    cue_bits,
    flag_bit,
)
from soccer.game.skills.model import clearance, friend_at, model_as, model_as_holder, model_truly
from soccer.game.skills.tactics import SHORTEST_PASS, best_shot, is_safe_to_pass
from soccer.game.state import Game, facing, flank, reading_of, side_of
from soccer.game.vocabulary import TICKS_PER_SECOND
from soccer.jit import Floats, Ints, helper, some, subroutine, where, whole

SHOT_LINES = 0.55  # of the way from the net's centre to each post: these two lines and the middle one are checked
SHOT_MARGIN = 0.5  # bot radii beyond its reach by which an opponent closes a shot
_NEAREST, _NEARER, _BACK = map(flag_bit, ("nearest_to_ball", "nearer_than_opponents", "furthest_back"))
_SHOT, _PASS = flag_bit("shot_open"), flag_bit("pass_open")
_KICK_OFF, _GAP = flag_bit("kick_off"), flag_bit("shot_gap")
_SITUATION = cue_bits(("kick_off", "lead", "time_left", "ball_along", "ball_across", "shot_gap", "shot_clock"))
_DEFENCE = cue_bits(("their_line", "opponents_back"))
_KICK_OFF_TICKS = 30  # for which play has just kicked off


@subroutine
def add_cues(game: Game) -> None:
    """To the readings of the sides that read any."""
    game.play.ball.open_friend = NOBODY
    model_truly(game)
    for side in range(2):
        wanted = game.play.sides[side].wanted
        if wanted & (_NEAREST | _NEARER | _BACK | _PASS):
            _add_common_cues(game, side, wanted)
        if wanted & _SITUATION:
            _add_situation(game, side)
        if wanted & _DEFENCE:
            _add_defence(game, side)
    wanted = game.play.sides[0].wanted | game.play.sides[1].wanted
    if wanted & (_SHOT | _PASS | _GAP) and some(game.play.ball.holder != NOBODY):
        _add_holders_cues(game, wanted)


@helper
def _add_situation(game: Game, side: int) -> None:
    play, params, pitch = game.play, game.params, game.pitch
    lead = clamp(play.goals[side] - play.goals[1 - side], 99)
    kick_off = where(play.tick - play.kick_off.tick < _KICK_OFF_TICKS, _KICK_OFF, 0)
    clock = min((max(params.shot_clock - play.ball.kept, 0) + TICKS_PER_SECOND - 1) // TICKS_PER_SECOND, 99)
    for index in range(params.firsts[side], params.firsts[side + 1]):
        reading, seen = play.sides[side].readings[index - params.firsts[side]], game.percepts[index]
        x, y = (
            seen.x[BALL] - 0.5 * (seen.x[NET] + seen.x[OWN_NET]),
            seen.y[BALL] - 0.5 * (seen.y[NET] + seen.y[OWN_NET]),
        )
        reading.truths, reading.gauges[LEAD], reading.gauges[SHOT_GAP] = reading.truths | kick_off, lead, 0
        reading.gauges[TIME_LEFT] = max(params.ticks - play.tick + TICKS_PER_SECOND - 1, 0) // TICKS_PER_SECOND
        reading.gauges[CLOCK] = where(params.shot_clock > 0, clock, 99)
        reading.gauges[BALL_ALONG] = whole(clamp(y * (50.0 / pitch.half_length), 50.0) + 50.5) - 50
        reading.gauges[BALL_ACROSS] = whole(clamp(x * (50.0 / pitch.half_width), 50.0) + 50.5) - 50


@helper
def _add_defence(game: Game, side: int) -> None:
    """How the opponents stand before their net. As in offside, the line is their last but one, or a lone bot's."""
    params, first, frame, end = game.params, game.params.firsts[side], facing(side), game.pitch.half_length
    line = back = 0
    for index in range(first, params.firsts[side + 1]):
        seen = game.percepts[index]
        if params.noisy:
            model_as(game, game.lane * 0 + index, seen.from_x, seen.from_y)
        if params.noisy or index == first:
            ball, last, next_last, back = seen.from_y * frame + seen.y[BALL], -FAR, -FAR, 0
            for other in range(params.firsts[1 - side], params.firsts[2 - side]):
                along = game.model[other].y * frame
                last, next_last, back = max(last, along), max(next_last, min(last, along)), back + (along > ball)
            line = whole(50.5 - clamp(where(next_last < -2.0 * end, last, next_last) * (50.0 / end), 50.0))
        reading = game.play.sides[side].readings[index - first]
        reading.gauges[THEIR_LINE], reading.gauges[OPPONENTS_BACK] = line, back


@helper
def _add_common_cues(game: Game, side: int, wanted: int) -> None:
    params, ball, first, frame = game.params, game.play.ball, game.params.firsts[side], facing(side)
    x, y = ball.x, ball.y
    nearest = last = NOBODY
    theirs = FAR
    for index in range(first, params.firsts[side + 1]):
        bot, seen = game.play.bots[index], game.percepts[index]
        if params.noisy:
            model_as(game, game.lane * 0 + index, bot.x, bot.y)
            x, y = bot.x + seen.x[BALL] * flank(game, side), bot.y + seen.y[BALL] * frame
        if params.noisy or index == first:
            nearest, _, last = _ranks(game, side, x, y)
            theirs = _ranks(game, 1 - side, x, y)[1]
        ours = where(ball.holder == index, -1.0, (bot.x - x) * (bot.x - x) + (bot.y - y) * (bot.y - y))
        cues = where(nearest == index, _NEAREST, 0) | where(last == index, _BACK, 0) | where(ours < theirs, _NEARER, 0)
        if wanted & _PASS:
            cues |= where((ball.holder != index) & (clearance(game, 1 - side, x, y, bot.x, bot.y) > 0.0), _PASS, 0)
        game.play.sides[side].readings[index - first].truths |= cues


@subroutine
def _ranks(game: Game, side: int, x: Floats, y: Floats) -> tuple[Ints, Floats, Ints]:
    """A side's nearest bot to the ball at (x, y), its squared distance (a holder's is -1), and its last bot."""
    nearest = last = NOBODY
    least = back = FAR * FAR
    for index in range(game.params.firsts[side], game.params.firsts[side + 1]):
        place = game.model[index]
        square = (place.x - x) * (place.x - x) + (place.y - y) * (place.y - y)
        square, along = where(game.play.ball.holder == index, -1.0, square), place.y * facing(side)
        nearest, least = where(square < least, index, nearest), min(square, least)
        last, back = where(along < back, index, last), min(along, back)
    return nearest, least, last


@helper
def _add_holders_cues(game: Game, wanted: int) -> None:
    ball, holder = game.play.ball, game.holder
    model_as_holder(game)
    cues = gap = 0
    if wanted & _GAP:
        gap = whole(min(max(best_shot(game)[1] + 0.999, 0.0), 99.0))
    if wanted & _SHOT:
        lines = 0
        for line in range(-1, 2):
            x = holder.net_x + line * SHOT_LINES * game.pitch.half_goal
            beyond = clearance(game, THEIRS, holder.x, holder.y, x, holder.net_y)
            lines += beyond > SHOT_MARGIN * game.params.bot_radius
        cues = where(lines >= 2, _SHOT, 0)
    if wanted & _PASS:
        ball.open_friend = where(ball.holder != NOBODY, open_friend(game), NOBODY)
        cues |= where(ball.open_friend != NOBODY, _PASS, 0)
    for index in range(game.params.bot_count):
        reading, has_ball = reading_of(game, index), ball.holder == index
        reading.truths, reading.gauges[SHOT_GAP] = reading.truths | where(has_ball, cues, 0), where(has_ball, gap, 0)


@subroutine
def open_friend(game: Game) -> Ints:
    """The friend furthest forward that the holder's pass can reach, and at most a short pass behind; or NOBODY."""
    params, holder, shortest = game.params, game.holder, SHORTEST_PASS * game.params.bot_radius
    found, furthest, frame = NOBODY, -shortest, facing(side_of(game, game.play.ball.holder))
    for index in range(params.firsts[OURS], params.firsts[THEIRS]):
        place = game.model[index]
        x, y = place.x - holder.x, place.y - holder.y
        square, ahead = x * x + y * y, y * frame
        better = (square >= shortest * shortest) & (square <= params.sensor_range * params.sensor_range)
        better &= (ahead >= furthest) & (clearance(game, THEIRS, holder.x, holder.y, place.x, place.y) > 0.0)
        better &= is_safe_to_pass(game, place)
        found, furthest = where(better, index, found), where(better, ahead, furthest)
    return friend_at(game, found)
