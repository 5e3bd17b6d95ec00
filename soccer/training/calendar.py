"""Whose turn each generation of a league is, and what happens after its race."""

from typing import NamedTuple

HUNTERS = "hunters"  # from random rules, and bred mostly against the champion
SCHOOLED = "schooled"  # the pupil's offspring, who have to beat everyone
RECAST = "recast"  # the champion, with a new job for a role or two
HYBRIDS = "hybrids"  # the champion, with jobs from the hall of fame
_ROTA = (HUNTERS, HUNTERS, RECAST, HUNTERS, HUNTERS, HYBRIDS)  # while there is a pupil, it has the hunters' spells
_EARLY_CONTESTS, _CONTEST_INTERVAL = (1, 3, 5), 10  # generations after which the title is contested
_FAME_INTERVAL = 20  # generations between champions entering the hall, while there are no challengers


class Turn(NamedTuple):
    challengers: str | None  # their kind, or None for the main population
    age: int  # generations into their spell, or into the run
    contests_title: bool
    honours: bool  # the champion, or the best challenger, enters the hall of fame
    refines: bool = False  # the main population has matured, and only small gains are left to it


def turn_at(generation: int, challenger_generations: int, has_pupil: bool) -> Turn:
    """The main population has two challengers' spells to begin with, then a third of one after each."""
    spell, done = challenger_generations, generation + 1
    if not spell or done <= 2 * spell:
        contests = done in _EARLY_CONTESTS or done % _CONTEST_INTERVAL == 0 or done == 2 * spell
        return Turn(None, generation, contests, done % _FAME_INTERVAL == 0)
    cycle = spell + max(1, spell // 3)
    number, age = divmod(generation - 2 * spell, cycle)
    if age < spell:
        kind = _ROTA[number % len(_ROTA)]
        return Turn(SCHOOLED if kind == HUNTERS and has_pupil else kind, age, age + 1 == spell, age + 1 == spell)
    return Turn(None, generation, age + 1 == cycle, age + 1 == cycle, refines=True)
