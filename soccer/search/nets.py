"""How a net's weights are drawn, crossed and mutated."""

import functools
from collections.abc import Sequence
from random import Random
from typing import Self

import numpy as np

from soccer.game.senses import BASIC_SENSES, SENSES
from soccer.jit import Array
from soccer.search.interfaces import Numbers
from soccer.search.racing import generator as generator_of
from soccer.search.rules.maker import SKILLS
from soccer.search.rules.numbers import numbers_of, with_numbers
from soccer.teams.choices import Choice, standard_choices
from soccer.teams.codec import decode_order
from soccer.teams.nets.network import input_count
from soccer.teams.nets.neural import Net, NeuralTeam
from soccer.teams.nets.schema import HEAVIEST, NetFile
from soccer.teams.orders import SKILL_TABLES, order_keys
from soccer.teams.program import Origin, TeamFile
from soccer.teams.rules.matcher import Rules
from soccer.teams.rules.rule import Rule

_HELD_BACK = 0.5  # how far a new choice is rated below the old one that it copies


def layer_sizes(hidden: Sequence[int], full: bool) -> tuple[int, ...]:
    return input_count(tuple(SENSES) if full else BASIC_SENSES), *hidden, len(_first_choices(full))


class NetRepresentation:
    """With `full`, a net reads the cues and has an open pass and spots. Its spots evolve too."""

    uses_readings, is_blank, most_parts = False, False, 0

    def __init__(
        self, team_size: int, hidden: Sequence[int], mutation_rate: float, sigma: float, eta: float, full: bool = False
    ) -> None:
        senses = tuple(SENSES) if full else BASIC_SENSES
        self._blank = Net(layer_sizes(hidden, full), b"", _first_choices(full), team_size, senses)
        self._skills = frozenset(SKILLS if full else ())
        self._mutation_rate, self._sigma, self._eta = mutation_rate, sigma, eta

    def draw(self, rng: Random) -> Net:
        return self._blank.randomised(generator_of(rng))

    def cross(self, mother: Net, father: Net, rng: Random, readings: Array | None) -> Net:
        """Simulated binary crossover: each weight lands near one parent's, and the nearer the larger `eta` is."""
        generator, count = generator_of(rng), len(mother.values)
        luck = generator.random(count)
        spread = np.where(luck < 0.5, 2 * luck, 1 / (2 - 2 * luck)) ** (1 / (self._eta + 1))
        spread *= generator.choice((-1, 1), count)
        first, second = mother.values.astype(np.float64), father.values.astype(np.float64)
        return mother.with_values((first + second) / 2 + spread * (first - second) / 2)

    def mutate(self, genome: Net, rng: Random, readings: Array | None) -> Net:
        generator, count = generator_of(rng), len(genome.values)
        changed = generator.random(count) < self._mutation_rate
        return genome.with_values(genome.values + changed * generator.normal(0, self._sigma, count))

    def without_patterns(self) -> Self:
        return self

    def restructured(self, genome: Net, rng: Random, readings: Array | None) -> Net:
        return genome

    def offshoots(self, genome: Net, count: int, rng: Random) -> list[Net]:
        return []

    def parts(self, genome: Net) -> tuple[()]:
        return ()

    def with_parts(self, genome: Net, parts: Sequence[object]) -> Net:
        return genome

    def conformed(self, genome: Net) -> Net:
        return genome

    def numbers(self, genome: Net) -> Numbers:
        """Its weights, and then the numbers of its choices."""
        count, own = len(genome.values), numbers_of(_as_rules(genome), self._skills)
        weights = genome.values, *(np.full(count, value) for value in (self._sigma, -HEAVIEST, HEAVIEST, 0))
        return Numbers(*map(np.concatenate, zip(weights, own, strict=True)))

    def with_numbers(self, genome: Net, values: Array) -> list[Net]:
        count = len(genome.values)
        teams = with_numbers(_as_rules(genome), self._skills, values[:, count:])
        choices = (tuple(_choice(r, c.with_ball) for r, c in zip(t.rules, genome.choices, strict=True)) for t in teams)
        return [genome._replace(choices=own).with_values(row[:count]) for own, row in zip(choices, values, strict=True)]

    def penalties(self, genomes: Sequence[Net]) -> Array:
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
            max(range(len(kinds)), key=lambda i: (kinds[i][0] == new.with_ball, old.choices[i].actions == new.actions))
            for new in blank.choices[len(kinds) :]
        ]
        layers[-1] = np.column_stack([layers[-1], layers[-1][:, copied]])
        layers[-1][0, len(kinds) :] -= _HELD_BACK
        genome = blank._replace(choices=old.choices + blank.choices[len(kinds) :])
        return genome.with_values(np.concatenate([layer.ravel() for layer in layers]))


def _kind(choice: Choice) -> tuple[object, ...]:
    """The same for choices that differ only in their numbers and in how they aim."""
    return choice.with_ball, choice.actions, choice.heading, bool(choice.spot), bool(choice.pass_to)


def _as_rules(genome: Net) -> Rules:
    return Rules(tuple(Rule.giving(choice.order()) for choice in genome.choices), None, 1)


@functools.lru_cache(maxsize=4096)
def _choice(order: Rule, with_ball: bool) -> Choice:
    return Choice(with_ball=with_ball, **order_keys(decode_order(order.command)))


def _first_choices(full: bool) -> tuple[Choice, ...]:
    """With `full`, it aims its shots, weighs its open passes, and can dribble as rules can."""
    choices = list(standard_choices(full))
    if full:
        weighed = {"pass_to": "best", "passing": SKILL_TABLES["passing"](forward=2, safe=2, space=2)}
        choices = [
            c.model_copy(update={"aim": "open"} if "shoot" in c.actions else weighed if c.pass_to else {})
            for c in choices
        ]
        choices.append(Choice.model_validate({"with_ball": True, "actions": ["carry"], "dribble": {"sidestep": 2}}))
    return tuple(choices)
