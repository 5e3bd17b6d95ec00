"""Fresh games between two teams, enough of them for a verdict that another seed would repeat."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from soccer.contests.results import Result, Z, summarise
from soccer.contests.series import play_pairings
from soccer.game.arena import Arena
from soccer.jit import derive_seed
from soccer.teams.program import Entrant
from soccer.workers.pool import Workers

CLEAR = 0.55  # a score nearer 0.5 than this is about level
_SURE = 4  # standard errors: one first look in 30,000 errs by more in a given direction
_CLOSER_LOOK = 4  # times the games


def beats(result: Result) -> bool:
    return result.score >= CLEAR and result.interval[0] > 0.5


def loses(result: Result) -> bool:
    return result.score <= 1 - CLEAR and result.interval[1] < 0.5


def doubt(result: Result) -> float:
    """How far its score could be from the truth, at the very most."""
    return _SURE * (result.interval[1] - result.interval[0]) / (2 * Z)


def fresh_games(results: Sequence[Result]) -> str:
    """What a verdict rests on."""
    least, most = (pick(result.games for result in results) for pick in (min, max))
    return f"{least:,}{f' to {most:,}' * (most > least)} fresh games{' each' * (len(results) > 1)}"


@dataclass(frozen=True)
class Duels:
    workers: Workers
    arena: Arena
    games: int
    seed: int

    @property
    def closer_look(self) -> "Duels":
        """For a close call. Its seed is fixed, since a score that lies on an edge falls either way in any games."""
        return replace(self, games=_CLOSER_LOOK * self.games, seed=derive_seed("closer look"))

    def play(self, pairs: Sequence[tuple[Entrant, Entrant]]) -> list[Result]:
        """Each first team's result. A pair that may be on the edge between level and a clear win gets a closer look."""
        results = self.first_look(pairs)
        close = [n for n, result in enumerate(results) if abs(abs(result.score - 0.5) + 0.5 - CLEAR) < doubt(result)]
        closer = dict(zip(close, self.closer_look.first_look([pairs[n] for n in close]), strict=True))
        return [closer.get(n, result) for n, result in enumerate(results)]

    def first_look(self, pairs: Sequence[tuple[Entrant, Entrant]]) -> list[Result]:
        if not pairs:
            return []
        teams, pairings = [team for pair in pairs for team in pair], [(2 * n, 2 * n + 1) for n in range(len(pairs))]
        goals = play_pairings(self.workers, self.arena, teams, pairings, self.games, self.seed)
        return [summarise(played, self.arena) for played in goals]
