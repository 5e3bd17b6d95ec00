"""Small edits, listed in full rather than drawn, for advice. A test holds show/web/tweaks.js to these."""

import itertools
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from soccer.game.arena import Arena
from soccer.game.senses import NET, OBSTACLES, OPPONENT
from soccer.game.vocabulary import BEST, CARRY, CHANGE_DIR, CHARGE, HEAVIEST, INTERCEPT, PASS, SHOOT, SPOT
from soccer.search.rules import patterns
from soccer.search.rules.maker import SKILLS, RuleMaker
from soccer.search.rules.numbers import nudged
from soccer.teams.rules.matcher import Rules
from soccer.teams.rules.rule import Rule, Test
from soccer.teams.rules.slots import BALL_DISTANCE, DISTANCES, ROLE, SLOT_SENSES, furthest

SHOT, HELD, FREE = "shot", "held", "free"  # a rule's job: shooting, other play with the ball, or play without it


class Tweak(NamedTuple):
    """The rule at `old` goes, and `rule` comes before the one that was at `place`. Either may be None."""

    old: int | None
    place: int
    rule: Rule | None

    def of(self, team: Rules) -> Rules:
        rules: list[Rule | None] = [None if index == self.old else rule for index, rule in enumerate(team.rules)]
        rules.insert(self.place, self.rule)
        return team._replace(rules=tuple(rule for rule in rules if rule is not None))


class Stock(NamedTuple):
    """The parts that tweaks add on one arena. A page gets them as data."""

    orders: dict[str, list[Rule]]  # by job
    conditions: dict[str, list[Rule]]  # by job; each has one
    patterns: list[Rule]

    @classmethod
    def of(cls, arena: Arena) -> "Stock":
        maker = RuleMaker(arena, full=True)
        return cls(_orders(), _conditions(maker), _patterns(maker, Random(0)))


def _orders() -> dict[str, list[Rule]]:
    dribble = Rule(actions=CARRY).with_skill("dribble", (1, 2, 0, 1))
    weighed = dribble._replace(actions=PASS | CARRY, pass_to=BEST)
    passes = [weighed.with_skill("passing", weights) for weights in ((2, 2, 2, 2), (3, 1, 1, 1))]
    return {
        SHOT: [Rule(actions=SHOOT, aim=1), *(Rule(actions=SHOOT, power=p) for p in (1.0, 0.5, 0.2)), passes[0]],
        HELD: [*passes, dribble, Rule(actions=CARRY), Rule(actions=PASS, pass_to=1)],
        FREE: [Rule(actions=INTERCEPT | CHARGE)],
    }


