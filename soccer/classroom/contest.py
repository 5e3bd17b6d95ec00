"""A tournament of entries, any of which may fail: forfeits, withdrawals and a final."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, cast

import numpy as np

from soccer.classroom.entries import Entry
from soccer.classroom.supervised import Fault, Played
from soccer.classroom.supervisor import Supervisor
from soccer.contests.series import count_pairings
from soccer.contests.tie_breaks import ranking
from soccer.contests.tournament import Pairing, Tournament, round_robin
from soccer.game.arena import Arena
from soccer.game.state import Counts
from soccer.jit import Array, dtype_of
from soccer.matches.match import Match
from soccer.matches.replay import Replay, from_tape, record
from soccer.teams.interface import Contestant
from soccer.workers.fixtures import goals_in, series
from soccer.workers.pool import Workers

MOST_FORFEITS = 3  # the one that withdraws an entry
AWARDED_GOALS = 3  # to the opponent of a team that forfeits
_TAPED_TOGETHER = 16  # replays held at once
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
    """`entries` are the teams of `table`. Withdrawn entries are in neither.

    `goals` has a row for each game of a pairing, and `counts` for each that was played to its end: in a huge
    tournament, only for the first stretch of games, to spare memory.
    """

    arena: Arena
    table: Tournament
    places: list[int]  # of `table.ratings`
    tie_break: str | None  # what decided the second place in the final, if the ratings did not
    entries: list[Entry]
    goals: dict[Pairing, Array]
    counts: dict[Pairing, Array]
    forfeits: list[Forfeit]
    withdrawn: list[Entry]
    not_loaded: list[Entry]


class Leg(NamedTuple):
    """A match to watch. One that is forfeited has no replay."""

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
    played, forfeits, withdrawn = _supervised_pairings(supervisor, entries, games, seed, progress)
    kept = [index for index in range(len(entries)) if index not in withdrawn]
    played = {(kept.index(a), kept.index(b)): own for (a, b), own in played.items() if not {a, b} & withdrawn}
    goals = {pairing: np.array(list(map(_goals, outcomes)), np.int32) for pairing, outcomes in played.items()}
    counts = {
        pairing: np.array([one.counts for one in outcomes if isinstance(one, Played)], dtype_of(Counts)).reshape(-1, 2)
        for pairing, outcomes in played.items()
    }
    playing = _teams([entries[index] for index in kept])
    plain = [number for number, team in enumerate(playing) if not team.is_confined]
    if pairings := list(itertools.combinations(range(len(plain)), 2)):
        entrants = [playing[number] for number in plain]
        stretches = count_pairings(workers, arena, entrants, pairings, games, seed)
        sample = next(stretches)
        scored = np.concatenate([goals_in(sample), *map(goals_in, stretches)], axis=1)
        goals.update(zip(itertools.combinations(plain, 2), scored, strict=True))
        counts.update(zip(itertools.combinations(plain, 2), sample, strict=True))
    teams = {entries[index].name: entries[index].team for index in kept}
    table, goals = round_robin(workers, arena, teams, games, seed, goals)
    table, places, tie_break = ranking(table, goals, seed)
    return Contest(
        arena=arena,
        table=table,
        places=places,
        tie_break=tie_break,
        entries=[entries[index] for index in kept],
        goals=goals,
        counts=counts,
        forfeits=forfeits,
        withdrawn=[entries[index] for index in sorted(withdrawn)],
        not_loaded=[entry for entry in entered if entry.team is None],
    )


def _supervised_pairings(
    supervisor: Supervisor, entries: Sequence[Entry], games: int, seed: int, progress: Callable[[str, float], None]
) -> tuple[dict[Pairing, list[Played | Fault]], list[Forfeit], set[int]]:
    """Workers play ahead, but outcomes count in one fixed order, so their number changes nothing."""
    confined = [team.is_confined for team in _teams(entries)]
    pairings = [(a, b) for a, b in itertools.combinations(range(len(entries)), 2) if confined[a] or confined[b]]
    stints = [(pair, range(games)[first : first + _STINT]) for first in range(0, games, _STINT) for pair in pairings]
    played = {pairing: list[Played | Fault]() for pairing in pairings}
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
            played[pairing].append(outcome)
            if isinstance(outcome, Fault):
                counts[pairing[outcome.team]] += 1
                forfeits.append(_forfeit([entries[index] for index in pairing], outcome, game))
        progress(f"Python teams' matches: {done / len(stints):.0%}", done / len(stints))
    return played, forfeits, {index for index, count in enumerate(counts) if count >= MOST_FORFEITS}


def final(supervisor: Supervisor, played: Contest, seed: int) -> list[Leg]:
    """The best two meet at either end, on a seed that the round robin did not use."""
    table = played.table
    best = [played.entries[table.teams.index(rating.name)] for rating in table.ratings[:2]]
    game = table.games + table.games % 2
    return [_leg(supervisor, pair, seed, game + leg) for leg, pair in enumerate((best, best[::-1]) if best else ())]


def first_games(
    supervisor: Supervisor, played: Contest, numbers: Sequence[int], seed: int
) -> Iterator[tuple[Pairing, Leg]]:
    """Of each pairing of these entries, played as they are asked for: the nearest in the standings first."""
    order = [played.table.teams.index(rating.name) for rating in played.table.ratings]
    pairs = ((a, b) for gap in range(1, len(order)) for a, b in zip(order, order[gap:], strict=False))
    pairings = ((min(pair), max(pair)) for pair in pairs if any(own in numbers for own in pair))
    while batch := list(itertools.islice(pairings, _TAPED_TOGETHER)):
        legs = supervisor.map(lambda pair: _leg(supervisor, [played.entries[own] for own in pair], seed, 0), batch)
        yield from zip(batch, list(legs), strict=True)


def _leg(supervisor: Supervisor, pair: Sequence[Entry], seed: int, game: int) -> Leg:
    """On the seed of this game, with the first of the pair at home."""
    (home, away), fixtures = _teams(pair), series(0, 1, seed, [game - game % 2])
    names, arena = (pair[0].name, pair[1].name), supervisor.arena
    if not (home.is_confined or away.is_confined):
        replay = record(match := Match(arena, supervisor.physics), home, away, fixtures[0].seed)
        return Leg(names, match.goals, replay, None)
    if isinstance(outcome := supervisor.play((home, away), fixtures, taped=True)[0], Fault):
        return Leg(names, _goals(outcome), None, _forfeit(pair, outcome, game))
    return Leg(names, outcome.goals, from_tape(arena, (home, away), cast(Array, outcome.tape)), None)


def _teams(entries: Sequence[Entry]) -> list[Contestant]:
    return [entry.team for entry in entries if entry.team is not None]


def _goals(outcome: Played | Fault) -> tuple[int, int]:
    if isinstance(outcome, Played):
        return outcome.goals
    return (AWARDED_GOALS, 0) if outcome.team else (0, AWARDED_GOALS)


def _forfeit(pair: Sequence[Entry], fault: Fault, game: int) -> Forfeit:
    entry, opponent = pair[fault.team], pair[1 - fault.team]
    return Forfeit(team=entry.name, file=entry.file, opponent=opponent.name, game=game + 1, reason=fault.reason)
