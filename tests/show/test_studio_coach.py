"""Advice and evolution: the edits that they try, what they conclude from games, and the page that shows them."""

import json
import shutil
import subprocess
from random import Random

import pytest
from playwright.sync_api import expect

import soccer
from soccer.analysis.advice import small_edits
from soccer.search.rules.edits import EDITS
from soccer.show.scripts import _gather
from soccer.show.studio import studio_data, studio_page
from soccer.teams.built_in import built_in_team
from soccer.teams.rules.schema import RuleSet
from tests.helpers import random_rules, rule_set, run, write

PATIENT = {"timeout": 40_000}  # for games on a busy machine
FUTSAL = soccer.load_arena("futsal")
SHORT = soccer.load_arena(FUTSAL.to_dict() | {"match": {"seconds": 8}})  # so that games are quick
CARRY, CHASE = {"actions": ["carry"]}, {"actions": ["intercept", "charge"]}
SHOT = {"net": {"distance": [1, 25]}, "actions": ["shoot"]}
# Runs a search on made-up games, whose margin is noise plus `worth(team)`.
DRIVE = """const noise = modules.tweaks.uniforms(9), seen = [];
function drive(search, worth, steps = Infinity) {
  for (let step = search.next(); !step.done && steps--;) {
    seen.push(step.value.flatMap(({ numbers }) => numbers));
    const played = (team) => ({ margin: Math.round(4 * noise() - 2 + worth(team)), luck: 0, threat: 0 });
    step = search.next(step.value.map(({ team, numbers }) => numbers.map(() => played(team))));
  }
}"""


def spelt(team):
    return team.model_dump(mode="json", exclude_none=True)


def in_node(body, given, arena=FUTSAL):
    if not shutil.which("node"):
        pytest.skip("needs Node")
    script = f"""const modules = {{}}, given = {json.dumps(given)};{"".join(_gather("evolution", {}).values())}
Object.assign(modules.world.world, {json.dumps(studio_data(arena))});{DRIVE}
console.log(JSON.stringify((() => {{ {body} }})()));"""
    return json.loads(subprocess.check_output(["node", write("script.js", script)]))


def test_the_page_and_python_list_the_same_edits():
    locked = rule_set(SHOT | {"frozen": True}, CARRY, CHASE, team_size=2, sensor_range=10)
    teams = [built_in_team("scholar"), locked, rule_set(), rule_set(*random_rules(Random(1), 6))]
    listing = "return given.map((team) => modules.tweaks.tweaksOf(team, noise).map(({ kind, team }) => [kind, team]));"
    kinds = set()
    for team, listed in zip(teams, in_node(listing, list(map(spelt, teams))), strict=True):
        own = {(kind, tweak.of(team.genome())) for kind, tweak in small_edits(team.genome(), FUTSAL)}
        assert {(kind, RuleSet.model_validate(edited).genome()) for kind, edited in listed} == own
        assert team is not locked or all(locked.genome().rules[0] in edited.rules for _, edited in own)
        kinds |= {kind for kind, _ in own}
    assert kinds == {kind for kind, edit in EDITS.items() if edit.listed}


def test_advice_offers_the_edit_that_helps_and_never_luck():
    body = """return [(team) => Number(team.rules.some((rule) => rule.aim && rule.net?.distance[1] === 25)), () => 0]
      .map((worth) => {
        const adviser = new modules.advice.Adviser(given);
        drive(adviser.search(), worth);
        return [adviser.offers.map(({ old, rule }) => [old, rule]), adviser.isDone, seen.slice(0, 4)];
      });"""
    (offers, _, (*raced, confirmed)), (lucky, is_done, _) = in_node(body, spelt(rule_set(SHOT, CARRY, CHASE)))
    assert [0, SHOT | {"aim": "open"}] in offers and all(rule.get("aim") for _, rule in offers)
    assert (lucky, is_done) == ([], True)
    assert 1000 <= min(confirmed) <= max(confirmed) < min(map(min, raced)), "each on seeds of its own"


