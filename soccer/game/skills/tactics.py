"""Skills that look at the opponents: aiming, weighing passes, dribbling, and the pulls on a spot.

They work on the pitch's axes, from the world model. Lengths are in bot radii, so that weights carry over to any arena.
"""

from soccer.game.events import NOBODY
from soccer.game.geometry import FAR, clamp, length, signed, unit
from soccer.game.parameters import OURS, THEIRS, TICK
from soccer.game.sides import weight
from soccer.game.skills.model import clearance, friend_at
from soccer.game.state import Game, Place, facing, side_of
from soccer.game.vocabulary import HEAVIEST, SKILLS
from soccer.jit import Floats, Ints, Mask, helper, some, sqrt, subroutine, where

CORNERS = 0.8  # of the way from the net's centre to a post
SHORTEST_PASS = 4.0
_SAFE, _ROOMY = 3.0, 10.0  # a wider gap, or more room, is worth no more
_MARKING, _BLOCKING = 2.5, 3.0  # how far from its opponent a bot stands
_ASTRAY = 0.25  # how far to the side a pass to a runner may end, for each length that it rolls
_SHADOW = 5.0  # half the width of what an opponent hides from the ball
_FORWARD, _SAFETY, _ROOM, _PICKY = SKILLS["passing"].places("forward", "safe", "space", "picky")
_AVOID, _SIDESTEP, _WIDE, _INSIDE = SKILLS["dribble"].places("avoid", "sidestep", "wide", "inside")
_MARK, _BLOCK, _COVER, _SPACE = SKILLS["pulls"].places("mark", "block", "cover", "space")


@subroutine
def best_shot(game: Game) -> tuple[Floats, Floats]:
    """Of the middle of the net and its two corners, how far across the holder's most open one is, and its gap."""
    holder, across, widest = game.holder, 0.0, -FAR
    for line in range(-1, 2):
        shift = line * CORNERS * game.pitch.half_goal
        gap = clearance(game, THEIRS, holder.x, holder.y, holder.net_x + shift, holder.net_y)
        gap -= 0.001 * abs(holder.net_x + shift - holder.x)  # of lines that are as open, the shorter
        across, widest = where(gap > widest, shift, across), max(gap, widest)
    return across, widest


@subroutine
def best_friend(game: Game, weights: Ints) -> Ints:
    """The friend with an open line whose place is worth the most above the holder's, or NOBODY if none is enough."""
    params, holder, per_radius = game.params, game.holder, 1.0 / game.params.bot_radius
    forward, safe = weight(weights, _FORWARD), weight(weights, _SAFETY)
    space, picky = weight(weights, _ROOM), weight(weights, _PICKY)
    own_way, own_room = length(holder.net_x - holder.x, holder.net_y - holder.y), _room(game, holder.x, holder.y)
    found, most = NOBODY, where(picky > 0, 2.5 * (picky - 1), -FAR)
    for index in range(params.firsts[OURS], params.firsts[THEIRS]):
        x, y = game.model[index].x, game.model[index].y
        apart, gap = length(x - holder.x, y - holder.y), clearance(game, THEIRS, holder.x, holder.y, x, y) * per_radius
        worth = forward * (own_way - length(holder.net_x - x, holder.net_y - y)) * (0.2 * per_radius)
        worth += safe * (min(gap, _SAFE) * 0.75 - 1.25) + space * (_room(game, x, y) - own_room) * 0.2
        better = (worth > most) & (gap > 0.0) & (apart * per_radius >= SHORTEST_PASS) & (apart <= params.sensor_range)
        better &= is_safe_to_pass(game, game.model[index])
        found, most = where(better, index, found), where(better, worth, most)
    return friend_at(game, found)


@helper
def is_safe_to_pass(game: Game, friend: Place) -> Mask:
    """A friend who has just kicked cannot take the ball, which bounces off it. And a pass that is missed must not
    roll into the holder's own net: only a keeper in its area is trusted on that line.
    """
    params, holder, frame = game.params, game.holder, facing(side_of(game, game.play.ball.holder))
    x, back, depth = friend.x - holder.x, (holder.y - friend.y) * frame, holder.y * frame + game.pitch.half_length
    apart, pace = length(x, back), params.pass_speed * TICK
    way = apart * depth  # this and the lengths that it is compared with are `back` times too long
    on_target = abs(holder.x * back + x * depth) < game.pitch.half_goal * back + _ASTRAY * way
    risks = on_target & (way < back * (pace / (1.0 - params.roll))) & (friend.reach <= params.reach)
    return ~risks & ((friend.recovering - 1) * pace <= apart)


