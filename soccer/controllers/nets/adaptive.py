"""The adaptive team: a net that was taught by a teacher and goes on learning as it plays."""

from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field

from soccer.base import limits
from soccer.base.chance import uniform
from soccer.base.compiled import entry_address, helper, kernel, record_at, subroutine
from soccer.base.events import GOAL, PASS_CUT_OUT, SAVE, TACKLE
from soccer.base.fields import AS_WHOLE, Count, Share, Table
from soccer.base.records import Array, address, as_array, dtype_of, new
from soccer.controllers.menu import give, open_choices
from soccer.controllers.nets.network import Shape, Workspace, backward, forward, highest, share_out
from soccer.controllers.nets.schema import NetFile, Weights
from soccer.controllers.program import LOG, SIDE, Program, Seat, as_bytes
from soccer.game.state import SENSE_COUNT, Log, Sensed, Side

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


class _Decision:
    reading: Sensed
    choice: int
    credit: float


class _Trail:
    decisions: Annotated[list[_Decision], REACH]


class _Mind:
    """The weights follow it in memory."""

    exploring: bool
    rates: Annotated[list[float], 4]  # as in `Rates`
    lessons: int
    interval: int
    cut: float
    space: Workspace
    trails: Annotated[list[_Trail], limits.TEAM_SIZE]


_SHAPE, _MIND, _WORKSPACE = dtype_of(Shape), dtype_of(_Mind), dtype_of(Workspace)
_MIND_BYTES = _MIND.itemsize


class AdaptiveTeam(NetFile):
    """Every match starts from the file, so matches stay reproducible; `soccer train adaptive` keeps what it learns."""

    kind: Literal["adaptive"] = "adaptive"
    matches: Count = Field(0, description="How many it has trained for")
    rates: Rates = Rates()
    schedule: Schedule = Schedule()

    def program(self, seat: Seat | None) -> Program:
        return Program(entry_address(_entry), as_bytes(self.plain().shape(seat)), self._memory(exploring=False))

    def learner(self, seat: Seat) -> Program:
        return self.program(seat)._replace(memory=self._memory(exploring=True))

    def _memory(self, exploring: bool) -> Array:
        """An exploring team draws its choices by their ratings, and so finds out about the lower ones."""
        mind = new(_Mind)
        mind.exploring, mind.rates[:] = exploring, list(self.rates.model_dump().values())
        mind.lessons, mind.interval, mind.cut = self.schedule.lessons, self.schedule.interval, self.schedule.cut
        return as_bytes(as_array(mind), self.plain().values)

    def having_learnt(self, memory: Array) -> Self:
        mind: _Mind = memory[:_MIND_BYTES].view(_MIND)[0]
        rates = Rates(**dict(zip(Rates.model_fields, map(float, mind.rates), strict=True)))
        schedule = Schedule(lessons=int(mind.lessons), interval=int(mind.interval), cut=float(mind.cut))
        weights = self.plain().with_values(memory[_MIND_BYTES:].view(np.float32))
        return self.model_copy(update={"rates": rates, "schedule": schedule, **weights.fields()})


def _entry(parameters: int, memory: int, side_address: int, log: int) -> None:
    side: Side = record_at(side_address, SIDE)
    shape: Shape = record_at(parameters, _SHAPE)
    mind: _Mind = record_at(memory, _MIND)
    if side.first == 0:
        _hear(mind, side, record_at(log, LOG))
    for role in range(side.first, side.bots):
        decision, reading = mind.trails[role].decisions[side.tick % REACH], side.readings[role]
        if side.tick >= REACH and decision.credit != 0.0 and decision.choice >= 0:  # all its credit is in by now
            _nudge(shape, memory + _MIND_BYTES, mind.space, decision.reading, decision.choice, decision.credit, 0.0)
        forward(shape, memory + _MIND_BYTES, reading, mind.space)
        open_bits = open_choices(shape.menu, reading)
        choice = _drawn(shape, mind.space, open_bits, side) if mind.exploring else highest(shape, mind.space, open_bits)
        _remember(decision, reading, choice)
        give(shape.menu, choice, reading, side.orders[role])


@helper
def _remember(decision: _Decision, reading: Sensed, choice: int) -> None:
    kept, decision.choice, decision.credit = decision.reading, choice, 0.0
    kept.team_ball, kept.ball_free, kept.role = reading.team_ball, reading.ball_free, reading.role
    for sense in range(SENSE_COUNT):
        kept.distance[sense], kept.direction[sense] = reading.distance[sense], reading.direction[sense]


@helper
def _drawn(shape: Shape, space: Workspace, open_bits: int, side: Side) -> int:
    best, luck = highest(shape, space, open_bits), uniform(side.dice)
    share_out(shape, space, open_bits)
    for choice in range(shape.menu.count):
        luck -= space.layers[shape.layers - 1].values[choice]
        if luck < 0.0:
            return choice
    return best


@subroutine
def _hear(mind: _Mind, side: Side, log: Log) -> None:
    """Credit the team's recent decisions with what the referee has just called."""
    for index in range(log.count):
        kind, ours = log.calls[index].kind, log.calls[index].side == side.index
        if kind not in (GOAL, TACKLE, PASS_CUT_OUT, SAVE):
            continue
        credit = mind.rates[(kind != GOAL) + 2 * (not ours)] * (1.0 if ours else -1.0)
        for age in range(1, REACH + 1):
            for role in range(limits.TEAM_SIZE):
                mind.trails[role].decisions[(side.tick - age) % REACH].credit += credit
            credit *= _FADE
        mind.lessons += 1
        if mind.lessons >= mind.interval:
            for rate in range(len(mind.rates)):
                mind.rates[rate] *= 1.0 - mind.cut
            mind.lessons, mind.interval, mind.cut = 0, min(2 * mind.interval, 2**60), mind.cut / 2


@subroutine
def _nudge(
    shape: Shape, weights: int, space: Workspace, reading: Sensed, choice: int, rate: float, doubt: float
) -> None:
    """Move the ratings towards a choice or, with a negative rate, towards its alternatives."""
    open_bits, last = open_choices(shape.menu, reading), space.layers[shape.layers - 1]
    forward(shape, weights, reading, space)
    share_out(shape, space, open_bits)
    if doubt == 0.0:  # in play; this makes a rate mean the same whatever the scale of the net's last hidden layer
        energy = 1.0
        for neuron in range(shape.sizes[shape.layers - 2]):
            energy += space.layers[shape.layers - 2].values[neuron] ** 2
        rate /= energy
    count = 0
    for other in range(shape.menu.count):
        count += open_bits >> other & 1
    for other in range(shape.menu.count):
        target = (1.0 - doubt) * (other == choice) + doubt / count * (open_bits >> other & 1)
        last.errors[other] = rate * (target - last.values[other])
    backward(shape, weights, space)


@kernel
def _lesson(shape_address: int, weights: int, workspace: int, readings: Array, choices: Array, rate: float) -> int:
    """Count the readings on which the net makes the given choice, learning from each if `rate` is not 0."""
    shape, space, agreed = record_at(shape_address, _SHAPE), record_at(workspace, _WORKSPACE), 0
    for index in range(len(readings)):
        if rate == 0.0:
            forward(shape, weights, readings[index], space)
            agreed += highest(shape, space, open_choices(shape.menu, readings[index])) == choices[index]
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
