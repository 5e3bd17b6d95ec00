"""styles/: a run's gallery as team files. Each name ends in a digest of the file, which shows whether it was edited."""

import hashlib
import re
from collections.abc import Sequence
from pathlib import Path

from soccer.formats import documents, files
from soccer.runs.edits import Published
from soccer.teams.program import TeamFile


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:6]


def style_files(run: Path) -> list[Path]:
    """Those that are as the report wrote them, in its order."""
    found = sorted(path for path in (run / "styles").glob("[1-9]-*.json") if path.is_file())
    return [path for path in found if path.stem.endswith(f"-{_digest(files.read_bytes(path))}")]


def write_styles(run: Path, styles: Sequence[tuple[str, TeamFile]]) -> list[Path]:
    """Each has its headline. They take the place of the last report's; any other file stays."""
    paths = []
    for number, (headline, team) in enumerate(styles, 1):
        content, words = documents.to_json(team).encode(), re.sub(r"\W+", "-", headline.partition(",")[0].lower())
        paths.append(run / "styles" / f"{number}-{words}-{_digest(content)}.json")
        Published(paths[-1], False).write(content)
    for path in set(style_files(run)) - set(paths):
        with files.writing(path):
            path.unlink()
    return paths
