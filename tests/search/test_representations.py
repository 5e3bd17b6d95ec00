import functools
import json
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from soccer.formats import documents
from soccer.game.arena import load_arena
from soccer.game.senses import BALL
from soccer.game.vocabulary import WEIGHTS
from soccer.matches.sampling import decisions, thinned
from soccer.search.nets import NetRepresentation
from soccer.search.rules.classic import ClassicRepresentation, is_classic
from soccer.search.rules.crossover import by_role, swap_field
from soccer.search.rules.edits import EDITS, Site
from soccer.search.rules.maker import SKILLS
from soccer.search.rules.representation import RuleRepresentation
from soccer.teams.references import entrant
from soccer.teams.rules.behaviour import effects
from soccer.teams.rules.slots import DIRECTIONS, DISTANCES, ROLE
from tests.helpers import arena, random_rules, rule_set, write


@functools.cache
def readings():
    return thinned(decisions(arena(), [(entrant("passer"), entrant("rusher"), 0)])[0], 100, 200)


@given(
    st.integers(),
    st.sampled_from([RuleRepresentation, ClassicRepresentation]),
    st.booleans(),
    st.sampled_from([1, 3, 12]),
)
def test_offspring_are_always_valid_and_survive_a_file(seed, kind, guided, max_rules):
    representation, rng = kind(arena(), max_rules, 0.2, full=kind is RuleRepresentation and seed % 2 == 0), Random(seed)
    context = readings() if guided else None
    mother, father = representation.draw(rng), representation.draw(rng)
    for _ in range(12):
        mother, father = father, representation.mutate(representation.cross(mother, father, rng, context), rng, context)
        assert len(father.rules) <= max_rules
        assert representation.from_file(representation.to_file(father, "child", None)) == father
        assert kind is RuleRepresentation or all(map(is_classic, father.rules))


@given(st.integers())
def test_rules_written_by_hand_can_be_bred_on_another_arena(seed):
    representation, rng = (
        RuleRepresentation(arena(teams={"size": 5}, sensors={"range": 30}), 20, 0.3, full=True),
        Random(seed),
    )
    genome = representation.from_file(rule_set(*random_rules(rng, 8), team_size=3))
    for _ in range(5):
        genome = representation.mutate(genome, rng, None)
        assert representation.from_file(representation.to_file(genome, "child", None)) == genome


@given(st.integers())
def test_a_field_is_only_swapped_with_the_same_field(seed):
    rng = Random(seed)
    first, second = rule_set(*random_rules(rng, 2)).genome().rules
    child = swap_field(first, second, rng)
    fields = ((*r.tests, *map(r.skill, WEIGHTS), *r._replace(weights=())[1:]) for r in (child, first, second))
    for value, *parents in zip(*fields, strict=True):
        assert (type(value), value) in [(type(parent), parent) for parent in parents]


def test_a_sensed_distance_reaches_zero_only_by_its_toggle():
    representation, rng = RuleRepresentation(arena(), 20, 0), Random(0)
    moved = [representation.maker.change_test(DISTANCES, 1, rng) for _ in range(1000)]
    assert max(moved) <= 50 and 0.05 < moved.count(0) / 1000 < 0.15
    assert min(representation.maker.change_test(DIRECTIONS - 3, 1, rng) for _ in range(300)) == 1  # the net is never 0


def test_adopting_maps_roles():
    genome = RuleRepresentation(arena(teams={"size": 5}), 20, 0).from_file(
        rule_set({"role": 2, "actions": []}, team_size=3)
    )
    assert [rule.tests[ROLE] for rule in genome.rules] == [{3, 4}]


def test_a_larger_eta_keeps_children_nearer_their_parents():
    def stray(eta):
        representation, rng = NetRepresentation(3, (20, 12), 0.05, 0.3, eta), Random(0)
        mother, father = representation.draw(rng), representation.draw(rng)
        child = representation.cross(mother, father, rng, None).values
        return np.minimum(abs(child - mother.values), abs(child - father.values)).mean()

    assert stray(100) < stray(15) / 3 < stray(1) / 9


def test_a_net_mutates_at_its_rate_and_survives_a_file():
    representation, rng = NetRepresentation(3, (20, 12), 0.05, 0.3, 15), Random(0)
    parent = representation.draw(rng)
    child = representation.mutate(parent, rng, None)
    assert 0.02 < np.mean(child.values != parent.values) < 0.08
    assert (
        representation.from_file(
            entrant(write("net.json", documents.to_json(representation.to_file(child, "net", None))))
        )
        == child
    )


