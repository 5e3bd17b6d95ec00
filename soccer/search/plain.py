"""The plain genetic algorithm, which is the baseline: all candidates play the same games against fixed opponents."""

from dataclasses import replace
from random import Random
from typing import Any

from soccer.jit import match_seed
from soccer.search.interfaces import Context
from soccer.search.method import Method, State
from soccer.search.population import Breeding, Population


class Plain(Method[Breeding, State]):
    @staticmethod
    def defaults(brain: str, population: int | None) -> dict[str, Any]:
        return {"population": 60, "parents": population or 60, "tournament_size": 4, "games": 12}

    def step(self, state: State, rng: Random) -> State:
        candidates = state.population.candidates(self.representation, self.settings, rng, Context())
        pairs = range(state.generation * self.settings.games // 2, (state.generation + 1) * self.settings.games // 2)
        pairings = [(pair % len(self.opponents), match_seed(rng.getrandbits(62), 0)) for pair in pairs]
        results = self.evaluator.play(candidates, self.opponents, pairings)
        fitness = results.fitness.reshape(len(candidates), -1).mean(axis=1)
        fitness -= self.representation.penalties(candidates, Context())
        population, score = Population.ranked(candidates, fitness.tolist()), results.scores[fitness.argmax()].mean()
        best = population.members[0]
        champion = (
            state.champion if state.generation and best == state.population.members[0] else self.tidied(best, rng)
        )
        return replace(state, population=population, champion=champion, champion_score=float(score))
