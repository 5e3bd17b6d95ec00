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


class Numbers(NamedTuple):
    """A genome's numbers. A change of one `step` matters about as much in each."""

    values: Array
    steps: Array
    lows: Array
    highs: Array


class Representation(Protocol):
    """Where an operator takes `readings`, they are from recent play, and may be left out."""

    uses_readings: bool

    def draw(self, rng: Random) -> Genome: ...

    def cross(self, mother: Genome, father: Genome, rng: Random, readings: Array | None) -> Genome: ...

    def mutate(self, genome: Genome, rng: Random, readings: Array | None) -> Genome: ...

    def grown(self, genome: Genome, rng: Random, readings: Array) -> Genome:
        """One that plays the same, but has more numbers to tune, if there is room."""

    def numbers(self, genome: Genome) -> Numbers: ...

    def with_numbers(self, genome: Genome, values: Array) -> list[Genome]:
        """A genome for each row of values, which are rounded and kept within their ranges."""

    def penalties(self, genomes: Sequence[Genome]) -> Array:
        """In fitness, for size."""

    def tidied(self, genome: Genome, readings: Array) -> Genome:
        """Without the parts that it has no use for in these readings."""

    def to_file(self, genome: Genome, name: str, origin: Origin | None) -> TeamFile: ...

    def from_file(self, team: TeamFile) -> Genome | None:
        """None if the team is of another kind."""


class Results(NamedTuple):
    """`fitness` is what selection goes by; `scores` count a win 1 and a draw 0.5."""

    fitness: Array
    scores: Array


class Evaluator(Protocol):
    @property
    def has_own_fitness(self) -> bool:
        """Whether fitness is a user's, and so need not go with winning."""

    def play(self, teams: Sequence[Entrant], opponents: Sequence[Entrant], fixtures: Array) -> Results:
        """The last axis of `fixtures` is a team's index, an opponent's, a seed, and the team's side."""

    def readings(self, games: Sequence[tuple[Entrant, Entrant, int]], most: int) -> Array:
        """What the first of each (team, opponent, seed) senses: up to `most` with the ball, twice that without."""
