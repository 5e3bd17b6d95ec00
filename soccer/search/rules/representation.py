"""Evolving sets of short rules: drawing, crossing, mutating and growing them."""

from collections.abc import Sequence
from random import Random

import numpy as np

from soccer.game.arena import Arena, side_sizes
from soccer.game.vocabulary import NO_RULE
from soccer.jit import Array
from soccer.search.interfaces import Numbers
from soccer.search.rules import crossover, patterns
from soccer.search.rules.founders import recast, require_room, sensor_range_for, within_range
from soccer.search.rules.maker import SKILLS, RuleMaker
from soccer.search.rules.numbers import numbers_of, with_numbers
from soccer.teams.program import Origin, TeamFile
from soccer.teams.rules.behaviour import effects, firings, tidied
from soccer.teams.rules.conditions import slot_values
from soccer.teams.rules.matcher import Rules
from soccer.teams.rules.rule import Rule
from soccer.teams.rules.schema import RuleSet
from soccer.teams.rules.slots import SLOTS

_RETRIES = 8
_BY_ROLE = 0.3  # share of crosses that try to take over a whole role
_NUDGING = 0.15  # share of mutations that move a number or two
SELDOM = 3  # firings: a rule with fewer in a sample might have none in the next
_EVEN = 0.2  # the least share of a rule's decisions that each half of it gets when it is split


