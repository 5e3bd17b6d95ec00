"""The public functions. Here a run is joined to its report, and what they return gains its notebook display."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from numbers import Real
from typing import TYPE_CHECKING, Any

from soccer.analysis import scouting
from soccer.analysis.field import Field
from soccer.contests.results import Result
from soccer.contests.series import play, workers_for
from soccer.contests.tie_breaks import ranking
from soccer.contests.tournament import Tournament, check_count, distinct, round_robin
from soccer.formats import files, limits
from soccer.formats.errors import SoccerError, quoted, warn
from soccer.formats.fields import checked_whole
from soccer.formats.words import counted
from soccer.game.arena import ArenaLike
from soccer.matches.lanes import FAST, PYMUNK
from soccer.runs.benchmark import GAMES, Benchmark, on_benchmark
from soccer.runs.evaluator import Fitness
from soccer.runs.evolve import Progress, Run, run_folder, run_search
from soccer.runs.plan import resolve
from soccer.show.notebook_progress import notebook_progress
from soccer.teams.arena_choice import FUTSAL, choose_arena
from soccer.teams.players import name_of
from soccer.teams.references import TeamLike, entrant, load_team
from soccer.teams.stored import StoredTeam
from soccer.workers.gpu import CPU
from soccer.workers.pool import Workers

if TYPE_CHECKING:
    from soccer.analysis.story import Story

__all__ = ["Result", "Run", "StoredTeam", "benchmark", "evolve", "load_team", "play", "scout", "tournament"]


def _html(shown: object) -> str:
    from soccer.show.notebook import html  # slow to import, and only a notebook asks

    return html(shown)


for _shown in (StoredTeam, Result, Tournament, Run, scouting.Scouting):
    _shown._repr_html_ = _html  # type: ignore[union-attr]


def tournament(
    teams: Sequence[TeamLike],
    *,
    games: int = 100,
    seed: int = 0,
    arena: ArenaLike | None = None,
    physics: str = PYMUNK,
    workers: int | None = None,
    executor: Executor | None = None,
) -> Tournament:
    """Every team plays `games` matches against every other. Without `arena`, on the teams' own."""
    entrants = [entrant(team) for team in teams]
    check_count(len(entrants))
    names = distinct([name_of(team) for team in entrants])
    with workers_for(entrants, workers, executor, physics) as pool:
        field = dict(zip(names, entrants, strict=True))
        return ranking(*round_robin(pool, choose_arena(arena, teams), field, games, seed, {}), seed).table


def benchmark(
    team: TeamLike,
    *,
    games: int = GAMES,
    seed: int = 0,
    arena: ArenaLike | None = None,
    physics: str = FAST,
    workers: int | None = None,
    executor: Executor | None = None,
) -> Benchmark:
    """The team's score against evolved teams that no run ever meets, over `games` against each."""
    found, pitch = entrant(team), choose_arena(arena, [team], default=FUTSAL)
    with workers_for([found], workers, executor, physics) as pool:
        return on_benchmark([found], pitch, pool, games, checked_whole("seed", seed, 0, limits.SEED))[0]


def scout(
    team: TeamLike,
    *,
    against: TeamLike | None = None,
    games: int | None = None,
    seed: int = 0,
    arena: ArenaLike | None = None,
    physics: str = FAST,
    workers: int | None = None,
    executor: Executor | None = None,
) -> scouting.Scouting:
    """How a team plays, from watching `games` of its matches against the arena's benchmark, or `against` one team."""
    given = [team] if against is None else [team, against]
    teams, pitch = list(map(entrant, given)), choose_arena(arena, given, default=FUTSAL)
    watched = None if games is None else checked_whole("games", games, 1, scouting.MOST_WATCHED)
    with workers_for(teams, workers, executor, physics) as pool:
        field = Field.of(pool, pitch, checked_whole("seed", seed, 0, limits.SEED), *teams[1:])
        return scouting.scout(teams[0], field, watched)


def evolve(
    config: files.PathLike | Mapping[str, Any] | None = None,
    *,
    out: files.PathLike | None = None,
    generations: int | None = None,
    matches: int | None = None,
    duration: str | float | None = None,
    seed: int | None = None,
    arena: ArenaLike | None = None,
    against: Sequence[TeamLike] | TeamLike | None = None,
    start_from: TeamLike | None = None,
    start: str | None = None,
    brain: str | None = None,
    physics: str | None = None,
    tune: bool = False,
    resume: bool = False,
    report: bool = True,
    fitness: Fitness | None = None,
    on_generation: Callable[[Run], object] | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    device: str = CPU,
) -> Run:
    """Evolve a team in the folder `out`. `config` is a config file, or its settings as a dict.

    `generations` and `matches` count the run's total. `duration` is seconds, or text such as "8h". The run stops at
    the first of them, or with none after two minutes, or when `on_generation`, given the run so far, returns true.
    `fitness` maps an array such as `evaluate` returns to a value for each match.
    """
    options = {
        "generations": generations,
        "matches": matches,
        "seed": seed,
        "start": start,
        "brain": brain,
        "physics": physics,
        "tune": tune or None,
        "workers": workers,
    }
    spelt = f"{float(duration):f}s" if isinstance(duration, Real) else duration
    for name, function in (("fitness", fitness), ("on_generation", on_generation)):
        if not (function is None or callable(function)):
            raise SoccerError(f"{name} must be a function, not {quoted(function)}")
    sources = {"arena": arena, "against": against, "start_from": start_from}
    asked = resolve(config, options | sources | {"duration": spelt}, fitness)

    with Workers(asked.settings.workers, executor, device=device) as pool, notebook_progress() as show:

        def progress(now: Progress) -> object:
            show(str(now), now.done)
            return on_generation is not None and on_generation(now.run())

        run = run_search(asked, run_folder(out, resume), resume, pool, progress)
        if report:
            show("writing the report", 1)
            report_on(run, pool)
        show(f"{counted(run.generation, 'generation')}, {counted(run.matches, 'match')}", 1)
    return run


def report_on(run: Run, workers: Workers) -> "Story | None":
    """Measure a run and write its report. It has succeeded whether or not that can be done."""
    from soccer.analysis.story import measure_run
    from soccer.show.report import write_report

    try:
        write_report(story := measure_run(run.path, workers), run.path)
    except SoccerError as error:
        warn(f"The run is saved, but has no new report: {error}")
        return None
    return story
