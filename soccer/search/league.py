"""The league: islands evolve apart, one main line is polished against all that they find, and an exploiter attacks.

At the end of each round their teams join one archive, where they are one another's opponents, but never parents.
"""

import bisect
import math
from dataclasses import dataclass, replace
from random import Random
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from soccer.formats.fields import AS_WHOLE, Boolean
from soccer.search.archive import Archive, Member
from soccer.search.interfaces import Genome
from soccer.search.lineage import Effort, Lineage
from soccer.search.method import Method, State
from soccer.search.population import Breeding, Population
from soccer.search.racing import Mixture, challenge, race
from soccer.search.scheduler import Search, together

_ROUND = 32  # generations
_TRIALS_BEGIN, _TRIALS_END = (0, 6), 25  # generations into a round; the rest of it only tunes
_MATURE = 64  # generations: until then, a team drawn from patterns gains more from its numbers than from trials
_HEAD_START = 2  # rounds for which the main line first has all the matches, so that a short run ends strong
# A strategy's noise costs fitness in proportion to its rate, so the rate falls as a line's matches grow.
_RATE, _RATE_MATCHES = 0.26, 2048  # in steps a generation, for one of this many matches
_COOLING, _COOLING_BLANK, _COOLING_POWER = 40_000, 160_000, 0.6  # the matches over which it falls by a third
_DOUBLINGS = 8, 32  # the main line's ages, in rounds, from which its generations are twice and four times as large
_OFFSHOOT_SHARE, _BLANK_SHARE = 0.5, 0.1  # of the islands that follow the first; the rest start from patterns
_PATIENCE_GIVEN, _PATIENCE, _PATIENCE_BLANK = 0.36, 0.8, 5.0  # an island's most lag, times its rounds squared
_SHARPNESS = 0.5  # how far hard opponents get more games. With more, a team fits those few, and strangers beat it.
EXPLOITERS = 0  # their family
_PLAYBOOK_TEAMS, _PLAYBOOK_WEIGHT = 8, 0.04  # at most; at least


class LeagueSettings(Breeding):
    lines: Annotated[int, Field(ge=1, le=32), AS_WHOLE] = 3
    hall_of_fame: Annotated[int, Field(ge=0, le=100), AS_WHOLE] = 48
    challenger_generations: Annotated[int, Field(ge=0, le=100_000), AS_WHOLE] = 64
    tune: Boolean = False


@dataclass(frozen=True)
class LeagueState(State):
    archive: tuple[Member, ...] = ()
    main: Lineage | None = None  # None until an island has become it
    islands: tuple[Lineage, ...] = ()
    exploiter: Lineage | None = None
    rounds: int = 0
    age: int = 0  # generations into this round

    @property
    def leader(self) -> Lineage:
        return self.main or max(self.islands, key=lambda island: np.mean(island.fitness))

    @property
    def lineages(self) -> list[Lineage]:
        return list(filter(None, (self.main, *self.islands, self.exploiter)))

    @property
    def working(self) -> list[Lineage]:
        return [self.main] if self.main and self.rounds <= _HEAD_START else self.lineages

    @property
    def fitness(self) -> list[float]:
        return list(self.leader.fitness)

    @property
    def rating(self) -> float | None:
        return next((member.rating for member in self.archive if member.team == self.champion), None)

    def table(self) -> Archive:
        return Archive(self.archive, len(self.archive[0].played) - len(self.archive))

    def updated(self, lineages: list[Lineage]) -> "LeagueState":
        """With these in place of those of their families."""
        new = {lineage.family: lineage for lineage in lineages}
        main, exploiter, *islands = (
            old and new.get(old.family, old) for old in (self.main, self.exploiter, *self.islands)
        )
        return replace(self, main=main, exploiter=exploiter, islands=tuple(filter(None, islands)))

    def playbook(self) -> list[tuple[Genome, float]]:
        if not (self.archive and self.archive[0].played):
            return super().playbook()
        weights = self.table().equilibrium()
        best = np.argsort(-weights, kind="stable")[:_PLAYBOOK_TEAMS]
        best = best[weights[best] >= min(_PLAYBOOK_WEIGHT, weights.max())]
        return [(self.archive[row].team, round(float(weights[row] / weights[best].sum()), 3)) for row in best]


def _is_promising(island: Lineage) -> bool:
    """The older it is, the nearer the champion it must be. One that began with a tuned team has less to gain."""
    patience = _PATIENCE_GIVEN if island.is_given else _PATIENCE_BLANK if island.is_blank else _PATIENCE
    return island.lag * (island.age / _ROUND) ** 2 <= patience


