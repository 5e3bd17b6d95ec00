"""One line of descent: the genetic algorithm founds it, and then a strategy tunes it and tries changes of structure."""

from dataclasses import dataclass, field, replace
from random import Random
from typing import NamedTuple, Self

import numpy as np

from soccer.search.interfaces import Genome, Representation
from soccer.search.population import Breeding, Population
from soccer.search.racing import Mixture, race, sample
from soccer.search.scheduler import Search
from soccer.search.strategy import Strategy

_FOUNDING, _FOUNDING_BLANK = 4, 10  # generations of the GA
_MOST_TRIALS, _PAIRS_A_TRIAL = 8, 4
_RECENT = 0.1  # the weight of a pair of samples in a win rate


class Effort(NamedTuple):
    """The size of a generation of tuning."""

    pairs: int
    games: int
    rate: float  # in steps
    begins_trials: bool = False
    ends_trials: bool = False


@dataclass(frozen=True)
class Lineage:
    family: int  # its teams in the archive have this too
    is_blank: bool = False  # it draws on no patterns
    is_given: bool = False  # it began with a team, which may lack whole rules
    team: Genome = None  # as it last joined the archive
    strategy: Strategy | None = None  # None while it is being founded
    population: Population = field(default_factory=Population)  # of the GA that founds it
    age: int = 0  # generations
    matches: int = 0  # of tuning
    lag: float = 0.0  # behind the champion at the last challenge, in standard deviations of one match's fitness
    win_rates: tuple[float, ...] = ()  # its recent score against each of its opponents
    fitness: tuple[float, ...] = ()  # of its last generation, best first

    def starting_from(self, team: Genome, representation: Representation) -> Self:
        return replace(self, team=team, strategy=Strategy.of(team, representation), population=Population())

    def adopting(self, team: Genome, representation: Representation) -> Self:
        return replace(self, team=team, strategy=self.strategy and self.strategy.adopting(team, representation))

    def best(self, representation: Representation) -> Genome:
        return self.strategy.team(representation) if self.strategy else self.population.members[0]

    def step(
        self, representation: Representation, breeding: Breeding, opponents: Mixture, effort: Effort, rng: Random
    ) -> Search[Self]:
        if self.is_blank:
            representation = representation.without_patterns()
        if self.strategy is None:
            return (yield from self._bred(representation, breeding, opponents, rng))
        strategy = self.strategy
        if effort.begins_trials and representation.most_parts:
            strategy = yield from _with_trials(strategy, representation, breeding, opponents, effort, rng)
        strategy, met, results = yield from strategy.step(representation, opponents, *effort[:3], rng)
        strategy = strategy.concluded(representation) if effort.ends_trials else strategy
        rates = list(self.win_rates)
        for opponent, score in zip(met, results.scores.mean(axis=(0, 2)).tolist(), strict=True):
            rates[opponent] = round(rates[opponent] + _RECENT * (score - rates[opponent]), 6)
        fitness = tuple(sorted(results.fitness.mean(axis=2).ravel().tolist(), reverse=True))
        counts = {"age": self.age + 1, "matches": self.matches + results.scores.size}
        return replace(self, strategy=strategy, win_rates=tuple(rates), fitness=fitness, **counts)  # type: ignore[arg-type]

    def _bred(
        self, representation: Representation, breeding: Breeding, opponents: Mixture, rng: Random
    ) -> Search[Self]:
        readings = yield from sample(representation, self.population.members[:1], opponents, rng)
        candidates = self.population.candidates(representation, breeding, rng, readings)
        ranked = yield from race(candidates, representation.penalties(candidates), opponents, breeding.games, rng)
        bred = replace(self, population=ranked, age=self.age + 1, fitness=tuple(ranked.scores))
        if bred.age < (_FOUNDING_BLANK if self.is_blank else _FOUNDING):
            return bred
        return replace(bred, strategy=Strategy.of(ranked.members[0], representation), population=Population())


def _with_trials(
    strategy: Strategy,
    representation: Representation,
    breeding: Breeding,
    opponents: Mixture,
    effort: Effort,
    rng: Random,
) -> Search[Strategy]:
    """A race among mutants weeds out those that do great harm, which would drown the gradient. The best go on trial."""
    team, most = strategy.team(representation), min(effort.pairs // _PAIRS_A_TRIAL, _MOST_TRIALS)
    if len(strategy.trials) >= most:
        return strategy
    readings = yield from sample(representation, [team], opponents, rng)
    mutants = [representation.restructured(team, rng, readings) for _ in range(min(effort.pairs, breeding.population))]
    ranked = yield from race(mutants, np.zeros(len(mutants)), opponents, 2 * breeding.games, rng)
    for mutant in ranked.members[: len(mutants) // 4 + 1]:
        strategy = strategy.trying(mutant, representation) if len(strategy.trials) < most else strategy
    return strategy
