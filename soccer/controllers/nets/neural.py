"""The neural team, and how its weights are bred."""

from collections.abc import Sequence
from random import Random
from typing import Literal

import numpy as np

from soccer.base.compiled import entry_address, record_at
from soccer.base.records import Array, as_array, dtype_of, new
from soccer.controllers.menu import give, open_choices, standard_choices
from soccer.controllers.nets.network import INPUT_COUNT, Shape, Workspace, forward, highest
from soccer.controllers.nets.schema import NetFile, Weights
from soccer.controllers.program import SIDE, Controller, Origin, Program, Seat, as_bytes
from soccer.game.state import Side

_SHAPE, _WORKSPACE = dtype_of(Shape), dtype_of(Workspace)
_SHAPE_BYTES = _SHAPE.itemsize


class Net(Weights):
    """The genome."""

    def program(self, seat: Seat | None) -> Program:
        memory = as_bytes(as_array(new(Workspace)))
        return Program(entry_address(_entry), as_bytes(self.shape(seat), self.values), memory)


class NeuralTeam(NetFile):
    """It takes the possible choice whose sigmoid output is highest."""

    kind: Literal["neural"] = "neural"

    def program(self, seat: Seat | None) -> Program:
        return Net(*self.plain()).program(seat)


def _entry(parameters: int, memory: int, side_address: int, log: int) -> None:
    side: Side = record_at(side_address, SIDE)
    shape: Shape = record_at(parameters, _SHAPE)
    space: Workspace = record_at(memory, _WORKSPACE)
    for role in range(side.first, side.bots):
        reading = side.readings[role]
        forward(shape, parameters + _SHAPE_BYTES, reading, space)
        give(shape.menu, highest(shape, space, open_choices(shape.menu, reading)), reading, side.orders[role])


class NetSpecies:
    uses_situations = False

    def __init__(self, team_size: int, hidden: Sequence[int], mutation_rate: float, sigma: float, eta: float) -> None:
        choices = standard_choices()
        self._blank = Net((INPUT_COUNT, *hidden, len(choices)), b"", choices, team_size)
        self._mutation_rate, self._sigma, self._eta = mutation_rate, sigma, eta
        self.situations: Array | None = None
        self.age = 0

    def draw(self, rng: Random) -> Net:
        return self._blank.randomised(_generator(rng))

    def cross(self, mother: Net, father: Net, rng: Random) -> Net:
        """Simulated binary crossover: each weight lands near one parent's, and the nearer the larger `eta` is."""
        generator, count = _generator(rng), len(mother.values)
        luck = generator.random(count)
        spread = np.where(luck < 0.5, 2 * luck, 1 / (2 - 2 * luck)) ** (1 / (self._eta + 1))
        spread *= generator.choice((-1, 1), count)
        first, second = mother.values.astype(np.float64), father.values.astype(np.float64)
        return mother.with_values((first + second) / 2 + spread * (first - second) / 2)

    def mutate(self, genome: Net, rng: Random) -> Net:
        generator, count = _generator(rng), len(genome.values)
        changed = generator.random(count) < self._mutation_rate
        return genome.with_values(genome.values + changed * generator.normal(0, self._sigma, count))

    def remade(self, genome: Net, donors: Sequence[Net], count: int, rng: Random) -> list[Net]:
        """Only shaken: the weights of unrelated nets do not mean the same, so donors have nothing to give."""
        return [self.mutate(self.mutate(genome, rng), rng) for _ in range(count)]

    def dead_ends(self, genomes: Sequence[Net]) -> Array:
        return np.zeros(len(genomes))

    def size(self, genome: Net) -> int:
        return 0

    def document(self, genome: Net, name: str, origin: Origin | None) -> Controller:
        return NeuralTeam(name=name, origin=origin, **genome.fields())

    def adopt(self, team: Controller) -> Net | None:
        if not isinstance(team, NetFile) or team.plain().sizes[:-1] != self._blank.sizes[:-1]:
            return None
        weights = team.plain()
        if weights.choices != self._blank.choices:
            return None
        return self._blank.with_values(weights.values)


def _generator(rng: Random) -> np.random.Generator:
    return np.random.default_rng(rng.getrandbits(64))
