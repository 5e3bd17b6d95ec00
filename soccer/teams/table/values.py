"""The table in compiled code: the rows that a reading falls in, and the best choice there."""

import itertools
from typing import Annotated

import numpy as np

from soccer.game.geometry import angle_between
from soccer.game.senses import BALL, BALL_FREE_BIT, FRIEND, NET, OPPONENT, OWN_NET, TEAM_BALL_BIT
from soccer.game.sides import RawReading, Side, has_flag
from soccer.jit import Record, helper, record_at, subroutine
from soccer.teams.choices import MOST_CHOICES, ChoiceTable, give, is_open, line_of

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
SAFETY_ROWS, ROWS = len(SITUATIONS["safety"]), sum(map(len, SITUATIONS.values()))


class Cells(Record):
    values: Annotated[list[float], MOST_CHOICES]
    tries: Annotated[list[int], MOST_CHOICES]


class Knowledge(Record):
    team_size: int
    choices: ChoiceTable
    rows: Annotated[list[Cells], ROWS]


@helper
def ball_state(reading: RawReading) -> int:
    if reading.distance[BALL] == 0:
        return 0
    return (
        (2 if has_flag(reading, TEAM_BALL_BIT) else 3)
        if has_flag(reading, BALL_FREE_BIT)
        else 1
        if has_flag(reading, TEAM_BALL_BIT)
        else 4
    )


@helper
def rows_of(reading: RawReading, team_size: int) -> tuple[int, int]:
    """The reading's row in each group, counted as SITUATIONS is."""
    state, opponent, net = ball_state(reading), reading.distance[OPPONENT], reading.distance[NET]
    nearness = (reading.distance[BALL] > 12) + (reading.distance[BALL] > 30)
    pressure = 2 if opponent == 0 else (opponent > 8) + (opponent > 20)
    alone = reading.distance[FRIEND] == 0 or angle_between(reading.direction[FRIEND], 0) > 60
    quarter = min(3, 4 * reading.distance[OWN_NET] // max(1, net + reading.distance[OWN_NET]))
    progress = (((state * 3 + line_of(reading.role, team_size)) * 4 + quarter) * 3 + nearness) * 2 + alone
    return ((state * 3 + nearness) * 3 + pressure) * 2 + alone, SAFETY_ROWS + progress


@subroutine
def best_choice(knowledge: Knowledge, reading: RawReading, unknown: float) -> int:
    """`unknown` is what a value not yet known counts as."""
    safety_row, progress_row = rows_of(reading, knowledge.team_size)
    safety, progress = knowledge.rows[safety_row], knowledge.rows[progress_row]
    best, top = -1, -np.inf
    for choice in range(knowledge.choices.count):
        worth = safety.values[choice] if safety.tries[choice] else unknown
        worth += progress.values[choice] if progress.tries[choice] else unknown
        if is_open(knowledge.choices, choice, reading) and worth > top:
            best, top = choice, worth
    return best


def playing_entry(parameters: int, memory: int, side_address: int, log: int) -> None:
    side = record_at(side_address, Side)
    knowledge = record_at(parameters, Knowledge)
    for role in range(side.first, side.bots):
        reading = side.readings[role]
        give(knowledge.choices, best_choice(knowledge, reading, -1000.0), reading, side.orders[role], True)
