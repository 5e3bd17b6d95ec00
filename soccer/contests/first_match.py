"""The first match behind a `Result`, to play again if a notebook shows it.

It is kept beside the result, which so stays plain numbers however it is copied or stored.
"""

import weakref
from collections import OrderedDict
from typing import NamedTuple

from soccer.contests.results import Result
from soccer.formats.errors import SoccerError
from soccer.game.arena import Arena
from soccer.jit import match_seed
from soccer.matches.match import Match
from soccer.matches.replay import Replay, record
from soccer.teams.interface import Contestant

_KEPT = 200  # results: a script that collects more must not hold on to all their teams


class FirstMatch(NamedTuple):
    home: Contestant
    away: Contestant
    arena: Arena
    physics: str
    seed: int  # of the series
    goals: tuple[int, ...]

    def replay(self) -> Replay:
        """Python teams play as copies, since looking at a result must not teach one that learns."""
        match = Match(self.arena, self.physics)
        replay = record(match, self.home.apart(), self.away.apart(), match_seed(self.seed, 0))
        if match.goals != self.goals:
            raise SoccerError("a team has changed since, or does not play alike from the same seed")
        return replay


_by_result: OrderedDict[int, FirstMatch] = OrderedDict()  # by identity: equal results can come from other teams


def remember(result: Result, match: FirstMatch) -> None:
    _by_result[id(result)] = match
    weakref.finalize(result, _by_result.pop, id(result), None)
    if len(_by_result) > _KEPT:
        _by_result.popitem(last=False)


def first_match(result: Result) -> FirstMatch | None:
    return _by_result.get(id(result))
