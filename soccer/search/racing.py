"""Comparing teams on shared games: a race by successive halving, and a challenge that ends only when it is sure."""

import math
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from soccer.jit import Array
from soccer.search.interfaces import Genome, Representation
from soccer.search.population import Population
from soccer.search.scheduler import Search, play, watch
from soccer.teams.program import Entrant

_SAMPLED = 4  # matches, to guide mutation
_ROUNDS = 3
_LOOKS = 4  # at a challenge's games so far
_SURE = 1.0  # standard errors


def generator(rng: Random) -> np.random.Generator:
    return np.random.default_rng(rng.getrandbits(64))


def fixtures(opponents: Sequence[int], games: int, rng: Random) -> Array:
    """For team 0, by entry of `opponents` and game. An entry's games are all on one side, so that they share lanes."""
    rows = np.zeros((len(opponents), games, 4), np.int64)
    rows[..., 1], rows[..., 2] = np.reshape(opponents, (-1, 1)), generator(rng).integers(2**62, size=rows.shape[:2])
    rows[..., 3] = (np.arange(len(opponents))[:, None] + rng.getrandbits(1)) % 2
    return rows


def for_each(count: int, shared: Array) -> Array:
    """The same fixtures for each of `count` teams."""
    rows = np.tile(shared.reshape(-1, 4), (count, 1, 1))
    rows[..., 0] = np.arange(count)[:, None]
    return rows


class Mixture(NamedTuple):
    """Opponents, and their shares of the games in proportion."""

    opponents: Sequence[Entrant]
    weights: Sequence[float]

    def draw(self, count: int, rng: Random) -> list[int]:
        """Evenly spaced draws give each opponent close to its share."""
        edges = np.cumsum(self.weights)
        return list(np.searchsorted(edges, (np.arange(count) + rng.random()) / count * edges[-1]).tolist())

    def fitness(self, teams: Sequence[Genome], blocks: int, games: int, rng: Random) -> Search[Array]:
        """By team and game. All play the same `blocks` of `games`."""
        shared = fixtures(self.draw(blocks, rng), games, rng)
        return (yield from play(teams, self.opponents, for_each(len(teams), shared))).fitness


def sample(
    representation: Representation, teams: Sequence[Genome], mixture: Mixture, rng: Random
) -> Search[Array | None]:
    """Readings that the teams meet in play, if the representation has a use for them."""
    if not teams or not representation.uses_readings:
        return None
    met = enumerate(rng.choices(mixture.opponents, mixture.weights, k=_SAMPLED))
    return (yield from watch([(teams[n % len(teams)], other, rng.getrandbits(62)) for n, other in met], 700))


def race(
    candidates: Sequence[Genome], penalties: Array, mixture: Mixture, games: int, rng: Random
) -> Search[Population]:
    """After each round the weaker half drops out and the games double.

    One that drops out never scores above one that outlasted it.
    """
    running, dropped = list(range(len(candidates))), list[int]()
    totals, fitness = np.zeros(len(candidates)), np.zeros(len(candidates))
    for number in range(_ROUNDS):
        if number:
            keep, ranked = math.ceil(len(running) / 2), sorted(running, key=fitness.item, reverse=True)
            running, dropped = ranked[:keep], ranked[keep:] + dropped
        played = yield from mixture.fitness([candidates[c] for c in running], 2 << number, games // 2, rng)
        totals[running] += played.sum(axis=1)
        fitness[running] = totals[running] / (games * ((2 << number) - 1)) - penalties[running]
    order = sorted(running, key=fitness.item, reverse=True) + dropped
    return Population([candidates[c] for c in order], np.minimum.accumulate(fitness[order]).tolist())


def challenge(
    teams: Sequence[Genome], penalties: Array, mixture: Mixture, blocks: int, games: int, rng: Random
) -> Search[tuple[Genome, Array]]:
    """The first team, unless another proves fitter on fresh games. Those that fall behind it drop out.

    Also how far each lags behind the winner, in standard deviations of one match's fitness.
    """
    running, gains, leads, deviation = np.arange(len(teams)), np.zeros((len(teams), 0)), np.zeros(len(teams)), 0.0
    mean = error = np.zeros(1)
    for _ in range(_LOOKS):
        if len(running) == 1:
            break
        played = yield from mixture.fitness([teams[n] for n in running.tolist()], blocks, games, rng)
        played, deviation = played - penalties[running, None], float(played.std(axis=1).mean())
        gains = np.hstack([gains, played - played[0]])
        mean, error = gains.mean(axis=1), gains.std(axis=1) / math.sqrt(gains.shape[1])
        leads[running] = mean
        kept = (running == 0) | (mean + error > 0) & (mean + 2 * error >= mean.max())
        running, gains, mean, error = running[kept], gains[kept], mean[kept], error[kept]
        if len(running) == 2 and mean[1] > 3 * error[1]:
            break
    best = int(mean.argmax())
    winner = int(running[best]) if mean[best] > _SURE * error[best] else 0
    return teams[winner], (leads[winner] - leads) / (deviation or 1)
