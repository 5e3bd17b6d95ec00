"""Shortening a rule set: cut what matters least, and tune what is left to make up for it."""

import bisect
import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import cast

import numpy as np

from soccer.analysis.ablation import Ablation
from soccer.analysis.cuts import Cut, Cutter, tidy
from soccer.contests.results import Result, points, summarise
from soccer.formats.errors import SoccerError
from soccer.game.arena import Arena
from soccer.game.vocabulary import NO_RULE
from soccer.jit import WIDTH, Array, derive_seed
from soccer.matches.sampling import thinned
from soccer.runs.evaluator import MatchEvaluator
from soccer.search.racing import Mixture, challenge
from soccer.search.rules.maker import SWITCHES
from soccer.search.rules.representation import RuleRepresentation
from soccer.search.scheduler import Search, run
from soccer.search.strategy import Strategy
from soccer.teams.rules.behaviour import effects
from soccer.teams.rules.matcher import Rules
from soccer.teams.rules.rule import Rule
from soccer.teams.rules.schema import RuleSet
from soccer.workers.pool import Workers

_WATCHED = 96  # matches whose readings stand for all of play
_READINGS = 8000, 24_000  # with and without the ball
_TOLERANCE = 0.008  # in points a match: the most that pruning gives up unasked
_NOTICEABLE = 0.03  # a cut that changes more of the decisions than this is not tried unasked
_ATTEMPTS = 3  # harmful cuts that the search steps round
_GENTLEST = 8  # cuts that are played when only conditions must go
_SHARE_AT_ONCE = 1 / 3  # of the rules that must go
_BETWEEN, _FINAL = 2, 12  # times `games`: of tuning between cuts, and at the end
_GENERATIONS, _RATE = 32, 0.15  # of the final tuning; in steps a generation


@dataclass(frozen=True)
class Pruning:
    """`before` and `after` are against the whole field, on seeds not used for pruning."""

    team: RuleSet
    before: Result
    after: Result


def condition_count(team: Rules) -> int:
    return sum(len(rule.slots) for rule in team.rules)


def prune(
    team: RuleSet,
    arena: Arena,
    workers: Workers,
    games: int,
    seed: int,
    max_rules: int | None = None,
    max_conditions: int | None = None,
) -> Pruning:
    """Cuts are lined up by how few decisions they change; matches then find how far down the line it is safe to go."""
    whole = team.genome()
    _check_limits(whole, max_rules, max_conditions)
    ablation = Ablation(whole, arena, workers, seed)
    readings = thinned(ablation.own_roles(ablation.decisions(_WATCHED)[0]), *_READINGS)
    floor = _earned(ablation, [whole], games, "prune")[0] - _TOLERANCE

    def holds(trial: Rules) -> bool:
        return bool(_earned(ablation, [trial], games, "prune")[0] >= floor)

    pruned = tidy(_gently_cut(Cutter(tidy(whole, readings), readings), holds), readings)
    while shorter := _forced_cut(ablation, pruned, readings, games, max_rules, max_conditions):
        pruned = _retuned(ablation, tidy(shorter, readings), _BETWEEN * games)
    if (effects(pruned.orders(readings)) != effects(whole.orders(readings))).any():
        pruned = _retuned(ablation, pruned, _FINAL * games)
    floor = min(floor + _TOLERANCE, _earned(ablation, [pruned], games, "prune")[0]) - _TOLERANCE / 2
    pruned = tidy(_lightened(ablation, pruned, games, holds), readings)
    before, after = (summarise(goals, arena) for goals in ablation.goals([whole, pruned], games, "check"))
    origin = team.origin and team.origin.model_copy(
        update={"settings": {**(team.origin.settings or {}), "pruned": True}}
    )
    return Pruning(RuleSet.of(pruned, team.name, origin, team.arena), before, after)


def _check_limits(team: Rules, max_rules: int | None, max_conditions: int | None) -> None:
    frozen = team._replace(rules=tuple(rule for rule in team.rules if rule.frozen))
    for what, most, least in (
        ("rules", max_rules, len(frozen.rules)),
        ("conditions", max_conditions, condition_count(frozen)),
    ):
        if most is not None and most < least:
            raise SoccerError(f'--max-{what} {most}: {least} {what} are frozen; raise it, or take out some "frozen"')


def _earned(ablation: Ablation, teams: Sequence[Rules], games: int, purpose: str) -> Array:
    return np.asarray(points(ablation.goals(teams, games, purpose)).mean(axis=1))


def _furthest(steps: Sequence[Rules], safe: int, holds: Callable[[Rules], bool]) -> int:
    """How many of the steps can be taken, by bisection. The first `safe` are known to do no harm."""
    return bisect.bisect_left(steps, True, lo=safe, key=lambda trial: not holds(trial))


