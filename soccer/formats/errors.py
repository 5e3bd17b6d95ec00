"""The one error that users are meant to see, and text that is safe to show them."""

import difflib
import importlib
import logging
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from types import ModuleType

# Everyday words for the game's own, which a likeness of spelling would miss or mistake.
_EVERYDAY = {
    "intercept": "chase follow fetch get getball chaseball press",
    "shoot": "kick strike score fire hit clear",
    "carry": "dribble keep hold advance",
    "change_dir": "move go goto run walk turn stand position defend",
    "pass": "cross give throw",
    "charge": "tackle steal ram barge bump push",
    "opponent": "enemy foe rival",
    "friend": "teammate mate ally",
    "net": "goal theirgoal",
    "own_net": "owngoal mygoal ourgoal",
    "actions": "do then",
    "power": "speed strength",
}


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


def likeliest(word: str, known: Iterable[str]) -> str | None:
    """The known word that means the same, or else one that is spelt much like it."""
    options, typed = list(known), word.lower()[:60]
    letters = "".join(filter(str.isalpha, typed))
    same = [option for option in options if letters in _EVERYDAY.get(option, "").split()]
    return next(iter(same or difflib.get_close_matches(typed, options, n=1)), None)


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
