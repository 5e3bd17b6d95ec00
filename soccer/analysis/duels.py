"""Fresh games between two teams, enough of them for a verdict that another seed would repeat."""

from collections.abc import Sequence
from dataclasses import dataclass

from soccer.contests.results import Result, summarise
from soccer.contests.series import play_pairings
from soccer.game.arena import Arena
from soccer.teams.program import Entrant
from soccer.workers.pool import Workers

CLEAR = 0.55  # a score nearer 0.5 than this is about level
_CLOSER_LOOK = 4  # times the games


def beats(result: Result) -> bool:
    return result.score >= CLEAR and result.interval[0] > 0.5


def loses(result: Result) -> bool:
    return result.score <= 1 - CLEAR and result.interval[1] < 0.5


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

    def play(self, pairs: Sequence[tuple[Entrant, Entrant]]) -> list[Result]:
        """Each first team's result. A pair that is on the edge between level and a clear win plays more."""
        results = self._results(pairs, self.games)
        close = [n for n, r in enumerate(results) if any(r.interval[0] < e < r.interval[1] for e in (CLEAR, 1 - CLEAR))]
        closer = dict(zip(close, self._results([pairs[n] for n in close], _CLOSER_LOOK * self.games), strict=True))
        return [closer.get(n, result) for n, result in enumerate(results)]

    def _results(self, pairs: Sequence[tuple[Entrant, Entrant]], games: int) -> list[Result]:
        if not pairs:
            return []
        teams, pairings = [team for pair in pairs for team in pair], [(2 * n, 2 * n + 1) for n in range(len(pairs))]
        goals = play_pairings(self.workers, self.arena, teams, pairings, games, self.seed)
        return [summarise(played, self.arena) for played in goals]
