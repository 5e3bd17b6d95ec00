"""Advice that was played: small edits race on shared seeds, and the best are confirmed on fresh ones.

show/web/advice.js runs the same race in the studio, from the same table.
"""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

import numpy as np

from soccer.analysis.diagnosis import MOST_GAMES
from soccer.contests.results import paired_gain
from soccer.formats import limits
from soccer.game.arena import Arena
from soccer.jit import Array
from soccer.runs.evaluator import THREAT, MatchEvaluator
from soccer.search.rules.edits import EDITS
from soccer.search.rules.tweaks import FREE, Stock, Tweak, job_of
from soccer.search.scheduler import Matches, Results
from soccer.teams.program import Entrant
from soccer.teams.rules.matcher import Rules
from soccer.teams.rules.schema import RuleSet
from soccer.teams.rules.text.outline import grouped_sentences, name_roles
from soccer.workers.fixtures import series
from soccer.workers.pool import Workers


class Race(NamedTuple):
    rounds: tuple[tuple[int, int], ...] = (20, 16), (8, 32), (3, 64)  # of a heat: edits, and more games for each
    laps: tuple[int, ...] = 1, 4  # through all the edits, until one has an offer: times the games of a round
    looks: tuple[int, ...] = 192, 384, 576, 768  # fresh games, after which an edit is confirmed, dropped or played on
    sure: float = 1.0  # times its 95% margin: the gain in fitness that confirms an edit
    hopeful: float = 0.2  # and the gain, for each look so far, that keeps it in play
    on_ball: float = 2.5  # times as early are edits to play with the ball tried, since that decides matches
    offers: int = 3
    games: int = 30_000  # after which the studio starts no heat
    threat: float = THREAT


RACE = Race()
_EFFORT = 100  # the games that advice may play, for each that the user gives a rule


@dataclass(frozen=True)
class Offer:
    edit: str  # its kind, in the table of edits
    rule: int  # that it changes, or goes above
    sentence: str
    gain: float  # in score, in games that had no part in choosing it
    margin: float  # the gain's 95% interval reaches this far either way
    games: int
    rules: list[dict[str, Any]]  # all of the team's, after it


@dataclass(frozen=True)
class Advice:
    tried: int
    games: int
    offers: list[Offer]  # the best first


def small_edits(team: Rules, arena: Arena) -> Iterator[tuple[str, Tweak]]:
    """Each with its kind. No two give the same team."""
    seen, stock = {team}, Stock.of(arena)
    for kind, edit in EDITS.items():
        for tweak in edit.listed(team, stock) if edit.listed else ():
            if (edited := tweak.of(team)) not in seen and len(edited.rules) <= limits.RULES:
                seen.add(edited)
                yield kind, tweak


def advise(team: RuleSet, opponent: Entrant, arena: Arena, workers: Workers, games: int, seed: int) -> Advice:
    whole, rng = team.genome(), Random(seed)
    table = _Table(whole, opponent, MatchEvaluator(workers, arena), seed)

    def urgency(entry: tuple[str, Tweak]) -> float:
        kind, tweak = entry
        on_ball = job_of(tweak.rule or whole.rules[tweak.place]) != FREE
        return EDITS[kind].in_advice * (RACE.on_ball if on_ball else 1) * (0.5 + rng.random())

    edits, size, tried = sorted(small_edits(whole, arena), key=urgency, reverse=True), RACE.rounds[0][0], 0
    best: dict[tuple[str, int | None], Offer] = {}  # one of a kind for each rule, so that the offers differ
    for lap, first in itertools.product(range(len(RACE.laps)), range(0, len(edits), size)):
        if table.evaluator.matches >= _EFFORT * games or (best and lap and not first):
            break
        heat = {tweak.of(whole): (kind, tweak) for kind, tweak in edits[first : first + size]}
        tried = max(tried, first + len(heat))
        for edited in table.confirmed(table.finalists(list(heat), lap)):
            (kind, tweak), (gain, margin) = heat[edited], table.gain(edited)
            if gain > max(margin, rival.gain if (rival := best.get((kind, tweak.old))) else 0):
                after = RuleSet.of(edited, team.name)
                rule, words = tweak.place if tweak.old is None else tweak.old, _worded(team, after, tweak, arena)
                best[kind, tweak.old] = Offer(kind, rule, words, gain, margin, MOST_GAMES, _spelt(after))
    return Advice(tried, table.evaluator.matches, sorted(best.values(), key=lambda offer: -offer.gain)[: RACE.offers])


