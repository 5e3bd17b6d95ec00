"""Where the ball and a side's bots are put for each restart, after the rules of IEEE Very Small Size."""

from typing import NamedTuple

from soccer.game.arena import Arena, starting_spots
from soccer.game.arena_tables import SetPieces
from soccer.game.layout import Point

CALLS = ("free_ball", "penalty", "goal_kick")
_CLEAR = 1.2  # times the distance at which things touch


class SetPiece(NamedTuple):
    """In the side's own frame: y towards the net that it attacks, and x towards the ball's wing."""

    ball: Point
    spots: list[Point]  # by role


def set_piece(arena: Arena, kind: str, ours: bool, side: int = 0) -> SetPiece:
    """For "kick_off" or one of CALLS. A free ball is `ours` in our half, and any other if we take it."""
    marks, radius, end = arena.set_pieces or SetPieces(), arena.bots.radius, arena.pitch.length / 2
    (across, along), (width, depth), near = marks.mark, marks.goal_area, _CLEAR * (radius + arena.ball.radius)
    facing, line = 1 - 2 * side, _CLEAR * radius - end
    spots = [(x * facing, y * facing) for x, y in starting_spots(arena, side)]
    outfield = range(1, len(spots))
    if kind == "kick_off":
        ball = arena.start.ball[0] * facing, arena.start.ball[1] * facing
        if ours:
            spots[-1] = ball[0], ball[1] - near
    elif kind == "free_ball":  # the others stay out of its quarter of the pitch
        ball = across, -along if ours else along
        spots[1:] = [(-2 * radius * role, ball[1] - marks.distance * (0.25 if ours else 2)) for role in outfield]
        spots[0], spots[-1] = (arena.pitch.goal_width / 4 if ours else 0, line), (across, ball[1] - marks.distance)
    elif kind == "penalty":  # all but the taker and the keeper wait in the other half
        ball = 0, along if ours else -along
        spots = [(0, line), *((3 * radius * role * (-1) ** role, (-6 if ours else 2) * radius) for role in outfield)]
        if ours:
            spots[-1] = 0, along - 2 * near
    else:
        ball = width / 2, depth - end if ours else end - depth
        if ours:
            spots[0] = ball[0], ball[1] - near
    return SetPiece(ball, spots)
