"""The adaptive team: a net that was taught by a teacher and goes on learning as it plays."""

from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field

from soccer.formats import limits
from soccer.formats.fields import AS_WHOLE, Count, Share, Table
from soccer.game.events import GOAL, PASS_CUT_OUT, SAVE, TACKLE
from soccer.game.senses import BASIC_BITS, cue_bits
from soccer.game.sides import Log, RawReading, Side
from soccer.jit import (
    Array,
    Ints,
    Record,
    address,
    as_array,
    dtype_of,
    entry_address,
    helper,
    kernel,
    new,
    put,
    record_at,
    subroutine,
)
from soccer.teams.choices import give, is_open
from soccer.teams.nets.network import Shape, Workspace, backward, forward, highest, share_out
from soccer.teams.nets.schema import NetFile, Weights
from soccer.teams.program import Program, Seat, as_bytes, chance

REACH = 20  # decisions that a reward or penalty reaches back over
_FADE = 0.95  # of the credit, for each decision further back
_DOUBT = 0.3  # the share of a lesson that goes to the other choices, so that they still get tried


class Rates(Table):
    """Big is a goal; small is the ball won or lost."""

    big_reward: Share = 0.001
    small_reward: Share = 0.0001
    big_penalty: Share = 0.001
    small_penalty: Share = 0.0001


class Schedule(Table):
    """After `interval` rewards and penalties the rates lose the share `cut`. That halves; the interval doubles."""

    lessons: Count = 0
    interval: Annotated[int, Field(ge=1, le=2**60), AS_WHOLE] = 200_000
    cut: Share = 0.5


class _Decision(Record):
    reading: RawReading
    choice: int
    credit: float


class _Trail(Record):
    decisions: Annotated[list[_Decision], REACH]


class _Memory(Record):
    """The weights follow it in memory."""

    exploring: bool
    rates: Annotated[list[float], 4]  # as in `Rates`
    lessons: int
    interval: int
    cut: float
    space: Workspace
    trails: Annotated[list[_Trail], limits.TEAM_SIZE]


_MEMORY_BYTES = dtype_of(_Memory).itemsize


class AdaptiveTeam(NetFile):
    """Every match starts from the file, so matches stay reproducible; `soccer train adaptive` keeps what it learns."""

    sort = "a net that learns as it plays"

    kind: Literal["adaptive"] = "adaptive"
    matches: Count = Field(0, description="How many it has trained for")
    rates: Rates = Rates()
    schedule: Schedule = Schedule()

    def program(self, seat: Seat | None) -> Program:
        shape, cues = as_bytes(self.genome().shape(seat)), BASIC_BITS | cue_bits(self.senses)
        return Program(entry_address(_entry), shape, self._memory(exploring=False), cues)

    def learner(self, seat: Seat) -> Program:
        return self.program(seat)._replace(memory=self._memory(exploring=True))

    def _memory(self, exploring: bool) -> Array:
        """An exploring team draws its choices by their ratings, and so finds out about the lower ones."""
        state = new(_Memory)
        state.exploring, state.rates[:] = exploring, list(self.rates.model_dump().values())
        state.lessons, state.interval, state.cut = self.schedule.lessons, self.schedule.interval, self.schedule.cut
        return as_bytes(as_array(state), self.genome().values)

    def having_learnt(self, memory: Array) -> Self:
        state: _Memory = memory[:_MEMORY_BYTES].view(dtype_of(_Memory))[0]
        rates = Rates(**dict(zip(Rates.model_fields, map(float, state.rates), strict=True)))
        schedule = Schedule(lessons=int(state.lessons), interval=int(state.interval), cut=float(state.cut))
        weights = self.genome().with_values(memory[_MEMORY_BYTES:].view(np.float32))
        return self.model_copy(update={"rates": rates, "schedule": schedule, **weights.fields()})


