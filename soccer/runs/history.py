"""history.csv: a row a generation."""

import os
from collections.abc import Sequence
from dataclasses import MISSING, astuple, dataclass, fields
from pathlib import Path

from soccer.formats import files
from soccer.formats.spreadsheets import Readers, figure, read_rows
from soccer.formats.syntax import decode

RISING, LEVEL, UNKNOWN = "rising", "level", "unknown"


@dataclass(frozen=True, kw_only=True)
class Generation:
    """One row. `best` and `mean` are fitness; `champion_score` is against the fixed opponents.

    `benchmark` is the champion's score on the arena's benchmark, and `trend` whether that is still rising.
    """

    generation: int
    matches: int
    seconds: float
    best: float
    mean: float
    champion_score: float
    champion_generation: int
    benchmark: float | None = None
    trend: str = UNKNOWN


READERS: Readers = {field.name: int if field.type is int else figure for field in fields(Generation)} | {
    "benchmark": lambda cell: figure(cell) if cell else None,
    "trend": lambda cell: cell or UNKNOWN,
}
REQUIRED = [field.name for field in fields(Generation) if field.default is MISSING]
_HEADER = ",".join(field.name for field in fields(Generation)) + "\n"


def _line(row: Generation) -> str:
    return ",".join("" if cell is None else str(cell) for cell in astuple(row)) + "\n"


def read_history(path: Path) -> list[Generation]:
    """The whole rows. A run that was killed may have left part of one."""
    if not path.exists():
        return []
    raw = files.read_bytes(path, limit=10**9)
    unpadded = raw.rstrip(b"\0")  # a power cut can leave zeros at the end, but in UTF-16 they are part of the text
    text = decode(raw if b"\0" in unpadded[:8] else unpadded, str(path))
    (whole, _, last), header = text.rpartition("\n"), text.partition("\n")[0]
    if any(last.count(mark) < header.count(mark) or last.endswith(mark) for mark in ",;\t"):
        text = whole
    return [Generation(**row) for row in read_rows(text, READERS, path)] if text else []


class History:
    """A running run's rows. Whatever another program does to the file, the next `write` that can makes it whole."""

    def __init__(self, path: Path, generation: int, unwritten: Sequence[Generation] = ()) -> None:
        self._path, self._written = path, generation - len(unwritten)  # the file is trusted up to this generation
        self._rows = {row.generation: row for row in unwritten}
        self._is_read = False
        self._stamp: tuple[int, int] | None = None  # of the file as it was left

    def add(self, row: Generation) -> None:
        self._rows[row.generation] = row

    def unwritten(self, generation: int) -> tuple[Generation, ...]:
        return tuple(self._rows[number] for number in range(self._written + 1, generation + 1))

    def rows(self, generation: int) -> list[Generation]:
        if not self._is_read:
            self._rows |= {row.generation: row for row in read_history(self._path) if row.generation <= self._written}
            self._is_read = True
        return [self._rows[number] for number in sorted(self._rows) if number <= generation]

    def write(self, generation: int) -> None:
        """Rows that the file has beyond this generation go: they will be played again, and come out the same."""
        with files.writing(self._path):
            if self._path.exists() and self._stamp == self._read_stamp():
                with self._path.open("a", encoding="utf-8", newline="") as file:
                    file.writelines(map(_line, self.unwritten(generation)))
                    file.flush()
                    os.fsync(file.fileno())  # so that a checkpoint is never ahead of the history
            else:
                files.write(self._path, _HEADER + "".join(map(_line, self.rows(generation))))
            self._written, self._stamp = generation, self._read_stamp()

    def _read_stamp(self) -> tuple[int, int]:
        status = self._path.stat()
        return status.st_size, status.st_mtime_ns
