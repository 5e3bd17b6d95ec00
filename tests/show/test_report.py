import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

import soccer
from soccer.analysis.league_figures import Exploit, Score, exploits_verdict, league_state
from soccer.analysis.rule_changes import changes, latest_changes
from soccer.analysis.run_figures import measure_run
from soccer.analysis.trend import measure_trend, verdict
from soccer.game.arena import load_arena
from soccer.runs.folder import RunFolder
from soccer.runs.history import Generation
from soccer.show import pages
from soccer.show.player import playable
from soccer.show.report import write_report
from soccer.teams.references import entrant, team_file
from soccer.teams.rules.schema import RuleSet
from soccer.workers.pool import Workers
from tests.helpers import TINY, run, write
from tests.show.test_pictures import CHROMIUM

RELEASED = Path(__file__).parents[1] / "stored/release-1/runs"
SHOOT, CHASE = {"actions": ["shoot"], "net": {"distance": [1, 20]}}, {"actions": ["intercept"]}


@pytest.fixture(scope="module")
def league(tmp_path_factory):
    folder = soccer.evolve(TINY, out=tmp_path_factory.mktemp("league"), generations=44, workers=1, report=False).path
    with Workers(1) as workers:
        figures = measure_run(folder, workers)
    write_report(figures, folder)
    return folder, figures


@pytest.mark.parametrize(
    ("intervals", "matches", "start"),
    [
        ([], 50, "Too early"),
        ([(0.55, 0.63), (0.7, 0.8)], 10**6, "Still improving"),
        ([(0.55, 0.63), (0.3, 0.4)], 10**6, "Going in circles"),
        ([(0.71, 0.77), (0.53, 0.59)], 10**6, "Going in circles"),
        ([(0.93, 0.97), (0.82, 0.88)], 10**6, "Still improving"),
        ([(0.55, 0.61)], 10**6, "Still improving"),
        ([(0.45, 0.63), (0.7, 0.8)], 10**6, "These games cannot tell"),
        ([(0.46, 0.54), (0.7, 0.8)], 10**6, "Levelled off"),
        ([(0.5, 0.5)], 500, "Too early"),
    ],
)
def test_the_verdict_follows_the_intervals(intervals, matches, start):
    assert verdict(intervals, matches).startswith(start)


def test_the_champion_meets_those_of_half_and_a_quarter_of_the_matches():
    rest = {"seconds": 0, "best": 0, "mean": 0, "champion_score": 0, "champion_generation": 0}
    history = [Generation(generation=n, matches=n * n, **rest) for n in range(1, 11)]
    champions = {born: team_file(name) for born, name in {1: "idle", 6: "rusher", 8: "chaser", 9: "champion"}.items()}
    with Workers(1) as workers:
        trend = measure_trend(entrant("champion"), champions, history, load_arena(), workers, 40, 0)
    assert [(one.matches, one.generation, one.result.games) for one in trend.earlier] == [(49, 6, 20), (25, 1, 20)]
    assert trend.verdict.startswith("Still improving")


def test_only_a_clear_win_counts_for_an_exploiter():
    lucky, strong, weak = (Exploit(9, 4, Score.of(won, 80)) for won in (43, 60, 20))
    assert exploits_verdict([lucky, weak], 4).startswith("None of the latest 2")
    assert "cannot tell" in exploits_verdict([lucky, weak], 4) and "beat all" in exploits_verdict([weak], 4)
    assert "has been beaten" in exploits_verdict([strong], 4) and "None has met" in exploits_verdict([strong], 9)


def test_a_rule_whose_numbers_moved_has_changed():
    nearer = SHOOT | {"net": {"distance": [1, 10]}}
    old, new = ([SHOOT, {"actions": ["pass"]}, CHASE], [CHASE, nearer, {"actions": ["carry"]}])
    found = changes(*(RuleSet.model_validate({"name": "a", "rules": rules}) for rules in (old, new)), load_arena())
    assert found.summary == "gained 1, lost 1, changed 1, kept 1"
    assert "dribble" in found.gained[0] and "pass" in found.lost[0] and len(set(found.changed[0])) == 2


def test_only_the_latest_of_a_thousand_champions_are_read():
    champions = {born: team_file("rusher") if born > 989 else Path("missing.json") for born in range(1, 1001)}
    assert list(latest_changes(champions, load_arena())) == list(range(1000, 990, -1))


def test_the_styles_are_the_champion_and_the_playbook_first(league):
    folder, figures = league
    styles, weights = figures.league.styles, json.loads((folder / "playbook.json").read_text())["weights"]
    assert [team.is_champion for team in styles] == [True] + [False] * (len(styles) - 1)
    assert {team.member: team.weight for team in styles if team.weight} == dict(enumerate(weights))
    assert styles[0].scores[0] is None and styles[0].scores[1].score + styles[1].scores[0].score == pytest.approx(1)
    epoch = next(e for e in league_state(RunFolder(folder)).epochs[::-1] if e.exploiter and e.champion_games)
    latest = figures.league.exploits[0]
    assert latest.generation == epoch.generation > latest.target
    assert latest.result.score == pytest.approx(epoch.against_champion, abs=0.05)


@pytest.mark.parametrize("name", ["rules", "neural"])
def test_a_released_run_has_a_report_without_a_table(name):
    shutil.copytree(RELEASED / name, "run")
    assert run("report", "run", "--workers", 1).code == 0
    assert "has no table of results" in Path("run/report.html").read_text()


def test_one_generation_is_too_early_and_its_playbook_is_explained():
    done = run("evolve", write("c.json", TINY), "--out", "run", "--generations", 1, "--workers", 1)
    assert "Playbook: run/playbook.json" in done.out and "Too early to tell" in done.out
    assert "for each match.\n\n== Team 0, weight 100%" in run("explain", "run/playbook.json", "--games", 2).out


def test_explain_takes_each_team_of_a_switcher_in_turn():
    teams = [{"name": "a", "rules": [CHASE]}, {"name": "b", "rules": [SHOOT, CHASE]}]
    write("s.json", {"kind": "switcher", "format": 2, "name": "s", "weights": [0.1, 0.3], "teams": teams})
    assert "weight 75% ==\nb: 2 rules" in run("explain", "s.json", "--games", 2).out
    whole, second = (json.loads(run("explain", team, "--games", 2, "--json").out) for team in ("s.json", "s.json:1"))
    assert whole["teams"][1] == {"weight": pytest.approx(0.75), **second}


@pytest.mark.skipif(CHROMIUM is None, reason="needs Chromium")
def test_the_report_fits_a_phone_and_players_are_independent(league):
    folder, figures = league
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page()
        page.goto((folder / "report.html").as_uri())
        page.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
        for width in (390, 1280):
            page.set_viewport_size({"width": width, "height": 800})
            assert page.evaluate("document.documentElement.scrollWidth") == width
            assert page.evaluate("[...document.querySelectorAll('.wide')].every(i => i.width > 0.8 * i.naturalWidth)")
        assert page.locator("h2 + .verdict").count() == 4 and page.locator(".cross .score small").count() >= 2
        page.set_content(2 * pages.macro("player.html", "player", playable(figures.match)))
        page.locator(".sp-play").last.click()
        page.wait_for_function("document.querySelectorAll('input')[1].value > 5")
        assert page.locator("input").first.input_value() == "0" and page.locator("[id]").count() == 0
