"""Drawing one rule, and changing one. Every value stays within its gene's range."""

import math
from collections.abc import Callable
from random import Random
from typing import cast

from soccer.formats import limits
from soccer.game import vocabulary
from soccer.game.arena import Arena, sensor_ranges, side_sizes
from soccer.game.senses import BALL, BASIC_SENSES, FRIEND, GAUGES, NET, OBSTACLES, OWN_NET, RANGED
from soccer.game.vocabulary import (
    BEST,
    CARRY,
    CHANGE_DIR,
    CHARGE,
    HEAVIEST,
    INTERCEPT,
    NO_HEADING,
    PASS,
    SHOOT,
    SPOT,
    STEPS,
    TOWARD,
)
from soccer.search.genes import BOOLEAN, DIRECTION, POWER, TURN, Choice, Integer
from soccer.teams.rules.rule import WEIGHT_NAMES, Rule, Test
from soccer.teams.rules.slots import (
    BALL_DISTANCE,
    DIRECTIONS,
    DISTANCES,
    OBSTACLE_SLOTS,
    ROLE,
    SETTLED,
    SLOT_SENSES,
    WEIGHTS,
    furthest,
)

# What a config's `without` calls each of a rule's weights. A spot's pulls are left out one by one.
SWITCHES = [name if skill == "pulls" else skill for skill, name in WEIGHT_NAMES]
SKILLS = ("aim", *dict.fromkeys(SWITCHES))
ON_BALL = Choice((SHOOT, PASS, PASS | CHANGE_DIR, PASS | CARRY, CARRY, CHANGE_DIR, SHOOT | CHANGE_DIR))
OFF_BALL = Choice((INTERCEPT | CHARGE, INTERCEPT, CHARGE, CHANGE_DIR, CHANGE_DIR, CHANGE_DIR, 0))
_SHOT_GAP = SLOT_SENSES.index("shot_gap")
HEADINGS = Choice((NO_HEADING, NO_HEADING, NET, OWN_NET, *range(len(TOWARD))))


