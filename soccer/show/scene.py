"""A moment of a match as shapes. The window, videos and the report all draw this."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from soccer.formats.errors import printable
from soccer.game.arena import Arena
from soccer.game.events import NOBODY, RESTARTS, SIDES
from soccer.game.vocabulary import TICKS_PER_SECOND
from soccer.jit import Array
from soccer.matches.replay import Replay
from soccer.show.colours import (
    CHALK,
    GRASS,
    GREY,
    INK,
    NIGHT,
    SHADOW,
    STONE,
    STRIPE,
    TEAM_COLOURS,
    WHITE,
    YELLOW,
    Colour,
    faded,
)
from soccer.show.moments import Shot, goals, scorer
from soccer.show.names import short_names
from soccer.show.shapes import Box, Disc, Line, Point, Ring, Shape, Text, Triangle

GROUND, MARKINGS, SCENERY, UNDER, BOTS, NUMBERS, BALL, PANELS, CAPTIONS = range(1, 10)
_STRIPES, _TRAIL_TICKS, _NOTICE_TICKS, _NAME_LETTERS = 12, 4, 15, 22
# The ends of each line on a wheeled bot, as degrees from its heading and radii from its centre.
WHEEL_LINES = (((60, 0.85), (120, 0.85)), ((-60, 0.85), (-120, 0.85)), ((0, 0.65), (0, 1)))
NOSE = (-48, 1), (0, 1.5), (48, 1)  # the corners of any other bot's, likewise
TURN_TICKS, GLANCE = 2, 0.3  # a bot faces along its run of so many ticks, plus this many radii towards the ball
KICK_TICKS = 20  # for which a kick's path fades
NOTICES = {"shot_clock": "Shot clock: ball to", "penalty": "Penalty to", "goal_kick": "Goal kick to"}
_NET_DEPTH = 0.04  # of the pitch's length


class Stage:
    """Where a pitch lies in a picture. The home side attacks to the right."""

    def __init__(self, arena: Arena, width: float, height: float, footer: float = 0) -> None:
        self.arena, self.width, self.height = arena, width, height
        self.em = max(8, round(min(height / 42, width / 58)))  # the size of ordinary text
        header, margin = 3.4 * self.em, 0.6 * self.em
        room = max(1.0, height - header - footer * self.em - margin)
        length = arena.pitch.length * (1 + 2 * _NET_DEPTH)
        self.scale = min(max(1.0, width - 2 * margin) / length, room / arena.pitch.width)
        self.centre = width / 2, header + room / 2

    def at(self, x: float, y: float) -> Point:
        return self.centre[0] + y * self.scale, self.centre[1] + x * self.scale


def picture_height(arena: Arena, width: int) -> int:
    """An even height at which the pitch fills a picture of this width."""
    pitch = width * arena.pitch.width / (arena.pitch.length * (1 + 2 * _NET_DEPTH))
    return 2 * round(min(pitch + 0.06 * width, 1.2 * width) / 2)


def net_roll(arena: Arena) -> tuple[float, float]:
    """How far behind the goal line a ball comes to rest, and how far at most to the side of the net's centre."""
    depth, radius = _NET_DEPTH * arena.pitch.length, arena.ball.radius
    return max(depth - 1.3 * radius, depth / 2), max(arena.pitch.goal_width / 2 - 1.3 * radius, 0)


