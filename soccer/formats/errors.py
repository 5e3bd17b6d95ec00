"""The one error that users are meant to see, and text that is safe to show them."""

import importlib
import logging
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from types import ModuleType

from soccer.formats.words import likeliest


class SoccerError(ValueError):
    """Bad input. The message names the file, the place and the fix."""


class TeamError(SoccerError):
    """A Python team failed in a match."""


def printable(text: object) -> str:
    """Users' text on one line, with control characters spelt out so that a terminal cannot act on them."""
    return "".join(ascii(c)[1:-1] if _acts(c) else c for c in str(text))


def warn(message: str) -> None:
    logging.getLogger("soccer").warning(printable(message))


def _acts(character: str) -> bool:
    overrides_direction = unicodedata.bidirectional(character) in {"LRE", "RLE", "LRO", "RLO", "LRI", "RLI", "FSI"}
    return overrides_direction or unicodedata.category(character) in {"Cc", "Cs", "Zl", "Zp"}


def quoted(value: object) -> str:
    """A value from a file, short enough for a message."""
    if isinstance(value, list | tuple | dict):
        return "a table" if isinstance(value, dict) else f"a list of {len(value)}"
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    text = repr(value)
    return text if len(text) <= 40 else text[:37] + "..."


def suggestion(word: str, known: Iterable[str]) -> str:
    """The nearest known word as a question, or else all of them."""
    options = list(known)
    meant = likeliest(word, options)
    return f"did you mean '{meant}'?" if meant else f"use one of: {', '.join(options)}"


def install_command(extra: str) -> str:
    checkout = Path(__file__).parents[2]
    source = checkout if (checkout / "pyproject.toml").exists() else "PATH/TO/CLONE"
    return f'pip install "{source}[{extra}]"'


def import_extra(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise SoccerError(f"this needs the extra '{extra}' ({error}); run: {install_command(extra)}") from None
