"""Fitting an arena's numbers to a log, one kind of motion at a time."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from soccer.formats.documents import validated
from soccer.formats.errors import SoccerError
from soccer.game.arena import Arena, Variation, side_sizes
from soccer.jit import Array
from soccer.robots.clips import LEFT, LONGEST_DELAY, clips_of
from soccer.robots.log import read_log
from soccer.robots.prediction import Prediction

FEWEST_CLIPS = 24
_PARTS = 4  # of the log, each fitted alone: their spread is what it leaves uncertain
_ROUNDS, _FIRST_STEP = 3, 0.1  # of Nelder and Mead's search; as a share of each number's range
_TIMES = {"speed": 2, "track": 2, "acceleration": 5, "grip": 5}  # how far from the arena's a fit looks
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
        raise SoccerError(f"{path}: too little of it is play in the open; record a minute or more")
    data = arena.to_dict() | {"name": name}
    known = {key: data[table].get(field, 0) for key, (table, field) in KEYS.items()}
    known |= {"track": known["track"] or 2 * arena.bots.radius, "grip": known["grip"] or 2 * known["acceleration"]}
    known["square"] = bool(known["square"])
    motions, response = [], 1.0
    for kind, clips in kinds.items():
        if len(clips.tracks) < FEWEST_CLIPS:
            motions.append(Motion(kind, len(clips.tracks), None, {}))
            continue
        told = float(np.nanmax(np.abs(clips.tracks[..., LEFT:])))
        ranges, whole = _ranges(kind, known, told), Prediction(arena, clips)
        before = whole.error(known)
        shapes = [known | {"square": square} for square in (False, True)] if kind == "pushes" else [known]
        best = min((_best(whole, {"limit": 0.9 * told} | start, ranges) for start in shapes), key=whole.error)
        parts = np.array_split(np.arange(len(clips.tracks)), _PARTS)
        found = [best, *(_best(Prediction(arena, clips.part(rows)), best, ranges) for rows in parts)]
        errors = before * arena.unit, whole.error(best) * arena.unit
        if kind == "wheels":
            response = best["speed"] / arena.bots.speed
            found = [each | {"speed": each["speed"] * each["limit"] / arena.bots.speed} for each in found]
        changes = {}
        for key in [*ranges.keys() - {"limit"}, *["square"] * (kind == "pushes")]:
            values = [each[key] if key == "square" else float(f"{each[key]:.3g}") for each in found]
            data[KEYS[key][0]][KEYS[key][1]], changes[key] = values[0], (known[key], values[0])
            if key in Variation.model_fields:
                data.setdefault("variation", {})[key] = [min(values), max(values)]
        motions.append(Motion(kind, len(clips.tracks), errors, {key: changes[key] for key in KEYS if key in changes}))
        known |= {key: value for key, (_, value) in changes.items() if kind != "wheels"}
    return Fit(validated(Arena, data, f"the fit to {path}"), motions, response)


def _ranges(kind: str, known: Numbers, told: float) -> Ranges:
    """A wheel reaches `speed` over the arena's own times what it is told, up to `limit`."""
    if kind != "wheels":
        return {"roll": {"ball_drag": (0.001, 0.4)}, "walls": {"ball_bounce": (0.0, 1.0)}}.get(
            kind, {"bot_bounce": (0, 1)}
        )
    scaled = {key: (known[key] / times, known[key] * times) for key, times in _TIMES.items()}
    return scaled | {"delay": (0, LONGEST_DELAY), "limit": (0.2 * told, told)}


def _best(prediction: Prediction, start: Numbers, ranges: Ranges) -> Numbers:
    lows, highs = np.array(list(ranges.values())).T

    def numbers(shares: Array) -> Numbers:
        return start | dict(zip(ranges, (lows + shares * (highs - lows)).tolist(), strict=True))

    shares = np.clip((np.array([start[key] for key in ranges]) - lows) / np.maximum(highs - lows, 1e-9), 0, 1)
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
