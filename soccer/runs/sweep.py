"""A sweep: a run for every combination of settings and seeds, each measured at even steps."""

import csv
import functools
import io
import itertools
import json
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from soccer.contests.results import summarise
from soccer.contests.series import play_against
from soccer.formats import documents, files
from soccer.formats.errors import SoccerError
from soccer.formats.fields import AS_WHOLE, Count, Document, Name, to_whole
from soccer.formats.names import squashed, within
from soccer.formats.spreadsheets import as_text
from soccer.jit import derive_seed
from soccer.runs.benchmark import benchmark_teams, on_benchmark
from soccer.runs.evolve import Progress, run_search
from soccer.runs.folder import RunFolder, exclusive
from soccer.runs.plan import Plan, identity, named_sources, named_teams, plan_from
from soccer.runs.reward import Reward
from soccer.runs.settings import BUDGET, SOURCES, Settings, Teams
from soccer.teams.arena_choice import choose_arena
from soccer.teams.built_in import BUILT_IN
from soccer.teams.program import Entrant
from soccer.teams.references import entrant
from soccer.workers.pool import Workers

MOST_RUNS = 1000
RESULTS_FILE, _COPY_FILE = "results.csv", "resolved-sweep.toml"


def _seeds(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else tuple(range(min(to_whole(value), MOST_RUNS + 1)))


def _values(given: Any) -> Any:
    """A table of lists, as [vary.reward] is, stands for a table of each combination."""
    if not (isinstance(given, dict) and all(isinstance(each, list | tuple) for each in given.values())):
        return given
    combinations = itertools.islice(itertools.product(*given.values()), MOST_RUNS + 1)
    return [dict(zip(given, values, strict=True)) for values in combinations]


_Values = Annotated[tuple[Any, ...], Field(min_length=1)]


class Sweep(Document):
    """`settings` holds what all runs share, and `vary` a list of values for each setting to vary."""

    kind: Literal["sweep"] = "sweep"
    name: Name = "sweep"
    seeds: Annotated[tuple[Count, ...], Field(min_length=1, max_length=MOST_RUNS), BeforeValidator(_seeds)] = (0, 1, 2)
    generations: Annotated[int, Field(ge=1, le=10**9), AS_WHOLE] = 30
    points: Annotated[int, Field(ge=1, le=100, description="Measurements along each run"), AS_WHOLE] = 6
    games: Annotated[int, Field(ge=2, le=100_000, multiple_of=2, description="A point and opponent"), AS_WHOLE] = 40
    score_against: Teams | None = None  # by default, the opponents of all its runs
    settings: dict[str, Any] = Field(default_factory=dict)
    vary: dict[str, Annotated[_Values, BeforeValidator(_values, _Values | dict[str, _Values])]] = Field(
        default_factory=dict
    )


@dataclass(frozen=True)
class Variant:
    varied: Mapping[str, Any]
    seed: int
    plan: Plan

    @property
    def spelt(self) -> dict[str, str]:
        return {name: str(self.plan.settings.reward if name == "reward" else it) for name, it in self.varied.items()}

    @property
    def label(self) -> str:
        return ", ".join(f"{name} = {value}" for name, value in self.spelt.items()) or "defaults"

    @property
    def folder(self) -> str:
        """Named by its settings, so that values and seeds can be added to a sweep later."""
        return f"{derive_seed(json.dumps(self.varied, sort_keys=True)) % 16**8:08x}-seed-{self.seed}"


@dataclass(frozen=True)
class Point:
    variant: Variant
    generation: int
    matches: int
    score: float
    low: float
    high: float
    benchmark: float | None = None


def variants(sweep: Sweep, path: Path, options: Mapping[str, Any] | None = None, first_seed: int = 0) -> list[Variant]:
    """Every run, checked before any starts."""
    if math.prod(map(len, sweep.vary.values())) * len(sweep.seeds) > MOST_RUNS:
        raise SoccerError(f"{path}: vary: that is more than the limit of {MOST_RUNS} runs; list fewer values or seeds")
    shared = {key: value for key, value in sweep.settings.items() if squashed(key) not in map(squashed, sweep.vary)}
    combinations, options = [], options or {}
    for values in itertools.product(*sweep.vary.values()):
        varied = dict(zip(sweep.vary, values, strict=True))
        settings = documents.validated(Settings, shared | varied, f"{path}: in [settings] or [vary]")
        if "reward" in settings.model_fields_set:  # weights that are not varied are shared, as other settings are
            weights = _weights(sweep.settings, path) | _weights(varied, path)
            settings = settings.model_copy(update={"reward": Reward.model_validate(weights)})
        for name in settings.model_fields_set & {"seed", *BUDGET}:
            raise SoccerError(
                f"{path}: '{name}' cannot be set for a sweep's runs; use `seeds` and `generations` on top"
            )
        tidy = documents.validated(Settings, varied, f"{path}: vary").model_dump(mode="json", exclude_unset=True)
        if "reward" in tidy:
            tidy["reward"] = settings.reward.weights()
        for name in tidy.keys() & {name for name, value in options.items() if value is not None}:
            raise SoccerError(f"{path}: [vary] lists values of '{name}', and --{name} would override them; drop one")
        combinations.append((tidy, settings, named_sources(settings, path.parent, options)))
    teams = [team for *_, sources in combinations for team in named_teams(sources)]
    teams += [within(path.parent, name, BUILT_IN) for name in sweep.score_against or ()]
    found: dict[str, Variant] = {}
    for (tidy, settings, sources), seed in itertools.product(combinations, (first_seed + n for n in sweep.seeds)):
        arena = choose_arena(sources.get("arena"), dict.fromkeys(teams))  # by all its teams, so that scores compare
        given = {**options, "arena": arena, "seed": seed, "generations": sweep.generations}
        plan = plan_from(settings, path.parent, given).with_fitness(None, path)
        variant = Variant(
            tidy, seed, replace(plan, given=plan.given | SOURCES - {"against"})
        )  # the default ones may change
        found[variant.folder] = variant
    return list(found.values())


def _weights(settings: Mapping[str, Any], path: Path) -> dict[str, float]:
    """Those that its reward names, 0 too."""
    table: Any = next((value for key, value in settings.items() if squashed(key) == "reward" and value is not None), {})
    reward = documents.validated(Reward, table, f"{path}: reward")
    return {name: weight for name, weight in reward if name in reward.model_fields_set}


def common_opponents(sweep: Sweep, path: Path, runs: Sequence[Variant]) -> list[Entrant]:
    """Whom every run is scored against, so that their scores compare."""
    if sweep.score_against:
        return [entrant(within(path.parent, name, BUILT_IN)) for name in sweep.score_against]
    return list({repr(identity(team)): team for run in runs for team in run.plan.opponents}.values())


def run_sweep(
    sweep: Sweep,
    runs: Sequence[Variant],
    opponents: Sequence[Entrant],
    out: Path,
    workers: Workers,
    report: Callable[[int, Progress], None],
) -> list[Point]:
    """Runs that are finished are only measured again, and others go on from their checkpoints."""
    points: list[Point] = []
    if files.exists(out) and out.is_dir() and not (out / _COPY_FILE).exists() and any(out.iterdir()):
        raise SoccerError(f"{out}: the folder has other files in it; choose an empty or new one for --out")
    with exclusive(out):
        before = documents.load(copy, {"sweep": Sweep}, "a sweep") if files.exists(copy := out / _COPY_FILE) else sweep
        once_set = documents.validated(Settings, before.settings, str(copy)).model_fields_set
        if not files.exists(copy):
            files.write(copy, documents.to_toml(sweep))
        for number, variant in enumerate(runs):
            plan = replace(variant.plan, given=variant.plan.given | once_set)  # so a setting taken away is noticed
            folder = RunFolder(out / "runs" / variant.folder)
            run_search(plan, folder.path, True, workers, functools.partial(report, number))
            points += _measured(sweep, variant, opponents, folder, workers.on(variant.plan.settings.physics))
        files.write(copy, documents.to_toml(sweep))
    return points


def _measured(
    sweep: Sweep, variant: Variant, opponents: Sequence[Entrant], folder: RunFolder, workers: Workers
) -> Iterator[Point]:
    """The champion at each step, on seeds that no run trains on."""
    history, champions, arena = folder.read_history(), folder.past_champions(), variant.plan.arena
    steps = {math.ceil(sweep.generations * (n + 1) / sweep.points) for n in range(sweep.points)}
    rows = [row for row in history if row.generation in steps]
    reigning = [max(born for born in champions if born <= row.generation) for row in rows]
    distinct = sorted(set(reigning))
    teams = [entrant(champions[generation]) for generation in distinct]
    goals = play_against(workers, arena, teams, opponents, sweep.games, derive_seed("sweep", variant.seed))
    strangers = on_benchmark(teams, arena, workers, sweep.games, variant.seed) if benchmark_teams(arena) else []
    for row, generation in zip(rows, reigning, strict=True):
        result = summarise(goals[distinct.index(generation)].reshape(-1, 2), arena)
        benchmark = strangers[distinct.index(generation)].score if strangers else None
        yield Point(variant, row.generation, row.matches, result.score, *result.interval, benchmark)


def results_csv(points: Sequence[Point]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    names = list(points[0].variant.varied) if points else []
    writer.writerow([*names, "seed", "generation", "matches", "score", "low", "high", "run", "benchmark"])
    for point in points:
        values = [as_text(point.variant.spelt[name]) for name in names]
        figures = [round(figure, 4) for figure in (point.score, point.low, point.high)]
        place, benchmark = (point.variant.seed, point.generation, point.matches), point.benchmark
        writer.writerow([*values, *place, *figures, point.variant.folder, benchmark and round(benchmark, 4)])
    return text.getvalue()
