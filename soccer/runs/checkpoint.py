"""A run's state as gzipped JSON. The checksum in gzip shows damage."""

import functools
import gzip
import json
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, ClassVar, Literal

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError

from soccer.formats import documents, limits
from soccer.formats.errors import SoccerError
from soccer.formats.fields import Count, Document, Table
from soccer.formats.syntax import located
from soccer.runs.history import Generation
from soccer.search.interfaces import Genome
from soccer.search.method import State
from soccer.teams.kinds import team_from_data
from soccer.teams.program import TeamFile

TeamData = dict[str, Any]
_adapter: Callable[[Any], TypeAdapter[State]] = functools.cache(TypeAdapter)


class DamagedError(SoccerError):
    """The file is cut short or corrupt, so an older one may serve."""


class _Population(Table):
    members: list[TeamData]
    scores: list[float]


class Checkpoint(Document):
    """The keys that all methods share. Any others are the fields of the method's own `State`."""

    model_config = ConfigDict(extra="allow")

    newest_format: ClassVar[int] = 4

    kind: Literal["checkpoint"] = "checkpoint"
    generation: Count = 0
    population: _Population
    champion: TeamData | None = None
    provenance: dict[str, Any] = Field(default_factory=dict)
    unwritten: tuple[Generation, ...] = ()  # rows that history.csv would not take

    @classmethod
    def of(cls, state: State, to_file: Callable[[Genome], TeamFile], **keys: Any) -> "Checkpoint":
        data = _adapter(type(state)).dump_python(state, context=lambda g: _team_data(to_file(g)))
        return cls(format=cls.newest_format, **data, **keys)

    @classmethod
    def of_founders(cls, teams: Sequence[TeamFile]) -> "Checkpoint":
        return cls(population=_Population(members=[_team_data(team) for team in teams], scores=[]))

    def state(self, kind: type[State], from_file: Callable[[TeamFile], Genome], source: str) -> State:
        try:
            return _adapter(kind).validate_python(
                self.model_dump(), context=lambda t: from_file(team_from_data(t, source))
            )
        except ValidationError as error:
            raise SoccerError(f"{source}: checkpoint: {located(*documents.first_fault(error))}") from None

    def teams(self, source: str) -> list[TeamFile]:
        """The champion, each line's latest team, and then the population, best first."""
        extra = self.model_extra or {}
        lines = filter(None, (extra.get("main"), *extra.get("islands", ())))
        members = [*(line["team"] for line in lines if line["team"]), *self.population.members]
        first = [] if self.champion is None else [self.champion]
        return [team_from_data(data, source) for data in [*first, *(m for m in members if m != self.champion)]]

    def to_bytes(self) -> bytes:
        return gzip.compress(self.model_dump_json().encode(), compresslevel=3, mtime=0)


def _team_data(team: TeamFile) -> TeamData:
    return team.model_dump(mode="json", exclude_none=True)


def read_checkpoint(path: Path) -> Checkpoint:
    try:
        with gzip.open(path) as file:
            text = file.read(limits.UNPACKED_BYTES + 1)
        if len(text) > limits.UNPACKED_BYTES:
            raise SoccerError(f"{path}: it unpacks to more than the limit of {limits.UNPACKED_BYTES // 10**6} MB")
        data = json.loads(text)
    except (OSError, EOFError, zlib.error, json.JSONDecodeError, UnicodeDecodeError, RecursionError) as error:
        raise DamagedError(f"{path} is {'damaged' if path.exists() else 'missing'}") from error
    documents.refuse_newer_format(data, Checkpoint, str(path))
    try:
        return documents.validated(Checkpoint, data, str(path))
    except SoccerError as error:
        raise DamagedError(f"{path} is damaged") from error
