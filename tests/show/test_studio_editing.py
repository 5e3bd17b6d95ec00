"""The studio's words agree with its pitch, and it loses nothing. These pages play few games, and seek no advice."""

import json
import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

import soccer
from soccer.show.studio import studio_page
from soccer.teams.rules.text.outline import grouped_sentences
from tests.helpers import rule_set, write
from tests.show.test_studio import PATIENT, downloaded, press
from tests.show.test_studio_words import CHASE, dumped, in_node

GAMES = 16
CALM = {"reduced_motion": "reduce"}
FUTSAL = soccer.load_arena("futsal")


@pytest.fixture(scope="module")
def brief(tmp_path_factory):
    page = studio_page(None, None, FUTSAL)
    for setting, value in (('"games": (?=\\d+, "z")', GAMES), ("const THINKING_MILLISECONDS = ", 10**9)):
        page, count = re.subn(rf"({setting})\d+", rf"\g<1>{value}", page)
        assert count == 1
    return write(tmp_path_factory.mktemp("studio") / "studio.html", page)


def score(page):
    expect(page.locator(".big")).to_have_attribute("data-games", str(GAMES), **PATIENT)
    return int(page.inner_text(".big").rstrip("%"))


def test_a_bot_on_the_left_is_drawn_there_and_so_are_the_goals_against_it():
    stands = {"role": 3, "actions": ["change_dir"], "spot": {"across": -0.3, "along": -0.2}}
    watched = """(team) => [0, 2, 4, 6].map((game) => {
      const given = [engine.compile(team), engine.compile(world.teams.chaser)];
      const [match, [{ conceded }]] = [unmirrored(engine.record(...given, game)), engine.play(...given, [game])];
      const struck = (tick) => match.ball[match.holder.findLastIndex((bot, at) => bot >= 0 && at < tick)];
      const ends = [...conceded.map(({ tick }) => tick), match.ticks];
      const settled = ends.filter((tick, goal) => tick - (ends[goal - 1] ?? 0) > 40);
      return [
        settled.map((tick) => [match.mirrored[tick - 1] & 1, match.bots[tick - 1][3][0] < 0]),
        conceded.map(({ tick, from }) => [from[0], struck(tick)[0]]),
        match.events.at(-1).kind,
      ];
    })"""
    [games] = in_node(FUTSAL, watched, [dumped(rule_set(stands))])
    assert {tuple(place) for places, _, _ in games for place in places} == {(0, True), (1, True)}
    goals = [goal for _, goals, _ in games for goal in goals]
    assert len(goals) > 8 and all(mapped == drawn for mapped, drawn in goals)
    assert {last for *_, last in games} == {"full_time"}


def test_a_condition_that_kills_a_rule_is_said_and_only_role_0_is_a_keeper():
    in_goal = [{"role": role, "actions": ["change_dir"], "spot": {"along": -0.45}} for role in (0, 3)]
    team = rule_set({"ball": {"distance": 0}, **CHASE}, *in_goal)
    [said] = in_node(FUTSAL, "(team) => sentences(team).map(spoken)", [dumped(team)])
    assert said[0] == "When it has the ball, go for the ball and tackle."
    assert [words.split(":")[0] for words in said[1:]] == ["Keeper", "Defender"]
    assert {words for group in grouped_sentences(team, FUTSAL).values() for words in group.values()} == set(said)


def test_a_rule_is_built_by_keyboard_and_judged_as_a_whole(open_page, brief):
    page = open_page(brief, **CALM)
    before = score(page)
    opponent = page.inner_text("#score bdi")
    for name, key in (("Start from…", "End"), ("Others…", "ArrowDown")):
        page.get_by_label(name).press(key)
        page.keyboard.press("Escape")
    assert page.inner_text("#score bdi") == opponent
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    press(page, "Add a rule")
    expect(page.locator(".rule.off")).to_contain_text("Choose what it does")
    assert score(page) == before
    for action in ("move", "go for the ball"):
        page.locator(".controls").get_by_role("button", name=action, exact=True).click()
    after = score(page)
    gain = re.match(r"(.)([\d.]+)", page.inner_text(".change .hint"))
    assert after != before and float(gain[2]) * (1 if gain[1] == "+" else -1) == pytest.approx(after - before, abs=1)

    page.get_by_label("+ When…").select_option(label="we are losing")
    expect(page.locator(".sentence").first).to_contain_text("When we are losing,")
    page.get_by_label("To, in goals").fill("-2")
    page.keyboard.press("Enter")
    expect(page.locator(".sentence").first).to_contain_text("losing by at least 2 goals")
    extents = {
        "the shot clock is down to 5 s": FUTSAL.match.shot_clock,
        "they have at least 2 bots behind the ball": FUTSAL.teams.size,
        "it is the last 20 s": FUTSAL.match.seconds,
    }
    for words, top in extents.items():
        page.get_by_label("+ When…").select_option(label=words)
        expect(page.locator(".sentence").first).to_contain_text(words)
        expect(page.get_by_role("slider", name="To", exact=True)).to_have_attribute("max", f"{top:g}")

    press(page, "Note")
    page.get_by_label("Note").press_sequentially("mine")
    page.keyboard.press("Escape")
    expect(page.locator(".sentence").first).to_contain_text("Note: mine")
    page.locator("#rule-4").click()
    page.get_by_label("+ When…").focus()
    for key in ("ArrowDown", "ArrowDown", "Enter"):  # open the list, go to its first item, and choose that
        page.keyboard.press(key, delay=100)
    expect(page.locator(".rule.open")).to_contain_text("It can never fire: “it has the ball” rules out the rest")
    page.get_by_text("Name the roles").click()
    page.get_by_label("Role 2").fill("7")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Not changed: “7” is a number")
    page.keyboard.press("Escape")
    expect(page.locator("#notice")).to_be_empty()
    assert downloaded(page)["rules"][0]["lead"] == [-99, -2]


