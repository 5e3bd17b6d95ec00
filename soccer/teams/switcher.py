"""A team that draws among other teams: as the match goes or, as a playbook, once for each match."""

import functools
import operator
from collections.abc import Sequence
from typing import Annotated, Any, Literal, NamedTuple, Self

import numpy as np
from pydantic import Field, SerializeAsAny, WrapValidator, model_validator

from soccer.formats import limits
from soccer.formats.fields import MisplacedError, Share
from soccer.formats.names import squashed
from soccer.game.arena import Arena, Duration, in_ticks
from soccer.game.sides import Side
from soccer.game.vocabulary import NO_RULE
from soccer.jit import (
    Ints,
    Record,
    as_array,
    dtype_of,
    entry_address,
    lanes_at,
    new,
    new_array,
    record_at,
    some,
    where,
)
from soccer.teams.nets import neural
from soccer.teams.nets.neural import Net, NeuralTeam
from soccer.teams.program import Program, Seat, TeamFile, as_bytes, chance
from soccer.teams.rules import matcher
from soccer.teams.rules.matcher import Rules
from soccer.teams.rules.schema import RuleSet

_MOST_TEAMS = 16


class _Playlist(Record):
    of_nets: bool
    ticks: int
    count: int
    offsets: Annotated[list[int], _MOST_TEAMS]
    edges: Annotated[list[float], _MOST_TEAMS]  # the running total of the weights, up to 1


class _Memory(Record):
    """Its teams' scratch space follows it."""

    playing: Ints


_MEMORY_BYTES = dtype_of(_Memory, wide=True).itemsize


def _member(data: Any, _: object) -> TeamFile:
    is_net = isinstance(data, NeuralTeam) or (isinstance(data, dict) and "layers" in map(squashed, map(str, data)))
    return (NeuralTeam if is_net else RuleSet).model_validate(data)


Member = Annotated[SerializeAsAny[RuleSet | NeuralTeam], WrapValidator(_member)]


class Switcher(TeamFile):
    """Every `seconds` it draws one of its teams, which are all rule sets or all nets: evenly, or by `weights`."""

    kind: Literal["switcher"] = "switcher"
    seconds: Duration = 10
    weights: Annotated[tuple[Share, ...], Field(max_length=_MOST_TEAMS)] | None = None
    teams: Annotated[tuple[Member, ...], Field(min_length=1, max_length=_MOST_TEAMS, fail_fast=True)]

    @model_validator(mode="after")
    def _teams_fit(self) -> Self:
        if self.weights is not None and (len(self.weights) != len(self.teams) or not any(self.weights)):
            raise MisplacedError(f"give a weight for each of the {len(self.teams)} teams, not all 0", "weights")
        if len({team.kind for team in self.teams}) > 1:
            raise MisplacedError("give rule sets or nets, not both", "teams")
        return self

    def genome(self) -> "SwitcherGenome":
        teams = tuple(team.genome() if isinstance(team, RuleSet) else Net(*team.genome()) for team in self.teams)
        return SwitcherGenome(teams, in_ticks(self.seconds), self.weights or (1,) * len(teams))

    def program(self, seat: Seat | None) -> Program:
        return self.genome().program(seat)


def playbook(teams: Sequence[TeamFile], weights: Sequence[float], arena: Arena) -> Switcher:
    return Switcher.model_validate(
        {"name": "playbook", "seconds": limits.MATCH_SECONDS, "weights": weights, "teams": teams, "arena": arena}
    )


class SwitcherGenome(NamedTuple):
    teams: tuple[Rules | Net, ...]
    ticks: int
    weights: tuple[float, ...]

    def program(self, seat: Seat | None) -> Program:
        programs, playlist = [team.program(seat) for team in self.teams], new(_Playlist)
        tables = [np.pad(program.parameters, (0, -len(program.parameters) % 8)) for program in programs]
        playlist.ticks, playlist.count = self.ticks, len(tables)
        playlist.offsets[: len(tables)] = np.cumsum([dtype_of(_Playlist).itemsize, *map(len, tables[:-1])]).tolist()
        playlist.edges[: len(tables)] = (np.cumsum(self.weights) / sum(self.weights)).tolist()
        playlist.of_nets = isinstance(self.teams[0], Net)
        memory = as_bytes(new_array(_Memory, wide=True), programs[0].memory)
        wanted = functools.reduce(operator.or_, (program.wanted for program in programs))
        return Program(entry_address(_entry), as_bytes(as_array(playlist), *tables), memory, wanted, on_lanes=True)


def _entry(parameters: int, memory_address: int, side_address: int, log: int) -> None:
    side, playlist = lanes_at(side_address, Side), record_at(parameters, _Playlist)
    memory, lanes = lanes_at(memory_address, _Memory), side.playing
    if side.first == 0 and side.tick % playlist.ticks == 0:
        memory.playing = 0
        for team in range(playlist.count - 1):
            memory.playing += chance(side, 0, 0) >= playlist.edges[team]
    for team in range(playlist.count):
        side.playing = lanes & (memory.playing == team)
        if some(side.playing) and playlist.of_nets:
            neural.decide_side(parameters + playlist.offsets[team], memory_address + _MEMORY_BYTES, side)
        elif some(side.playing):
            matcher.decide_side(parameters + playlist.offsets[team], memory_address + _MEMORY_BYTES, side)
    for role in range(side.first, side.bots):  # an index would not say into which set
        side.orders[role].rule = where(lanes, NO_RULE, side.orders[role].rule)