def backdrop(stage: Stage) -> list[Shape]:
    """What never moves."""
    pitch, scale = stage.arena.pitch, stage.scale
    (left, top), (right, bottom) = (
        stage.at(-pitch.width / 2, -pitch.length / 2),
        stage.at(pitch.width / 2, pitch.length / 2),
    )
    (middle, level), chalk, cut = stage.centre, max(1.0, stage.em / 9), pitch.corner * scale
    band = (right - left) / _STRIPES
    shapes: list[Shape] = [Box(0, GRASS, left, top, right - left, bottom - top)]
    shapes += [Box(GROUND, STRIPE, left + n * band, top, band, bottom - top) for n in range(0, _STRIPES, 2)]
    outline: list[Point] = []
    for x, y, across, down in ((left, top, 1, 1), (right, top, -1, 1), (right, bottom, -1, -1), (left, bottom, 1, -1)):
        ends = (x, y + down * cut), (x + across * cut, y)
        outline += ends if across == down else ends[::-1]
        if cut:
            shapes.append(Triangle(MARKINGS, NIGHT, ((x, y), *ends)))
    shapes += _path([*outline, outline[0]], SCENERY, chalk)
    shapes += [
        Line(MARKINGS, CHALK, middle, top, middle, bottom, chalk),
        Ring(MARKINGS, CHALK, middle, level, 0.13 * min(pitch.width, pitch.length) * scale, chalk),
        Disc(MARKINGS, CHALK, middle, level, 2 * chalk),
    ]
    for side, (line, inward) in enumerate(((left, 1), (right, -1))):
        half, depth = pitch.goal_width * scale / 2, _NET_DEPTH * pitch.length * scale
        shapes += _keepers_area(stage, inward, chalk) + _keep_out(stage, side, 1.6 * chalk)
        shapes += _set_piece_marks(stage, inward, chalk)
        back = line - inward * depth
        shapes.append(Box(GROUND, faded(TEAM_COLOURS[side], 0.3), min(line, back), level - half, depth, 2 * half))
        mesh = [(line, level + half * n / 5, back, level + half * n / 5) for n in range(-4, 5)]
        mesh.append(((line + back) / 2, level - half, (line + back) / 2, level + half))
        shapes += [Line(MARKINGS, faded(CHALK, 0.35), *strand, chalk / 2) for strand in mesh]
        frame = [(line, level - half), (back, level - half), (back, level + half), (line, level + half)]
        shapes += [part._replace(colour=TEAM_COLOURS[side]) for part in _path(frame, SCENERY, 1.6 * chalk)]
    for block in stage.arena.blocks:
        x, y = stage.at(block.x - block.width / 2, block.y - block.length / 2)
        shapes.append(Box(SCENERY, STONE, x, y, block.length * scale, block.width * scale))
    return shapes


def _keepers_area(stage: Stage, inward: int, chalk: float) -> list[Line]:
    """Where role 0 has its longer reach: a half circle round the centre of the net, as far as the walls."""
    keeper = stage.arena.keeper
    if keeper is None:
        return []
    arc = [offset((0, 0), degrees, keeper.area) for degrees in range(0, 181, 5)]
    return _marking(stage, arc, inward, faded(CHALK, 0.4) if keeper.keep_out else CHALK, chalk)


def _keep_out(stage: Stage, side: int, thickness: float) -> list[Line]:
    """What attackers may not cross: a quarter circle round each post, and the line that joins them."""
    keeper, half = stage.arena.keeper, stage.arena.pitch.goal_width / 2
    if keeper is None or keeper.keep_out is None:
        return []
    arc = [offset((half, 0), degrees, keeper.keep_out) for degrees in range(0, 91, 5)]
    return _marking(stage, [*arc, *((-x, y) for x, y in arc[::-1])], 1 - 2 * side, TEAM_COLOURS[side], thickness)


def _set_piece_marks(stage: Stage, inward: int, chalk: float) -> list[Shape]:
    """The goal area, the penalty mark and the free balls' marks of one half."""
    if (marks := stage.arena.set_pieces) is None:
        return []
    (width, depth), (across, along) = marks.goal_area, marks.mark
    area = [(-width / 2, 0.0), (-width / 2, depth), (width / 2, depth), (width / 2, 0.0)]
    dots = [Disc(MARKINGS, CHALK, *stage.at(x, -inward * along), 1.5 * chalk) for x in (-across, 0, across)]
    return [*_marking(stage, area, inward, CHALK, chalk), *dots]


