"""The arena file: its tables together, what makes it playable, and finding one by name."""

import functools
import math
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from soccer.formats import documents, files, limits
from soccer.formats.errors import SoccerError, quoted, suggestion
from soccer.formats.fields import AS_NUMBER, Document, MisplacedError, Name, refuse
from soccer.formats.names import BUILT_IN_PREFIX, built_in_named
from soccer.formats.words import counted
from soccer.game.arena_tables import (
    Ball,
    Block,
    Bots,
    Clock,
    Keeper,
    Kicks,
    Noise,
    Pitch,
    Pushing,
    Sensors,
    SetPieces,
    Start,
    Tackles,
    Teams,
    Variation,
    Wheels,
)
from soccer.game.keys import LAID_OUT, in_ticks
from soccer.game.layout import Box, Point, clearance, connected, formation
from soccer.game.senses import SIGHTINGS
from soccer.game.vocabulary import TICKS_PER_SECOND

STANDARD = f"{BUILT_IN_PREFIX}standard"
MOST_STEPS = 10
_STRIDE = 0.65  # of its radius: the furthest a bot may move in one physics step


class Arena(Document):
    """A pitch and the rules of play on it."""

    kind: Literal["arena"] = "arena"
    name: Name = "standard"
    unit: Annotated[float, Field(gt=0, le=1000), AS_NUMBER] = Field(0.1, description="Metres per sensor unit")
    pitch: Pitch = Pitch()
    teams: Teams = Teams()
    sensors: Sensors = Sensors()
    match: Clock = Clock()
    bots: Bots = Bots()
    ball: Ball = Ball()
    kicks: Kicks = Kicks()
    tackles: Tackles = Tackles()
    keeper: Keeper | None = None
    pushing: Pushing | None = None
    wheels: Wheels | None = None
    set_pieces: SetPieces | None = None
    variation: Annotated[Variation | None, LAID_OUT] = None
    noise: Noise = Noise()
    start: Start = Start()
    blocks: Annotated[tuple[Block, ...], Field(max_length=limits.BLOCKS)] = ()

    @model_validator(mode="after")
    def _playable(self) -> Self:
        refuse(_size_faults(self))
        refuse(_spot_faults(self))
        return self

    def to_dict(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_none=True)


ArenaLike = Arena | files.PathLike | Mapping[str, Any]


def side_sizes(arena: Arena) -> tuple[int, int]:
    return arena.teams.size, arena.teams.away_size or arena.teams.size


def sensor_ranges(arena: Arena) -> list[float]:
    """How far each obstacle is sensed."""
    return [getattr(arena.sensors, row.range) if row.range else math.inf for row in SIGHTINGS.values()]


def match_seconds(arena: Arena) -> float:
    return in_ticks(arena.match.seconds) / TICKS_PER_SECOND


def physics_steps(arena: Arena) -> int:
    """Steps a decision: enough that no bot skips through another. The ball is swept, so any speed is safe."""
    return math.ceil(_fastest_bot(arena) / TICKS_PER_SECOND / (_STRIDE * arena.bots.radius))


def _fastest_bot(arena: Arena) -> float:
    return max(arena.bots.speed, arena.variation.speed[1] if arena.variation and arena.variation.speed else 0)


def boxes(arena: Arena) -> list[Box]:
    return [Box(block.x, block.y, block.width / 2, block.length / 2) for block in arena.blocks]


def starting_spots(arena: Arena, side: int) -> list[Point]:
    given = (arena.start.home, arena.start.away)[side]
    if given is not None:
        return list(given)
    facing = 1 - 2 * side
    spots = formation(side_sizes(arena)[side], arena.pitch.length, arena.pitch.width)
    return [(x * facing, y * facing) for x, y in spots]