class League(Method[LeagueSettings, LeagueState]):
    settings_type, state_type = LeagueSettings, LeagueState

    @staticmethod
    def defaults(brain: str, population: int | None) -> dict[str, Any]:
        return {"parents": -(-(population or 64) // 4)}

    def step(self, state: LeagueState, rng: Random) -> Search[LeagueState]:
        if not state.lineages:
            state = yield from self._found(state, rng)
        state = yield from self._evolve(state, rng)
        if state.age == _ROUND:
            state = yield from self._pool(state, rng)
            state = yield from self._select_champion(state, [line.team for line in state.lineages], rng)
            return (yield from self._renew(state, rng))
        if state.rounds == 0 and state.age.bit_count() == 1:  # so that there is soon something to watch
            return (yield from self._preview(state, rng))
        return state

    def restarted(self, state: LeagueState) -> LeagueState:
        """A strategy's numbers stand in an order that the settings decide, so each line starts again from its team."""
        teams = [state.champion, *(line.team for line in state.lineages if line.family != EXPLOITERS)]
        founders = Population(list(dict.fromkeys(filter(None, [*teams, *state.population.members]))))
        return replace(state, main=None, islands=(), exploiter=None, age=0, population=founders)

    def replayed(self, state: LeagueState, rng: Random) -> Search[LeagueState]:
        if not state.archive:
            return state
        unplayed = tuple(replace(member, rating=None, won=(), played=()) for member in state.archive)
        former = [member.team for member in unplayed if member.was_champion or member.team == state.champion]
        state = yield from self._joined(replace(state, archive=unplayed, champion=None), [], rng)
        return (yield from self._select_champion(state, former, rng))

    def _found(self, state: LeagueState, rng: Random) -> Search[LeagueState]:
        """The first founder, if there is one, begins the main line, and the next ones islands."""
        first, *others = dict.fromkeys([*filter(None, [state.champion]), *state.population.members] or [None])
        count = 0 if self.settings.tune else self.settings.lines if self.settings.hall_of_fame else first is None
        islands = tuple(self._lineage(team, False, rng) for team in [*others, *[None] * count][:count])
        main = first and replace(self._lineage(first, False, rng), matches=state.matches // 2)
        return (yield from self._joined(replace(state, main=main, islands=islands, population=Population()), [], rng))

    def _evolve(self, state: LeagueState, rng: Random) -> Search[LeagueState]:
        """A generation of every line that is at work, all in one batch."""
        steps = []
        for line in state.working:
            if line.family != EXPLOITERS or line.age < self.settings.challenger_generations:
                line, opponents = self._opponents(state, line)
                own = Random(rng.getrandbits(64))
                steps.append(line.step(self.representation, self.settings, opponents, self._effort(state, line), own))
        return replace(state.updated((yield from together(steps))), age=state.age + 1)

    def _pool(self, state: LeagueState, rng: Random) -> Search[LeagueState]:
        """Each line loses the rules that it never fires, and joins the archive."""
        lines = [line for line in state.working if line.strategy]
        teams = yield from together([self._finished(state, line, Random(rng.getrandbits(64))) for line in lines])
        lines = [line.adopting(team, self.representation) for line, team in zip(lines, teams, strict=True)]
        return (yield from self._joined(state.updated(lines), lines, rng))

    def _select_champion(self, state: LeagueState, contenders: list[Genome], rng: Random) -> Search[LeagueState]:
        """The best on average against the whole pool, on fresh games. The holder stays unless another proves better."""
        table = state.table()
        teams = [team for team in dict.fromkeys([state.champion, *contenders]) if team in table.teams]
        rates = table.scores[[table.teams.index(team) for team in teams]].max(axis=0).tolist()
        blocks, pool = (
            2 * math.ceil(min(self.settings.population, 64) / (1 if state.age == _ROUND else 4)),
            self._pool_of(state, rates, _SHARPNESS),
        )
        games, penalties = self.settings.games * self._growth(state), self.representation.penalties(teams)
        winner, lags = yield from challenge(teams, penalties, pool, blocks, games, rng)
        row, lag_of = table.teams.index(winner), dict(zip(teams, lags.round(6).tolist(), strict=True))
        state = state.updated([replace(line, lag=lag_of.get(line.team, line.lag)) for line in state.lineages])
        table.members[row] = replace(table.members[row], was_champion=True)
        kept = table.bounded(self.settings.hall_of_fame, row, [line.team for line in state.lineages])
        score = float(table.scores[row, : table.fixed].mean())
        return replace(state, archive=kept.stored(), champion=table.teams[row], champion_score=score)

    def _renew(self, state: LeagueState, rng: Random) -> Search[LeagueState]:
        """A line whose team is champion becomes the main one. Lagging islands and old exploiters give way to new."""
        settings, lines = self.settings, [line for line in state.lineages if line.family != EXPLOITERS]
        main = next((line for line in lines if line.team == state.champion), None)
        if main is None and state.exploiter and state.exploiter.age and state.exploiter.team == state.champion:
            main = replace(self._lineage(state.champion, False, rng), fitness=state.exploiter.fitness)
        main = main or state.leader
        islands = [line for line in lines if line is not main and _is_promising(line)]
        count = settings.lines if settings.hall_of_fame and not settings.tune else 0
        for _ in range(count - len(islands) if state.rounds >= _HEAD_START else 0):
            islands.append((yield from self._island(state, main, rng)))
        exploiter = state.exploiter
        if not (settings.hall_of_fame and settings.challenger_generations):
            exploiter = None
        elif exploiter is None or exploiter.age >= settings.challenger_generations:
            teams, weights = zip(*state.playbook(), strict=True)
            start = rng.choices(teams, weights)[0] if settings.tune or rng.random() < 0.7 else None
            exploiter = replace(self._lineage(start, False, rng), family=EXPLOITERS, is_given=False)
        state = replace(state, main=main, islands=tuple(islands[:count]), exploiter=exploiter)
        return replace(
            state.updated([replace(line, win_rates=()) for line in state.lineages]), rounds=state.rounds + 1, age=0
        )

    def _island(self, state: LeagueState, main: Lineage, rng: Random) -> Search[Lineage]:
        """An offshoot of the champion, or else a fresh start."""
        luck, representation = rng.random(), self.representation
        teams = representation.offshoots(state.champion, self.settings.population // 2, rng) * (luck < _OFFSHOOT_SHARE)
        if not teams:
            return self._lineage(None, luck > 1 - _BLANK_SHARE, rng)
        ranked = yield from race(teams, np.zeros(len(teams)), self._opponents(state, main)[1], self.settings.games, rng)
        return self._lineage(ranked.members[0], False, rng)

    def _preview(self, state: LeagueState, rng: Random) -> Search[LeagueState]:
        line = replace(state.leader, team=(yield from self._finished(state, state.leader, rng)))
        state = yield from self._joined(state.updated([line]), [line], rng)
        return (yield from self._select_champion(state, [line.team], rng))

    def _lineage(self, team: Genome, is_blank: bool, rng: Random) -> Lineage:
        line = Lineage(1 + rng.getrandbits(48), is_blank or self.representation.is_blank)
        return line if team is None else replace(line, is_given=True).starting_from(team, self.representation)

    def _finished(self, state: LeagueState, line: Lineage, rng: Random) -> Search[Genome]:
        team = line.best(self.representation)
        return team if self.settings.tune else (yield from self.tidied(team, self._opponents(state, line)[1], rng))

    def _joined(self, state: LeagueState, lines: list[Lineage], rng: Random) -> Search[LeagueState]:
        """With their teams in the archive, and its table whole."""
        new = {line.team: line.family for line in lines if all(line.team != member.team for member in state.archive)}
        members = [*state.archive, *(Member(team, state.generation + 1, family=own) for team, own in new.items())]
        table = Archive(members, len(self.opponents))
        yield from table.fill(self.opponents, self.settings.games, rng)
        return replace(state, archive=table.stored())

    def _opponents(self, state: LeagueState, line: Lineage) -> tuple[Lineage, Mixture]:
        """The exploiter meets the playbook. An island has tastes of its own, so that no two face the same task."""
        if line.family == EXPLOITERS:
            teams, weights = zip(*state.playbook(), strict=True)
            return replace(line, win_rates=(0.5,) * len(teams)), Mixture(teams, weights)
        if len(line.win_rates) != len(self.opponents) + len(state.archive):
            table = Archive(state.archive, len(self.opponents))
            known = table.scores[table.teams.index(line.team)].tolist() if line.team in table.teams else line.win_rates
            line = replace(
                line, win_rates=(*known, *[0.5] * len(state.archive + tuple(self.opponents)))[: table.scores.shape[1]]
            )
        if state.main and line.family == state.main.family:
            return line, self._pool_of(state, line.win_rates, _SHARPNESS)
        pool, taste = self._pool_of(state, line.win_rates, 2 * _SHARPNESS), Random(line.family)
        return line, pool._replace(weights=[weight * taste.gammavariate(2, 1) for weight in pool.weights])

    def _pool_of(self, state: LeagueState, win_rates: Any, sharpness: float) -> Mixture:
        """Relatives share one opponent's games, and those that are beaten easily get few."""
        members = state.archive if self.settings.hall_of_fame else ()
        families = [member.family for member in members]
        shares = [1.0] * len(self.opponents) + [1 / families.count(family) for family in families]
        weights = [share * (1.04 - rate) ** sharpness for share, rate in zip(shares, win_rates, strict=False)]
        return Mixture([*self.opponents, *(member.team for member in members)], weights)

    def _growth(self, state: LeagueState) -> int:
        """Gains shrink as a run goes on, and take more games to see."""
        return 1 << bisect.bisect(_DOUBLINGS, state.main.age // _ROUND if state.main else 0)

    def _effort(self, state: LeagueState, line: Lineage) -> Effort:
        """Islands are few and well fed: with small generations, none ever rivals the main line."""
        growth = self._growth(state) if state.main and line.family == state.main.family else 1
        pairs = math.ceil(self.settings.population * min(growth, 2) / (2 if line.family == EXPLOITERS else 1))
        is_ready = (line.is_blank or line.is_given or line.age >= _MATURE) and not self.settings.tune
        trials = is_ready and state.age in _TRIALS_BEGIN, state.age >= _TRIALS_END
        games, cooling = self.settings.games * max(growth // 2, 1), _COOLING_BLANK if line.is_blank else _COOLING
        rate = (
            _RATE * max(2 * pairs * games / _RATE_MATCHES, 0.5) ** 0.5 / (1 + line.matches / cooling) ** _COOLING_POWER
        )
        return Effort(pairs, games, min(rate, _RATE), *trials)
