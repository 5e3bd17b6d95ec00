"""The records that physics keeps: how bodies really move in one match, and which of them touch."""

from typing import Annotated

from soccer.game.parameters import MOST_BOTS
from soccer.jit import Floats, Ints, Record

GROUND = MOST_BOTS + 1  # the body that walls and blocks belong to
PARTNERS = GROUND + 4  # the other bodies, then a side wall, an end wall, a corner and the nearest block
_MOST_CONTACTS = GROUND * PARTNERS


class Body(Record):
    x: Floats
    y: Floats
    vx: Floats
    vy: Floats
    gain_x: Floats  # what its motors add to its velocity in this step
    gain_y: Floats
    push_x: Floats  # an extra velocity for the next step, which takes it out of an overlap
    push_y: Floats
    per_mass: Floats
    bounce: Floats


class Contact(Record):
    """It does nothing in the lanes where its `mass` is 0."""

    first: int
    second: int
    step: int  # in which it was last seen
    x: Floats  # the unit vector from the first body to the second
    y: Floats
    mass: Floats
    rebound: Floats  # the speed at which they should part
    overlap: Floats
    impulse: Floats
    push: Floats


class World(Record):
    step: int  # counts on from match to match
    count: int
    touching: Ints  # a bit for each body that touches something
    touched: Ints  # in the step before
    bodies: Annotated[list[Body], GROUND + 1]  # the bots, then the ball
    found: Annotated[list[int], _MOST_CONTACTS]  # the first `count` are this step's contacts
    contacts: Annotated[list[Contact], _MOST_CONTACTS]  # a place for each pair


class Dynamics(Record):
    pace: Floats  # the speed that a bot reaches, as a share of what it asks for
    acceleration: Floats
    grip: Floats  # the most that the ground can speed up a bot
    coast: Floats  # share of its speed that a bot keeps over a physics step
    roll: Floats  # and the ball
    top_speed: Floats  # of the ball
    shot_speed: Floats
    pass_speed: Floats
    delay: Floats  # physics steps
    ball_mass: Floats  # in a bot's
    wall_bounce: Floats  # two bodies' bounces are multiplied, and the ball's is 1
    bot_bounce: Floats
    parting: Floats  # the speed at which bodies part, for each unit that they overlap
