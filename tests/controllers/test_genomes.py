import functools
from random import Random

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from soccer.base import files
from soccer.controllers.nets.neural import NetSpecies
from soccer.controllers.rules.classic import ClassicSpecies, is_classic
from soccer.controllers.rules.genome import RuleSpecies, swap_field
from soccer.controllers.rules.rule import DIRECTIONS, DISTANCES, ROLE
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
    assert species.dead_end(swarm) > 0 == species.dead_end(spread_out)
    species.age = 100
    assert species.dead_end(swarm) == 0
