import functools
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from soccer.base import files
from soccer.base.arena import load_arena
from soccer.base.vocabulary import BALL
from soccer.controllers.nets.neural import NetSpecies
from soccer.controllers.rules.classic import ClassicSpecies, is_classic
from soccer.controllers.rules.crossover import by_role, swap_field
from soccer.controllers.rules.genome import RuleSpecies
from soccer.controllers.rules.rule import DIRECTIONS, DISTANCES, ROLE
from soccer.controllers.rules.situations import effects
from soccer.matches.registry import entrant
from soccer.matches.sampling import decisions, thinned
from tests.helpers import arena, random_rules, rule_set, write


@functools.cache
def situations():
    return thinned(decisions(arena(), [(entrant("passer"), entrant("rusher"), 0)])[0], 100, 200)


@given(st.integers(), st.sampled_from([RuleSpecies, ClassicSpecies]), st.booleans(), st.sampled_from([1, 3, 12]))
def test_children_are_always_valid_and_survive_a_file(seed, kind, guided, max_rules):
    species, rng = kind(arena(), max_rules, 0.2), Random(seed)
    species.situations, species.age = situations() if guided else None, rng.randrange(100)
    mother, father = species.draw(rng), species.draw(rng)
    for _ in range(12):
        mother, father = father, species.mutate(species.cross(mother, father, rng), rng)
        assert len(father.rules) <= max_rules
        assert species.adopt(species.document(father, "child", None)) == father
        assert kind is RuleSpecies or all(map(is_classic, father.rules))


@given(st.integers())
def test_rules_written_by_hand_can_be_bred_on_another_arena(seed):
    species, rng = RuleSpecies(arena(teams={"size": 5}, sensors={"range": 30}), 20, 0.3), Random(seed)
    genome = species.adopt(rule_set(*random_rules(rng, 8), team_size=3))
    for _ in range(20):
        genome = species.mutate(genome, rng)
        assert species.adopt(species.document(genome, "child", None)) == genome


@given(st.integers())
def test_a_field_is_only_swapped_with_the_same_field(seed):
    rng = Random(seed)
    first, second = rule_set(*random_rules(rng, 2)).plain().rules
    child = swap_field(first, second, rng)
    for value, *parents in zip(*((*rule.tests, *rule[1:]) for rule in (child, first, second)), strict=True):
        assert (type(value), value) in [(type(parent), parent) for parent in parents]


def test_a_sensed_distance_reaches_zero_only_by_its_toggle():
    species, rng = RuleSpecies(arena(), 20, 0), Random(0)
    moved = [species.maker.change_test(DISTANCES, 1, rng) for _ in range(1000)]
    assert max(moved) <= 50 and 0.05 < moved.count(0) / 1000 < 0.15
    assert min(species.maker.change_test(DIRECTIONS - 3, 1, rng) for _ in range(300)) == 1  # the net is never 0


def test_adopting_maps_roles():
    genome = RuleSpecies(arena(teams={"size": 5}), 20, 0).adopt(rule_set({"role": 2, "actions": []}, team_size=3))
    assert [rule.tests[ROLE] for rule in genome.rules] == [3, 4]


def test_a_larger_eta_keeps_children_nearer_their_parents():
    def stray(eta):
        species, rng = NetSpecies(3, (20, 12), 0.05, 0.3, eta), Random(0)
        mother, father = species.draw(rng), species.draw(rng)
        child = species.cross(mother, father, rng).values
        return np.minimum(abs(child - mother.values), abs(child - father.values)).mean()

    assert stray(100) < stray(15) / 3 < stray(1) / 9


def test_a_net_mutates_at_its_rate_and_survives_a_file():
    species, rng = NetSpecies(3, (20, 12), 0.05, 0.3, 15), Random(0)
    parent = species.draw(rng)
    child = species.mutate(parent, rng)
    assert 0.02 < np.mean(child.values != parent.values) < 0.08
    assert species.adopt(entrant(write("net.json", files.to_json(species.document(child, "net", None))))) == child


def test_only_a_young_swarm_is_handicapped():
    species = RuleSpecies(arena(), 20, 0)
    species.situations = situations()
    swarm, spread_out = (entrant(name).plain() for name in ("rusher", "positional"))
    assert (species.dead_ends([swarm, spread_out]) > 0).tolist() == [True, False]
    species.age = 100
    assert not species.dead_ends([swarm]).any()


def orders_of(genome, role, with_ball=False):
    readings = situations()[(situations()["distance"][:, BALL] == 0) == with_ball]
    readings["role"] = role
    return effects(genome.orders(readings))


def test_crossing_by_role_changes_that_role_off_the_ball_and_nothing_else():
    mother, father = (entrant(name).plain() for name in ("chaser", "positional"))
    child = mother._replace(rules=tuple(by_role(mother, father, 1, 0, situations())))
    assert np.array_equal(orders_of(child, 1), orders_of(father, 0))
    for role, with_ball in ((0, False), (2, False), (1, True)):
        assert np.array_equal(orders_of(child, role, with_ball), orders_of(mother, role, with_ball))
    assert by_role(father, father, 0, 0, situations()) is None


@pytest.mark.parametrize("donors", [[], ["passer", "defender"]])
def test_remade_teams_vary_but_keep_a_role_and_their_play_on_the_ball(donors):
    species, team = RuleSpecies(arena(), 30, 0), entrant("positional").plain()
    species.situations = situations()
    founders = species.remade(team, [entrant(name).plain() for name in donors], 20, Random(1))
    kept = [all(np.array_equal(orders_of(f, role), orders_of(team, role)) for f in founders) for role in range(3)]
    assert len(set(founders)) > 5 and any(kept) and not all(kept)
    assert all(
        np.array_equal(orders_of(f, role, True), orders_of(team, role, True)) for f in founders for role in range(3)
    )


@given(st.integers(), st.sampled_from(["duel", "eleven", "vss"]), st.sampled_from([1, 50, 1000]))
def test_patterns_fit_any_arena(seed, name, far):
    pitch = load_arena(name)
    pitch = pitch.model_copy(update={"sensors": pitch.sensors.model_copy(update={"range": far})})
    species, rng = RuleSpecies(pitch, 20, 0), Random(seed)
    for genome in species.remade(species.draw(rng), [], 3, rng):
        assert len(genome.rules) <= 20 and species.adopt(species.document(genome, "child", None)) == genome
