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
from soccer.robots import diagnosis
from soccer.robots.clips import LEFT, LONGEST_DELAY, Clips, clips_of
from soccer.robots.log import read_log
from soccer.robots.prediction import Prediction

FEWEST_CLIPS = 24
_PARTS = 4  # of the log, each fitted alone: their spread is what it leaves uncertain
_ROUNDS, _FIRST_STEP = 3, 0.1  # of Nelder and Mead's search; as a share of each number's range
_TIMES = {"grip": 3, "acceleration": 5, "track": 2, "speed": 2}  # how far from the arena's a fit looks
_GAIN, _LEAST_GAIN = 0.02, 5e-5  # a number changes only if the error falls by this share, and by this many metres
_FULL_SPEED = 0.95  # of the arena's: a log whose commands stay under it shows no top speed, unless the wheels lag them
_AT_LIMIT = 0.002  # of a range
_NOT_THE_LEAST = {"speed", "track", "limit", "acceleration", "grip"}  # at that end of its range, it is no answer
_NOT_THE_MOST = {"speed", "track", "delay", "ball_drag"}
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
    changes: dict[str, tuple[float, float]]  # before and after, of the numbers that it shows to be otherwise


class Fit(NamedTuple):
    arena: Arena
    motions: list[Motion]
    response: float  # the speed that a wheel reaches, as a share of what it is told


def fit(path: Path, arena: Arena, name: str) -> Fit:
    if not (arena.wheels and arena.pushing):
        raise SoccerError(f"arena {arena.name}: a fit needs [wheels] and [pushing]; start from --arena vss-real")
    log = read_log(path, *side_sizes(arena))
    if len(log.seconds) > 1 and (cause := diagnosis.wrong_units(log, arena)):
        raise SoccerError(f"{path}: {cause}")
    kinds = clips_of(log, arena) if len(log.seconds) > 1 else {}
    if all(len(clips.tracks) < FEWEST_CLIPS for clips in kinds.values()):
        raise SoccerError(f"{path}: too little of it is play in the open; record three minutes or more")
    data: dict[str, Any] = arena.to_dict() | {"name": name}
    known = {key: data[table].get(field, 0) for key, (table, field) in KEYS.items()}
    known |= {"track": known["track"] or 2 * arena.bots.radius, "limit": known["speed"]}
    known["square"] = bool(known["square"])
    if cause := diagnosis.miswired(arena, kinds["wheels"], known):
        raise SoccerError(f"{path}: {cause}; put that right, and record again")
    motions, best = [], known
    for kind, clips in kinds.items():
        if len(clips.tracks) < FEWEST_CLIPS:
            motions.append(Motion(kind, len(clips.tracks), None, {}))
            continue
        whole, found = Prediction(arena, clips), {}
        if kind != "scrums":
            ranges = _ranges(kind, known, clips)
            sample = Prediction(arena, clips.sample())  # which is quick, and leaves few numbers to try on the whole
            rough, shown = _shown(arena, sample, best, _best(sample, best, ranges), ranges)
            best, shown = _shown(arena, whole, best, _best(whole, rough, shown), shown)
            cause = diagnosis.unexplained(arena, clips, best) if kind == "wheels" else None
            if cause := cause or _at_limit(best, shown, arena):
                raise SoccerError(f"{path}: {cause}")
            found = _spread(arena, clips, best, shown, ranges)
        elif _gains(whole.error(best), whole.error(other := best | {"square": not best["square"]}), arena):
            best, found = other, {"square": [other["square"]]}
        for key, values in found.items():
            data[KEYS[key][0]][KEYS[key][1]] = values[0]
            if key in Variation.model_fields:
                data.setdefault("variation", {})[key] = [min(values), max(values)]
        changes = {key: (_effective(known)[key], values[0]) for key, values in found.items()}
        errors = whole.error(known) * arena.unit, whole.error(best) * arena.unit
        motions.append(Motion(kind, len(clips.tracks), errors, changes))
    return Fit(validated(Arena, data, f"the fit to {path}"), motions, best["speed"] / arena.bots.speed)


