"""What passes between the game and a team, as records: readings and events one way, orders the other."""

from typing import Annotated

from soccer.formats import limits
from soccer.game.senses import BALL, FRIEND, GAUGE_COUNT, OBSTACLE_COUNT, OPPONENT
from soccer.game.tabled import Tabled
from soccer.game.vocabulary import BEST, CARRY, CHANGE_DIR, CHARGE, INTERCEPT, PASS, SHOOT, SKILLS, WEIGHT_BITS
from soccer.jit import Ints, Mask, Record, Seed, helper, where

MOST_EVENTS = 8  # a tick can bring a kick, a touch or tackle, a goal or drop ball, and full time


class RawReading(Record):
    """A `Reading`. Its arrays go by OBSTACLES, and by GAUGES."""

    truths: Ints  # a bit for each of FLAGS
    role: Ints
    distance: Annotated[list[Ints], OBSTACLE_COUNT]
    direction: Annotated[list[Ints], OBSTACLE_COUNT]
    gauges: Annotated[list[Ints], GAUGE_COUNT]


class RawOrder(Tabled, more=dict.fromkeys(SKILLS, Ints)):
    """An `Order`. Its power and its spot are in thousandths. Last comes a word for each skill, which `weight` reads."""

    actions: Ints
    toward: Ints
    turn: Ints
    rule: Ints
    power: Ints
    pass_to: Ints
    along: Ints  # the spot, where `toward` says that there is one
    across: Ints
    follow_along: Ints
    follow_across: Ints
    aim: Ints


class RawEvent(Record):
    kind: Ints
    side: Ints
    role: Ints


class Log(Record):
    """The events since the last decision."""

    count: Ints
    events: Annotated[list[RawEvent], MOST_EVENTS]


class Side(Record):
    """All that a team is shown, and where it answers."""

    index: int
    first: int  # it decides for range(first, bots), which is all roles except under `Team.decide`
    bots: int
    tick: int
    wanted: int  # the senses that are worked out for it, as `sense_bits` gives them
    seed: Seed  # for its own draws
    playing: Mask  # the lanes that the team which is being asked plays in
    readings: Annotated[list[RawReading], limits.TEAM_SIZE]
    orders: Annotated[list[RawOrder], limits.TEAM_SIZE]


@helper
def has_flag(reading: RawReading, bit: int) -> Mask:
    return reading.truths & bit != 0


@helper
def does(order: RawOrder, actions: int) -> Mask:
    """Whether it has any of them."""
    return order.actions & actions != 0


@helper
def weight(weights: Ints, place: int) -> Ints:
    return weights >> WEIGHT_BITS * place & (1 << WEIGHT_BITS) - 1


@helper
def possible_actions(holds_ball: Mask, sees_friend: Mask, sees_opponent: Mask) -> Ints:
    with_ball = SHOOT | CARRY | CHANGE_DIR | where(sees_friend, PASS, 0)
    return where(holds_ball, with_ball, CHANGE_DIR | INTERCEPT | where(sees_opponent, CHARGE, 0))


@helper
def acting(given: int, pass_to: int) -> int:
    """Those of some possible actions that can take effect. A weighed pass may be turned down, which leaves `carry`."""
    idle = PASS if given & SHOOT else 0
    idle |= CARRY if given & (SHOOT | CHANGE_DIR | (0 if pass_to == BEST else PASS)) else 0
    return given & ~(idle | (CHANGE_DIR if given & (INTERCEPT | CHARGE) else 0))


@helper
def possible_for(reading: RawReading) -> Ints:
    return possible_actions(reading.distance[BALL] == 0, reading.distance[FRIEND] > 0, reading.distance[OPPONENT] > 0)
