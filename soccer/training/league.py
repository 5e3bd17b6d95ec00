"""The league: the main population and challengers take turns against fixed opponents and a hall of fame."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

import numpy as np

from soccer.base.records import Array
from soccer.genetics.population import Population
from soccer.matches.sampling import decisions, thinned
from soccer.training.brains import Genome
from soccer.training.calendar import HUNTERS, HYBRIDS, SCHOOLED, SETTLED, Turn, turn_at
from soccer.training.hall import Famous, admitted, need, shares
from soccer.training.race import Field, Race, Steward
from soccer.training.standing import Method, Standing

_CHAMPION_SHARE, _PEER_SHARE = 0.08, 0.02  # of a race's games; the rest go by record
_HUNT_SHARE = 0.5  # of hunters' games, which are against the champion
# The hall's share of the rest grows with the worst record against a fixed opponent: those come first.
_HALL_SHARE = (0.6, 0.8, 0.92, 1.0), (0.05, 0.25, 0.5, 0.7)
_FOCUS = 2.0
_MEMORY = 0.33  # of a record, the share that older games make up
_SITUATION_MATCHES, _SITUATIONS = 4, (700, 1500)  # readings with and without the ball


class League(Method):
    def step(self, standing: Standing) -> Standing:
        rng, turn = self.rng(standing), turn_at(standing.generation, self.settings.challenger_generations or 0)
        steward = Steward(self.workers, self.arena, rng)
        self.brain.age = turn.age
        raced = self._raced(standing, turn, steward, rng)
        main, challengers = (standing.population, raced) if turn.challengers else (raced, Population())
        after = replace(standing, generation=standing.generation + 1, population=main, challengers=challengers)
        best = raced.members[0]
        if turn.contests_title:
            best = self._play_off(after, raced, turn, steward)
            after = self._trial(after, best, steward)
        if turn.honours:
            honoured = best if turn.challengers else after.champion
            newcomer = Famous(honoured, after.generation, honoured == after.champion)
            after = replace(after, hall=admitted(after.hall, newcomer, self.settings.hall_of_fame))
        spell_ends = turn.honours and turn.challengers
        if spell_ends:
            after = replace(after, population=self._joined(after.population, [best, *raced.members]))
        if spell_ends or after.crowned == after.generation:
            after = self._with_records(after, steward)
        return replace(after, matches=standing.matches + steward.matches)

    def _raced(self, standing: Standing, turn: Turn, steward: Steward, rng: Random) -> Population[Genome]:
        """The next generation of the population whose turn it is."""
        population = standing.challengers if turn.challengers else standing.population
        field, breeding = self._field(standing, turn, _FOCUS), self.settings.breeding()
        if turn.challengers and turn.age == 0:
            population = self._founders(standing, turn, field, rng)
        elif population.scores and self.settings.hall_of_fame:
            field = field.joined_by(rng.choice(population.members[: breeding.parents]), _PEER_SHARE)
        self.brain.situations = self._situations(population.members, field, rng)
        candidates = population.ask(self.brain, breeding, rng, self.nursery)
        proven = population.members[: breeding.elites] if population.scores else []
        if proven and not turn.challengers:
            proven.append(standing.champion)  # so that a drifting population can find its way back
            candidates += [] if standing.champion in candidates else [standing.champion]
        handicaps = self.handicaps(candidates) + self.brain.dead_ends(candidates)
        race = Race(candidates, handicaps, field, [candidates.index(genome) for genome in proven])
        steward.run(race, self.games)
        return Population(*race.ranking())

    def _founders(self, standing: Standing, turn: Turn, field: Field, rng: Random) -> Population[Genome]:
        if turn.challengers == HUNTERS:
            return Population()
        if turn.challengers == SCHOOLED:
            return Population([famous.genome for famous in standing.hall if not famous.was_champion][-1:])
        self.brain.situations = self._situations([standing.champion], field, rng)
        donors = [famous.genome for famous in standing.hall] if turn.challengers == HYBRIDS else []
        return Population(self.brain.remade(standing.champion, donors, self.settings.breeding().size, rng))

    def _joined(self, population: Population[Genome], challengers: Sequence[Genome]) -> Population[Genome]:
        """The best challengers take every second place among the parents."""
        members = [*population.members]
        places = range(1, min(max(2, self.settings.breeding().parents), len(members)), 2)
        for place, challenger in zip(places, challengers, strict=False):
            members.insert(place, challenger)
        return Population(members[: len(population.members)], population.scores)

    def _field(self, standing: Standing, turn: Turn | None, hall_focus: float) -> Field:
        """Opponents and their shares of the games: most for those that the champion still loses to."""
        records = standing.records or (0.5,) * len(self.opponents)
        fixed, own = need(records, _FOCUS), float(np.interp(min(records), *_HALL_SHARE))
        hall = shares(standing.hall, hall_focus) * fixed.sum() * own / (1 - own) if standing.hall else ()
        field = Field([*self.opponents, *(famous.genome for famous in standing.hall)], [*fixed, *hall])
        if turn is not None and turn.challengers == HUNTERS:
            return field.joined_by(standing.champion, _HUNT_SHARE)
        if standing.champion is None or not self.settings.hall_of_fame:
            return field
        return field.joined_by(standing.champion, _CHAMPION_SHARE)

    def _situations(self, members: Sequence[Genome], field: Field, rng: Random) -> Array | None:
        """Readings that the best members meet in play."""
        if not members or not self.brain.uses_situations:
            return None
        met = enumerate(rng.choices(field.opponents, field.weights, k=_SITUATION_MATCHES))
        games = [(members[number % len(members)], opponent, rng.getrandbits(62)) for number, opponent in met]
        return thinned(decisions(self.arena, games)[0], *_SITUATIONS)

    @property
    def _title_games(self) -> int:
        """For each candidate, in the first round of a play-off."""
        return 2 * max(1, self.settings.breeding().size * self.games // 32)

    def _play_off(self, standing: Standing, population: Population[Genome], turn: Turn, steward: Steward) -> Genome:
        """The best leader: a race is too short to say, and its winner was picked for luck as well as strength."""
        members = population.members
        leaders = [member for member in members[: max(2, len(members) // 8)] if member != standing.champion]
        if not leaders:
            return standing.champion
        play_off = Race(leaders, self.handicaps(leaders), self._field(standing, turn, 0))
        steward.run(play_off, self._title_games)
        return play_off.ranking()[0][0]

    def _trial(self, standing: Standing, contender: Genome, steward: Steward) -> Standing:
        """The hall counts evenly here: a field weighted to the champion's weak spots would crown mere difference."""
        pair = [contender, standing.champion]
        if standing.champion is not None:
            trial = Race(pair, self.handicaps(pair), self._field(standing, None, 0))
            if contender == standing.champion or not steward.first_beats_second(trial, self._title_games):
                return standing
            if standing.generation > SETTLED and not self._gives_nothing_up(standing, contender, steward):
                return standing
        return replace(standing, champion=contender, crowned=standing.generation)

    def _gives_nothing_up(self, standing: Standing, contender: Genome, steward: Steward) -> bool:
        """Whether it matches the champion against the fixed opponents, and against the hall, each taken alone."""
        fields = [Field(self.opponents, need(standing.records, _FOCUS).tolist())]
        if standing.hall:
            fields.append(Field([famous.genome for famous in standing.hall], shares(standing.hall, 0).tolist()))
        trials = (Race([contender, standing.champion], np.zeros(2), field) for field in fields)
        return all(steward.first_holds_its_own(trial, self._title_games) for trial in trials)

    def _with_records(self, standing: Standing, steward: Steward) -> Standing:
        """The champion plays everyone."""
        scores = steward.scores(standing.champion, self.opponents, 3 * self._title_games)
        records = scores + _MEMORY * (standing.records - scores) if standing.records else scores
        in_hall = steward.scores(standing.champion, [famous.genome for famous in standing.hall], self._title_games)
        hall = [
            replace(famous, record=score + _MEMORY * (famous.record - score))
            for famous, score in zip(standing.hall, in_hall.tolist(), strict=True)
        ]
        score = float(scores.mean()) if standing.crowned == standing.generation else standing.champion_score
        return replace(standing, records=tuple(records.tolist()), hall=tuple(hall), champion_score=score)
