"""The table of edits: every way in which one step changes a rule set. Mutation, trials and advice all draw on it."""

from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

import numpy as np

from soccer.game.vocabulary import NO_RULE
from soccer.jit import Array
from soccer.search.rules import patterns, tweaks
from soccer.search.rules.maker import RuleMaker
from soccer.search.rules.numbers import numbers_of, with_numbers
from soccer.search.rules.offshoots import offshoots
from soccer.teams.rules.conditions import slot_values
from soccer.teams.rules.matcher import Rules
from soccer.teams.rules.rule import Rule
from soccer.teams.rules.slots import BALL_DISTANCE

_EVEN = 0.15  # the least share of a rule's decisions that each half of it gets when it is split
_ATTEMPTS = 12  # at an even split


class Site(NamedTuple):
    """Where an edit is made: at one decision of real play and the rule behind it, or else at any rule."""

    team: Rules
    maker: RuleMaker
    place: int  # the length of the team if no rule fired
    reading: list[int] | None
    readings: Array | None  # all in which that rule fires

    @classmethod
    def drawn(cls, team: Rules, maker: RuleMaker, rng: Random, readings: Array | None, fired: Array | None) -> "Site":
        """A rule is drawn by the square root of its firings, since a rare one, such as a shot, may decide matches."""
        if readings is None or fired is None:
            return cls(team, maker, rng.randrange(len(team.rules) or 1), None, None)
        rules, counts = np.unique(fired, return_counts=True)
        rule = rng.choices(rules.tolist(), np.sqrt(counts).tolist())[0]
        own = readings.compress(fired == rule)
        return cls(
            team, maker, len(team.rules) if rule == NO_RULE else rule, slot_values(own[rng.randrange(len(own))]), own
        )

    @property
    def rule(self) -> Rule:
        """A copy that is free to change."""
        return self.team.rules[self.place]._replace(note=None, frozen=False)

    def inserted(self, rule: Rule, place: int | None = None) -> list[Rule]:
        place = self.place if place is None else place
        return [*self.team.rules[:place], rule, *self.team.rules[place:]]

    def replaced(self, *rules: Rule) -> list[Rule]:
        old = self.team.rules[self.place]
        return [
            *self.team.rules[: self.place],
            *(r._replace(note=old.note) for r in rules),
            *self.team.rules[self.place + 1 :],
        ]


def add_rule(site: Site, rng: Random) -> list[Rule]:
    return site.inserted(site.maker.draw_rule(rng, site.reading), rng.choice((site.place, rng.randint(0, site.place))))


def _add_pattern(site: Site, rng: Random) -> list[Rule]:
    return site.inserted(patterns.any_rule(site.maker, rng), rng.choice((0, site.place)))


def _narrowed(site: Site, rng: Random) -> Rule:
    """The rule with one more condition, which holds in a fair share of its decisions, but not in all."""
    for _ in range(_ATTEMPTS):
        half = site.maker.add_test(site.rule, rng, site.reading)
        if site.readings is None:
            break
        if _EVEN < np.mean(site.team._replace(rules=(half, site.rule)).orders(site.readings)["rule"] == 0) < 1 - _EVEN:
            break
    return half


def _split(site: Site, rng: Random) -> list[Rule]:
    """It plays the same, until tuning parts the two halves."""
    return site.inserted(_narrowed(site, rng))


def _add_exception(site: Site, rng: Random) -> list[Rule]:
    return site.inserted(site.maker.change_order(_narrowed(site, rng), rng))


def _lend_order(site: Site, rng: Random) -> list[Rule]:
    """An exception that does what another of the team's rules does, whose numbers are tuned already."""
    half = _narrowed(site, rng)
    alike = [rule for rule in site.team.rules if (rule.tests[BALL_DISTANCE] == 0) == (half.tests[BALL_DISTANCE] == 0)]
    return site.inserted(rng.choice(alike or [half])._replace(tests=half.tests, note=None, frozen=False))


def _add_condition(site: Site, rng: Random) -> list[Rule]:
    return site.replaced(_narrowed(site, rng))


def _drop_condition(site: Site, rng: Random) -> list[Rule]:
    slots = [slot for slot in site.rule.slots if (slot, site.rule.tests[slot]) != (BALL_DISTANCE, 0)]
    return site.replaced(site.rule.with_test(rng.choice(slots), None) if slots else site.rule)


def _change_rule(site: Site, rng: Random) -> list[Rule]:
    return site.replaced(site.maker.change_rule(site.rule, rng))


def _change_order(site: Site, rng: Random) -> list[Rule]:
    return site.replaced(site.maker.change_order(site.rule, rng))


def _drop_rule(site: Site, rng: Random) -> list[Rule]:
    rules = list(site.team.rules)
    if len(rules) > 1:
        del rules[rng.randrange(len(rules))]
    return rules


def _move_rule(site: Site, rng: Random) -> list[Rule]:
    rules = site.replaced()
    rules.insert(rng.randint(0, len(rules)), site.team.rules[site.place])
    return rules


def _redraw_role(site: Site, rng: Random) -> list[Rule]:
    return offshoots(site.team, site.maker, 1, rng)[0]


def _move_numbers(site: Site, rng: Random) -> list[Rule]:
    numbers = numbers_of(site.team, site.maker.skills)
    values = numbers.values.copy()
    for place in rng.choices(range(len(values)), k=2) if len(values) else ():
        values[place] += rng.gauss(0, numbers.steps[place])
    return list(with_numbers(site.team, site.maker.skills, values[None])[0].rules)


class Edit(NamedTuple):
    make: Callable[[Site, Random], list[Rule]]
    in_mutation: float  # how often each is drawn
    in_trials: float  # where a strategy moves the numbers anyway
    needs: str = ""  # "patterns"; "cues", or the full senses; "ranges", which classic rules lack
    listed: Callable[[Rules, tweaks.Stock], Iterator[tweaks.Tweak]] | None = None  # its small cases, for advice
    in_advice: float = 0  # how early those are tried


EDITS = {
    "move a number": Edit(_move_numbers, 15, 0, "", tweaks.moved_numbers, 8),
    "add a pattern": Edit(_add_pattern, 25, 8, "patterns", tweaks.added_patterns, 7),
    "add a rule": Edit(add_rule, 15, 8),
    "split a rule": Edit(_split, 0, 30, "ranges"),
    "add an exception": Edit(_add_exception, 7, 10),
    "lend an order": Edit(_lend_order, 3, 14, "ranges"),
    "add a condition": Edit(_add_condition, 3, 6, "", tweaks.added_conditions, 5),
    "drop a condition": Edit(_drop_condition, 3, 6, "ranges", tweaks.dropped_conditions, 6),
    "change a rule": Edit(_change_rule, 15, 2),
    "change an order": Edit(_change_order, 5, 4, "", tweaks.changed_orders, 11),
    "drop a rule": Edit(_drop_rule, 6, 8, "", tweaks.dropped_rules, 5),
    "move a rule": Edit(_move_rule, 4, 4, "", tweaks.moved_rules, 3),
    "redraw a role": Edit(_redraw_role, 4, 0, "cues"),
}
