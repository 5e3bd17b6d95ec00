"""Raw observations: team_ball, ball_free, role, a distance and a direction for each obstacle, then the cues."""

from typing import Any

import numpy as np

from soccer.formats import limits
from soccer.formats.errors import SoccerError
from soccer.game.arena import Arena, sensor_ranges
from soccer.game.senses import CUES, FLAGS, GAUGES, OBSTACLES, Obstacle, Reading, flag_bit
from soccer.jit import Array

_CUES_START = 3 + 2 * len(OBSTACLES)
_NAMES = "team_ball", "ball_free", "role", *(name for name in OBSTACLES for _ in range(2)), *CUES  # of the raw columns
_SHIFTS = np.array([flag_bit(name).bit_length() - 1 if name in FLAGS else 0 for name in _NAMES], np.int32)
_MASKS = np.array([1 if name in FLAGS else -1 for name in _NAMES], np.int32)


def to_reading(observation: Array) -> Reading:
    """The `Reading` that an observation of `observation="raw"` stands for."""
    values = list(map(int, observation))
    if len(values) != len(_NAMES):
        raise SoccerError(f'to_reading takes the {len(_NAMES)} numbers of observation="raw", not {len(values)}')
    if values != list(observation):  # a scaled one is just as long
        raise SoccerError('to_reading takes the whole numbers of observation="raw", not scaled ones')
    senses: dict[str, Any] = {name: bool(n) if name in FLAGS else n for name, n in zip(_NAMES, values, strict=True)}
    seen = map(Obstacle, values[3:_CUES_START:2], values[4:_CUES_START:2])
    senses |= zip(OBSTACLES, seen, strict=True)
    return Reading(**senses)


def raw_bounds(arena: Arena) -> tuple[Array, Array]:
    ranges = [min(far, limits.DISTANCE) for far in sensor_ranges(arena)]
    low, high = np.array([GAUGES[name][:2] if name in GAUGES else (0, 1) for name in _NAMES], np.float32).T
    high[2:_CUES_START] = limits.TEAM_SIZE - 1, *(value for far in ranges for value in (far, 359))
    return low, high


def raw_words(reading: Any) -> list[int]:
    """For each column, the word of a `RawReading` that holds it."""
    gauges = dict(zip(GAUGES, reading["gauges"], strict=True))
    seen = np.column_stack([reading["distance"], reading["direction"]]).ravel()
    return [*[reading["truths"]] * 2, reading["role"], *seen, *(gauges.get(cue, reading["truths"]) for cue in CUES)]


def raw_observations(words: Array) -> Array:
    """From rows of `raw_words`."""
    return (words >> _SHIFTS & _MASKS).astype(np.float32)
