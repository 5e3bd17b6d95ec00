"""Trying one's own idea through the public API."""

import json
from pathlib import Path
from random import Random

import numpy as np
import psutil
import pytest

import soccer
from soccer import SoccerError
from soccer.jit import match_seed
from soccer.matches.match import Match
from soccer.matches.replay import record
from soccer.matches.statistics import by_match
from soccer.operators import crossover, mutate, random_team
from soccer.teams.built_in import BUILT_IN
from soccer.teams.references import entrant
from tests.helpers import TINY, champion, history, run, run_script

QUIET = {"workers": 1, "report": False}
SHORT = {"match": {"seconds": 15}}


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_team_survives_a_dict(name):
    team = soccer.load_team(name)
    assert team.to_dict() == json.loads(team.to_json()) and soccer.load_team(team.to_dict()).to_json() == team.to_json()


def test_everything_takes_dicts():
    from soccer.pettingzoo import parallel_env

    team, pitch = soccer.load_team("passer").to_dict(), soccer.load_arena("two-on-one").to_dict()
    assert soccer.play(team, "rusher", games=4, arena=pitch) == soccer.play(
        "passer", "rusher", games=4, arena="two-on-one"
    )
    assert soccer.tournament([team, {"rules": []}], games=2, arena=SHORT).arena == "custom"
    assert soccer.play(soccer.load_team("diamond").to_dict(), team, games=2).arena == "futsal"
    assert parallel_env(pitch, team).possible_agents == ["home_0", "home_1"]
    sources = {"arena": pitch, "against": [team], "start_from": team}
    one = soccer.evolve({"population": 4}, generations=1, **sources, **QUIET)
    assert champion(one.path) == champion(soccer.evolve({"population": 4} | sources, generations=1, **QUIET).path)
    with pytest.raises(SoccerError, match=r"a team as a dict: rules\[0\].actoins: unknown key"):
        soccer.load_team({"rules": [{"actoins": []}]})
    with pytest.raises(SoccerError, match="an arena file, but a team"):
        soccer.load_team(pitch)


def test_evaluate_plays_the_matches_of_play():
    found = soccer.evaluate(
        ["passer", soccer.load_team("chaser").to_dict(), "passer"], ["rusher", "idle"], games=6, seed=3
    )
    assert found.shape == (3, 2, 6) and np.array_equal(found[0], found[2])
    played = json.loads(
        run("play", "passer", "rusher", "--games", 6, "--seed", 3, "--physics", "fast", "--json", "--stats").out
    )
    assert found.dtype.names == ("goals_for", "goals_against", *played["stats"][0])
    assert (found["goals_for"][0, 0].sum(), found["goals_against"][0, 0].sum()) == (
        played["goals_for"],
        played["goals_against"],
    )
    assert all(
        found[name][0, 0].mean() == pytest.approx(played["stats"][0][name]) for name in ("passes", "shots", "saves")
    )
    assert soccer.evaluate("passer", "rusher", games=6, seed=3).tolist() == found[:1, :1].tolist()
    for teams, games, told in (([], 2, "empty"), (["idle"] * 3, 10**6, "limit")):
        with pytest.raises(SoccerError, match=told):
            soccer.evaluate(teams, "idle", games=games)


def test_the_counts_are_those_of_the_events():
    replay = record(Match(soccer.load_arena()), entrant("passer"), entrant("positional"), match_seed(0, 0))
    counted, events = (
        soccer.evaluate("passer", "positional", games=1, physics="pymunk")[0, 0, 0],
        [e.kind for e in replay.events if e.side == "home"],
    )
    assert [counted[name] for name in ("passes", "shots", "tackles", "saves")] == list(
        map(events.count, ("pass", "shot", "tackle", "save"))
    )
    assert counted["pass_completion"] == events.count("pass_completed") / events.count("pass")
    places = replay.bots[[event.tick for event in replay.events], :3]
    assert counted["spread"] == pytest.approx(np.linalg.norm(places - places.mean(axis=1)[:, None], axis=2).mean())


