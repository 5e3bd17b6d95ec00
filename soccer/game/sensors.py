"""Sense: every bot's reading, from one frozen state."""

import math

from soccer.base import limits
from soccer.base.chance import bell
from soccer.base.compiled import helper, subroutine
from soccer.base.events import NOBODY
from soccer.base.geometry import bearing, length, turned
from soccer.base.vocabulary import BALL, FRIEND, NET, OPPONENT, OWN_NET, SENSES, WALL
from soccer.game.state import Game, Play, Sensed, facing
from soccer.game.walls import nearest_wall

_SENSE_COUNT = len(SENSES)
_NOWHERE = 1e6  # beyond every sensor's range


@subroutine
def sense(game: Game) -> None:
    """Fill both sides' readings. Call it once a tick: in a noisy arena it rolls the dice."""
    play, laws, pitch = game.play, game.laws, game.pitch
    for index in range(laws.bot_count):
        bot, view = play.bots[index], game.views[index]
        own_first, own_end = (0, laws.home_size) if bot.side == 0 else (laws.home_size, laws.bot_count)
        other_first, other_end = (laws.home_size, laws.bot_count) if bot.side == 0 else (0, laws.home_size)
        bot.opponent = _nearest(play, index, other_first, other_end)
        bot.friend = _nearest(play, index, own_first, own_end)
        frame = facing(bot.side)
        opponent, friend = play.bots[bot.opponent], play.bots[bot.friend]
        gap, to_x, to_y = nearest_wall(pitch, bot.x, bot.y, frame)
        gap = max(gap, 0.01)
        view.x[OPPONENT], view.y[OPPONENT] = (opponent.x - bot.x) * frame, (opponent.y - bot.y) * frame
        view.x[FRIEND] = _NOWHERE if bot.friend == index else (friend.x - bot.x) * frame
        view.y[FRIEND] = (friend.y - bot.y) * frame
        view.x[WALL], view.y[WALL] = to_x * gap * frame, to_y * gap * frame
        view.x[NET], view.y[NET] = -bot.x * frame, pitch.half_length - bot.y * frame
        view.x[OWN_NET], view.y[OWN_NET] = -bot.x * frame, -pitch.half_length - bot.y * frame
        view.x[BALL], view.y[BALL] = (play.ball.x - bot.x) * frame, (play.ball.y - bot.y) * frame
    if laws.noisy:
        _blur(game)
    for index in range(laws.bot_count):
        bot = play.bots[index]
        reading = play.sides[bot.side].readings[bot.role]
        reading.team_ball = play.ball.last_side == bot.side
        reading.ball_free = play.ball.holder == NOBODY
        _measure(game, index, reading)
        if play.ball.holder == index:
            reading.distance[BALL] = reading.direction[BALL] = 0
    play.sides[0].tick = play.sides[1].tick = play.tick


@helper
def _nearest(play: Play, index: int, first: int, end: int) -> int:
    """The nearest other bot among first..end, or the bot itself if there is none."""
    bot, found, least = play.bots[index], index, math.inf
    for other in range(first, end):
        x, y = play.bots[other].x - bot.x, play.bots[other].y - bot.y
        square = math.inf if other == index else x * x + y * y
        found = other if square < least else found
        least = min(square, least)
    return found


@helper
def _measure(game: Game, index: int, reading: Sensed) -> None:
    view = game.views[index]
    for sense in range(_SENSE_COUNT):
        x, y = view.x[sense], view.y[sense]
        distance = max(1, int(length(x, y) + 0.5))
        seen = distance <= game.laws.ranges[sense]
        reading.distance[sense] = min(distance, limits.DISTANCE) * seen
        reading.direction[sense] = bearing(x, y) * seen


@subroutine
def _blur(game: Game) -> None:
    laws = game.laws
    for index in range(laws.bot_count):
        view = game.views[index]
        for sense in range(_SENSE_COUNT):
            view.error[sense] = laws.direction_noise[sense] * bell(game.dice)
            stretch = max(0.1, 1.0 + laws.distance_noise[sense] * bell(game.dice))
            view.x[sense], view.y[sense] = turned(view.x[sense] * stretch, view.y[sense] * stretch, view.error[sense])
