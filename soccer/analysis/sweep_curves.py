"""A sweep's curves: the mean over seeds for each combination of settings, with its interval, and which is best."""

import math
import statistics
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from scipy.special import stdtrit

from soccer.runs.sweep import Point


class Mean(NamedTuple):
    matches: float
    score: float
    low: float
    high: float
    benchmark: float | None


class Lead(NamedTuple):
    """How far the best combination ends ahead of another, seed by seed. One seed gives no interval."""

    label: str
    difference: float
    interval: tuple[float, float] | None

    @property
    def is_real(self) -> bool:
        return self.interval is not None and self.interval[0] > 0

    @property
    def cells(self) -> tuple[str, str, str]:
        """The difference, its interval and whether it is real, in words."""
        interval = "{:+z.3f} to {:+z.3f}".format(*self.interval) if self.interval else "needs 2 seeds"
        return f"{self.difference:+.3f}", interval, "yes" if self.is_real else "too close to tell"


class Ranking(NamedTuple):
    best: str
    leads: list[Lead]  # the nearest first
    seeds: int

    @property
    def verdict(self) -> str:
        if not self.leads:
            return f"There is only one setting, {self.best}, so nothing to compare; list more under [vary]."
        if not self.leads[0].difference:
            tied = " and ".join([self.best, *(lead.label for lead in self.leads if not lead.difference)])
            return f"A tie: {tied} end with exactly the same score."
        if self.seeds == 1:
            return f"Highest: {self.best}. With 1 seed that may be luck; give the sweep 5 seeds or more."
        real, over = sum(lead.is_real for lead in self.leads), f"over {self.seeds} seeds"
        if real == len(self.leads):
            return f"Best: {self.best}. Its lead over {'every' if real > 1 else 'the'} other setting is real, {over}."
        if real:
            some = f"Its lead is real against {real} of the other {len(self.leads)}, {over}"
            return f"Highest: {self.best}. {some}; the rest are too close to tell."
        return f"Highest: {self.best}, but its lead may be luck, {over}. More seeds would narrow the intervals."


def ranking(points: Sequence[Point]) -> Ranking:
    """By each run's last point. Runs of one seed are measured on the same games, so they are compared in pairs.

    The best was picked after the fact, so the intervals are widened for all pairs of settings (Bonferroni).
    """
    ends: dict[str, dict[int, Point]] = defaultdict(dict)
    for point in sorted(points, key=lambda point: point.generation):
        ends[point.variant.label][point.variant.seed] = point
    best, *others = sorted(ends, key=lambda label: -statistics.fmean(p.score for p in ends[label].values()))
    leads, seeds = [], len(ends[best])
    for label in others:
        pairs = [(point, ends[label][seed]) for seed, point in ends[best].items()]
        differences = [a.score - b.score for a, b in pairs]
        mean, interval = statistics.fmean(differences), None
        if seeds > 1:
            spread = stdtrit(seeds - 1, 1 - 0.025 / math.comb(len(ends), 2)) * statistics.stdev(differences)
            of_games = statistics.fmean(math.hypot(a.high - a.low, b.high - b.low) for a, b in pairs) / 2
            half = float(max(spread, of_games)) / math.sqrt(seeds)  # seeds that happen to agree are not certainty
            interval = max(-1.0, mean - half), min(1.0, mean + half)
        leads.append(Lead(label, mean, interval))
    return Ranking(best, leads, seeds)


def curves(points: Sequence[Point]) -> dict[str, list[Mean]]:
    """By label. With one seed the interval is that of its games, which says nothing of other seeds."""
    groups: dict[str, dict[int, list[Point]]] = defaultdict(lambda: defaultdict(list))
    for point in points:
        groups[point.variant.label][point.generation].append(point)
    return {label: [_mean(seeds) for seeds in steps.values()] for label, steps in groups.items()}


def _mean(seeds: Sequence[Point]) -> Mean:
    matches, score = statistics.fmean(p.matches for p in seeds), statistics.fmean(p.score for p in seeds)
    benchmark = None if seeds[0].benchmark is None else statistics.fmean(p.benchmark or 0 for p in seeds)
    if len(seeds) == 1:
        return Mean(matches, score, seeds[0].low, seeds[0].high, benchmark)
    spread = stdtrit(len(seeds) - 1, 0.975) * statistics.stdev(p.score for p in seeds)
    half = max(spread, statistics.fmean(p.high - p.low for p in seeds) / 2) / math.sqrt(len(seeds))
    return Mean(matches, score, max(0.0, score - half), min(1.0, score + half), benchmark)
