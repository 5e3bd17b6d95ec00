"""The league: several lines of descent take turns to improve against one archive, and then an exploiter attacks.

In a turn the genetic algorithm looks for better rules, the evolution strategy tunes their numbers, and the result
joins the archive.
"""

import math
from dataclasses import dataclass, replace
from random import Random
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from soccer.formats.fields import AS_WHOLE, Boolean
from soccer.search.archive import Archive, Member
from soccer.search.interfaces import Genome
from soccer.search.method import Method, State
from soccer.search.population import Breeding, Population
from soccer.search.racing import Mixture, challenge, fixtures, race
from soccer.search.strategy import Strategy

_FOUNDING, _BREEDING, _TUNING = 4, 1, 32  # generations: of the GA for a new line, and in a turn; of the strategy
_RATE = 0.2  # of the strategy, in steps a generation
_MOST_EFFORT, _MORE_EFFORT = 6.0, 1.15
_ELO_GAIN = 30  # over two rounds: less is no progress
_FIXED_SHARE = 0.1  # of a champion's games, at least
_FINALISTS, _RESTARTS = 3, 3  # of a race; rounds between fresh starts of the weakest line
_LOGGED = 400  # epochs
_PLAYBOOK_TEAMS, _PLAYBOOK_WEIGHT = 6, 0.05  # at most; at least


class LeagueSettings(Breeding):
    lines: Annotated[int, Field(ge=1, le=32), AS_WHOLE] = 3
    hall_of_fame: Annotated[int, Field(ge=0, le=100), AS_WHOLE] = 48
    challenger_generations: Annotated[int, Field(ge=0, le=100_000), AS_WHOLE] = 56
    tune: Boolean = False


@dataclass(frozen=True)
class Epoch:
    """How a turn's team did when it joined the archive."""

    generation: int
    exploiter: bool
    score: float  # against the equilibrium
    against_champion: float  # the one of that time
    champion_games: int
    rating: float  # of the champion after it


@dataclass(frozen=True)
class Line:
    strategy: Strategy | None = None  # None until it is founded
    member: Genome = None  # its latest in the archive


