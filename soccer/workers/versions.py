"""The versions that decide how a match plays."""

import functools
import importlib.metadata
from collections.abc import Mapping

from soccer.version import VERSION

_installed = functools.cache(importlib.metadata.version)


def versions() -> dict[str, str]:
    return {"soccer": VERSION, "pymunk": _installed("pymunk")}


def difference(found: Mapping[str, str], wanted: Mapping[str, str]) -> str | None:
    """The rest of a sentence about a worker that differs."""
    wrong = [
        f"{name} version {found.get(name)}, not {want}" for name, want in wanted.items() if found.get(name) != want
    ]
    return f"has {', and '.join(wrong)}; install the same everywhere" if wrong else None