def test_evolution_moves_numbers_takes_up_skills_and_spares_a_padlock():
    locked = {"role": 0, "actions": ["change_dir"], "spot": {"along": -0.3}, "frozen": True}
    body = """const evolution = new modules.evolution.Evolution(given, 0);
      const worth = ({ rules }) => {
        const shot = rules.find(({ note }) => note);
        return shot ? Number(Boolean(shot.aim)) - Math.abs((shot.net?.distance[1] ?? 0) - 40) / 10 : -9;
      };
      drive(evolution.search(), worth, 30);
      const onlyMine = ({ rules }) => rules.map(({ note }) => Number(Boolean(note)));
      return [evolution.team(), evolution.curve, evolution.result(onlyMine)];"""
    team, curve, result = in_node(body, first := spelt(rule_set(SHOT | {"note": "mine"}, locked, CARRY, CHASE)))
    [shot] = [rule for rule in spelt(RuleSet.model_validate(team))["rules"] if "note" in rule]
    assert shot["aim"] == "open" and abs(shot["net"]["distance"][1] - 40) <= 4 and locked in team["rules"]
    assert curve[-1] > curve[0] + 0.3
    idle = [row for row in result if "note" not in row["rule"]]
    assert len(idle) == len(result) - 1 and any(
        rule not in first["rules"] for rule in team["rules"] if "note" not in rule
    )
    assert all(row["origin"] > 0 and row["rule"] == first["rules"][row["origin"]] for row in idle), "as at first"


def test_explain_offers_edits_that_gain_on_other_seeds():
    mine = write("mine.json", json.dumps({"rules": [CARRY, CHASE]}))
    arena = write("short.json", json.dumps(SHORT.to_dict()))
    asked = "explain", mine, "--against", "idle", "--arena", arena, "--games", "4", "--workers", "1"
    found = json.loads(run(*asked, "--json").out)
    best, said = found["advice"]["offers"][0], run(*asked).out
    assert found["diagnosis"].startswith("In 4 games you took 0 shots") and found["diagnosis"] in said
    assert best["sentence"].startswith("Add a rule above rule 0: When") and best["sentence"] in said
    before, after = (
        soccer.play(team, "idle", arena=SHORT, games=600, seed=5, physics="fast", workers=1).score
        for team in (mine, rule_set(*best["rules"]))
    )
    assert after > before and after - before == pytest.approx(best["gain"], abs=2 * best["margin"])


def test_a_pupil_takes_a_hint_tries_it_and_evolves(open_page):
    team = rule_set(CARRY, CHASE)
    page = open_page(write("studio.html", studio_page(team, "idle", SHORT)), reduced_motion="reduce")
    offer, rules = page.locator(".offer").first, page.locator(".sentence")
    offer.get_by_role("button", name="Give me a hint").click(**PATIENT)
    hinted = page.locator(".offer", has_text="A rule is missing above rule 0.")
    expect(hinted).not_to_contain_text("shoot")
    hinted.get_by_role("button", name="Tell me").click()
    told = page.locator(".offer", has_text="Add a rule above rule 0: ")
    sentence = told.locator("ins").inner_text()
    told.get_by_role("button", name="Try it").click()
    expect(rules.first).to_have_text(sentence)
    page.get_by_role("button", name="Lock this rule").first.click()
    before = rules.all_inner_texts()
    page.get_by_role("button", name="Evolve from here").click()
    expect(page.locator(".curve i").nth(7)).to_be_attached(**PATIENT)
    page.get_by_role("button", name="Stop and keep").click()
    expect(page.locator(".outcome")).to_contain_text("Undo takes it all back")
    expect(page.locator(".evolved").first).to_be_visible()
    expect(page.locator(".rule:not(:has(.evolved))", has_text=sentence)).to_have_count(1)
    page.get_by_role("button", name="Undo").click()
    expect(rules).to_have_text(before)
    expect(page.locator(".evolved")).to_have_count(0)
