"""Fitting an arena's numbers to a log, one kind of motion at a time."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize

from soccer.formats.documents import validated
from soccer.formats.errors import SoccerError
from soccer.game.arena import Arena, side_sizes
from soccer.game.arena_tables import Variation
from soccer.jit import Array
from soccer.robots.clips import LEFT, LONGEST_DELAY, Clips, clips_of
from soccer.robots.log import read_log
from soccer.robots.prediction import Prediction

FEWEST_CLIPS = 24
_PARTS = 4  # of the log, each fitted alone: their spread is what it leaves uncertain
_ROUNDS, _FIRST_STEP = 3, 0.1  # of Nelder and Mead's search; as a share of each number's range
_TIMES = {"speed": 2, "track": 2, "acceleration": 5, "grip": 3}  # how far from the arena's a fit looks
KEYS = {
    "speed": ("bots", "speed"),
    "acceleration": ("bots", "acceleration"),
    "delay": ("bots", "delay"),
    "track": ("wheels", "track"),
    "grip": ("wheels", "grip"),
    "ball_drag": ("ball", "drag"),
    "ball_bounce": ("ball", "bounce"),
    "bot_bounce": ("pushing", "bot_bounce"),
    "square": ("wheels", "square"),
}

Numbers = dict[str, float]
Ranges = dict[str, tuple[float, float]]
_BALL: dict[str, Ranges] = {
    "roll": {"ball_drag": (0.001, 0.4)},
    "walls": {"ball_bounce": (0, 1)},
    "pushes": {"bot_bounce": (0, 1)},
}


class Motion(NamedTuple):
    """What one kind of motion showed. With too few clips it has no errors, and changes nothing."""

    kind: str
    clips: int
    errors: tuple[float, float] | None  # metres from the log, before and after
    changes: dict[str, tuple[float, float]]  # before and after


class Fit(NamedTuple):
    arena: Arena
    motions: list[Motion]
    response: float  # the speed that a wheel reaches, as a share of what it is told


def fit(path: Path, arena: Arena, name: str) -> Fit:
    if not (arena.wheels and arena.pushing):
        raise SoccerError(f"arena {arena.name}: a fit needs [wheels] and [pushing]; start from --arena vss-real")
    log = read_log(path, *side_sizes(arena))
    kinds = clips_of(log, arena) if len(log.seconds) > 1 else {}
    if all(len(clips.tracks) < FEWEST_CLIPS for clips in kinds.values()):
        raise SoccerError(f"{path}: too little of it is play in the open; record three minutes or more")
    data: dict[str, Any] = arena.to_dict() | {"name": name}
    known = {key: data[table].get(field, 0) for key, (table, field) in KEYS.items()}
    known |= {"track": known["track"] or 2 * arena.bots.radius, "grip": known["grip"] or 2 * known["acceleration"]}
    known["square"] = bool(known["square"])
    motions, best = [], known
    for kind, clips in kinds.items():
        if len(clips.tracks) < FEWEST_CLIPS:
            motions.append(Motion(kind, len(clips.tracks), None, {}))
            continue
        whole = Prediction(arena, clips)
        before = whole.error(known)
        if kind == "scrums":
            best = min((best | {"square": square} for square in (False, True)), key=whole.error)
            found = {"square": [best["square"]]}
        else:
            best, found = _fitted(arena, clips, best, _ranges(kind, known, clips))
        for key, values in found.items():
            data[KEYS[key][0]][KEYS[key][1]] = values[0]
            if key in Variation.model_fields:
                data.setdefault("variation", {})[key] = [min(values), max(values)]
        changes = {key: (known[key], values[0]) for key, values in found.items()}
        motions.append(Motion(kind, len(clips.tracks), (before * arena.unit, whole.error(best) * arena.unit), changes))
    return Fit(validated(Arena, data, f"the fit to {path}"), motions, best["speed"] / arena.bots.speed)


def _ranges(kind: str, known: Numbers, clips: Clips) -> Ranges:
    """A wheel reaches `speed` over the arena's own times what it is told, up to `limit`."""
    if kind in _BALL:
        return _BALL[kind]
    told = max(float(np.nanmax(np.abs(clips.tracks[..., LEFT:]))), 0.01)
    scaled = {key: (known[key] / times, known[key] * times) for key, times in _TIMES.items()}
    return scaled | {"delay": (0, LONGEST_DELAY), "limit": (0.2 * told, told)}


def _fitted(arena: Arena, clips: Clips, start: Numbers, ranges: Ranges) -> tuple[Numbers, dict[str, list[float]]]:
    """The best numbers; and for each of the arena's keys, its value in the whole log and then in each part."""
    best = _best(Prediction(arena, clips), start, ranges)
    parts = map(clips.part, np.array_split(np.arange(len(clips.tracks)), _PARTS))
    found = [best, *(_best(Prediction(arena, part), best, ranges) for part in parts)]
    if "limit" in ranges:
        found = [each | {"speed": each["speed"] * each["limit"] / arena.bots.speed} for each in found]
    return best, {key: [float(f"{round(each[key], 3):.3g}") for each in found] for key in KEYS if key in ranges}


def _best(prediction: Prediction, start: Numbers, ranges: Ranges) -> Numbers:
    lows, highs = np.array(list(ranges.values())).T

    def numbers(shares: Array) -> Numbers:
        return start | dict(zip(ranges, (lows + shares * (highs - lows)).tolist(), strict=True))

    shares = np.clip(
        (np.array([start.get(key, 0.9 * high) for key, (_, high) in ranges.items()]) - lows)
        / np.maximum(highs - lows, 1e-9),
        0,
        1,
    )
    for _ in range(_ROUNDS):
        steps = np.diag(np.where(shares > 0.5, -_FIRST_STEP, _FIRST_STEP))
        options = {"initial_simplex": np.vstack([shares, shares + steps]), "xatol": 0.002, "fatol": 1e-3}
        shares = minimize(
            lambda shares: prediction.error(numbers(shares)),
            shares,
            method="Nelder-Mead",
            bounds=[(0, 1)] * len(shares),
            options=options,
        ).x
    return numbers(shares)
