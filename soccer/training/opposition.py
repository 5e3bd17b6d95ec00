"""Whom a league's teams play, and how often.

A team is as good as its margins over the hall of fame, less the cube of its shortfall against each fixed opponent.
Games are shared out by the slopes of that one measure, so no gain elsewhere pays for a collapse against one opponent.
"""

from collections.abc import Sequence

import numpy as np

from soccer.base.records import Array
from soccer.matches.match import Entrant
from soccer.training.calendar import HUNTERS, Turn
from soccer.training.hall import Hall
from soccer.training.race import Field
from soccer.training.standing import Standing

_HALL_WEIGHT = 0.05  # as much as one fixed opponent against whom a team scores 0.83
_CHAMPION_SHARE, _HUNT_SHARE = 0.08, 0.5  # of the games: the champion's, and the same among hunters


def need(records: Sequence[float]) -> Array:
    """Weights for opponents, higher for those that are not beaten yet."""
    weights: Array = (1.05 - np.array(records)) ** 2
    return weights


def hall_shares(hall: Hall) -> Array:
    """Of the hall's games: half for former champions and half for challengers, most for those hardest to beat."""
    weights, kinds = need([f.record for f in hall]), np.array([f.was_champion for f in hall], np.int64)
    weights /= np.bincount(kinds, weights)[kinds]
    shares: Array = weights / weights.sum()
    return shares


class Opposition:
    def __init__(self, fixed: Sequence[Entrant], with_champion: bool) -> None:
        self.fixed, self._with_champion = fixed, with_champion

    def for_breeding(self, standing: Standing, turn: Turn) -> Field:
        """Challengers go by their own records, as their weak spots need not be the champion's."""
        if turn.refines:
            return self.for_title(standing, standing.records)
        records = standing.challenger_records or standing.records or (0.5,) * len(self.fixed)
        hall = hall_shares(standing.hall) * _HALL_WEIGHT if standing.hall else ()
        field = Field([*self.fixed, *(famous.genome for famous in standing.hall)], [*need(records), *hall])
        if turn.challengers == HUNTERS:
            return field.joined_by(standing.champion, _HUNT_SHARE)
        return self._and_champion(field, standing)

    def for_title(self, standing: Standing, contender_records: Sequence[float]) -> Field:
        """Only former champions count here. Challengers were bred to beat the holder, so would crown any change."""
        former = standing.former_champions
        fixed = (need(standing.records) + need(contender_records)) / 2
        field = Field([*self.fixed, *former], [*fixed, *(_HALL_WEIGHT / len(former) for _ in former)])
        return self._and_champion(field, standing)

    def _and_champion(self, field: Field, standing: Standing) -> Field:
        if standing.champion is None or not self._with_champion:
            return field
        return field.joined_by(standing.champion, _CHAMPION_SHARE)
