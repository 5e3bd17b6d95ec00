"""The team that plays at random."""

from typing import Literal

from soccer.game.sides import Side, possible_for
from soccer.game.vocabulary import ACTIONS, NORTH
from soccer.jit import entry_address, lanes_at, whole
from soccer.teams.program import EMPTY, Program, Seat, TeamFile, chance, command

_COMBINATIONS = 2 ** len(ACTIONS)


class RandomTeam(TeamFile):
    """At every decision each action is a coin toss, and the heading any compass point."""

    sort = "a team that plays at random"

    kind: Literal["random"] = "random"

    def program(self, seat: Seat | None) -> Program:
        return Program(entry_address(_entry), EMPTY, on_lanes=True)


def _entry(parameters: int, memory: int, side_address: int, log: int) -> None:
    side = lanes_at(side_address, Side)
    for role in range(side.first, side.bots):
        actions = whole(chance(side, role, 0) * _COMBINATIONS) & possible_for(side.readings[role])
        command(side.orders[role], actions, NORTH, whole(chance(side, role, 1) * 8) * 45, side.playing)
