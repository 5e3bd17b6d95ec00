"""A round robin: cross-play table, and ratings with intervals."""

import itertools
import math
from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass

import numpy as np

from soccer.base.arena import Arena, load_arena, match_seconds
from soccer.base.errors import SoccerError
from soccer.base.files import PathLike
from soccer.base.records import Array
from soccer.contests.play import play_pairings, workers_for
from soccer.contests.results import Z, pair_means, score_interval, scores, summarise
from soccer.contests.workers import Workers
from soccer.matches.match import Entrant
from soccer.matches.players import name_of
from soccer.matches.registry import TeamLike, entrant

MOST_TEAMS = 100
_ELO = 400 / math.log(10)  # points for a factor of e in the odds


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


def tournament(
    teams: Sequence[TeamLike],
    *,
    games: int = 100,
    seed: int = 0,
    arena: Arena | PathLike = "standard",
    workers: int | None = None,
    executor: Executor | None = None,
) -> Tournament:
    """Every team plays `games` matches against every other."""
    entrants = [entrant(team) for team in teams]
    with workers_for(entrants, games * math.comb(len(teams), 2), workers, executor) as pool:
        return round_robin(pool, load_arena(arena), entrants, games, seed)


def round_robin(workers: Workers, arena: Arena, teams: Sequence[Entrant], games: int, seed: int) -> Tournament:
    count = len(teams)
    if not 2 <= count <= MOST_TEAMS:
        raise SoccerError(f"a tournament needs 2 to {MOST_TEAMS} teams, not {count}")
    pairings = list(itertools.combinations(range(count), 2))
    goals = play_pairings(workers, arena, teams, pairings, games, seed)
    table: list[list[float | None]] = [[None] * count for _ in teams]
    intervals: list[list[tuple[float, float] | None]] = [[None] * count for _ in teams]
    for (first, second), played in zip(pairings, goals, strict=True):
        for row, column, view in ((first, second, played), (second, first, played[:, ::-1])):
            result = summarise(view, match_seconds(arena))
            table[row][column], intervals[row][column] = result.score, result.interval
    names = distinct([name_of(team) for team in teams])
    strengths, errors = _strengths(count, pairings, [pair_means(scores(played)) for played in goals])
    ratings = [
        Rating(
            name=name,
            rating=strength,
            interval=(strength - Z * error, strength + Z * error),
            score=sum(score or 0 for score in row) / (count - 1),
        )
        for name, strength, error, row in zip(names, strengths.tolist(), errors.tolist(), table, strict=True)
    ]
    ratings.sort(key=lambda rating: -rating.rating)
    return Tournament(teams=names, games=games, scores=table, intervals=intervals, ratings=ratings)


def distinct(names: Sequence[str]) -> list[str]:
    return [name if names.count(name) == 1 else f"{name} #{index}" for index, name in enumerate(names, 1)]


def _strengths(count: int, pairings: Sequence[tuple[int, int]], samples: Sequence[Array]) -> tuple[Array, Array]:
    """Bradley-Terry strengths by Newton's method, and their standard errors from the spread of the results."""
    design = np.zeros((len(pairings), count))
    for row, (first, second) in enumerate(pairings):
        design[row, first], design[row, second] = 1, -1
    observed = np.array([(pairs.sum() + 0.25) / (len(pairs) + 0.5) for pairs in samples])  # keeps a whitewash finite
    variances = np.array([(np.ptp(score_interval(pairs)) / (2 * Z)) ** 2 for pairs in samples])
    strengths = np.zeros(count)
    for _ in range(50):
        expected = 1 / (1 + np.exp(-design @ strengths))
        response = np.linalg.pinv(design.T * (expected * (1 - expected)) @ design, rcond=1e-10) @ design.T
        strengths += np.clip(response @ (observed - expected), -1, 1)
    return _ELO * (strengths - strengths.mean()), _ELO * np.sqrt(response**2 @ variances)