def _effective(numbers: Numbers) -> Numbers:
    """A grip of 0 is one that the arena leaves to follow the acceleration."""
    return numbers | {"grip": numbers["grip"] or 2 * numbers["acceleration"]}


def _ranges(kind: str, known: Numbers, clips: Clips) -> Ranges:
    """A wheel reaches `speed` over the arena's own times what it is told, up to `limit`.

    Those that a log is least likely to show come first.
    """
    if kind in _BALL:
        return _BALL[kind]
    told, usual = max(float(np.nanmax(np.abs(clips.tracks[..., LEFT:]))), 0.01), _effective(known)
    scaled = {key: (usual[key] / times, usual[key] * times) for key, times in _TIMES.items()}
    return {"limit": (0.2 * told, told)} | scaled | {"delay": (0, LONGEST_DELAY)}


def _gains(without: float, error: float, arena: Arena) -> bool:
    return without - error > max(_GAIN * error, _LEAST_GAIN / arena.unit)


def _shown(
    arena: Arena, prediction: Prediction, start: Numbers, best: Numbers, ranges: Ranges
) -> tuple[Numbers, Ranges]:
    """Backward elimination: a number goes back to its start unless the others then fit worse. Returns those left."""
    for key in list(ranges):
        least = prediction.error(best)
        others, without = {other: span for other, span in ranges.items() if other != key}, best | {key: start[key]}
        if _gains(prediction.error(without), least, arena):
            without = _best(prediction, without, others, rounds=1)
        if not _gains(prediction.error(without), least, arena):
            best, ranges = without, others
    return best, ranges


def _at_limit(best: Numbers, ranges: Ranges, arena: Arena) -> str | None:
    for key, (low, high) in sorted(ranges.items(), key=lambda item: item[0] != "speed"):  # which drags others along
        share = (best[key] - low) / (high - low)
        if (share < _AT_LIMIT and key in _NOT_THE_LEAST) or (share > 1 - _AT_LIMIT and key in _NOT_THE_MOST):
            name = ".".join(KEYS.get(key, KEYS["speed"]))
            found = f"{name} comes out at {best[key]:.3g}, which is as far as a fit from {arena.name} looks"
            if key == "delay":
                return f"{found}; check that each line has the commands that were sent for its own frame"
            radius = "check `drive --wheel-radius`, or " if name == "bots.speed" else ""
            return f"{found}; {radius}measure it, and start from an --arena that is nearer"
    return None


def _spread(arena: Arena, clips: Clips, best: Numbers, shown: Ranges, ranges: Ranges) -> dict[str, list[float]]:
    """For each of the arena's keys that changes, its value in the whole log and then in each part."""
    parts = map(clips.part, np.array_split(np.arange(len(clips.tracks)), _PARTS))
    found, keys = [best, *(_best(Prediction(arena, part), best, shown) for part in parts)], set(shown) - {"speed"}
    if "limit" in shown or ("speed" in shown and ranges["limit"][1] > _FULL_SPEED * arena.bots.speed):
        found = [each | {"speed": each["speed"] * each["limit"] / arena.bots.speed} for each in found]
        keys.add("speed")
    return {key: [float(f"{round(each[key], 3):.3g}") for each in found] for key in KEYS if key in keys}


def _best(prediction: Prediction, start: Numbers, ranges: Ranges, rounds: int = _ROUNDS) -> Numbers:
    if not ranges:
        return start
    lows, highs = np.array(list(ranges.values())).T

    def numbers(shares: Array) -> Numbers:
        return start | dict(zip(ranges, (lows + shares * (highs - lows)).tolist(), strict=True))

    shares = np.clip((np.array([_effective(start)[key] for key in ranges]) - lows) / (highs - lows), 0, 1)
    for _ in range(rounds):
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
