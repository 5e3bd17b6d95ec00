"""Choosing parents by score."""

from collections.abc import Sequence
from random import Random


def tournament(scores: Sequence[float], size: int, rng: Random) -> int:
    """The best of `size` members drawn at random."""
    return max((rng.randrange(len(scores)) for _ in range(size)), key=scores.__getitem__)


def roulette(scores: Sequence[float], rng: Random) -> int:
    """A member drawn in proportion to its lead over the worst, so scores may be negative, zero or all equal."""
    worst, best = min(scores), max(scores)
    floor = (best - worst) / len(scores) or 1.0  # leaves the worst a small chance
    return rng.choices(range(len(scores)), [score - worst + floor for score in scores])[0]