def _size_faults(arena: Arena) -> Iterator[MisplacedError]:
    pitch, bots, ball = arena.pitch, arena.bots, arena.ball
    touching = bots.radius + ball.radius
    smallest, mouth = 4 * touching, pitch.width - 2 * pitch.corner
    fastest = MOST_STEPS * TICKS_PER_SECOND * _STRIDE * bots.radius
    tackles = arena.pushing is not None or arena.tackles.reach > 2 * bots.radius
    keep_out = (arena.keeper and arena.keeper.keep_out) or 0
    too_fast = f"bots would pass through things; make it at most {fastest:g}"
    marks, quarter = arena.set_pieces, pitch.length / 4
    side_room, end_room = pitch.width / 2 - bots.radius, pitch.length / 2 - bots.radius
    too_far = f"bots would stand off the pitch; keep its second number plus set_pieces.distance within {end_room:g}"
    for holds, place, message in (
        (pitch.length >= smallest, "pitch.length", f"the bots do not fit; make it at least {smallest:g}"),
        (pitch.width >= smallest, "pitch.width", f"the bots do not fit; make it at least {smallest:g}"),
        (2 * pitch.corner < min(pitch.length, pitch.width), "pitch.corner", "the corners meet; cut less"),
        (pitch.goal_width <= mouth, "pitch.goal_width", f"the net is wider than the pitch; make it at most {mouth:g}"),
        (pitch.goal_width > 2 * ball.radius, "pitch.goal_width", "the ball does not fit into the net; widen it"),
        (ball.radius <= bots.radius, "ball.radius", "the ball is larger than a bot; make it at most bots.radius"),
        (bots.reach > touching, "bots.reach", f"no bot could take the ball; make it more than {touching:g}"),
        ((arena.keeper or bots).reach >= bots.reach, "keeper.reach", f"make it at least bots.reach, {bots.reach:g}"),
        (tackles, "tackles.reach", f"no bot could tackle; exceed {2 * bots.radius:g}"),
        (keep_out <= quarter, "keeper.keep_out", f"no room is left; make it at most {quarter:g}"),
        (not (arena.pushing and arena.match.shot_clock), "match.shot_clock", "bots that push keep no ball; remove it"),
        (arena.pushing or not (arena.wheels and arena.wheels.square), "wheels.square", "add [pushing], or remove it"),
        (not (marks and arena.blocks), "set_pieces", "bots could be placed in a block; remove this or the blocks"),
        (not marks or marks.goal_area[0] <= mouth, "set_pieces.goal_area", f"make its width at most {mouth:g}"),
        (not marks or marks.goal_area[1] <= quarter, "set_pieces.goal_area", f"make its depth at most {quarter:g}"),
        (not marks or marks.mark[0] <= side_room, "set_pieces.mark", f"make it at most {side_room:g} across"),
        (not marks or marks.mark[1] + marks.distance <= end_room, "set_pieces.mark", too_far),
        (bots.speed <= fastest, "bots.speed", too_fast),
        (_fastest_bot(arena) <= max(fastest, bots.speed), "variation.speed", too_fast),
    ):
        if not holds:
            yield MisplacedError(message, *place.split("."))


def _spot_faults(arena: Arena) -> Iterator[MisplacedError]:
    pitch, radius = arena.pitch, arena.bots.radius
    outline, blocks = Box(0, 0, pitch.width / 2, pitch.length / 2), boxes(arena)
    if stuck := clearance(arena.start.ball, outline, pitch.corner, blocks) < arena.ball.radius:
        yield MisplacedError("the ball starts in a wall or block; move one of them", "start", "ball")
    placed: list[Point] = []
    for side, key in enumerate(("home", "away")):
        spots, size = starting_spots(arena, side), side_sizes(arena)[side]
        if len(spots) != size:
            given = f"{counted(len(spots), 'spot')} for {counted(size, 'bot')}"
            yield MisplacedError(f"{given}; give one for each", "start", key)
        for role, spot in enumerate(spots):
            crowded = any(math.dist(spot, other) < 2 * radius for other in placed)
            if crowded or clearance(spot, outline, pitch.corner, blocks) < radius:
                where = f"{key} bot {role} at ({spot[0]:g}, {spot[1]:g}) overlaps"
                what = "another bot" if crowded else "a wall or block"
                yield MisplacedError(f"the bots do not fit: {where} {what}; make room or set spots", "start", key)
                stuck = True
                break
            placed.append(spot)
    if stuck:
        return
    mouths = [Box(0, end * (outline.half_length - radius), pitch.goal_width / 2, radius / 100) for end in (-1, 1)]
    names = ["the home net", "the away net", *(f"the bot at ({x:g}, {y:g})" for x, y in placed)]
    goals = [*mouths, *(Box(x, y, radius / 2, radius / 2) for x, y in placed)]
    for name, reached in zip(names, connected(arena.start.ball, goals, outline, blocks, radius), strict=True):
        if not reached:
            yield MisplacedError(f"blocks seal {name} off from the ball; leave a gap wider than a bot", "blocks")
            return


@functools.cache
def built_in_arenas() -> dict[str, Path]:
    return {path.stem: path for path in sorted(files.data_folder("arenas").glob("*.toml"))}


def alike(first: Arena, second: Arena) -> bool:
    """The same but for their names."""
    return first.to_dict() | {"name": second.name} == second.to_dict()


@functools.lru_cache(maxsize=16)
def built_in_name_of(arena: Arena) -> str | None:
    """Its name, if it is the built-in arena of that name, unchanged."""
    is_same = arena.name in built_in_arenas() and alike(load_arena(BUILT_IN_PREFIX + arena.name), arena)
    return arena.name if is_same else None


def arena_file(arena: files.PathLike) -> Path:
    name = built_in_named(arena, built_in_arenas())
    return built_in_arenas()[name] if name else Path(arena)


def load_arena(arena: ArenaLike = STANDARD) -> Arena:
    """A built-in arena by name, an arena file, or what one holds as a dict."""
    if isinstance(arena, Arena):
        return arena
    if isinstance(arena, Mapping):
        return documents.load_dict(arena, "custom", {"arena": Arena}, "an arena")
    if not isinstance(arena, str | os.PathLike):
        raise SoccerError(f"{quoted(arena)} is not an arena; give a name, a path or a dict")
    if not files.exists(path := arena_file(arena)):
        raise SoccerError(f"{arena}: no such file or built-in arena; {suggestion(str(arena), built_in_arenas())}")
    return documents.load(path, {"arena": Arena}, "an arena")
