import itertools

import numpy as np
import pytest

import soccer
from soccer.contests.ratings import rating_against, ratings
from soccer.contests.results import pair_means


@pytest.mark.parametrize("games", [4, 20, 1000])
@pytest.mark.parametrize(("count", "spread", "draws"), [(2, 100, 0), (2, 400, 0), (3, 200, 0.5), (8, 300, 0)])
def test_intervals_cover_the_truth_and_are_not_idly_wide(games, count, spread, draws):
    rng, covered, misses = np.random.default_rng(games), [], []
    for _ in range(300 // count):
        truth = rng.normal(0, spread, count)
        truth -= truth.mean()
        samples = {}
        for first, second in itertools.combinations(range(count), 2):
            score = 1 / (1 + 10 ** ((truth[second] - truth[first]) / 400))
            drawn = 2 * draws * min(score, 1 - score)
            outcomes = rng.choice([1, 0.5, 0], games, p=[score - drawn / 2, drawn, 1 - score - drawn / 2])
            samples[first, second] = pair_means(outcomes)
        best, low, high = ratings(count, samples).T
        covered += list((low <= truth) & (truth <= high))
        misses += list(abs(best - truth) / np.where(truth > best, high - best, best - low))
    assert np.mean(covered) >= 0.9
    too_wide = 0.674 / 1.96 / np.median(misses)  # an exact interval reaches 1.96 deviations; the median miss is 0.674
    assert too_wide < (1.25 if games == 1000 else 2)


@pytest.mark.parametrize("truth", [-900, 130, 2500])
def test_a_rating_against_known_teams_is_the_one_that_expects_its_scores(truth):
    others = np.array([0, 0, 400, 1500])
    scores = 1 / (1 + 10 ** ((others - truth) / 400))
    assert rating_against(others, scores, np.array([32, 32, 0, 16])) == pytest.approx(truth, abs=0.1)


def test_a_rout_is_a_clear_lead():
    first, second, third = soccer.tournament(["idle", "chaser", "positional"], games=100).ratings
    assert first.interval[0] > second.interval[1] > second.interval[0] > third.interval[1]
    winner, loser = ratings(2, {(0, 1): np.ones(500)})
    assert winner[1] > 400 > -400 > loser[2]
