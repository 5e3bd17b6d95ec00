"""Evolving short rules: drawing, crossover and mutation."""

import math
from collections.abc import Callable
from random import Random

import numpy as np

from soccer.base import limits
from soccer.base.arena import Arena, side_sizes
from soccer.base.records import Array
from soccer.base.vocabulary import (
    BALL,
    CARRY,
    CHANGE_DIR,
    CHARGE,
    FRIEND,
    INTERCEPT,
    NET,
    NO_HEADING,
    NO_RULE,
    OWN_NET,
    PASS,
    SENSES,
    SHOOT,
    TOWARD,
    mapped_role,
)
from soccer.controllers.program import Controller, Origin
from soccer.controllers.rules.matcher import Rules
from soccer.controllers.rules.rule import (
    BALL_DISTANCE,
    BALL_FREE,
    DIRECTION,
    DIRECTIONS,
    DISTANCES,
    POWER,
    ROLE,
    SLOTS,
    TEAM_BALL,
    TURN,
    Rule,
    Test,
    furthest,
)
from soccer.controllers.rules.schema import RuleSet
from soccer.genetics.genes import BOOLEAN, Choice, Integer

ON_BALL = Choice((SHOOT, PASS, PASS | CHANGE_DIR, CARRY, CHANGE_DIR, SHOOT | CHANGE_DIR))
OFF_BALL = Choice((INTERCEPT | CHARGE, INTERCEPT, CHARGE, CHANGE_DIR, CHANGE_DIR, CHANGE_DIR, 0))
HEADINGS = Choice((NO_HEADING, NO_HEADING, NET, OWN_NET, *range(len(TOWARD))))
# How often each condition is drawn, by slot: the states, then distances and directions by SENSES.
_SLOT_WEIGHTS = (3, 2, 2, 2, 1.5, 0.4, 2, 2, 4, 1, 1.2, 0.2, 0.4, 0.4, 1.2)
_RETRIES, _NARROWINGS = 8, 2
# Each mutation may change a share of the orders, drawn on a log scale between all and a least share that halves
# every _MATURING generations. In a good team nearly all that change over a tenth are ruinous; a poor team needs them.
_GENTLEST, _MATURING = 0.01, 8
_CLEARANCE = 0.5  # the chance that a child loses a rule that fires in no situation


