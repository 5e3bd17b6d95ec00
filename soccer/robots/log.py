"""A log of what a team's camera saw and its wheels were told: a header, then a line of JSON for each frame."""

import json
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, NamedTuple, Self

import numpy as np
from pydantic import Field, FiniteFloat, ValidationError

from soccer.formats import files, limits
from soccer.formats.documents import first_fault
from soccer.formats.errors import SoccerError
from soccer.formats.fields import Table
from soccer.jit import Array

Numbers = Sequence[float] | None
_HEADER = {"kind": "log", "format": 1}
_Poses = Annotated[list[tuple[FiniteFloat, FiniteFloat, FiniteFloat] | None], Field(max_length=limits.TEAM_SIZE)]


class _Frame(Table):
    seconds: FiniteFloat
    friends: _Poses
    opponents: _Poses
    ball: tuple[FiniteFloat, FiniteFloat] | None
    wheels: Annotated[list[tuple[FiniteFloat, FiniteFloat]], Field(max_length=limits.TEAM_SIZE)]
    playing: bool


class Log(NamedTuple):
    """By frame, in the driver's units and axes. What was not seen is NaN."""

    seconds: Array
    robots: Array  # x, y and angle of the friends, then of the opponents
    ball: Array
    wheels: Array  # of the friends
    playing: Array


class LogWriter:
    def __init__(self, path: Path) -> None:
        if files.exists(path):
            raise SoccerError(f"{path}: it exists already; record to another name, or delete it")
        self._path = path
        with files.writing(path):
            self._file = path.open("x", encoding="utf-8")
            self._file.write(json.dumps(_HEADER) + "\n")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with files.writing(self._path):
            self._file.close()

    def write(
        self,
        seconds: float,
        friends: Sequence[Numbers],
        opponents: Sequence[Numbers],
        ball: Numbers,
        wheels: Sequence[Numbers],
        playing: bool,
    ) -> None:
        lists = {"friends": friends, "opponents": opponents, "wheels": wheels}
        frame = {name: list(map(_rounded, things)) for name, things in lists.items()}
        line = {"seconds": round(seconds, 5), **frame, "ball": _rounded(ball), "playing": playing}
        with files.writing(self._path):
            self._file.write(json.dumps(line, separators=(",", ":")) + "\n")


def _rounded(numbers: Numbers) -> Numbers:
    return None if numbers is None else [round(float(number), 5) for number in numbers]


def _is_header(line: bytes) -> bool:
    try:
        return bool(json.loads(line) == _HEADER)
    except (ValueError, RecursionError):
        return False


def read_log(path: Path, friends: int, opponents: int) -> Log:
    """With so many robots a side. A last line that was cut off, as by a flat battery, is left out."""
    header, *lines = files.read_bytes(path, limits.LOG_BYTES).splitlines(keepends=True) or [b""]
    if not _is_header(header):
        raise SoccerError(f"{path}: line 1: this is not a log of format 1; record one with `soccer drive --record`")
    frames = []
    for number, line in enumerate(lines, 2):
        try:
            frames += [_Frame.model_validate_json(line)] if line.strip() else []
        except ValidationError as error:
            if line.endswith(b"\n"):
                raise SoccerError(f"{path}: line {number}: {first_fault(error)[1]}; or delete the line") from None

    def padded(things: Sequence[Numbers], count: int, size: int) -> list[Sequence[float]]:
        return [thing or [math.nan] * size for thing in [*things, *[None] * count][:count]]

    return Log(
        np.array([frame.seconds for frame in frames]),
        np.array([padded(frame.friends, friends, 3) + padded(frame.opponents, opponents, 3) for frame in frames]),
        np.array([frame.ball or [math.nan] * 2 for frame in frames]),
        np.array([padded(frame.wheels, friends, 2) for frame in frames]),
        np.array([frame.playing for frame in frames]),
    )
