"""Positions and events from many matches of one team, as it sees the pitch: x to its right, y ahead."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np

from soccer.game import events as calls
from soccer.game.arena import Arena, side_sizes
from soccer.game.events import GOAL, NOBODY, PASS_COMPLETED, PASS_PLAYED, SAVE, SHOT
from soccer.game.sides import MOST_EVENTS
from soccer.jit import WIDTH, Array, derive_seed
from soccer.matches.match import Match
from soccer.matches.replay import Replay, from_tape
from soccer.matches.sampling import tapes
from soccer.teams.program import Entrant
from soccer.teams.python.team import any_in_python
from soccer.teams.references import as_genome
from soccer.workers.fixtures import warm_up
from soccer.workers.pool import Workers

US, THEM = 0, 1  # the team is always at home
_FRAMES = 200  # of a match, at most
_TAKINGS = {calls.POSSESSION, PASS_COMPLETED, calls.PASS_CUT_OUT, calls.TACKLE, SAVE, calls.SHOT_CLOCK}
_COLUMNS = {  # after `match` and `side`. A place is that of the bot that acts; NOBODY stands for none.
    "passes": "role receiver x y to_x to_y",
    "shots": "role x y scored",
    "runs": "gain",  # forward, from taking the ball to kicking it
    "spells": "tick x y won_by passes lost_by",  # of possession; `won_by` is the call that took it from the other side
    "goals": "tick role x y began from_x from_y won_by passes rebound",  # the shot, and the spell that it ended
}

Fixture = tuple[tuple[Entrant, Entrant], int]  # with its seed


@dataclass(frozen=True)
class Footage:
    """Frames go by match and time, and events are tables with `_COLUMNS`. Lengths are in sensor units."""

    arena: Arena
    physics: str
    games: list[Fixture]
    ours: Array  # by role: x, y
    theirs: Array
    ball: Array
    owner: Array  # the side that had the ball last
    holder: Array  # a bot, ours first
    fired: Array  # by role: the rule
    passes: Array
    shots: Array
    runs: Array
    spells: Array
    goals: Array

    def clip(self, match: int, first: int, last: int) -> Replay | None:
        """These ticks of a match, played again. None if it goes differently, as with a team that learns."""
        [tape] = tapes(Match(self.arena, self.physics), self.games[match : match + 1])
        whole = from_tape(self.arena, self.games[match][0], tape)
        if [e.tick for e in whole.events if e.kind == "goal"] != self.goals["tick"][
            self.goals["match"] == match
        ].tolist():
            return None
        parts = {part.name: getattr(whole, part.name) for part in fields(whole)}
        cut: dict[str, Any] = {name: p[first : last + 1] for name, p in parts.items() if isinstance(p, np.ndarray)}
        shown = tuple(replace(e, tick=e.tick - first) for e in whole.events if first <= e.tick <= last)
        return replace(whole, **cut, events=shown)


def track(
    team: Entrant, opponents: Sequence[Entrant], arena: Arena, workers: Workers, games: int, seed: int
) -> Footage:
    """It meets the opponents in turn. Any team that is given the same seed plays the same fixtures."""
    own, others, size = as_genome(team), list(map(as_genome, opponents)), side_sizes(arena)[US]
    line_ups = [(n % len(others), derive_seed("tracking", seed, n)) for n in range(games)]
    fixtures, each = (
        [((own, others[n]), drawn) for n, drawn in line_ups],
        WIDTH * math.ceil(games / WIDTH / workers.count),
    )
    warm_up([own, *others], arena, workers.physics)
    tasks = [(arena, workers.physics, fixtures[first : first + each]) for first in range(0, games, each)]
    frames, events = zip(*itertools.chain(*workers.map(_watch, tasks, not any_in_python([own, *others]))), strict=True)
    rows: dict[str, list[Any]] = {name: [] for name in _COLUMNS}
    for match, called in enumerate(events):
        _read_events(match, called, rows)
    everyone, *rest = map(np.stack, zip(*frames, strict=True))
    tables = {name: _table(rows[name], ["match", "side", *columns.split()]) for name, columns in _COLUMNS.items()}
    played = [((team, opponents[other]), drawn) for other, drawn in line_ups]
    return Footage(arena, workers.physics, played, everyone[:, :, :size], everyone[:, :, size:], *rest, **tables)


def _watch(task: tuple[Arena, str, list[Fixture]]) -> list[tuple[Any, list[Any]]]:
    """Each match's frames and events."""
    arena, physics, fixtures = task
    match, (size, away), found = Match(arena, physics), side_sizes(arena), []
    every = math.ceil(match.ticks / _FRAMES)
    for tape in tapes(match, fixtures):
        flank = np.where(tape["kick_off"]["mirrored"] & 1, np.float32(-1), np.float32(1))
        bots, ball, log, kept = tape["bots"][:, : size + away], tape["ball"], tape["log"], slice(0, -1, every)
        frames = (
            np.stack([bots["x"][kept] * flank[kept, None], bots["y"][kept]], axis=-1),
            np.stack([ball["x"][kept] * flank[kept], ball["y"][kept]], axis=-1),
            ball["last_side"][kept].copy(),
            ball["holder"][kept].copy(),
            tape["sides"]["orders"]["rule"][kept, US, :size].copy(),
        )
        ticks, slots = np.nonzero(np.arange(MOST_EVENTS) < log["count"][:, None])
        kind, side, role = (log["events"][key][ticks, slots] for key in ("kind", "side", "role"))
        actor, parried = np.maximum(role + size * side, 0), (kind == SAVE) & (ball["last_side"][ticks] != side)
        columns = ticks, kind, side, role, bots["x"][ticks, actor] * flank[ticks], bots["y"][ticks, actor], parried
        found.append((frames, list(zip(*(column.tolist() for column in columns), strict=True))))
    return found


