"""A class's files as Moodle and Canvas deliver them: whose they are, and what they were called."""

import os
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from soccer.formats import files

_LITTER = {"__macosx", "__pycache__", "__init__.py", "thumbs.db", "desktop.ini", "$recycle.bin", "icon\r", "venv"}
_MOODLE = re.compile(
    r"(?P<pupil>.+?)(?:_(?P<number>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)"
)  # a group may lack one
_CANVAS = re.compile(
    r"(?P<pupil>.+?(?:_\d\d?(?=_(?:LATE_|late_)?\d{3,}_))?)"  # the 1 of group_1_101_9001 is no id
    r"_(?:LATE_|late_)?(?P<number>\d+)_(?:\d{3,}_|(?=(?:text|link)\.html$))(?P<file>.+)"
)


class Pupil(NamedTuple):
    name: str
    number: str


def listed(folder: Path) -> list[Path]:
    with files.reading(folder):
        paths = [path for path in folder.iterdir() if not path.name.startswith((".", "~$"))]
    kept = [path for path in paths if path.name.lower() not in _LITTER]
    return sorted(kept, key=lambda path: (path.name.casefold(), path.name))


def is_archive(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and files.exists(path) and path.is_file()


def composed(name: str) -> str:
    """As typed: macOS stores a letter and its accent apart."""
    return unicodedata.normalize("NFC", name)


def _delivered(path: Path) -> re.Match[str] | None:
    return _MOODLE.fullmatch(name := composed(path.name)) or _CANVAS.fullmatch(name)


def pupil_of(path: Path) -> Pupil | None:
    found = _delivered(path)
    return found and Pupil(found["pupil"], found["number"] or "")


def own_names(paths: Sequence[Path]) -> list[str]:
    """Without the platform's prefix, or the "-1" that Canvas adds to a file that is handed in again."""
    names = [found["file"] for path in paths if (found := _delivered(path))]
    code = b"".join(files.read_bytes(path) for path in paths if path.suffix == ".py" and path.is_file())
    first = [re.sub(r"-\d+(?=\.\w+$)", "", name) for name in names]
    return [
        plain if first.count(plain) == 1 and os.fsencode(name) not in code else name
        for name, plain in zip(names, first, strict=True)
    ]
