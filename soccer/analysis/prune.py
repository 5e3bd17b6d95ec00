"""Shortening a rule set: dead rules, flags that never act, and conditions that do not matter."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from soccer.analysis.ablation import Ablation
from soccer.contests.results import Result, points, summarise
from soccer.game.arena import Arena
from soccer.jit import Array
from soccer.matches.sampling import thinned
from soccer.teams.rules.behaviour import effects, tidied
from soccer.teams.rules.matcher import Rules
from soccer.teams.rules.schema import RuleSet
from soccer.workers.pool import Workers

_WATCHED = 96  # matches whose readings stand for all of play
_READINGS = 8000, 24_000  # with and without the ball
_TOLERANCE = 0.008  # in points a match: the most that pruning gives up unasked
_NOTICEABLE = 0.03  # a cut that changes more of the decisions than this is not tried unasked
_ATTEMPTS = 3  # harmful cuts that the search steps round

Cut = tuple[int, str | int]  # a rule's place in the original set, and "rule" or the slot of a condition


@dataclass(frozen=True)
class Pruning:
    """`before` and `after` are against the scripted teams and the unpruned team, on seeds not used for pruning."""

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
    ablation = Ablation(whole, arena, workers, seed)
    readings = thinned(ablation.own_roles(ablation.decisions(_WATCHED)[0]), *_READINGS)
    cutter = _Cutter(whole, readings)
    floor = points(ablation.goals([whole], games, "prune")).mean() - _TOLERANCE
    made: list[Cut] = []
    spared: set[Cut] = set()
    for _ in range(_ATTEMPTS):
        line = list(cutter.line_up(made, spared, _NOTICEABLE))
        safe, unsafe = sum(change == 0 for _, change in line), len(line) + 1
        while unsafe - safe > 1:
            middle = (safe + unsafe) // 2
            trial = cutter.after([*made, *(cut for cut, _ in line[:middle])])
            holds = points(ablation.goals([trial], games, "prune")).mean() >= floor
            safe, unsafe = (middle, unsafe) if holds else (safe, middle)
        made += [cut for cut, _ in line[:safe]]
        if safe == len(line):
            break
        spared.add(line[safe][0])
    made = _within_limits(ablation, cutter, made, games, max_rules, max_conditions)
    pruned = tidied(cutter.after(made), readings)
    before, after = (summarise(goals, arena) for goals in ablation.goals([whole, pruned], games, "check"))
    origin = team.origin and team.origin.model_copy(
        update={"settings": {**(team.origin.settings or {}), "pruned": True}}
    )
    return Pruning(RuleSet.of(pruned, team.name, origin, team.arena), before, after)


def _within_limits(
    ablation: Ablation,
    cutter: "_Cutter",
    made: list[Cut],
    games: int,
    max_rules: int | None,
    max_conditions: int | None,
) -> list[Cut]:
    """Go on cutting until the set is as short as asked, each time by the best in play of the gentlest few cuts."""
    while True:
        team = cutter.after(made)
        too_many_rules = max_rules is not None and len(team.rules) > max_rules
        if not too_many_rules and (max_conditions is None or condition_count(team) <= max_conditions):
            return made
        changes = cutter.changes(made, set())
        options = [cut for cut in sorted(changes, key=changes.__getitem__) if cut[1] == "rule" or not too_many_rules][
            :5
        ]
        earned = points(ablation.goals([cutter.after([*made, cut]) for cut in options], games // 2, "limit")).mean(
            axis=1
        )
        made = [*made, options[earned.argmax()]]


class _Cutter:
    def __init__(self, whole: Rules, readings: Array) -> None:
        self._whole, self._readings = whole, readings
        orders = whole.orders(readings)
        self._effects, self._fired = effects(orders), set(orders["rule"].tolist())

    def after(self, cuts: list[Cut]) -> Rules:
        rules = {index: rule for index, rule in enumerate(self._whole.rules) if index in self._fired}
        for index, part in cuts:
            if isinstance(part, int):
                rules[index] = rules[index].with_test(part, None)
            else:
                del rules[index]
        return self._whole._replace(rules=tuple(rules.values()))

    def changes(self, made: list[Cut], spared: set[Cut]) -> dict[Cut, float]:
        """For each further cut, the share of decisions that would then differ from the whole set's."""
        kept = [index for index in sorted(self._fired) if index >= 0 and (index, "rule") not in made]
        cuts: list[Cut] = [(index, "rule") for index in kept]
        cuts += [(index, slot) for index in kept for slot in self._whole.rules[index].slots]
        return {cut: self._change([*made, cut]) for cut in cuts if cut not in spared and cut not in made}

    def _change(self, cuts: list[Cut]) -> float:
        return float(np.mean(effects(self.after(cuts).orders(self._readings)) != self._effects))

    def line_up(self, made: list[Cut], spared: set[Cut], most: float) -> Iterator[tuple[Cut, float]]:
        """Cuts, gentlest first. Only the front of the queue is measured again after each."""
        made, changes = list(made), self.changes(made, spared)
        while changes:
            cut = min(changes, key=changes.__getitem__)
            estimate, changes[cut] = changes[cut], self._change([*made, cut])
            if changes[cut] > estimate:
                continue
            if changes[cut] > most:
                return
            made.append(cut)
            yield cut, changes.pop(cut)
            changes = {other: change for other, change in changes.items() if (other[0], "rule") not in made}
