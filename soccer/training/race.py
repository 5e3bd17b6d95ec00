"""Spending matches where they decide something: races among candidates, and the trial for the title."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

import numpy as np

from soccer.base.arena import Arena
from soccer.base.records import Array
from soccer.contests.fixtures import Fixture, play_fixtures
from soccer.contests.results import scores
from soccer.contests.workers import Workers
from soccer.matches.match import Entrant
from soccer.training.standing import points

ROUNDS = 3
_TRIAL_ROUNDS = (4, 8, 16)  # games each, as multiples of a play-off's first round
_CLEAR_LEAD, _NARROW_LEAD = 2.0, 0.7  # standard errors: to win a trial early, and after its last round


@dataclass
class Race:
    """Candidates meet the same opponents on the same seeds. After each round the weaker half drops out."""

    candidates: Sequence[Entrant]
    handicaps: Array
    opponents: Sequence[Entrant]
    weights: Sequence[float]
    byes: Sequence[int] = ()  # candidates that the first cut spares: a few games cannot outweigh a whole race
    running: list[int] = field(init=False)
    met: list[int] = field(default_factory=list)  # the opponent of each pair of games
    goals: list[list[Array]] = field(init=False)  # by candidate and round
    dropped: list[int] = field(default_factory=list)  # worst first

    def __post_init__(self) -> None:
        self.running = list(range(len(self.candidates)))
        self.goals = [[] for _ in self.candidates]

    def schedule(self, games: int, rng: Random) -> list[tuple[int, int]]:
        """(opponent, seed) for each pair of games. Evenly spaced draws give each opponent close to its share."""
        pairs, edges = games // 2, np.cumsum(self.weights)
        drawn = np.searchsorted(edges, (np.arange(pairs) + rng.random()) / pairs * edges[-1]).tolist()
        self.met += drawn
        return [(opponent, rng.getrandbits(62)) for opponent in drawn]

    def pair_points(self, candidate: int) -> Array:
        earned: Array = points(np.concatenate(self.goals[candidate])).reshape(-1, 2).mean(axis=1)
        return earned - float(self.handicaps[candidate])

    def fitness(self, candidate: int) -> float:
        return float(self.pair_points(candidate).mean())

    def cut(self, keep: int) -> None:
        ranked = sorted(
            self.running, key=lambda c: (not self.dropped and c in self.byes, self.fitness(c)), reverse=True
        )
        self.running, self.dropped = ranked[:keep], self.dropped + ranked[keep:][::-1]

    def ranking(self) -> tuple[list[Entrant], list[float]]:
        """Best first. One that dropped out never scores above one that outlasted it."""
        order = sorted(self.running, key=self.fitness, reverse=True) + self.dropped[::-1]
        fitness = np.minimum.accumulate([self.fitness(candidate) for candidate in order])
        return [self.candidates[candidate] for candidate in order], fitness.tolist()

    def results(self, candidates: Sequence[int]) -> tuple[Array, Array]:
        """Total score and pairs played against each opponent, by candidates that played every round."""
        total = sum(scores(np.concatenate(self.goals[c])).reshape(-1, 2).mean(axis=1) for c in candidates)
        count = len(self.opponents)
        return np.bincount(self.met, total, count), np.bincount(self.met, minlength=count) * len(candidates)


class Steward:
    """Plays the rounds of one generation, and counts the matches."""

    def __init__(self, workers: Workers, arena: Arena, rng: Random) -> None:
        self._workers, self._arena, self._rng = workers, arena, rng
        self.matches = 0

    def play_round(self, races: Sequence[Race], games: int) -> None:
        teams: list[Entrant] = []
        fixtures: list[Fixture] = []
        for race in races:
            first, schedule = len(teams), race.schedule(games, self._rng)
            teams += [*race.candidates, *race.opponents]
            fixtures += [
                Fixture(first + candidate, first + len(race.candidates) + opponent, seed, side)
                for candidate in race.running
                for opponent, seed in schedule
                for side in (0, 1)
            ]
        self.matches += len(fixtures)
        goals = iter(play_fixtures(self._workers, self._arena, teams, fixtures).reshape(-1, games, 2))
        for race in races:
            for candidate in race.running:
                race.goals[candidate].append(next(goals))

    def run(self, races: Sequence[Race], games: int) -> None:
        """Races run side by side, which gives the workers larger batches."""
        for number in range(ROUNDS):
            for race in races if number else ():
                race.cut(math.ceil(len(race.running) / 2))
            self.play_round(races, games * 2**number)

    def first_beats_second(self, trial: Race, games: int) -> bool:
        """Play two candidates on fresh seeds for as long as the first is ahead but not clearly so."""
        for multiple in _TRIAL_ROUNDS:
            self.play_round([trial], games * multiple)
            lead = trial.pair_points(0) - trial.pair_points(1)
            error = lead.std(ddof=1) / math.sqrt(len(lead))
            if lead.mean() <= 0 or lead.mean() > _CLEAR_LEAD * error:
                break
        return bool(lead.mean() > _NARROW_LEAD * error)
