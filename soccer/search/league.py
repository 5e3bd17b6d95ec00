"""The league, which is PSRO: solve the archive's table, breed a response to that mixture, and add it to the table.

The main population breeds for as long as its responses gain. Then exploiters start afresh, and breed for as long as
theirs do.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from soccer.formats.fields import AS_WHOLE
from soccer.search.archive import Archive, Member
from soccer.search.interfaces import Context, Genome
from soccer.search.method import Method, State
from soccer.search.population import Breeding, Population
from soccer.search.racing import Mixture, race

_EPOCH = 8  # generations of the main population between responses
_FIRST_EPOCHS, _MOST_EPOCHS = 10, 5  # of the main population before any exploiters; of anyone in a row after that
_GAIN = 0.04  # in score: less is no progress
_MOST_EFFORT = 3  # times the games, as gains shrink: with fewer, luck undoes what selection does
_FIXED_SHARE, _EVEN_SHARE, _TARGET_SHARE = 0.25, 0.3, 0.4  # of games: at least; of the archive's; of exploiters'
_LOGGED = 400  # epochs
_PLAYBOOK_TEAMS, _PLAYBOOK_WEIGHT = 6, 0.05  # at most; at least


class LeagueSettings(Breeding):
    hall_of_fame: Annotated[int, Field(ge=0, le=100), AS_WHOLE] = 48
    challenger_generations: Annotated[int, Field(ge=0, le=100_000), AS_WHOLE] = 24


@dataclass(frozen=True)
class Epoch:
    """How a response did when it joined the archive."""

    generation: int
    exploiter: bool
    score: float  # against the equilibrium that it was bred against
    against_champion: float  # the one of that time
    champion_games: int
    rating: float  # of the champion after it


@dataclass(frozen=True)
class LeagueState(State):
    archive: tuple[Member, ...] = ()
    exploiters: Population = field(default_factory=Population)
    exploiting: bool = False
    age: int = 0  # generations since the population that is breeding took over
    effort: int = 1  # times the games, for the main population
    epochs: tuple[Epoch, ...] = ()  # thinned, the older the more

    @property
    def fitness(self) -> list[float]:
        return self.exploiters.scores or self.population.scores

    @property
    def rating(self) -> float | None:
        return next((member.rating for member in self.archive if member.team == self.champion), None)

    def table(self) -> Archive:
        return Archive(self.archive, len(self.archive[0].played) - len(self.archive))

    def playbook(self) -> list[tuple[Genome, float]]:
        if not (self.archive and self.archive[0].played):
            return super().playbook()
        weights = self.table().equilibrium()
        best = np.argsort(-weights, kind="stable")[:_PLAYBOOK_TEAMS]
        best = best[weights[best] >= min(_PLAYBOOK_WEIGHT, weights.max())]
        return [(self.archive[row].team, round(float(weights[row] / weights[best].sum()), 3)) for row in best]


class League(Method[LeagueSettings, LeagueState]):
    settings_type, state_type = LeagueSettings, LeagueState

    @staticmethod
    def defaults(brain: str, population: int | None) -> dict[str, Any]:
        """Exploiters need a brain that learns within their short life."""
        return {"parents": -(-(population or 128) // 4), "challenger_generations": 24 * (brain == "rules")}

    @property
    def _pairs(self) -> int:
        """The unit of all measuring: 8 pairs of games by default."""
        return max(1, self.settings.population * self.settings.games // 32)

    def step(self, state: LeagueState, rng: Random) -> LeagueState:
        archive = self._filled(Archive(state.archive, len(self.opponents)), rng)
        mixture = self._mixture(archive, state.champion, state.exploiting)
        bred = self._bred(state, archive, mixture, rng)
        main, exploiters = (state.population, bred) if state.exploiting else (bred, Population())
        state = replace(state, population=main, exploiters=exploiters, archive=archive.stored(), age=state.age + 1)
        length = self.settings.challenger_generations if state.exploiting else _EPOCH
        if state.age % max(length, 1) and state.generation not in (0, 3):  # an early champion, for those who watch
            return state
        response = self._response(bred, mixture, rng)
        return self._handed_over(self._extended(state, archive, response, rng), response)

    def replayed(self, state: LeagueState, rng: Random) -> LeagueState:
        if not state.archive:
            return state
        unplayed = [replace(member, rating=None, won=(), played=()) for member in state.archive]
        archive = self._filled(Archive(unplayed, len(self.opponents)), rng)
        best = self._champion(archive, range(len(unplayed)), rng)
        return self._crowned(state, archive, best)

    def _mixture(self, archive: Archive, champion: Genome, exploiting: bool = False) -> Mixture:
        """The fixed opponents' share grows while the champion falls short, and goes mostly to the hardest of them."""
        if not archive.members:
            return Mixture(self.opponents, [1.0] * len(self.opponents))
        row = archive.teams.index(champion)
        need = (1.05 - archive.scores[row, : archive.fixed]) ** 2
        share = min(0.9, _FIXED_SHARE + 2 * archive.shortfalls()[row]) if self.settings.hall_of_fame else 1
        weights = (1 - _EVEN_SHARE) * archive.equilibrium() + _EVEN_SHARE / len(archive.members)
        if exploiting:
            weights = (1 - _TARGET_SHARE) * weights + _TARGET_SHARE * (np.arange(len(weights)) == row)
        return Mixture([*self.opponents, *archive.teams], [*(share * need / need.sum()), *((1 - share) * weights)])

    def _bred(self, state: LeagueState, archive: Archive, mixture: Mixture, rng: Random) -> Population:
        """The next generation of whichever population is breeding."""
        settings, population = self.settings, state.exploiters if state.exploiting else state.population
        if state.exploiting and not population.members and rng.random() < 0.5:  # the others start from random teams
            start = rng.choices(archive.teams, archive.equilibrium().tolist())[0]
            context = Context(self.sample([start], mixture, rng))
            population = Population(self.representation.perturb(start, [], settings.population, rng, context))
        age = state.age if state.exploiting else state.generation
        context = Context(self.sample(population.members, mixture, rng), age)
        candidates = population.candidates(self.representation, settings, rng, context)
        proven = population.members[: settings.survivors] if population.scores else []
        if proven and not state.exploiting:
            proven.append(state.champion)  # so that a drifting population can find its way back
            candidates += [] if state.champion in candidates else [state.champion]
        games = settings.games * (1 if state.exploiting else state.effort)
        penalties = self.representation.penalties(candidates, Context() if self.evaluator.has_own_fitness else context)
        byes = [candidates.index(team) for team in proven]
        return race(self.evaluator, candidates, penalties, mixture, games, rng, byes)

    def _response(self, population: Population, mixture: Mixture, rng: Random) -> Genome:
        """The leaders race again, for longer: the first of a short race was picked for luck as well as strength."""
        leaders = population.members[: max(2, len(population.members) // 8)]
        penalties = self.representation.penalties(leaders, Context())
        games = 2 * min(self._pairs, 4 * self.settings.games)  # a large population has more leaders, not more for each
        return self.tidied(race(self.evaluator, leaders, penalties, mixture, games, rng).members[0], rng)

    def _champion(self, archive: Archive, contenders: Sequence[int], rng: Random) -> int:
        """The best by the table or, under a user's own fitness, the fittest of these rows."""
        penalties = self.representation.penalties(archive.teams, Context())
        if not self.evaluator.has_own_fitness:
            return int((archive.values() - penalties).argmax())
        rows, mixture = list(contenders), self._mixture(archive, archive.teams[contenders[-1]])
        pairings = [(opponent, rng.getrandbits(62)) for opponent in mixture.draw(20 * self._pairs, rng)]
        results = self.evaluator.play([archive.teams[row] for row in rows], mixture.opponents, pairings)
        return rows[int((results.fitness.mean(axis=(1, 2)) - penalties[rows]).argmax())]

    def _crowned(self, state: LeagueState, archive: Archive, row: int) -> LeagueState:
        archive.members[row] = replace(archive.members[row], was_champion=True)
        kept, score = archive.bounded(self.settings.hall_of_fame, row), archive.scores[row, : archive.fixed].mean()
        return replace(state, archive=kept.stored(), champion=archive.teams[row], champion_score=float(score))

    def _filled(self, archive: Archive, rng: Random) -> Archive:
        """Members that have not met play, and those without a rating get one."""
        for row in range(len(archive.members)):
            unmet = [column for column in range(archive.fixed + row) if not archive.played[row, column]]
            self._play(archive, row, [c for c in unmet for _ in range(self._pairs * (1 + (c < archive.fixed)))], rng)
            if archive.members[row].rating is None:
                archive.rate(row)
        return archive

    def _play(self, archive: Archive, row: int, columns: Sequence[int], rng: Random) -> None:
        if columns := [column for column in columns if column != archive.fixed + row]:
            pairings = [(column, rng.getrandbits(62)) for column in columns]
            results = self.evaluator.play([archive.teams[row]], [*self.opponents, *archive.teams], pairings)
            archive.record(row, columns, results.scores[0])

    def _extended(self, state: LeagueState, before: Archive, response: Genome, rng: Random) -> LeagueState:
        """With the response in the archive, and the champion chosen again."""
        newcomers = [] if response in before.teams else [Member(response, state.generation + 1)]
        archive = self._filled(Archive([*before.stored(), *newcomers], before.fixed), rng)
        row, holder = archive.teams.index(response), archive.teams.index(state.champion if before.members else response)
        self._play(archive, row, [archive.fixed + holder] * 4 * self._pairs, rng)
        for contender in np.argsort(-archive.values(), kind="stable")[:2].tolist():  # more games where they decide
            mixture = self._mixture(archive, archive.teams[contender])
            self._play(archive, contender, mixture.draw(20 * self._pairs, rng), rng)
        state = self._crowned(state, archive, self._champion(archive, [holder, row], rng))
        scores, met = archive.scores[row, archive.fixed :], before.equilibrium() if before.members else np.ones(1)
        epoch = Epoch(
            generation=state.generation + 1,
            exploiter=state.exploiting,
            score=float((scores[: len(met)] * met).sum()),
            against_champion=float(scores[holder]),
            champion_games=int(archive.played[row, archive.fixed + holder]),
            rating=state.rating or 0,
        )
        epochs, half = (*state.epochs, epoch), _LOGGED // 2
        return replace(state, epochs=epochs if len(epochs) <= _LOGGED else epochs[:half:2] + epochs[half:])

    def _handed_over(self, state: LeagueState, response: Genome) -> LeagueState:
        """Who breeds next."""
        last, length = state.epochs[-1], self.settings.challenger_generations
        if state.exploiting:
            before = state.epochs[-2].score if state.age > length and len(state.epochs) > 1 else 0.25
            if last.score > before + _GAIN and response != state.champion and state.age < _MOST_EPOCHS * length:
                return state
            joined = self._joined(state.population, [response, *state.exploiters.members])
            return replace(state, population=joined, exploiting=False, age=0)
        gains = last.score > 0.5 + _GAIN
        if state.generation < _FIRST_EPOCHS * length // 3:
            return state
        state = replace(state, effort=min(max(state.effort + (-1 if gains else 1), 1), _MOST_EFFORT))
        if length and (state.age >= _MOST_EPOCHS * _EPOCH or (not gains and state.age >= 2 * _EPOCH)):
            return replace(state, exploiting=True, age=0)
        return state

    def _joined(self, population: Population, exploiters: Sequence[Genome]) -> Population:
        """The best exploiters take every second place among the parents."""
        members = [*population.members]
        for place, team in zip(range(1, min(max(2, self.settings.parents), len(members)), 2), exploiters, strict=False):
            members.insert(place, team)
        return Population(members[: len(population.members)], population.scores)
