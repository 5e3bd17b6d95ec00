"""The orders that a net or a table chooses among."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field

from soccer.formats.fields import Boolean, Table
from soccer.game.senses import BALL
from soccer.game.sides import RawOrder, RawReading, possible_for
from soccer.game.vocabulary import SPOT_BOUNDS
from soccer.jit import Byte, Ints, Mask, Record, helper, put, some, where
from soccer.teams.codec import encode_order
from soccer.teams.orders import OrderTable

MOST_CHOICES = 64
_SPOTS = (-0.46, 0, 0, 0.25), (-0.22, 0, 0.4, 0.5), (0, -0.2, 0.7, 0.3), (0, 0.2, 0.7, 0.3), (0.25, 0, 0.3, 0.2)


class _Side(Table):
    with_ball: Boolean


class Choice(OrderTable, _Side):
    """An order for a bot that holds the ball, or for one that does not."""


Choices = Annotated[tuple[Choice, ...], Field(min_length=1, max_length=MOST_CHOICES, fail_fast=True)]


def _choice(with_ball: bool, actions: str, toward: str | None = None, turn: int | None = None) -> dict[str, Any]:
    return {"with_ball": with_ball, "actions": actions.split(), "heading": toward and {"toward": toward, "turn": turn}}


def standard_choices(full: bool = False) -> tuple[Choice, ...]:
    """With `full`, also an open pass and five spots: in goal, in defence, on each wing and in attack."""
    tables = [
        _choice(True, "shoot change_dir", "net"),
        _choice(True, "pass change_dir"),
        _choice(True, "change_dir"),
        _choice(False, "intercept charge"),
        _choice(False, "charge"),
        _choice(False, "change_dir"),
        _choice(False, "change_dir", "net"),
        _choice(False, "change_dir", "own_net"),
    ]
    if full:
        tables.append(_choice(True, "pass change_dir") | {"pass_to": "open"})
        tables += [_choice(False, "change_dir") | {"spot": dict(zip(SPOT_BOUNDS, s, strict=True))} for s in _SPOTS]
    return tuple(Choice.model_validate(table) for table in tables)


class ChoiceTable(Record):
    count: int
    with_ball: Annotated[list[Byte], MOST_CHOICES]
    orders: Annotated[list[RawOrder], MOST_CHOICES]


def fill_choices(table: ChoiceTable, choices: Sequence[Choice]) -> None:
    table.count = len(choices)
    table.with_ball[: len(choices)] = [choice.with_ball for choice in choices]
    rows: Any = [encode_order(choice.order()) for choice in choices]
    table.orders[: len(choices)] = rows


@helper
def is_open(choices: ChoiceTable, choice: int, reading: RawReading) -> Mask:
    """Whether it is for this side of the ball, and its first action is possible."""
    first = choices.orders[choice].actions & -choices.orders[choice].actions
    return (where(reading.distance[BALL] == 0, 1, 0) == choices.with_ball[choice]) & (
        possible_for(reading) & first == first
    )


@helper
def give(choices: ChoiceTable, choice: Ints, reading: RawReading, order: RawOrder, lanes: Mask) -> None:
    """Write a choice as the order. Choice -1, for none, waits."""
    for index in range(choices.count):
        if some(lanes & (max(choice, 0) == index)):
            put(choices.orders[index], order, lanes & (max(choice, 0) == index))
    order.actions &= where(lanes, where(choice >= 0, possible_for(reading), 0), -1)


@helper
def line_of(role: Ints, size: int) -> Ints:
    """0 for the back, 2 for the front and 1 between: how nets and tables see roles, at any team size."""
    return where(role >= size - 1, 2, min(role, 1))
