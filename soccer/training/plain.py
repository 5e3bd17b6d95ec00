"""The plain genetic algorithm, which is the baseline: all candidates play the same games against fixed opponents."""

from dataclasses import replace

from soccer.contests.fixtures import play_fixtures, series
from soccer.contests.results import scores
from soccer.genetics.population import Population
from soccer.training.brains import Genome
from soccer.training.standing import Method, Standing, points


class Plain(Method):
    def step(self, standing: Standing) -> Standing:
        rng = self.rng(standing)
        candidates = standing.population.ask(self.brain, self.settings.breeding(), rng)
        pairs = range(standing.generation * self.games // 2, (standing.generation + 1) * self.games // 2)
        schedule = [(len(candidates) + pair % len(self.opponents), rng.getrandbits(62)) for pair in pairs]
        fixtures = [
            fixture
            for candidate in range(len(candidates))
            for opponent, seed in schedule
            for fixture in series(candidate, opponent, seed, range(2))
        ]
        goals = play_fixtures(self.workers, self.arena, [*candidates, *self.opponents], fixtures)
        goals = goals.reshape(len(candidates), self.games, 2)
        fitness = points(goals).mean(axis=1) - self.handicaps(candidates)
        population: Population[Genome] = Population()
        population.tell(candidates, fitness.tolist())
        best, generation = population.members[0], standing.generation + 1
        return replace(
            standing,
            generation=generation,
            matches=standing.matches + len(fixtures),
            population=population,
            champion=best,
            crowned=standing.crowned if best == standing.champion else generation,
            champion_score=float(scores(goals[fitness.argmax()]).mean()),
        )
