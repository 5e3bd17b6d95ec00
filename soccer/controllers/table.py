"""The table team: action values over coarse readings, in two groups that are learned apart and added up."""

import itertools
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from soccer.base import limits
from soccer.base.chance import uniform
from soccer.base.compiled import entry_address, helper, record_at, subroutine
from soccer.base.events import DROP_BALL, GOAL, KICK_OFF
from soccer.base.fields import AS_NUMBER, Count, MisplacedError, Name, Table, TeamSize, keyword
from soccer.base.geometry import COSINE, SINE, angle_between, length
from soccer.base.records import Array, as_array, dtype_of, new
from soccer.base.vocabulary import BALL, FRIEND, NET, OPPONENT, OWN_NET
from soccer.controllers.menu import MOST_CHOICES, Choices, Menu, fill_menu, give, line_of, open_choices
from soccer.controllers.program import EMPTY, LOG, SIDE, Controller, Program, Seat, as_bytes
from soccer.game.state import Log, Sensed, Side

_BALL = ("has the ball", "a friend has it", "loose, last ours", "loose", "an opponent has it")
_PARTS = {
    "safety": (
        _BALL,
        ("ball near", "ball midway", "ball far"),
        ("opponent close", "opponent near", "no opponent near"),
        ("friend ahead", "no friend ahead"),
    ),
    "progress": (
        _BALL,
        ("back", "middle", "front"),
        ("own quarter", "own half", "far half", "far quarter"),
        ("ball near", "ball midway", "ball far"),
        ("friend ahead", "no friend ahead"),
    ),
}
SITUATIONS = {group: ["; ".join(words) for words in itertools.product(*parts)] for group, parts in _PARTS.items()}
_SAFETY_ROWS, _ROWS = len(SITUATIONS["safety"]), sum(map(len, SITUATIONS.values()))

_HOLD, _HORIZON = 5, 30  # ticks: an order is kept for the first, and judged by what follows over the second
_FADE = 0.95  # a tick
_EXPLORING = 0.1  # share of orders drawn at random in training
_MEMORY = 4000  # tries that a value averages over, so that it follows a team that is still changing
_SAFETY_WORTH, _GOAL_WORTH = 0.01, 1.0  # in lengths of half the pitch: a tick in possession, and a goal

Value = Annotated[float, Field(ge=-100, le=100), AS_NUMBER]


class Row(Table):
    """A value for each choice, null while unknown, and how often each has been tried."""

    when: Name
    values: Annotated[tuple[Value | None, ...], Field(max_length=MOST_CHOICES)]
    tries: Annotated[tuple[Count, ...], Field(max_length=MOST_CHOICES)]


class _Cells:
    values: Annotated[list[float], MOST_CHOICES]
    tries: Annotated[list[int], MOST_CHOICES]


class _Attempt:
    choice: int  # -1 where no order began at this tick
    safety_row: int
    progress_row: int
    safety: float  # what has followed so far
    progress: float


class _Bot:
    choice: int
    since: int
    state: int
    advance: float  # where the ball was: -1 at its own net, 1 at the other
    attempts: Annotated[list[_Attempt], _HORIZON]


class _Knowledge:
    team_size: int
    menu: Menu
    rows: Annotated[list[_Cells], _ROWS]


class _Training:
    knowledge: _Knowledge
    bots: Annotated[list[_Bot], limits.TEAM_SIZE]


_KNOWLEDGE, _TRAINING = dtype_of(_Knowledge), dtype_of(_Training)
Rows = Annotated[tuple[Row, ...], Field(max_length=_ROWS, fail_fast=True)]


