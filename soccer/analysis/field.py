"""The field that a team is described against: its arena's benchmark, or else its default opponents."""

import functools
import hashlib
import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from soccer.analysis import footage, traits
from soccer.game.arena import Arena, side_sizes
from soccer.jit import WIDTH, derive_seed
from soccer.jit.compiler import read_cached, write_cached
from soccer.runs.benchmark import Benchmark, against_field, benchmark_teams
from soccer.teams.built_in import default_opponents
from soccer.teams.interface import Contestant
from soccer.teams.program import Entrant
from soccer.teams.python.team import any_in_python
from soccer.version import GAME_VERSION
from soccer.workers.pool import Workers

FEWEST = 96  # games behind any score
_USUAL_GAMES = 48  # of each of its teams
_FUTSAL_WORK = 10 * 60  # bots times seconds


def gain(before: Benchmark, after: Benchmark) -> tuple[float, float]:
    """How much higher the second score is, and how far its 95% interval reaches either way."""
    return after.score - before.score, math.hypot(*(one.interval[1] - one.interval[0] for one in (before, after))) / 2


@dataclass(frozen=True)
class Field:
    workers: Workers
    arena: Arena
    seed: int
    name: str  # it can follow "against"
    opponents: tuple[Contestant, ...]
    peers: tuple[Contestant, ...]  # their figures against the same opponents are the usual ones

    @classmethod
    def of(cls, workers: Workers, arena: Arena, seed: int, against: Contestant | None = None) -> "Field":
        peers = benchmark_teams(arena) or default_opponents(arena)
        name = against.name if against else "the benchmark" if benchmark_teams(arena) else "the default opponents"
        return cls(workers, arena, seed, name, (against,) if against else peers, peers)

    @property
    def peers_name(self) -> str:
        return "the benchmark's teams" if benchmark_teams(self.arena) else "the default opponents"

    def affordable(self, games: float, fewest: int = WIDTH) -> int:
        """As many as take about as long as so many on futsal, if that is fewer."""
        bots = sum(side_sizes(self.arena))
        return max(fewest, round(games / max(1, bots * self.arena.match.seconds / _FUTSAL_WORK * max(1, bots / 10))))

    def scores(self, teams: Sequence[Entrant], games: int, purpose: str = "") -> list[Benchmark]:
        """Over about `games` each. Every purpose has seeds of its own; without one, they are `soccer benchmark`'s."""
        each, seed = 2 * math.ceil(games / len(self.opponents) / 2), derive_seed(purpose, self.seed)
        if not teams:
            return []
        return against_field(teams, self.opponents, self.arena, self.workers, each, seed if purpose else self.seed)

    def track(self, team: Entrant, games: int, seed: int | None = None) -> footage.Footage:
        """It meets every opponent equally often."""
        games, seed = len(self.opponents) * math.ceil(games / len(self.opponents)), self.seed if seed is None else seed
        return footage.track(team, self.opponents, self.arena, self.workers, games, seed)

    @functools.cached_property
    def usual(self) -> dict[str, list[float]]:
        """For each figure, the values of the peers that have it. They take seconds to count, so are kept on disk."""
        if any_in_python(self.opponents):  # slow, and free to play differently tomorrow
            return self._count_peers(4)
        counting = [Path(str(module.__file__)).read_text(encoding="utf-8") for module in (footage, traits)]
        teams = [[team.identity() for team in side] for side in (self.peers, self.opponents)]
        games = self.affordable(_USUAL_GAMES, 4)
        key = json.dumps([GAME_VERSION, self.workers.physics, self.arena.to_dict(), teams, games, counting])
        name = f"fields/{hashlib.sha256(key.encode()).hexdigest()[:32]}"
        if (kept := read_cached(name)) is None:
            write_cached(name, kept := json.dumps(self._count_peers(games)).encode())
        values: dict[str, list[float]] = json.loads(kept)
        return values

    def _count_peers(self, games: int) -> dict[str, list[float]]:
        counts = [traits.count_traits(self.track(peer, games, seed)) for seed, peer in enumerate(self.peers)]
        return {name: [own[name].value for own in counts if name in own] for name in traits.TRAITS}