def _entry(parameters: int, memory: int, side_address: int, log: int) -> None:
    side = record_at(side_address, Side)
    shape = record_at(parameters, Shape)
    state = record_at(memory, _Memory)
    if side.first == 0:
        _hear(state, side, record_at(log, Log))
    for role in range(side.first, side.bots):
        decision, reading = state.trails[role].decisions[side.tick % REACH], side.readings[role]
        if side.tick >= REACH and decision.credit != 0.0 and decision.choice >= 0:  # all its credit is in by now
            _nudge(shape, memory + _MEMORY_BYTES, state.space, decision.reading, decision.choice, decision.credit, 0.0)
        forward(shape, memory + _MEMORY_BYTES, reading, state.space)
        choice = (
            _drawn(shape, state.space, reading, chance(side, role, 0))
            if state.exploring
            else highest(shape, state.space, reading)
        )
        put(reading, decision.reading, True)
        decision.choice, decision.credit = choice, 0.0
        give(shape.choices, choice, reading, side.orders[role], True)


@helper
def _drawn(shape: Shape, space: Workspace, reading: RawReading, luck: float) -> Ints:
    best = highest(shape, space, reading)
    share_out(shape, space, reading)
    for choice in range(shape.choices.count):
        luck -= space.layers[shape.layers - 1].values[choice]
        if luck < 0.0:
            return choice
    return best


@subroutine
def _hear(state: _Memory, side: Side, log: Log) -> None:
    """Credit the team's recent decisions with what the referee has just called."""
    for index in range(log.count):
        kind, ours = log.events[index].kind, log.events[index].side == side.index
        if kind not in (GOAL, TACKLE, PASS_CUT_OUT, SAVE):
            continue
        credit = state.rates[(kind != GOAL) + 2 * (not ours)] * (1.0 if ours else -1.0)
        for age in range(1, REACH + 1):
            for role in range(limits.TEAM_SIZE):
                state.trails[role].decisions[(side.tick - age) % REACH].credit += credit
            credit *= _FADE
        state.lessons += 1
        if state.lessons >= state.interval:
            for rate in range(4):
                state.rates[rate] *= 1.0 - state.cut
            state.lessons, state.interval, state.cut = 0, min(2 * state.interval, 2**60), state.cut / 2


@subroutine
def _nudge(
    shape: Shape, weights: int, space: Workspace, reading: RawReading, choice: int, rate: float, doubt: float
) -> None:
    """Move the ratings towards a choice or, with a negative rate, towards its alternatives."""
    last = space.layers[shape.layers - 1]
    forward(shape, weights, reading, space)
    share_out(shape, space, reading)
    if doubt == 0.0:  # in play; this makes a rate mean the same whatever the scale of the net's last hidden layer
        energy = 1.0
        for neuron in range(shape.sizes[shape.layers - 2]):
            energy += space.layers[shape.layers - 2].values[neuron] ** 2
        rate /= energy
    count = 0
    for other in range(shape.choices.count):
        count += is_open(shape.choices, other, reading)
    for other in range(shape.choices.count):
        target = (1.0 - doubt) * (other == choice) + doubt / count * (is_open(shape.choices, other, reading))
        last.errors[other] = rate * (target - last.values[other])
    backward(shape, weights, space)


@kernel
def _lesson(shape_address: int, weights: int, workspace: int, readings: Array, choices: Array, rate: float) -> int:
    """Count the readings on which the net makes the given choice, learning from each if `rate` is not 0."""
    shape, space, agreed = record_at(shape_address, Shape), record_at(workspace, Workspace), 0
    for index in range(len(readings)):
        if rate == 0.0:
            forward(shape, weights, readings[index], space)
            agreed += highest(shape, space, readings[index]) == choices[index]
        elif choices[index] >= 0:
            _nudge(shape, weights, space, readings[index], choices[index], rate, _DOUBT)
    return agreed


def taught(net: Weights, readings: Array, choices: Array, rate: float) -> Weights:
    """The net after one pass over the examples."""
    shape, values, space = net.shape(None), net.values.copy(), as_array(new(Workspace))
    _lesson(address(shape), address(values), address(space), readings, choices, rate)
    return net.with_values(values)


def agreement(net: Weights, readings: Array, choices: Array) -> float:
    shape, values, space = net.shape(None), net.values, as_array(new(Workspace))
    return _lesson(address(shape), address(values), address(space), readings, choices, 0.0) / len(readings)