def _stretches(first: int, counts: Sequence[int]) -> list[range]:
    return [range(*ends) for ends in itertools.pairwise(itertools.accumulate(counts, initial=first))]


class _Table:
    """Plays edits beside the team, whose own games are played only once."""

    def __init__(self, team: Rules, opponent: Entrant, evaluator: MatchEvaluator, seed: int) -> None:
        self.team, self.opponent, self.evaluator, self.seed = team, opponent, evaluator, seed
        self._played: dict[tuple[Rules, range], Array] = {}

    def _results(self, teams: Sequence[Rules], stretches: Sequence[range]) -> Array:
        """By team, with the unedited one first; by fitness or score; and by game."""
        teams = [self.team, *teams]
        for games in stretches:
            if new := [team for team in teams if (team, games) not in self._played]:
                rows = np.array([series(index, 0, self.seed, games, True) for index in range(len(new))])
                [found] = self.evaluator([Matches(new, [self.opponent], rows)])
                assert isinstance(found, Results)
                self._played |= {(team, games): np.array([part[n] for part in found]) for n, team in enumerate(new)}
        return np.array([np.hstack([self._played[team, games] for games in stretches]) for team in teams])

    def finalists(self, running: list[Rules], lap: int) -> list[Rules]:
        """Successive halving. An edit that changes no game drops out at once."""
        counts = [times * games for times in RACE.laps for _, games in RACE.rounds]
        stretches = _stretches(MOST_GAMES + RACE.looks[-1], counts)[lap * len(RACE.rounds) :]
        for rounds, (size, _) in enumerate(RACE.rounds, 1):
            own, *others = self._results(running := running[:size], stretches[:rounds])[:, 0].mean(axis=1).tolist()
            gains = {team: fitness - own for team, fitness in zip(running, others, strict=True)}
            running = sorted((team for team in running if gains[team]), key=gains.__getitem__, reverse=True)
        return running

    def confirmed(self, running: list[Rules]) -> Iterator[Rules]:
        stretches = _stretches(MOST_GAMES, np.diff([0, *RACE.looks]).tolist())
        for look in range(1, len(stretches) + 1):
            if not running:
                return
            own, *others = self._results(running, stretches[:look])
            judged, running = zip(running, others, strict=True), []
            for team, results in judged:
                gain, margin = paired_gain(results[0] - own[0])
                if gain > RACE.sure * margin:
                    yield team
                elif gain > RACE.hopeful * look * margin:
                    running.append(team)

    def gain(self, team: Rules) -> tuple[float, float]:
        """In score, with its margin, on the first games of the series, which the race leaves out."""
        own, edited = self._results([team], [range(MOST_GAMES)])[:, 1]
        return paired_gain(edited - own)


def _spelt(team: RuleSet) -> list[dict[str, Any]]:
    return [rule.model_dump(mode="json", exclude_none=True) for rule in team.rules]


def _worded(before: RuleSet, after: RuleSet, tweak: Tweak, arena: Arena) -> str:
    names = name_roles(before.genome(), arena)
    old, new = (
        {n: words for group in grouped_sentences(team, arena, names).values() for n, words in group.items()}
        for team in (before, after)
    )
    if tweak.old is None:
        where = f"above rule {tweak.place}" if tweak.place < len(old) else "at the end"
        return f"Add a rule {where}: {new[tweak.place]}"
    if tweak.rule is None:
        return f"Delete rule {tweak.old}."
    if tweak.place != tweak.old:
        return f"Move rule {tweak.old} above rule {tweak.place}."
    if new[tweak.old] != old[tweak.old]:
        return f"Change rule {tweak.old} to: {new[tweak.old]}"
    was, now = (_spelt(team)[tweak.old] for team in (before, after))  # a change too fine for a sentence
    changed = (f"{key} to {now.get(key, 'any')}" for key in was | now if was.get(key) != now.get(key))
    return f"In rule {tweak.old}, set {', '.join(changed)}."
