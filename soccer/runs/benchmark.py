"""An arena's benchmark: evolved teams that no run, pruning or choice of champion ever meets.

Styles beat one another in circles, so one pairing says little. The mean against a field of strangers is steady.
"""

import functools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from soccer.contests.results import scores, summarise
from soccer.contests.series import play_against
from soccer.contests.tournament import distinct
from soccer.formats import files
from soccer.formats.errors import SoccerError
from soccer.game.arena import Arena, built_in_name_of
from soccer.jit import derive_seed
from soccer.runs.history import LEVEL, RISING, UNKNOWN, Generation
from soccer.teams.built_in import teams_in
from soccer.teams.interface import Contestant
from soccer.teams.playbook import rule_sets
from soccer.teams.program import Entrant, TeamFile
from soccer.teams.references import as_genome
from soccer.workers.pool import Workers

GAMES = 256  # against each team: the mean is then good to about 0.015
GAIN = 0.02  # on the benchmark, while a run doubles its matches: less is no progress


@dataclass(frozen=True, kw_only=True)
class Benchmark:
    """`score` is the mean over `games` against all its teams, and `interval` that mean's 95% interval."""

    score: float
    interval: tuple[float, float]
    games: int
    arena: str
    scores: dict[str, float]  # against each team, the hardest first

    @property
    def worst(self) -> tuple[str, float]:
        return next(iter(self.scores.items()))


def benchmark_teams(arena: Arena) -> tuple[TeamFile, ...]:
    """None unless it is a built-in arena as it stands: under other laws the scores would mean something else."""
    return teams_in("benchmarks", built_in_name_of(arena))


def no_benchmark(arena: Arena) -> str:
    return f"{arena.name} has no benchmark, so progress is measured only within the run"


def on_benchmark(teams: Sequence[Entrant], arena: Arena, workers: Workers, games: int, seed: int) -> list[Benchmark]:
    if not (field := benchmark_teams(arena)):
        raise SoccerError(f"the arena {arena.name} has no benchmark; futsal has one, so add --arena futsal")
    return against_field(teams, field, arena, workers, games, seed)


def against_field(
    teams: Sequence[Entrant], field: Sequence[Contestant], arena: Arena, workers: Workers, games: int, seed: int
) -> list[Benchmark]:
    played = play_against(workers, arena, teams, list(map(as_genome, field)), games, derive_seed("benchmark", seed))
    found = []
    for goals in played:
        whole = summarise(goals.reshape(-1, 2), arena, paired=games % 2 == 0)
        each = sorted(zip(scores(goals).mean(axis=1).tolist(), distinct([team.name for team in field]), strict=True))
        by_name = {name: score for score, name in each}
        found.append(
            Benchmark(score=whole.score, interval=whole.interval, games=whole.games, arena=arena.name, scores=by_name)
        )
    return found


def for_history(champion: Entrant, arena: Arena, workers: Workers, matches: int) -> float | None:
    """A young run changes champion often, so it gets fewer games. All are on the same seeds, so changes show."""
    games = min(GAMES, max(2, 32 * (matches // 25_000), 32 * (matches > 5000)))
    return round(on_benchmark([champion], arena, workers, games, 0)[0].score, 4) if benchmark_teams(arena) else None


def trend(rows: Sequence[Generation], benchmark: float | None, matches: int) -> str:
    """Whether the champion is clearly better than the one at half as many matches."""
    earlier = next((row.benchmark for row in reversed(rows) if 2 * row.matches <= matches), None)
    return UNKNOWN if benchmark is None or earlier is None else RISING if benchmark - earlier >= GAIN else LEVEL


def refuse_benchmark_teams(teams: Iterable[Contestant]) -> None:
    """Whatever their files are called: a run that met one would be flattered by it."""
    for team in (member for given in teams for member in rule_sets(given)):
        if name := _benchmark_names().get(team.genome().rules):
            raise SoccerError(f"'{team.name}' is the benchmark's team '{name}', which no run may meet; leave it out")


@functools.cache
def _benchmark_names() -> dict[object, str]:
    folders = files.data_folder("benchmarks").iterdir()
    return {
        one.genome().rules: one.name
        for f in folders
        for team in teams_in("benchmarks", f.name)
        for one in rule_sets(team)
    }
