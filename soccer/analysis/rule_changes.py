"""Which rules one team gained, lost and changed from another."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from soccer.game.arena import Arena
from soccer.teams.rules.matcher import Rules
from soccer.teams.rules.rule import Rule
from soccer.teams.rules.schema import RuleSet
from soccer.teams.rules.slots import GAUGE_SLOTS, OBSTACLE_SLOTS, TEAM_BALL
from soccer.teams.rules.text.outline import grouped_sentences


class Edit(NamedTuple):
    """A rule's number in the old team and in the new: None where it has none."""

    old: int | None
    new: int | None
    place: float  # among the old team's rules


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


def edits(old: Rules, new: Rules) -> list[Edit]:
    """Rules are paired if they are the same; then if only their numbers differ; then if they have the same job."""
    was: dict[int, int] = {}
    likenesses: tuple[Callable[[Rule], object], ...] = tuple, _shape, _job
    for likeness in likenesses:
        for index, rule in enumerate(new.rules):
            free = (
                n for n, other in enumerate(old.rules) if n not in was.values() and likeness(other) == likeness(rule)
            )
            if index not in was and (partner := next(free, None)) is not None:
                was[index] = partner
    found, place = [Edit(n, None, n) for n in range(len(old.rules)) if n not in was.values()], -1.0
    for index, rule in enumerate(new.rules):
        place = was.get(index, place + 1 / (len(new.rules) + 1))  # a new rule follows the one that it follows now
        if index not in was or old.rules[was[index]] != rule:
            found.append(Edit(was.get(index), index, place))
    return found


def edited(old: Rules, new: Rules, chosen: Sequence[Edit]) -> Rules:
    """The old team with only these of the new one's changes."""
    placed = [(float(n), rule) for n, rule in enumerate(old.rules) if all(edit.old != n for edit in chosen)]
    placed += [(edit.place, new.rules[edit.new]) for edit in chosen if edit.new is not None]
    return old._replace(rules=tuple(rule for _, rule in sorted(placed, key=lambda entry: entry[0])))


def changes(old: RuleSet, new: RuleSet, arena: Arena, chosen: Sequence[Edit] | None = None) -> Changes:
    """Roles go by number, since their names may differ from one team to the other."""
    before, after = (
        {n: words for group in grouped_sentences(team, arena, {}).values() for n, words in group.items()}
        for team in (old, new)
    )
    found = edits(old.genome(), new.genome()) if chosen is None else chosen
    return Changes(
        [after[now] for was, now, _ in found if was is None and now is not None],
        [before[was] for was, now, _ in found if now is None and was is not None],
        [(before[was], after[now]) for was, now, _ in found if was is not None and now is not None],
        len(new.rules) - sum(edit.new is not None for edit in found),
    )


def _shape(rule: Rule) -> object:
    """A rule without its numbers. A distance of 0 is no number: it means held, or unseen."""
    numeric = {*OBSTACLE_SLOTS, *GAUGE_SLOTS}
    tests = [
        test if slot not in numeric or test is None else "zero" if test in (0, (0, 0)) else "number"
        for slot, test in enumerate(rule.tests)
    ]
    return tests, rule.actions, rule.toward, rule.turn, rule.pass_to, rule.aim


def _job(rule: Rule) -> object:
    return rule.roles, rule.tests[TEAM_BALL], rule.actions, rule.toward, rule.turn, rule.pass_to, rule.aim
