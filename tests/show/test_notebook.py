import copy
import gc
import html
import json
import pickle
import re
import shutil
import threading
import weakref
from dataclasses import asdict, replace
from pathlib import Path

import pytest

import soccer
from soccer.teams.references import entrant
from soccer.teams.rules.text.outline import grouped_sentences
from tests.helpers import HOSTILE_NAME, SHORT_ARENA, TINY, run_script, write

RUSH = soccer.Order({"intercept", "charge", "shoot"})


def cells(thing):
    rows = re.findall(r"<tr>(.*?)</tr>", thing._repr_html_(), re.DOTALL)
    return [re.findall(r"<td[^>]*>(.*?)</td>", row) for row in rows[1:]]


def played_back(result):
    data = re.search(r'<script type="application/json">(.*?)</script>', result._repr_html_())
    return data and json.loads(data[1])


class Learner:
    def __init__(self):
        self.order, self.matches, self.lock = RUSH, 0, None

    def start(self, info):
        self.matches += 1
        return self

    def decide(self, reading):
        return self.order


def test_a_team_shows_its_sentences_by_number_on_its_own_arena():
    view = html.unescape(soccer.load_team("diamond")._repr_html_())
    shown = re.findall(r'<li value="(\d+)">(.*?)</li>', view)
    names = {int(n): name for n, name in re.findall(r'<span class="bot">(\d)</span> ([^<]+)</th>', view)}
    for arena, is_own in (("futsal", True), ("standard", False)):
        groups = grouped_sentences(entrant("diamond"), soccer.load_arena(arena), names).values()
        assert (shown == [(str(number), words) for group in groups for number, words in group.items()]) == is_own


@pytest.mark.parametrize("name", ["switcher", "neural", "table", "planner"])
def test_every_kind_of_team_shows(name):
    team = soccer.load_team(soccer.load_team(name).to_dict() | {"arena": soccer.load_arena(SHORT_ARENA).to_dict()})
    shown, document = team._repr_html_(), team.to_dict()
    assert f"<b>{team.name}</b>" in shown and " and concedes " in shown and "Its pass network" in shown
    assert shown.count("<li ") == sum(len(one.get("rules", ())) for one in document.get("teams", [document]))


def test_a_result_shows_its_figures_and_its_first_match():
    result, first = (soccer.play("chaser", "idle", games=games, seed=3, arena="five") for games in (4, 1))
    [[score, _, *tally, goals]] = cells(result)
    assert (float(score), goals) == (result.score, f"{result.goals_for}-{result.goals_against}")
    assert list(map(int, tally)) == [result.wins, result.draws, result.losses]
    match = played_back(result)
    scorers = [event["side"] for event in match["events"] if event["kind"] == "goal"]
    assert (scorers.count(0), scorers.count(1)) == (first.goals_for, first.goals_against) and scorers
    assert match["names"] == ["chaser", "idle"] and len(match["lineUp"]) == 10


def test_a_result_stays_plain_numbers():
    team = Learner()
    team.lock = threading.Lock()
    result = soccer.play(team, "idle", games=1)
    plain = soccer.Result(**asdict(result))
    assert result == plain == copy.deepcopy(result) and hash(result) == hash(plain)
    assert vars(result) == vars(plain) and pickle.dumps(result) == pickle.dumps(plain)
    assert cells(plain) == cells(result) and not played_back(plain)
    assert "cannot be copied" in result._repr_html_()


def test_only_a_display_plays_again_and_it_leaves_the_team_alone():
    team = Learner()
    result = soccer.play(team, "idle", games=1)
    assert played_back(result) and team.matches == 1
    for team.order, reason in ((soccer.Order(()), "has changed"), (None, "returned null")):
        assert reason in result._repr_html_() and cells(result) and not played_back(result)


def test_results_do_not_hold_on_to_teams():
    def played():
        team = Learner()
        return weakref.ref(team), soccer.play(team, "idle", games=1, arena={"match": {"seconds": 1}})

    dropped, kept = played()[0], [played() for _ in range(202)]
    gc.collect()
    assert dropped() is None and kept[0][0]() is None and played_back(kept[-1][1])


def test_a_tournament_is_in_order_of_rating():
    rows = cells(soccer.tournament(["idle", "champion", "rusher"], games=20))
    assert [row[1] for row in rows] == [soccer.load_team("champion").name, "rusher", "idle"]
    assert [row[5 + place] for place, row in enumerate(rows)] == ["-"] * 3
    assert float(rows[0][6]) > 0.5 > float(rows[1][5]) and float(rows[0][7]) > 0.9


def test_a_run_shows_its_own_generations_or_says_that_it_cannot(small_run):
    shutil.copytree(small_run, "run")
    whole = soccer.Run(path=Path("run"), generation=6, matches=1, arena="short", champion=soccer.load_team("run"))
    curves = [re.search(r'<img src="(.*?)"', one._repr_html_())[1] for one in (whole, replace(whole, generation=3))]
    assert curves[0] != curves[1] and f"scores {whole.history[-1].champion_score:.2f}" in whole._repr_html_()
    write("run/history.csv", "no history\nat all\n")
    assert "no curve" in replace(whole)._repr_html_()
    shutil.rmtree("run")
    assert "no curve" in replace(whole)._repr_html_()


def test_names_stay_text(small_run):
    arena = {"name": "<script>alert(2)</script>", "match": {"seconds": 1}}
    team = soccer.load_team({"name": HOSTILE_NAME, "arena": arena, "rules": [{"actions": ["shoot", "intercept"]}]})
    things = [
        team,
        soccer.load_team({"kind": "switcher", "name": HOSTILE_NAME, "teams": [team.to_dict()]}),
        soccer.play(team, team, games=1, arena=arena),
        soccer.tournament([team, "idle"], games=2, arena=arena),
        soccer.Run(path=Path("<script>alert(3)"), generation=1, matches=1, arena="short", champion=team),
    ]
    for shown in (thing._repr_html_() for thing in things):
        assert "&lt;script&gt;alert" in shown and "<script>alert" not in shown and "\x1b" not in shown


def test_a_script_hears_no_progress_and_loads_no_pages():
    done = run_script(f"""
import sys, soccer
soccer.evolve({TINY}, generations=2, workers=1, report=False), soccer.play("idle", "idle", games=1)
assert not {{"IPython", "jinja2", "matplotlib"}} & set(sys.modules)
""")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
