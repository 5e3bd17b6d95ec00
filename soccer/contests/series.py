"""A series between two teams, and many series at once."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor

import numpy as np

from soccer.contests.first_match import FirstMatch, remember
from soccer.contests.results import Result, summarise
from soccer.formats import limits
from soccer.formats.errors import warn
from soccer.formats.fields import checked_whole
from soccer.game.arena import Arena, ArenaLike, boxes, starting_spots
from soccer.jit import Array
from soccer.matches.lanes import FAST, PYMUNK
from soccer.teams.arena_choice import choose_arena
from soccer.teams.program import Entrant
from soccer.teams.python.team import any_in_python
from soccer.teams.references import TeamLike, entrant
from soccer.workers.fixtures import count_fixtures, goals_in, series
from soccer.workers.gpu import CPU
from soccer.workers.pool import Workers

_AT_ONCE = 100_000  # fixtures held in memory


def play(
    a: TeamLike,
    b: TeamLike,
    *,
    games: int = 100,
    seed: int = 0,
    arena: ArenaLike | None = None,
    swap: bool = True,
    physics: str = PYMUNK,
    workers: int | None = None,
    executor: Executor | None = None,
) -> Result:
    """Play `games` matches, each seed from both sides unless `swap` is off. The result is from `a`'s view.

    Without `arena`, they play on the teams' own. By default stored teams use all cores, and Python teams
    play in this process.
    """
    teams, pitch = [entrant(a), entrant(b)], choose_arena(arena, [a, b])
    games = checked_whole("games", games, 1, limits.GAMES)
    warn_of_odd_games(pitch, games, swap)
    with workers_for(teams, workers, executor, physics) as pool:
        goals = play_pairings(pool, pitch, teams, [(0, 1)], games, seed, swap)[0]
    result = summarise(goals, pitch, swap)
    remember(result, FirstMatch(teams[0], teams[1], pitch, physics, int(seed), tuple(goals[0].tolist())))
    return result


def warn_of_odd_games(arena: Arena, games: int, swap: bool = True) -> None:
    """The extra home match matters unless the arena looks the same from either end."""
    blocks = set(boxes(arena))
    alike = (
        starting_spots(arena, 0) == [(-x, -y) for x, y in starting_spots(arena, 1)]
        and blocks == {box._replace(x=-box.x, y=-box.y) for box in blocks}
        and not any(arena.start.ball)
    )
    if swap and games % 2 and not alike:
        warn(f"The sides of {arena.name} are unequal, and {games} is odd: the first team has one more home match.")


def workers_for(
    teams: Sequence[Entrant],
    count: int | None,
    executor: Executor | None = None,
    physics: str = FAST,
    device: str = CPU,
) -> Workers:
    """Python teams get other processes only on request."""
    alone = count is None and executor is None and any_in_python(teams)
    return Workers(1 if alone else count, executor, physics, device)


def play_pairings(
    workers: Workers,
    arena: Arena,
    teams: Sequence[Entrant],
    pairings: Sequence[tuple[int, int]],
    games: int,
    seed: int,
    swap: bool = True,
) -> Array:
    """Goals by pairing, game, and for or against. Every pairing plays the same seeds."""
    parts = count_pairings(workers, arena, teams, pairings, games, seed, swap, counting=False)
    return np.concatenate(list(map(goals_in, parts)), axis=1)


def count_pairings(
    workers: Workers,
    arena: Arena,
    teams: Sequence[Entrant],
    pairings: Sequence[tuple[int, int]],
    games: int,
    seed: int,
    swap: bool = True,
    at_once: int = _AT_ONCE,
    counting: bool = True,
) -> Iterator[Array]:
    """The same with all `Counts`, for a stretch of games at a time."""
    games, seed = checked_whole("games", games, 1, limits.GAMES), checked_whole("seed", seed, 0, limits.SEED)
    step = max(1, at_once // max(len(pairings), 1))
    for first in range(0, games, step):
        shared = np.array(series(0, 0, seed, range(first, min(first + step, games)), swap))
        fixtures = shared + np.pad(pairings, ((0, 0), (0, 2)))[:, None]
        yield count_fixtures(workers, arena, teams, fixtures, counting).reshape(len(pairings), len(shared), 2)


def play_against(
    workers: Workers, arena: Arena, teams: Sequence[Entrant], opponents: Sequence[Entrant], games: int, seed: int
) -> Array:
    """Goals by team, opponent, game, and for or against."""
    pairings = [(team, len(teams) + opponent) for team in range(len(teams)) for opponent in range(len(opponents))]
    goals = play_pairings(workers, arena, [*teams, *opponents], pairings, games, seed)
    return goals.reshape(len(teams), len(opponents), games, 2)
