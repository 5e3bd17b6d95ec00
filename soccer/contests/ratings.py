"""Bradley-Terry ratings on the Elo scale, with profile-likelihood intervals."""

import math
from collections.abc import Mapping

import numpy as np

from soccer.contests.results import Z
from soccer.jit import Array

_ELO = 400 / math.log(10)  # points for a factor of e in the odds
_PRIOR = 0.25  # wins, and as many losses, shared over each team's opponents: they keep a whitewash finite
_PRIOR_VARIANCE = 1.0  # as of four coin tosses: a few results that happen to agree do not narrow an interval


def ratings(count: int, samples: Mapping[tuple[int, int], Array]) -> Array:
    """A row for each team: its rating, with the mean at 0, and the ends of its 95% interval.

    `samples` holds, for each pairing, independent scores of its first team. A standard error would not do: it is
    too small after a few games, and endless after a rout.
    """
    wins = (1 - np.eye(count)) * _PRIOR / (count - 1)
    for (first, second), scores in samples.items():
        wins[first, second] += scores.sum()
        wins[second, first] += (1 - scores).sum()
    wins /= _dispersion(samples)
    best = _fitted(wins, np.zeros(count), np.ones((1, count)))
    covariance = np.linalg.pinv(_slopes(wins, best)[1], hermitian=True, rcond=1e-12)
    ends = [[_interval_end(wins, best, team, way * covariance[team]) for way in (-1, 1)] for team in range(count)]
    table: Array = _ELO * np.column_stack([best, ends])
    return table


def rating_against(others: Array, scores: Array, games: Array) -> float:
    """The likeliest rating of a team with these mean scores, over so many games, against teams of known ratings."""
    wins = np.zeros((len(others) + 1,) * 2)
    wins[0, 1:], wins[1:, 0] = scores * games, (1 - scores) * games
    return _ELO * float(_fitted(wins, np.append(others.max(), others) / _ELO, np.eye(len(wins))[1:])[0])


def _dispersion(samples: Mapping[tuple[int, int], Array]) -> float:
    """The scores' variance as a share of a coin's with the same mean. Draws, and averaging two games, lower it."""
    seen = coin = _PRIOR_VARIANCE
    for scores in samples.values():
        if len(scores) > 1:
            seen += len(scores) * scores.var(ddof=1)
            coin += len(scores) * scores.mean() * (1 - scores.mean()) + scores.var(ddof=1)
    return seen / coin


def _log_likelihood(wins: Array, strengths: Array) -> float:
    return -float((wins * np.logaddexp(0, strengths - strengths[:, None])).sum())


def _slopes(wins: Array, strengths: Array) -> tuple[Array, Array]:
    """The gradient of the log-likelihood, and the information matrix."""
    expected, games = (1 + np.tanh((strengths[:, None] - strengths) / 2)) / 2, wins + wins.T
    weights = games * expected * expected.T
    return (wins - games * expected).sum(axis=1), np.diag(weights.sum(axis=1)) - weights


def _fitted(wins: Array, strengths: Array, constraints: Array) -> Array:
    """The likeliest strengths that leave `constraints @ strengths` as it is, by Newton's method."""
    count = len(strengths)
    corner = np.zeros((len(constraints),) * 2)
    for _ in range(200):
        gradient, information = _slopes(wins, strengths)
        system = np.block([[information + 1e-9 * np.eye(count), constraints.T], [constraints, corner]])
        step = np.linalg.solve(system, np.concatenate([gradient, np.zeros(len(constraints))]))[:count]
        strengths = strengths + step / max(1, abs(step).max())
        if gradient @ step < 1e-8:
            break
    return strengths


def _interval_end(wins: Array, best: Array, team: int, way: Array) -> float:
    """The team's strength along `way` at which the best fit of the others is just too unlikely."""
    floor, way = _log_likelihood(wins, best) - Z**2 / 2, way / math.sqrt(abs(way[team]))
    strengths, mean_and_team = best + Z * way, np.vstack([np.ones(len(best)), np.arange(len(best)) == team])
    for _ in range(50):
        strengths = _fitted(wins, strengths, mean_and_team)
        excess = _log_likelihood(wins, strengths) - floor
        if abs(excess) < 1e-3:
            break
        strengths = strengths - way * excess / (_slopes(wins, strengths)[0] @ way)
    return float(strengths[team])
