"""The neural team."""

from typing import Literal

from soccer.game.senses import BASIC_BITS, cue_bits
from soccer.game.sides import Side
from soccer.jit import entry_address, lanes_at, new_array, record_at, size_of, subroutine
from soccer.teams.choices import give
from soccer.teams.nets.network import Shape, Workspace, forward, highest
from soccer.teams.nets.schema import NetFile, Weights
from soccer.teams.program import Program, Seat, as_bytes


class Net(Weights):
    """The genome."""

    def program(self, seat: Seat | None) -> Program:
        memory, wanted = as_bytes(new_array(Workspace, wide=True)), BASIC_BITS | cue_bits(self.senses)
        return Program(entry_address(_entry), as_bytes(self.shape(seat), self.values), memory, wanted, on_lanes=True)


class NeuralTeam(NetFile):
    """It takes the possible choice whose sigmoid output is highest."""

    sort = "a net that takes the open choice which it rates highest"

    kind: Literal["neural"] = "neural"

    def portable(self) -> Net:
        return Net(*self.genome())


def _entry(parameters: int, memory: int, side_address: int, log: int) -> None:
    decide_side(parameters, memory, lanes_at(side_address, Side))


@subroutine
def decide_side(parameters: int, memory: int, side: Side) -> None:
    shape, space = record_at(parameters, Shape), lanes_at(memory, Workspace)
    for role in range(side.first, side.bots):
        reading = side.readings[role]
        forward(shape, parameters + size_of(Shape), reading, space)
        give(shape.choices, highest(shape, space, reading), reading, side.orders[role], side.playing)
