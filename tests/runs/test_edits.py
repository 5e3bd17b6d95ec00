"""What a user wrote is never altered or lost."""

import json
import os
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest

import soccer
from soccer import SoccerError
from soccer.runs.history import read_history
from tests.helpers import ROOT, TINY, champion, history, run, write

QUIET = {"out": "run", "workers": 1, "report": False}
SMALL = {"population": 4, "games": 2, "against": "rusher"}
STRIKER = {"role": "striker", "opponent": {"distance": [60, 200]}, "actions": ["intercept"], "frozen": True}
FIVE = {
    "name": "mine",
    "roles": ["keeper", "back", "left", "right", "striker"],
    "sensor_range": 200,
    "rules": [STRIKER, {"ball": {"distance": 0}, "actions": ["shoot"]}, {"actions": ["intercept"]}],
}


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def edit_json(path, change):
    change(data := json.loads(Path(path).read_text()))
    return write(path, data).read_bytes()


def test_a_team_of_five_roles_keeps_all_that_its_file_says():
    done = soccer.evolve(SMALL, start_from=write("five.json", FIVE), generations=3, **QUIET)
    team = done.champion.to_dict()
    assert (done.arena, team["roles"], team["sensor_range"], team["rules"][0]) == (
        "futsal",
        FIVE["roles"],
        200,
        STRIKER,
    )


@pytest.mark.parametrize(
    ("team", "options", "lost"),
    [
        (FIVE, {}, "its role names, its frozen rule 0"),
        (FIVE | {"team_size": 5}, {"arena": "eleven"}, "its role names, its frozen rule 0"),
        ({"rules": [{"role": 4, "actions": [], "note": "mine"}]}, {}, "rule 0"),
        ({"rules": [{"role": 4, "actions": []}]}, {"tune": True}, "rule 0"),
    ],
)
def test_an_arena_that_would_change_it_is_refused_before_the_start(team, options, lost):
    with pytest.raises(SoccerError, match=f"would change {lost}; give an --arena"):
        soccer.evolve(SMALL, start_from=team, generations=1, **QUIET | {"arena": "standard"} | options)
    assert not Path("run").exists()


def test_a_short_sight_stays_for_a_frozen_rule():
    team = {"sensor_range": 10, "rules": [{"opponent": {"distance": 0}, "actions": ["carry"], "frozen": True}]}
    assert soccer.evolve(TINY, start_from=team, generations=3, **QUIET).champion.to_dict()["sensor_range"] == 10


def test_an_edited_champion_is_used_and_kept(small_run, caplog):
    shutil.copytree(small_run, "run")
    mine = edit_json("run/champion.json", lambda team: team["rules"][0].update(note="keep", frozen=True))
    new = soccer.evolve(TINY, start_from="run", generations=3, **QUIET | {"out": "new"})
    assert new.champion.to_dict()["rules"][0] == json.loads(mine)["rules"][0]
    book = edit_json("run/playbook.json", lambda book: book["teams"][0]["rules"][0].update(note="mine"))
    soccer.evolve(resume=True, generations=6, **QUIET)
    assert [Path(f"run/{name}.edited-1.json").read_bytes() for name in ("champion", "playbook")] == [mine, book]
    assert "kept as run/champion.edited-1.json" in caplog.text and champion("run") == champion(small_run)
    soccer.evolve(resume=True, generations=9, **QUIET)
    assert len(list(Path("run").glob("*.edited-*"))) == 2


def test_an_edit_during_a_run_is_kept():
    def edit(so_far):
        return so_far.generation == 1 and not write("run/champion.json", "half a thought")

    soccer.evolve(TINY | {"method": "plain"}, generations=6, on_generation=edit, **QUIET)
    assert [path.read_text() for path in Path("run").glob("*.edited-*")] == ["half a thought"]


@pytest.fixture(scope="module")
def tuning_run(tmp_path_factory):
    """Stopped while its line is tuned."""
    out = tmp_path_factory.mktemp("tuning")
    return soccer.evolve(TINY | {"lines": 1}, generations=8, **QUIET | {"out": out}).path


