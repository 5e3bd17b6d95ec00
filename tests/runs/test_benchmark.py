import csv
import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import soccer
from soccer.runs import benchmark
from soccer.runs.history import Generation
from soccer.runs.plan import resolve
from soccer.teams.built_in import BUILT_IN, built_in_team, sparring_teams
from tests.helpers import ROOT, TINY, run, write

FUTSAL = soccer.load_arena("futsal")
FIELD = sorted((ROOT / "benchmarks" / "futsal").glob("*.json"))
SMALL = {"population": 4, "games": 2, "lines": 1, "arena": "futsal", "against": ["diamond"]}
QUIET = {"workers": 1, "report": False}


def test_the_command_gives_the_mean_its_interval_and_the_worst_opponent():
    found = json.loads(run("benchmark", "futsal-champion", "--games", 16, "--json").out)
    assert (found["games"], len(found["scores"])) == (256, 16)
    assert found["score"] == pytest.approx(np.mean(list(found["scores"].values())))
    assert found["interval"][0] < found["score"] < found["interval"][1] < found["interval"][0] + 0.15
    assert found["scores"][found["worst"]] == min(found["scores"].values())
    assert soccer.benchmark("diamond", games=16).score < 0.2 < found["score"]
    assert "Its worst opponent is" in run("benchmark", "chaser", "--games", 2).out


def test_an_edited_futsal_has_no_benchmark_and_a_run_says_so():
    edited = write(
        "mine.toml", (ROOT / "arenas" / "futsal.toml").read_text().replace("shot_clock = 15", "shot_clock = 9")
    )
    assert "has no benchmark; futsal has one" in run("benchmark", "diamond", "--arena", edited).err
    done = run("evolve", write("tiny.json", TINY), "--generations", 1, "--workers", 1)
    assert "short has no benchmark, so progress is measured only within the run" in done.err and "rating" in done.err


@pytest.mark.parametrize("key", ["against", "start_from"])
def test_no_run_may_meet_it_under_any_name(key):
    copy = write("mine.json", json.loads(FIELD[3].read_text()) | {"name": "mine"})
    with pytest.raises(soccer.SoccerError, match=f"'mine' is the benchmark's team '{FIELD[3].stem}'"):
        resolve(None, {key: copy})


def test_nothing_shipped_is_one_of_its_teams_and_sparring_teams_are_default_opponents():
    benchmark.refuse_benchmark_teams([*map(built_in_team, BUILT_IN), *sparring_teams(FUTSAL)])
    assert len(resolve(None, {}).opponents) == 6 + len(sparring_teams(FUTSAL)) == 64


def test_a_run_shows_it_and_is_the_same_without_it(monkeypatch):
    done = run("evolve", write("small.json", SMALL), "--generations", 5, "--workers", 1, "--out", "seen")
    rows = list(csv.DictReader(Path("seen/history.csv").read_text().splitlines()))
    assert all(0 <= float(row["benchmark"]) <= 1 for row in rows) and "benchmark 0." in done.err
    monkeypatch.setattr(benchmark, "benchmark_teams", lambda arena: ())
    blind = soccer.evolve(SMALL, generations=5, **QUIET)
    assert blind.champion.to_json() == Path("seen/champion.json").read_text()
    assert [(row.matches, row.benchmark) for row in blind.history] == [(int(row["matches"]), None) for row in rows]


@pytest.mark.parametrize(
    ("now", "matches", "trend"), [(0.53, 400, "rising"), (0.51, 400, "level"), (0.9, 150, "unknown")]
)
def test_it_is_rising_if_it_gained_since_half_way(now, matches, trend):
    others = {"generation": 1, "seconds": 0, "best": 0, "mean": 0, "champion_score": 0, "champion_generation": 1}
    rows = [Generation(matches=100 * n, benchmark=score, **others) for n, score in enumerate((0.1, 0.5, 0.6), 1)]
    assert benchmark.trend(rows, now, matches) == trend


def test_a_sweep_shows_it():
    settings = "".join(f"{key} = {json.dumps(value)}\n" for key, value in SMALL.items())
    done = run(
        "sweep", write("s.toml", f"seeds = 1\ngenerations = 1\ngames = 2\n[settings]\n{settings}"), "--workers", 1
    )
    [row] = csv.DictReader(Path("sweeps/s/results.csv").read_text().splitlines())
    figure = f"{float(row['benchmark']):.3f}"
    assert "benchmark" in done.out and figure in Path("sweeps/s/sweep.html").read_text()


def test_a_stored_history_gains_the_columns():
    shutil.copytree(ROOT / "tests" / "stored" / "format-3" / "run", "run")
    rows = soccer.evolve(out="run", resume=True, generations=46, **QUIET).history
    assert (rows[0].benchmark, rows[0].trend, len(rows)) == (None, "unknown", 46)
