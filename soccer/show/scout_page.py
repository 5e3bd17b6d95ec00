"""A scout's page. Its parts, in templates/scouting.html, also make up the report and a notebook's view of a team."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from soccer.analysis.paragraph import contrasts
from soccer.analysis.scouting import Scouting
from soccer.analysis.situations import SITUATIONS
from soccer.contests.results import Result
from soccer.show import diagrams, pages
from soccer.show.player import playable

# Templates reach these as `kit`.
KIT = {"draw": diagrams, "playable": playable, "contrasts": contrasts, "situations": SITUATIONS, "renamed": replace}


def write_scout_page(path: Path, teams: Sequence[Scouting], meeting: Result | None) -> None:
    pages.write_page(path, "scout.html", kit=KIT, teams=teams, meeting=meeting)
