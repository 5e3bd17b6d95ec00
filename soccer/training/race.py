"""Spending matches where they decide something: races among candidates, and the trial for the title."""

import math
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from soccer.base.arena import Arena
from soccer.base.records import Array
from soccer.contests.fixtures import Fixture, play_fixtures
from soccer.contests.results import scores
from soccer.contests.workers import Workers
from soccer.matches.match import Entrant
from soccer.training.standing import points

_ROUNDS = 3
_TRIAL_ROUNDS = (4, 8, 16, 32)  # games each, as multiples of a play-off's first round
_CLEAR_LEAD, _NARROW_LEAD = 3.0, 1.3  # standard errors: to win a trial early, and after its last round


class Field(NamedTuple):
    """Opponents, and their shares of the games in proportion."""

    opponents: Sequence[Entrant]
    weights: Sequence[float]

    def joined_by(self, opponent: Entrant, share: float) -> "Field":
        return Field([*self.opponents, opponent], [*self.weights, sum(self.weights) * share / (1 - share)])

    def draw(self, count: int, rng: Random) -> list[int]:
        """Evenly spaced draws give each opponent close to its share."""
        edges = np.cumsum(self.weights)
        return list(np.searchsorted(edges, (np.arange(count) + rng.random()) / count * edges[-1]).tolist())


class Race:
    """Candidates meet the same opponents on the same seeds. After each round the weaker half drops out.

    `byes` are candidates that the first cut spares: a few games cannot outweigh a whole race.
    """

    def __init__(self, candidates: Sequence[Entrant], handicaps: Array, field: Field, byes: Sequence[int] = ()) -> None:
        self.candidates, self.field, self._byes = candidates, field, byes
        self.running = list(range(len(candidates)))
        self._dropped: list[int] = []  # worst first
        self._handicaps, self._fitness = handicaps, np.zeros(len(candidates))
        self._points = np.zeros((len(candidates), 0))  # by candidate and pair of games

    def record(self, goals: Array) -> None:
        """A round's goals, by running candidate, pair and game."""
        earned = np.zeros((len(self.candidates), goals.shape[1]))
        earned[self.running] = points(goals).mean(axis=2) - self._handicaps[self.running, None]
        self._points = np.concatenate([self._points, earned], axis=1)
        self._fitness[self.running] = self._points[self.running].mean(axis=1)

    def lead(self) -> Array:
        """The first candidate's over the second, in each pair of games."""
        lead: Array = self._points[0] - self._points[1]
        return lead

    def halve(self) -> None:
        spared, keep = () if self._dropped else self._byes, math.ceil(len(self.running) / 2)
        ranked = sorted(self.running, key=lambda c: (c in spared, self._fitness[c]), reverse=True)
        self.running, self._dropped = ranked[:keep], self._dropped + ranked[keep:][::-1]

    def ranking(self) -> tuple[list[Entrant], list[float]]:
        """Best first. One that dropped out never scores above one that outlasted it."""
        order = sorted(self.running, key=self._fitness.item, reverse=True) + self._dropped[::-1]
        return [self.candidates[candidate] for candidate in order], np.minimum.accumulate(self._fitness[order]).tolist()


class Steward:
    """Plays the matches of one generation, and counts them."""

    def __init__(self, workers: Workers, arena: Arena, rng: Random) -> None:
        self._workers, self._arena, self._rng = workers, arena, rng
        self.matches = 0

    def run(self, race: Race, games: int) -> None:
        for number in range(_ROUNDS):
            if number:
                race.halve()
            self._play_round(race, games * 2**number)

    def first_beats_second(self, trial: Race, games: int) -> bool:
        """Play two candidates on fresh seeds for as long as the first is ahead but not clearly so."""
        for multiple in _TRIAL_ROUNDS:
            self._play_round(trial, games * multiple)
            lead = trial.lead()
            error = lead.std(ddof=1) / math.sqrt(len(lead))
            if lead.mean() <= 0 or lead.mean() > _CLEAR_LEAD * error:
                break
        return bool(lead.mean() > _NARROW_LEAD * error)

    def scores(self, team: Entrant, opponents: Sequence[Entrant], games: int) -> Array:
        """Against each opponent."""
        met = [opponent for opponent in range(len(opponents)) for _ in range(games // 2)]
        means: Array = scores(self._play([team], opponents, met)).reshape(len(opponents), games).mean(axis=1)
        return means

    def _play_round(self, race: Race, games: int) -> None:
        teams = [race.candidates[candidate] for candidate in race.running]
        race.record(self._play(teams, race.field.opponents, race.field.draw(games // 2, self._rng)))

    def _play(self, teams: Sequence[Entrant], opponents: Sequence[Entrant], met: list[int]) -> Array:
        """Goals by team, pair and game. Each team plays a pair of games, home and away, with each opponent in `met`."""
        schedule = [(len(teams) + opponent, self._rng.getrandbits(62)) for opponent in met]
        fixtures = [
            Fixture(team, opponent, seed, side)
            for team in range(len(teams))
            for opponent, seed in schedule
            for side in (0, 1)
        ]
        self.matches += len(fixtures)
        goals = play_fixtures(self._workers, self._arena, [*teams, *opponents], fixtures)
        return goals.reshape(len(teams), len(met), 2, 2)
