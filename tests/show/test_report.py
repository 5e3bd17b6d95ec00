import itertools
import json
import shutil
from pathlib import Path

import pytest

import soccer
from soccer.analysis.discoveries import Milestone, discoveries
from soccer.analysis.field import Field
from soccer.analysis.gallery import candidates, gallery
from soccer.analysis.rule_changes import changes, edited, edits
from soccer.analysis.scouting import scout
from soccer.analysis.story import measure_run, more_time
from soccer.runs.benchmark import Benchmark
from soccer.runs.folder import RunFolder
from soccer.runs.history import Generation
from soccer.runs.styles import style_files, write_styles
from soccer.show.report import write_report
from soccer.teams.references import entrant
from soccer.workers.pool import Workers
from tests.helpers import HOSTILE_NAME, SHORT_ARENA, TINY, rule_set, run, write

RELEASED = Path(__file__).parents[1] / "stored/release-1/runs"
SHOOT, CHASE = {"actions": ["shoot"], "net": {"distance": [1, 20]}}, {"actions": ["intercept"]}
FIELD = Field.of(Workers(1), soccer.load_arena(SHORT_ARENA), 0)


@pytest.fixture(scope="module")
def league(tmp_path_factory):
    against, out = ["passer", {"name": HOSTILE_NAME, "rules": [SHOOT, CHASE]}], tmp_path_factory.mktemp("league")
    done = soccer.evolve(TINY, against=against, out=out, generations=8, workers=1, report=False)
    story = measure_run(done.path, Workers(1))
    write_report(story, done.path)
    return done, story


@pytest.mark.parametrize(
    ("scores", "margin", "matches", "verdict"),
    [
        ((0.5, 0.53), 0.014, 10**7, "Still improving"),
        ((0.5, 0.51), 0.014, 10**7, "Levelled off"),
        ((0.5, 0.4), 0.014, 10**7, "Levelled off"),
        ((0.5, 0.51), 0.014, 300_000, "Too early to tell"),
        ((0.5, 0.55), 0.1, 10**7, "These games cannot tell"),
        ((0.3, 0.55), 0.1, 500, "Still improving"),
    ],
)
def test_whether_more_time_would_pay(scores, margin, matches, verdict):
    results = [Benchmark(score=s, interval=(s - margin, s + margin), games=9, arena="a", scores={}) for s in scores]
    rest = dict.fromkeys(("generation", "best", "mean", "champion_score", "champion_generation"), 0)
    said, why = more_time(*results, Generation(matches=matches, seconds=48.2, **rest), "them")
    assert said == verdict and f"{scores[0]:.2f} to {scores[1]:.2f}" in why
    assert ("Another 48 seconds" in why) == (verdict in ("Still improving", "Levelled off"))


def test_a_rule_whose_numbers_moved_has_changed():
    nearer = SHOOT | {"net": {"distance": [1, 10]}}
    old, new = rule_set(SHOOT, {"actions": ["pass"]}, CHASE), rule_set(nearer, {"actions": ["carry"]}, CHASE)
    found = changes(old, new, FIELD.arena)
    assert found.summary == "gained 1, lost 1, changed 1, kept 1"
    assert "dribble" in found.gained[0] and "pass" in found.lost[0] and len(set(found.changed[0])) == 2
    old, new = old.genome(), new.genome()
    assert edited(old, new, edits(old, new)) == new and edited(old, new, []) == old


def test_a_discovery_is_the_one_change_that_pays():
    def keeper(along):
        return {"role": 0, "ball": {"distance": [15, 1000]}, "actions": ["change_dir"], "spot": {"along": along}}

    idle = {"role": 1, "lead": [9, 99], "actions": ["charge"]}
    teams = [rule_set(keeper(-0.45), CHASE), rule_set({"actions": ["shoot"]}, idle, keeper(-0.44), CHASE)]
    scored = zip([*teams, teams[1]], FIELD.scores([*teams, teams[1]], 256), strict=True)
    [found] = discoveries([Milestone(team, n, n, result) for n, (team, result) in enumerate(scored)], FIELD, FIELD, 0.3)
    assert found.best.pays and found.best.sentences == ["Any bot: when it has the ball, shoot. This rule is new."]
    assert found.all_changes.summary == "gained 2, lost 0, changed 1, kept 1"
    before, after = found.clips
    assert (before.bots[0] == after.bots[0]).all() and after.score(after.ticks) == (1, 0) != before.score(before.ticks)


