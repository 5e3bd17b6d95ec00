"""The hall of fame: former champions and the best challengers, who stay for as long as they are hard to beat."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from soccer.base.records import Array
from soccer.training.brains import Genome


@dataclass(frozen=True)
class Famous:
    """`record` is the champion's recent score against it."""

    genome: Genome
    generation: int
    was_champion: bool
    record: float = 0.5


Hall = tuple[Famous, ...]


def admitted(hall: Hall, newcomer: Famous, size: int) -> Hall:
    """When it is full, the one that teaches least leaves, from whichever kind is more numerous."""
    members = list(hall)
    if all(newcomer.genome != famous.genome for famous in members):
        members.append(newcomer)
    while len(members) > size:
        champions = 2 * sum(famous.was_champion for famous in members) > len(members)
        members.remove(max((f for f in members if f.was_champion == champions), key=lambda famous: famous.record))
    return tuple(members)


def need(records: Sequence[float], focus: float) -> Array:
    """Weights for opponents, higher for those that are not beaten yet. A focus of 0 makes them equal."""
    weights: Array = (1.05 - np.array(records)) ** focus
    return weights


def shares(hall: Hall, focus: float) -> Array:
    """Of the hall's games. Former champions get half, so that a new one beats them and play cannot go in circles."""
    weights, kinds = need([f.record for f in hall], focus), np.array([f.was_champion for f in hall], np.int64)
    weights /= np.bincount(kinds, weights)[kinds]
    result: Array = weights / weights.sum()
    return result
