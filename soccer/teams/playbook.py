"""A team that draws among other teams: as the match goes, or at each kick-off. Its file's kind is "switcher"."""

import functools
import operator
from collections.abc import Sequence
from typing import Annotated, Any, Literal, NamedTuple, Self

import numpy as np
from pydantic import Field, SerializeAsAny, WrapValidator, model_validator

from soccer.formats import limits
from soccer.formats.fields import MisplacedError, Share, one_of
from soccer.formats.names import squashed
from soccer.formats.words import counted
from soccer.game.arena import Arena
from soccer.game.arena_tables import Duration
from soccer.game.keys import in_ticks
from soccer.game.senses import flag_bit
from soccer.game.sides import Side, has_flag
from soccer.game.vocabulary import NO_RULE
from soccer.jit import Ints, Record, as_array, dtype_of, entry_address, lanes_at, new, new_array, record_at, some, where
from soccer.teams.interface import Contestant
from soccer.teams.nets import neural
from soccer.teams.nets.neural import Net, NeuralTeam
from soccer.teams.program import Program, Seat, TeamFile, as_bytes, chance
from soccer.teams.rules import matcher
from soccer.teams.rules.matcher import Rules
from soccer.teams.rules.schema import RuleSet

_MOST_TEAMS = 16
_KICK_OFF = flag_bit("kick_off")


class Draws(Record):
    of_nets: bool
    at_kick_off: bool
    ticks: int
    count: int
    offsets: Annotated[list[int], _MOST_TEAMS]
    first_rules: Annotated[list[int], _MOST_TEAMS]  # where each team's begin, with all of them end to end
    edges: Annotated[list[float], _MOST_TEAMS]  # the running total of the weights, up to 1


class _Memory(Record):
    """Its teams' scratch space follows it."""

    playing: Ints
    kicked_off: Ints  # the cue, a tick ago


MEMORY_BYTES = dtype_of(_Memory, wide=True).itemsize


def _member(data: Any, _: object) -> TeamFile:
    is_net = isinstance(data, NeuralTeam) or (isinstance(data, dict) and "layers" in map(squashed, map(str, data)))
    return (NeuralTeam if is_net else RuleSet).model_validate(data)


Member = Annotated[SerializeAsAny[RuleSet | NeuralTeam], WrapValidator(_member)]


class Playbook(TeamFile):
    """Every `seconds` it draws one of its teams, which are all rule sets or all nets: evenly, or by `weights`."""

    kind: Literal["switcher"] = "switcher"
    seconds: Duration = 10
    redraw: Annotated[str, one_of(("kick_off",))] | None = Field(None, description="When else it draws")
    weights: Annotated[tuple[Share, ...], Field(max_length=_MOST_TEAMS)] | None = None
    teams: Annotated[tuple[Member, ...], Field(min_length=1, max_length=_MOST_TEAMS, fail_fast=True)]

    @model_validator(mode="after")
    def _teams_fit(self) -> Self:
        if self.weights is not None and (len(self.weights) != len(self.teams) or not any(self.weights)):
            raise MisplacedError(f"give {counted(len(self.teams), 'weight')}, one a team, not all 0", "weights")
        if len({team.kind for team in self.teams}) > 1:
            raise MisplacedError("give rule sets or nets, not both", "teams")
        return self

    @property
    def role_count(self) -> int:
        return max(team.role_count for team in self.teams)

    @property
    def own_arena(self) -> Arena | str | None:
        return self.arena or self.teams[0].arena

    @property
    def members(self) -> list[tuple[TeamFile, float]]:
        weights = self.weights or (1,) * len(self.teams)
        return [(team, weight / sum(weights)) for team, weight in zip(self.teams, weights, strict=True)]

    def about(self, arena: Arena) -> str:
        times = [f"every {self.seconds:g} s"] * (self.seconds < arena.match.seconds)
        when = " and ".join(times + ["at each kick-off"] * bool(self.redraw)) or "for each match"
        return f"draws one of its teams {when}"

    def genome(self) -> "PlaybookGenome":
        teams = tuple(team.portable() for team in self.teams)
        return PlaybookGenome(teams, in_ticks(self.seconds), self.weights or (1,) * len(teams), bool(self.redraw))

    def portable(self) -> "PlaybookGenome":
        return self.genome()


def playbook(teams: Sequence[TeamFile], weights: Sequence[float], arena: Arena) -> Playbook:
    draws = {"seconds": limits.MATCH_SECONDS, "redraw": "kick_off", "weights": weights}
    return Playbook.model_validate({"name": "playbook", "teams": teams, "arena": arena, **draws})


def rule_sets(team: Contestant) -> list[RuleSet]:
    """Those whose rules, end to end, the `rule` of a team's orders counts in."""
    return [one.rule_set for one in (team, *(member for member, _ in team.members)) if one.rule_set]


class PlaybookGenome(NamedTuple):
    teams: tuple[Rules | Net, ...]
    ticks: int
    weights: tuple[float, ...]
    at_kick_off: bool = False

    def program(self, seat: Seat | None) -> Program:
        programs, drawing = [team.program(seat) for team in self.teams], new(Draws)
        tables = [np.pad(program.parameters, (0, -len(program.parameters) % 8)) for program in programs]
        drawing.ticks, drawing.count = self.ticks, len(tables)
        drawing.offsets[: len(tables)] = np.cumsum([dtype_of(Draws).itemsize, *map(len, tables[:-1])]).tolist()
        drawing.edges[: len(tables)] = (np.cumsum(self.weights) / sum(self.weights)).tolist()
        drawing.of_nets, drawing.at_kick_off = isinstance(self.teams[0], Net), self.at_kick_off
        counts = [len(team.rules) if isinstance(team, Rules) else 0 for team in self.teams]
        drawing.first_rules[: len(tables)] = np.cumsum([0, *counts[:-1]]).tolist()
        memory = as_bytes(new_array(_Memory, wide=True), programs[0].memory)
        wanted = functools.reduce(operator.or_, (program.wanted for program in programs), _KICK_OFF * self.at_kick_off)
        return Program(
            entry_address(playbook_entry), as_bytes(as_array(drawing), *tables), memory, wanted, on_lanes=True
        )


def playbook_entry(parameters: int, memory_address: int, side_address: int, log: int) -> None:
    side, drawing = lanes_at(side_address, Side), record_at(parameters, Draws)
    memory, lanes = lanes_at(memory_address, _Memory), side.playing
    if side.first == 0:
        kicked_off = where(has_flag(side.readings[0], _KICK_OFF) & drawing.at_kick_off, 1, 0)
        draws = lanes & ((kicked_off > memory.kicked_off) | (side.tick % drawing.ticks == 0))
        memory.kicked_off = where(lanes, kicked_off, memory.kicked_off)
        if some(draws):
            memory.playing = where(draws, 0, memory.playing)
            for team in range(drawing.count - 1):
                memory.playing += draws & (chance(side, 0, 0) >= drawing.edges[team])
    for team in range(drawing.count):
        side.playing = lanes & (memory.playing == team)
        if some(side.playing) and drawing.of_nets:
            neural.decide_side(parameters + drawing.offsets[team], memory_address + MEMORY_BYTES, side)
        elif some(side.playing):
            matcher.decide_side(parameters + drawing.offsets[team], memory_address + MEMORY_BYTES, side)
            for role in range(side.first, side.bots):
                order = side.orders[role]
                order.rule += where(side.playing & (order.rule != NO_RULE), drawing.first_rules[team], 0)
