"""Cuts to a rule set, judged by the decisions that they change in readings from real play."""

import itertools
from collections.abc import Iterator

import numpy as np

from soccer.formats import limits
from soccer.game.senses import BALL
from soccer.game.vocabulary import NO_RULE
from soccer.jit import Array
from soccer.teams.rules.behaviour import effects, tidied
from soccer.teams.rules.matcher import Rules
from soccer.teams.rules.rule import Rule
from soccer.teams.rules.slots import BALL_DISTANCE, ROLE

_COMMON = 0.01  # of a role's decisions with the ball, or of those without

Cut = tuple[int, str | int]  # a rule's place in the original set, and "rule" or the slot of a condition


def tidy(team: Rules, readings: Array) -> Rules:
    """Without what never acts, and with twins merged. Frozen rules stay as they are, even if they never fire."""
    team = tidied(Cutter(team, readings).after([]), readings)  # which alone would keep a dead rule for its note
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


class Cutter:
    def __init__(self, whole: Rules, readings: Array) -> None:
        self._whole, self._readings = whole, readings
        orders = whole.orders(readings)
        self._effects, self._fired = effects(orders), set(orders["rule"].tolist())
        self._situations = 2 * readings["role"] + (readings["distance"][:, BALL] == 0)
        self._ruled = orders["rule"] != NO_RULE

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
        """All of them, if a bot would be left without a rule."""
        orders = self.after(cuts).orders(self._readings)
        return 1.0 if self._gap(orders) > _COMMON else float(np.mean(effects(orders) != self._effects))

    def _gap(self, orders: Array) -> float:
        """The largest share of one role's decisions, with the ball or without, that have lost their rule."""
        lost = np.bincount(self._situations, (orders["rule"] == NO_RULE) & self._ruled)
        return float((lost / np.maximum(np.bincount(self._situations), 1)).max())

    def covered(self, team: Rules) -> Rules:
        """If a cut has left a bot without a rule, a late rule loses its conditions and goes last, to take its place."""
        options = [team]
        for index, rule in reversed([*enumerate(team.rules)]):
            general = rule._replace(tests=Rule().tests).with_test(
                BALL_DISTANCE, 0 if rule.tests[BALL_DISTANCE] == 0 else None
            )
            options += [team._replace(rules=(*team.rules[:index], *team.rules[index + 1 :], general))] * (
                not rule.frozen
            )
        return min(options, key=lambda option: max(self._gap(option.orders(self._readings)), _COMMON))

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
