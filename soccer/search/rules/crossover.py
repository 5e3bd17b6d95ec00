"""Crossing two rule sets: by rules, by fields, or by all that one role does."""

import functools
from random import Random

from soccer.formats import limits
from soccer.game.senses import BALL
from soccer.game.vocabulary import CHANGE_DIR, PASS, SKILLS
from soccer.jit import Array
from soccer.teams.rules.behaviour import effects, firings
from soccer.teams.rules.matcher import Rules
from soccer.teams.rules.rule import Rule
from soccer.teams.rules.slots import BALL_DISTANCE, ROLE

_RARE = 0.005  # a rule that gives less of the orders than this is left behind
_UNLIKE = 0.3  # share of a role's orders that must differ for it to be worth crossing whole


def by_rules(mother: Rules, father: Rules, max_rules: int, rng: Random) -> list[Rule]:
    """Swap whole rules, or one field of a rule with the same field of its like."""
    rules, new = list(mother.rules), [rule for rule in father.rules if rule not in mother.rules]
    if not new or not rules:
        return rules
    if rng.random() < 0.1:
        cut = rng.random()
        rules = [*rules[: round(cut * len(rules))], *father.rules[round(cut * len(father.rules)) :]]
        return list(dict.fromkeys(rules))[:max_rules]
    for gift in rng.sample(new, rng.randint(1, min(len(new), 3))):
        likeness = [_likeness(gift, rule) for rule in rules]
        twin = likeness.index(max(likeness))
        if likeness[twin] < 0.6 and len(rules) < max_rules:
            rules.insert(min(father.rules.index(gift), len(rules)), gift)
        else:
            rules[twin] = gift if rng.random() < 0.7 else swap_field(rules[twin], gift, rng)
    return rules


def by_role(mother: Rules, father: Rules, role: int, its_role: int, sample: Array) -> list[Rule] | None:
    """The mother's team, with `role` playing off the ball as the father's `its_role`. None if it already does."""
    off_ball = sample.compress(sample["distance"][:, BALL] > 0)
    readings = off_ball.compress(off_ball["role"] == role)
    before = effects(mother.orders(readings))
    readings["role"] = off_ball["role"] = its_role
    if (effects(father.orders(readings)) != before).sum() <= _UNLIKE * len(readings):
        return None
    uses = firings(father.orders(off_ball), len(father.rules))
    fired = [rule for rule, count in zip(father.rules, uses, strict=True) if count > _RARE * len(off_ball)]
    return [*(_off_ball(rule).with_test(ROLE, role)._replace(note=None) for rule in fired), *without_job(mother, role)]


def without_job(genome: Rules, role: int) -> list[Rule]:
    """All but the rules that are for this role alone, without the ball."""
    return [rule for rule in genome.rules if rule.tests[ROLE] != role or rule.tests[BALL_DISTANCE] == 0]


def _off_ball(rule: Rule) -> Rule:
    if rule.only_chases or rule.tests[BALL_DISTANCE] is not None:
        return rule
    return rule.with_test(BALL_DISTANCE, (1, limits.DISTANCE))


def swap_field(rule: Rule, donor: Rule, rng: Random) -> Rule:
    """The rule with one field taken from the same field of the donor, so types never mix."""
    offspring = [rule.with_test(slot, test) for slot, test in enumerate(donor.tests) if test != rule.tests[slot]]
    offspring += [
        rule._replace(actions=donor.actions),
        _with_skills(rule._replace(toward=donor.toward, turn=donor.turn, spot=donor.spot), donor, CHANGE_DIR),
        _with_skills(rule._replace(power=donor.power, pass_to=donor.pass_to), donor, PASS),
        _with_skills(rule._replace(aim=donor.aim), donor, ~(CHANGE_DIR | PASS)),
    ]
    return rng.choice([new for new in offspring if new != rule] or [rule])


def _with_skills(rule: Rule, donor: Rule, actions: int) -> Rule:
    for name in (name for name, skill in SKILLS.items() if skill.flag & actions):
        rule = rule.with_skill(name, donor.skill(name))
    return rule


@functools.lru_cache(maxsize=8192)  # a population shares most of its rules
def _likeness(first: Rule, second: Rule) -> float:
    """From 0 to 1: how far two rules look like descendants of one."""
    pairs = [(a, b) for a, b in zip(first.tests, second.tests, strict=True) if a is not None or b is not None]
    shared = sum(1 if a == b else 0.7 * (a is not None and b is not None) for a, b in pairs)
    return (shared + (first.actions == second.actions) + 0.5 * (first.toward == second.toward)) / (len(pairs) + 1.5)
