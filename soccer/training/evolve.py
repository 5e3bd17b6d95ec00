"""A run: ask, play, tell, save, until the budget is spent."""

import functools
import itertools
import math
import statistics
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from soccer.base import files
from soccer.base.errors import SoccerError
from soccer.base.fields import to_seconds
from soccer.base.vocabulary import GAME_VERSION
from soccer.contests.fixtures import warm_up
from soccer.contests.workers import Workers
from soccer.controllers.program import Controller, Origin
from soccer.genetics.population import Population
from soccer.matches.registry import team_document
from soccer.matches.teams import StoredTeam
from soccer.training.brains import Brain, Genome, brain_for
from soccer.training.checkpoint import Checkpoint
from soccer.training.folder import RunFolder, exclusive
from soccer.training.history import Generation, append_history, read_history
from soccer.training.league import League
from soccer.training.plain import Plain
from soccer.training.plan import Plan, Request
from soccer.training.standing import Standing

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

    @functools.cached_property
    def history(self) -> list[Generation]:
        return read_history(RunFolder(self.path).history)


@dataclass(frozen=True)
class Progress:
    row: Generation
    matches_a_second: float
    seconds_left: float
    done: float  # from 0 to 1


def run_folder(out: files.PathLike | None, resume: bool) -> Path:
    """`out`, or else the next numbered folder in runs/, or the newest one there when resuming."""
    if out is not None:
        if resume and not files.exists(Path(out)):
            RunFolder(Path(out)).require_started()
        return Path(out)
    if resume:
        return newest_run()
    return next(path for number in itertools.count(1) if not (path := RUNS / str(number)).exists())


def newest_run() -> Path:
    started = [path for path in RUNS.glob("*") if RunFolder(path).started]
    if not started:
        raise SoccerError(f"there is no run in {RUNS}/ to resume; name its folder with --out")
    return max(started, key=lambda path: path.stat().st_mtime)


def carry_out(
    asked: Request, path: Path, resume: bool, workers: Workers, report: Callable[[Progress], None] | None = None
) -> Run:
    """Start a run or, with `resume`, go on with the one in `path` if there is one."""
    folder = RunFolder(path)
    if not (resume and folder.started):
        plan = asked.plan()
        _first_standing(plan, brain_for(plan.settings, plan.arena))  # refuse bad founders before making a folder
    with exclusive(path):
        if resume and folder.started:
            plan = folder.plan(asked.opponents)
            if changes := asked.changes(plan):
                raise SoccerError(
                    f"{path}: a resumed run keeps its settings, and these differ: {', '.join(changes)}. "
                    f"To go on under new settings, start a new run with --from {path}"
                )
        else:
            folder.refuse_if_used()
            folder.create(plan)
        session = _Session(plan, folder, workers)
        session.run(asked.settings.generations, asked.settings.duration, report)
    champion = StoredTeam(team_document(folder.champion, "evolve"))
    return Run(path, session.standing.generation, session.standing.matches, champion)


def _adopted(brain: Brain, brain_name: str, team: Controller) -> Genome:
    genome = brain.adopt(team)
    if genome is None:
        raise SoccerError(
            f"the {team.kind} team '{team.name}' cannot start a run with brain '{brain_name}'; "
            "choose the --brain (and for a net, the hidden layers) that it has"
        )
    return genome


def _first_standing(plan: Plan, brain: Brain) -> Standing:
    return Standing(population=Population([_adopted(brain, plan.settings.brain, team) for team in plan.founders]))


class _Session:
    """One sitting of a run."""

    def __init__(self, plan: Plan, folder: RunFolder, workers: Workers) -> None:
        self._plan, self._folder = plan, folder
        method = League if plan.settings.method == "league" else Plain
        self._method = method(plan.settings, plan.arena, plan.opponents, workers)
        self._brain = self._method.brain
        checkpoint = folder.latest_checkpoint()
        if checkpoint is None:
            self.standing = _first_standing(plan, self._brain)
            folder.save(Checkpoint.of(self.standing, self._brain))
        elif checkpoint.game_version != GAME_VERSION:
            raise SoccerError(
                f"{folder.path}: this run is of game version {checkpoint.game_version}, and this is version "
                f"{GAME_VERSION}; start a new run with --from {folder.path}"
            )
        else:
            adopt = functools.partial(_adopted, self._brain, plan.settings.brain)
            self.standing = checkpoint.standing(adopt, str(folder.path))
        self._saved = self.standing
        self._match_files()

    def run(self, generations: int | None, duration: str | None, report: Callable[[Progress], None] | None) -> None:
        seconds = math.inf if generations and not duration else to_seconds(duration or DEFAULT_DURATION)
        last = generations or math.inf
        warm_up([*self._method.opponents, self._brain.draw(self._method.rng(self.standing))], self._plan.arena)
        first, began = self.standing, time.monotonic()
        saved_at, elapsed, pace = began, 0.0, 0.0
        try:
            while self.standing.generation < last and elapsed + pace / 2 < seconds:
                row = self._generation(lambda: first.seconds + time.monotonic() - began)
                elapsed, played = time.monotonic() - began, row.generation - first.generation
                pace = elapsed / played
                if time.monotonic() + pace > saved_at + _CHECKPOINT_SECONDS:
                    self._save()
                    saved_at = time.monotonic()
                if report is not None:
                    left = max(0.0, min(seconds - elapsed, (last - row.generation) * pace))
                    report(Progress(row, (row.matches - first.matches) / elapsed, left, elapsed / (elapsed + left)))
        except BaseException:
            with suppress(SoccerError):  # on a full disk, the checkpoint before stands
                self._save()
                self._match_files()
            raise
        self._save()

    def _generation(self, clock: Callable[[], float]) -> Generation:
        after = self._method.step(self.standing)
        after = replace(after, seconds=clock())
        row = Generation(
            generation=after.generation,
            matches=after.matches,
            seconds=round(after.seconds, 1),
            best=round(after.fitness[0], 4),
            mean=round(statistics.fmean(after.fitness), 4),
            champion_score=round(float(after.champion_score), 4),
            champion_generation=after.crowned,
        )
        if after.crowned == after.generation:
            self._crown(after)
        append_history(self._folder.history, row)
        self.standing = after
        return row

    def _crown(self, standing: Standing) -> None:
        settings = self._plan.described()
        seed = self._plan.settings.seed
        origin = Origin(seed=seed, generation=standing.crowned, game_version=GAME_VERSION, settings=settings)
        name = f"evolved-{seed}-{standing.crowned}"
        self._folder.crown(self._brain.document(standing.champion, name, origin), standing.crowned)

    def _save(self) -> None:
        if self._saved is not self.standing:
            self._folder.save(Checkpoint.of(self.standing, self._brain))
            self._saved = self.standing

    def _match_files(self) -> None:
        """Make the history and the champions agree with the standing."""
        self._folder.rewind(self.standing.generation)
        if self.standing.champion is not None:
            self._crown(self.standing)
