"""A contest's standings, and standings.csv."""

import csv
import io
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from soccer.classroom.contest import Contest
from soccer.classroom.entries import Entry
from soccer.contests.results import Result, summarise
from soccer.contests.tie_breaks import against
from soccer.contests.tournament import Rating
from soccer.formats.spreadsheets import as_text

STANDINGS_COLUMNS = [
    *("place", "team", "rating", "low", "high", "score", "won", "drawn", "lost"),
    *("goals_for", "goals_against", "forfeits", "file", "note"),
]


class Standing(NamedTuple):
    """`number` is the team's index in the contest."""

    place: int
    number: int
    rating: Rating
    result: Result


def standings(contest: Contest) -> list[Standing]:
    rows = []
    for place, rating in zip(contest.places, contest.table.ratings, strict=True):
        number = contest.table.teams.index(rating.name)
        goals = list(against(contest.goals, number).values())
        rows.append(Standing(place, number, rating, summarise(np.concatenate(goals), contest.arena)))
    return rows


def unplaced(contest: Contest) -> list[tuple[Entry, str]]:
    """Every entry that has no place, with the reason."""
    reasons = {forfeit.team: forfeit.reason for forfeit in contest.forfeits}
    return [
        *((entry, "no opponent was left") for entry in contest.entries if not contest.goals),
        *((entry, f"withdrawn: {reasons[entry.name]}") for entry in contest.withdrawn),
        *((entry, f"did not load: {entry.fault}") for entry in contest.not_loaded),
    ]


def standings_csv(contest: Contest) -> bytes:
    """A row for every entry, placed or not. The byte order mark tells spreadsheets that names are in UTF-8."""
    writer = csv.writer(text := io.StringIO())
    writer.writerow(STANDINGS_COLUMNS)

    def write(place: int | None, entry: Entry, figures: Sequence[object], note: str) -> None:
        forfeits = sum(forfeit.team == entry.name for forfeit in contest.forfeits)
        writer.writerow([place, as_text(entry.name), *figures, forfeits, as_text(entry.file), as_text(note)])

    for place, number, rating, result in standings(contest):
        points = [round(value) for value in (rating.rating, *rating.interval)]
        counts = result.wins, result.draws, result.losses, result.goals_for, result.goals_against
        write(place, contest.entries[number], [*points, f"{rating.score:.3f}", *counts], "")
    for entry, note in unplaced(contest):
        write(None, entry, [None] * len(STANDINGS_COLUMNS[2:-3]), note)
    return text.getvalue().encode("utf-8-sig")
