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


def test_on_futsal_it_meets_evolved_teams_too():
    """`futsal-1` loses to the later teams of its run, so it scores less than the 0.72 of a field without them."""
    done = run("export", "futsal-1", "--prune", "--games", 120, "--workers", 1)
    assert "evolved ones" in done.err and float(re.search(r"before: .* score (\S+)", done.err)[1]) < 0.66


def test_play_chooses_what_a_limit_cuts_and_frozen_rules_bound_it():
    rules = pruned(DEAD, SHOOT, CHASE, STAND | {"role": "back"}, options=("--max-rules", 3))["rules"]
    assert rules[0] == DEAD and not any("spot" in rule for rule in rules)
    assert "2 rules are frozen" in pruned(DEAD, DEAD, options=("--max-rules", 1))
