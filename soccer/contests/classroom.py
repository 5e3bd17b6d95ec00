"""A tournament of entries, any of which may fail: forfeits, withdrawals and a final."""

import itertools
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, cast

import numpy as np

from soccer.contests.entries import Entry, PythonFile
from soccer.contests.supervised import Fault, Played
from soccer.contests.supervisor import Supervisor
from soccer.contests.tournament import Pairing, Tournament, round_robin
from soccer.game.arena import Arena
from soccer.jit import Array
from soccer.matches.match import Match
from soccer.matches.replay import Replay, from_tape, record
from soccer.teams.program import Entrant
from soccer.workers.fixtures import series
from soccer.workers.pool import Workers

MOST_FORFEITS = 3  # the one that withdraws an entry
AWARDED_GOALS = 3  # to the opponent of a team that forfeits
_STINT = 20  # games between two imports; fixed, since a team may keep state in its module


@dataclass(frozen=True, kw_only=True)
class Forfeit:
    """`game` counts from 1 within the pairing."""

    team: str
    file: str
    opponent: str
    game: int
    reason: str


@dataclass(frozen=True, kw_only=True)
class Contest:
    """`entries` are the teams of `table`, and `goals` theirs by pairing. Withdrawn entries are in neither."""

    arena: Arena
    table: Tournament
    entries: list[Entry]
    goals: dict[Pairing, Array]
    forfeits: list[Forfeit]
    withdrawn: list[Entry]
    not_loaded: list[Entry]


class Leg(NamedTuple):
    """A match of the final. One that is forfeited has no replay."""

    names: tuple[str, str]  # home, away
    goals: tuple[int, int]
    replay: Replay | None
    forfeit: Forfeit | None


def contest(
    workers: Workers,
    supervisor: Supervisor,
    entered: Sequence[Entry],
    games: int,
    seed: int,
    progress: Callable[[str, float], None],
) -> Contest:
    """The matches of `round_robin`. Those of a withdrawn entry are struck out, as if it had never entered."""
    arena, entries = supervisor.arena, [entry for entry in entered if entry.team is not None]
    goals, forfeits, withdrawn = _supervised_pairings(supervisor, entries, games, seed, progress)
    kept = [index for index in range(len(entries)) if index not in withdrawn]
    played = {(kept.index(a), kept.index(b)): own for (a, b), own in goals.items() if not {a, b} & withdrawn}
    teams = {entries[index].name: entries[index].team for index in kept}
    table, goals = round_robin(workers, arena, teams, games, seed, played)
    return Contest(
        arena=arena,
        table=table,
        entries=[entries[index] for index in kept],
        goals=goals,
        forfeits=forfeits,
        withdrawn=[entries[index] for index in sorted(withdrawn)],
        not_loaded=[entry for entry in entered if entry.team is None],
    )


def _supervised_pairings(
    supervisor: Supervisor, entries: Sequence[Entry], games: int, seed: int, progress: Callable[[str, float], None]
) -> tuple[dict[Pairing, Array], list[Forfeit], set[int]]:
    """Workers play ahead, but outcomes count in one fixed order, so their number changes nothing."""
    pairings = [
        pairing
        for pairing in itertools.combinations(range(len(entries)), 2)
        if any(isinstance(entries[index].team, PythonFile) for index in pairing)
    ]
    stints = [(pair, range(games)[first : first + _STINT]) for first in range(0, games, _STINT) for pair in pairings]
    goals = {pairing: np.zeros((games, 2), np.int32) for pairing in pairings}
    forfeits, counts = [], [0] * len(entries)

    def play(stint: tuple[Pairing, range]) -> list[Played | Fault]:
        (pairing, numbers), outcomes = stint, list[Played | Fault]()
        teams, faults = _teams([entries[index] for index in pairing]), Counter[int]()
        while len(outcomes) < len(numbers) and all(
            counts[index] + faults[own] < MOST_FORFEITS for own, index in enumerate(pairing)
        ):
            outcomes += supervisor.play(teams, series(0, 1, seed, numbers[len(outcomes) :]))
            faults = Counter(outcome.team for outcome in outcomes if isinstance(outcome, Fault))
        return outcomes

    for done, ((pairing, numbers), outcomes) in enumerate(zip(stints, supervisor.map(play, stints), strict=True), 1):
        for game, outcome in zip(numbers, outcomes, strict=False):
            if any(counts[index] >= MOST_FORFEITS for index in pairing):
                break
            goals[pairing][game] = _goals(outcome)
            if isinstance(outcome, Fault):
                counts[pairing[outcome.team]] += 1
                forfeits.append(_forfeit([entries[index] for index in pairing], outcome, game))
        progress(f"Python teams' matches: {done / len(stints):.0%}", done / len(stints))
    return goals, forfeits, {index for index, count in enumerate(counts) if count >= MOST_FORFEITS}


def final(supervisor: Supervisor, played: Contest, seed: int) -> list[Leg]:
    """The best two meet at either end, on a seed that the round robin did not use."""
    table, arena, legs = played.table, played.arena, []
    best = [played.entries[table.teams.index(rating.name)] for rating in table.ratings[:2]]
    game = table.games + table.games % 2
    for leg, pair in enumerate((best, best[::-1]) if best else ()):
        (home, away), fixtures = _teams(pair), series(0, 1, seed, [game])
        names = pair[0].name, pair[1].name
        if not isinstance(home, PythonFile) and not isinstance(away, PythonFile):
            replay = record(match := Match(arena, supervisor.physics), home, away, fixtures[0].seed)
            legs.append(Leg(names, match.goals, replay, None))
        elif isinstance(outcome := supervisor.play((home, away), fixtures, taped=True)[0], Fault):
            legs.append(Leg(names, _goals(outcome), None, _forfeit(pair, outcome, game + leg)))
        else:
            legs.append(Leg(names, outcome.goals, from_tape(arena, (home, away), cast(Array, outcome.tape)), None))
    return legs


def _teams(entries: Sequence[Entry]) -> list[Entrant | PythonFile]:
    return [entry.team for entry in entries if entry.team is not None]


def _goals(outcome: Played | Fault) -> tuple[int, int]:
    if isinstance(outcome, Played):
        return outcome.goals
    return (AWARDED_GOALS, 0) if outcome.team else (0, AWARDED_GOALS)


def _forfeit(pair: Sequence[Entry], fault: Fault, game: int) -> Forfeit:
    entry, opponent = pair[fault.team], pair[1 - fault.team]
    return Forfeit(team=entry.name, file=entry.file, opponent=opponent.name, game=game + 1, reason=fault.reason)
