"""Gauges, weights, role names and notes: in sentences, and in reasoning about rules."""

from random import Random

import numpy as np
import pytest

import soccer
from soccer.game.arena import Arena
from soccer.game.senses import GAUGES
from soccer.game.sides import RawOrder, RawReading
from soccer.game.vocabulary import WEIGHTS
from soccer.jit import dtype_of
from soccer.teams.codec import encode_reading
from soccer.teams.rules.behaviour import effects, tidied
from soccer.teams.rules.logic import idle_parts, never_fires
from soccer.teams.rules.text.amounts import gauge_clauses
from soccer.teams.rules.text.outline import grouped_sentences
from soccer.teams.rules.text.wording import sentence, verdicts
from tests.helpers import HOSTILE_NAME, random_reading, reading, rule_set, run, write

SKILLS = {
    "passing": lambda weights: {"actions": ["pass"], "pass_to": "best", "passing": weights},
    "dribble": lambda weights: {"actions": ["carry"], "dribble": weights},
    "pulls": lambda weights: {"actions": ["change_dir"], "spot": weights},
}


def rules(*tables):
    return rule_set(*tables).genome().rules


def effects_of(some):
    return effects(np.array([rule.command for rule in some], dtype_of(RawOrder)))


@pytest.mark.parametrize(
    ("name", "low", "high", "words"),
    [
        ("lead", -99, -1, "we are losing"),
        ("lead", -99, 0, "we are not winning"),
        ("lead", -3, -2, "we are losing by 2 to 3 goals"),
        ("lead", -1, 2, "we are not losing by more than 1 goal; we are not winning by more than 2 goals"),
        ("lead", -99, 99, ""),
        ("time_left", 0, 15, "it is the last 15 s"),
        ("ball_along", -50, -25, "the ball is at least 3 m into our half"),
        ("ball_across", 10, 25, "the ball is 0.8 to 2 m right of centre"),
        ("shot_gap", 1, 99, "it has a clear shot"),
    ],
)
def test_a_range_in_words(name, low, high, words):
    assert "; ".join(gauge_clauses(name, low, high, Arena())) == words


def test_no_two_ranges_of_a_gauge_read_alike():
    for name, gauge in GAUGES.items():
        ends = sorted({gauge.low, gauge.high, *range(max(gauge.low, -3), 4)})
        said = [tuple(gauge_clauses(name, a, b, Arena())) for a in ends for b in ends if a <= b]
        assert len(set(said)) == len(said)


def test_every_step_of_every_weight_has_its_own_sentence_and_effect():
    tables = [SKILLS[s]({name: step}) for s, names in WEIGHTS.items() for name in names for step in range(1, 5)]
    tables += [*(skill({}) for skill in SKILLS.values()), {"actions": ["shoot"]}, {"actions": ["shoot"], "aim": "open"}]
    tables += [{"actions": ["pass", "carry"], "pass_to": "best", "dribble": {"wide": step}} for step in range(2)]
    some = rules(*tables)
    assert len({sentence(rule, 50, Arena()) for rule in some}) == len(set(effects_of(some))) == len(tables)


@pytest.mark.parametrize(
    ("table", "idle"),
    [
        ({"actions": ["pass"], "aim": "open"}, "aim"),
        ({"actions": ["pass"], "pass_to": "open", "passing": {"safe": 1}}, "passing"),
        ({"actions": ["change_dir"], "dribble": {"wide": 1}}, "dribble"),
    ],
)
def test_a_weight_that_does_nothing_is_named_and_has_no_effect(table, idle):
    rule, without = rules(table, {key: value for key, value in table.items() if key != idle})
    assert [part.split()[0] for part in idle_parts(rule, 50)] == [f"'{idle}'"]
    assert len(set(effects_of([rule, without]))) == 1


def test_carry_acts_beside_a_weighed_pass_only():
    both = {"actions": ["pass", "carry"], "friend": {"distance": [1, 50]}}
    plain, weighed, hopeless = rules(both, both | {"pass_to": "best"}, both | {"passing": {"picky": 1}})
    assert "'carry' never acts" in next(idle_parts(plain, 50)) and not list(idle_parts(weighed, 50))
    assert sentence(weighed, 50, Arena()).endswith("if there is one, or else dribble at their net.")
    assert "'pass' never acts" in next(idle_parts(hopeless, 50))


def test_dead_rules_with_gauges_and_several_roles():
    tables = [{"lead": [-5, -1], "role": [0, 1]}, {"lead": -2, "role": 1}, {"lead": [-2, 0], "role": 1}]
    tables += [{"lead": -2, "role": [1, 2]}, {"shot_gap": [1, 9], "actions": ["intercept"]}]
    assert list(never_fires(rule_set(*({"actions": []} | table for table in tables)).genome())) == [1, 4]


def test_verdicts_name_gauges_and_roles():
    tables = [{"lead": [1, 9]}, {"role": [1, 2]}, {"shot_gap": [1, 9]}, {}]
    team = rule_set(*(table | {"actions": []} for table in tables), roles=["keeper", "left"])
    why = verdicts(team.genome(), reading(ball=(9, 0), lead=-2, shot_gap=0), 0, 3, Arena())
    assert why == ["we are losing by 2 goals", "it is for left and bot 2", "it does not have the ball", "fired"]


def test_tidying_spares_frozen_rules_notes_and_the_dribble_beside_a_weighed_pass():
    never = {"role": 9, "actions": ["shoot"]}
    weighed = {"friend": {"distance": [1, 50]}, "actions": ["pass", "carry"], "pass_to": "best", "dribble": {"wide": 1}}
    wasteful = {"role": 0, "actions": ["shoot", "carry"]}
    tables = never, never | {"frozen": True}, never | {"note": "n"}, wasteful | {"frozen": True}, weighed
    team, rng = rule_set(*tables, wasteful | {"role": 1}).genome(), Random(0)
    readings = np.array([encode_reading(random_reading(rng)) for _ in range(300)], dtype_of(RawReading))
    assert tidied(team, readings).rules == (*team.rules[1:5], *rules({"role": 1, "actions": ["shoot"]}))


def test_role_names_and_notes_are_shown_as_text():
    team = rule_set({"role": [0, 1], "actions": [], "note": "Rest."}, roles=["keeper", "left"])
    assert grouped_sentences(team, Arena()) == {
        "Keeper (bot 0) and Left (bot 1)": {0: "Keeper and Left: wait. Note: Rest."}
    }
    hostile = {"roles": [f"r {HOSTILE_NAME}"], "rules": [{"role": 0, "actions": [], "note": f"n {HOSTILE_NAME}"}]}
    page = soccer.load_team(write("a.json", hostile))._repr_html_()
    out = run("explain", "a.json", "--games", 2, "--workers", 1).out
    assert "<script>" not in page and "Note: n =1+1" in page and "R =1+1" in page
    assert "\x1b" not in out and "Note: n =1+1" in out and "R =1+1" in out
