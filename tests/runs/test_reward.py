import csv
import json
import time
import tomllib
from pathlib import Path

import pytest

import soccer
from soccer import SoccerError
from soccer.runs.folder import RunFolder
from soccer.runs.time_left import seconds_left
from tests.helpers import ROOT, SHORT_ARENA, TINY, TINY_TOML, champion, run, write

QUIET = {"workers": 1, "report": False}


def test_a_reward_is_added_to_the_result_and_chooses_the_champion():
    config = {"population": 16, "games": 2, "against": "rusher", "arena": SHORT_ARENA, "hall_of_fame": 0}
    teams = [soccer.evolve(config | {"reward": {"territory": w}}, generations=8, **QUIET).champion for w in (9, -9)]
    high, low = soccer.evaluate(teams, "rusher", games=32)["territory"].mean(axis=(1, 2))
    assert high > low + 0.2
    plain = TINY | {"method": "plain"}
    means = [
        soccer.evolve(plain | {"reward": {"possession": weight}}, generations=1, **QUIET).history[0].mean
        for weight in (0, 1, 3)
    ]
    assert 0 < means[1] - means[0] < 1 and means[2] - means[0] == pytest.approx(3 * (means[1] - means[0]), abs=1e-3)


def test_a_reward_is_stored_and_resumed_and_gets_no_verdict_by_wins(caplog):
    config = write("c.toml", TINY_TOML + "[Reward]\n'Forward passes' = 0.1\nshots = 0\n")
    soccer.evolve(config, out="whole", generations=4, **QUIET)
    soccer.evolve(config, out="run", generations=2, **QUIET)
    assert tomllib.loads(Path("run/config.toml").read_text())["reward"] == {"forward_passes": 0.1}
    with pytest.raises(SoccerError, match=r"reward \(wins \+ 0.1 forward_passes -> wins\)"):
        soccer.evolve({"reward": {}}, out="run", resume=True, generations=4, **QUIET)
    soccer.evolve(out="run", resume=True, generations=4, **QUIET)
    assert champion("run") == champion("whole") and not caplog.text
    assert RunFolder(Path("run")).settings().own_fitness == "wins + 0.1 forward_passes"
    write("run/config.toml", Path("run/config.toml").read_text().partition("[reward]")[0])
    soccer.evolve(out="run", resume=True, generations=5, **QUIET)
    assert "reward (wins + 0.1 forward_passes -> wins)" in caplog.text


def test_a_run_with_a_reward_has_no_trend():
    config = {"population": 4, "games": 2, "method": "plain", "against": "idle", "arena": "futsal"}
    runs = [soccer.evolve(config | {"reward": {"shots": weight}}, generations=2, **QUIET) for weight in (0, 1)]
    assert [each.history[-1].trend == "unknown" for each in runs] == [False, True]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("[reward]\nteritory = 1", "did you mean 'territory'"),
        ("[reward]\nshots = 'many'", "expected a number"),
        ("reward = 3", "a table"),
        ("kind = 'sweep'\n[vary.reward]\nshoots = [1]", "did you mean 'shots'"),
        ("kind = 'sweep'\n[settings.reward]\nshoots = 1\n[vary.reward]\nsaves = [1]", "did you mean 'shots'"),
    ],
)
def test_a_bad_reward_is_named(text, told):
    done = run("validate", write("c.toml", text))
    assert done.code and told in done.out + done.err and "c.toml" in done.out + done.err


@pytest.mark.parametrize("vary", ["[vary.reward]\nshots = [0, 0.5]", "[vary]\nreward = [{shots = 0}, {shots = 0.5}]"])
def test_a_sweep_varies_some_weights_and_shares_the_rest(vary):
    shared = f"[settings]\n{TINY_TOML}[settings.reward]\nsaves = -1\nshots = 2\n"
    write("s.toml", f"seeds = 1\ngenerations = 1\ngames = 2\n{shared}{vary}")
    for _ in range(2):  # the second time it resumes
        assert run("sweep", "s.toml", "--out", "s", "--workers", 1).code == 0
    rows = list(csv.DictReader(Path("s/results.csv").read_text().splitlines()))
    assert [row["reward"] for row in rows] == ["wins - 1 saves", "wins + 0.5 shots - 1 saves"]
    assert [str(RunFolder(Path("s/runs", row["run"])).settings().reward) for row in rows] == [r["reward"] for r in rows]


def test_the_shipped_rewards_are_valid():
    assert run("validate", *(ROOT / "examples/rewards").glob("*.toml")).out.count("ok, a config") == 3


def test_a_run_publishes_its_time_left_only_while_it_runs():
    seen = []
    soccer.evolve(
        TINY, out="run", duration="1h", on_generation=lambda r: not seen.append(seconds_left(r.path)), **QUIET
    )
    assert 3400 < seen[0] <= 3600 and seconds_left(Path("run")) is None
    for left_by_a_kill in (json.dumps({"ends": time.time() + 99, "expires": time.time() - 1}), "[", "[]"):
        write("run/progress.json", left_by_a_kill)
        assert seconds_left(Path("run")) is None
