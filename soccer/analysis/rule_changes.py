"""Which rules each new champion gained, lost and changed."""

import itertools
from dataclasses import dataclass
from pathlib import Path

from soccer.game.arena import Arena
from soccer.teams.references import entrant
from soccer.teams.rules.rule import Rule
from soccer.teams.rules.schema import RuleSet
from soccer.teams.rules.slots import GAUGE_SLOTS, OBSTACLE_SLOTS
from soccer.teams.rules.text.outline import grouped_sentences

_LATEST = 10  # champions


@dataclass(frozen=True)
class Changes:
    gained: list[str]
    lost: list[str]
    changed: list[tuple[str, str]]  # before and after
    kept: int

    @property
    def summary(self) -> str:
        counts = {"gained": len(self.gained), "lost": len(self.lost), "changed": len(self.changed), "kept": self.kept}
        return ", ".join(f"{verb} {count}" for verb, count in counts.items())

    def sentences(self) -> list[str]:
        lines = [f"Changed: {new}" + ("" if new == old else f"\n    was: {old}") for old, new in self.changed]
        return [*lines, *(f"Added: {words}" for words in self.gained), *(f"Removed: {words}" for words in self.lost)]


def latest_changes(champions: dict[int, Path], arena: Arena) -> dict[int, Changes]:
    """By generation, the latest first. Empty unless they are rule sets."""
    teams = [(born, entrant(path)) for born, path in list(champions.items())[-_LATEST - 1 :]]
    pairs = itertools.pairwise((born, team) for born, team in teams if isinstance(team, RuleSet))
    return {born: changes(old, new, arena) for (_, old), (born, new) in reversed(list(pairs))}


def changes(old: RuleSet, new: RuleSet, arena: Arena) -> Changes:
    lost, gained, changed = _worded(old, arena), [], []
    fresh = []
    for rule, words in _worded(new, arena):
        if same := next((entry for entry in lost if entry[0] == rule), None):
            lost.remove(same)
        else:
            fresh.append((rule, words))
    for rule, words in fresh:
        if alike := next((entry for entry in lost if _shape(entry[0]) == _shape(rule)), None):
            lost.remove(alike)
            changed.append((alike[1], words))
        else:
            gained.append(words)
    return Changes(gained, [words for _, words in lost], changed, len(new.rules) - len(fresh))


def _worded(team: RuleSet, arena: Arena) -> list[tuple[Rule, str]]:
    """Roles go by number, since their names may differ from one champion to the next."""
    sentences = {n: words for group in grouped_sentences(team, arena, {}).values() for n, words in group.items()}
    return [(rule, sentences[index]) for index, rule in enumerate(team.genome().rules)]


def _shape(rule: Rule) -> object:
    """A rule without its numbers. A distance of 0 is no number: it means held, or unseen."""
    numeric = {*OBSTACLE_SLOTS, *GAUGE_SLOTS}
    tests = [
        test if slot not in numeric or test is None else "zero" if test in (0, (0, 0)) else "number"
        for slot, test in enumerate(rule.tests)
    ]
    return tests, rule.actions, rule.toward, rule.turn, rule.pass_to, rule.aim