@pytest.mark.parametrize(
    ("name", "old", "new", "refusal"),
    [
        ("config.toml", "without = []", 'without = ["mark"]', None),
        ("config.toml", "lines = 1", "lines = 2", None),
        ("config.toml", "hall_of_fame = 48", "hall_of_fame = 0", None),
        ("config.toml", "max_rules = 40", "max_rules = 3", None),
        ("config.toml", 'method = "league"', 'method = "plain"', None),
        ("config.toml", '"opponents/1-rusher.json"', '"opponents/1-rusher.json", "chaser"', None),
        ("config.toml", "seed = 0", "sead = 1", "unknown key"),
        ("config.toml", "seed = 0", 'from = "passer"', None),
        ("config.toml", "tune = false", "tune = true", "name it with --from"),
        ("config.toml", 'senses = "full"', 'senses = "basic"', "go on in one"),
        ("config.toml", 'brain = "rules"', 'brain = "neural"', "go on in one"),
        ("arena.toml", "size = 3", "size = 2", None),
        ("arena.toml", "size = 3", "size = 4", None),
        ("arena.toml", "range = 50", "range = 12", None),
    ],
)
def test_an_edit_goes_on_or_is_refused_before_anything_is_written(tuning_run, name, old, new, refusal):
    path = shutil.copytree(tuning_run, Path("run")) / name
    assert old in path.read_text()
    write(path, path.read_text().replace(old, new))
    before, archived = contents("run"), contents("run/champions")
    if refusal:
        with pytest.raises(SoccerError, match=refusal):
            soccer.evolve(resume=True, generations=11, **QUIET)
        assert contents("run") == before
    else:
        assert soccer.evolve(resume=True, generations=11, **QUIET).generation == 11
        assert archived.items() <= contents("run/champions").items()


def test_resume_takes_the_run_that_was_last_evolved(small_run):
    for age, name in enumerate(("runs/2", "runs/1")):
        os.utime(shutil.copytree(small_run, Path(name)) / "checkpoint.json.gz", (1e9 - age, 1e9 - age))
    write("runs/1/report.html", "newer")
    done = run("evolve", "--resume", "--generations", 7, "--workers", 1)
    assert done.err.startswith("Resuming runs/2 on short, 3 v 3.") and len(history("runs/2")) == 7


def passes(matches):
    return matches["passes"]


@pytest.mark.parametrize("stored", [False, True])
def test_a_run_records_its_own_fitness(stored):
    if stored:
        shutil.copytree(ROOT / "tests" / "stored" / "release-3" / "runs" / "own-fitness", "run")
    else:
        soccer.evolve(TINY, generations=2, fitness=passes, **QUIET)
    with pytest.raises(SoccerError, match=r"config.toml: fitness: .* fitness=passes"):
        soccer.evolve("run/config.toml", generations=1, **QUIET | {"out": "new"})
    assert not Path("new").exists() and "fitness=passes" in run("evolve", "--resume", "--out", "run").err
    assert soccer.evolve("run/config.toml", generations=1, fitness=passes, **QUIET | {"out": "new"}).generation == 1
    soccer.evolve(resume=True, generations=7, fitness=passes, **QUIET | {"report": True})
    assert "evolves for your fitness &#39;passes&#39;" in Path("run/report.html").read_text()


@pytest.mark.parametrize("value", [-sys.float_info.max, 1e101])
def test_a_huge_fitness_is_named(value):
    with pytest.raises(SoccerError, match=r"fitness returned .*e\+"):
        soccer.evolve(TINY, generations=1, fitness=lambda m: np.where(m["passes"] > 0, 1, value), **QUIET)


def test_the_largest_fitness_goes_on():
    done = soccer.evolve(TINY, generations=8, fitness=lambda m: np.where(m["passes"] > 0, 1e100, -1e100), **QUIET)
    assert done.generation == 8


def test_a_playbook_to_start_from_names_its_members(small_run):
    assert f"as in {small_run / 'playbook.json'}:0" in run("evolve", "--from", small_run / "playbook.json").err


def test_a_last_row_needs_no_newline_but_must_be_whole(small_run):
    text = (small_run / "history.csv").read_text().rstrip()
    assert [len(read_history(write("h.csv", cut))) for cut in (text, text[: text.rindex(",") + 1])] == [6, 5]
