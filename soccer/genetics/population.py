"""One population behind ask and tell, for any species of genome."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Generic, Protocol, TypeVar

from soccer.genetics.selection import roulette, tournament

Genome = TypeVar("Genome")
_UNMUTATED = 0.3  # share of new crosses left as they are: most mutations harm, and would hide a good cross


class Species(Protocol[Genome]):
    def draw(self, rng: Random) -> Genome: ...

    def cross(self, mother: Genome, father: Genome, rng: Random) -> Genome: ...

    def mutate(self, genome: Genome, rng: Random) -> Genome: ...


Mating = tuple[Genome, Genome, int]  # with a seed of its own, so that children can be bred anywhere, in any order
Nursery = Callable[[Species[Genome], Sequence[Mating[Genome]]], list[Genome]]


def breed(species: Species[Genome], matings: Sequence[Mating[Genome]]) -> list[Genome]:
    children = []
    for mother, father, seed in matings:
        rng = Random(seed)
        child = mother if mother == father else species.cross(mother, father, rng)
        is_new = child not in (mother, father)
        children.append(child if is_new and rng.random() < _UNMUTATED else species.mutate(child, rng))
    return children


@dataclass(frozen=True)
class Breeding:
    size: int
    elites: int  # the best go on unchanged, to be scored afresh; 0 is comma survival
    parents: int  # how many of the best may breed
    selection: str
    tournament_size: int
    crossover_rate: float


@dataclass
class Population(Generic[Genome]):
    """`members` are best first. Until the first `tell` they are founders, and have no `scores`."""

    members: list[Genome] = field(default_factory=list)
    scores: list[float] = field(default_factory=list)

    def ask(
        self, species: Species[Genome], breeding: Breeding, rng: Random, nursery: Nursery[Genome] = breed
    ) -> list[Genome]:
        """The candidates of the next generation. Nothing changes until `tell`."""
        if not self.members:
            return [species.draw(rng) for _ in range(breeding.size)]
        kept = self.members[: breeding.elites if self.scores else breeding.size]
        matings = []
        for _ in range(breeding.size - len(kept)):
            mother = self._parent(breeding, rng)
            father = self._parent(breeding, rng) if rng.random() < breeding.crossover_rate else mother
            matings.append((mother, father, rng.getrandbits(62)))
        return kept + nursery(species, matings)

    def tell(self, candidates: Sequence[Genome], scores: Sequence[float]) -> None:
        ranked = sorted(zip(scores, candidates, strict=True), key=lambda pair: -pair[0])
        self.scores, self.members = [score for score, _ in ranked], [member for _, member in ranked]

    def _parent(self, breeding: Breeding, rng: Random) -> Genome:
        scores = self.scores[: breeding.parents]
        if not scores:
            return rng.choice(self.members)
        if breeding.selection == "roulette":
            return self.members[roulette(scores, rng)]
        return self.members[tournament(scores, breeding.tournament_size, rng)]
