"""A sweep's page: a curve for each combination of settings, with its interval over seeds."""

import math
import statistics
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from soccer.contests.results import Z
from soccer.show import pages
from soccer.training.sweep import Point, Sweep

PAGE_FILE = "sweep.html"
# Student's t at 95%, by degrees of freedom; beyond these the formula below is within 1%.
_T = {1: 12.71, 2: 4.30, 3: 3.18, 4: 2.78, 5: 2.57, 6: 2.45}


class Mean(NamedTuple):
    matches: float
    score: float
    low: float
    high: float


def curves(points: Sequence[Point]) -> dict[str, list[Mean]]:
    """By label. With one seed the interval is that of its games, which says nothing of other seeds."""
    groups: dict[str, dict[int, list[Point]]] = defaultdict(lambda: defaultdict(list))
    for point in points:
        groups[point.variant.label][point.generation].append(point)
    return {label: [_mean(seeds) for seeds in steps.values()] for label, steps in groups.items()}


def _mean(seeds: Sequence[Point]) -> Mean:
    matches, score = statistics.fmean(p.matches for p in seeds), statistics.fmean(p.score for p in seeds)
    if len(seeds) == 1:
        return Mean(matches, score, seeds[0].low, seeds[0].high)
    freedom = len(seeds) - 1
    spread = _T.get(freedom, Z + 2.7 / freedom) * statistics.stdev(p.score for p in seeds)
    half = max(spread, statistics.fmean(p.high - p.low for p in seeds) / 2) / math.sqrt(len(seeds))
    return Mean(matches, score, max(0.0, score - half), min(1.0, score + half))


def write_sweep_page(sweep: Sweep, points: Sequence[Point], out: Path) -> Path:
    figure, axes = pages.chart("matches played", "score against the run's opponents")
    means = curves(points)
    lines = [
        (label, *pages.curve(axes, number, [mean.matches for mean in steps], [mean[1:] for mean in steps]))
        for number, (label, steps) in enumerate(means.items())
    ]
    pages.write_page(out / PAGE_FILE, "sweep.html", sweep=sweep, chart=pages.inline(figure), lines=lines, means=means)
    return out / PAGE_FILE
