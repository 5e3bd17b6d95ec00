"""Evolving sets of short rules: crossover, and mutation checked against readings from real play."""

from collections.abc import Sequence
from random import Random

import numpy as np

from soccer.formats import limits
from soccer.game.arena import Arena
from soccer.game.senses import BALL, OBSTACLES
from soccer.game.vocabulary import CHARGE, INTERCEPT, NO_RULE, SPOT, mapped_role
from soccer.jit import Array
from soccer.search.genes import nudged
from soccer.search.interfaces import Context
from soccer.search.rules import crossover, patterns
from soccer.search.rules.maker import RuleMaker
from soccer.teams.program import Origin, TeamFile
from soccer.teams.rules.behaviour import effects, firings, tidied
from soccer.teams.rules.conditions import slot_values
from soccer.teams.rules.matcher import Rules
from soccer.teams.rules.rule import Rule
from soccer.teams.rules.schema import RuleSet
from soccer.teams.rules.slots import DISTANCES, ROLE, SLOTS, furthest

_RETRIES, _NARROWINGS = 8, 2
# Each mutation may change a share of the orders, drawn on a log scale between all and a least share that halves
# every _MATURING generations. In a good team nearly all that change over a tenth are ruinous; a poor team needs them.
_GENTLEST, _MATURING = 0.03, 8
_CHASING = INTERCEPT | CHARGE
_YOUTH, _SWARM_PENALTY = 60, 0.15  # generations, and points a match
_BY_ROLE = 0.3  # share of crosses that try to take over a whole role
SELDOM = 3  # firings: a rule with fewer in a sample might have none in the next
_FORMATIONS = 0.5  # share of random teams in which every role has a spot
_NUDGING = 0.25  # share of mutations that move a spot
_CLEARANCE = 0.5  # the chance that an offspring loses a rule that fires in no reading


