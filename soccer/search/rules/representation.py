"""Evolving sets of short rules: drawing, crossing and mutating them."""

import copy
from collections.abc import Sequence
from random import Random
from typing import Self

import numpy as np

from soccer.game.arena import Arena, side_sizes
from soccer.jit import Array
from soccer.search.interfaces import Numbers
from soccer.search.rules import crossover, patterns
from soccer.search.rules.edits import EDITS, Edit, Site, add_rule
from soccer.search.rules.founders import recast, require_room, sensor_range_for, within_range
from soccer.search.rules.maker import SKILLS, RuleMaker
from soccer.search.rules.numbers import numbers_of, with_numbers
from soccer.search.rules.offshoots import offshoots
from soccer.teams.program import Origin, TeamFile
from soccer.teams.rules.behaviour import effects, firings, tidied
from soccer.teams.rules.matcher import Rules
from soccer.teams.rules.rule import Rule
from soccer.teams.rules.schema import RuleSet
from soccer.teams.rules.slots import SLOTS

_RETRIES = 8
_BY_ROLE = 0.3  # share of crosses that try to take over a whole role
SELDOM = 3  # firings: a rule with fewer in a sample might have none in the next
_NOTICEABLE = 0.004  # share of decisions: a trial that changes fewer would take too many games to judge


class RuleRepresentation:
    """Rule sets for one arena. All keep the role names of `founder`, its frozen rules and its notes.

    Given readings from real play, new rules are drawn to fit one of them, and a mutation that
    changes no order in any of them is drawn again: matches are too dear to spend on a copy.
    """

    maker_kind = RuleMaker
    uses_readings = True
    allows = frozenset({"patterns", "ranges"})  # of what edits need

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
        is_blank: bool = False,
    ) -> None:
        self.most_parts, self.mutation_rate, self.brevity = max_rules, mutation_rate, brevity
        self.is_blank = is_blank
        self.team_size, self.sensor_range = max(side_sizes(arena)), sensor_range_for(founder, arena, tune)
        self.maker = self.maker_kind(arena, full, skills, self.sensor_range)
        self._founder = (founder and self.from_file(founder)) or Rules((), self.team_size, self.sensor_range)
        if isinstance(founder, RuleSet):
            require_room(founder, arena, tune)

    def without_patterns(self) -> Self:
        blank = copy.copy(self)
        blank.is_blank = True
        return blank

    def draw(self, rng: Random) -> Rules:
        if not self.is_blank:
            return self._fitted(patterns.team(self.maker, self.most_parts, rng), rng, None)
        rules = [self.maker.draw_rule(rng) for _ in range(rng.randint(2, 8))]
        return self._fitted([*rules, *(self.maker.draw_default(held, rng) for held in (True, False))], rng, None)

    def cross(self, mother: Rules, father: Rules, rng: Random, readings: Array | None) -> Rules:
        rules = None
        if readings is not None and "ranges" in self.allows and rng.random() < _BY_ROLE:
            role = self.maker.roles.draw(rng)
            rules = crossover.by_role(mother, father, role, role, readings)
        return self._fitted(rules or crossover.by_rules(mother, father, self.most_parts, rng), rng, readings)

    def mutate(self, genome: Rules, rng: Random, readings: Array | None) -> Rules:
        """One change, and one more for each rule that `mutation_rate` picks."""
        changes = 1 + sum(rng.random() < self.mutation_rate for _ in genome.rules)
        orders = None if readings is None else genome.orders(readings)
        for _ in range(_RETRIES + changes):
            mutant = self._edited(genome, self._edit("in_mutation", rng), rng, readings, orders)
            after = None if readings is None else mutant.orders(readings)
            if after is None or orders is None or (effects(after) != effects(orders)).any():
                genome, orders, changes = mutant, after, changes - 1
            if changes == 0:
                break
        return genome

    def restructured(self, genome: Rules, rng: Random, readings: Array | None) -> Rules:
        orders = None if readings is None else genome.orders(readings)
        for _ in range(_RETRIES):
            edit = self._edit("in_trials", rng)
            mutant = self._edited(genome, edit, rng, readings, orders)
            if readings is None or orders is None or _size(mutant) < _size(genome):
                return mutant
            if edit.in_mutation:
                if np.mean(effects(mutant.orders(readings)) != effects(orders)) > _NOTICEABLE:
                    return mutant
            elif len(self.numbers(mutant).values) > len(self.numbers(genome).values) + 1:
                return mutant  # it plays the same, but has more to tune
        return genome

    def offshoots(self, genome: Rules, count: int, rng: Random) -> list[Rules]:
        drawn = offshoots(genome, self.maker, count, rng) if self.maker.full else []
        return [self._fitted(rules, rng, None) for rules in drawn]

    def parts(self, genome: Rules) -> tuple[Rule, ...]:
        return genome.rules

    def with_parts(self, genome: Rules, parts: Sequence[Rule]) -> Rules:
        return genome._replace(rules=tuple(parts))

    def conformed(self, genome: Rules) -> Rules:
        return self._set(self._with_founders(list(genome.rules))) if self._founder.rules else genome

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
        while len(rules := self._with_founders(rules)) > self.most_parts:
            notes = [rule.note for rule in rules]
            free = [
                n for n, rule in enumerate(rules) if not rule.frozen and (not rule.note or notes.count(rule.note) > 1)
            ]
            if not free:
                break
            uses = np.zeros(len(rules)) if readings is None else firings(self._set(rules).orders(readings), len(rules))
            del rules[min(rng.sample(free, min(len(free), 6)), key=uses.item)]
        return self._set(rules)

    def _edit(self, use: str, rng: Random) -> Edit:
        met = {"", *self.allows, *["cues"] * self.maker.full} - ({"patterns"} if self.is_blank else set())
        edits = [edit for edit in EDITS.values() if edit.needs in met]
        return rng.choices(edits, [getattr(edit, use) for edit in edits])[0]

    def _edited(self, genome: Rules, edit: Edit, rng: Random, readings: Array | None, orders: Array | None) -> Rules:
        site = Site.drawn(genome, self.maker, rng, readings, None if orders is None else orders["rule"])
        return self._fitted((edit.make if site.place < len(genome.rules) else add_rule)(site, rng), rng, readings)


def _size(genome: Rules) -> int:
    """How much there is to read: rules and conditions."""
    return sum(SLOTS + 1 - rule.tests.count(None) for rule in genome.rules)
