"""What every kind of team provides: a kernel and the numbers that it runs on."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, NamedTuple, Protocol, Self

import numpy as np
from pydantic import Field, SerializeAsAny, WrapValidator, field_validator

from soccer.formats import documents, limits
from soccer.formats.fields import Count, Document, Name, Table, one_of, to_name
from soccer.formats.names import squashed
from soccer.game.arena import Arena, side_sizes
from soccer.game.senses import BASIC_BITS, SENSES
from soccer.game.sides import RawOrder, Side
from soccer.game.vocabulary import NO_HEADING, NO_RULE, STEPS
from soccer.jit import Array, Floats, Ints, Mask, clear, helper, uniform, where
from soccer.teams.interface import Contestant

DRAWS_A_BOT = 32  # in a tick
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
    One that is `on_lanes` gets the wide `Side` and no log, and writes only in the lanes where it is `playing`.
    """

    entry: int
    parameters: Array
    memory: Array = EMPTY
    wanted: int = BASIC_BITS  # the senses that it reads, as `sense_bits` gives them
    on_lanes: bool = False


class Entrant(Protocol):
    """Whatever can play: a `Contestant`, or a genome."""

    def program(self, seat: Seat | None) -> Program:
        """With no seat, roles are the team's own and the arena is the standard one."""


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


class TeamFile(Document, Contestant):
    """A team file. Subclasses are the kinds that `soccer.teams.kinds` lists."""

    usually_json: ClassVar[bool] = True
    newest_format: ClassVar[int] = 3
    sort: ClassVar[str]  # in a phrase

    name: Name = "team"
    origin: Annotated[Origin | None, Field(repr=False)] = None
    arena: Annotated[SerializeAsAny[Arena | Name], WrapValidator(_arena)] | None = Field(
        None, repr=False, description="The arena that it was made for: whole, a built-in name, or a file beside it"
    )

    @property
    def own_arena(self) -> Arena | str | None:
        return self.arena

    def about(self, arena: Arena) -> str:
        return self.sort

    def renamed(self, name: str) -> Self:
        return self.model_copy(update={"name": name})

    def document(self, purpose: str) -> Self:
        return self

    def identity(self) -> object:
        return self.model_dump(mode="json", exclude_defaults=True)

    def as_files(self, stem: str) -> tuple[str, Mapping[str, str]]:
        return f"{stem}.json", {f"{stem}.json": documents.to_json(self)}


@helper
def chance(side: Side, role: Ints, number: int) -> Floats:
    """One of a bot's draws in this tick, from 0 to 1."""
    return uniform(side.seed, (side.tick * limits.TEAM_SIZE + role) * DRAWS_A_BOT + number)


@helper
def command(order: RawOrder, actions: Ints, toward: int, turn: Ints, lanes: Mask) -> None:
    """A full-power order that no rule stands behind."""
    clear(order, lanes)
    order.actions, order.toward = where(lanes, actions, order.actions), where(lanes, toward, order.toward)
    order.turn, order.power = where(lanes, turn, order.turn), where(lanes, STEPS, order.power)
    order.rule = where(lanes, NO_RULE, order.rule)


@helper
def wait(order: RawOrder) -> None:
    command(order, 0, NO_HEADING, 0, True)


def as_bytes(*arrays: Array) -> Array:
    """Arrays end to end, as parameters or memory. Each must be a multiple of 8 bytes long to stay aligned."""
    return np.concatenate([array.reshape(-1).view(np.uint8) for array in arrays])