def _marking(stage: Stage, path: list[Point], inward: int, colour: Colour, thickness: float) -> list[Line]:
    """A path that is measured from the centre of a net, as far as the walls."""
    pitch = stage.arena.pitch
    inside = [ends for ends in pairwise(path) if all(abs(x) <= pitch.width / 2 and y <= pitch.length for x, y in ends)]
    lines = ([stage.at(x, inward * (y - pitch.length / 2)) for x, y in ends] for ends in inside)
    return [Line(MARKINGS, colour, *a, *b, thickness) for a, b in lines]


def _path(points: list[Point], layer: int, thickness: float) -> list[Line]:
    return [Line(layer, CHALK, *a, *b, thickness) for a, b in pairwise(points) if a != b]


def restarts(replay: Replay) -> list[int]:
    """The ticks at which the referee placed the ball."""
    return [event.tick for event in replay.events if event.kind in RESTARTS]


def _last_restart(replay: Replay, time: float) -> int:
    return max((restart for restart in restarts(replay) if restart <= time), default=0)


def _moment(replay: Replay, time: float) -> tuple[int, int, float]:
    """The ticks round a time, and how far things have glided between them: not at all where the referee moved them."""
    tick = min(int(time), replay.ticks)
    return (
        tick,
        min(tick + 1, replay.ticks),
        0.0 if tick == replay.ticks or tick + 1 in restarts(replay) else time - tick,
    )


def positions(replay: Replay, time: float) -> tuple[Array, Array]:
    """The ball and the bots at a time in ticks. A goal rolls into the net."""
    tick, later, share = _moment(replay, time)
    ball, bots = (track[tick] * (1 - share) + track[later] * share for track in (replay.ball, replay.bots))
    if any(goal.tick == tick for goal in goals(replay)):
        (x, y), (depth, side) = ball, net_roll(replay.arena)
        ball += min(time - tick, 1) * np.array([np.clip(x, -side, side) - x, math.copysign(depth, y)])
    return ball, bots


def _wheels(stage: Stage, replay: Replay, time: float) -> Iterator[Shape]:
    """Two wheels and a nose, which show the heading; and the corners of a square bot."""
    if replay.headings is None:
        return
    (tick, later, share), radius = _moment(replay, time), stage.arena.bots.radius * stage.scale
    headings = replay.headings[tick] + ((replay.headings[later] - replay.headings[tick] + 180) % 360 - 180) * share
    spots = positions(replay, time)[1].tolist()
    for (side, _), spot, heading in zip(replay.line_up, spots, headings.tolist(), strict=True):
        centre = stage.at(*spot)
        if stage.arena.wheels and stage.arena.wheels.square:
            a, b, c, d = (offset(centre, heading + angle, math.sqrt(2) * radius) for angle in range(45, 360, 90))
            yield from (Triangle(BOTS, TEAM_COLOURS[side], corners) for corners in ((a, b, c), (c, d, a)))
        for ends in WHEEL_LINES:
            start, end = (offset(centre, heading + angle, far * radius) for angle, far in ends)
            yield Line(NUMBERS, INK, *start, *end, max(1.0, radius / 4))


def facings(replay: Replay, time: float) -> Array:
    """Degrees for bots that have no heading: the way that each moves or, as it comes to a stand, to the ball."""
    ball, bots = positions(replay, time)
    before = positions(replay, max(time - TURN_TICKS, _last_restart(replay, time)))[1]
    glance = (ball - bots) / np.maximum(np.linalg.norm(ball - bots, axis=1, keepdims=True), 1e-9)
    degrees: Array = np.degrees(np.arctan2(*(bots - before + GLANCE * replay.arena.bots.radius * glance).T))
    return degrees


