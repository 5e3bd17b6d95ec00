"""Distances, directions, spots and roles in plain words."""

from collections.abc import Mapping, Sequence

import numpy as np

from soccer.game.arena import Arena
from soccer.game.geometry import compass_point
from soccer.game.skills.steering import spot_at
from soccer.game.vocabulary import STEPS
from soccer.teams.rules.rule import SpotValues

Place = Sequence[float]  # to the right of the centre spot and ahead of it, as a team sees the pitch
BEARINGS = (
    "ahead",
    "ahead on the right",
    "to the right",
    "behind on the right",
    "behind",
    "behind on the left",
    "to the left",
    "ahead on the left",
)
FOLLOWING = ((0.95, "all the way"), (0.65, "most of the way"), (0.35, "part of the way"), (0.05, "a little"))
LINES = ((0.1, "forward"), (-0.12, "midfielder"), (-1, "defender"))  # each from this share of the pitch's length
KEEPER = 0.15  # of the pitch's length: a keeper plays this near its net


def metres(units: float, arena: Arena, digits: int = 4) -> str:
    return f"{np.format_float_positional(units * arena.unit, digits, fractional=False, trim='-')} m"


def bearing(degrees: int) -> str:
    return BEARINGS[compass_point(degrees % 360) // 45]


def sector(first: int, last: int) -> str:
    """Words that are true of all of a clockwise range of directions; "" if it is all round.

    Ahead, right, behind and left are each half of the circle, and "ahead on the right" is where two overlap.
    """
    span = (last - first) % 360
    inside = [way for way in range(first, first + span + 1) if way % 90 == 0]
    if len(inside) == 4:
        return "" if span == 359 else f"not between {last} and {first} degrees clockwise from ahead"
    if len(inside) == 3:
        narrow = max(inside[0] - first, first + span - inside[2]) > 45
        return f"not {'directly ' * narrow}{bearing(inside[1] + 180)}"
    in_one_quarter = first % 90 + span <= 90
    return bearing(first + span // 2) if in_one_quarter else " or ".join(map(bearing, inside))


def spot_place(spot: SpotValues, arena: Arena, ball: Place = (0, 0)) -> tuple[float, float]:
    along, across, follow_along, follow_across = spot
    return (
        spot_at(across, follow_across, ball[0], arena.pitch.width / 2, arena.bots.radius),
        spot_at(along, follow_along, ball[1], arena.pitch.length / 2, arena.bots.radius),
    )


def spot_words(spot: SpotValues, arena: Arena) -> str:
    """Where it is while the ball is on the centre spot."""
    (x, y), half, near = spot_place(spot, arena), arena.pitch.length / 2, arena.bots.radius / 2
    if abs(y) > half / 2:
        along = f"{metres(half - abs(y), arena, 2)} in front of {'their' if y > 0 else 'our'} net"
    elif abs(y) < near:
        along = "on the halfway line"
    else:
        along = f"{metres(abs(y), arena, 2)} {'past' if y > 0 else 'short of'} the halfway line"
    return along if abs(x) < near else f"{along}, {metres(abs(x), arena, 2)} {'right' if x > 0 else 'left'} of centre"


def following(spot: SpotValues) -> str:
    """How a spot moves with the ball; "" if it hardly does."""
    along, across = (_following(share / STEPS) for share in spot[2:])
    if along and along == across:
        return f"{' '.join(along)} wherever it goes"
    if along and across and along[0] == across[0]:
        return f"{' '.join(along)} up and down and {across[1]} across"
    return " and ".join(" ".join((*words, way)) for words, way in ((along, "up and down"), (across, "across")) if words)


def _following(share: float) -> tuple[str, ...]:
    verb = "follow the ball" if share > 0 else "move opposite to the ball"
    return next(((verb, amount) for least, amount in FOLLOWING if abs(share) >= least), ())


def role_names(places: Mapping[int, Place], arena: Arena) -> dict[int, str]:
    """A different name for each role, by where it plays. Where keepers have a reach, only role 0 is one."""
    length, lines = arena.pitch.length, dict[str, list[int]]()
    for role, (x, y) in sorted(places.items(), key=lambda item: item[1][0]):
        in_goal = y / length < KEEPER - 0.5 and abs(x) < arena.pitch.goal_width / 2
        keeps = in_goal and (role == 0 or arena.keeper is None)
        line = "keeper" if keeps else next(name for least, name in LINES if y / length >= least)
        lines.setdefault(line, []).append(role)
    names = {}
    for line, roles in lines.items():
        sides = {1: [""], 2: ["left "], 3: ["left ", "centre "]}.get(len(roles), [])
        if len(roles) > 1:
            wide = places[roles[0]][0] < -arena.bots.radius and places[roles[-1]][0] > arena.bots.radius
            sides = [*sides, "right "] if sides and wide else []
        for place, role in enumerate(roles):
            names[role] = (sides[place] + line if sides else f"{line} {role}").capitalize()
    return names
