"""Shortening a rule set: dead rules, flags that never act, conditions and weights that do not matter, and twins."""

import bisect
import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from soccer.analysis.ablation import Ablation
from soccer.contests.results import Result, points, summarise
from soccer.formats import limits
from soccer.formats.errors import SoccerError
from soccer.game.arena import Arena
from soccer.jit import Array
from soccer.matches.sampling import thinned
from soccer.teams.built_in import evolved_teams
from soccer.teams.rules.behaviour import effects, tidied
from soccer.teams.rules.matcher import Rules
from soccer.teams.rules.rule import Rule
from soccer.teams.rules.schema import RuleSet
from soccer.teams.rules.slots import ROLE
from soccer.workers.pool import Workers

_WATCHED = 96  # matches whose readings stand for all of play
_READINGS = 8000, 24_000  # with and without the ball
_TOLERANCE = 0.008  # in points a match: the most that pruning gives up unasked
_NOTICEABLE = 0.03  # a cut that changes more of the decisions than this is not tried unasked
_ATTEMPTS = 3  # harmful cuts that the search steps round
_GENTLEST = 8  # cuts that are played when only conditions must go

Cut = tuple[int, str | int]  # a rule's place in the original set, and "rule" or the slot of a condition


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
    # Against itself alone, a champion sheds what only other styles call for.
    ablation = Ablation(whole, arena, workers, seed, rivals=evolved_teams(arena))
    readings = thinned(ablation.own_roles(ablation.decisions(_WATCHED)[0]), *_READINGS)
    floor = _earned(ablation, [whole], games, "prune")[0] - _TOLERANCE

    def holds(trial: Rules) -> bool:
        return bool(_earned(ablation, [trial], games, "prune")[0] >= floor)

    pruned = _tidy(_gently_cut(_Cutter(_tidy(whole, readings), readings), holds), readings)
    pruned = _tidy(_lightened(ablation, pruned, games, holds), readings)
    while options := _forced_cuts(pruned, readings, max_rules, max_conditions):
        pruned = _tidy(_strongest(ablation, options, games), readings)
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


def _gently_cut(cutter: "_Cutter", holds: Callable[[Rules], bool]) -> Rules:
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
    own, *earned = _earned(ablation, [team, *(_zeroed(team, place) for place in places)], games // 2, "weigh")
    line = [places[index] for index in np.argsort(earned)[::-1] if earned[index] >= own - _TOLERANCE]
    steps = list(itertools.accumulate(line, _zeroed, initial=team))
    return steps[_furthest(steps[1:], 0, holds)]


def _zeroed(team: Rules, where: tuple[int, int]) -> Rules:
    (index, place), rules = where, list(team.rules)
    rules[index] = rules[index]._replace(weights=tuple(w * (at != place) for at, w in enumerate(rules[index].weights)))
    return team._replace(rules=tuple(rules))


def _forced_cuts(team: Rules, readings: Array, max_rules: int | None, max_conditions: int | None) -> list[Rules]:
    """The ways to take one more step towards the size asked for; none once it is there."""
    cutter = _Cutter(team, readings)
    if max_rules is not None and len(team.rules) > max_rules:
        return [cutter.after([(index, "rule")]) for index, rule in enumerate(team.rules) if not rule.frozen]
    if max_conditions is not None and condition_count(team) > max_conditions:
        changes = cutter.changes([], set())
        return [cutter.after([cut]) for cut in sorted(changes, key=changes.__getitem__)[:_GENTLEST]]
    return []


def _strongest(ablation: Ablation, teams: list[Rules], games: int) -> Rules:
    """Each round keeps the best third, and plays them three times as long on fresh seeds."""
    games //= 4
    while len(teams) > 1:
        earned = _earned(ablation, teams, games, f"limit {len(teams)}")
        teams, games = [teams[index] for index in np.argsort(-earned)[: max(len(teams) // 3, 1)]], 3 * games
    return teams[0]


def _tidy(team: Rules, readings: Array) -> Rules:
    """Without what never acts, and with twins merged. Frozen rules stay as they are, even if they never fire."""
    team = tidied(_Cutter(team, readings).after([]), readings)  # which alone would keep a dead rule for its note
    does = effects(team.orders(readings))
    while merged := next((one for one in _mergers(team) if (effects(one.orders(readings)) == does).all()), None):
        team = merged
    return team


def _mergers(team: Rules) -> Iterator[Rules]:
    """With two rules that differ only in role and note as one, in the place of either."""
    for (kept, one), (gone, other) in itertools.permutations(enumerate(team.rules), 2):
        note = " ".join(dict.fromkeys(filter(None, (one.note, other.note))))
        if one.frozen or _bare(one) != _bare(other) or len(note) > limits.NOTE_LENGTH:
            continue
        if one.roles and other.roles and one.roles != other.roles:
            both = one.with_test(ROLE, one.roles | other.roles)._replace(note=note or None)
            rules = (both if index == kept else rule for index, rule in enumerate(team.rules) if index != gone)
            yield team._replace(rules=tuple(rules))


def _bare(rule: Rule) -> Rule:
    return rule.with_test(ROLE, None)._replace(note=None)


class _Cutter:
    def __init__(self, whole: Rules, readings: Array) -> None:
        self._whole, self._readings = whole, readings
        orders = whole.orders(readings)
        self._effects, self._fired = effects(orders), set(orders["rule"].tolist())

    def after(self, cuts: list[Cut]) -> Rules:
        rules = {index: rule for index, rule in enumerate(self._whole.rules) if index in self._fired or rule.frozen}
        for index, part in cuts:
            if isinstance(part, int):
                rules[index] = rules[index].with_test(part, None)
            else:
                del rules[index]
        return self._whole._replace(rules=tuple(rules.values()))

    def changes(self, made: list[Cut], spared: set[Cut]) -> dict[Cut, float]:
        """For each further cut, the share of decisions that would then differ from the whole set's."""
        kept = [index for index in sorted(self._fired) if index >= 0 and (index, "rule") not in made]
        kept = [index for index in kept if not self._whole.rules[index].frozen]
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
