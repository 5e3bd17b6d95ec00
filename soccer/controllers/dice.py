"""The team that plays at random."""

from typing import Literal

from soccer.base.chance import uniform
from soccer.base.compiled import entry_address, record_at
from soccer.base.vocabulary import ACTIONS, NORTH
from soccer.controllers.program import EMPTY, SIDE, Controller, Program, Seat, command
from soccer.game.skills import possible_for
from soccer.game.state import Side

_COMBINATIONS = 2 ** len(ACTIONS)


class RandomTeam(Controller):
    """At every decision each action is a coin toss, and the heading any compass point."""

    kind: Literal["random"] = "random"

    def program(self, seat: Seat | None) -> Program:
        return Program(entry_address(_entry), EMPTY)


def _entry(parameters: int, memory: int, side_address: int, log: int) -> None:
    side: Side = record_at(side_address, SIDE)
    for role in range(side.first, side.bots):
        actions = int(uniform(side.dice) * _COMBINATIONS) & possible_for(side.readings[role])
        command(side.orders[role], actions, NORTH, int(uniform(side.dice) * 8) * 45)
