"""What a search method is handed: a representation, which makes candidates."""

from collections.abc import Hashable, Sequence
from random import Random
from typing import Annotated, Any, NamedTuple, Protocol

from pydantic import PlainSerializer, PlainValidator

from soccer.jit import Array
from soccer.teams.program import Origin, TeamFile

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
    parts: Array  # the index of the part that each belongs to


class Representation(Protocol):
    """Where an operator takes `readings`, they are from recent play, and may be left out."""

    uses_readings: bool
    is_blank: bool  # it draws on no patterns
    most_parts: int  # 0 if its structure is fixed

    def without_patterns(self) -> "Representation": ...

    def draw(self, rng: Random) -> Genome: ...

    def cross(self, mother: Genome, father: Genome, rng: Random, readings: Array | None) -> Genome: ...

    def mutate(self, genome: Genome, rng: Random, readings: Array | None) -> Genome: ...

    def restructured(self, genome: Genome, rng: Random, readings: Array | None) -> Genome:
        """With one change of its parts, which may pay only once it is tuned."""

    def offshoots(self, genome: Genome, count: int, rng: Random) -> list[Genome]:
        """Ways to make one large change, which can pay only once all else is tuned to it. There may be none."""

    def parts(self, genome: Genome) -> Sequence[Hashable]:
        """Such as rules. Its numbers go by part, in order."""

    def with_parts(self, genome: Genome, parts: Sequence[Any]) -> Genome: ...

    def conformed(self, genome: Genome) -> Genome:
        """With whatever every genome of the run must keep."""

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
