"""The orders that a net or a table chooses among."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field

from soccer.base.compiled import helper
from soccer.base.fields import Flag, Table
from soccer.base.records import Byte
from soccer.base.vocabulary import BALL, NO_RULE
from soccer.controllers.rules.schema import Actions, HeadingTable, Power, as_rule
from soccer.game.skills import possible_for
from soccer.game.state import Command, Sensed

MOST_CHOICES = 64


class Choice(Table):
    """An order for a bot that holds the ball, or for one that does not."""

    with_ball: Flag
    actions: Actions
    heading: HeadingTable | None = None
    power: Power | None = None


Choices = Annotated[tuple[Choice, ...], Field(min_length=1, max_length=MOST_CHOICES, fail_fast=True)]


def _choice(with_ball: bool, actions: str, toward: str | None = None, turn: int | None = None) -> dict[str, Any]:
    return {"with_ball": with_ball, "actions": actions.split(), "heading": toward and {"toward": toward, "turn": turn}}


def standard_choices() -> tuple[Choice, ...]:
    tables = (
        _choice(True, "shoot change_dir", "net"),
        _choice(True, "pass change_dir"),
        _choice(True, "change_dir"),
        _choice(False, "intercept charge"),
        _choice(False, "charge"),
        _choice(False, "change_dir"),
        _choice(False, "change_dir", "net"),
        _choice(False, "change_dir", "own_net"),
    )
    return tuple(Choice.model_validate(table) for table in tables)


class Menu:
    count: int
    with_ball: Annotated[list[Byte], MOST_CHOICES]
    orders: Annotated[list[Command], MOST_CHOICES]


def fill_menu(menu: Menu, choices: Sequence[Choice]) -> None:
    menu.count = len(choices)
    menu.with_ball[: len(choices)] = [choice.with_ball for choice in choices]
    plain = (as_rule(choice.actions, choice.heading, choice.power) for choice in choices)
    rows: Any = [(order.actions, order.toward, order.turn, NO_RULE, order.power) for order in plain]
    menu.orders[: len(choices)] = rows


@helper
def open_choices(menu: Menu, reading: Sensed) -> int:
    """A bit for each choice that is for this side of the ball, and whose first action is possible."""
    holds, possible, bits = reading.distance[BALL] == 0, possible_for(reading), 0
    for index in range(menu.count):
        actions = menu.orders[index].actions
        bits |= ((menu.with_ball[index] == holds) & (actions & -actions & ~possible == 0)) << index
    return bits


@helper
def give(menu: Menu, choice: int, reading: Sensed, order: Command) -> None:
    """Write a choice as the order. Choice -1, for none, waits."""
    chosen = menu.orders[max(choice, 0)]
    order.actions = chosen.actions & possible_for(reading) * (choice >= 0)
    order.toward, order.turn, order.power, order.rule = chosen.toward, chosen.turn, chosen.power, NO_RULE


@helper
def line_of(role: int, size: int) -> int:
    """0 for the back, 2 for the front and 1 between: how nets and tables see roles, at any team size."""
    return 2 if role >= size - 1 else min(role, 1)
