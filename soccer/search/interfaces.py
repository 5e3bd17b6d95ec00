"""What a search method is handed: a representation that makes candidates, and an evaluator that plays them."""

from collections.abc import Sequence
from random import Random
from typing import Annotated, Any, NamedTuple, Protocol

from pydantic import PlainSerializer, PlainValidator

from soccer.jit import Array
from soccer.teams.program import Entrant, Origin, TeamFile

# A candidate team: it can play, and compares by value. A checkpoint passes in how to write and read one.
Genome = Annotated[
    Any,
    PlainSerializer(lambda genome, info: None if genome is None else info.context(genome)),
    PlainValidator(lambda data, info: None if data is None else info.context(data)),
]


class Context(NamedTuple):
    """What the operators may know of the population that they breed."""

    readings: Array | None = None  # from its recent play
    age: int = 0  # generations since it was founded


class Representation(Protocol):
    uses_readings: bool

    def draw(self, rng: Random) -> Genome: ...

    def cross(self, mother: Genome, father: Genome, rng: Random, context: Context) -> Genome: ...

    def mutate(self, genome: Genome, rng: Random, context: Context) -> Genome: ...

    def perturb(
        self, genome: Genome, donors: Sequence[Genome], count: int, rng: Random, context: Context
    ) -> list[Genome]:
        """Founders that keep much of a team, but are too unlike it to slide straight back. Donors may give parts."""

    def penalties(self, genomes: Sequence[Genome], context: Context) -> Array:
        """In fitness: for size and, given readings, for a way of playing that is known to lead nowhere."""

    def tidied(self, genome: Genome, readings: Array) -> Genome:
        """Without the parts that it has no use for in these readings."""

    def to_file(self, genome: Genome, name: str, origin: Origin | None) -> TeamFile: ...

    def from_file(self, team: TeamFile) -> Genome | None:
        """None if the team is of another kind."""


class Results(NamedTuple):
    """By team, pairing and side. `fitness` is what selection goes by; `scores` count a win 1 and a draw 0.5."""

    fitness: Array
    scores: Array


class Evaluator(Protocol):
    @property
    def has_own_fitness(self) -> bool:
        """Whether fitness is a user's, and so need not go with winning."""

    def play(
        self, teams: Sequence[Entrant], opponents: Sequence[Entrant], pairings: Sequence[tuple[int, int]]
    ) -> Results:
        """Every team plays each pairing (an opponent's index and a seed) at home and away."""

    def readings(self, games: Sequence[tuple[Entrant, Entrant, int]], most: int) -> Array:
        """What the first of each (team, opponent, seed) senses: up to `most` with the ball, twice that without."""