@helper
def _room(game: Game, x: Floats, y: Floats) -> Floats:
    least = FAR
    for index in range(game.params.firsts[THEIRS], game.params.firsts[THEIRS + 1]):
        off_x, off_y = game.model[index].x - x, game.model[index].y - y
        least = min(least, off_x * off_x + off_y * off_y)
    return min(sqrt(least) * (1.0 / game.params.bot_radius), _ROOMY)


@subroutine
def dribbling_way(game: Game, weights: Ints) -> tuple[Floats, Floats]:
    """The holder's way to the net, bent by its weights."""
    holder, pitch, radius = game.holder, game.pitch, game.params.bot_radius
    avoid, sidestep = weight(weights, _AVOID) * (1.5 * radius), weight(weights, _SIDESTEP) * (1.5 * radius)
    wide = signed(weight(weights, _WIDE) * (pitch.half_width / 8.0), holder.x)
    net_x, net_y = unit(holder.net_x + wide - holder.x, holder.net_y - holder.y)
    out = holder.x * (1.0 / pitch.half_width)
    x, y = net_x - 0.4 * weight(weights, _INSIDE) * out * abs(out), net_y
    for index in range(game.params.firsts[THEIRS], game.params.firsts[THEIRS + 1]):
        off_x, off_y = holder.x - game.model[index].x, holder.y - game.model[index].y
        nearness = 1.0 / (off_x * off_x + off_y * off_y + 0.25 * radius * radius)
        turn = signed(sidestep, off_x * net_y - off_y * net_x) * max(-off_x * net_x - off_y * net_y, 0.0)
        x, y = x + (avoid * off_x + turn * net_y) * nearness, y + (avoid * off_y - turn * net_x) * nearness
    return x, y


@subroutine
def pulled(
    game: Game, side: int, lanes: Mask, weights: Ints, x: Floats, y: Floats, ball_x: Floats, ball_y: Floats
) -> tuple[Floats, Floats]:
    """A spot, moved by its pulls in turn."""
    params, pitch, own_y = game.params, game.pitch, -facing(side) * game.pitch.half_length
    mark, block = weight(weights, _MARK), weight(weights, _BLOCK)
    cover, space = weight(weights, _COVER), weight(weights, _SPACE)
    if some(lanes & (mark + block > 0)):  # towards the opponent nearest the spot: on its net's side, or the ball's
        at_x, at_y, least = x, y, FAR
        for index in range(params.firsts[1 - side], params.firsts[2 - side]):
            place = game.model[index]
            square = (place.x - x) * (place.x - x) + (place.y - y) * (place.y - y)
            at_x, at_y = where(square < least, place.x, at_x), where(square < least, place.y, at_y)
            least = min(square, least)
        way_x, way_y = unit(-at_x, own_y - at_y)
        x, y = _toward(x, y, at_x, at_y, way_x, way_y, _MARKING * params.bot_radius, mark)
        way_x, way_y = unit(ball_x - at_x, ball_y - at_y)
        x, y = _toward(x, y, at_x, at_y, way_x, way_y, _BLOCKING * params.bot_radius, block)
    if some(lanes & (cover > 0)):  # towards the line from its net to the ball, staying as far from the net
        way_x, way_y = unit(ball_x, ball_y - own_y)
        x, y = _toward(x, y, 0.0, own_y, way_x, way_y, length(x, y - own_y), cover)
    if some(lanes & (space > 0)):  # sideways, out of the shadows that opponents cast from the ball
        way_x, way_y = unit(x - ball_x, y - ball_y)
        far, shift = (x - ball_x) * way_x + (y - ball_y) * way_y + 4.0 * params.bot_radius, 0.0
        for index in range(params.firsts[1 - side], params.firsts[2 - side]):
            off_x, off_y = game.model[index].x - ball_x, game.model[index].y - ball_y
            ahead, beside = off_x * way_x + off_y * way_y, off_x * way_y - off_y * way_x
            push = signed(max(_SHADOW * params.bot_radius - abs(beside), 0.0), -beside)
            shift += where((ahead > 0.0) & (ahead < far), push, 0.0)
        x, y = x + 0.4 * space * shift * way_y, y - 0.4 * space * shift * way_x
    return clamp(x, pitch.half_width - params.bot_radius), clamp(y, pitch.half_length - params.bot_radius)


@helper
def _toward(
    x: Floats, y: Floats, from_x: Floats, from_y: Floats, way_x: Floats, way_y: Floats, far: Floats, pull: Ints
) -> tuple[Floats, Floats]:
    """(x, y), moved towards the point that is `far` along a way from another."""
    share = pull * (1.0 / HEAVIEST)
    return x + share * (from_x + far * way_x - x), y + share * (from_y + far * way_y - y)
