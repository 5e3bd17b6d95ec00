"""A round robin: cross-play table, and ratings with intervals."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import cast

from soccer.contests.ratings import ratings
from soccer.contests.results import pair_means, scores, summarise
from soccer.contests.series import play_pairings, warn_of_odd_games
from soccer.formats.errors import SoccerError
from soccer.game.arena import Arena
from soccer.jit import Array
from soccer.teams.program import Entrant
from soccer.workers.pool import Workers

MOST_TEAMS = 100
Pairing = tuple[int, int]


@dataclass(frozen=True, kw_only=True)
class Rating:
    """`rating` is on the Elo scale, with the field's mean at 0. `score` is the mean over its opponents."""

    name: str
    rating: float
    interval: tuple[float, float]
    score: float


@dataclass(frozen=True, kw_only=True)
class Tournament:
    """`scores[i][j]` is team i's score against team j, and `intervals[i][j]` its 95% interval."""

    teams: list[str]
    games: int
    scores: list[list[float | None]]
    intervals: list[list[tuple[float, float] | None]]
    ratings: list[Rating]  # best first
    arena: str


def round_robin(
    workers: Workers, arena: Arena, teams: Mapping[str, object], games: int, seed: int, played: Mapping[Pairing, Array]
) -> tuple[Tournament, dict[Pairing, Array]]:
    """The table, and goals by pairing. It plays the pairings that `played` lacks, whose teams must be entrants."""
    goals, field = dict(played), list(teams.values())
    if rest := [pairing for pairing in itertools.combinations(range(len(teams)), 2) if pairing not in goals]:
        needed = sorted({index for pairing in rest for index in pairing})
        entrants = [cast(Entrant, field[index]) for index in needed]
        pairings = [(needed.index(first), needed.index(second)) for first, second in rest]
        goals.update(zip(rest, play_pairings(workers, arena, entrants, pairings, games, seed), strict=True))
    warn_of_odd_games(arena, games)
    goals = dict(sorted(goals.items()))
    return _tabulated(arena, list(teams), goals, games), goals


def check_count(count: int) -> None:
    if not 2 <= count <= MOST_TEAMS:
        raise SoccerError(f"a tournament needs 2 to {MOST_TEAMS} teams, not {count}")


def _tabulated(arena: Arena, names: list[str], goals: Mapping[Pairing, Array], games: int) -> Tournament:
    """A lone team gets no rating."""
    count = len(names)
    table: list[list[float | None]] = [[None] * count for _ in names]
    intervals: list[list[tuple[float, float] | None]] = [[None] * count for _ in names]
    for (first, second), played in goals.items():
        for row, column, view in ((first, second, played), (second, first, played[:, ::-1])):
            result = summarise(view, arena)
            table[row][column], intervals[row][column] = result.score, result.interval
    samples = {pairing: pair_means(scores(played)) for pairing, played in goals.items()}
    fitted = ratings(count, samples).tolist() if samples else []
    rated = [
        Rating(name=name, rating=rating, interval=(low, high), score=sum(score or 0 for score in row) / (count - 1))
        for name, (rating, low, high), row in zip(names, fitted, table, strict=False)
    ]
    rated.sort(key=lambda rating: -rating.rating)
    return Tournament(teams=names, games=games, scores=table, intervals=intervals, ratings=rated, arena=arena.name)


def distinct(names: Sequence[str]) -> list[str]:
    numbered = [name if names.count(name) == 1 else f"{name} #{index}" for index, name in enumerate(names, 1)]
    return numbered if len(set(numbered)) == len(names) else distinct(numbered)  # a team may be called "a #1"