def _gently_cut(cutter: Cutter, holds: Callable[[Rules], bool]) -> Rules:
    made: list[Cut] = []
    spared: set[Cut] = set()
    for _ in range(_ATTEMPTS):
        line = list(cutter.line_up(made, spared, _NOTICEABLE))
        cuts = [cut for cut, _ in line]
        steps = [cutter.after(made + cuts[: count + 1]) for count in range(len(cuts))]
        safe = _furthest(steps, sum(change == 0 for _, change in line), holds)
        made += cuts[:safe]
        if safe == len(cuts):
            break
        spared.add(cuts[safe])
    return cutter.after(made)


def _lightened(ablation: Ablation, team: Rules, games: int, holds: Callable[[Rules], bool]) -> Rules:
    """Without the weights that do not pay. They change no rule's firing, so matches line them up."""
    places = [
        (index, place)
        for index, rule in enumerate(team.rules)
        for place, weight in enumerate(rule.weights)
        if weight and not rule.frozen
    ]
    if not places:
        return team
    own, *earned = _earned(ablation, [team, *(_zeroed(team, place) for place in places)], games // 8, "weigh")
    line = [places[index] for index in np.argsort(earned)[::-1] if earned[index] >= own - _TOLERANCE]
    steps = list(itertools.accumulate(line, _zeroed, initial=team))
    return steps[_furthest(steps[1:], 0, holds)]


def _zeroed(team: Rules, where: tuple[int, int]) -> Rules:
    (index, place), rules = where, list(team.rules)
    rules[index] = rules[index]._replace(weights=tuple(w * (at != place) for at, w in enumerate(rules[index].weights)))
    return team._replace(rules=tuple(rules))


def _forced_cut(
    ablation: Ablation, team: Rules, readings: Array, games: int, max_rules: int | None, max_conditions: int | None
) -> Rules | None:
    """One more step towards the size asked for; None once it is there."""
    cutter = Cutter(team, readings)
    if max_rules is not None and len(team.rules) > max_rules:
        return _without_rules(
            ablation, team, readings, math.ceil((len(team.rules) - max_rules) * _SHARE_AT_ONCE), games
        )
    if max_conditions is not None and condition_count(team) > max_conditions:
        changes = cutter.changes([], set())
        options = [cutter.covered(cutter.after([cut])) for cut in sorted(changes, key=changes.__getitem__)[:_GENTLEST]]
        return options[int(_earned(ablation, options, games // 4, f"conditions {condition_count(team)}").argmax())]
    return None


def _without_rules(ablation: Ablation, team: Rules, readings: Array, count: int, games: int) -> Rules:
    """Those that it misses least go, but for any that has taken over from another that goes."""
    cutter, fired = Cutter(team, readings), team.orders(readings)["rule"]
    free = [index for index, rule in enumerate(team.rules) if not rule.frozen]
    options = [cutter.after([(index, "rule")]) for index in free]
    earned = _earned(ablation, list(map(cutter.covered, options)), games // 4, f"rules {len(team.rules)}")
    cuts, heirs = list[Cut](), set[Rule]()
    for best in np.argsort(-earned, kind="stable").tolist():
        if len(cuts) < count and team.rules[free[best]] not in heirs:
            cuts.append((free[best], "rule"))
            taking = set(options[best].orders(readings.compress(fired == free[best]))["rule"].tolist()) - {NO_RULE}
            heirs |= {options[best].rules[index] for index in taking}
    return cutter.covered(cutter.after(cuts))


def _retuned(ablation: Ablation, team: Rules, matches: int) -> Rules:
    """The same rules with better numbers, if tuning finds any. It takes up no skill that the team does without."""
    used = {switch for rule in team.rules for switch, weight in zip(SWITCHES, rule.weights, strict=True) if weight}
    rules = RuleRepresentation(ablation.arena, len(team.rules), 0, full=True, skills=frozenset(used))
    field, rng = (
        Mixture(ablation.field, [1.0] * len(ablation.field)),
        Random(derive_seed("retune", ablation.seed, matches)),
    )
    pairs = min(64, max(2, matches // (_GENERATIONS * 32)))

    def tuned() -> Search[Rules]:
        strategy = Strategy.of(team, rules)
        for _ in range(matches // (32 * pairs)):
            strategy, _, _ = yield from strategy.step(rules, field, pairs, WIDTH, _RATE, rng)
        best, _ = yield from challenge([team, strategy.team(rules)], np.zeros(2), field, 2 * pairs, WIDTH, rng)
        return cast(Rules, best)

    return run(tuned(), MatchEvaluator(ablation.workers, ablation.arena))