def _conditions(maker: RuleMaker) -> dict[str, list[Rule]]:
    def when(sense: str, test: Test) -> Rule:
        return Rule().with_test(SLOT_SENSES.index(sense), test)

    far = maker.distances[NET].high
    pressed = when("opponent", (1, maker.distances[OPPONENT].fit(far // 10)))
    either = [when(sense, is_so) for sense in ("nearest_to_ball", "team_ball") for is_so in (True, False)]
    return {
        SHOT: [when("shot_open", True), when("shot_gap", (2, 99)), when("net", (1, max(far // 4, 1)))],
        HELD: [when("pass_open", True), pressed],
        FREE: [*either, when("ball", (1, max(far // 5, 1)))],
    }


def _patterns(maker: RuleMaker, rng: Random) -> list[Rule]:
    """The plainest rules, which an unfinished team may lack, and then some that mutation might draw."""
    chase = Rule(actions=INTERCEPT | CHARGE)
    found = [Rule(actions=CARRY), chase, chase.with_test(nearest := SLOT_SENSES.index("nearest_to_ball"), True)]
    others = Rule(actions=CHANGE_DIR).with_test(nearest, False)  # one bot alone seldom changes how a crowd plays
    found += [others, others._replace(actions=CHARGE)]
    for along, pulls in itertools.product((-200, 0, 200), ((HEAVIEST, 0, 0, 0), (0, 0, 0, HEAVIEST))):
        found += [others.heading_for(SPOT, 0, (along, 0, 400, 400), pulls)]  # marking, or finding space
    on_ball = patterns.shot, patterns.long_shot, patterns.forward_pass
    found += [patterns.shot(maker, rng, near=True), *(draw(maker, rng) for draw in on_ball * 2)]
    for role in range(maker.team_size):
        stands = others.with_test(ROLE, role)
        found += [maker.with_spot(stands, rng, in_line=True) for _ in range(2)]
        found += [patterns.pounce(maker, role, rng)]
        found += [patterns.recovery(maker, rng).with_test(ROLE, role)] if maker.pushing else []
    return found


def job_of(rule: Rule) -> str:
    if rule.actions & SHOOT:
        return SHOT
    return HELD if rule.actions & (PASS | CARRY) or rule.tests[BALL_DISTANCE] == 0 else FREE


def _unfrozen(team: Rules) -> Iterator[tuple[int, Rule]]:
    return ((index, rule) for index, rule in enumerate(team.rules) if not rule.frozen)


def _suits(rule: Rule, team: Rules) -> bool:
    """It names no role and no distance that the team lacks."""
    spans = enumerate(rule.tests[DISTANCES : DISTANCES + len(OBSTACLES)])
    in_range = all(span[1] <= furthest(n, team.sensor_range) for n, span in spans if isinstance(span, tuple))
    return in_range and (team.team_size is None or max(rule.roles or [0]) < team.team_size)


def moved_numbers(team: Rules, stock: Stock) -> Iterator[Tweak]:
    return (Tweak(index, index, rule) for index, rule in nudged(team, frozenset(SKILLS)))


def changed_orders(team: Rules, stock: Stock) -> Iterator[Tweak]:
    for index, rule in _unfrozen(team):
        for order in stock.orders[job_of(rule)]:
            actions = order.actions | rule.actions & (INTERCEPT | CHARGE)
            yield Tweak(index, index, order._replace(tests=rule.tests, actions=actions, note=rule.note))


def added_conditions(team: Rules, stock: Stock) -> Iterator[Tweak]:
    for index, rule in _unfrozen(team):
        for condition in stock.conditions[job_of(rule)]:
            [slot] = condition.slots
            if _suits(condition, team) and all(SLOT_SENSES[own] != SLOT_SENSES[slot] for own in rule.slots):
                yield Tweak(index, index, rule.with_test(slot, condition.tests[slot]))


def dropped_conditions(team: Rules, stock: Stock) -> Iterator[Tweak]:
    """A spot keeps its role, or the whole team would stand on it."""
    for index, rule in _unfrozen(team):
        kept = {"ball": rule.tests[BALL_DISTANCE] == 0, "role": rule.toward == SPOT}
        for sense in dict.fromkeys(SLOT_SENSES[slot] for slot in rule.slots):
            if not kept.get(sense):
                tests = tuple(None if its == sense else test for its, test in zip(SLOT_SENSES, rule.tests, strict=True))
                yield Tweak(index, index, rule._replace(tests=tests))


def dropped_rules(team: Rules, stock: Stock) -> Iterator[Tweak]:
    return (Tweak(index, index, None) for index, _ in _unfrozen(team))


def moved_rules(team: Rules, stock: Stock) -> Iterator[Tweak]:
    """Up one place, or to the top."""
    for index, rule in _unfrozen(team):
        yield from (Tweak(index, place, rule) for place in sorted({0, index - 1}) if 0 <= place < index)


def added_patterns(team: Rules, stock: Stock) -> Iterator[Tweak]:
    """Above the first rule on the same side of the ball, or above the last. A rule without conditions goes below."""
    for rule in (rule for rule in stock.patterns if _suits(rule, team)):
        alike = [n for n, own in enumerate(team.rules) if (job_of(own) == FREE) == (job_of(rule) == FREE)]
        places = {alike[0], alike[-1]} if alike else {len(team.rules) * (job_of(rule) == FREE)}
        yield from (Tweak(None, place, rule) for place in (sorted(places) if rule.slots else [len(team.rules)]))
