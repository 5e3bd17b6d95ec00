"""The league: the main population and challengers take turns against fixed opponents and a hall of fame."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from soccer.base.records import Array
from soccer.genetics.population import Population
from soccer.matches.sampling import decisions, thinned
from soccer.training.brains import Genome
from soccer.training.calendar import HUNTERS, HYBRIDS, SCHOOLED, Turn, turn_at
from soccer.training.hall import Famous, admitted
from soccer.training.opposition import Opposition
from soccer.training.race import Field, Race, Steward
from soccer.training.standing import Method, Standing
from soccer.training.title import Judge

_PEER_SHARE = 0.02  # of a race's games
_REFINING = 3  # times the games: with fewer, luck drags a mature population down as fast as selection lifts it
_RECORD_INTERVAL = 6  # generations between taking the challengers' records
_MOST_SCHOOLING = 6  # spells; a new style takes about four to catch up with the champion against the fixed opponents
_SITUATION_MATCHES, _SITUATIONS = 4, (700, 1500)  # readings with and without the ball


class League(Method):
    @property
    def opposition(self) -> Opposition:
        return Opposition(self.opponents, self.settings.hall_of_fame > 0)

    def step(self, standing: Standing) -> Standing:
        spell = self.settings.challenger_generations or 0
        rng, turn = self.rng(standing), turn_at(standing.generation, spell, standing.pupil is not None)
        steward = Steward(self.workers, self.arena, rng)
        title_games = 2 * max(1, self.settings.breeding().size * self.games // 32)
        judge = Judge(steward, self.opposition, self.handicaps, title_games)
        self.brain.age = turn.age + (standing.schooling * spell if turn.challengers == SCHOOLED else 0)
        raced = self._raced(standing, turn, steward, rng)
        main, challengers = (standing.population, raced) if turn.challengers else (raced, Population())
        after = replace(standing, generation=standing.generation + 1, population=main, challengers=challengers)
        best = raced.members[0]
        if turn.challengers and turn.age % _RECORD_INTERVAL == 0:
            after = replace(after, challenger_records=judge.records(best))
        if turn.contests_title:
            best = judge.play_off(self._leaders(after, turn, raced), self.opposition.for_breeding(after, turn))
            after = judge.trial(after, best)
        if turn.honours:
            honoured = best if turn.challengers else after.champion
            newcomer = Famous(honoured, after.generation, honoured == after.champion)
            after = replace(after, hall=admitted(after.hall, newcomer, self.settings.hall_of_fame))
        spell_ends = turn.honours and turn.challengers
        if spell_ends:
            joined = self._joined(after.population, [best, *raced.members])
            after = self._with_pupil(replace(after, population=joined, challenger_records=()), turn, best, judge)
        if spell_ends or after.crowned == after.generation:
            after = judge.with_records(after)
        return replace(after, matches=standing.matches + steward.matches)

    def _raced(self, standing: Standing, turn: Turn, steward: Steward, rng: Random) -> Population[Genome]:
        """The next generation of the population whose turn it is."""
        population = standing.challengers if turn.challengers else standing.population
        field, breeding = self.opposition.for_breeding(standing, turn), self.settings.breeding()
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
        steward.run(race, self.games * (_REFINING if turn.refines else 1))
        return Population(*race.ranking())

    def _founders(self, standing: Standing, turn: Turn, field: Field, rng: Random) -> Population[Genome]:
        if turn.challengers == HUNTERS:
            return Population()
        if turn.challengers == SCHOOLED:
            return Population([standing.pupil])
        self.brain.situations = self._situations([standing.champion], field, rng)
        donors = [famous.genome for famous in standing.hall] if turn.challengers == HYBRIDS else []
        return Population(self.brain.remade(standing.champion, donors, self.settings.breeding().size, rng))

    def _leaders(self, standing: Standing, turn: Turn, raced: Population[Genome]) -> list[Genome]:
        """Those that play off. A pupil's offspring have to beat it, since a population can drift downhill."""
        leaders = [member for member in raced.members[: max(2, len(raced.members) // 8)] if member != standing.champion]
        return [*leaders, standing.pupil] if turn.challengers == SCHOOLED else leaders or [standing.champion]

    def _with_pupil(self, standing: Standing, turn: Turn, best: Genome, judge: Judge) -> Standing:
        """The best hunter is schooled, and its line goes on for as long as it beats the champions but has no title."""
        if turn.challengers not in (HUNTERS, SCHOOLED):
            return standing
        goes_on = best != standing.champion and standing.schooling < _MOST_SCHOOLING
        if goes_on and (turn.challengers == HUNTERS or judge.beats_the_champions(standing, best)):
            return replace(standing, pupil=best, schooling=standing.schooling + 1)
        return replace(standing, pupil=None, schooling=0)

    def _joined(self, population: Population[Genome], challengers: Sequence[Genome]) -> Population[Genome]:
        """The best challengers take every second place among the parents."""
        members = [*population.members]
        places = range(1, min(max(2, self.settings.breeding().parents), len(members)), 2)
        for place, challenger in zip(places, challengers, strict=False):
            members.insert(place, challenger)
        return Population(members[: len(population.members)], population.scores)

    def _situations(self, members: Sequence[Genome], field: Field, rng: Random) -> Array | None:
        """Readings that the best members meet in play."""
        if not members or not self.brain.uses_situations:
            return None
        met = enumerate(rng.choices(field.opponents, field.weights, k=_SITUATION_MATCHES))
        games = [(members[number % len(members)], opponent, rng.getrandbits(62)) for number, opponent in met]
        return thinned(decisions(self.arena, games)[0], *_SITUATIONS)