class TableTeam(Controller):
    """It takes the possible choice whose two values add up highest. It learns only under `soccer train table`."""

    kind: Literal["table"] = "table"
    team_size: TeamSize = 3
    matches: Count = Field(0, description="How many it has trained for")
    choices: Choices
    safety: Rows = Field((), description="Values for keeping the ball")
    progress: Rows = Field((), description="Values for getting it to the net")

    @model_validator(mode="after")
    def _rows_fit(self) -> Self:
        self._numbered_rows()
        return self

    def _numbered_rows(self) -> dict[int, Row]:
        rows = {}
        for first, group in ((0, "safety"), (_SAFETY_ROWS, "progress")):
            read = keyword(SITUATIONS[group])
            for index, row in enumerate(getattr(self, group)):
                try:
                    number = first + SITUATIONS[group].index(read(row.when))
                except ValueError:
                    message = f"no such situation; they read like '{SITUATIONS[group][0]}'"
                    raise MisplacedError(message, group, index, "when") from None
                if number in rows:
                    raise MisplacedError("this situation is repeated; keep one", group, index, "when")
                if not len(row.values) == len(row.tries) == len(self.choices):
                    raise MisplacedError(
                        f"give {len(self.choices)} values and tries, one for each choice", group, index
                    )
                rows[number] = row
        return rows

    def _fill(self, knowledge: _Knowledge, seat: Seat | None) -> None:
        knowledge.team_size, count = seat.size if seat else self.team_size, len(self.choices)
        fill_menu(knowledge.menu, self.choices)
        for number, row in self._numbered_rows().items():
            cells = knowledge.rows[number]
            cells.values[:count] = [value or 0.0 for value in row.values]
            cells.tries[:count] = [0 if v is None else max(n, 1) for v, n in zip(row.values, row.tries, strict=True)]

    def program(self, seat: Seat | None) -> Program:
        self._fill(knowledge := new(_Knowledge), seat)
        return Program(entry_address(_entry), as_bytes(as_array(knowledge)))

    def learner(self, seat: Seat) -> Program:
        """A program that learns into its memory."""
        self._fill((training := new(_Training)).knowledge, seat)
        return Program(entry_address(_learning_entry), EMPTY, as_bytes(as_array(training)))

    def having_learnt(self, memory: Array) -> Self:
        rows, count = memory.view(_TRAINING)[0].knowledge.rows, len(self.choices)
        groups: dict[str, list[Row]] = {group: [] for group in SITUATIONS}
        named = [(group, when) for group, situations in SITUATIONS.items() for when in situations]
        for (group, when), cells in zip(named, rows, strict=True):
            tries = cells.tries[:count].tolist()
            values = [round(v, 4) if n else None for v, n in zip(cells.values.tolist(), tries, strict=False)]
            if any(tries):
                groups[group].append(Row(when=when, values=tuple(values), tries=tuple(tries)))
        return self.model_copy(update={group: tuple(found) for group, found in groups.items()})


@helper
def _ball_state(reading: Sensed) -> int:
    if reading.distance[BALL] == 0:
        return 0
    return (2 if reading.team_ball else 3) if reading.ball_free else 1 if reading.team_ball else 4


