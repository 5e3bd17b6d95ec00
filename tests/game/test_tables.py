"""What the tables of skills and of an arena's keys refuse, and what follows from a new row."""

import math
from dataclasses import make_dataclass
from typing import Annotated

import pytest
from pydantic import create_model

from soccer.formats.fields import Boolean, Table, one_of
from soccer.game.arena import Arena
from soccer.game.arena_tables import Angle, Delay, Length
from soccer.game.keys import Named, keys_of
from soccer.game.tabled import Tabled
from soccer.game.vocabulary import SKILLS, Order, Passing, Weight, Weights

WORDED = Annotated[int, Weight("{}")]


@pytest.mark.parametrize("fields", [[(name, WORDED) for name in "abcdef"], [("a", WORDED), ("b", int)]])
def test_a_weight_that_would_be_lost_is_refused(fields):
    with pytest.raises(TypeError, match="1 to 5 weights, each annotated"):
        make_dataclass("Feint", fields, bases=(Weights,))


def test_a_kernel_reads_every_weight_by_name():
    assert SKILLS["dribble"].places("wide", "avoid", "inside", "sidestep") == [2, 0, 3, 1]
    with pytest.raises(TypeError, match="must read its weights"):
        SKILLS["dribble"].places("avoid", "sidestep", "wide")


def test_an_order_refuses_an_unknown_skill():
    with pytest.raises(TypeError, match="did you mean 'passing'"):
        Order((), pasing=Passing())


def arena_with(**keys):
    law = create_model("Law", __base__=Table, **{name: (kind | None, None) for name, kind in keys.items()})
    return create_model("Lawful", __base__=Arena, law=(law | None, None))


def test_a_new_key_is_a_parameter_in_its_unit_and_0_if_left_out():
    kinds = {"wait": Delay, "arc": tuple[Angle, Angle], "strict": Boolean, "by": Annotated[str, one_of(("a", "b"))]}
    lawful = arena_with(**kinds, radius=Annotated[Length, Named("circle")])
    keys = {name: key for name, key in keys_of(lawful).items() if key.table == "law"}
    given = lawful(law={"wait": 1.5, "arc": [0, 90], "strict": True, "by": "b", "radius": 9})
    values = {"wait": 15, "arc": [0, math.pi / 2], "strict": True, "by": 1, "circle": 9}
    assert {name: key.value(given) for name, key in keys.items()} == values
    assert [key.field for key in keys.values()] == [int, Annotated[list[float], 2], bool, int, float]
    assert not any(key.value(arena) for key in keys.values() for arena in (lawful(), lawful(law={})))


@pytest.mark.parametrize(
    ("keys", "told"), [({"speed": Length}, "bots has a 'speed' too"), ({"posts": tuple[Length, ...]}, "LAID_OUT")]
)
def test_a_key_that_cannot_reach_the_kernels_is_refused(keys, told):
    with pytest.raises(TypeError, match=told):
        keys_of(arena_with(**keys))


def test_a_table_cannot_hide_a_field_of_its_record():
    with pytest.raises(TypeError, match="'steps' already"):
        type(Tabled)("Clash", (Tabled,), {"__annotations__": {"steps": int}}, more={"steps": float})
