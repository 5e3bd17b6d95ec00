"""What every kind of team provides: a kernel and the numbers that it runs on."""

import json
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, NamedTuple, Protocol, runtime_checkable

import numpy as np
from pydantic import Field, SerializeAsAny, WrapValidator, field_validator

from soccer.formats.fields import Count, Document, Name, Table, one_of, to_name
from soccer.formats.names import squashed
from soccer.game.arena import Arena, side_sizes
from soccer.game.senses import SENSES
from soccer.game.state import Command, Log, Side
from soccer.game.vocabulary import NO_HEADING, NO_RULE, Team
from soccer.jit import Array, call, dtype_of, helper, kernel

SIDE, LOG = dtype_of(Side), dtype_of(Log)
SenseName = Annotated[str, one_of(SENSES)]
SenseNames = Annotated[tuple[SenseName, ...], Field(min_length=1, max_length=len(SENSES))]
EMPTY = np.zeros(0, np.uint8)


@dataclass(frozen=True)
class Seat:
    """Where a team is about to play. `side` is 0 at home and 1 away."""

    arena: Arena
    side: int

    @property
    def size(self) -> int:
        return side_sizes(self.arena)[self.side]


@dataclass(frozen=True, kw_only=True)
class MatchInfo:
    """What a team's `start` is told. `side` is "home" or "away"; `team_size` counts its own bots."""

    seed: int
    arena: Arena
    side: str
    team_size: int


class Program(NamedTuple):
    """A team, ready for the match loop.

    `entry` is a C function of four addresses: the parameters, which it must not change; its memory, which each
    match gets a fresh copy of; its `Side`, where it writes an order for each reading; and the referee's `Log`.
    """

    entry: int
    parameters: Array
    memory: Array = EMPTY
    cues: int = 0  # the bits of those that it reads


@runtime_checkable
class Compiled(Protocol):
    """A team file or a genome: anything that plays on the compiled path."""

    def program(self, seat: Seat | None) -> Program:
        """With no seat, roles are the team's own and the arena is the standard one."""


Entrant = Compiled | Team  # whatever can play
Pointers = tuple[int, int, int]  # a running program's entry, parameters and memory


class Origin(Table):
    """How a team was made: enough to make it again."""

    seed: Count | None = None
    generation: Count | None = None
    settings: dict[str, Any] | None = None

    @field_validator("settings")
    @classmethod
    def _can_be_written(cls, settings: Any) -> Any:
        try:
            json.dumps(settings, allow_nan=False, ensure_ascii=False).encode()
        except (TypeError, ValueError):
            raise ValueError("it holds NaN or something else that JSON cannot; remove that") from None
        return settings


def _arena(value: Any, _: object) -> Any:
    if isinstance(value, dict) and "name" not in map(squashed, map(str, value)):
        value = {"name": "custom", **value}
    return Arena.model_validate(value) if isinstance(value, dict | Arena) else to_name(value)


class TeamFile(Document):
    """A team file. Subclasses are the kinds that `soccer.teams.kinds` lists."""

    usually_json: ClassVar[bool] = True
    newest_format: ClassVar[int] = 3

    name: Name = "team"
    origin: Annotated[Origin | None, Field(repr=False)] = None
    arena: Annotated[SerializeAsAny[Arena | Name], WrapValidator(_arena)] | None = Field(
        None, repr=False, description="The arena that it was made for: whole, a built-in name, or a file beside it"
    )

    def program(self, seat: Seat | None) -> Program:
        raise NotImplementedError


@kernel
def run_program(pointers: Pointers, side: int, log: int) -> None:
    entry, parameters, memory = pointers
    call(entry, (parameters, memory, side, log))


@helper
def command(order: Command, actions: int, toward: int, turn: int) -> None:
    """A full-power order that no rule stands behind."""
    order.actions, order.toward, order.turn, order.power, order.rule = actions, toward, turn, 1.0, NO_RULE
    order.pass_to = 0


@helper
def wait(order: Command) -> None:
    command(order, 0, NO_HEADING, 0)


def as_bytes(*arrays: Array) -> Array:
    """Arrays end to end, as parameters or memory. Each must be a multiple of 8 bytes long to stay aligned."""
    return np.concatenate([array.reshape(-1).view(np.uint8) for array in arrays])
