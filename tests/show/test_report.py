import itertools
import json
import shutil
from pathlib import Path

import pytest

import soccer
from soccer.analysis.duels import Duels
from soccer.analysis.league_figures import Exploit, exploits_verdict, league_state
from soccer.analysis.rule_changes import changes, latest_changes
from soccer.analysis.run_figures import measure_run
from soccer.analysis.trend import measure_trend, verdict
from soccer.contests.results import Result
from soccer.formats.words import time_span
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

RELEASED = Path(__file__).parents[1] / "stored/release-1/runs"
SHOOT, CHASE = {"actions": ["shoot"], "net": {"distance": [1, 20]}}, {"actions": ["intercept"]}


@pytest.fixture(scope="module")
def league(tmp_path_factory):
    config, out = TINY | {"lines": 1}, tmp_path_factory.mktemp("league")
    folder = soccer.evolve(config, out=out, generations=44, workers=1, report=False).path
    with Workers(1) as workers:
        figures = measure_run(folder, workers)
    write_report(figures, folder)
    return folder, figures


def result(low, high):
    counts = dict.fromkeys(("wins", "draws", "losses", "goals_for", "goals_against", "simulated_seconds"), 0)
    return Result(games=1024, score=(low + high) / 2, interval=(low, high), **counts)


@pytest.mark.parametrize(
    ("intervals", "matches", "start"),
    [
        ([], 50, "Too early"),
        ([(0.55, 0.63), (0.7, 0.8)], 10**7, "Still improving"),
        ([(0.55, 0.63), (0.3, 0.4)], 10**7, "Going in circles"),
        ([(0.71, 0.77), (0.48, 0.54)], 10**7, "Going in circles"),
        ([(0.93, 0.97), (0.82, 0.88)], 10**7, "Still improving"),
        ([(0.55, 0.61)], 10**7, "Still improving"),
        ([(0.45, 0.63), (0.7, 0.8)], 10**7, "These games cannot tell"),
        ([(0.46, 0.54), (0.7, 0.8)], 10**7, "Levelled off"),
        ([(0.51, 0.54)], 10**7, "Levelled off"),
        ([(0.48, 0.52)], 300_000, "Too early"),
    ],
)
def test_the_verdict_follows_the_intervals(intervals, matches, start):
    said = verdict([result(*interval) for interval in intervals], matches, 48.2)
    assert said.startswith(start) and ("1,024 fresh games" in said) == bool(intervals)


def test_advice_speaks_of_the_runs_own_length():
    assert "another 48 seconds is likely" in verdict([result(0.6, 0.7)], 10**7, 48.2)
    assert "has not changed since half way. Running for another 8 hours" in verdict([None], 10**7, 28_790)
    assert [time_span(seconds) for seconds in (0.2, 90, 559)] == ["1 second", "90 seconds", "9 minutes"]


def test_a_close_pair_plays_more_games_and_the_same_for_every_seed():
    pairs = [(entrant("champion"), entrant(other)) for other in ("rusher", "champion")]
    with Workers(1) as workers:
        (clear, close), (other, again) = (Duels(workers, load_arena(), 96, seed).play(pairs) for seed in (0, 1))
    assert (clear.games, close.games) == (96, 384) and clear != other and close == again


def test_a_short_run_has_no_figure_from_a_handful_of_matches(league):
    figures = league[1]
    results = [*dict(figures.results).values(), *figures.league.styles[0].scores[1:], figures.explanation]
    assert min(result.games for result in results) >= 96


def test_the_champion_meets_those_of_half_and_a_quarter_of_the_matches():
    rest = {"seconds": 0, "best": 0, "mean": 0, "champion_score": 0, "champion_generation": 0}
    history = [Generation(generation=n, matches=n * n, **rest) for n in range(1, 11)]
    champions = {born: team_file(name) for born, name in {1: "idle", 6: "rusher", 8: "chaser", 9: "champion"}.items()}
    with Workers(1) as workers:
        trend = measure_trend(entrant("champion"), champions, history, Duels(workers, load_arena(), 96, 0))
    assert [(one.matches, one.generation, one.result.games) for one in trend.earlier] == [(49, 6, 96), (25, 1, 96)]
    assert trend.verdict.startswith("Still improving")


