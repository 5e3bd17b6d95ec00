import csv
import json
import zipfile
from pathlib import Path

import numpy as np
import pytest

import soccer
from soccer.matches.match import Match
from soccer.matches.replay import record
from soccer.matches.replay_file import load_replay, save_replay
from soccer.matches.statistics import style
from soccer.teams.references import entrant
from tests.helpers import arena, run, write


def recorded(pitch="standard"):
    replay = record(Match(soccer.load_arena(pitch)), entrant("passer"), entrant("planner"), 1)
    save_replay(replay, Path("match.replay"))
    return replay


@pytest.mark.parametrize("pitch", ["standard", "eleven", "two-on-one"])
def test_a_replay_comes_back_whole_and_small(pitch):
    replay, loaded = recorded(pitch), load_replay(Path("match.replay"))
    assert (loaded.events, loaded.arena, loaded.names) == (replay.events, replay.arena, replay.names)
    assert loaded.kicks == replay.kicks
    assert loaded.rule_sets == (entrant("passer"), None)
    assert np.abs(loaded.bots - replay.bots).max() < 0.02 and np.abs(loaded.ball - replay.ball).max() < 0.02
    assert np.array_equal(loaded.readings, replay.readings) and np.array_equal(loaded.orders, replay.orders)
    assert Path("match.replay").stat().st_size < 200_000 * replay.arena.match.seconds / 60


def test_a_shots_chance_is_the_one_that_it_had_and_a_pass_knows_its_receiver():
    match, shots, meant = Match(soccer.load_arena("futsal"), "fast"), [], []
    for seed in range(60):
        replay = record(match, entrant("scholar"), entrant("diamond"), seed)
        after = dict(zip(replay.events, replay.events[1:], strict=False))
        shots += [(k.chance, after[k.event].kind == "goal") for k in replay.kicks if k.chance >= 0]
        passes = (k for k in replay.kicks if k.event.kind == "pass" and k.end > k.event.tick)
        meant += [(after[k.event].kind, k.receiver == replay.bot_of(after[k.event]), k.receiver) for k in passes]
    chances, scored = np.array(shots).T
    for band in (chances < 30, chances >= 30):
        shares = chances[band] / 100
        assert band.sum() > 30 and abs(scored[band].sum() - shares.sum()) < 4 * np.sqrt((shares * (1 - shares)).sum())
    assert np.mean([same for kind, same, _ in meant if kind == "pass_completed"]) > 0.9
    assert min(receiver for kind, _, receiver in meant if kind == "pass_cut_out") >= 0
    assert {kick.chance for kick in recorded().kicks} == {-1}  # no keeper dives there


def repacked(header=None, frames=None):
    with zipfile.ZipFile("match.replay") as old, zipfile.ZipFile("bad.replay", "w", zipfile.ZIP_DEFLATED) as new:
        new.writestr("replay.json", json.dumps(json.loads(old.read("replay.json")) | (header or {})))
        new.writestr("frames.bin", frames or old.read("frames.bin"))


@pytest.mark.parametrize(
    ("spoil", "told"),
    [
        (lambda: write("bad.replay", Path("match.replay").read_bytes()[:5000]), "truncated"),
        (lambda: write("bad.replay", "hello"), "not a soccer replay"),
        (lambda: zipfile.ZipFile("bad.replay", "w").close(), "not a soccer replay"),
        (lambda: repacked({"format": 99}), "newer"),
        (lambda: repacked({"events": [[0, 99, 0, 0]]}), "damaged"),
        (lambda: repacked(frames=bytes(50_000_000)), "limit of 40 MB"),
    ],
)
def test_a_bad_replay_says_which(spoil, told):
    recorded()
    spoil()
    done = run("video", "bad.replay", "--out", "a.png")
    assert done.code == 2 and told in done.err and "bad.replay" in done.err


def test_recording_changes_no_result_and_traces_match_it():
    series = "play", "passer", "rusher", "--games", 4, "--json"
    result = json.loads(run(*series, "--trace", "t.jsonl", "--salience", 3, "--pairs", "p.csv", "--record", "r").out)
    assert result == json.loads(run(*series).out)
    lines = [json.loads(line) for line in Path("t.jsonl").read_text().splitlines()]
    assert {line["event"] for line in lines} == {"shot", "save", "goal", "full_time"}
    assert sum(line["event"] == "goal" and line["team"] == "passer" for line in lines) == result["goals_for"]
    assert next(x for x in lines if x["event"] == "full_time")["snapshot"]["score"] == list(
        load_replay(Path("r")).score(600)
    )
    rows = list(csv.DictReader(Path("p.csv").read_text().splitlines()))
    assert len(rows) == 4 * 600 * 3
    assert all(row["ball_distance"] == "0" for row in rows if row["shoot"] == "1")


def test_style_tells_teams_apart():
    match = Match(arena())
    games = [record(match, entrant("positional"), entrant("rusher"), seed) for seed in range(8)]
    spread_out, swarm = (style(game.counts[::order] for game in games) for order in (1, -1))
    assert spread_out.passes > 5 and swarm.passes == 0
    assert spread_out.spread > 2 * swarm.spread
    assert spread_out.possession + swarm.possession == pytest.approx(1)


def test_pairs_hold_the_gauges_and_the_weights():
    run("play", "scholar", "diamond", "--games", 1, "--pairs", "pairs.csv")
    rows = list(csv.DictReader(Path("pairs.csv").read_text().splitlines()))
    assert (rows[0]["kick_off"], rows[0]["time_left"], rows[-1]["time_left"]) == ("1", "60", "1")
    said = {(row["rule"], row["aim"], row["passing_safe"], row["dribble_sidestep"], row["pulls_cover"]) for row in rows}
    assert said >= {("0", "open", "0", "0", "0"), ("4", "anywhere", "3", "2", "0"), ("5", "anywhere", "0", "0", "4")}
    assert run("validate", "pairs.csv").code == 0
