"""A header's global names under a prefix of its own, so that a program can hold several teams."""

import re
import zlib

from soccer.formats.errors import SoccerError, quoted

_NAME = re.compile(r'"[^"\n]*"|\b(soccer_|SOCCER_|(?=driver_|DRIVER_))(\w+)')  # strings are matched to be passed over


def prefixed(source: str, prefix: str) -> str:
    """`source` has global names that start with soccer_, or driver_ if they are private, in either case."""

    def renamed(name: re.Match[str]) -> str:
        return f"{prefix.upper() if name[0].isupper() else prefix}_{name[2]}" if name[2] else name[0]

    return _NAME.sub(renamed, source)


def public_names(source: str) -> list[str]:
    return sorted({start + rest for start, rest in _NAME.findall(source) if start})


def guard(source: str, prefix: str) -> str:
    """It differs between teams, so two under one prefix fail to compile, and the second is never silently dropped."""
    return f"{prefix.upper()}_H_{zlib.crc32(source.encode()):08X}"


def default_prefix(file_stem: str) -> str:
    return "_".join(["soccer", *(re.findall("[a-z0-9]+", file_stem.lower()) or ["team"])])


def checked_prefix(prefix: str) -> str:
    if not re.fullmatch(r"[A-Za-z]\w*", prefix, re.ASCII):
        raise SoccerError(f"--prefix {quoted(prefix)}: give a letter and then letters, digits or _, as in red_team")
    return prefix.rstrip("_")
