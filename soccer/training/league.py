"""The league: candidates race against fixed opponents, the champion, each other and a hall of fame."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

import numpy as np

from soccer.base.records import Array
from soccer.genetics.population import Population
from soccer.matches.match import Entrant
from soccer.matches.sampling import decisions, thinned
from soccer.training.brains import Genome
from soccer.training.race import Race, Steward
from soccer.training.standing import Famous, Method, Standing

_CHALLENGERS = 0.33  # their number, as a share of the population
_CHAMPION_SHARE, _PEER_SHARE = 0.06, 0.03  # of a race's games; the rest go by record
# The hall's share of the rest grows with the worst record against a fixed opponent: those come first.
_HALL_SHARE = (0.6, 0.9, 1.0), (0.1, 0.45, 0.7)
_FOCUS = 2.0
_EARLY_CONTESTS, _CONTEST_INTERVAL = (1, 3), 5  # generations at which the title is contested
_FAME_INTERVAL = 20  # generations between champions entering the hall
_MEMORY = 150  # pairs of games that a record reaches back over
_SITUATION_MATCHES, _SITUATIONS = 4, (700, 1500)  # readings with and without the ball


class League(Method):
    def step(self, standing: Standing) -> Standing:
        rng = self.rng(standing)
        steward = Steward(self.workers, self.arena, rng)
        opponents, weights = self._field(standing, rng)
        self.brain.age = standing.generation
        races = [self._race(standing.population, 1.0, opponents, weights, rng, standing.champion)]
        if self._has_challengers(standing):
            self.brain.age = standing.generation % self.settings.challenger_generations
            rivals = [standing.champion, *self.opponents]
            shares = [4.0 * len(self.opponents)] + [1.0] * len(self.opponents)
            races.append(self._race(standing.challengers, _CHALLENGERS, rivals, shares, rng))
        steward.run(races, self.games)
        populations: list[Population[Genome]] = [Population(), Population()]
        for population, race in zip(populations, races, strict=False):
            population.tell(*race.ranking())
        after = replace(
            self._with_records(standing, races[0]),
            generation=standing.generation + 1,
            population=populations[0],
            challengers=populations[1],
        )
        if after.generation in _EARLY_CONTESTS or after.generation % _CONTEST_INTERVAL == 0:
            after = self._contest_title(after, steward, opponents, weights)
        after = self._honour(after, rng)
        return replace(after, matches=standing.matches + steward.matches)

    def _field(self, standing: Standing, rng: Random) -> tuple[list[Entrant], list[float]]:
        """Opponents and their shares of the games: most for those that the leaders still lose to."""
        records = self._records(standing)
        weights = (1.05 - records) ** _FOCUS
        fixed, hall = weights[: len(self.opponents)], weights[len(self.opponents) :]
        own = float(np.interp(records[: len(self.opponents)].min(), *_HALL_SHARE))
        if standing.hall:
            hall *= fixed.sum() / hall.sum() * own / (1 - own)
        opponents: list[Entrant] = [*self.opponents, *(famous.genome for famous in standing.hall)]
        shares = (weights / weights.sum()).tolist()
        if standing.champion is None or not self.settings.hall_of_fame:
            return opponents, shares
        peer = rng.choice(standing.population.members[: self.settings.parents])
        rest = 1 - _CHAMPION_SHARE - _PEER_SHARE
        return [*opponents, standing.champion, peer], [*(rest * s for s in shares), _CHAMPION_SHARE, _PEER_SHARE]

    def _records(self, standing: Standing) -> Array:
        """Against each fixed opponent, then each member of the hall."""
        fixed = standing.records or (0.5,) * len(self.opponents)
        return np.array([*fixed, *(famous.record for famous in standing.hall)])

    def _race(
        self,
        population: Population[Genome],
        share: float,
        opponents: list[Entrant],
        weights: list[float],
        rng: Random,
        champion: Genome | None = None,
    ) -> Race:
        self.brain.situations = self._situations(population.members, opponents, weights, rng)
        breeding = self.settings.breeding(share)
        candidates = population.ask(self.brain, breeding, rng, self.nursery)
        if champion is not None and breeding.elites and champion not in candidates:
            candidates.append(champion)  # so that a drifting population can find its way back
        proven = [*population.members[: breeding.elites], champion] if population.scores else []
        byes = [candidates.index(genome) for genome in proven if genome in candidates]
        handicaps = self.handicaps(candidates) + [self.brain.dead_end(genome) for genome in candidates]
        return Race(candidates, handicaps, opponents, weights, byes)

    def _situations(
        self, members: Sequence[Genome], opponents: list[Entrant], weights: list[float], rng: Random
    ) -> Array | None:
        """Readings that the best members meet in play."""
        if not members or not self.brain.uses_situations:
            return None
        met = enumerate(rng.choices(opponents, weights, k=_SITUATION_MATCHES))
        games = [(members[number % len(members)], opponent, rng.getrandbits(62)) for number, opponent in met]
        return thinned(decisions(self.arena, games)[0], *_SITUATIONS)

    def _with_records(self, standing: Standing, race: Race) -> Standing:
        before = self._records(standing)
        total, pairs = (part[: len(before)] for part in race.results(race.running))
        records = ((before * _MEMORY + total) / (_MEMORY + pairs)).tolist()
        fixed = len(self.opponents)
        hall = tuple(
            replace(famous, record=record) for famous, record in zip(standing.hall, records[fixed:], strict=True)
        )
        return replace(standing, records=tuple(records[:fixed]), hall=hall)

    def _contest_title(
        self, standing: Standing, steward: Steward, opponents: list[Entrant], weights: list[float]
    ) -> Standing:
        """A play-off among the leaders, whose winner then has to beat the champion's record on fresh seeds.

        A race is too short to say which leader is best, and its winner was picked for luck as well as strength.
        """
        members = standing.population.members
        leaders = [member for member in members[: max(2, len(members) // 8)] if member != standing.champion]
        if not leaders:
            return standing
        games = 2 * max(1, len(members) * self.games // 32)
        play_off = Race(leaders, self.handicaps(leaders), opponents, weights)
        steward.run([play_off], games)
        pair = [play_off.ranking()[0][0], standing.champion]
        if standing.champion is not None:
            trial = Race(pair, self.handicaps(pair), opponents, weights)
            if not steward.first_beats_second(trial, games):
                return standing
        check = Race(pair[:1], np.zeros(1), self.opponents, [1.0] * len(self.opponents))
        steward.play_round([check], 6 * games)
        total, pairs = check.results([0])
        score = float(total.sum() / pairs.sum())
        return replace(standing, champion=pair[0], crowned=standing.generation, champion_score=score)

    def _has_challengers(self, standing: Standing) -> bool:
        """They start once there is a champion worth aiming at."""
        return 0 < self.settings.challenger_generations <= standing.generation

    def _honour(self, standing: Standing, rng: Random) -> Standing:
        """Champions and, at the end of their time, the best challengers enter the hall of fame."""
        hall, newcomers = list(standing.hall), []
        if standing.generation % _FAME_INTERVAL == 0:
            newcomers.append(standing.champion)
        if standing.challengers.members and standing.generation % self.settings.challenger_generations == 0:
            newcomers.append(standing.challengers.members[0])
            members = [*standing.population.members]
            members[min(1, len(members) - 1)] = newcomers[-1]  # its ideas can be bred in
            founders = [rng.choice(hall).genome] if hall and rng.random() < 0.67 else []
            population = Population(members, standing.population.scores)
            standing = replace(standing, population=population, challengers=Population(founders))
        for genome in newcomers:
            if all(genome != famous.genome for famous in hall):
                hall.append(Famous(genome, standing.generation, 0.5))
        while len(hall) > self.settings.hall_of_fame:
            hall.remove(max(hall, key=lambda famous: famous.record))  # the one that teaches least
        return replace(standing, hall=tuple(hall))
