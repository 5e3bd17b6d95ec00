"""A replay as soccer's analysts have their data: tracks in metres, as arrays or as tidy CSV."""

import csv
import io
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from soccer.formats import files
from soccer.formats.spreadsheets import as_text
from soccer.game.arena import Arena
from soccer.game.events import EVENT_KINDS, NOBODY, RESTARTS, SIDES
from soccer.game.vocabulary import NO_RULE, TICKS_PER_SECOND
from soccer.jit import Array
from soccer.matches import replay_file
from soccer.matches.replay import Replay

TRACKING_COLUMNS = "frame", "time", "side", "team", "role", "x", "y", "vx", "vy", "has_ball", "rule", "events"
_EVENT = [
    *(("frame", int), ("time", float), ("kind", f"U{max(map(len, EVENT_KINDS))}"), ("side", "U4"), ("bot", int)),
    *(("x", float), ("y", float), ("receiver", int), ("chance", float)),
]


@dataclass(frozen=True, kw_only=True, eq=False)
class Tracking:
    """Metres from the centre spot and seconds. x is the way that the home side attacks, and y is to its left.

    Bots are numbered through the home side and then the away side, and -1 stands for no bot or no rule.
    """

    names: tuple[str, str]
    arena: Arena
    size: tuple[float, float]  # the pitch's length and width
    sides: Array  # by bot: "home" or "away"
    roles: Array  # by bot
    time: Array  # by frame, as are all that follow but `events`
    ball: Array  # x, y
    ball_velocity: Array
    positions: Array  # by bot: x, y
    velocities: Array
    holder: Array
    rules: Array  # by bot: the one that fired
    mirrored: Array  # by side: whether it has left and right swapped
    events: Array


def load_replay(path: files.PathLike) -> Tracking:
    """The match that `soccer play A B --record FILE` wrote, as NumPy arrays."""
    replay = replay_file.load_replay(Path(path))
    arena, (sides, roles) = replay.arena, np.array(replay.line_up).T
    ball, bots = (track[..., ::-1] * (arena.unit, -arena.unit) for track in (replay.ball, replay.bots))
    restarts = [event for event in replay.events if event.kind in RESTARTS]
    lined_up = [event for event in restarts if event.kind != "drop_ball" or arena.set_pieces]
    rules = replay.orders["rule"].astype(int)
    rules[-1] = NO_RULE  # nobody decides at full time
    return Tracking(
        names=replay.names,
        arena=arena,
        size=(arena.pitch.length * arena.unit, arena.pitch.width * arena.unit),
        sides=np.array(SIDES)[sides],
        roles=roles,
        time=np.arange(len(ball)) / TICKS_PER_SECOND,
        ball=ball,
        ball_velocity=_velocities(ball, [event.tick for event in restarts]),
        positions=bots,
        velocities=_velocities(bots, [event.tick for event in lined_up]),
        holder=replay.holder.astype(int),
        rules=rules,
        mirrored=np.column_stack([replay.mirrored >> side & 1 == 1 for side in (0, 1)]),
        events=_events(replay, ball),
    )


def _velocities(track: Array, placed: list[int]) -> Array:
    """The mean since the frame before. What the referee has just placed is at rest."""
    velocities: Array = np.diff(track, axis=0, prepend=track[:1]) * TICKS_PER_SECOND
    velocities[placed] = 0
    return velocities


def _events(replay: Replay, ball: Array) -> Array:
    kicks, rows = {kick.event: kick for kick in replay.kicks}, []
    for event in replay.events:
        kick = kicks.get(event)
        place = ball[max(event.tick - 1, 0) if kick else event.tick]
        chance = kick.chance / 100 if kick and kick.chance != NOBODY else np.nan
        who = event.side or "", replay.bot_of(event)
        when = event.tick, event.tick / TICKS_PER_SECOND
        rows.append((*when, event.kind, *who, *place, kick.receiver if kick else NOBODY, chance))
    return np.array(rows, _EVENT)


def tracking_csv(match: Tracking) -> str:
    """A row for each frame and thing. The ball's has the events that are no bot's."""
    called = defaultdict(list)
    for frame, bot, kind in match.events[["frame", "bot", "kind"]].tolist():
        called[frame, bot].append(kind)
    teams = dict(zip(SIDES, map(as_text, match.names), strict=True))
    bots = zip(match.sides.tolist(), match.roles.tolist(), strict=True)
    things = [("ball", "", ""), *((side, teams[side], role) for side, role in bots)]
    ball = np.hstack([match.ball, match.ball_velocity])[:, None]
    motions = np.hstack([ball, np.dstack([match.positions, match.velocities])]).round(4) + 0.0  # no -0.0
    writer = csv.writer(text := io.StringIO(), lineterminator="\n")
    writer.writerow(TRACKING_COLUMNS)
    for frame, time in enumerate(match.time.tolist()):
        rules = ["" if rule == NO_RULE else rule for rule in (NO_RULE, *match.rules[frame].tolist())]
        for bot, (thing, motion, rule) in enumerate(zip(things, motions[frame].tolist(), rules, strict=True), NOBODY):
            has_ball = "" if bot == NOBODY else int(match.holder[frame] == bot)
            writer.writerow([frame, time, *thing, *motion, has_ball, rule, " ".join(called.get((frame, bot), ()))])
    return text.getvalue()
