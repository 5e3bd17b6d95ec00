"""A tournament of rule sets, as a pupil finds it."""

import json
from contextlib import chdir

import numpy as np
import pytest
from playwright.sync_api import expect

import soccer
from soccer.classroom.contest import Leg
from soccer.contests.tie_breaks import TIE_BREAKS, ranking
from soccer.contests.tournament import round_robin
from soccer.game.arena import load_arena
from soccer.matches.match import Match
from soccer.matches.replay import record
from soccer.show.player import packed, recording
from soccer.show.tournament_page import kept_replays
from soccer.teams.references import entrant
from tests.helpers import run, write
from tests.show.test_studio_words import in_node

LONG = "Year 9 robotics club, the Tuesday group "
GAMES = "--games", 2, "--physics", "fast", "--workers", 1


@pytest.fixture(scope="module")
def event(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rules")
    never = {"ball": {"distance": [1, 2]}, "net": {"distance": [190, 191]}, "actions": ["intercept"]}
    shoot = {"actions": ["shoot", "intercept"]}
    with chdir(folder):
        write("in/ann.json", {"rules": [never, shoot, shoot]})
        for letter, name in zip("AB", ("idle", "passer"), strict=True):
            write(f"in/{LONG}{letter}.json", soccer.load_team(name).to_dict())
        done = run("tournament", "in", *GAMES, "--json", "--out", "out")
        assert done.code == 0, done.err
        stats = [
            json.loads(run("play", "in/ann.json", f"in/{LONG}{x}.json", *GAMES, "--stats", "--json").out) for x in "AB"
        ]
    return folder, json.loads(done.out), stats


def test_a_cell_of_the_cross_table_plays_the_match_that_python_plays(event, open_page):
    folder, result, _ = event
    page = open_page(folder / "out/index.html")
    columns, rows = (page.locator(f".grid [scope={scope}] bdi").all_inner_texts() for scope in ("col", "row"))
    assert columns == rows and [name[-3:] for name in rows] == [one["name"][-3:] for one in result["ratings"]]
    page.click(f".grid [data-pair='{result['teams'].index('ann')} {result['teams'].index(LONG + 'A')}']")
    expect(page.locator("#screen .sp-board")).to_contain_text(LONG + "A")
    assert "fast physics" in page.inner_text("#about")
    page.locator("#screen input").press("End")
    played = soccer.play(folder / "in/ann.json", "idle", games=1, physics="fast")
    assert page.inner_text("#screen .sp-score") == f"{played.goals_for} : {played.goals_against}" != "0 : 0"


def test_a_pupil_finds_their_results_and_dead_rules_on_a_phone(event, open_page):
    folder, result, series = event
    page = open_page(folder / "out/index.html", viewport={"width": 390, "height": 800}, has_touch=True)
    won = sum(one["wins"] for one in series)
    assert f"won {won}," in page.locator(".standings tr", has_text="ann").inner_text()
    page.tap(".standings a:has-text('ann')")
    own = page.locator(f"#team-{result['teams'].index('ann')}")
    for letter, one in zip("AB", series, strict=True):
        cells = own.locator("tr", has_text=LONG + letter).locator("td").all_inner_texts()
        assert cells[1:3] == ["{wins}-{draws}-{losses}".format(**one), "{goals_for} : {goals_against}".format(**one)]
    labels = ["It never fired in 40 games.", "% of decisions", "It can never fire: rule 1 always fires first."]
    for rule, label in enumerate(labels):
        expect(own.locator(f"li[value='{rule}'] small")).to_contain_text(label, timeout=60_000)
    assert own.locator(".action").get_attribute("href").startswith("studio.html#team=%7B")


def test_a_pairing_has_its_figures_and_opens_in_the_studio_with_the_pupils_changes(event, open_page):
    folder, result, (_, series) = event
    page, pair = open_page(folder / "out/index.html", reduced_motion="reduce"), ["ann", LONG + "B"]
    page.click(".grid [data-pair='{} {}']".format(*map(result["teams"].index, pair)))
    expect(page.locator("#pairing")).to_contain_text("won {wins}, drew {draws} and lost {losses}".format(**series))
    for label, figure in (("shots", "{shots:.1f}"), ("possession", "{possession:.0%}")):
        cells = page.locator(f"#pairing tr:has-text('{label}') td")
        expect(cells).to_have_text([figure.format(**side) for side in series["stats"]])
    for off in (0, 1):
        page.get_by_role("link", name=f"Open ann in the studio, against {pair[1]}").click()
        expect(page.locator(".sp-board bdi")).to_have_text(pair, timeout=60_000)
        expect(page.locator(".rule.off")).to_have_count(off)
        page.get_by_role("switch").first.click()
        page.go_back()
        expect(page.locator("#screen .sp-board bdi")).to_have_text(pair)


def test_replays_are_kept_whole_until_the_page_is_full(monkeypatch):
    replay = record(Match(load_arena(), "fast"), entrant("passer"), entrant("chaser"), 0)
    legs = [((0, rival), Leg(("a", "b"), (0, 0), replay if rival > 1 else None, None)) for rival in range(1, 6)]
    monkeypatch.setattr("soccer.show.tournament_page.REPLAY_BYTES", 2.5 * len(text := packed(replay)))
    assert kept_replays(legs) == {(0, 1): None, (0, 2): text, (0, 3): text}
    [found] = in_node(load_arena("futsal"), "(text) => unpacked(text)", [text])
    assert found == json.loads(json.dumps(recording(replay))) and len(text) < len(json.dumps(found)) / 4


def test_the_page_plays_in_firefox(event, firefox):
    wait = firefox(event[0] / "out/index.html")
    script = "return document.querySelector('#screen .sp-score').textContent"
    assert wait.until(lambda driver: driver.execute_script(script)) == "0 : 0"


@pytest.mark.parametrize(
    ("between", "c_v_d", "rule"),
    [([[0, 1], [0, 0]], None, 0), ([[0, 0]] * 2, [2, 0], 1), ([[0, 0]] * 2, [2, 1], 2), ([[0, 0]] * 2, [1, 0], 3)],
)
def test_a_tie_for_the_final_is_broken_by_results(between, c_v_d, rule):
    """b and c are level behind a. In the first case c beats b, and b has far the better goals."""
    goals = {(0, 1): [[1, 0]] * 2, (0, 2): [[1, 0]] * 2, (0, 3): [[1, 0]] * 2, (1, 2): between}
    goals |= {(1, 3): [[1, 0]] * 2, (2, 3): [c_v_d] * 2} if c_v_d else {(1, 3): [[9, 0]] * 2, (2, 3): [[0, 1], [1, 0]]}
    goals = {pairing: np.array(own) for pairing, own in goals.items()}
    table = round_robin(None, load_arena(), dict.fromkeys("abcd"), 2, 0, goals)[0]
    ranked = [ranking(table, goals, seed) for seed in range(10)]
    assert {one.table.ratings[1].name for one in ranked} == ({"b", "c"} if rule == 3 else {"c"})
    assert ranked[0].for_the_final == TIE_BREAKS[rule] and ranked[0].places == [1, 2, 2 if rule == 3 else 3, 4]


def test_the_library_breaks_ties_as_the_command_does():
    teams = [write(f"{name}.json", {"name": name, "rules": []}) for name in "abc"]

    def order(seed):
        table = soccer.tournament(teams, games=2, seed=seed, physics="fast", workers=1)
        printed = json.loads(run("tournament", *teams, *GAMES, "--seed", seed, "--json").out)
        assert [rating.name for rating in table.ratings] == [rating["name"] for rating in printed["ratings"]]
        return table.ratings[0].name

    assert len({order(seed) for seed in range(4)}) > 1
