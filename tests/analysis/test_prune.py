import json
import re

from tests.helpers import run, write

STAND = {"actions": ["change_dir"], "spot": {"along": -0.4}}
DEAD = {"lead": 99, "actions": ["shoot", "charge"], "frozen": True, "note": "Mine."}
SHOOT = {"net": {"distance": [1, 35]}, "actions": ["shoot"], "aim": "open"}
CHASE = {"role": "front", "actions": ["carry", "intercept"]}


def pruned(*rules, options=()):
    team = write("team.json", {"name": "ours", "team_size": 3, "roles": ["keeper", "back", "front"], "rules": rules})
    done = run("export", team, "--prune", "--games", 200, "--workers", 1, *options)
    return json.loads(done.out) if done.code == 0 else done.err


def test_twins_merge_and_what_is_frozen_or_named_stays():
    twins = CHASE | {"role": "keeper", "note": "Go."}, CHASE | {"role": "back", "note": "Help."}
    front = STAND | {"role": "front", "spot": {"along": 0.3}, "frozen": True}
    team = pruned(DEAD, SHOOT, *twins, front)
    assert (team["name"], team["roles"]) == ("ours", ["keeper", "back", "front"])
    assert team["rules"][0] == DEAD and team["rules"][-1] == front
    assert [rule["note"] for rule in team["rules"] if "intercept" in rule["actions"]] == ["Go. Help."]


def test_a_weight_that_does_not_pay_goes_unless_it_is_frozen():
    """`mark` takes a keeper out of its goal."""
    harmful = {"role": "keeper", "actions": ["change_dir"], "spot": {"along": -0.5, "follow_across": 0.3, "mark": 4}}
    frozen = CHASE | {"dribble": {"inside": 1}, "frozen": True}
    rules = pruned(SHOOT, frozen, harmful)["rules"]
    assert frozen in rules and [rule["spot"].get("mark") for rule in rules if "spot" in rule] == [None]


def test_on_futsal_it_meets_the_sparring_teams():
    """`scholar` beats the scripted teams, so without them it would score over 0.7."""
    done = run("export", "scholar", "--prune", "--games", 64, "--workers", 1)
    assert "sparring teams" in done.err and float(re.search(r"before: .* score (\S+)", done.err)[1]) < 0.5


def test_what_is_left_is_tuned_again():
    timid, play = SHOOT | {"net": {"distance": [1, 28]}}, {"actions": ["carry", "intercept", "charge"]}
    rules = pruned(timid, STAND | {"role": "back"}, play, options=("--max-rules", 2, "--games", 600))
    assert next(rule for rule in rules["rules"] if "shoot" in rule["actions"])["net"]["distance"][1] > 28


def test_no_bot_is_left_without_a_rule():
    places = [STAND | {"role": role, "spot": {"along": along}} for role, along in (("keeper", -0.45), ("back", -0.2))]
    team = write("small.json", pruned(SHOOT, CHASE, *places, options=("--max-rules", 2)))
    assert json.loads(run("explain", team, "--games", 8, "--json").out)["waiting"] < 0.01


def test_play_chooses_what_a_limit_cuts_and_frozen_rules_bound_it():
    rules = pruned(DEAD, SHOOT, CHASE, STAND | {"role": "back"}, options=("--max-rules", 3))["rules"]
    assert len(rules) == 3 and rules[0] == DEAD and not any("spot" in rule for rule in rules)
    assert "2 rules are frozen" in pruned(DEAD, DEAD, options=("--max-rules", 1))
