"""How a net's weights are drawn, crossed and mutated."""

from collections.abc import Sequence
from random import Random

import numpy as np

from soccer.game.senses import BASIC_SENSES, SENSES
from soccer.jit import Array
from soccer.search.genes import nudged
from soccer.search.interfaces import Context
from soccer.teams.choices import Choice, standard_choices
from soccer.teams.codec import decode_order
from soccer.teams.nets.network import input_count
from soccer.teams.nets.neural import Net, NeuralTeam
from soccer.teams.nets.schema import NetFile
from soccer.teams.orders import order_keys
from soccer.teams.program import Origin, TeamFile
from soccer.teams.rules.rule import Rule

_NUDGING = 0.25  # the chance that a mutation also moves a spot
_HELD_BACK = 0.5  # how far a new choice is rated below the old one that it copies


def layer_sizes(hidden: Sequence[int], full: bool) -> tuple[int, ...]:
    return input_count(tuple(SENSES) if full else BASIC_SENSES), *hidden, len(standard_choices(full))


class NetRepresentation:
    """With `full`, a net reads the cues and has an open pass and spots. Its spots evolve too."""

    uses_readings = False

    def __init__(
        self, team_size: int, hidden: Sequence[int], mutation_rate: float, sigma: float, eta: float, full: bool = False
    ) -> None:
        senses = tuple(SENSES) if full else BASIC_SENSES
        self._blank = Net(layer_sizes(hidden, full), b"", standard_choices(full), team_size, senses)
        self._mutation_rate, self._sigma, self._eta = mutation_rate, sigma, eta

    def draw(self, rng: Random) -> Net:
        return self._blank.randomised(_generator(rng))

    def cross(self, mother: Net, father: Net, rng: Random, context: Context) -> Net:
        """Simulated binary crossover: each weight lands near one parent's, and the nearer the larger `eta` is."""
        generator, count = _generator(rng), len(mother.values)
        luck = generator.random(count)
        spread = np.where(luck < 0.5, 2 * luck, 1 / (2 - 2 * luck)) ** (1 / (self._eta + 1))
        spread *= generator.choice((-1, 1), count)
        first, second = mother.values.astype(np.float64), father.values.astype(np.float64)
        return mother.with_values((first + second) / 2 + spread * (first - second) / 2)

    def mutate(self, genome: Net, rng: Random, context: Context) -> Net:
        generator, count = _generator(rng), len(genome.values)
        changed = generator.random(count) < self._mutation_rate
        spots = [place for place, choice in enumerate(genome.choices) if choice.spot]
        if spots and rng.random() < _NUDGING:
            choices, place = list(genome.choices), rng.choice(spots)
            order = Rule.giving(choices[place].order())
            moved = decode_order(order._replace(spot=nudged(order.spot, rng)).command)
            choices[place] = Choice(with_ball=False, **order_keys(moved))
            genome = genome._replace(choices=tuple(choices))
        return genome.with_values(genome.values + changed * generator.normal(0, self._sigma, count))

    def perturb(self, genome: Net, donors: Sequence[Net], count: int, rng: Random, context: Context) -> list[Net]:
        """Only shaken: the weights of unrelated nets do not mean the same, so donors have nothing to give."""
        return [self.mutate(self.mutate(genome, rng, context), rng, context) for _ in range(count)]

    def penalties(self, genomes: Sequence[Net], context: Context) -> Array:
        return np.zeros(len(genomes))

    def tidied(self, genome: Net, readings: Array) -> Net:
        return genome

    def to_file(self, genome: Net, name: str, origin: Origin | None) -> TeamFile:
        return NeuralTeam(name=name, origin=origin, **genome.fields())

    def from_file(self, team: TeamFile) -> Net | None:
        """A net with fewer senses or choices gains the rest in such a way that it plays as before."""
        if not isinstance(team, NetFile):
            return None
        old, blank = team.genome(), self._blank
        kinds, wanted = list(map(_kind, old.choices)), list(map(_kind, blank.choices))
        fits = old.senses == blank.senses[: len(old.senses)] and kinds == wanted[: len(kinds)]
        if not fits or old.sizes[1:-1] != blank.sizes[1:-1] or len(kinds) < len(standard_choices()):
            return None
        layers = [np.vstack([layer.biases, np.transpose(layer.weights)]) for layer in team.layers]
        layers[0] = np.pad(layers[0], ((0, blank.sizes[0] - old.sizes[0]), (0, 0)))
        copied = [
            next(i for i, c in enumerate(old.choices) if c.actions == new.actions and c.with_ball == new.with_ball)
            for new in blank.choices[len(kinds) :]
        ]
        layers[-1] = np.column_stack([layers[-1], layers[-1][:, copied]])
        layers[-1][0, len(kinds) :] -= _HELD_BACK
        genome = blank._replace(choices=old.choices + blank.choices[len(kinds) :])
        return genome.with_values(np.concatenate([layer.ravel() for layer in layers]))


def _kind(choice: Choice) -> Choice:
    """The same for choices that differ only in where their spot is."""
    return choice.model_copy(update={"spot": bool(choice.spot)})


def _generator(rng: Random) -> np.random.Generator:
    return np.random.default_rng(rng.getrandbits(64))