def _kicks(stage: Stage, replay: Replay, time: float) -> Iterator[Shape]:
    """The paths of the latest passes and shots, a ring on whom a pass is for, and a shot's chance."""
    (ball, bots), since, em = positions(replay, time), _last_restart(replay, time), stage.em
    for event, end, receiver, chance in replay.kicks:
        if event.tick <= since or not event.tick - 1 <= time < end + KICK_TICKS:
            continue
        colour = YELLOW if event.kind == "shot" else TEAM_COLOURS[event.side == SIDES[1]]
        spots = replay.bots[event.tick - 1, replay.bot_of(event)], *replay.ball[event.tick : min(int(time), end) + 1]
        path = [stage.at(*spot.tolist()) for spot in spots]
        path += [stage.at(*ball.tolist())] if time < end else []
        ink = faded(colour, 0.9 * min(1 - (time - end) / KICK_TICKS, 1))
        yield from (Line(UNDER, ink, *a, *b, em / 4) for a, b in pairwise(path))
        if receiver != NOBODY and time < end:
            target, radius = stage.at(*bots[receiver].tolist()), 1.9 * stage.arena.bots.radius * stage.scale
            yield Line(UNDER, faded(colour, 0.5), *path[-1], *target, em / 8)
            yield Ring(UNDER, colour, *target, radius, em / 6)
        if chance != NOBODY:
            across, along = zip(spots[0].tolist(), replay.ball[end].tolist(), strict=True)
            x, y = stage.at(max(across, key=abs), sum(along) / 2)
            y += math.copysign(2.4 * em, y - stage.centre[1])  # beside its path, on the outside, where few bots stand
            yield Box(BALL, faded(NIGHT, 0.8), x - 4 * em, y - 0.9 * em, 8 * em, 1.8 * em)
            yield Text(PANELS, YELLOW, x, y, f"{chance}% chance", round(1.1 * em), "center")


def action(stage: Stage, replay: Replay, shot: Shot) -> list[Shape]:
    """All that changes: the players, the scoreboard and any announcement."""
    tick = min(int(shot.time), replay.ticks)
    now = shot.replayed or tick
    board = [*scoreboard(stage, replay.names, replay.score(now), now), *shot_clock(stage, replay, tick)]
    return [
        *_kicks(stage, replay, shot.time),
        *players(stage, replay, shot.time),
        *board,
        *_announcement(stage, replay, shot),
    ]


def players(stage: Stage, replay: Replay, time: float) -> list[Shape]:
    """The bots, and the ball with its trail."""
    ball, bots = positions(replay, time)
    tick, radius = min(int(time), replay.ticks), stage.arena.bots.radius * stage.scale
    shapes: list[Shape] = []
    for (side, role), spot, facing in zip(replay.line_up, bots.tolist(), facings(replay, time).tolist(), strict=True):
        x, y = stage.at(*spot)
        shapes.append(Disc(SCENERY, SHADOW, *offset((x, y), 60, radius / 4), radius))
        if replay.headings is None:
            a, b, c = (offset((x, y), facing + angle, far * radius) for angle, far in NOSE)
            shapes.append(Triangle(BOTS, TEAM_COLOURS[side], (a, b, c)))
        shapes.append(Disc(BOTS, TEAM_COLOURS[side], x, y, radius))
        shapes.append(Text(NUMBERS, INK, x, y, str(role), max(6, round(1.25 * radius)), "center"))
    shapes += _wheels(stage, replay, time)
    if (holder := replay.holder[tick]) >= 0:
        shapes.append(Ring(NUMBERS, WHITE, *stage.at(*bots[holder].tolist()), radius, max(1.0, radius / 7)))
    size = max(stage.arena.ball.radius * stage.scale, stage.em / 4)
    since = max(tick - _TRAIL_TICKS, _last_restart(replay, tick))
    trail = [stage.at(*spot) for spot in [ball.tolist(), *replay.ball[since : tick + 1][::-1].tolist()]]
    for age, (a, b) in enumerate(pairwise(trail)):
        fade = 1 - age / (_TRAIL_TICKS + 1)
        shapes.append(Line(UNDER, faded(WHITE, 0.5 * fade), *a, *b, 1.4 * size * fade))
    shapes.append(Disc(NUMBERS, SHADOW, *offset(trail[0], 60, size / 2), size))
    return [*shapes, Disc(BALL, WHITE, *trail[0], size)]


