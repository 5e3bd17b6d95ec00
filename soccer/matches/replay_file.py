"""A replay's file. It stores positions, so it plays in any release and on any machine."""

import io
import json
import math
import zipfile
import zlib
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal

import numpy as np
from pydantic import Field, SerializeAsAny, WrapValidator

from soccer.formats import documents, files, limits
from soccer.formats.errors import SoccerError
from soccer.formats.fields import Document, Name, one_of
from soccer.formats.upgrades import upgraded_frames
from soccer.game.arena import Arena, side_sizes
from soccer.game.events import EVENT_KINDS, NOBODY, SIDES, Event, decode_event
from soccer.game.keys import in_ticks
from soccer.game.senses import FLAGS, GAUGES, OBSTACLES, SENSES, cue_bits, flag_bit
from soccer.game.sides import RawOrder, RawReading
from soccer.game.vocabulary import (
    ACTIONS,
    AIMS,
    HEAVIEST,
    NO_HEADING,
    NO_RULE,
    PASS_TO,
    SKILLS,
    SPOT,
    SPOT_BOUNDS,
    STEPS,
    packed,
    unpacked,
)
from soccer.jit import Array, dtype_of
from soccer.matches.replay import Replay
from soccer.teams.built_in import built_in_name
from soccer.teams.playbook import Playbook, rule_sets
from soccer.teams.program import SenseNames
from soccer.teams.rules.schema import RuleSet

_HEADER, _FRAMES = "replay.json", "frames.bin"
_GRID = 8000  # positions are stored to this fraction of the pitch's longer side
_ORDER_COLUMNS = [field for field in RawOrder.__annotations__ if field not in SKILLS]  # the header's skills follow
_SHARED = 8  # columns before the bots': the ball's x and y, holder, open_friend, mirrored, kept, receiver, chance
Code = Annotated[int, Field(ge=NOBODY, le=limits.MATCH_SECONDS * 10)]


def _ruled(data: Any, _: object) -> Any:
    switches = isinstance(data, Playbook) or (isinstance(data, dict) and "teams" in data)
    return (Playbook if switches else RuleSet).model_validate(data)


_Ruled = Annotated[SerializeAsAny[RuleSet | Playbook], WrapValidator(_ruled)]


class _Header(Document):
    newest_format: ClassVar[int] = 5

    kind: Literal["replay"] = "replay"
    arena: Arena
    senses: SenseNames
    skills: tuple[Annotated[str, one_of(SKILLS)], ...]
    names: tuple[Name, Name]
    home_rules: _Ruled | None = None
    away_rules: _Ruled | None = None
    events: Annotated[tuple[tuple[Code, Code, Code, Code], ...], Field(fail_fast=True)]  # tick, kind, side, role


def _scale(arena: Arena) -> float:
    return _GRID / max(arena.pitch.length, arena.pitch.width)


def save_replay(replay: Replay, path: Path) -> None:
    """A zip of a JSON header and columns of 16-bit differences from tick to tick, which pack small."""
    scale, readings, orders = _scale(replay.arena), replay.readings, replay.orders
    flags = [readings["truths"] >> bit & 1 for bit in range(len(FLAGS))]
    order = [orders[field] for field in (*_ORDER_COLUMNS, *SKILLS)]
    headings = [] if replay.headings is None else [replay.headings]
    sensed = readings["distance"], readings["direction"], readings["gauges"]
    bots = np.dstack([replay.bots * scale, *flags, *sensed, *order, *headings])
    shared = replay.ball * scale, replay.holder, replay.open_friend, replay.mirrored, replay.kept
    table = (
        np.column_stack([*shared, replay.receiver, replay.chance, bots.reshape(len(bots), -1)]).round().astype("<i2")
    )
    differences = np.diff(table, axis=0, prepend=np.int16(0)).T.astype("<i2", order="C")
    header = _Header(
        arena=replay.arena,
        senses=tuple(SENSES),
        skills=tuple(SKILLS),
        names=replay.names,
        home_rules=replay.rule_sets[0],
        away_rules=replay.rule_sets[1],
        events=tuple(_event_codes(event) for event in replay.events),
    )
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in ((_HEADER, header.model_dump_json(exclude_none=True)), (_FRAMES, differences.tobytes())):
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)
    files.write(path, buffer.getvalue())


def _event_codes(event: Event) -> tuple[int, int, int, int]:
    side = NOBODY if event.side is None else SIDES.index(event.side)
    return event.tick, EVENT_KINDS.index(event.kind), side, NOBODY if event.role is None else event.role


def is_zip(path: Path) -> bool:
    with files.reading(path), path.open("rb") as file:
        return file.read(2) == b"PK"


def means_replay(argument: str) -> bool:
    """Where a command takes a team or a replay."""
    path = Path(argument)
    is_file = not built_in_name(argument) and files.exists(path) and path.is_file()
    return path.suffix.lower() == ".replay" or (is_file and is_zip(path))


