"""`soccer.evaluate`: many teams against many, match by match, for other people's optimisers."""

import os
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor

from soccer.contests.series import count_pairings, warn_of_odd_games, workers_for
from soccer.formats import limits
from soccer.formats.errors import SoccerError
from soccer.formats.fields import checked_whole
from soccer.game.arena import ArenaLike
from soccer.jit import Array
from soccer.matches.lanes import FAST
from soccer.matches.statistics import by_match
from soccer.teams.arena_choice import choose_arena
from soccer.teams.python.team import decides
from soccer.teams.references import TeamLike, as_genome, entrant
from soccer.workers.gpu import CPU

_MOST_MATCHES = 2_000_000  # their counts are held in memory


def evaluate(
    teams: Iterable[TeamLike] | TeamLike,
    opponents: Iterable[TeamLike] | TeamLike,
    *,
    games: int = 20,
    seed: int = 0,
    arena: ArenaLike | None = None,
    physics: str = FAST,
    workers: int | None = None,
    executor: Executor | None = None,
    device: str = CPU,
) -> Array:
    """A structured array by team, opponent and game, from the team's view. Each pairing plays as in `play`
    on the same `physics`. With the `device` "cuda", rule sets and playbooks play on a GPU.
    """
    given = _listed(teams, "teams"), _listed(opponents, "opponents")
    own, others = (list(map(entrant, named)) for named in given)
    named = zip([*given[0], *given[1]], [*own, *others], strict=True)
    pitch = choose_arena(arena, [found if isinstance(team, Mapping) else team for team, found in named])
    games, everyone = checked_whole("games", games, 1, limits.GAMES), list(map(as_genome, [*own, *others]))
    if (matches := len(own) * len(others) * games) > _MOST_MATCHES:
        raise SoccerError(f"{matches:,} matches are more than the limit of {_MOST_MATCHES:,} a call; split them up")
    warn_of_odd_games(pitch, games)
    pairings = [(team, len(own) + other) for team in range(len(own)) for other in range(len(others))]
    with workers_for(everyone, workers, executor, physics, device) as pool:
        [counts] = count_pairings(pool, pitch, everyone, pairings, games, seed, at_once=matches)
    return by_match(counts).reshape(len(own), len(others), games)


def _listed(teams: Iterable[TeamLike] | TeamLike, name: str) -> list[TeamLike]:
    is_one = isinstance(teams, str | os.PathLike | Mapping) or not isinstance(teams, Iterable) or decides(teams)
    if not (listed := [teams] if is_one else list(teams)):  # type: ignore[arg-type]
        raise SoccerError(f"{name} is empty; give at least one team")
    return listed  # type: ignore[return-value]