@dataclass(frozen=True)
class LeagueState(State):
    archive: tuple[Member, ...] = ()
    lines: tuple[Line, ...] = ()  # the last is the exploiter
    rounds: int = 0
    turn: int = 0  # whose it is
    age: int = 0  # generations into it
    effort: float = 1.0  # times the games; it grows as gains shrink
    form: tuple[float, ...] = ()  # that line's recent score against each opponent
    sampled: tuple[float, ...] = ()  # the last generation's fitness
    epochs: tuple[Epoch, ...] = ()  # thinned, the older the more

    @property
    def fitness(self) -> list[float]:
        return list(self.sampled)

    @property
    def exploiting(self) -> bool:
        return 0 < self.turn == len(self.lines) - 1

    @property
    def rating(self) -> float | None:
        return next((member.rating for member in self.archive if member.team == self.champion), None)

    def table(self) -> Archive:
        return Archive(self.archive, len(self.archive[0].played) - len(self.archive))

    def with_line(self, line: Line, turn: int) -> "LeagueState":
        return replace(self, lines=(*self.lines[:turn], line, *self.lines[turn + 1 :]))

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
        return {"parents": -(-(population or 64) // 4)}

    def step(self, state: LeagueState, rng: Random) -> LeagueState:
        state = self._seated(state, rng)
        line, settings = state.lines[state.turn], self.settings
        breeding = 0 if settings.tune else _FOUNDING if line.member is None else _BREEDING
        left = breeding - state.age
        state = self._bred(state, left == 1, rng) if left > 0 else self._tuned(state, rng)
        state = replace(state, age=state.age + 1)
        if state.age >= breeding + (settings.challenger_generations if state.exploiting else _TUNING):
            return self._next_turn(self._entered(state, rng), rng)
        early = state.generation & state.generation + 1 == 0 and line.member is None and state.rounds == state.turn == 0
        return self._entered(state, rng).with_line(state.lines[0], 0) if early else state  # for those who watch

    def restarted(self, state: LeagueState) -> LeagueState:
        """A strategy's numbers stand in an order that the settings decide, so each starts again from its team."""
        teams = [line.strategy and (line.member or line.strategy.structure) for line in state.lines]
        starts = [team and Strategy.of(team, self.representation) for team in teams]
        return replace(state, lines=tuple(map(Line, starts, (line.member for line in state.lines))))

    def replayed(self, state: LeagueState, rng: Random) -> LeagueState:
        if not state.archive:
            return state
        unplayed = [replace(member, rating=None, won=(), played=()) for member in state.archive]
        archive = self._filled(Archive(unplayed, len(self.opponents)), rng)
        former = [member.team for member in archive.members if member.was_champion or member.team == state.champion]
        return self._crowned(replace(state, form=(), champion=None), archive, former, rng)

    def _seated(self, state: LeagueState, rng: Random) -> LeagueState:
        """With its lines, from the founders if there are any, and with the form of the one whose turn it is."""
        archive, count = (
            Archive(state.archive, len(self.opponents)),
            self.settings.lines if self.settings.hall_of_fame else 1,
        )
        if len(state.lines) != count + 1:
            teams = [*filter(None, [state.champion]), *state.population.members]
            starts = [Strategy.of(teams[n % len(teams)], self.representation) if teams else None for n in range(count)]
            state = replace(
                state, lines=(*map(Line, starts), Line()), turn=0, age=0, form=(), population=Population(teams)
            )
            state = replace(state, archive=self._filled(archive, rng).stored())
        if len(state.form) != archive.scores.shape[1]:
            member = state.lines[state.turn].member
            known = archive.scores[archive.teams.index(member)] if member in archive.teams else None
            state = replace(state, form=tuple([0.5] * archive.scores.shape[1] if known is None else known.tolist()))
        return state

    def _opponents(self, state: LeagueState) -> Mixture:
        """A line meets most those that trouble it most. An exploiter meets only the champion."""
        if state.exploiting:
            return Mixture([state.champion], [1.0])
        teams = [*self.opponents, *(member.team for member in state.archive if self.settings.hall_of_fame)]
        return Mixture(teams, [(1.02 - score) ** 3 for score in state.form[: len(teams)]])

    def _bred(self, state: LeagueState, is_last: bool, rng: Random) -> LeagueState:
        """A generation of the GA. After its last, the line's team gives way only to one that proves better."""
        line, rules, mixture = state.lines[state.turn], self.representation, self._opponents(state)
        team = line.strategy.team(rules) if line.strategy else None
        parents = state.population
        if state.age == 0:
            others = [other.member for other in state.lines if other is not line and other.member is not None]
            others += [] if parents.scores else parents.members  # the founders
            parents = Population([] if team is None else [team] * (2 * len(others) + 1) + others)
        readings = self.sample(parents.members[:1], mixture, rng)
        candidates = parents.candidates(rules, self.settings, rng, readings)
        population = race(self.evaluator, candidates, rules.penalties(candidates), mixture, self.settings.games, rng)
        state = replace(state, population=population, sampled=tuple(population.scores))
        if not is_last:
            return state
        own = [member for member in population.members if member not in [other.member for other in state.lines]]
        teams = list(dict.fromkeys([*filter(None, [team]), *own[:_FINALISTS]])) or population.members[:1]
        best = self._challenge(teams, mixture, state.effort / 4, rng)
        if (readings := self.sample([best], mixture, rng)) is not None:
            best = rules.grown(self.tidied(best, mixture, rng), rng, readings)
        return state.with_line(line if best == team else replace(line, strategy=Strategy.of(best, rules)), state.turn)

    def _tuned(self, state: LeagueState, rng: Random) -> LeagueState:
        """A generation of the evolution strategy."""
        line, mixture = state.lines[state.turn], self._opponents(state)
        strategy = line.strategy or Strategy.of(state.champion, self.representation)
        pairs = math.ceil(self.settings.population * state.effort / 2)
        rate = _RATE / state.effort ** (0.25 if state.exploiting else 0.75)  # near its best, noise undoes a line
        strategy, met, results = strategy.step(
            self.representation, self.evaluator, mixture, pairs, self.settings.games, rate, rng
        )
        form = list(state.form)
        for opponent, score in zip([] if state.exploiting else met, results.scores.mean(axis=(0, 2)), strict=False):
            form[opponent] = round(form[opponent] + 0.1 * (float(score) - form[opponent]), 6)
        sampled = tuple(sorted(results.fitness.mean(axis=2).ravel().tolist(), reverse=True))
        return replace(state, form=tuple(form), sampled=sampled).with_line(replace(line, strategy=strategy), state.turn)

    def _entered(self, state: LeagueState, rng: Random) -> LeagueState:
        """With the line's team in the archive. Once all lines have had their turn, they challenge the champion."""
        line, fixed = state.lines[state.turn], len(self.opponents)
        team = line.strategy.team(self.representation) if line.strategy else state.population.members[0]
        team = team if self.settings.tune else self.tidied(team, self._opponents(state), rng)
        members, before = state.archive, state.champion
        members += () if any(member.team == team for member in members) else (Member(team, state.generation + 1),)
        archive, state = (
            self._filled(Archive(members, fixed), rng),
            state.with_line(replace(line, member=team), state.turn),
        )
        row, holder = archive.teams.index(team), archive.teams.index(team if before is None else before)
        self._play(archive, row, [fixed + holder] * 8, rng)
        due = not state.exploiting and (state.rounds == 0 or state.turn == len(state.lines) - 2)
        state = self._crowned(state, archive, [line.member for line in state.lines[:-1] if due], rng)
        scores, games = archive.scores[row, fixed:], int(archive.played[row, fixed + holder])
        results = round(float(scores @ archive.equilibrium()), 4), round(float(scores[holder]), 4)
        epochs = (*state.epochs, Epoch(state.generation + 1, state.exploiting, *results, games, state.rating or 0.0))
        half = len(epochs) // 2
        return replace(state, epochs=epochs if len(epochs) <= _LOGGED else epochs[:half:2] + epochs[half:])

    def _crowned(self, state: LeagueState, archive: Archive, contenders: list[Genome], rng: Random) -> LeagueState:
        """All play the same field: half the equilibrium, half the stronger members, and the fixed opponents."""
        teams = list(dict.fromkeys(team for team in (state.champion, *contenders) if team in archive.teams))
        share = min(0.9, _FIXED_SHARE + 2 * archive.shortfalls().min()) if self.settings.hall_of_fame else 1.0
        strong = archive.values() >= np.median(archive.values())
        weights = (1 - share) * (archive.equilibrium() + strong / strong.sum()) / 2
        field = Mixture([*self.opponents, *archive.teams], [*[share / archive.fixed] * archive.fixed, *weights])
        row = archive.teams.index(self._challenge(teams, field, state.effort, rng))
        archive.members[row] = replace(archive.members[row], was_champion=True)
        kept = archive.bounded(self.settings.hall_of_fame, row, [line.member for line in state.lines])
        score = float(archive.scores[row, : archive.fixed].mean())
        return replace(state, archive=kept.stored(), champion=archive.teams[row], champion_score=score, form=())

    def _next_turn(self, state: LeagueState, rng: Random) -> LeagueState:
        """Exploiters start by turns from the champion and from nothing, and now and then replace the weakest line."""
        settings, turn = self.settings, state.turn + 1
        if turn < len(state.lines) - (not (settings.challenger_generations and settings.hall_of_fame)):
            copy = Line(Strategy.of(state.champion, self.representation), state.champion)
            state = state.with_line(Line() if state.rounds % 2 else copy, len(state.lines) - 1)
            return replace(state, turn=turn, age=0)
        if state.exploiting and state.rounds % _RESTARTS == _RESTARTS - 1 and len(state.lines) > 2:
            table = state.table()
            worth = [
                table.values()[table.teams.index(line.member)] if line.member in table.teams else 0
                for line in state.lines
            ]
            state = state.with_line(state.lines[-1], int(np.argmin(worth[:-1])))
        recent = [epoch.rating for epoch in state.epochs[-2 * len(state.lines) :]]
        gaining = recent[-1] > recent[0] + _ELO_GAIN
        effort = min(state.effort * (1 if gaining else _MORE_EFFORT), _MOST_EFFORT)
        return replace(state, turn=0, age=0, rounds=state.rounds + 1, effort=effort)

    def _challenge(self, teams: list[Genome], mixture: Mixture, effort: float, rng: Random) -> Genome:
        blocks, penalties = (
            2 * math.ceil(min(self.settings.population, 64) * effort / 4),
            self.representation.penalties(teams),
        )
        return challenge(self.evaluator, teams, penalties, mixture, blocks, self.settings.games, rng)

    def _filled(self, archive: Archive, rng: Random) -> Archive:
        """Members that have not met play, and those without a rating get one."""
        for row in range(len(archive.members)):
            self._play(archive, row, [c for c in range(archive.fixed + row) if not archive.played[row, c]], rng)
            if archive.members[row].rating is None:
                archive.rate(row)
        return archive

    def _play(self, archive: Archive, row: int, columns: list[int], rng: Random) -> None:
        """At home and away against each."""
        if columns := [column for column in columns for _ in range(4) if column != archive.fixed + row]:
            rows = fixtures(columns, self.settings.games, rng)
            archive.record(
                row, columns, self.evaluator.play([archive.teams[row]], [*self.opponents, *archive.teams], rows).scores
            )