def _table(rows: list[Any], names: list[str]) -> Array:
    kinds = [(name, float if name.rpartition("_")[2] in ("x", "y", "gain") else int) for name in names]
    return np.array([tuple(map(row.get, names)) if isinstance(row, dict) else row for row in rows], kinds)


def _read_events(match: int, events: list[Any], rows: dict[str, list[Any]]) -> None:
    """A spell lasts until the other side takes the ball, or play stops. A shot that is only parried does not end it."""
    spell: dict[str, Any] = {}
    shots: list[dict[str, Any]] = []  # of this spell
    taken: tuple[int, int, float] | None = None
    for index, (tick, kind, side, role, x, y, parried) in enumerate(events):
        if kind in (PASS_PLAYED, SHOT):
            if taken and taken[:2] == (side, role):
                rows["runs"].append((match, side, (y - taken[2]) * (1 - 2 * side)))
            taken = None
            if kind == SHOT:
                shots.append({"match": match, "side": side, "role": role, "x": x, "y": y, "scored": 0})
                rows["shots"].append(shots[-1])
            else:
                _, then, _, receiver, to_x, to_y, _ = events[min(index + 1, len(events) - 1)]
                rows["passes"].append(
                    (match, side, role, receiver if then == PASS_COMPLETED else NOBODY, x, y, to_x, to_y)
                )
        elif kind in _TAKINGS and not parried:
            taken = side, role, y
            if spell.get("side") != side:
                won_by, spell["lost_by"], shots = kind if spell else NOBODY, kind, []
                spell = {"match": match, "side": side, "tick": tick, "x": x, "y": y, "won_by": won_by}
                spell |= {"passes": 0, "lost_by": NOBODY}
                rows["spells"].append(spell)
            spell["passes"] += kind == PASS_COMPLETED
        elif not parried:
            if kind == GOAL:
                own = [shot for shot in shots if shot["side"] == side]
                if is_shot := bool(own) and own[-1]["role"] == role:
                    own[-1]["scored"] = 1
                place = (own[-1]["x"], own[-1]["y"]) if is_shot else (math.nan, math.nan)
                move = (
                    [spell[key] for key in ("tick", "x", "y", "won_by", "passes")] if spell.get("side") == side else []
                )
                move = move or [tick, math.nan, math.nan, NOBODY, 0]
                rows["goals"].append((match, side, tick, role, *place, *move, len(own) > 1))
            spell, shots, taken = {}, [], None
