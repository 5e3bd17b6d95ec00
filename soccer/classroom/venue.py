"""Where a class plays."""

from collections.abc import Sequence

from soccer.classroom.entries import Entry, PythonFile
from soccer.game.arena import Arena
from soccer.teams.arena_choice import choose_arena
from soccer.teams.references import TeamLike


def arena_of(entries: Sequence[Entry], given: Arena | None) -> Arena:
    """Hand-ins must agree among themselves, so that no pupil chooses for the rest. A broken entry has no say."""
    playing = [entry for entry in entries if entry.team is not None]
    choose_arena(given, [_team(entry) for entry in playing if entry.handed_in], unanimous=True)
    return choose_arena(given, map(_team, playing))


def _team(entry: Entry) -> TeamLike:
    """A hand-in's file may lie in a zip. Other teams go by their arguments, which a refusal can offer for --arena."""
    if isinstance(entry.team, PythonFile):
        return entry.team.shown
    return entry.team if entry.handed_in and entry.team is not None else entry.file
