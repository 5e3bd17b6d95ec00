from random import Random

import pytest

import soccer
from soccer import Heading, Order
from soccer.formats import documents
from soccer.game.arena import Arena
from soccer.game.senses import FLAGS, GAUGES
from soccer.game.vocabulary import mapped_role
from soccer.teams.references import entrant
from soccer.teams.rules.conditions import as_read, cost, failed_slot
from soccer.teams.rules.logic import never_fires
from soccer.teams.rules.text.wording import verdicts
from soccer.teams.stored import StoredTeam
from tests.helpers import random_reading, random_rules, reading, rule_set, write
from tests.rule_cases import every_case, rule_case

OBSTACLES = ("opponent", "friend", "wall", "net", "own_net", "ball")


def plainly(team, seen):
    """docs/rules.md, word for word, with none of the package's logic."""
    things = {name: getattr(seen, name) for name in OBSTACLES}
    things |= {name: (0, 0) for name in OBSTACLES[:3] if things[name][0] > team.sensor_range}
    holds = things["ball"][0] == 0
    can = {"shoot": holds, "pass": holds and things["friend"][0], "carry": holds, "change_dir": True}
    can |= {"intercept": not holds, "charge": not holds and things["opponent"][0]}
    offers = []
    for index, rule in enumerate(team.rules):
        fits = all(getattr(rule, key) in (None, getattr(seen, key)) for key in FLAGS)
        fits &= seen.role in rule.role if isinstance(rule.role, tuple) else rule.role in (None, seen.role)
        for name in GAUGES:
            test, level = getattr(rule, name), getattr(seen, name)
            fits &= test[0] <= level <= test[1] if isinstance(test, tuple) else test in (None, level)
        fits &= not rule.actions or any(can[action] for action in rule.actions)
        total = 0
        for name, (distance, direction) in things.items():
            far, way = (c.distance, c.direction) if (c := getattr(rule, name)) else (None, None)
            if isinstance(far, tuple):
                fits &= far[0] <= distance <= far[1]
            elif name == "ball" and far == 0:
                fits &= holds
            elif far is not None:
                total += (100 if (far == 0) != (distance == 0) else min(100, 2 * abs(far - distance))) - 25
            if isinstance(way, tuple):
                inside = way[0] <= direction <= way[1] if way[0] <= way[1] else not way[1] < direction < way[0]
                fits &= distance != 0 and inside
            elif way is not None and distance != 0 and far != 0:
                total += min((way - direction) % 360, (direction - way) % 360) * 100 // 180 - 25
        if fits:
            offers.append((total, index, frozenset(action for action in rule.actions if can[action])))
    return min(offers)[1:] if offers else (None, frozenset())


@pytest.mark.parametrize("count", [0, 1, 5, 20, 64, 65, 150])
def test_the_compiled_matcher_and_the_reasons_agree_with_a_plain_one(count):
    rng = Random(count)
    for _ in range(6):
        team = rule_set(*random_rules(rng, count))
        stored, rules = StoredTeam(team), team.genome()
        dead, arena = never_fires(rules), Arena()
        for _ in range(100):
            seen = random_reading(rng)
            order = stored.decide(seen)
            assert (order.rule, order.actions) == plainly(team, seen)
            assert order.rule not in dead
            assert (order.rule is None) == (
                not any(v.startswith("fits") for v in verdicts(rules, seen, seen.role, None, arena))
            )


def test_the_classic_example():
    rule = entrant("classic-example").genome().rules[0]
    assert cost(rule, as_read(reading(), 0, 50)) == -175
    assert cost(rule, as_read(reading(opponent=(16, 90)), 0, 50)) == -138
    assert soccer.load_team("classic-example").decide(reading()) == Order({"pass", "change_dir"}, rule=0)


def test_an_order_carries_heading_and_power():
    team = rule_set({"actions": ["pass", "intercept"], "power": 0.8, "heading": {"toward": "net", "turn": -45}})
    assert StoredTeam(team).decide(reading()) == Order({"pass"}, Heading("net", 315), 0.8, rule=0)


def test_a_reading_out_of_range_is_refused_or_clamped():
    team = soccer.load_team("chaser")
    assert team.decide(reading(net=(99_999, -90))).actions == {"carry"}
    for changes in ({"role": 11}, {"ball": (-1, 0)}, {"ball": (1.5, 0)}):
        with pytest.raises(soccer.SoccerError):
            team.decide(reading(**changes))


def test_export_then_load_changes_nothing():
    for seed in range(20):
        team = rule_set(*random_rules(Random(seed), 12), name="a")
        text = documents.to_json(team)
        assert entrant(write("a.json", text)) == team
        assert sum('"actions"' in line for line in text.splitlines()) == 12


def test_roles_keep_back_and_front():
    for size in range(2, 12):
        for written_for in range(1, 12):
            roles = [mapped_role(role, size, written_for) for role in range(size)]
            assert roles == sorted(roles) and (roles[0], roles[-1]) == (0, written_for - 1)
        assert [mapped_role(role, size, size) for role in range(size)] == list(range(size))
    assert [mapped_role(role, 5, 3) for role in range(5)] == [0, 1, 1, 2, 2]


@pytest.mark.parametrize(
    ("rules", "dead"),
    [
        ([{"actions": ["shoot"]}, {"net": {"distance": [1, 9]}, "actions": ["carry"]}], {1}),
        ([{"actions": ["pass"]}, {"actions": ["carry"]}], set()),
        ([{"actions": ["carry"]}, {"actions": ["intercept"]}, {"actions": ["change_dir"]}], {2}),
        ([{"team_ball": False, "actions": ["shoot"]}], {0}),
        ([{"ball": {"distance": 0, "direction": [0, 90]}, "actions": []}], {0}),
        ([{"net": {"distance": [0, 0]}, "actions": []}], {0}),
        ([{"actions": []}, {"net": {"distance": 30}, "actions": []}], set()),
        ([{"wall": {"distance": [1, 50]}, "actions": []}, {"actions": []}], set()),
    ],
)
def test_rules_that_can_never_fire(rules, dead):
    assert never_fires(rule_set(*rules).genome()).keys() == dead


@every_case
def test_the_cheapest_rule_that_python_finds_eligible_is_the_one_that_fires(name):
    team, readings, orders = rule_case(name)
    rules = team.genome().rules
    for seen, order in zip(readings[:300], orders, strict=False):
        values = as_read(seen, seen.role, team.sensor_range)
        offers = [(cost(rule, values), index) for index, rule in enumerate(rules) if failed_slot(rule, values) is None]
        assert min(offers, default=(0, None))[1] == order.rule