def orders_of(genome, role, with_ball=False):
    chosen = readings()[(readings()["distance"][:, BALL] == 0) == with_ball]
    chosen["role"] = role
    return effects(genome.orders(chosen))


def test_crossing_by_role_changes_that_role_off_the_ball_and_nothing_else():
    mother, father = (entrant(name).genome() for name in ("chaser", "positional"))
    child = mother._replace(rules=tuple(by_role(mother, father, 1, 0, readings())))
    assert np.array_equal(orders_of(child, 1), orders_of(father, 0))
    for role, with_ball in ((0, False), (2, False), (1, True)):
        assert np.array_equal(orders_of(child, role, with_ball), orders_of(mother, role, with_ball))
    assert by_role(father, father, 0, 0, readings()) is None


@given(st.integers(), st.sampled_from(["duel", "eleven", "vss", "futsal"]), st.sampled_from([1, 50, 1000]))
def test_patterns_fit_any_arena(seed, name, far):
    pitch = load_arena(name)
    pitch = pitch.model_copy(update={"sensors": pitch.sensors.model_copy(update={"range": far})})
    representation, rng = RuleRepresentation(pitch, 20, 0, full=seed % 2 == 0), Random(seed)
    for genome in [representation.mutate(representation.draw(rng), rng, None) for _ in range(3)]:
        assert (
            len(genome.rules) <= 20
            and representation.from_file(representation.to_file(genome, "child", None)) == genome
        )


def test_only_where_bots_push_do_random_teams_run_back_behind_the_ball():
    def running_back(name):
        representation, rng = RuleRepresentation(load_arena(name), 20, 0, full=True), Random(1)
        teams = [representation.to_file(representation.draw(rng), "drawn", None) for _ in range(40)]
        rules = [rule for team in teams for rule in json.loads(documents.to_json(team))["rules"]]
        return sum("spot" in rule and "direction" in rule.get("ball", {}) for rule in rules)

    assert running_back("vss-real") > 40 and running_back("vss") == 0


@given(st.integers())
def test_any_numbers_give_a_valid_team_with_the_same_rules(seed):
    representation, rng = RuleRepresentation(arena(), 20, 0, full=True), Random(seed)
    genome = representation.from_file(rule_set(*random_rules(rng, 8), team_size=3))
    numbers = representation.numbers(genome)
    wild = numbers.values + 5 * numbers.steps * np.random.default_rng(abs(seed)).normal(size=len(numbers.values))
    same, moved = representation.with_numbers(genome, np.array([numbers.values, wild]))
    assert same == genome and representation.from_file(representation.to_file(moved, "moved", None)) == moved
    assert [(rule.slots, rule.actions) for rule in moved.rules] == [(rule.slots, rule.actions) for rule in genome.rules]


def test_a_split_rule_has_more_numbers_and_gives_the_same_orders():
    representation = RuleRepresentation(arena(), 20, 0, full=True)
    team, rng = representation.from_file(entrant("scholar")), Random(0)
    site = Site.drawn(team, representation.maker, rng, readings(), team.orders(readings())["rule"])
    split = team._replace(rules=tuple(EDITS["split a rule"].make(site, rng)))
    assert len(representation.numbers(split).values) > len(representation.numbers(team).values)
    assert np.array_equal(effects(split.orders(readings())), effects(team.orders(readings())))
    assert {site.place, site.place + 1} <= set(split.orders(readings())["rule"].tolist())


def test_a_nets_weights_and_spots_are_its_numbers():
    nets = NetRepresentation(3, (4,), 0.05, 0.3, 15, full=True)
    numbers = nets.numbers(first := nets.draw(Random(0)))
    [net] = nets.with_numbers(first, (numbers.values + numbers.steps)[None])
    assert net.choices != first.choices and net.values == pytest.approx(first.values + 0.3, abs=1e-3)
    assert nets.from_file(nets.to_file(net, "net", None)) == net


def test_a_skill_that_is_left_out_is_never_used():
    skills, rng = frozenset(SKILLS) - {"passing", "mark"}, Random(0)
    representation = RuleRepresentation(arena(), 20, 0.2, full=True, skills=skills)
    rules = [rule for _ in range(40) for rule in representation.mutate(representation.draw(rng), rng, None).rules]
    assert not any(rule.skill("pulls")[0] or any(rule.skill("passing")) for rule in rules) and any(
        rule.skill("pulls")[1] for rule in rules
    )
