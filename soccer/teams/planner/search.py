"""A* on a grid of at most 64 by 64 cells, with diagonal steps that cut no corner."""

import math
from typing import Annotated

from soccer.jit import Byte, Record, helper, subroutine

SIDE_CELLS = 64
_CELLS = SIDE_CELLS * SIDE_CELLS
_DIAGONAL = math.sqrt(2)


class Grid(Record):
    """Cell `row * SIDE_CELLS + column`. The outermost cells must be blocked, so that no step leaves the grid."""

    manhattan: bool  # looks at fewer cells, but overrates diagonals, so its paths may be longer than need be
    blocked: Annotated[list[Byte], _CELLS]


class _Node(Record):
    search: int  # the search that last reached it, which saves clearing the grid
    cost: float
    estimate: float
    parent: int
    place: int  # in the heap, or -1


class Search(Record):
    number: int
    count: int  # in the heap
    nodes: Annotated[list[_Node], _CELLS]
    heap: Annotated[list[int], _CELLS]


@subroutine
def shortest_path(grid: Grid, search: Search, start: int, goal: int) -> float:
    """The path's length in cells, or infinity. From `goal`, the nodes' parents lead back to `start`."""
    search.number, search.count = search.number + 1, 0
    _reach(grid, search, start, start, 0.0, goal)
    while search.count:
        cell = _pop(search)
        cost = search.nodes[cell].cost
        if cell == goal:
            return cost
        for down in (-SIDE_CELLS, 0, SIDE_CELLS):
            for across in (-1, 0, 1):
                free = not (
                    grid.blocked[cell + down + across] or grid.blocked[cell + down] or grid.blocked[cell + across]
                )
                if free and (down or across):
                    _reach(
                        grid, search, cell + down + across, cell, cost + (_DIAGONAL if down and across else 1.0), goal
                    )
    return math.inf


@subroutine
def _reach(grid: Grid, search: Search, cell: int, parent: int, cost: float, goal: int) -> None:
    node = search.nodes[cell]
    if node.search != search.number:
        node.search, node.place = search.number, search.count
        search.count += 1
    elif node.place < 0 or cost >= node.cost:
        return
    across, along = abs(cell % SIDE_CELLS - goal % SIDE_CELLS), abs(cell // SIDE_CELLS - goal // SIDE_CELLS)
    node.cost, node.parent = cost, parent
    node.estimate = cost + (across + along if grid.manhattan else math.sqrt(across * across + along * along))
    place = node.place
    while place and search.nodes[search.heap[(place - 1) // 2]].estimate > node.estimate:
        _put(search, search.heap[(place - 1) // 2], place)
        place = (place - 1) // 2
    _put(search, cell, place)


@helper
def _pop(search: Search) -> int:
    search.count -= 1
    first, last, place = search.heap[0], search.heap[search.count], 0
    while 2 * place + 1 < search.count:
        child = 2 * place + 1
        if child + 1 < search.count and _estimate(search, child + 1) < _estimate(search, child):
            child += 1
        if _estimate(search, child) >= search.nodes[last].estimate:
            break
        _put(search, search.heap[child], place)
        place = child
    _put(search, last, place)
    search.nodes[first].place = -1
    return first


@helper
def _estimate(search: Search, place: int) -> float:
    return search.nodes[search.heap[place]].estimate


@helper
def _put(search: Search, cell: int, place: int) -> None:
    search.heap[place], search.nodes[cell].place = cell, place
