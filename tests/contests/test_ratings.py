import itertools
import math

import numpy as np
import pytest

import soccer
from soccer.contests.ratings import ratings
from soccer.contests.results import pair_means


@pytest.mark.parametrize("games", [4, 20, 1000])
@pytest.mark.parametrize(("count", "spread", "draws"), [(2, 100, 0), (2, 400, 0), (3, 200, 0.5), (8, 300, 0)])
def test_intervals_cover_the_truth_and_are_not_idly_wide(games, count, spread, draws):
    rng, covered = np.random.default_rng(games), []
    for _ in range(300 // count):
        truth = rng.normal(0, spread, count)
        truth -= truth.mean()
        samples = {}
        for first, second in itertools.combinations(range(count), 2):
            score = 1 / (1 + 10 ** ((truth[second] - truth[first]) / 400))
            drawn = 2 * draws * min(score, 1 - score)
            outcomes = rng.choice([1, 0.5, 0], games, p=[score - drawn / 2, drawn, 1 - score - drawn / 2])
            samples[first, second] = pair_means(outcomes)
        _, low, high = ratings(count, samples).T
        covered += list((low <= truth) & (truth <= high))
    assert 0.9 <= np.mean(covered) < (0.99 if games == 1000 else math.inf)


def test_a_rout_is_a_clear_lead():
    first, second, third = soccer.tournament(["idle", "chaser", "positional"], games=100).ratings
    assert first.interval[0] > second.interval[1] > second.interval[0] > third.interval[1]
    winner, loser = ratings(2, {(0, 1): np.ones(500)})
    assert winner[1] > 400 > -400 > loser[2]
