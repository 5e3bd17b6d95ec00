"""Between the lanes of many matches and one match's own records, for programs that are written for the other."""

from soccer.game.sides import Log, Side
from soccer.jit import Mask, call, copy_lane, helper, kernel, lane_of, lanes_at, put, record_at

Pointers = tuple[int, int, int]  # a running program's entry, parameters and memory


@helper
def _copy_header(source: Side, target: Side) -> None:
    target.index, target.first, target.bots, target.tick = source.index, source.first, source.bots, source.tick


@helper
def take_side(wide: Side, narrow: Side, lane: int) -> None:
    _copy_header(wide, narrow)
    copy_lane(wide.seed, narrow.seed, lane)
    for role in range(wide.bots):
        copy_lane(wide.readings[role], narrow.readings[role], lane)
        copy_lane(wide.orders[role], narrow.orders[role], lane)


@helper
def take_log(wide: Log, narrow: Log, lane: int) -> None:
    narrow.count = lane_of(wide.count, lane)
    for index in range(narrow.count):
        copy_lane(wide.events[index], narrow.events[index], lane)


@helper
def put_orders(narrow: Side, wide: Side, lanes: Mask) -> None:
    for role in range(wide.bots):
        put(narrow.orders[role], wide.orders[role], lanes)


@kernel
def decide_alone(pointers: Pointers, side_address: int, log: int, lanes_address: int) -> None:
    """Run a program for one match's side. One that is on lanes comes with a wide `Side` to work in."""
    entry, parameters, memory = pointers
    if not lanes_address:
        call(entry, (parameters, memory, side_address, log))
        return
    side, wide = record_at(side_address, Side), lanes_at(lanes_address, Side)
    _copy_header(side, wide)
    wide.playing = True
    put(side.seed, wide.seed, True)
    for role in range(side.first, side.bots):
        put(side.readings[role], wide.readings[role], True)
    call(entry, (parameters, memory, lanes_address, 0))
    for role in range(side.first, side.bots):
        copy_lane(wide.orders[role], side.orders[role], 0)
