"""The plain genetic algorithm, which is the baseline: all candidates play the same games against fixed opponents."""

from dataclasses import replace
from random import Random
from typing import Any

from soccer.search.method import Method, State
from soccer.search.population import Breeding, Population
from soccer.search.racing import Mixture, fixtures, for_each
from soccer.search.scheduler import Search, play


class Plain(Method[Breeding, State]):
    @staticmethod
    def defaults(brain: str, population: int | None) -> dict[str, Any]:
        return {"population": 60, "parents": population or 60, "tournament_size": 4, "games": 12}

    def step(self, state: State, rng: Random) -> Search[State]:
        candidates = state.population.candidates(self.representation, self.settings, rng, None)
        blocks = range(state.generation * self.settings.games // 2, (state.generation + 1) * self.settings.games // 2)
        shared = fixtures([block % len(self.opponents) for block in blocks for _ in range(2)], 1, rng)
        results = yield from play(candidates, self.opponents, for_each(len(candidates), shared))
        fitness = results.fitness.mean(axis=1)
        fitness -= self.representation.penalties(candidates)
        population, score = Population.ranked(candidates, fitness.tolist()), results.scores[fitness.argmax()].mean()
        best = population.members[0]
        even = Mixture(self.opponents, [1.0] * len(self.opponents))
        stays = state.champion is not None and [best] == state.population.members[:1]
        champion = state.champion if stays else (yield from self.tidied(best, even, rng))
        return replace(state, population=population, champion=champion, champion_score=float(score))