class RuleRepresentation:
    """Rule sets for one arena.

    Given readings from real play, new rules are drawn to fit one of them, and a mutation that
    changes no order in any of them is drawn again: matches are too dear to spend on a copy.
    """

    maker_kind = RuleMaker
    uses_readings = True
    pattern_rate = 0.25  # share of mutations that add a pattern

    def __init__(
        self, arena: Arena, max_rules: int, mutation_rate: float, brevity: float = 0, full: bool = False
    ) -> None:
        self.max_rules, self.mutation_rate, self.brevity = max_rules, mutation_rate, brevity
        self.maker = self.maker_kind(arena, full)
        self.team_size, self.sensor_range = self.maker.team_size, self.maker.sensor_range

    def draw(self, rng: Random) -> Rules:
        """Random rules and patterns, above two without conditions, so that no bot stands idle for want of one."""
        maker = self.maker
        rules = [patterns.shot(maker, rng)] if maker.full and rng.random() < 0.7 else []
        rules += [patterns.forward_pass(maker, rng)] if rng.random() < 0.6 else []
        rules += [maker.draw_rule(rng, on_ball=True) for _ in range(rng.randint(0, 1))]
        rules.append(maker.draw_default(True, rng))
        if maker.full and rng.random() < _FORMATIONS:
            return self._set([*rules, *patterns.formation(maker, rng)][: self.max_rules])
        for role in range(self.team_size):
            rules += (
                patterns.job(maker, role, rng) if rng.random() < min(0.8, (3 + maker.full) / self.team_size) else []
            )
        last = Rule(actions=_CHASING) if maker.full and rng.random() < 0.7 else maker.draw_default(False, rng)
        return self._set([*rules[: self.max_rules - 1], last])

    def cross(self, mother: Rules, father: Rules, rng: Random, context: Context) -> Rules:
        rules, readings = None, context.readings
        if readings is not None and self.pattern_rate and rng.random() < _BY_ROLE:
            role = self.maker.roles.draw(rng)
            rules = crossover.by_role(mother, father, role, role, readings)
        return self._trimmed(rules or crossover.by_rules(mother, father, self.max_rules, rng), rng, readings)

    def mutate(self, genome: Rules, rng: Random, context: Context) -> Rules:
        """One change, and one more for each rule that `mutation_rate` picks."""
        readings = context.readings
        spots = [place for place, rule in enumerate(genome.rules) if rule.toward == SPOT]
        if spots and rng.random() < _NUDGING:  # a small move, though it alters every order that the rule gives
            rules, place = list(genome.rules), rng.choice(spots)
            rules[place] = rules[place]._replace(spot=nudged(rules[place].spot, rng))
            return self._set(rules)
        if rng.random() < self.pattern_rate:
            return self._with_pattern(genome, rng, readings)
        changes = 1 + sum(rng.random() < self.mutation_rate for _ in genome.rules)
        if readings is None:
            for _ in range(changes):
                genome = self._changed(genome, None, rng, None)
            return genome
        boldest = max(_GENTLEST, 0.5 ** (context.age / _MATURING)) ** rng.random()
        orders = genome.orders(readings)
        for _ in range(_RETRIES + changes):
            mutant, its_orders, altered = self._narrowed(
                self._changed(genome, orders, rng, readings), genome, orders, boldest, rng, readings
            )
            if 0 < altered <= boldest or (altered == 0 and _size(mutant) < _size(genome)):
                genome, orders, changes = mutant, its_orders, changes - (altered > 0)
            if changes == 0:
                break
        uses = zip(genome.rules, firings(orders, len(genome.rules)).tolist(), strict=True)
        return self._set([rule for rule, count in uses if count or rng.random() > _CLEARANCE])

    def perturb(self, genome: Rules, donors: Sequence[Rules], count: int, rng: Random, context: Context) -> list[Rules]:
        """The same one or two roles have a new job in all of them: a donor's, or one drawn at random."""
        roles = rng.sample(range(self.team_size), min(self.team_size, rng.choice((1, 1, 2))))
        founders = [genome] * count
        for role in roles:
            founders = [self._with_job(founder, role, donors, rng, context.readings) for founder in founders]
        return founders

    def _with_job(
        self, genome: Rules, role: int, donors: Sequence[Rules], rng: Random, readings: Array | None
    ) -> Rules:
        rules = None
        if donors and readings is not None:
            rules = crossover.by_role(genome, rng.choice(donors), role, self.maker.roles.draw(rng), readings)
        return self._trimmed(
            rules or [*patterns.job(self.maker, role, rng), *crossover.without_job(genome, role)], rng, readings
        )

    def _with_pattern(self, genome: Rules, rng: Random, readings: Array | None) -> Rules:
        """A new pattern on top, where it takes effect."""
        maker, role, luck = self.maker, self.maker.roles.draw(rng), rng.random()
        if maker.full and rng.random() < 0.15:
            rule = rng.choice((patterns.shot, patterns.first_to_ball))(maker, rng)
            return self._trimmed([rule, *genome.rules], rng, readings)
        if luck < 0.25:
            return self._with_job(genome, role, (), rng, readings)
        if luck < 0.45:
            partner = [patterns.run(maker, role, rng)] if rng.random() < 0.5 else []
            return self._trimmed([patterns.forward_pass(maker, rng), *partner, *genome.rules], rng, readings)
        rules = crossover.without_job(genome, role) if rng.random() < 0.25 else genome.rules
        return self._trimmed([patterns.duty(maker, role, rng), *rules], rng, readings)

    def _trimmed(self, rules: list[Rule], rng: Random, readings: Array | None) -> Rules:
        """Within `max_rules`, by dropping little-used rules."""
        while len(rules) > self.max_rules:
            uses = np.zeros(len(rules))
            if readings is not None:
                uses = firings(self._set(rules).orders(readings), len(rules))
            del rules[min(rng.sample(range(len(rules)), min(len(rules), 4)), key=uses.item)]
        return self._set(rules)

    def _narrowed(
        self, mutant: Rules, parent: Rules, orders: Array, boldest: float, rng: Random, readings: Array
    ) -> tuple[Rules, Array, float]:
        """The mutant, its orders and the share that differ. A new rule that takes over too much gains conditions."""
        before = effects(orders)
        for narrowings in range(_NARROWINGS + 1):
            after = mutant.orders(readings)
            altered = np.flatnonzero(effects(after) != before)
            if (
                len(altered) <= boldest * len(before)
                or len(mutant.rules) <= len(parent.rules)
                or narrowings == _NARROWINGS
            ):
                break
            pick = altered[rng.randrange(len(altered))]
            rules, place = list(mutant.rules), after["rule"][pick]
            rules[place] = self.maker.add_test(rules[place], rng, slot_values(readings[pick]))
            mutant = self._set(rules)
        return mutant, after, len(altered) / len(before)

    def penalties(self, genomes: Sequence[Rules], context: Context) -> Array:
        """For size and, in a young population, for a swarm: a team in which no role keeps a place when the ball is far.

        A swarm is the easiest team to find, and a first post weakens it: a population that settles on one stays there.
        """
        sizes, readings = np.array([self.brevity * _size(genome) for genome in genomes]), context.readings
        if readings is None or not self.pattern_rate or self.team_size < 3 or context.age > _YOUTH:
            return sizes
        far = readings.compress(readings["distance"][:, BALL] > self.maker.distances[BALL].high // 7)
        keeps = np.array([genome.orders(far)["actions"] for genome in genomes]) & _CHASING == 0
        placed = [2 * keeps[:, far["role"] == r].sum(axis=1) > (far["role"] == r).sum() for r in range(self.team_size)]
        return np.where(np.any(placed, axis=0), sizes, sizes + _SWARM_PENALTY)

    def tidied(self, genome: Rules, readings: Array) -> Rules:
        return tidied(genome, readings, SELDOM)

    def to_file(self, genome: Rules, name: str, origin: Origin | None) -> TeamFile:
        return RuleSet.of(genome, name, origin)

    def from_file(self, team: TeamFile) -> Rules | None:
        if not isinstance(team, RuleSet) or not (self.maker.full or all(r.is_basic for r in team.genome().rules)):
            return None
        return adapted(team.genome(), self.team_size, self.sensor_range)

    def _set(self, rules: list[Rule]) -> Rules:
        return Rules(tuple(rules), self.team_size, self.sensor_range)

    def _changed(self, genome: Rules, orders: Array | None, rng: Random, readings: Array | None) -> Rules:
        rules, luck = list(genome.rules), rng.random()
        place = rng.randrange(len(rules) or 1)
        if luck < 0.26 or not rules:
            rule, place = self._new_rule(rules, orders, rng, readings)
            rules.insert(place, rule)
        elif luck < 0.38:
            special_case = self.maker.add_test(rules[place], rng)
            rules.insert(place, self.maker.change_order(special_case, rng))
        elif luck < 0.44 and len(rules) > 1:
            del rules[place]
        elif luck < 0.49:
            rules.insert(rng.randrange(len(rules)), rules.pop(place))
        else:
            rules[place] = self.maker.change_rule(rules[place], rng)
        return self._trimmed(rules, rng, readings)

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


def adapted(genome: Rules, team_size: int, sensor_range: int) -> Rules:
    """The rules for another team size and sensor range, with roles mapped as a match would map them."""
    rules = []
    for rule in genome.rules:
        for sense in range(len(OBSTACLES)):
            test, far = rule.tests[DISTANCES + sense], furthest(sense, sensor_range)
            if test is not None:
                fitted = (min(test[0], far), min(test[1], far)) if isinstance(test, tuple) else min(test, far)
                rule = rule.with_test(DISTANCES + sense, fitted)
        played_by = [r for r in range(team_size) if mapped_role(r, team_size, genome.team_size) == rule.tests[ROLE]]
        rules += [rule] if rule.tests[ROLE] is None else [rule.with_test(ROLE, role) for role in played_by]
    return Rules(tuple(rules[: limits.RULES]), team_size, sensor_range)
