"""Users' edits to the teams that a run writes: noticing them, and keeping them."""

import itertools
from pathlib import Path

from soccer.formats import files
from soccer.formats.errors import SoccerError, warn
from soccer.teams.kinds import load_team_file
from soccer.teams.references import CHAMPION_FILE


def archived(run: Path, generation: int) -> Path:
    return run / "champions" / f"{generation:06}.json"


def unedited_champion(run: Path) -> int | None:
    """The generation of the past champion that champion.json is a copy of, if it is."""
    try:
        team = load_team_file(run / CHAMPION_FILE)
        born = (team.origin and team.origin.generation) or 0
        return born if team == load_team_file(archived(run, born)) else None
    except SoccerError:
        return None


class Published:
    """A file that a run rewrites, and that people may edit. Whatever the run did not write is copied aside first."""

    def __init__(self, path: Path, is_own: bool) -> None:
        self.path = path
        self._own = files.read_bytes(path) if is_own else None

    def write(self, content: bytes) -> None:
        found = files.read_bytes(self.path) if self.path.is_file() else None
        if found not in (None, b"", self._own, content):
            names = (self.path.with_stem(f"{self.path.stem}.edited-{number}") for number in itertools.count(1))
            files.write(copy := next(name for name in names if not files.exists(name)), found or b"")
            self._own = found
            warn(f"{self.path} is not what the run would write, so it is kept as {copy}, for you to play or evolve")
        files.write(self.path, content)
        self._own = content