class RuleRepresentation:
    """Rule sets for one arena. All keep the role names of `founder`, its frozen rules and its notes.

    Given readings from real play, new rules are drawn to fit one of them, and a mutation that
    changes no order in any of them is drawn again: matches are too dear to spend on a copy.
    """

    maker_kind = RuleMaker
    uses_readings = True
    pattern_rate = 0.3  # share of mutations that add a pattern

    def __init__(
        self,
        arena: Arena,
        max_rules: int,
        mutation_rate: float,
        brevity: float = 0,
        full: bool = False,
        skills: frozenset[str] = frozenset(SKILLS),
        founder: TeamFile | None = None,
        tune: bool = False,
    ) -> None:
        self.max_rules, self.mutation_rate, self.brevity = max_rules, mutation_rate, brevity
        self.team_size, self.sensor_range = max(side_sizes(arena)), sensor_range_for(founder, arena, tune)
        self.maker = self.maker_kind(arena, full, skills, self.sensor_range)
        self._founder = (founder and self.from_file(founder)) or Rules((), self.team_size, self.sensor_range)
        if isinstance(founder, RuleSet):
            require_room(founder, arena, tune)

    def draw(self, rng: Random) -> Rules:
        return self._fitted(patterns.team(self.maker, self.max_rules, rng), rng, None)

    def cross(self, mother: Rules, father: Rules, rng: Random, readings: Array | None) -> Rules:
        rules = None
        if readings is not None and self.pattern_rate and rng.random() < _BY_ROLE:
            role = self.maker.roles.draw(rng)
            rules = crossover.by_role(mother, father, role, role, readings)
        return self._fitted(rules or crossover.by_rules(mother, father, self.max_rules, rng), rng, readings)

    def mutate(self, genome: Rules, rng: Random, readings: Array | None) -> Rules:
        """One change, and one more for each rule that `mutation_rate` picks."""
        changes = 1 + sum(rng.random() < self.mutation_rate for _ in genome.rules)
        orders = None if readings is None else genome.orders(readings)
        for _ in range(_RETRIES + changes):
            mutant = self._fitted(self._changed(genome, orders, rng, readings), rng, readings)
            after = None if readings is None else mutant.orders(readings)
            if after is None or orders is None or (effects(after) != effects(orders)).any():
                genome, orders, changes = mutant, after, changes - 1
            if changes == 0:
                break
        return genome

    def grown(self, genome: Rules, rng: Random, readings: Array) -> Rules:
        """A busy rule is split by a new condition into two that give the same order, until tuning parts them."""
        fired = genome.orders(readings)["rule"]
        for _ in range(4 * _RETRIES if len(genome.rules) < self.max_rules and self.pattern_rate else 0):
            place = int(fired[pick := rng.randrange(len(fired))])
            if (
                place == NO_RULE
                or genome.rules[place].frozen
                or not self.numbers(self._set([genome.rules[place]])).values.size
            ):
                continue
            half = self.maker.add_test(genome.rules[place]._replace(note=None), rng, slot_values(readings[pick]))
            split = self._fitted([*genome.rules[:place], half, *genome.rules[place:]], rng, readings)
            after = split.orders(readings)["rule"]
            is_same = np.array_equal(after - (after > place), fired)
            if is_same and _EVEN < np.mean(after[fired == place] == place) < 1 - _EVEN:
                return split
        return genome

    def numbers(self, genome: Rules) -> Numbers:
        return numbers_of(genome, self.maker.skills)

    def with_numbers(self, genome: Rules, values: Array) -> list[Rules]:
        return with_numbers(genome, self.maker.skills, values)

    def penalties(self, genomes: Sequence[Rules]) -> Array:
        return np.array([self.brevity * _size(genome) for genome in genomes])

    def tidied(self, genome: Rules, readings: Array) -> Rules:
        return self._set(self._with_founders(list(tidied(genome, readings, SELDOM).rules)))

    def to_file(self, genome: Rules, name: str, origin: Origin | None) -> TeamFile:
        return RuleSet.of(genome, name, origin)

    def from_file(self, team: TeamFile) -> Rules | None:
        if not isinstance(team, RuleSet) or not (self.maker.full or all(r.is_basic for r in team.genome().rules)):
            return None
        return within_range(recast(team.genome(), self.team_size), self.sensor_range)

    def _set(self, rules: list[Rule]) -> Rules:
        return self._founder._replace(rules=tuple(rules))

    def _with_founders(self, rules: list[Rule]) -> list[Rule]:
        """The founder's frozen rules are put back in their places, and so are those whose notes have gone."""
        notes = {rule.note for rule in rules}
        rules = [rule for rule in rules if not rule.frozen]
        for place, rule in enumerate(self._founder.rules):
            if rule.frozen or (rule.note and rule.note not in notes):
                rules.insert(place, rule)
        return rules

    def _fitted(self, rules: list[Rule], rng: Random, readings: Array | None) -> Rules:
        """With what the founder keeps, and within `max_rules`, by dropping little-used rules."""
        while len(rules := self._with_founders(rules)) > self.max_rules:
            notes = [rule.note for rule in rules]
            free = [
                n for n, rule in enumerate(rules) if not rule.frozen and (not rule.note or notes.count(rule.note) > 1)
            ]
            if not free:
                break
            uses = np.zeros(len(rules)) if readings is None else firings(self._set(rules).orders(readings), len(rules))
            del rules[min(rng.sample(free, min(len(free), 6)), key=uses.item)]
        return self._set(rules)

    def _changed(self, genome: Rules, orders: Array | None, rng: Random, readings: Array | None) -> list[Rule]:
        rules, numbers = list(genome.rules), self.numbers(genome)
        if len(numbers.values) and rng.random() < _NUDGING:
            values = numbers.values.copy()
            for place in rng.choices(range(len(values)), k=2):
                values[place] += rng.gauss(0, numbers.steps[place])
            return list(self.with_numbers(genome, values[None])[0].rules)
        luck, place = rng.random(), rng.randrange(len(rules) or 1)
        if rng.random() < self.pattern_rate:
            rules.insert(rng.choice((0, place)), patterns.any_rule(self.maker, rng))
        elif luck < 0.26 or not rules:
            rule, place = self._new_rule(rules, orders, rng, readings)
            rules.insert(place, rule)
        elif luck < 0.38:
            special_case = self.maker.add_test(rules[place]._replace(note=None, frozen=False), rng)
            rules.insert(place, self.maker.change_order(special_case, rng))
        elif luck < 0.48 and len(rules) > 1:
            del rules[place]
        elif luck < 0.55:
            rules.insert(rng.randrange(len(rules)), rules.pop(place))
        else:
            rules[place] = self.maker.change_rule(rules[place], rng)
        return rules

    def _new_rule(
        self, rules: list[Rule], orders: Array | None, rng: Random, readings: Array | None
    ) -> tuple[Rule, int]:
        """A rule and its place: with readings, one that fits one of them and stands above what fires there."""
        if readings is None or orders is None:
            return self.maker.draw_rule(rng), rng.randint(0, len(rules))
        pick = rng.randrange(len(readings))
        fired = int(orders["rule"][pick])
        above = len(rules) if fired == NO_RULE else fired
        return self.maker.draw_rule(rng, slot_values(readings[pick])), rng.choice((above, rng.randint(0, above)))


def _size(genome: Rules) -> int:
    """How much there is to read: rules and conditions."""
    return sum(SLOTS + 1 - rule.tests.count(None) for rule in genome.rules)
