"""The studio, as a pupil uses it."""

import json
from pathlib import Path
from urllib.parse import quote

import pytest
from playwright.sync_api import expect
from selenium.webdriver import Keys

import soccer
from soccer.show.studio import studio_page
from tests.helpers import run, write

PATIENT = {"timeout": 120_000}  # for games on a busy machine
DROP = """([text, target]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "dropped.json"));
  const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
  document.querySelector(target).dispatchEvent(drop);
}"""


@pytest.fixture(scope="module")
def starter(tmp_path_factory):
    path = tmp_path_factory.mktemp("studio") / "studio.html"
    path.write_text(studio_page(None, None, soccer.load_arena("futsal")), encoding="utf-8")
    return path


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def saved(page, button):
    with page.expect_download() as started:
        press(page, button)
    started.value.save_as(path := Path(started.value.suggested_filename))
    return path


def downloaded(page):
    return soccer.load_team(saved(page, "Download")).to_dict()


def test_the_command_writes_a_small_page_and_spares_its_inputs(monkeypatch, tmp_path):
    mine = write("mine.json", '{"rules": []}')
    refused = run("studio", "diamond", mine, "--out", mine)
    assert refused.code == 2 and "which is an input" in refused.err and mine.read_text() == '{"rules": []}'
    assert "applies to rule sets" in run("studio", "neural", "--out", "page.html").err
    opened = []
    monkeypatch.setattr("webbrowser.open", lambda address: opened.append(address) or True)
    monkeypatch.setattr("typer.get_app_dir", lambda name: tmp_path / name)
    assert run("studio", mine, "vmas-champion", "--out", "page.html").code == 0 and opened == []
    assert '"arena": "vmas"' in Path("page.html").read_text(encoding="utf-8")
    assert run("studio", mine).code == 0 and opened == [(page := tmp_path / "soccer" / "studio.html").as_uri()]
    assert '"arena": "futsal"' in page.read_text(encoding="utf-8") and page.stat().st_size < 1_000_000


def test_an_edit_is_judged_earns_a_star_and_survives_a_reload(open_page, starter):
    page = open_page(starter)
    expect(page.locator(".diagnosis")).to_contain_text("games you took", **PATIENT)
    page.get_by_role("button", name="their net is within 2.5 m").press("Enter")
    page.get_by_label("To, in m").fill("6")
    page.keyboard.press("Enter")
    expect(page.locator(".change b")).to_have_text("▲ Better", **PATIENT)
    expect(page.get_by_role("button", name="chaser, beaten")).to_be_visible(**PATIENT)
    press(page, "Next goal conceded")
    expect(page.locator(".sp-banner")).to_contain_text("Goal for chaser", **PATIENT)
    press(page, "Ask Keeper why")
    expect(page.locator(".verdict")).to_have_count(4)
    press(page, "Next: defender")
    page.reload()
    expect(page.get_by_role("button", name="chaser, beaten")).to_be_visible(**PATIENT)
    expect(page.locator("#score")).to_contain_text("against defender")
    expect(page.locator(".sentence").first).to_have_text("When it has the ball and their net is within 6 m, shoot.")
    page.keyboard.press("Control+z")
    expect(page.locator(".sentence").first).to_contain_text("within 2.5 m")


def test_rules_are_built_by_touch_on_a_phone(open_page, starter):
    page = open_page(starter, viewport={"width": 390, "height": 800}, has_touch=True, reduced_motion="reduce")
    page.get_by_role("button", name="Add a rule").tap(**PATIENT)
    page.get_by_role("button", name="pass", exact=True).tap()
    page.get_by_label("+ When…").select_option(label="a pass is open")
    press(page, "Copy")
    expect(page.locator(".rule.dead")).to_contain_text("never fires", **PATIENT)
    press(page, "↓ Down")
    page.get_by_role("switch").nth(2).tap()
    press(page, "Formation")
    page.get_by_role("button", name="Bot 3, ").drag_to(page.locator("canvas"), target_position={"x": 280, "y": 60})
    before = page.get_by_role("button", name="Forward, ").get_attribute("style")
    page.get_by_role("button", name="Ball, ").press("ArrowLeft")
    expect(page.get_by_role("button", name="Forward, ")).not_to_have_attribute("style", before)
    page.get_by_text("Name the roles").tap()
    for role, name in ((3, "winger"), (2, "Winger")):
        page.get_by_label(f"Role {role}").fill(name)
        page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Not changed: two roles would be called “winger”")
    rules = downloaded(page)["rules"]
    assert [rule["actions"][0] for rule in rules] == ["pass", "shoot", "carry", "change_dir", "change_dir", "intercept"]
    assert rules[0] == {"pass_open": True, "actions": ["pass"]}
    [spot] = [rule["spot"] for rule in rules if rule.get("role") == "winger"]
    assert spot["along"] > 0.2 and spot["across"] < -0.2
    page.add_style_tag(content="html { font-size: 200% }")
    press(page, "in front of our net")
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_teams_come_and_go_and_their_text_stays_text(open_page, starter):
    markup = "</script><img src=x> & <!--"
    team = soccer.load_team("scholar").to_dict() | {"name": markup}
    team["rules"][0] |= {"note": markup, "frozen": True}
    page = open_page(starter, f"#team={quote(json.dumps(team))}", reduced_motion="reduce")
    expect(page.locator(".sentence").first).to_contain_text(markup, **PATIENT)
    team["arena"] = soccer.load_arena("futsal").to_dict()
    assert downloaded(page) == team
    page.evaluate(DROP, ['{"rules": [{"actions": ["<b>"]}]}', "#drop p"])
    expect(page.get_by_role("alert")).to_contain_text('dropped.json was not opened: line 1: rules[0].actions[0]: "<b>"')
    page.evaluate(DROP, [soccer.load_team("switcher").to_json(), "#drop-opponent"])
    expect(page.locator("#score")).to_contain_text("against switcher")
    page.get_by_role("switch").last.click()
    copy = saved(page, "Save page")
    with page.expect_file_chooser() as chooser:
        press(page, "Open team")
    chooser.value.set_files(write("empty.json", '{"rules": []}'))
    expect(page.locator(".rule")).to_have_count(0)
    page.close()
    friend = open_page(copy, reduced_motion="reduce")
    expect(friend.locator("#welcome")).to_contain_text(f"Play your team against {markup}", **PATIENT)
    expect(friend.get_by_label("Your team's name")).to_have_value("my team")
    for name in ("chaser", markup):
        friend.locator(".rung", has_text=name).first.click()
        expect(friend.locator("#score")).to_contain_text(f"against {name}")
    press(friend, "Edit a copy of theirs")
    expect(friend.locator("#welcome")).to_be_hidden()
    assert downloaded(friend) == team | {"rules": team["rules"][:-1]}
    assert (friend.locator(".rule.off").count(), friend.locator("img").count()) == (1, 0)


def test_firefox_judges_an_edit_and_takes_keys(firefox, starter):
    wait = firefox(starter)
    wait.until(lambda driver: driver.find_elements("css selector", ".switch"))[0].click()
    wait.until(lambda driver: "you took 0 shots" in driver.find_element("id", "advice").text)

    def find(selector):
        return wait.until(lambda driver: driver.find_element("css selector", selector))

    find("#rule-0").click()
    find(".panel > .choices button:last-child").click()
    find(".controls input").send_keys("mine", Keys.ESCAPE)
    wait.until(lambda _: "Note: mine" in find(".sentence").text)
    find("[aria-label='Start from…']").send_keys(Keys.ARROW_DOWN)
    assert "Note: mine" in find(".sentence").text