def test_only_a_clear_win_counts_for_an_exploiter():
    lucky, strong, weak = (Exploit(9, 4, None, result(low, low + 0.06)) for low in (0.501, 0.6, 0.2))
    said = exploits_verdict([lucky, weak], 4)
    assert said.startswith("No exploiter clearly") and said.endswith("2 scores 0.53 (1,024 fresh games each).")
    assert exploits_verdict([weak, strong], 4).startswith("Yes") and "None of them" in exploits_verdict([weak], 9)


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
    assert styles[0].style == figures.style
    turns = {epoch.generation for epoch in league_state(RunFolder(folder)).epochs if epoch.exploiter}
    assert figures.league.exploits and all(one.target < one.generation in turns for one in figures.league.exploits)


def test_a_tuned_team_is_compared_with_its_start():
    write("mine.json", {"name": "mine", "rules": [SHOOT, CHASE]})
    run("evolve", write("c.json", TINY), "--from", "mine.json", "--tune", "--out", "run", "--generations", 2)
    assert "started from, the champion gained 0, lost 0" in Path("run/report.html").read_text()


@pytest.mark.parametrize("name", ["rules", "neural"])
def test_a_released_run_has_a_report_without_a_table(name):
    shutil.copytree(RELEASED / name, "run")
    assert run("report", "run", "--workers", 1).code == 0
    assert "has no table of results" in Path("run/report.html").read_text()


def test_one_generation_is_too_early_and_its_playbook_is_explained():
    done = run("evolve", write("c.json", TINY), "--out", "run", "--generations", 1, "--workers", 1)
    assert "Playbook: run/playbook.json" in done.out and "Too early to tell" in done.out
    assert "at each kick-off.\n\n== Team 0, weight 100%" in run("explain", "run/playbook.json", "--games", 2).out


def test_explain_takes_each_team_of_a_switcher_in_turn():
    teams = [{"name": "a", "rules": [CHASE]}, {"name": "b", "rules": [SHOOT, CHASE]}]
    write("s.json", {"kind": "switcher", "format": 2, "name": "s", "weights": [0.1, 0.3], "teams": teams})
    assert "weight 75% ==\nb: 2 rules" in run("explain", "s.json", "--games", 2).out
    whole, second = (json.loads(run("explain", team, "--games", 2, "--json").out) for team in ("s.json", "s.json:1"))
    assert whole["teams"][1] == {"weight": pytest.approx(0.75), **second}


def overflows(page):
    """At a phone's width and a laptop's, with text at 100% and at 200%."""
    found = []
    for width, size in itertools.product((390, 1280), ("100%", "200%")):
        page.set_viewport_size({"width": width, "height": 800})
        page.add_style_tag(content=f"html {{ font-size: {size} }} body {{ font-size: 1rem }}")
        found += [(width, size)] * (page.evaluate("document.documentElement.scrollWidth") > width)
    return found


def test_the_report_leads_with_the_champion_and_fits_a_phone(league, open_page):
    folder, figures = league
    page = open_page(folder / "report.html")
    page.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
    assert page.locator("h2").first.inner_text() == "Its rules"
    assert page.locator("canvas").first.bounding_box()["y"] < page.locator("h2").first.bounding_box()["y"]
    text = page.inner_text("body")
    assert "on pymunk" in text and figures.league.styles_verdict in text and "Bots:" not in text
    assert (figures.worst_cases is not None) == ("harder to beat?" in text)
    assert overflows(page) == []


def test_players_on_one_page_are_independent(league, open_page):
    page = open_page(write("two.html", 2 * pages.macro("player.html", "player", playable(league[1].match))))
    page.locator(".sp-play").last.click()
    page.wait_for_function("document.querySelectorAll('input')[1].value > 5")
    assert page.locator("input").first.input_value() == "0" and page.locator("[id]").count() == 0


def test_the_report_draws_in_firefox(league, firefox):
    drawn = "return [...document.images].every(image => image.naturalWidth) && document.querySelector('.sp-play')"
    wait = firefox(league[0] / "report.html")
    wait.until(lambda driver: driver.execute_script(drawn)).click()
    assert wait.until(lambda driver: driver.execute_script("return document.querySelector('input').value > 0"))
