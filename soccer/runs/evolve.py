"""A run: step the search and save, until the budget is spent."""

import functools
import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import timedelta
from pathlib import Path
from random import Random

from soccer.formats import files
from soccer.formats.errors import SoccerError, TeamError
from soccer.formats.fields import to_seconds
from soccer.jit import derive_seed
from soccer.runs.benchmark import for_history
from soccer.runs.evaluator import MatchEvaluator
from soccer.runs.folder import RunFolder, exclusive
from soccer.runs.history import UNKNOWN, Generation
from soccer.runs.plan import Plan
from soccer.runs.saving import Saver, first_state
from soccer.runs.settings import Settings
from soccer.runs.stopwatch import Stopwatch
from soccer.runs.styles import style_files
from soccer.runs.time_left import publishing_time_left
from soccer.search.method import State
from soccer.search.registry import METHODS
from soccer.search.scheduler import run
from soccer.teams.kinds import load_team_file
from soccer.teams.python.team import SourceTeam
from soccer.teams.references import as_genome
from soccer.teams.stored import StoredTeam
from soccer.workers.fixtures import warm_up
from soccer.workers.pool import Workers

DEFAULT_DURATION = "2m"
RUNS = Path("runs")
_CHECKPOINT_SECONDS = 25


@dataclass(frozen=True)
class Run:
    """A run as it stood when `evolve` returned."""

    path: Path
    generation: int
    matches: int
    champion: StoredTeam
    arena: str  # its name

    @functools.cached_property
    def history(self) -> list[Generation]:
        return RunFolder(self.path).read_history()

    @property
    def styles(self) -> list[StoredTeam]:
        """The gallery of its latest report, the champion first; empty until it has one."""
        return [StoredTeam(load_team_file(path)) for path in style_files(self.path)]


@dataclass(frozen=True)
class Progress:
    row: Generation
    matches_a_second: float
    seconds_left: float
    done: float  # from 0 to 1
    rating: float | None
    run: Callable[[], Run]  # so far

    def __str__(self) -> str:
        row, rating = self.row, "" if self.rating is None else f"rating {self.rating:z.0f}  "
        strength = f"{rating}score {row.champion_score:.2f}"
        if row.benchmark is not None:
            strength = f"benchmark {row.benchmark:.2f}" + ("" if row.trend == UNKNOWN else f", {row.trend}")
        return (
            f"generation {row.generation}  {strength}  "
            f"{self.matches_a_second:,.0f} matches/s  {timedelta(seconds=round(self.seconds_left))} left"
        )


def run_folder(out: files.PathLike | None, resume: bool) -> Path:
    """`out`, or else the next numbered folder in runs/, or when resuming the one there that was last evolved."""
    if out is not None:
        if resume and not files.exists(Path(out)):
            RunFolder(Path(out)).require_started()
        return Path(out)
    if resume:
        return _last_evolved()
    return next(path for number in itertools.count(1) if not (path := RUNS / str(number)).exists())


def _last_evolved() -> Path:
    started = [path for path in RUNS.glob("*") if RunFolder(path).started]
    if not started:
        raise SoccerError(f"there is no run in {RUNS}/ to resume; name its folder with --out")
    return max(started, key=lambda path: RunFolder(path).evolved_at)


def run_search(
    asked: Plan,
    path: Path,
    resume: bool,
    workers: Workers,
    report: Callable[[Progress], object] | None = None,
) -> Run:
    """Start a run or, with `resume`, go on with the one in `path` if there is one. `report` may return true to stop."""
    folder = RunFolder(path)
    if not (resume and folder.started):
        first_state(asked)  # refuse bad founders before making a folder
    with exclusive(path):
        if resume and folder.started:
            plan = folder.plan(asked)
            if changes := asked.changes(plan):
                advice = f"start a new run with --from {path}" if folder.played else "leave out --resume"
                raise SoccerError(
                    f"{path}: a resumed run keeps its settings, and these differ: {', '.join(changes)}. "
                    f"To go on under new settings, {advice}"
                )
        else:
            folder.refuse_if_used()
            folder.create(plan := asked)
        saver = Saver(plan, folder)
        try:
            _search(plan, saver, workers, asked.settings, report)
        except TeamError as error:
            advice = "Mend the team, and start it again without --resume"
            if saver.state.generation:
                copied = any(isinstance(team, SourceTeam) for team in plan.opponents)
                advice = f"To go on, mend {f'its copy in {folder.opponents}' if copied else 'it'} and add --resume"
            raise TeamError(f"{error}. The run has stopped. {advice}") from error.__cause__
    return _run_so_far(plan, saver)


def _run_so_far(plan: Plan, saver: Saver) -> Run:
    champion = StoredTeam(saver.champion(saver.state))
    return Run(saver.path, saver.state.generation, saver.state.matches, champion, plan.arena.name)


def _search(
    plan: Plan, saver: Saver, workers: Workers, budget: Settings, report: Callable[[Progress], object] | None
) -> None:
    last, most = budget.generations or math.inf, budget.matches or math.inf
    is_timed = budget.duration or not (budget.generations or budget.matches)
    seconds = to_seconds(budget.duration or DEFAULT_DURATION) if is_timed else math.inf
    first, saved_at, elapsed, pace = saver.state, 0.0, 0.0, 0.0
    pool = workers.on(plan.settings.physics)
    evaluator = MatchEvaluator(pool, plan.arena, plan.fitness, first.matches, plan.settings.reward)
    opponents = list(map(as_genome, plan.opponents))
    method = METHODS[plan.settings.method](plan.settings, plan.representation, opponents)
    warm_up([*opponents, plan.representation.draw(Random(0))], plan.arena, plan.settings.physics)

    def measure(state: State) -> float | None:
        return for_history(state.champion, plan.arena, evaluator.workers, state.matches)

    with saver, Stopwatch() as watch, publishing_time_left(saver.path) as publish:
        while (before := saver.state).generation < last and before.matches < most and elapsed + pace / 2 < seconds:
            rng = Random(derive_seed("generation", plan.settings.seed, before.generation))
            state = method.restarted(before) if before is first and saver.changed else before
            state = run(method.replayed(state, rng), evaluator) if before is first and saver.outdated else state
            after = run(method.step(state, rng), evaluator)
            generation, elapsed = before.generation + 1, watch.seconds
            since = before.champion_generation if after.champion == before.champion else generation
            counts = {"generation": generation, "matches": evaluator.matches, "seconds": first.seconds + elapsed}
            row = saver.advance(replace(after, **counts, champion_generation=since), measure)
            pace = elapsed / (generation - first.generation)
            if elapsed + pace > saved_at + _CHECKPOINT_SECONDS:
                saver.save()
                saved_at = watch.seconds
            rate = (row.matches - first.matches) / elapsed
            left = max(0.0, min(seconds - elapsed, (last - generation) * pace, (most - row.matches) / rate))
            publish(left, pace)
            if report is not None:
                done, so_far = elapsed / (elapsed + left), functools.partial(_run_so_far, plan, saver)
                if report(Progress(row, rate, left, done, saver.state.rating, so_far)):
                    break
