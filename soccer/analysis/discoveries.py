"""A run's biggest jumps in strength, and the change that carries each: the earlier team plays with and without it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from soccer.analysis.field import FEWEST, Field, gain
from soccer.analysis.footage import THEM, US, Footage
from soccer.analysis.paragraph import Figure, contrasts
from soccer.analysis.rule_changes import Changes, Edit, changes, edited, edits
from soccer.analysis.scouting import Scouting, describe, figures_of
from soccer.analysis.situations import rule_roles, whose
from soccer.game.vocabulary import CARRY, PASS, SHOOT, TICKS_PER_SECOND
from soccer.matches.replay import Replay
from soccer.runs.benchmark import Benchmark
from soccer.teams.program import Entrant, TeamFile
from soccer.teams.rules.logic import cases
from soccer.teams.rules.matcher import Rules
from soccer.teams.rules.rule import Rule
from soccer.teams.rules.text.gist import differences, gist

_MOST = 5
_HEAT, _FINAL, _WATCHED = 320, 1280, 64  # games of each candidate; of the one chosen; for its figures and clips
_SINGLES = 7  # of the best groups' changes, tried alone
_TOLD = 2  # changes: more are summed up
_ENOUGH = 0.6  # of a group's gain: one rule that brings this much stands for it
_ON_THE_BALL = SHOOT | PASS | CARRY
_CLIP_TICKS = 20 * TICKS_PER_SECOND


class Milestone(NamedTuple):
    team: TeamFile
    generation: int
    matches: int  # when it became the champion
    result: Benchmark


@dataclass(frozen=True)
class Change:
    """The earlier team's scores without it and with it."""

    sentences: list[str]
    rules: Changes
    before: Benchmark
    after: Benchmark

    @property
    def worth(self) -> tuple[float, float]:
        return gain(self.before, self.after)

    @property
    def pays(self) -> bool:
        return self.worth[0] > self.worth[1]


@dataclass(frozen=True)
class Discovery:
    """Unless a change clearly pays alone, the figures and clips are of the two teams whole."""

    earlier: Milestone
    later: Milestone
    all_changes: Changes | None  # None for nets
    best: Change | None
    on_the_pitch: list[tuple[Figure, Figure]]
    clips: list[Replay]  # before and after, or none


def discoveries(milestones: Sequence[Milestone], yardstick: Field, field: Field, effort: float) -> list[Discovery]:
    """In the order of the run. A jump is a clear gain on the milestone that ended the last."""
    jumps, base = [], milestones[0]
    for milestone in milestones[1:]:
        size, margin = gain(base.result, milestone.result)
        if size > margin:
            jumps.append((size, base, milestone))
            base = milestone
    biggest = sorted(sorted(jumps, key=lambda jump: -jump[0])[:_MOST], key=lambda jump: jump[2].generation)
    return [_discovery(earlier, later, yardstick, field, effort) for _, earlier, later in biggest]


def _discovery(earlier: Milestone, later: Milestone, yardstick: Field, field: Field, effort: float) -> Discovery:
    old, new, watched = earlier.team.rule_set, later.team.rule_set, field.affordable(_WATCHED * effort)
    scouted = describe(earlier.team, field.track(earlier.team, watched), earlier.result, field)
    improved: Entrant = later.team
    best = None
    if old and new and old.team_size in (None, new.team_size):
        was, now = old.genome(), new.genome()
        if chosen := _best_change(was, now, yardstick, yardstick.affordable(_HEAT * effort)):
            games, said = yardstick.affordable(_FINAL * effort, FEWEST), _sentences(chosen, was, now, scouted)
            scores = yardstick.scores([was, edited(was, now, chosen)], games, "worth")  # on seeds that chose nothing
            best = Change(said, changes(old, new, field.arena, chosen), *scores)
            improved = edited(was, now, chosen) if best.pays else improved
    seen = field.track(improved, watched)
    differing = [pair for pair in contrasts(scouted.figures, figures_of(seen, field)) if pair[0].trait.high]
    whole = changes(old, new, field.arena) if old and new else None
    return Discovery(earlier, later, whole, best, differing[:3], _clips(scouted.seen, seen))