def test_the_gallery_takes_different_styles_and_no_look_alikes():
    teams = [entrant(name) for name in ("rusher", "defender", "defender", "passer")]
    styles = gallery(scout(teams[0], FIELD, 48, ablate=False), teams, FIELD, 0.5)
    assert sorted(teams.index(next(t for t in teams if t.rules == s.team.rules)) for s in styles) == [0, 1, 3]


def test_a_run_has_its_styles_and_an_edited_one_is_kept(league):
    done, story = league
    assert [team.to_dict()["rules"] for team in done.styles[:1]] == [done.champion.to_dict()["rules"]]
    assert len(done.styles) == len(story.styles) and min(one.result.games for one in story.styles) >= 96
    assert all(team.rules != story.champion.team.rules for team in candidates(RunFolder(done.path)))
    first, second, third = write_styles(Path(), [("Sits deep, x", entrant(n)) for n in ("rusher", "passer", "chaser")])
    first.write_text("my edit"), second.write_text("another")
    assert write_styles(Path(), [("Sits deep", entrant("rusher"))]) == style_files(Path()) == [first]
    assert {"my edit", "another"} < {path.read_text() for path in Path("styles").iterdir()} and not third.exists()


def test_a_tuned_team_is_compared_with_its_start():
    write("mine.json", {"name": HOSTILE_NAME, "rules": [SHOOT, CHASE]})
    done = run("evolve", write("c.json", TINY), "--from", "mine.json", "--tune", "--out", "run", "--generations", 2)
    text = Path("run/report.html").read_text()
    assert "started from, the champion gained 0, lost 0" in text and "tuned only the numbers" in text
    assert "patterns" not in text and "\x1b" not in done.out + done.err


@pytest.mark.parametrize("name", ["rules", "neural"])
def test_a_released_run_has_a_report_without_a_table(name):
    shutil.copytree(RELEASED / name, "run")
    assert run("report", "run", "--workers", 1).code == 0
    assert "measured only within the run" in Path("run/report.html").read_text() and len(style_files(Path("run"))) == 1


def test_one_generation_is_too_early_and_its_playbook_is_explained():
    done = run(
        "evolve",
        write("c.json", TINY | {"method": "plain"}),
        "--out",
        "run",
        "--generations",
        1,
        "--start",
        "blank",
        "--workers",
        1,
    )
    text = Path("run/report.html").read_text()
    assert "drawn at random" in text and "A plain run keeps no archive" in text and " and concedes " in done.out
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


def test_the_reports_summary_fits_a_phones_screen(league, open_page):
    done, story = league
    page = open_page(done.path / "report.html", viewport={"width": 390, "height": 844})
    box, text = page.locator("#summary").bounding_box(), page.inner_text("#summary")
    assert box["y"] + box["height"] < 844 and story.champion.paragraph in text and story.outlook[0] in text
    links = [link.get_attribute("href") for link in page.locator(".gallery a").all()]
    assert [done.path / link for link in links] == style_files(done.path)
    page.locator(".sp-play").last.click()
    page.wait_for_function("[...document.querySelectorAll('input')].pop().value > 2")
    assert page.locator("input").first.input_value() == "0"  # players are independent
    page.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
    assert "<script>alert(1)</script>" in page.inner_text("body") and overflows(page) == []


def test_two_teams_stand_side_by_side_and_names_stay_text(open_page):
    write(
        "a.json",
        {
            "name": HOSTILE_NAME,
            "roles": ["<i>x</i>"],
            "rules": [{"actions": ["shoot"], "note": "<i>"}, CHASE | {"nearest_to_ball": True}],
        },
    )
    done = run(
        "scout", "a.json", "passer", "--against", "a.json", "--arena", SHORT_ARENA, "--games", 12, "--workers", 1
    )
    assert "what differs most" in done.out and "bots in the far half" in done.out and "\x1b" not in done.out
    page = open_page("scout.html")
    page.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
    text = page.inner_text("body")
    assert "<script>alert(1)</script>" in text and "<i>x</i>" in text and "When they meet" in text
    assert page.get_by_label("Its pass network").count() == 2 and overflows(page) == []
