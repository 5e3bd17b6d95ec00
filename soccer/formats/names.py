"""Names as people type them: keys, keywords, and built-in teams and arenas."""

import functools
import os
import re
import unicodedata
from collections.abc import Collection
from pathlib import Path

from soccer.formats.errors import SoccerError, suggestion

BUILT_IN_PREFIX = "builtin:"


@functools.lru_cache(maxsize=4096)
def squashed(word: str) -> str:
    """What is left of a key or keyword without case, width, spaces, hyphens and underscores."""
    return re.sub(r"[\s_\-\u200b]+", "", unicodedata.normalize("NFKC", word)).casefold()


def built_in_named(reference: object, known: Collection[str], folder: Path = Path()) -> str | None:
    """The one of `known` that a reference names, if any. A name that `folder` has too is refused."""
    spelt = reference.strip() if isinstance(reference, str) else ""
    name = spelt.lower().removeprefix(BUILT_IN_PREFIX)
    if name != spelt.lower() and name not in known:
        raise SoccerError(f"{spelt}: nothing of that name is built in; {suggestion(name, known)}")
    if name == spelt.lower() and name in known and os.path.lexists(folder / spelt):
        raise SoccerError(
            f"'{spelt}' is built in, and is also {(folder / spelt).absolute()}; "
            f"write {BUILT_IN_PREFIX}{name} for the built-in one, or ./{spelt} for yours"
        )
    return name if name in known else None


def within(folder: Path, reference: str, known: Collection[str]) -> str | Path:
    """A reference in a file: to something built in, or a path from the file's folder."""
    name = built_in_named(reference, known, folder)
    return BUILT_IN_PREFIX + name if name else folder / reference.replace("\\", "/")
