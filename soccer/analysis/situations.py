"""A rule set by situation: what each bot does in each, and the rules that decide most."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from soccer.analysis.ablation import Ablation
from soccer.analysis.explain import losses_without
from soccer.analysis.footage import Footage
from soccer.game.arena import Arena
from soccer.game.events import NOBODY
from soccer.game.vocabulary import NO_RULE, mapped_role
from soccer.jit import Array
from soccer.teams.rules.matcher import Rules
from soccer.teams.rules.rule import Rule
from soccer.teams.rules.schema import RuleSet
from soccer.teams.rules.text.amounts import listed
from soccer.teams.rules.text.gist import gist, stands, verb
from soccer.teams.rules.text.outline import grouped_sentences, precedence
from soccer.teams.rules.text.places import spot_place

SITUATIONS = ON_THE_BALL, ATTACK, DEFENCE, LOOSE = "on the ball", "a friend has it", "they have it", "it is loose"
_OFTEN = 0.15  # of a bot's time in a situation
_FEWEST = 20  # frames of a situation
_KEY_RULES = 5

Point = tuple[float, float]


@dataclass(frozen=True)
class Use:
    rules: list[int]  # the commonest first; none, if the bot has no rule
    words: str
    share: float


@dataclass(frozen=True)
class KeyRule:
    rule: int
    gist: str
    sentence: str
    loss: float  # in score, without it
    margin: float


@dataclass(frozen=True)
class RulesInPlay:
    uses: list[dict[str, list[Use]]]  # by bot and situation: what it often does
    spots: dict[str, dict[int, tuple[Point, Point]]]  # by situation and bot: with the ball at our end, and at theirs
    gaps: list[str]  # where a bot often has no rule
    key: list[KeyRule]  # those that the team clearly misses, the dearest first
    games: int  # without each rule
    precedence: str
    groups: dict[str, dict[int, str]]


def rule_roles(rules: Rules, bots: Sequence[str]) -> dict[int, str]:
    """The bots' names, by the role that the rules know each as."""
    return {mapped_role(bot, len(bots), rules.team_size): name for bot, name in enumerate(bots)}


def whose(rule: Rule, names: dict[int, str]) -> str:
    return listed(names.get(role, f"Bot {role}") for role in sorted(rule.roles)) if rule.roles else "Any bot"


def rules_in_play(team: RuleSet, seen: Footage, bots: list[str], ablation: Ablation, games: int) -> RulesInPlay:
    """`games` are played without each rule that fires; with 0, none is singled out."""
    rules, arena, size = team.genome(), seen.arena, len(bots)
    uses: list[dict[str, list[Use]]] = [{} for _ in bots]
    spots: dict[str, dict[int, tuple[Point, Point]]] = {ATTACK: {}, DEFENCE: {}}
    holding: dict[int, set[bool]] = {}
    gaps = []
    for bot, name in enumerate(bots):
        friend = (seen.holder != NOBODY) & (seen.holder < size) & (seen.holder != bot)
        times, idle = (seen.holder == bot, friend, seen.holder >= size, seen.holder == NOBODY), []
        for situation, when in zip(SITUATIONS, times, strict=True):
            counts, holds = np.bincount(seen.fired[..., bot][when] - NO_RULE), situation == ON_THE_BALL
            for index in (np.flatnonzero(counts) + NO_RULE).tolist():
                holding.setdefault(index, set()).add(holds)
            if counts.sum() < _FEWEST:
                continue
            uses[bot][situation] = often = _uses(rules, counts, arena, holds)
            idle += [
                f"{use.share:.0%} of the time {'' if holds else 'when '}{situation}" for use in often if not use.rules
            ]
            used = (rules.rules[index] for use in often for index in use.rules)
            standing = [rule for rule in used if stands(rule, rules.sensor_range)]
            if standing and situation in spots:
                spots[situation][bot] = _range_of(standing[0], arena)
        gaps += [f"{name} has no rule, and so waits, {listed(idle)}."] if idle else []
    names = rule_roles(rules, bots)
    groups = grouped_sentences(team, arena, names)
    sentences = {index: words for group in groups.values() for index, words in group.items()}
    outcomes, losses = losses_without(ablation, sorted(holding.keys() - {NO_RULE}), games) if games else ((), {})
    key = [
        KeyRule(
            n,
            gist(rules.rules[n], rules.sensor_range, arena, whose(rules.rules[n], names), holding[n]),
            sentences[n],
            *loss,
        )
        for n, loss in sorted(losses.items(), key=lambda item: -item[1][0])
        if loss[0] > loss[1]
    ]
    return RulesInPlay(uses, spots, gaps, key[:_KEY_RULES], len(outcomes), precedence(rules), groups)


def _uses(rules: Rules, counts: Array, arena: Arena, holds: bool) -> list[Use]:
    """From the firings of no rule and of each. Rules that come to the same words count as one."""
    alike: dict[str, list[int]] = {}
    for index in (int(n) - 1 for n in np.argsort(-counts, kind="stable") if counts[n] and n):
        alike.setdefault(verb(rules.rules[index], rules.sensor_range, arena, holds), []).append(index)
    uses = [Use(own, words, float(counts[1:][own].sum() / counts.sum())) for words, own in alike.items()]
    uses = sorted([*uses, Use([], "no rule", float(counts[0] / counts.sum()))], key=lambda use: -use.share)
    return [use for use in uses if use.share >= min(_OFTEN, uses[0].share)]


def _range_of(rule: Rule, arena: Arena) -> tuple[Point, Point]:
    """With the ball in the middle of each end's third."""
    back, front = (spot_place(rule.spot, arena, (0, end * arena.pitch.length / 3)) for end in (-1, 1))
    return (float(back[0]), float(back[1])), (float(front[0]), float(front[1]))
