"""The result of a series, with its interval."""

import math
from dataclasses import dataclass

import numpy as np

from soccer.game.arena import Arena, match_seconds
from soccer.jit import Array

Z = 1.959964  # 95% of a normal distribution lies within this many standard deviations


@dataclass(frozen=True, kw_only=True)
class Result:
    """From the first team's view. `score` counts a win 1 and a draw 0.5; `interval` is its 95% interval."""

    games: int
    wins: int
    draws: int
    losses: int
    goals_for: int
    goals_against: int
    score: float
    interval: tuple[float, float]
    simulated_seconds: float
    arena: str = "standard"


def scores(goals: Array) -> Array:
    outcome: Array = (np.sign(goals[..., 0] - goals[..., 1]) + 1) / 2
    return outcome


def points(goals: Array) -> Array:
    """A match from 0 to 1: 0.5 a draw, 0.7 a win by one, 0.83 by three. Margins tell more than wins alone do."""
    margin = goals[..., 0] - goals[..., 1]
    earned: Array = 0.5 + 0.5 * margin / (np.abs(margin) + 1.5)
    return earned


def score_interval(samples: Array) -> tuple[float, float]:
    """A normal interval with two pseudo-samples each of 0 and 1 (after Agresti and Coull), so never of zero width."""
    padded, mean = np.concatenate([samples, [0, 0, 1, 1]]), float(samples.mean())
    middle, half = float(padded.mean()), Z * float(padded.std()) / math.sqrt(len(padded))
    return max(0.0, min(middle - half, mean)), min(1.0, max(middle + half, mean))


def paired_gain(differences: Array) -> tuple[float, float]:
    """The mean and its 95% margin. A pseudo-sample of each sign keeps a few games that agree from looking certain."""
    pairs = pair_means(differences)
    return float(pairs.mean()), Z * float(np.append(pairs, (-0.5, 0.5)).std(ddof=1)) / math.sqrt(len(pairs))


def pair_means(values: Array) -> Array:
    """The two games of a seed are not independent, so intervals count them as one sample."""
    pairs = np.arange(len(values)) // 2
    means: Array = np.bincount(pairs, values) / np.bincount(pairs)
    return means


def summarise(goals: Array, arena: Arena, paired: bool = True) -> Result:
    outcome = scores(goals)
    score = float(outcome.mean())
    low, high = score_interval(pair_means(outcome) if paired else outcome)
    return Result(
        games=len(goals),
        wins=int((outcome == 1).sum()),
        draws=int((outcome == 0.5).sum()),
        losses=int((outcome == 0).sum()),
        goals_for=int(goals[:, 0].sum()),
        goals_against=int(goals[:, 1].sum()),
        score=score,
        interval=(min(low, score), max(high, score)),
        simulated_seconds=len(goals) * match_seconds(arena),
        arena=arena.name,
    )
