"""What every kind of team provides: a kernel and the numbers that it runs on."""

import json
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, NamedTuple, Protocol, runtime_checkable

import numpy as np
from pydantic import Field, field_validator

from soccer.formats.fields import Count, Document, Name, Table, one_of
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
    game_version: Count | None = None
    settings: dict[str, Any] | None = None

    @field_validator("settings")
    @classmethod
    def _can_be_written(cls, settings: Any) -> Any:
        try:
            json.dumps(settings, allow_nan=False, ensure_ascii=False).encode()
        except (TypeError, ValueError):
            raise ValueError("it holds NaN or something else that JSON cannot; remove that") from None
        return settings


class TeamFile(Document):
    """A team file. Subclasses are the kinds that `soccer.teams.references` lists."""

    usually_json: ClassVar[bool] = True

    name: Name = "team"
    origin: Annotated[Origin | None, Field(repr=False)] = None

    @property
    def game_version(self) -> int | None:
        return self.origin.game_version if self.origin else None

    def model_post_init(self, context: Any) -> None:
        """A team is of the oldest format that can hold it, whichever it states."""
        vars(self)["format"] = 2 if self.needs_format_2() else 1

    def needs_format_2(self) -> bool:
        return False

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
