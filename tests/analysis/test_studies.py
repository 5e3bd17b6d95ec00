import csv
import json
from pathlib import Path

import pytest

import soccer
from tests.helpers import SHORT_ARENA, run, write

CLUTTERED = [
    {"team_ball": False, "actions": ["shoot"]},
    {"net": {"distance": [1, 1000]}, "actions": ["shoot", "carry"], "heading": {"toward": "wall"}},
    {"net": {"distance": [900, 1000]}, "actions": []},
    {"actions": ["intercept", "charge"]},
]


def test_explain_counts_firings_and_losses():
    found = json.loads(run("explain", write("t.json", {"rules": CLUTTERED}), "--games", 48, "--json").out)
    dead, shoot, unused, chase = found["rules"]
    assert dead["never"] and not unused["never"] and dead["share"] == unused["share"] == 0
    assert shoot["share"] + chase["share"] == pytest.approx(1) and min(chase["by_role"]) > 0.7
    assert chase["loss"] - chase["margin"] > 0.1
    assert "can never fire" in run("explain", "t.json", "--games", 2).out
    assert "rules[0] can never fire" in run("validate", "t.json").out


def test_prune_keeps_only_what_acts():
    done = run("export", write("t.json", {"rules": CLUTTERED}), "--prune", "--games", 48, "--workers", 1)
    assert json.loads(done.out)["rules"] == [{"actions": ["shoot"]}, {"actions": ["intercept", "charge"]}]
    before, after = (line.split("score")[1] for line in done.err.splitlines()[-2:])
    assert before == after


def test_prune_meets_a_limit():
    done = run("export", "passer", "--max-rules", 6, "--max-conditions", 7, "--games", 24, "--workers", 1)
    rules, conditions = (int(word) for word in done.err.splitlines()[-1].split()[1:4:2])
    assert len(json.loads(done.out)["rules"]) == rules <= 6 and conditions <= 7


SWEEP = f"""seeds = 2
generations = %d
points = 2
games = 2
[settings]
population = 4
against = ["rusher"]
arena = '{SHORT_ARENA}'
[vary]
brain = ["rules", "neural"]
"""


def test_a_sweep_is_tidy_and_resumable():
    run("sweep", write("s.toml", SWEEP % 2), "--workers", 1)
    run("sweep", write("s.toml", SWEEP % 4), "--workers", 1)
    assert run("sweep", "s.toml", "--workers", 1, "--out", "whole").code == 0
    text = Path("sweeps/s/results.csv").read_text()
    assert text == Path("whole/results.csv").read_text()
    rows = [(row["brain"], row["seed"], row["generation"]) for row in csv.DictReader(text.splitlines())]
    assert rows == [(brain, seed, at) for brain in ("rules", "neural") for seed in "01" for at in "24"]
    assert "brain = neural" in Path("whole/sweep.html").read_text(encoding="utf-8")
    assert "population (4 -> 5)" in run("sweep", write("s.toml", SWEEP.replace("= 4", "= 5") % 4)).err
    assert "did you mean 'brain'" in run("sweep", write("s.toml", SWEEP.replace("brain", "brian") % 4)).err


@pytest.mark.parametrize(("key", "common"), [("", "idle, champion"), ('score_against = "mine.json"', "mine")])
def test_a_sweep_scores_all_its_runs_against_the_same_opponents(key, common):
    write("in/mine.json", {"name": "mine", "rules": []})
    shared = f"population = 2\nmethod = 'plain'\nmutation_rate = 0\nfrom = 'chaser'\narena = '{SHORT_ARENA}'"
    text = f"{key}\nseeds = 1\ngenerations = 1\n[settings]\n{shared}\n[vary]\nagainst = ['idle', 'champion']"
    assert f"Scored against {common}\n" in run("sweep", write("in/s.toml", text), "--workers", 1).out
    for row in csv.DictReader(Path("sweeps/s/results.csv").read_text().splitlines()):
        opponents = ["in/mine.json"] if key else ["idle", "champion"]
        scores = [soccer.play(Path("sweeps/s/runs", row["run"]), other, games=80).score for other in opponents]
        assert float(row["score"]) == pytest.approx(sum(scores) / len(scores), abs=0.12)
