import csv
import json
import runpy
from pathlib import Path

import numpy as np
import pytest

import soccer
from tests.helpers import HOSTILE_NAME, ROOT, run, write


@pytest.fixture
def match():
    write("a.json", soccer.load_team("scholar").to_dict() | {"name": HOSTILE_NAME})
    run("play", "a.json", "diamond", "--games", 1, "--record", "m.replay", "--trace", "t.jsonl")
    return soccer.load_replay("m.replay")


def test_the_arrays_are_the_traces_in_metres(match):
    lines = [json.loads(line) for line in Path("t.jsonl").read_text().splitlines()]
    assert match.events[["frame", "kind"]].tolist() == [(line["tick"], line["event"]) for line in lines]
    places = np.array([line["snapshot"]["home"] + line["snapshot"]["away"] for line in lines])
    seen = match.positions[match.events["frame"]]
    assert np.abs(seen - np.dstack([places[..., 1], -places[..., 0]]) / 10).max() < 0.002 and match.size == (14, 9)
    assert np.allclose(match.positions[0] + match.velocities[1:10].sum(axis=0) / 10, match.positions[9])
    kick_offs = match.events["frame"][match.events["kind"] == "kick_off"]
    assert len(kick_offs) > 1 and not match.velocities[kick_offs].any() and not match.ball_velocity[kick_offs].any()
    passes = match.events[(match.events["kind"] == "pass") & (match.events["side"] == "away")]
    assert set(match.rules[passes["frame"] - 1, passes["bot"]]) == {1}  # diamond's only rule that passes
    assert set(match.sides[passes["receiver"]]) == {"away"} and np.isnan(passes["chance"]).all()


def test_the_csv_is_tidy_and_names_stay_text(match):
    assert run("export", "m.replay", "--out", "m.csv").code == 0 and "6,611 rows" in run("validate", "m.csv").out
    rows = list(csv.DictReader(Path("m.csv").read_text(encoding="utf-8").splitlines()))
    row = rows[11 * 50 + 3]
    assert (row["time"], row["side"], row["role"], row["rule"]) == ("5.0", "home", "2", str(match.rules[50, 2]))
    numbers = [float(row[name]) for name in ("x", "y", "vx", "vy")]
    assert numbers == pytest.approx([*match.positions[50, 2], *match.velocities[50, 2]], abs=1e-4)
    assert row["team"].startswith("'=1+1") and "\x1b" not in row["team"]
    assert sorted(kind for row in rows for kind in row["events"].split()) == sorted(match.events["kind"])
    assert sum(row["has_ball"] == "1" for row in rows) == (match.holder >= 0).sum()
    for arguments, told in (
        (("m.replay", "--out", "m.json"), "only as CSV"),
        (("m.replay", "--prune"), "only as CSV"),
        (("m.replay", "--out", "m.replay"), "m.replay"),
        (("gone.replay",), "cannot read"),
        (("diamond", "--out", "d.csv"), "--record"),
    ):
        done = run("export", *arguments)
        assert done.code == 2 and told in done.err


def test_kloppy_works_on_it(match, monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["to_kloppy.py", "m.replay"])
    example = runpy.run_path(str(ROOT / "examples/to_kloppy.py"), run_name="__main__")
    printed = [line.split()[1:] for line in capsys.readouterr().out.splitlines()[1:]]
    assert np.array(printed, float) == pytest.approx(0.5 + match.positions.mean(axis=0) / (14, -9), abs=0.001)
    record = example["dataset"].to_records()[50]
    assert (record["ball_x"], record["away_1_y"]) == (match.ball[50, 0], match.positions[50, 6, 1])


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_an_old_replay_loads(number):
    match = soccer.load_replay(ROOT / f"tests/stored/format-{number}/match.replay")
    assert match.events["kind"][-1] == "full_time" and np.isnan(match.events["chance"]).all()
    assert (np.abs(match.positions) < np.array(match.size) / 2).all()
