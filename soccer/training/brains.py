"""What a run needs of a kind of genome, and which kind each `--brain` means."""

from collections.abc import Sequence
from random import Random
from typing import Any, Protocol

from soccer.base.arena import Arena, side_sizes
from soccer.base.records import Array
from soccer.controllers.nets.neural import NetSpecies
from soccer.controllers.program import Controller, Origin
from soccer.controllers.rules.classic import ClassicSpecies
from soccer.controllers.rules.genome import RuleSpecies
from soccer.genetics.population import Species
from soccer.training.settings import Settings

Genome = Any  # each is `Compiled`, and compares by value


class Brain(Species[Genome], Protocol):
    uses_situations: bool
    situations: Array | None  # readings from recent play
    age: int  # generations since the population being bred was founded

    def dead_ends(self, genomes: Sequence[Genome]) -> Array:
        """Handicaps in races, never for the title, for a way of playing that is known to lead nowhere."""

    def remade(self, genome: Genome, donors: Sequence[Genome], count: int, rng: Random) -> list[Genome]:
        """Founders that keep much of a team, but are too unlike it to slide straight back. Donors may give parts."""

    def size(self, genome: Genome) -> int:
        """What `brevity` is charged on."""

    def document(self, genome: Genome, name: str, origin: Origin | None) -> Controller: ...

    def adopt(self, team: Controller) -> Genome | None: ...


def brain_for(settings: Settings, arena: Arena) -> Brain:
    assert settings.max_rules is not None and settings.mutation_rate is not None
    if settings.brain == "neural":
        size = max(side_sizes(arena))
        return NetSpecies(size, settings.hidden, settings.mutation_rate, settings.sigma, settings.eta)
    species = ClassicSpecies if settings.brain == "classic" else RuleSpecies
    return species(arena, settings.max_rules, settings.mutation_rate)