class RuleMaker:
    """For one arena. `fitting`, where given, is a reading in the order of a rule's slots, for the rule to match."""

    def __init__(
        self, arena: Arena, full: bool = False, skills: frozenset[str] = frozenset(SKILLS), sensor_range: int = 0
    ) -> None:
        self.full = full  # whether it may use cues, spots and open passes
        self.pushing, self.has_clock = arena.pushing is not None, full and arena.match.shot_clock is not None
        self.skills = skills if full else frozenset()
        self._weights = [
            weight
            * (full or name in BASIC_SENSES)
            * {"shot_gap": "aim" in skills, "shot_clock": self.has_clock}.get(name, 1)
            for name, weight in zip(SLOT_SENSES, WEIGHTS, strict=True)
        ]
        self.team_size, self.sensor_range = max(side_sizes(arena)), sensor_range or arena.sensors.range
        self.roles = Choice(range(self.team_size))
        diagonal = min(math.ceil(math.hypot(arena.pitch.length, arena.pitch.width)), limits.DISTANCE)
        sensed = [diagonal if far == math.inf else int(min(far, self.sensor_range)) for far in sensor_ranges(arena)]
        self.distances = [Integer(1, far, spread=diagonal / 50) for far in sensed]

    def draw_default(self, on_ball: bool, rng: Random) -> Rule:
        """A rule for every reading with the ball, or every one without."""
        rule = Rule().with_test(BALL_DISTANCE, 0) if on_ball else Rule()
        return self.with_actions(rule, (ON_BALL if on_ball else OFF_BALL).draw(rng), rng)

    def draw_rule(self, rng: Random, fitting: list[int] | None = None, on_ball: bool | None = None) -> Rule:
        """A few conditions, and either on-ball or off-ball actions. Most off-ball rules are for one role."""
        if on_ball is None:
            on_ball = rng.random() < 0.4 if fitting is None else fitting[BALL_DISTANCE] == 0
        rule = self.draw_default(on_ball, rng)
        wanted = [ROLE] if rng.random() < (0.2 if on_ball else 0.65) else []
        if not on_ball and rule.toward in range(len(OBSTACLES)) and rule.turn in (0, 180) and rng.random() < 0.7:
            rule = self.keeping_distance(rule, rng)
        elif rule.actions & PASS and rng.random() < 0.7:
            wanted.append(DIRECTIONS + FRIEND)
        for slot in wanted:
            rule = rule.with_test(slot, self._draw_test(slot, None if fitting is None else fitting[slot], rng))
        for _ in range(rng.choice((0, 1, 1, 2))):
            rule = self.add_test(rule, rng, fitting)
        return rule

    def keeping_distance(self, rule: Rule, rng: Random) -> Rule:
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
        if self.full and rule.actions & PASS and rng.random() < 0.25:
            return self.with_actions(rule, rule.actions, rng)
        if rule.actions & CHANGE_DIR and rng.random() < 0.6:
            if rule.toward not in (NO_HEADING, SPOT) and rng.random() < 0.5:
                return rule._replace(turn=TURN.mutate(rule.turn, rng))
            return self._with_heading(rule, rng)
        if rule.actions & (SHOOT | PASS) and rng.random() < 0.25:
            return rule._replace(power=POWER.mutate(rule.power, rng))
        on_ball = rule.tests[BALL_DISTANCE] == 0 or rule.actions & (SHOOT | PASS | CARRY)
        if not on_ball and rule.actions & (CHANGE_DIR | INTERCEPT) == CHANGE_DIR and rng.random() < 0.1:
            return rule._replace(actions=rule.actions ^ CHARGE)
        if on_ball:
            rule = rule.with_test(BALL_DISTANCE, 0)
        return self.with_actions(rule, (ON_BALL if on_ball else OFF_BALL).mutate(rule.actions, rng), rng)

    def with_actions(self, rule: Rule, actions: int, rng: Random) -> Rule:
        bare = rule.with_only(actions)
        if self.full and actions & PASS:
            weighs = "passing" in self.skills and rng.random() < 0.8
            bare = self._weighed(bare._replace(pass_to=BEST if weighs else int(rng.random() < 0.7)), "pass_to", rng)
        bare = self._weighed(bare._replace(aim=int(bool(actions & SHOOT) and "aim" in self.skills)), None, rng)
        return self._with_heading(bare, rng) if actions & CHANGE_DIR else bare

    def _weighed(self, rule: Rule, drawn: str | None, rng: Random) -> Rule:
        """With new weights for the skills that depend on the field just drawn or, for None, on their action alone."""
        for name, skill in vocabulary.SKILLS.items():
            if (skill.only_if and skill.only_if[0]) == drawn:
                wanted = name in self.skills and skill.applies(rule, rule.actions)
                rule = rule.with_skill(name, tuple(rng.randint(0, HEAVIEST - 1) * wanted for _ in skill.weights))
        return rule

    def _with_heading(self, rule: Rule, rng: Random) -> Rule:
        if self.full and rng.random() < (0.15 if rule.tests[BALL_DISTANCE] == 0 else 0.5):
            return self.with_spot(rule, rng)
        toward = HEADINGS.draw(rng)
        turn = rng.choice((0, 0, 0, 180, TURN.draw(rng), TURN.draw(rng)))
        return rule.heading_for(toward, 0 if toward == NO_HEADING else turn)

    def with_spot(self, rule: Rule, rng: Random, in_line: bool = False) -> Rule:
        """With `in_line`, or half the time, a role's spot is about as far up the pitch as the role is up the team."""
        role, along = rule.tests[ROLE], rng.uniform(-0.5, 0.45)
        if isinstance(role, int) and (in_line or rng.random() < 0.5):
            along = min(max(rng.gauss(0.75 * role / max(self.team_size - 1, 1) - 0.45, 0.07), -0.49), 0.45)
        room = 1 - 2 * abs(along)  # a spot near an end follows the ball less, or it would leave the pitch
        shares = along, rng.uniform(-0.35, 0.35) * room**0.5, rng.uniform(0, room), rng.uniform(0, 0.4 + 0.6 * room)
        pulls = tuple(rng.choice((0, 0, 0, 1, 2)) * (name in self.skills) for name in vocabulary.WEIGHTS["pulls"])
        return rule.heading_for(SPOT, 0, tuple(10 * round(share * STEPS / 10) for share in shares), pulls)

    def add_test(self, rule: Rule, rng: Random, fitting: list[int] | None = None) -> Rule:
        moot = (
            (*SETTLED[1], BALL_DISTANCE, DIRECTIONS + BALL)
            if rule.tests[BALL_DISTANCE] == 0
            else (*SETTLED[0], _SHOT_GAP)
        )
        weights = [0 if slot in moot else weight for slot, weight in enumerate(self._weights)]
        slot = rng.choices(range(len(weights)), weights)[0]
        return rule.with_test(slot, self._draw_test(slot, None if fitting is None else fitting[slot], rng))

    def _draw_test(self, slot: int, value: int | None, rng: Random) -> Test:
        """A condition that `value` meets. Distances are "within" or "beyond", which are easy to read."""
        if slot == ROLE:
            return self.roles.draw(rng) if value is None else value
        if gauge := GAUGES.get(SLOT_SENSES[slot]):
            edge = rng.randint(*gauge.usual)
            return (edge, gauge.high) if (rng.random() < 0.5 if value is None else value >= edge) else (gauge.low, edge)
        if slot not in OBSTACLE_SLOTS:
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
        if slot == ROLE or isinstance(test, frozenset):  # another role, or one more or fewer
            role, old = self.roles.draw(rng), test if isinstance(test, frozenset) else frozenset([cast(int, test)])
            roles = frozenset([role]) if rng.random() < 0.5 else old ^ {role} or old
            return roles if len(roles) > 1 else min(roles)
        if slot not in OBSTACLE_SLOTS:
            return self._draw_test(slot, None, rng) if SLOT_SENSES[slot] in GAUGES else not test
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
        if RANGED >> sense & 1 and near <= 1 and rng.random() < 0.05:
            return 1 - near, far
        open_near, open_far = near <= 1, far >= gene.high
        if rng.random() < (0.05 if open_near else 0.95 if open_far else 0.5):
            return min(gene.mutate(near, rng), far), far
        return near, max(gene.mutate(min(far, gene.high), rng), near)


def _move_an_end(test: int | tuple[int, int], move: Callable[[int], int], rng: Random) -> Test:
    if not isinstance(test, tuple):
        return move(test)
    return (move(test[0]), test[1]) if rng.random() < 0.5 else (test[0], move(test[1]))
