"""All that a run carries from one generation to the next, and what its methods share."""

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

import numpy as np

from soccer.base.arena import Arena
from soccer.base.chance import derive_seed
from soccer.base.records import Array
from soccer.contests.workers import Workers
from soccer.genetics.population import Mating, Population, Species, breed
from soccer.matches.match import Entrant
from soccer.matches.registry import lightened
from soccer.training.brains import Genome, brain_for
from soccer.training.hall import Hall
from soccer.training.settings import Settings

_SMALLEST_LITTER = 16


@dataclass(frozen=True)
class Standing:
    """A generation makes a new one and leaves the old alone, so an interruption always finds a whole one."""

    generation: int = 0
    matches: int = 0
    seconds: float = 0.0
    population: Population[Genome] = field(default_factory=Population)
    challengers: Population[Genome] = field(default_factory=Population)  # empty outside their turn
    champion: Genome = None
    crowned: int = 0  # the champion's generation
    champion_score: float = 0.0  # against the fixed opponents
    records: tuple[float, ...] = ()  # the champion's recent scores against each fixed opponent
    challenger_records: tuple[float, ...] = ()  # the same for the challengers' leader; empty outside their turn
    hall: Hall = ()
    pupil: Genome = None  # a hunter or its descendant, whose line has further spells to come
    schooling: int = 0  # the spells that its line has had

    @property
    def former_champions(self) -> list[Genome]:
        return [famous.genome for famous in self.hall if famous.was_champion and famous.genome != self.champion]

    @property
    def fitness(self) -> list[float]:
        """Of the population that has just played, best first."""
        return self.challengers.scores or self.population.scores


class Method:
    """A way of getting from one generation to the next. All its chance comes from the seed and the generation."""

    def __init__(self, settings: Settings, arena: Arena, opponents: Sequence[Entrant], workers: Workers) -> None:
        assert settings.games is not None
        self.settings, self.arena, self.workers = settings, arena, workers
        self.opponents = [lightened(opponent) for opponent in opponents]
        self.brain, self.games = brain_for(settings, arena), settings.games

    def step(self, standing: Standing) -> Standing:
        raise NotImplementedError

    def rng(self, standing: Standing) -> Random:
        return Random(derive_seed("generation", self.settings.seed, standing.generation))

    def nursery(self, species: Species[Genome], matings: Sequence[Mating[Genome]]) -> list[Genome]:
        """Breed on the workers, which would otherwise stand idle."""
        size = max(_SMALLEST_LITTER, math.ceil(len(matings) / self.workers.count))
        litters = [matings[first : first + size] for first in range(0, len(matings), size)]
        return [child for litter in self.workers.map(functools.partial(breed, species), litters) for child in litter]

    def handicaps(self, genomes: Sequence[Genome]) -> Array:
        """What makes the shorter of two equal sets win."""
        return np.array([self.settings.brevity * self.brain.size(genome) for genome in genomes])


def points(goals: Array) -> Array:
    """A match from 0 to 1: 0.5 a draw, 0.7 a win by one, 0.83 by three. Margins tell more than wins alone do."""
    margin = goals[..., 0] - goals[..., 1]
    earned: Array = 0.5 + 0.5 * margin / (np.abs(margin) + 1.5)
    return earned