def scoreboard(stage: Stage, names: tuple[str, str], score: tuple[int, int], tick: int) -> list[Shape]:
    em, middle, seconds = stage.em, stage.width / 2, tick // TICKS_PER_SECOND
    home, away = short_names(names, _NAME_LETTERS)
    return [
        Text(CAPTIONS, TEAM_COLOURS[0], middle - 4 * em, 1.7 * em, home, round(1.4 * em), "right"),
        Text(CAPTIONS, TEAM_COLOURS[1], middle + 4 * em, 1.7 * em, away, round(1.4 * em), "left"),
        Text(CAPTIONS, WHITE, middle, 1.7 * em, "{} : {}".format(*score), round(1.9 * em), "center"),
        Text(CAPTIONS, GREY, em, 1.7 * em, f"{seconds // 60}:{seconds % 60:02}", round(1.4 * em)),
    ]


def shot_clock_place(stage: Stage) -> Point:
    """On the halfway line, just inside the pitch."""
    return stage.centre[0], stage.at(-stage.arena.pitch.width / 2, 0)[1] + 1.3 * stage.em


def shot_clock(stage: Stage, replay: Replay, tick: int) -> Iterator[Shape]:
    """The seconds left in which to shoot, in the colour of the side that must. Bots pass over it."""
    if running := replay.shot_clock(tick):
        (side, seconds), (x, y) = running, shot_clock_place(stage)
        yield Disc(SCENERY, NIGHT, x, y, 1.1 * stage.em)
        yield Text(UNDER, TEAM_COLOURS[side], x, y, str(seconds), round(1.1 * stage.em), "center")


def _announcement(stage: Stage, replay: Replay, shot: Shot) -> Iterator[Shape]:
    names, tick = short_names(replay.names, _NAME_LETTERS), int(shot.time)
    calls = [e for e in replay.events if e.kind in NOTICES and 0 <= tick - e.tick < _NOTICE_TICKS]
    if shot.replayed:
        yield from _banner(stage, 0.4, WHITE, "", "Slow replay")
    elif goal := next((goal for goal in goals(replay) if goal.tick == tick), None):
        side = int(goal.side == SIDES[1])
        yield from _banner(stage, -0.3, TEAM_COLOURS[side], f"Goal for {names[side]}!", scorer(replay, goal))
    elif any(event.kind == "full_time" and event.tick <= tick for event in replay.events):
        yield from _banner(stage, -0.3, WHITE, "Full time", "")
    elif calls:
        side = int(calls[-1].side == SIDES[1])
        yield from _banner(stage, -0.3, TEAM_COLOURS[side], "", f"{NOTICES[calls[-1].kind]} {names[side]}")


def _banner(stage: Stage, across: float, colour: Colour, heading: str, detail: str) -> Iterator[Shape]:
    """`across` is how far below the centre it lies, as a share of the pitch's width."""
    em, (middle, level) = stage.em, stage.at(across * stage.arena.pitch.width, 0)
    small = printable(detail), round(1.3 * em), WHITE if heading else colour
    lines = [line for line in ((heading, 2 * em, colour), small) if line[0]]
    half = max(0.33 * len(text) * size for text, size, _ in lines) + em
    height = sum(1.3 * size for _, size, _ in lines) + em
    y = level - height / 2
    yield Box(PANELS, faded(NIGHT, 0.9), middle - half, y, 2 * half, height)
    yield Box(CAPTIONS, colour, middle - half, y + height, 2 * half, em / 5)
    for text, size, ink in lines:
        yield Text(CAPTIONS, ink, middle, y + em / 2 + 0.65 * size, text, size, "center")
        y += 1.3 * size


def offset(point: Point, degrees: float, distance: float) -> Point:
    """From a point in the picture, along a direction of the home side's compass."""
    return point[0] + distance * math.cos(math.radians(degrees)), point[1] + distance * math.sin(math.radians(degrees))