class RuleSpecies:
    """Rule sets for one arena.

    Given `situations` (readings from real play), new rules are drawn to fit one of them, and a mutation that
    changes no order in any of them is drawn again: matches are too dear to spend on a copy.
    """

    uses_situations = True
    post_rate = 0.12  # share of mutations that give a role a new post

    def __init__(self, arena: Arena, max_rules: int, mutation_rate: float) -> None:
        self.max_rules, self.mutation_rate = max_rules, mutation_rate
        self.team_size, self.sensor_range = max(side_sizes(arena)), arena.sensors.range
        self.situations: Array | None = None
        self.age = 0
        self.roles = Choice(range(self.team_size))
        diagonal = min(math.ceil(math.hypot(arena.pitch.length, arena.pitch.width)), limits.DISTANCE)
        wall_range = min(arena.sensors.wall_range, self.sensor_range)
        sensed = (self.sensor_range, self.sensor_range, wall_range, diagonal, diagonal, diagonal)
        self.distances = [Integer(1, far, spread=diagonal / 50) for far in sensed]

    def draw(self, rng: Random) -> Rules:
        """Random rules, and below them two without conditions, so that no bot stands idle for want of one."""
        on_ball = self._with_actions(Rule().with_test(BALL_DISTANCE, 0), ON_BALL.draw(rng), rng)
        off_ball = self._with_actions(Rule(), OFF_BALL.draw(rng), rng)
        posts = [self.draw_post(role, rng) for role in range(self.team_size) if rng.random() < 0.5]
        rules = [*(self.draw_rule(rng, on_ball=True) for _ in range(rng.randint(1, 2))), on_ball, *posts, off_ball]
        return self._set(rules[-self.max_rules :])

    def cross(self, mother: Rules, father: Rules, rng: Random) -> Rules:
        """Swap whole rules, or one field of a rule with the same field of its like."""
        rules, new = list(mother.rules), [rule for rule in father.rules if rule not in mother.rules]
        if not new or not rules:
            return mother
        if rng.random() < 0.1:
            cut = rng.random()
            rules = [*rules[: round(cut * len(rules))], *father.rules[round(cut * len(father.rules)) :]]
            return self._set(list(dict.fromkeys(rules))[: self.max_rules])
        for gift in rng.sample(new, rng.randint(1, min(len(new), 3))):
            likeness = [_likeness(gift, rule) for rule in rules]
            twin = likeness.index(max(likeness))
            if likeness[twin] < 0.6 and len(rules) < self.max_rules:
                rules.insert(min(father.rules.index(gift), len(rules)), gift)
            else:
                rules[twin] = gift if rng.random() < 0.7 else swap_field(rules[twin], gift, rng)
        return self._set(rules)

    def mutate(self, genome: Rules, rng: Random) -> Rules:
        """One change, and one more for each rule that `mutation_rate` picks."""
        if rng.random() < self.post_rate:
            return self._with_post(genome, rng)
        changes = 1 + sum(rng.random() < self.mutation_rate for _ in genome.rules)
        if self.situations is None:
            for _ in range(changes):
                genome = self._changed(genome, None, rng)
            return genome
        boldest = max(_GENTLEST, 0.5 ** (self.age / _MATURING)) ** rng.random()
        orders = genome.orders(self.situations)
        for _ in range(_RETRIES + changes):
            child, its_orders, altered = self._narrowed(
                self._changed(genome, orders, rng), genome, orders, boldest, rng
            )
            if 0 < altered <= boldest or (altered == 0 and self.size(child) < self.size(genome)):
                genome, orders, changes = child, its_orders, changes - (altered > 0)
            if changes == 0:
                break
        fired = set(np.unique(orders["rule"]).tolist())
        kept = [rule for index, rule in enumerate(genome.rules) if index in fired or rng.random() > _CLEARANCE]
        return self._set(kept)

    def _with_post(self, genome: Rules, rng: Random) -> Rules:
        """A new post on top, where it takes effect. Half the time the role also forgets its other rules."""
        role = self.roles.draw(rng)
        rules = [rule for rule in genome.rules if rule.tests[ROLE] != role] if rng.random() < 0.5 else genome.rules
        return self._trimmed([self.draw_post(role, rng), *rules], rng)

    def _trimmed(self, rules: list[Rule], rng: Random) -> Rules:
        """Within `max_rules`, by dropping a little-used rule."""
        if len(rules) > self.max_rules:
            uses = np.zeros(len(rules) + 1)
            if self.situations is not None:
                np.add.at(uses, self._set(rules).orders(self.situations)["rule"], 1)
            del rules[min(rng.sample(range(len(rules)), min(len(rules), 4)), key=lambda index: uses[index])]
        return self._set(rules)

    def _narrowed(
        self, child: Rules, parent: Rules, orders: Array, boldest: float, rng: Random
    ) -> tuple[Rules, Array, float]:
        """The child, its orders and the share that differ. A new rule that takes over too much gains conditions."""
        assert self.situations is not None
        before = effects(orders)
        for narrowings in range(_NARROWINGS + 1):
            after = child.orders(self.situations)
            altered = np.flatnonzero(effects(after) != before)
            if (
                len(altered) <= boldest * len(before)
                or len(child.rules) <= len(parent.rules)
                or narrowings == _NARROWINGS
            ):
                break
            pick = altered[rng.randrange(len(altered))]
            rules, place = list(child.rules), after["rule"][pick]
            rules[place] = self.add_test(rules[place], rng, _values(self.situations[pick]))
            child = self._set(rules)
        return child, after, len(altered) / len(before)

    def size(self, genome: Rules) -> int:
        """How much there is to read: rules and conditions."""
        return sum(SLOTS + 1 - rule.tests.count(None) for rule in genome.rules)

    def document(self, genome: Rules, name: str, origin: Origin | None) -> Controller:
        return RuleSet.of(genome, name, origin)

    def adopt(self, team: Controller) -> Rules | None:
        """A team as a genome for this arena, or None if it is of another kind."""
        if not isinstance(team, RuleSet):
            return None
        return adapted(team.plain(), self.team_size, self.sensor_range)

    def _set(self, rules: list[Rule]) -> Rules:
        return Rules(tuple(rules), self.team_size, self.sensor_range)

    def _changed(self, genome: Rules, orders: Array | None, rng: Random) -> Rules:
        rules, luck = list(genome.rules), rng.random()
        place = rng.randrange(len(rules) or 1)
        if luck < 0.26 or not rules:
            rule, place = self._new_rule(rules, orders, rng)
            rules.insert(place, rule)
        elif luck < 0.38:
            rules.insert(place, self.change_order(self.add_test(rules[place], rng), rng))  # a special case of it
        elif luck < 0.44 and len(rules) > 1:
            del rules[place]
        elif luck < 0.49:
            rules.insert(rng.randrange(len(rules)), rules.pop(place))
        else:
            rules[place] = self.change_rule(rules[place], rng)
        return self._trimmed(rules, rng)

    def _new_rule(self, rules: list[Rule], orders: Array | None, rng: Random) -> tuple[Rule, int]:
        """A rule and its place: with situations, one that fits one of them and stands above what fires there."""
        if self.situations is None or orders is None:
            return self.draw_rule(rng), rng.randint(0, len(rules))
        pick = rng.randrange(len(self.situations))
        fired = int(orders["rule"][pick])
        above = len(rules) if fired == NO_RULE else fired
        return self.draw_rule(rng, _values(self.situations[pick])), rng.choice((above, rng.randint(0, above)))

    def draw_post(self, role: int, rng: Random) -> Rule:
        """A place for one role to make for, at some distance from a net, unless the ball is near.

        Its three parts only pay together, so rules drawn a condition at a time would hardly ever find it.
        """
        toward, turn = rng.choice((NET, OWN_NET)), rng.choice((0, 0, 0, 0, 45, 315))
        rule = self._keeping_distance(Rule(actions=CHANGE_DIR, toward=toward), rng)._replace(turn=turn)
        near = self.distances[BALL].fit(round(self.distances[BALL].high * rng.uniform(0.03, 0.25)))
        rule = rule.with_test(ROLE, role).with_test(BALL_DISTANCE, (near, limits.DISTANCE))
        return rule.with_test(TEAM_BALL, BOOLEAN.draw(rng)) if rng.random() < 0.3 else rule

    def draw_rule(self, rng: Random, fitting: list[int] | None = None, on_ball: bool | None = None) -> Rule:
        """A few conditions, and either on-ball or off-ball actions. Most off-ball rules are for one role."""
        if on_ball is None:
            on_ball = rng.random() < 0.4 if fitting is None else fitting[BALL_DISTANCE] == 0
        rule = Rule().with_test(BALL_DISTANCE, 0) if on_ball else Rule()
        rule = self._with_actions(rule, (ON_BALL if on_ball else OFF_BALL).draw(rng), rng)
        wanted = [ROLE] if rng.random() < (0.2 if on_ball else 0.65) else []
        if not on_ball and rule.toward in range(len(SENSES)) and rule.turn in (0, 180) and rng.random() < 0.7:
            rule = self._keeping_distance(rule, rng)
        elif rule.actions & PASS and rng.random() < 0.7:
            wanted.append(DIRECTIONS + FRIEND)
        for slot in wanted:
            rule = rule.with_test(slot, self._draw_test(slot, None if fitting is None else fitting[slot], rng))
        for _ in range(rng.choice((0, 1, 1, 2))):
            rule = self.add_test(rule, rng, fitting)
        return rule

    def _keeping_distance(self, rule: Rule, rng: Random) -> Rule:
        """Go towards a thing only while it is far, or away from it only while it is near."""
        gene = self.distances[rule.toward]
        edge = gene.fit(round(gene.high * rng.uniform(0.17, 0.65) ** 2))
        test = (1, edge) if rule.turn else (edge, furthest(rule.toward, self.sensor_range))
        return rule.with_test(DISTANCES + rule.toward, test)

    def change_rule(self, rule: Rule, rng: Random) -> Rule:
        luck = rng.random()
        slots = [slot for slot in rule.slots if slot != BALL_DISTANCE or rule.tests[slot] != 0]
        if luck < 0.15 or (luck < 0.75 and not slots):
            return self.add_test(rule, rng)
        if luck < 0.30:
            return rule.with_test(rng.choice(slots), None)
        if luck < 0.75:
            slot = rng.choice(slots)
            return rule.with_test(slot, self.change_test(slot, rule.tests[slot], rng))
        return self.change_order(rule, rng)

    def change_order(self, rule: Rule, rng: Random) -> Rule:
        if rule.actions & CHANGE_DIR and rng.random() < 0.6:
            if rule.toward != NO_HEADING and rng.random() < 0.5:
                return rule._replace(turn=TURN.mutate(rule.turn, rng))
            return self._with_heading(rule, rng)
        if rule.actions & (SHOOT | PASS) and rng.random() < 0.25:
            return rule._replace(power=POWER.mutate(rule.power, rng))
        on_ball = rule.tests[BALL_DISTANCE] == 0 or rule.actions & (SHOOT | PASS | CARRY)
        if not on_ball and rule.actions & (CHANGE_DIR | INTERCEPT) == CHANGE_DIR and rng.random() < 0.1:
            return rule._replace(actions=rule.actions ^ CHARGE)
        if on_ball:
            rule = rule.with_test(BALL_DISTANCE, 0)
        return self._with_actions(rule, (ON_BALL if on_ball else OFF_BALL).mutate(rule.actions, rng), rng)

    def _with_actions(self, rule: Rule, actions: int, rng: Random) -> Rule:
        bare = Rule(rule.tests, actions, power=rule.power if actions & (SHOOT | PASS) else 1.0)
        return self._with_heading(bare, rng) if actions & CHANGE_DIR else bare

    def _with_heading(self, rule: Rule, rng: Random) -> Rule:
        toward = HEADINGS.draw(rng)
        turn = rng.choice((0, 0, 0, 180, TURN.draw(rng), TURN.draw(rng)))
        return rule._replace(toward=toward, turn=0 if toward == NO_HEADING else turn)

    def add_test(self, rule: Rule, rng: Random, fitting: list[int] | None = None) -> Rule:
        moot = (TEAM_BALL, BALL_FREE, BALL_DISTANCE, DIRECTIONS + BALL) if rule.tests[BALL_DISTANCE] == 0 else ()
        weights = [0 if slot in moot else weight for slot, weight in enumerate(_SLOT_WEIGHTS)]
        slot = rng.choices(range(SLOTS), weights)[0]
        return rule.with_test(slot, self._draw_test(slot, None if fitting is None else fitting[slot], rng))

    def _draw_test(self, slot: int, value: int | None, rng: Random) -> Test:
        """A condition that `value` meets. Distances are "within" or "beyond", which are easy to read."""
        if slot == ROLE:
            return self.roles.draw(rng) if value is None else value
        if slot < DISTANCES:
            return BOOLEAN.draw(rng) if value is None else bool(value)
        if slot >= DIRECTIONS:
            value = DIRECTION.draw(rng) if value is None else value
            return DIRECTION.fit(value - rng.randint(10, 110)), DIRECTION.fit(value + rng.randint(10, 110))
        sense = slot - DISTANCES
        gene = self.distances[sense]
        if value is None:
            value = min(gene.draw(rng), gene.draw(rng))
        if value == 0:
            return 0, 0
        value, margin = gene.fit(value), int(rng.expovariate(0.4 / gene.spread))
        if rng.random() < 0.5:
            return 1, gene.fit(value + margin)
        return gene.fit(value - margin), furthest(sense, self.sensor_range)

    def change_test(self, slot: int, test: Test, rng: Random) -> Test:
        assert test is not None
        if slot < DISTANCES:
            return self.roles.mutate(test, rng) if slot == ROLE else not test  # type: ignore[arg-type]
        if slot >= DIRECTIONS:
            return _move_an_end(test, lambda end: DIRECTION.mutate(end, rng), rng)
        sense = slot - DISTANCES
        gene = self.distances[sense]
        if not isinstance(test, tuple):
            if sense not in (NET, OWN_NET) and (test == 0 or rng.random() < 0.1):
                return 0 if test else gene.draw(rng)  # "none in range" has this toggle of its own
            return gene.mutate(test, rng)
        near, far = test
        if far == 0:
            return self._draw_test(slot, None, rng)
        if sense < NET and near <= 1 and rng.random() < 0.05:
            return 1 - near, far
        open_near, open_far = near <= 1, far >= gene.high
        if rng.random() < (0.05 if open_near else 0.95 if open_far else 0.5):
            return min(gene.mutate(near, rng), far), far
        return near, max(gene.mutate(min(far, gene.high), rng), near)


