"""Where things stand on a pitch, and whether there is a way between them."""

from collections.abc import Sequence
from itertools import pairwise
from math import hypot, sqrt
from typing import NamedTuple

Point = tuple[float, float]


class Box(NamedTuple):
    x: float
    y: float
    half_width: float
    half_length: float


def formation(size: int, length: float, width: float) -> list[Point]:
    """Kick-off spots for a side that attacks north: back to front, the middle roles on alternate wings."""
    back, front = -0.425 * length, -0.1 * length
    if size == 1:
        return [(0.0, front)]
    wings = [0.0, *(0.15 * width * (-1) ** role for role in range(1, size - 1)), 0.0]
    return [(x, back + (front - back) * role / (size - 1)) for role, x in enumerate(wings)]


def clearance(point: Point, outline: Box, corner: float, blocks: Sequence[Box]) -> float:
    """The distance to the nearest wall or block: 0 or less inside one."""
    x, y = point
    across, along = outline.half_width - abs(x), outline.half_length - abs(y)
    gaps = (hypot(max(abs(x - b.x) - b.half_width, 0), max(abs(y - b.y) - b.half_length, 0)) for b in blocks)
    return min(across, along, (across + along - corner) / sqrt(2), *gaps)


def connected(start: Point, goals: Sequence[Box], outline: Box, blocks: Sequence[Box], radius: float) -> list[bool]:
    """For each goal, whether a bot of this radius can travel to it from beside `start`.

    The blocks, grown by the radius, cut the pitch into cells that are wholly free or wholly taken.
    """
    if not blocks:
        return [True] * len(goals)
    columns = _cuts([(b.x, b.half_width + radius) for b in blocks], outline.half_width - radius)
    rows = _cuts([(b.y, b.half_length + radius) for b in blocks], outline.half_length - radius)

    def cells(box: Box, margin: float) -> set[tuple[int, int]]:
        across = _overlapping(columns, box.x, box.half_width + margin)
        along = _overlapping(rows, box.y, box.half_length + margin)
        return {(column, row) for column in across for row in along}

    free = cells(outline, 0)
    for block in blocks:
        free -= cells(block, radius - 1e-9)
    reached = cells(Box(*start, 0, 0), radius) & free
    frontier = list(reached)
    while frontier:
        column, row = frontier.pop()
        for cell in ((column + 1, row), (column - 1, row), (column, row + 1), (column, row - 1)):
            if cell in free and cell not in reached:
                reached.add(cell)
                frontier.append(cell)
    return [not reached.isdisjoint(cells(goal, 0)) for goal in goals]


def _cuts(spans: Sequence[Point], bound: float) -> list[Point]:
    edges = {edge for middle, half in spans for edge in (middle - half, middle + half) if abs(edge) < bound}
    return list(pairwise(sorted({-bound, bound, *edges})))


def _overlapping(spans: Sequence[Point], middle: float, half: float) -> list[int]:
    return [index for index, (low, high) in enumerate(spans) if low < middle + half and high > middle - half]
