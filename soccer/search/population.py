"""A population, and how its next generation is bred."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Annotated, Self

from pydantic import Field

from soccer.formats import limits
from soccer.formats.fields import AS_WHOLE, Share, Table, one_of
from soccer.jit import Array
from soccer.search.interfaces import Genome, Representation

_UNMUTATED = 0.3  # share of new crosses left as they are: most mutations harm, and would hide a good cross

Members = Annotated[int, Field(ge=1, le=limits.POPULATION), AS_WHOLE]


class Breeding(Table):
    """The settings that all methods share."""

    population: Annotated[int, Field(ge=2, le=limits.POPULATION), AS_WHOLE] = 64
    elites: Members = 4  # the best go on unchanged, to be scored afresh
    parents: Members = limits.POPULATION  # how many of the best may breed
    survival: Annotated[str, one_of(("plus", "comma"))] = "plus"
    selection: Annotated[str, one_of(("tournament", "roulette"))] = "tournament"
    tournament_size: Members = 2
    crossover_rate: Share = 0.9
    mutation_rate: Share = 0.06
    games: Annotated[int, Field(ge=2, le=1000, multiple_of=2), AS_WHOLE] = 16

    @property
    def survivors(self) -> int:
        return self.elites if self.survival == "plus" else 0


def tournament(scores: Sequence[float], size: int, rng: Random) -> int:
    """The best of `size` members drawn at random."""
    return max((rng.randrange(len(scores)) for _ in range(size)), key=scores.__getitem__)


def roulette(scores: Sequence[float], rng: Random) -> int:
    """A member drawn in proportion to its lead over the worst, so scores may be negative, zero or all equal."""
    worst, best = min(scores), max(scores)
    floor = (best - worst) / len(scores) or 1.0  # leaves the worst a small chance
    return rng.choices(range(len(scores)), [score - worst + floor for score in scores])[0]


@dataclass(frozen=True)
class Population:
    """`members` are best first. Founders have no `scores` yet, and the first is the mother of all."""

    members: list[Genome] = field(default_factory=list)
    scores: list[float] = field(default_factory=list)

    @classmethod
    def ranked(cls, candidates: Sequence[Genome], scores: Sequence[float]) -> Self:
        ranked = sorted(zip(scores, candidates, strict=True), key=lambda pair: -pair[0])
        return cls([member for _, member in ranked], [score for score, _ in ranked])

    def candidates(
        self,
        representation: Representation,
        breeding: Breeding,
        rng: Random,
        readings: Array | None,
    ) -> list[Genome]:
        """The survivors and the offspring."""
        if not self.members:
            return [representation.draw(rng) for _ in range(breeding.population)]
        bred = self.members[: breeding.survivors] if self.scores else self.members[:1]
        while len(bred) < breeding.population:
            mother = self._parent(breeding, rng) if self.scores else self.members[0]
            father = self._parent(breeding, rng) if rng.random() < breeding.crossover_rate else mother
            child = mother if mother == father else representation.cross(mother, father, rng, readings)
            is_spared = child not in (mother, father) and rng.random() < _UNMUTATED
            bred.append(child if is_spared else representation.mutate(child, rng, readings))
        return bred

    def _parent(self, breeding: Breeding, rng: Random) -> Genome:
        scores = self.scores[: breeding.parents]
        if not scores:
            return rng.choice(self.members)
        if breeding.selection == "roulette":
            return self.members[roulette(scores, rng)]
        return self.members[tournament(scores, breeding.tournament_size, rng)]
