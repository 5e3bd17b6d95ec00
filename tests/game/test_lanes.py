"""A seed is one match: whatever the lane, its neighbours, the vector's width, the workers and the processor."""

import os
import subprocess
import sys

import numpy as np
import pytest

import soccer
from soccer.game.arena import built_in_arenas
from tests.helpers import ROOT, run

TEAMS = ["diamond", "futsal-champion", "switcher", "random", "neural", "planner", "adaptive", "table"]
LATE_KICKS = {"variation": {"delay": (0, 0.3), "shot_speed": (80, 120)}, "noise": {"direction": 5}, "wheels": {}}


def short(arena):
    data = soccer.load_arena(arena).to_dict()
    return data | {"match": {"seconds": 12}}


@pytest.mark.parametrize("physics", ["fast", "pymunk"])
@pytest.mark.parametrize("arena", [*built_in_arenas(), LATE_KICKS], ids=lambda arena: str(arena)[:12])
def test_a_match_is_the_same_among_other_pairings_and_alone(arena, physics):
    options = {"games": 2, "arena": short(arena), "physics": physics, "seed": 5}
    together = soccer.evaluate(TEAMS, ["passer", "champion-2"], workers=2, **options)
    for index, team in enumerate(TEAMS):
        alone = soccer.evaluate(team, "champion-2", workers=1, **options)
        assert alone[0, 0].tolist() == together[index, 1].tolist(), team
    assert len(set(together.ravel().tolist())) > 12


@pytest.mark.parametrize("physics", ["fast", "pymunk"])
def test_a_match_played_tick_by_tick_is_the_same(physics):
    class Slow:
        def start(self, info):
            self.team = soccer.load_team("switcher").start(info)
            return self

        def decide(self, reading):
            return self.team.decide(reading)

    slow, quick = (soccer.evaluate(team, "diamond", games=2, physics=physics) for team in (Slow(), "switcher"))
    assert slow.tolist() == quick.tolist()


DIGEST = """
import hashlib, soccer
for arena in ("futsal", "noisy", "blocks", "vss-real"):
    played = soccer.evaluate(["futsal-champion", "neural"], "diamond", games=6, arena=arena)
    print(hashlib.sha256(played.tobytes()).hexdigest())
"""


def test_a_baseline_processor_with_narrow_vectors_plays_the_same():
    def digest(**variables):
        env = os.environ | variables | {"PYTHONPATH": str(ROOT)}
        return subprocess.check_output([sys.executable, "-c", DIGEST], env=env, text=True, timeout=400).split()

    here = digest()
    assert len(set(here)) == 4
    assert digest(NUMBA_CPU_NAME="generic", NUMBA_CPU_FEATURES="", SOCCER_LANES="4") == here


def test_the_solvers_differ_in_detail_and_agree_in_the_large():
    fast, slow = (
        soccer.evaluate("futsal-champion", "diamond", games=600, arena="futsal", physics=physics)[0, 0]
        for physics in ("fast", "pymunk")
    )
    assert fast.tolist() != slow.tolist()
    for figure in ("goals_for", "passes", "shots", "possession"):
        assert np.mean(fast[figure]) == pytest.approx(np.mean(slow[figure]), rel=0.1)


def test_each_function_has_its_default_physics_and_refuses_an_unknown_one():
    def goals(**physics):
        played = soccer.evaluate("passer", "rusher", games=40, **physics)
        return int(played["goals_for"].sum()), int(played["goals_against"].sum())

    assert goals() == goals(physics="fast") != goals(physics="pymunk")
    result = soccer.play("passer", "rusher", games=40)
    assert (result.goals_for, result.goals_against) == goals(physics="pymunk")
    assert "goals {}-{}".format(*goals()) in run("play", "passer", "rusher", "--games", 40, "--physics", "fast").out
    for command in ("play", "tournament", "watch"):
        assert "did you mean 'fast'" in run(command, "passer", "rusher", "--physics", "fats").err