def _best_change(old: Rules, new: Rules, field: Field, games: int) -> list[Edit]:
    """One role's changes often need one another, so they are tried together first, as are those to play on the ball."""
    groups: dict[object, list[Edit]] = {}
    for edit in edits(old, new):
        rule = _rule(edit, old, new)
        groups.setdefault(rule.roles or bool(rule.actions & _ON_THE_BALL), []).append(edit)

    def raced(candidates: list[list[Edit]], purpose: str) -> list[tuple[float, list[Edit]]]:
        results = field.scores([edited(old, new, chosen) for chosen in candidates], games, purpose)
        return sorted(zip((r.score for r in results), candidates, strict=True), key=lambda entry: -entry[0])

    leaders = [group for _, group in raced(list(groups.values()), "groups")[:2]]
    singles = [[edit] for group in leaders if len(group) > 1 for edit in group][:_SINGLES]
    final = raced([[], *leaders, *singles], "singles")
    base, (best, group) = next(s for s, chosen in final if not chosen), next((e for e in final if e[1]), final[0])
    return next((one for score, one in final if len(one) == 1 and score - base >= _ENOUGH * (best - base)), group)


def _rule(edit: Edit, old: Rules, new: Rules) -> Rule:
    return old.rules[edit.old or 0] if edit.new is None else new.rules[edit.new]


def _sentences(chosen: list[Edit], old: Rules, new: Rules, scouted: Scouting) -> list[str]:
    if len(chosen) <= _TOLD:
        return [_told(edit, old, new, scouted) for edit in chosen]
    rule, count = _rule(chosen[0], old, new), len(chosen)
    part = "part to play" if rule.roles else f"way to play {'on' if rule.actions & _ON_THE_BALL else 'off'} the ball"
    return [f"{whose(rule, rule_roles(old, scouted.roles))}: a new {part}. It takes changes to {count} rules."]


def _told(edit: Edit, old: Rules, new: Rules, scouted: Scouting) -> str:
    arena = scouted.seen.arena
    rule = _rule(edit, old, new)
    holding = {case.holds for case in cases(rule, new.sensor_range)}
    holding = holding if rule.actions & _ON_THE_BALL else holding - {True} or holding
    words = gist(rule, new.sensor_range, arena, whose(rule, rule_roles(old, scouted.roles)), holding)
    if edit.old is None or edit.new is None:
        return f"{words}. This rule is {'new' if edit.old is None else 'dropped'}."
    moved = list(differences(old.rules[edit.old], rule, new.sensor_range, arena)) or ["Its numbers move a little"]
    return f"{'. '.join([words, *moved])}."


def _clips(before: Footage, after: Footage) -> list[Replay]:
    """Up to the first goal, of the fixture in which it best turns from one against to one for, and soonest."""

    def opening(seen: Footage, match: int) -> tuple[int, int]:
        """Who scores first, as 1, 0 or -1, and when."""
        goals = seen.goals[(seen.goals["match"] == match) & (seen.goals["tick"] <= _CLIP_TICKS)]
        return ({US: 1, THEM: -1}[goals[0]["side"]], int(goals[0]["tick"])) if len(goals) else (0, _CLIP_TICKS)

    pairs = [(opening(before, match), opening(after, match)) for match in range(len(before.games))]
    turn, _, match = max((new[0] - old[0], -old[1] - new[1], n) for n, (old, new) in enumerate(pairs))
    clips = [
        seen.clip(match, 0, tick) for seen, (_, tick) in zip((before, after), pairs[match], strict=True) if turn > 0
    ]
    named = zip(clips, ("before", "after"), strict=False)
    return [replace(clip, names=(name, clip.names[1])) for clip, name in named if clip and all(clips)]