def test_on_a_phone_a_bot_moves_alone_and_the_page_stays_put(open_page, brief):
    team = {"team_size": 3, "roles": ["back", "mid", "front"], "rules": [{"role": "mid", "actions": ["shoot"]}]}
    team["rules"] += [CHASE | {"nearest_to_ball": True}, {"actions": ["change_dir"]}, CHASE, CHASE]
    phone = {"viewport": {"width": 390, "height": 700}, "has_touch": True}
    page = open_page(brief, "#" + urlencode({"team": json.dumps(team)}), **phone, **CALM)
    page.get_by_role("button", name="OK").tap(**PATIENT)
    page.locator(".phrase.order").nth(2).tap()
    page.get_by_label("Move", exact=True).select_option(label="to a spot")
    expect(page.locator(".handle")).to_have_count(6)
    page.evaluate("scrollBy(0, document.querySelector('#rule-3').getBoundingClientRect().top - 300)")
    top = page.locator("#rule-3").bounding_box()["y"]
    page.locator("#rule-3").tap()
    score(page)
    assert page.locator("#rule-3").bounding_box()["y"] == pytest.approx(top, abs=1)

    page.locator(".phrase.order").nth(2).tap()
    expect(page.locator("#watching")).to_contain_text("Bots 0, 1, 2, 3 and 4 share one spot")
    assert len({handle.get_attribute("style") for handle in page.locator(".handle").all()}) == 6
    page.locator(".handle").nth(2).drag_to(page.locator("canvas"), target_position={"x": 280, "y": 60})
    expect(page.locator("#watching")).to_contain_text("Bots 0, 1, 3 and 4 share one spot")
    made = downloaded(page)
    assert made["roles"] == ["back", "mid", "mid 2", "front", "front 4"] and made["arena"] == FUTSAL.to_dict()
    shoots, _, own, shared, *_ = made["rules"]
    assert shoots["role"] == ["mid", "mid 2"] and own["role"] == "mid 2" and own["spot"]["along"] > 0.2
    assert shared == {"actions": ["change_dir"], "spot": {"along": -0.2}}

    press(page, "Match")
    for width, height in ((844, 390), (667, 375), (568, 320)):
        page.set_viewport_size({"width": width, "height": height})
        assert page.locator("canvas").bounding_box()["height"] < 0.75 * height
        assert page.evaluate("document.documentElement.scrollWidth") == width


def test_two_tabs_and_an_earlier_page_lose_nothing(open_page, brief):
    first = open_page(brief, **CALM)
    earlier = {"draft": {"team": {"name": "last year", "rules": [CHASE]}, "off": [False]}, "past": []}
    first.evaluate("kept => localStorage.setItem('soccer-studio:1', kept)", json.dumps(earlier))
    second = first.context.new_page()
    second.add_init_script("addEventListener('storage', (event) => event.stopImmediatePropagation())")  # it sleeps
    second.goto(first.url)
    score(second)
    first.get_by_role("switch").first.click()
    second.locator(".rung").nth(1).click()
    expect(second.locator(".rule.off")).to_have_count(1)
    first.get_by_role("switch").nth(1).click()
    second.get_by_label("Start from…").select_option(label="last year, 1 rule: your work on another page")
    second.close()
    expect(first.locator(".rule")).to_have_count(1)
    first.reload()
    for off in (2, 1, 0):
        press(first, "Undo")
        expect(first.locator(".rule.off")).to_have_count(off)
        expect(first.locator(".rule")).to_have_count(4)
    with first.expect_file_chooser() as chooser:
        press(first, "Open opponent")
    chooser.value.set_files(write("old.json", '{"name": "Zoë\u2019s", "rules": []}'.encode("cp1252")))
    expect(first.get_by_role("alert")).to_contain_text("You now play Zoë\u2019s. It was read as Windows-1252")
    first.locator(".rung").first.click()
    first.get_by_label("Opened…").select_option(index=1)
    expect(first.locator("#score")).to_contain_text("against Zoë\u2019s")
