"""Whatever holds addresses can be copied and pickled, and the copy goes on as the original does."""

import copy
import pickle
import random

import pytest

import soccer
from soccer.matches.match import Match
from soccer.pettingzoo import parallel_env
from soccer.teams.references import entrant
from tests.helpers import ROOT, arena, random_reading, run_script, write

COPIERS = [copy.copy, copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))]
RUSH = soccer.Order({"intercept", "charge", "shoot"})
MOODY = """
import moods
class Moody:
    calls = 0
    def decide(self, reading):
        self.calls += 1
        return moods.ORDERS[self.calls // 100 % 2]
"""
MOODS = "from soccer import Order\nORDERS = Order({'intercept', 'shoot'}), Order(())"


def go_on(thing, ticks=400):
    """What an environment, a match or a team does next."""
    if isinstance(thing, Match):
        for _ in range(ticks):
            thing.decide()
            thing.advance()
        return [(bot.x, bot.y) for bot in thing.play.bots]
    if hasattr(thing, "decide"):
        rng = random.Random(0)
        return [thing.decide(random_reading(rng)) for _ in range(ticks)]
    seen = [] if thing.agents else [thing.reset(5)[0]["home_0"].tolist()]
    for _ in range(ticks):
        observations, rewards, *_ = thing.step(dict.fromkeys(thing.agents, RUSH))
        seen.append((observations["home_0"].tolist(), rewards))
    return seen


def things():
    write("moody.py", MOODY), write("moods.py", MOODS)
    match, info = Match(arena()), soccer.MatchInfo(seed=3, arena=arena(), side="away", team_size=3)
    match.start([match.player(entrant(name), side) for side, name in enumerate(("random", "switcher"))], 4)
    envs = [parallel_env("noisy", opponent) for opponent in (None, "switcher", "random", "moody.py:Moody")]
    used = [match, *envs, soccer.load_team("random"), soccer.load_team("adaptive").start(info)]
    for thing in used:
        go_on(thing, 150)
    drawn = parallel_env(render_mode="rgb_array")
    drawn.reset(1), drawn.render()
    return [*used, drawn, parallel_env(opponent="champion")]


@pytest.mark.parametrize("copier", COPIERS, ids=["copy", "deepcopy", "pickle"])
def test_a_copy_goes_on_alike_and_apart(copier):
    for thing in things():
        twin = copier(thing)
        assert go_on(twin) == go_on(thing), thing


def test_in_another_process():
    originals = things()
    write("things.pickle", pickle.dumps(originals)), write("moods.py", "")
    done = run_script(f"""
import pickle, sys
sys.path.append({str(ROOT)!r})
from tests.test_copies import go_on
with open("things.pickle", "rb") as given, open("answers.pickle", "wb") as answers:
    pickle.dump([go_on(thing) for thing in pickle.load(given)], answers)
""")
    assert done.returncode == 0, done.stderr
    with open("answers.pickle", "rb") as answers:  # noqa: PTH123
        assert pickle.load(answers) == [go_on(thing) for thing in originals]


@pytest.mark.parametrize("copier", COPIERS, ids=["copy", "deepcopy", "pickle"])
def test_a_run_whose_champion_has_played(copier, small_run):
    run = soccer.Run(path=small_run, generation=6, matches=1, arena="short", champion=soccer.load_team(small_run))
    orders = go_on(run.champion)
    assert go_on(copier(run).champion) == orders
