import csv
import json
from pathlib import Path
from random import Random

import numpy as np
import pytest

import soccer
from soccer import Heading, Order, SoccerError, Spot
from soccer.game.senses import ALL_CUES, BASIC_SENSES, CUES
from soccer.jit import match_seed
from soccer.matches.replay_file import load_replay
from soccer.pettingzoo import parallel_env, to_action, to_reading
from soccer.runs.checkpoint import read_checkpoint
from soccer.runs.settings import Settings
from soccer.teams.references import entrant
from soccer.teams.stored import StoredTeam
from tests.helpers import ROOT, TINY, arena, random_reading, reading, run, tape, write

QUIET = {"generations": 2, "workers": 1, "report": False}
WAIT = {"actions": []}


@pytest.mark.parametrize(
    ("rule", "told"),
    [
        ({"spot": {"along": 30}}, r"rules\[0\].spot.along.*0.5"),
        ({"spot": {}, "heading": {"toward": "net"}}, "keep one"),
        ({"pass_to": "anyone"}, "nearest, open"),
        ({"dribble": {"wide": 5}}, r"dribble.wide.*4"),
        ({"lead": [1, -1]}, "runs backwards"),
        ({"role": "keeper"}, "no role is called"),
    ],
)
def test_a_bad_word_is_named(rule, told):
    with pytest.raises(SoccerError, match=told):
        soccer.load_team(write("a.json", {"rules": [WAIT | rule]}))


def test_orders_of_python_teams_are_checked():
    for make in (
        lambda: Spot(along=float("nan")),
        lambda: Order((), Heading("net"), spot=Spot()),
        lambda: Order((), pass_to="x"),
    ):
        with pytest.raises(SoccerError):
            make()
    assert Spot(along=np.float32(0.25)) == Spot(along=0.2501)


def test_validate_knows_the_new_words():
    rules = [{"shot_open": True, "actions": ["intercept"]}, {"actions": ["shoot"], "pass_to": "open", "spot": {}}]
    rules += [{"furthest_back": True, **WAIT}, {"furthest_back": True, "role": 1, **WAIT}, WAIT]
    told = run("validate", write("a.json", {"rules": rules})).out
    assert all(
        part in told
        for part in ("rules[0] can never", "'pass_to' does nothing", "'spot' does nothing", "rules[3] can never")
    )
    assert told.count("warning") == 4


def test_a_rule_file_brings_the_arena_that_it_names():
    write("d/drill.toml", "match.seconds = 2"), write("d/a.json", {"arena": "drill.toml", "rules": []})
    for team, name in (
        ("diamond", "futsal"),
        (soccer.load_team("diamond"), "futsal"),
        ("d/a.json", "drill"),
        (soccer.load_team("d/a.json"), "drill"),
    ):
        assert soccer.play("idle", team, games=2).arena == name
    assert "is an input" in run("play", "d/a.json", "idle", "--record", "d/drill.toml").err
    with pytest.raises(soccer.SoccerError, match="different arenas"):
        soccer.play("diamond", "d/a.json", games=2)
    assert (
        json.loads(run("export", "diamond", "--prune", "--games", 2, "--workers", 1).out)["arena"]["name"] == "futsal"
    )
    Path("d/drill.toml").unlink()
    assert "a.json, line 1: arena:" in run("validate", "d/a.json").err
    assert soccer.play("d/a.json", "idle", games=1, arena="duel").games == 1


def test_replays_and_pairs_hold_the_new_words():
    run("play", "diamond", "passer", "--games", 1, "--record", "r", "--pairs", "p.csv")
    replay, team = load_replay(Path("r")), soccer.load_team("diamond")
    assert all(team.decide(replay.reading(tick, 2)) == replay.order(tick, 2) for tick in range(600))
    assert replay.open_friend.max() >= 0
    rows = list(csv.DictReader(Path("p.csv").read_text().splitlines()))
    assert {row["along"] for row in rows if row["rule"] == "4"} == {"-0.46"} and "3,000 pairs" in run(
        "validate", "p.csv"
    ).out
    assert load_replay(ROOT / "tests/stored/format-1/match.replay").reading(5, 0).pass_open is None


def test_the_environment_takes_spots_and_open_passes():
    plan = [
        Order({"pass", "change_dir"}, spot=Spot(along=0.1, follow_across=0.5), pass_to="open"),
        Order({"pass", "intercept"}, pass_to="open"),
    ]

    class Fixed:
        def decide(self, reading):
            return plan[reading.role % 2]

    env, team = parallel_env("futsal", "passer"), soccer.load_team("diamond")
    env.reset(0)
    for _ in range(600):
        seen = env.step({agent: to_action(plan[number % 2]) for number, agent in enumerate(env.agents)})[0]
    expected = tape(Fixed(), "passer", match_seed(0, 0), soccer.load_arena("futsal"))
    assert np.array_equal(env._match.play.bots["x"], expected["bots"]["x"][-1])
    assert team.decide(to_reading(seen["home_0"])).actions


@pytest.mark.parametrize("brain", ["rules", "neural"])
@pytest.mark.parametrize(("settings", "cued"), [({}, True), ({"senses": "basic"}, False)])
def test_new_runs_use_the_cues_unless_told_otherwise(brain, settings, cued):
    done = soccer.evolve(TINY | settings | {"brain": brain}, **QUIET)
    teams = read_checkpoint(done.path / "checkpoint.json.gz").teams("run")
    assert any(team.program(None).wanted & ALL_CUES for team in teams) == cued


def test_basic_senses_cannot_start_from_a_team_with_cues():
    with pytest.raises(SoccerError, match="senses = 'full'"):
        soccer.evolve({"senses": "basic"}, start_from="diamond", **QUIET)


def test_a_reading_must_have_the_cues_that_the_team_reads():
    team = soccer.load_team({"rules": [{"shot_open": False, "furthest_back": True, "actions": ["carry"]}]})
    with pytest.raises(SoccerError, match="reads furthest_back, shot_open, which this Reading lacks"):
        team.decide(reading(pass_open=True))
    assert team.decide(reading(shot_open=False, furthest_back=True)).actions == {"carry"}


def test_a_basic_net_gains_the_new_words_and_plays_as_before():
    nets, rng = Settings(brain="neural").representation(arena()), Random(0)
    grown = nets.to_file(nets.from_file(entrant("neural")), "grown", None)
    assert grown.senses == (*BASIC_SENSES, *CUES) and len(grown.choices) == 15
    old, new = soccer.load_team("neural"), StoredTeam(grown)
    assert all(old.decide(seen) == new.decide(seen) for seen in (random_reading(rng) for _ in range(300)))


def test_a_net_reads_the_senses_that_it_names():
    choices = [{"with_ball": True, "actions": [action]} for action in ("carry", "shoot")]
    net = {
        "kind": "neural",
        "senses": ["shot_open"],
        "choices": choices,
        "layers": [{"biases": [0, 0], "weights": [[-1], [1]]}],
    }
    team = soccer.load_team(write("net.json", net))
    assert [team.decide(reading(shot_open=is_open)).actions for is_open in (False, True)] == [{"carry"}, {"shoot"}]


def test_a_budget_in_matches():
    done = run("evolve", write("c.json", TINY | {"generations": 1}), "--matches", 400, "--out", "run", "--workers", 1)
    *_, before, last = soccer.evolve(out="run", resume=True, matches=400, workers=1, report=False).history
    assert done.code == 0 and before.matches < 400 <= last.matches