@pytest.mark.parametrize("side", [0, 1])
def test_the_statistics_of_style_are_those_of_the_replay(side):
    replay = record(Match(soccer.load_arena("futsal")), entrant("scholar"), entrant("diamond"), 1)
    counted, own, way = by_match(replay.counts[None, :: 1 - 2 * side])[0], ("home", "away")[side], 1 - 2 * side
    gains, heights, owner, since, owned = [], [], None, 0, 0
    for event in replay.events:
        along = replay.bots[event.tick, replay.bot_of(event), 1] * way
        if event.kind == "pass":
            start = along
        elif event.kind != "shot":
            gains += [along - start] if (event.kind, event.side) == ("pass_completed", own) else []
            taker = None if event.kind == "goal" else event.side
            heights += (
                [0.5 + replay.ball[event.tick, 1] * way / 140] if taker == own and owner not in (own, None) else []
            )
            owner, since, owned = taker, event.tick, owned + (event.tick - since) * (owner == own)
    assert 0 < counted["forward_passes"] == sum(gain >= 14 for gain in gains) < len(gains)
    assert counted["press_height"] == pytest.approx(np.mean(heights), abs=1e-5)
    assert counted["territory"] == (replay.ball[:, 1] * way > 0).sum() / np.count_nonzero(replay.ball[:, 1])
    assert counted["time_to_shot"] == pytest.approx(owned / 10 / counted["shots"])


def test_only_python_teams_start_processes_which_stay_between_calls_and_end_with_the_program():
    done = run_script("""
import psutil, soccer
class Mine:
    def decide(self, reading):
        return soccer.Order({"intercept", "shoot"})
soccer.evaluate(["passer", "chaser"], ["rusher"], games=64, workers=2)
assert not psutil.Process().children()
seen = []
for workers in (2, 2, 1):
    found = soccer.evaluate(["passer", Mine()], ["rusher"], games=16, workers=workers)
    seen.append((found.tolist(), sorted(child.pid for child in psutil.Process().children())))
assert seen[0] == seen[1] == seen[2]
print(*(child.pid for child in psutil.Process().children() if "LokyProcess" in " ".join(child.cmdline())))
""")
    assert (done.returncode, done.stderr, len(done.stdout.split())) == (0, "", 2)
    assert not any(psutil.pid_exists(int(pid)) for pid in done.stdout.split())


def conceding(matches):
    return matches["goals_against"]


@pytest.mark.parametrize("method", ["league", "plain"])
def test_a_fitness_of_ones_own_chooses_the_champion(method):
    config = {"population": 16, "games": 8, "method": method, "against": "rusher", "arena": SHORT, "hall_of_fame": 0}
    loser = soccer.evolve(config, generations=8, fitness=conceding, out="run", **QUIET).champion
    winner = soccer.evolve(config, generations=8, **QUIET).champion
    assert soccer.play(loser, "rusher").score < 0.15 < 0.35 < soccer.play(winner, "rusher").score
    with pytest.raises(SoccerError, match="fitness=conceding"):
        soccer.evolve(out="run", resume=True, generations=9, **QUIET)
    assert soccer.evolve(out="run", resume=True, generations=9, fitness=conceding, **QUIET).generation == 9
    with pytest.raises(SoccerError, match="standard fitness"):
        soccer.evolve(out="runs/1", resume=True, generations=9, fitness=conceding, **QUIET)


@pytest.mark.parametrize(
    ("fitness", "told"),
    [(lambda m: m["shots"].mean(), "each match"), (lambda m: m["shots"] * np.nan, "NaN"), (3, "function")],
)
def test_a_bad_fitness_is_named(fitness, told):
    with pytest.raises(SoccerError, match=told):
        soccer.evolve(TINY, generations=1, fitness=fitness, **QUIET)


def test_on_generation_sees_the_run_so_far_and_stops_it_cleanly(small_run):
    seen = []

    def watch(so_far):
        seen.append((so_far.generation, len(so_far.history), so_far.champion.kind))
        return so_far.generation == 3

    assert soccer.evolve(TINY, out="run", on_generation=watch, **QUIET).generation == 3
    assert seen == [(n, n, "rules") for n in (1, 2, 3)]
    soccer.evolve(out="run", resume=True, generations=6, **QUIET)
    assert history("run") == history(small_run) and Path("run/playbook.json").exists()


def test_the_operators_are_seeded_and_keep_to_their_arena():
    for make in (int, Random, np.random.default_rng):
        first, again, other = (random_team(make(seed), arena="five").to_dict() for seed in (1, 1, 2))
        assert first == again != other and first["team_size"] == 5
    rng, team = np.random.default_rng(0), random_team(0, arena="futsal")
    for _ in range(30):
        mutant = mutate(team, rng, max_rules=8)
        assert mutant.to_dict() != team.to_dict()
        team = crossover(mutant, "diamond", rng, max_rules=8)
        assert len(team.to_dict()["rules"]) <= 8
    assert soccer.play(mutate(team.to_dict(), 1), "idle", games=2).arena == "futsal"
    with pytest.raises(SoccerError, match="applies to rule sets"):
        mutate("neural", 0)
