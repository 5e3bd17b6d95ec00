"""The side panel of a run: its curve, and the time that it has left."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import pairwise

from soccer.runs.history import UNKNOWN, Generation
from soccer.show.colours import GREY, PANEL, STONE, TEAM_COLOURS, WHITE, faded
from soccer.show.scene import CAPTIONS, PANELS
from soccer.show.shapes import Box, Disc, Line, Shape, Text

_POINTS = 80  # of the curve, at most


def run_panel(
    left: float, width: float, height: float, rows: Sequence[Generation], seconds: float | None
) -> Iterator[Shape]:
    """The curve is the benchmark's or, where the arena has none, the score against the run's fixed opponents."""
    em = max(6, round(min(height / 46, width / 25)))
    x, right, top = left + 1.5 * em, left + width - 1.5 * em, max(height / 2 - 15 * em, 0)
    clock = "Not running" if seconds is None else f"{timedelta(seconds=round(seconds))} left"
    yield Box(PANELS, PANEL, left, 0, width, height)
    yield Text(CAPTIONS, WHITE, x, top + 2 * em, clock, round(1.7 * em))
    if not rows:
        return
    last, measured = rows[-1], [(row.matches, row.benchmark) for row in rows if row.benchmark is not None]
    curve = measured or [(row.matches, row.champion_score) for row in rows]
    trend = "" if last.trend == UNKNOWN else f", {last.trend}"
    yield Text(CAPTIONS, GREY, x, top + 4.2 * em, f"generation {last.generation:,}", em)
    yield Text(CAPTIONS, TEAM_COLOURS[0], x, top + 7.5 * em, f"{curve[-1][1]:.2f}{trend}", round(1.7 * em))
    against = "on the benchmark" if measured else "against its fixed opponents"
    yield Text(CAPTIONS, GREY, x, top + 9.6 * em, f"the champion's score {against}", round(0.9 * em))
    start, floor, rise = x + 2 * em, top + 26 * em, 14 * em
    for score in (0, 0.5, 1):
        yield Line(CAPTIONS, faded(STONE, 0.6), start, floor - score * rise, right, floor - score * rise, 1)
        yield Text(CAPTIONS, GREY, start - em / 2, floor - score * rise, f"{score:g}", round(0.9 * em), "right")
    yield Text(CAPTIONS, GREY, right, floor + 1.3 * em, f"{last.matches:,} matches", round(0.9 * em), "right")
    sampled = curve[:: -(1 + len(curve) // _POINTS)]  # from the latest, which is never skipped
    points = [(start + (right - start) * at / max(last.matches, 1), floor - score * rise) for at, score in sampled]
    yield from (Line(CAPTIONS, TEAM_COLOURS[0], *a, *b, em / 6) for a, b in pairwise(points))
    yield Disc(CAPTIONS, TEAM_COLOURS[0], *points[0], em / 3)