@helper
def _rows(reading: Sensed, team_size: int) -> tuple[int, int]:
    """The reading's row in each group, counted as SITUATIONS is."""
    state, opponent, net = _ball_state(reading), reading.distance[OPPONENT], reading.distance[NET]
    nearness = (reading.distance[BALL] > 12) + (reading.distance[BALL] > 30)
    pressure = 2 if opponent == 0 else (opponent > 8) + (opponent > 20)
    alone = reading.distance[FRIEND] == 0 or angle_between(reading.direction[FRIEND], 0) > 60
    quarter = min(3, 4 * reading.distance[OWN_NET] // max(1, net + reading.distance[OWN_NET]))
    progress = (((state * 3 + line_of(reading.role, team_size)) * 4 + quarter) * 3 + nearness) * 2 + alone
    return ((state * 3 + nearness) * 3 + pressure) * 2 + alone, _SAFETY_ROWS + progress


@subroutine
def _best(knowledge: _Knowledge, reading: Sensed, unknown: float) -> int:
    """`unknown` is what a value not yet known counts as."""
    safety_row, progress_row = _rows(reading, knowledge.team_size)
    safety, progress = knowledge.rows[safety_row], knowledge.rows[progress_row]
    open_bits, best, top = open_choices(knowledge.menu, reading), -1, -np.inf
    for choice in range(knowledge.menu.count):
        worth = safety.values[choice] if safety.tries[choice] else unknown
        worth += progress.values[choice] if progress.tries[choice] else unknown
        if open_bits >> choice & 1 and worth > top:
            best, top = choice, worth
    return best


def _entry(parameters: int, memory: int, side_address: int, log: int) -> None:
    side: Side = record_at(side_address, SIDE)
    knowledge: _Knowledge = record_at(parameters, _KNOWLEDGE)
    for role in range(side.first, side.bots):
        give(knowledge.menu, _best(knowledge, side.readings[role], -1000.0), side.readings[role], side.orders[role])


def _learning_entry(parameters: int, memory: int, side_address: int, log: int) -> None:
    side: Side = record_at(side_address, SIDE)
    training: _Training = record_at(memory, _TRAINING)
    knowledge = training.knowledge
    knowledge.team_size = side.bots  # the sides may be unequal
    for role in range(side.first, side.bots):
        bot, reading = training.bots[role], side.readings[role]
        _credit(bot, reading, side, record_at(log, LOG))
        attempt = bot.attempts[side.tick % _HORIZON]
        if side.tick >= _HORIZON and attempt.choice >= 0:
            _average_in(knowledge.rows[attempt.safety_row], attempt.choice, attempt.safety)
            _average_in(knowledge.rows[attempt.progress_row], attempt.choice, attempt.progress)
        attempt.choice, attempt.safety, attempt.progress = -1, 0.0, 0.0
        if side.tick == 0 or side.tick >= bot.since + _HOLD or _ball_state(reading) != bot.state:
            bot.since, bot.state = side.tick, _ball_state(reading)
            bot.choice = attempt.choice = _tried(knowledge, reading, side)
            attempt.safety_row, attempt.progress_row = _rows(reading, knowledge.team_size)
        give(knowledge.menu, bot.choice, reading, side.orders[role])


@helper
def _tried(knowledge: _Knowledge, reading: Sensed, side: Side) -> int:
    """Unknown choices first, then the best, and now and then any."""
    open_bits = open_choices(knowledge.menu, reading)
    if open_bits and uniform(side.dice) < _EXPLORING:
        while True:
            choice = int(uniform(side.dice) * knowledge.menu.count)
            if open_bits >> choice & 1:
                return choice
    return _best(knowledge, reading, 1000.0)


@subroutine
def _credit(bot: _Bot, reading: Sensed, side: Side, log: Log) -> None:
    """Add the last tick to the bot's open attempts. A ball that the referee moved counts for nothing."""
    to_net, to_own_net = _ball_to(reading, NET), _ball_to(reading, OWN_NET)
    advance = (to_own_net - to_net) / max(to_own_net + to_net, 1.0)
    progress, bot.advance = advance - bot.advance, advance
    safety = _SAFETY_WORTH * (1.0 if reading.team_ball else -1.0)
    for index in range(log.count):
        call = log.calls[index]
        if call.kind in (KICK_OFF, DROP_BALL):
            progress = safety = 0.0
        elif call.kind == GOAL:
            progress += _GOAL_WORTH if call.side == side.index else -_GOAL_WORTH
    for age in range(1, _HORIZON + 1):
        attempt = bot.attempts[(side.tick - age) % _HORIZON]
        attempt.safety, attempt.progress = attempt.safety + safety, attempt.progress + progress
        safety, progress = safety * _FADE, progress * _FADE


@helper
def _ball_to(reading: Sensed, net: int) -> float:
    ball, way = reading.direction[BALL], reading.direction[net]
    x = SINE[way] * reading.distance[net] - SINE[ball] * reading.distance[BALL]
    return length(x, COSINE[way] * reading.distance[net] - COSINE[ball] * reading.distance[BALL])


@helper
def _average_in(cells: _Cells, choice: int, outcome: float) -> None:
    cells.tries[choice] += 1
    cells.values[choice] += (outcome - cells.values[choice]) / min(cells.tries[choice], _MEMORY)
