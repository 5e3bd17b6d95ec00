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
from soccer.game.state import Side
from soccer.game.vocabulary import NO_RULE
from soccer.jit import as_array, dtype_of, entry_address, helper, new, record_at, uniform
from soccer.teams.nets.neural import Net, NeuralTeam, decide_side
from soccer.teams.program import SIDE, Program, Seat, TeamFile, as_bytes
from soccer.teams.rules.matcher import Rules, decide
from soccer.teams.rules.schema import RuleSet

_MOST_TEAMS = 16


class _Playlist:
    ticks: int
    count: int
    offsets: Annotated[list[int], _MOST_TEAMS]
    edges: Annotated[list[float], _MOST_TEAMS]  # the running total of the weights


class _Memory:
    """A net's own memory follows it."""

    playing: int


_PLAYLIST, _MEMORY = dtype_of(_Playlist), dtype_of(_Memory)
_MEMORY_BYTES = _MEMORY.itemsize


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
        playlist.offsets[: len(tables)] = np.cumsum([_PLAYLIST.itemsize, *map(len, tables[:-1])]).tolist()
        playlist.edges[: len(tables)] = np.cumsum(self.weights).tolist()
        entry = entry_address(_rules_entry if isinstance(self.teams[0], Rules) else _nets_entry)
        memory = as_bytes(as_array(new(_Memory)), programs[0].memory)
        cues = functools.reduce(operator.or_, (program.cues for program in programs))
        return Program(entry, as_bytes(as_array(playlist), *tables), memory, cues)


@helper
def _playing(parameters: int, memory_address: int, side: Side) -> int:
    """The address of the parameters of the team that plays now."""
    playlist: _Playlist = record_at(parameters, _PLAYLIST)
    memory: _Memory = record_at(memory_address, _MEMORY)
    if side.first == 0 and side.tick % playlist.ticks == 0:
        luck, memory.playing = uniform(side.rng) * playlist.edges[playlist.count - 1], 0
        while memory.playing < playlist.count - 1 and luck >= playlist.edges[memory.playing]:
            memory.playing += 1
    return parameters + playlist.offsets[memory.playing]


def _rules_entry(parameters: int, memory: int, side_address: int, log: int) -> None:
    side: Side = record_at(side_address, SIDE)
    tables = _playing(parameters, memory, side)
    for role in range(side.first, side.bots):
        decide(tables, side.readings[role], side.orders[role])
        side.orders[role].rule = NO_RULE  # an index would not say into which set


def _nets_entry(parameters: int, memory: int, side_address: int, log: int) -> None:
    side: Side = record_at(side_address, SIDE)
    decide_side(_playing(parameters, memory, side), memory + _MEMORY_BYTES, side)
