import json
import multiprocessing
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest

import soccer
from soccer.contests.results import summarise
from tests.helpers import arena, run, run_script


def test_every_executor_gives_the_same_result():
    series = {"a": "passer", "b": "switcher", "games": 41, "seed": 3}
    alone = soccer.play(**series, workers=1)
    assert alone.games == alone.wins + alone.draws + alone.losses == 41 and alone.simulated_seconds == 41 * 60
    assert alone == soccer.play(**series, workers=2) != soccer.play(**series | {"seed": 4})
    for executor in (ThreadPoolExecutor(3), ProcessPoolExecutor(2, multiprocessing.get_context("spawn"))):
        with executor:
            assert alone == soccer.play(**series, executor=executor)


def test_a_script_needs_no_main_guard():
    script = """
import soccer
class Mine:
    def decide(self, reading):
        return soccer.Order({"shoot"} if reading.ball.distance == 0 else {"intercept"})
short = {"arena": {"match": {"seconds": 10}}}
assert soccer.play(Mine(), "chaser", games=16, workers=2, **short) == soccer.play(Mine(), "chaser", games=16, **short)
print(soccer.evolve({"population": 4}, generations=1, against=[Mine()], workers=2, report=False, **short).generation)
"""
    done = run_script(script)
    assert (done.returncode, done.stdout) == (0, "1\n"), done.stderr


def test_intervals_have_width_and_cover_the_truth():
    for goals in ([[1, 0]] * 10, [[0, 0]] * 10, [[0, 1]]):
        result = summarise(np.array(goals), arena())
        assert 0 <= result.interval[0] <= result.score <= result.interval[1] <= 1
        assert result.interval[0] < result.interval[1]
    rng = np.random.default_rng(0)
    wins = (np.repeat(rng.random(40) < 0.8, 2) for _ in range(400))  # the two games of a pair agree
    intervals = [summarise(np.c_[won, ~won].astype(int), arena()).interval for won in wins]
    assert 0.92 < np.mean([low <= 0.8 <= high for low, high in intervals]) < 0.995


@pytest.mark.parametrize("bad", [{"games": 0}, {"games": True}, {"seed": -1}, {"workers": 0}, {"games": 2.5}])
def test_bad_arguments(bad):
    with pytest.raises(soccer.SoccerError, match=next(iter(bad))):
        soccer.play("idle", "idle", **bad)


def test_a_tournament_ranks_teams():
    table = json.loads(run("tournament", "idle", "positional", "chaser", "idle", "--games", 20, "--json").out)
    assert [rating["name"] for rating in table["ratings"]][:2] == ["positional", "chaser"]
    assert table["scores"][1][2] == soccer.play("positional", "chaser", games=20).score == 1 - table["scores"][2][1]
    assert all(r["interval"][0] < r["rating"] < r["interval"][1] for r in table["ratings"])
    assert len(set(table["teams"])) == 4
    assert "positional" in run("tournament", "idle", "positional", "--games", 2).out.splitlines()[1]