def load_replay(path: Path) -> Replay:
    foreign = SoccerError(f"{path}: this is not a soccer replay; make one with `soccer play A B --record FILE`")
    if not is_zip(path):
        raise foreign
    try:
        with zipfile.ZipFile(io.BytesIO(files.read_bytes(path, limits.REPLAY_BYTES))) as archive:
            if _HEADER not in archive.namelist():
                raise foreign
            data: Any = json.loads(_unpacked(archive, _HEADER, limits.FILE_BYTES, path))
            if not isinstance(data, dict) or data.get("kind") != "replay":
                raise foreign
            documents.refuse_newer_format(data, _Header, str(path))
            header = documents.validated(_Header, data, str(path))
            frames = np.frombuffer(_unpacked(archive, _FRAMES, limits.REPLAY_BYTES, path), "<i2")
            columns = frames.reshape(-1, in_ticks(header.arena.match.seconds) + 1).cumsum(axis=1, dtype=np.int16)
            return _decoded(header, upgraded_frames(data, columns, bool(header.arena.wheels)).T)
    except SoccerError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError, OSError, OverflowError):
        raise SoccerError(f"{path}: the replay is truncated or damaged; copy or record it again") from None


def _unpacked(archive: zipfile.ZipFile, name: str, limit: int, path: Path) -> bytes:
    entry = archive.getinfo(name)
    if entry.file_size > limit:
        raise SoccerError(f"{path}: its {name} unpacks to more than the limit of {limit // 10**6} MB")
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("only deflate unpacks in bounded memory")
    with archive.open(entry) as file:
        return file.read(limit)


def _decoded(header: _Header, table: Array) -> Replay:
    """Raises ValueError for anything that a recording cannot contain."""
    arena, scale, sizes = header.arena, _scale(header.arena), side_sizes(header.arena)
    rows, count = in_ticks(arena.match.seconds) + 1, sum(sizes)
    flags = [flag_bit(name) for name in header.senses if name in FLAGS]
    seen = [OBSTACLES.index(name) for name in header.senses if name in OBSTACLES]
    gauges = [list(GAUGES).index(name) for name in header.senses if name in GAUGES]
    fields = *_ORDER_COLUMNS, *header.skills
    widths = 2, len(flags), len(seen), len(seen), len(gauges), len(fields), int(bool(arena.wheels))  # a bot's
    places, bits, distances, directions, levels, given, headings = np.split(
        table[:, _SHARED:].reshape(rows, count, sum(widths)), np.cumsum(widths[:-1]), 2
    )
    readings, orders = np.zeros((rows, count), dtype_of(RawReading)), np.zeros((rows, count), dtype_of(RawOrder))
    readings["truths"] = (bits != 0) @ np.array(flags, int)
    readings["role"] = [*range(sizes[0]), *range(sizes[1])]
    readings["distance"][..., seen], readings["direction"][..., seen] = distances, directions
    readings["gauges"][..., gauges] = levels
    for column, field in enumerate(fields):
        orders[field] = given[..., column]
    teams = header.home_rules, header.away_rules
    rules = [sum(len(member.rules) for member in rule_sets(team)) if team else math.inf for team in teams]
    events = np.array(header.events, int).reshape(-1, 4)
    words: dict[str, Any] = {name: orders[name] for name in SKILLS}
    checks: tuple[tuple[Any, Any, Any], ...] = (
        (table[:, [2, 3, 6]], NOBODY, count - 1),
        (table[:, [4, 5, 7]], [0, 0, NOBODY], [3, rows, 100]),
        (readings["gauges"], [gauge.low for gauge in GAUGES.values()], [gauge.high for gauge in GAUGES.values()]),
        (readings["distance"], 0, limits.DISTANCE),
        (readings["direction"], 0, 359),
        (headings, 0, 359),
        (orders["actions"], 0, 2 ** len(ACTIONS) - 1),
        (orders["toward"], NO_HEADING, SPOT),
        (orders["pass_to"], 0, len(PASS_TO) - 1),
        (orders["aim"], 0, len(AIMS) - 1),
        *((words[name], 0, packed(HEAVIEST for _ in skill.weights)) for name, skill in SKILLS.items()),
        *((weight, 0, HEAVIEST) for name in SKILLS for weight in unpacked(name, words[name]).values()),
        *((orders[key] / STEPS, -bound, bound) for key, bound in SPOT_BOUNDS.items()),
        (orders["turn"] % 45, 0, 0),
        (orders["rule"], NO_RULE, np.repeat(rules, sizes) - 1),
        (orders["power"] / STEPS, 0.1, 1),
        (events, [0, 0, NOBODY, NOBODY], [rows - 1, len(EVENT_KINDS) - 1, 1, max(sizes) - 1]),
    )
    for values, low, high in checks:
        if np.any((values < low) | (values > high)):
            raise ValueError("out of range")
    decoded = tuple(decode_event(*event) for event in header.events)
    positions = table[:, :2] / scale, table[:, 2], places / scale
    cues, turned = cue_bits(header.senses), headings[..., 0] if arena.wheels else None
    shared = table[:, 3], table[:, 4], table[:, 5], table[:, 6], table[:, 7]
    return Replay(arena, header.names, teams, *positions, readings, orders, decoded, *shared, cues, turned)
