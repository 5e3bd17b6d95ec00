"""The order of teams whose ratings are level."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from soccer.contests.results import scores
from soccer.contests.tournament import Pairing, Tournament
from soccer.jit import Array

TIE_BREAKS = ("the results between them", "goal difference", "goals scored", "a drawing of lots")
_LEVEL = 1e-3  # Elo points; ratings are fitted, so equal records differ by rounding


class Ranking(NamedTuple):
    table: Tournament  # with its ratings in order
    places: list[int]  # shared by teams that only lots can part
    for_the_final: str | None  # the tie-break that parted the second from the third, if they were level


def against(by_pairing: Mapping[Pairing, Array], team: int) -> dict[int, Array]:
    """A team's games by opponent, with its own figure before the opponent's."""
    return {
        sum(pair) - team: own[:, :: 1 if pair[0] == team else -1] for pair, own in by_pairing.items() if team in pair
    }


def ranking(table: Tournament, goals: Mapping[Pairing, Array], seed: int) -> Ranking:
    numbers = [table.teams.index(rating.name) for rating in table.ratings]
    above = [sum(other.rating > own.rating + _LEVEL for other in table.ratings) for own in table.ratings]
    lots, keys = np.random.default_rng(seed).permutation(len(table.teams)), list[Sequence[float]]()
    for number, ahead in zip(numbers, above, strict=True):
        games = against(goals, number)
        level = [games[other] for other, its in zip(numbers, above, strict=True) if its == ahead and other != number]
        scored, conceded = np.concatenate(list(games.values())).sum(axis=0).tolist()
        keys.append((ahead, -sum(scores(own).sum() for own in level), conceded - scored, -scored, lots[number]))
    order = sorted(range(len(keys)), key=lambda index: tuple(keys[index]))
    records = [keys[index][:-1] for index in order]
    parted = [a != b for a, b in zip(keys[order[1]], keys[order[2]], strict=True)] if len(order) > 2 else [True]
    return Ranking(
        replace(table, ratings=[table.ratings[index] for index in order]),
        [1 + records.index(record) for record in records],
        (None, *TIE_BREAKS)[parted.index(True)],
    )