def _move_an_end(test: int | tuple[int, int], move: Callable[[int], int], rng: Random) -> Test:
    if not isinstance(test, tuple):
        return move(test)
    return (move(test[0]), test[1]) if rng.random() < 0.5 else (test[0], move(test[1]))


def swap_field(rule: Rule, donor: Rule, rng: Random) -> Rule:
    """The rule with one field taken from the same field of the donor, so types never mix."""
    children = [rule.with_test(slot, test) for slot, test in enumerate(donor.tests) if test != rule.tests[slot]]
    children += [
        rule._replace(actions=donor.actions),
        rule._replace(toward=donor.toward, turn=donor.turn),
        rule._replace(power=donor.power),
    ]
    return rng.choice([child for child in children if child != rule] or [rule])


def _likeness(first: Rule, second: Rule) -> float:
    """From 0 to 1: how far two rules look like descendants of one."""
    pairs = [(a, b) for a, b in zip(first.tests, second.tests, strict=True) if a is not None or b is not None]
    shared = sum(1 if a == b else 0.7 * (a is not None and b is not None) for a, b in pairs)
    return (shared + (first.actions == second.actions) + 0.5 * (first.toward == second.toward)) / (len(pairs) + 1.5)


def _values(reading: Array) -> list[int]:
    """A `Sensed` in the order of a rule's slots."""
    states = [int(reading["team_ball"]), int(reading["ball_free"]), int(reading["role"])]
    return [*states, *reading["distance"].tolist(), *reading["direction"].tolist()]


def effects(orders: Array) -> Array:
    """A number for each order, the same for orders that do the same."""
    actions = orders["actions"]
    steered = actions & (CHANGE_DIR | INTERCEPT | CHARGE) == CHANGE_DIR
    heading = steered * (orders["toward"] + 2 + orders["turn"]) * 64.0
    codes: Array = actions + heading + (actions & (SHOOT | PASS) > 0) * orders["power"] / 2
    return codes


def adapted(genome: Rules, team_size: int, sensor_range: int) -> Rules:
    """The rules for another team size and sensor range, with roles mapped as a match would map them."""
    rules = []
    for rule in genome.rules:
        for sense in range(len(SENSES)):
            test, far = rule.tests[DISTANCES + sense], furthest(sense, sensor_range)
            if test is not None:
                fitted = (min(test[0], far), min(test[1], far)) if isinstance(test, tuple) else min(test, far)
                rule = rule.with_test(DISTANCES + sense, fitted)
        played_by = [r for r in range(team_size) if mapped_role(r, team_size, genome.team_size) == rule.tests[ROLE]]
        rules += [rule] if rule.tests[ROLE] is None else [rule.with_test(ROLE, role) for role in played_by]
    return Rules(tuple(rules[: limits.RULES]), team_size, sensor_range)
