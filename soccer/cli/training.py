"""The commands that make teams: evolve, sweep and train."""

import shlex
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from soccer.cli.options import (
    AnyPhysics,
    AnySeed,
    Arena,
    Cluster,
    Device,
    Duration,
    Seed,
    WorkerCount,
    announce,
    open_workers,
)
from soccer.cli.progress import outlive_the_output, progress_line
from soccer.cli.scout import wrapped
from soccer.formats.errors import SoccerError, printable
from soccer.formats.words import counted

if TYPE_CHECKING:
    from soccer.analysis.story import Story
    from soccer.runs.evolve import Progress

Against = Annotated[
    list[str] | None, typer.Option(metavar="TEAM", help="An opponent in place of the default ones; may be repeated.")
]
_FEW_OPPONENTS = 3  # up to this many fixed ones each get a closing line
_ARENA_HELP = "A built-in arena or a file.  [default: futsal; with --from or --against, theirs or standard]"


def evolve(
    config: Annotated[Path | None, typer.Argument(metavar="[CONFIG.toml]", help="Settings; all have defaults.")] = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="The run folder.  [default: runs/1, ...]")] = None,
    duration: Duration = None,
    generations: Annotated[int | None, typer.Option(metavar="N", help="Stop when the run has this many.")] = None,
    matches: Annotated[int | None, typer.Option(metavar="N", help="Stop when the run has played this many.")] = None,
    workers: WorkerCount = None,
    against: Against = None,
    start_from: Annotated[
        str | None, typer.Option("--from", metavar="TEAM", help="Start from a team, or from a run's population.")
    ] = None,
    tune: Annotated[bool, typer.Option("--tune", help="Change only the numbers of the team in --from.")] = False,
    start: Annotated[
        str | None, typer.Option(metavar="patterns|blank", help="With scripted patterns, or none.  [default: patterns]")
    ] = None,
    brain: Annotated[str | None, typer.Option(metavar="rules|classic|neural", help="What to evolve.")] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Go on with the run in --out, or the last evolved.")] = False,
    cluster: Cluster = None,
    device: Device = "cpu",
    arena: Annotated[str | None, typer.Option("--arena", metavar="ARENA", help=_ARENA_HELP)] = None,
    physics: AnyPhysics = None,
    seed: AnySeed = None,
) -> None:
    """Evolve a team. Ctrl-C is safe at any moment."""
    from soccer.api import report_on
    from soccer.runs.benchmark import benchmark_teams, no_benchmark
    from soccer.runs.evolve import run_folder, run_search
    from soccer.runs.folder import RunFolder
    from soccer.runs.plan import resolve
    from soccer.show.report import REPORT_FILE

    outlive_the_output()
    budget = {"duration": duration, "generations": generations, "matches": matches, "workers": workers}
    sources = {"against": against, "start_from": start_from, "arena": arena}
    choices = {"start": start, "brain": brain, "seed": seed, "physics": physics, "tune": tune or None}
    asked = resolve(config, choices | budget | sources)
    folder = run_folder(out, resume)
    named = printable(shlex.quote(str(folder)))
    going_on = resume and RunFolder(folder).started
    pitch = RunFolder(folder).arena() if going_on else asked.arena
    announce(pitch, f"{'Resuming' if going_on else 'Evolving'} {named}")
    if not benchmark_teams(pitch):
        print(f"{printable(no_benchmark(pitch))}.", file=sys.stderr)
    with open_workers(asked.settings.workers, cluster, "pymunk", device) as pool:
        try:
            with progress_line() as show:
                run = run_search(asked, folder, resume, pool, lambda now: show(str(now), now.done))
        except BaseException as stop:
            if not isinstance(stop, Exception):
                print(f"Stopped. To go on: soccer evolve --out {named} --resume --for 1h", file=sys.stderr)
            raise
        print(f"{counted(run.generation, 'generation')}, {counted(run.matches, 'match')} on {printable(run.arena)}.")
        story = report_on(run, pool)
    if story:
        print(*map(printable, _closing_lines(story)), sep="\n")
    print(f"Champion: {printable(folder / 'champion.json')}")
    print(f"Playbook: {printable(RunFolder(folder).playbook)} (its best teams, one drawn at each kick-off)")
    if story:
        print(f"Report: {printable(folder / REPORT_FILE)}, with {counted(len(story.styles), 'style')} of play")
    print(f"Next: soccer watch {named}, or go on with soccer evolve --out {named} --resume --for 1h")


def _closing_lines(story: "Story") -> Iterator[str]:
    if story.since_start:
        yield f"From {story.champion.name} as it was, it {story.since_start.summary} rules."
        yield from (f"  {line}" for line in "\n".join(story.since_start.sentences()).splitlines())
    yield story.strength
    if story.fixed and len(story.fixed.scores) <= _FEW_OPPONENTS:
        each = counted(story.fixed.games // len(story.fixed.scores), "game")
        yield from (f"Against {name}: {score:.2f} ({each})." for name, score in story.fixed.scores.items())
    yield from (". ".join(story.outlook), "", *wrapped(story.champion.paragraph), "")


def sweep(
    config: Annotated[Path, typer.Argument(metavar="CONFIG.toml", help="Settings to vary, and seeds.")],
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="The sweep's folder.  [default: sweeps/NAME]")] = None,
    workers: WorkerCount = None,
    cluster: Cluster = None,
    device: Device = "cpu",
    arena: Arena = None,
    physics: AnyPhysics = None,
    seed: Annotated[int, typer.Option(min=0, metavar="N", help="Added to each of the sweep's seeds.")] = 0,
) -> None:
    """Evolve with every combination of some settings and seeds. Run it again to go on after a stop."""
    from soccer.analysis.sweep_curves import curves, ranking
    from soccer.cli.tables import print_table
    from soccer.formats import documents, files
    from soccer.formats.outputs import check_outputs
    from soccer.runs.sweep import RESULTS_FILE, Sweep, common_opponents, results_csv, run_sweep, variants
    from soccer.show.sweep_page import PAGE_FILE, write_sweep_page
    from soccer.teams.players import name_of

    outlive_the_output()
    plan = documents.load(config, {"sweep": Sweep}, "a sweep")
    runs, folder = (
        variants(plan, config, {"arena": arena, "physics": physics}, seed),
        out or Path("sweeps", config.stem),
    )
    opponents = common_opponents(plan, config, runs)
    check_outputs({f"--out: {name}": folder / name for name in (RESULTS_FILE, PAGE_FILE)}, [config])
    for pitch in dict.fromkeys(run.plan.arena for run in runs):
        announce(pitch, "Evolving")
    with open_workers(workers, cluster, "pymunk", device) as pool, progress_line() as show:

        def report(number: int, now: "Progress") -> None:
            show(f"run {number + 1} of {len(runs)}  {now}", (number + now.done) / len(runs))

        points = run_sweep(plan, runs, opponents, folder, pool, report)
    means, ranked = curves(points), ranking(points)
    files.write(folder / RESULTS_FILE, results_csv(points))
    has_benchmark = any(point.benchmark is not None for point in points)
    rows = [("settings", "score", "95%", "the best's lead", "95%", "real?", "benchmark" * has_benchmark)]
    for label, lead in [(ranked.best, ("", "", "")), *((lead.label, lead.cells) for lead in ranked.leads)]:
        end = means[label][-1]
        benchmark = "" if end.benchmark is None else f"{end.benchmark:.3f}"
        rows.append((label, f"{end.score:.3f}", f"{end.low:.2f} to {end.high:.2f}", *lead, benchmark))
    print_table(rows)
    arenas = ", ".join(dict.fromkeys(run.plan.arena.name for run in runs))
    where = f"Played on {arenas}", f"Scored against {', '.join(map(name_of, opponents))}"
    page = write_sweep_page(plan, means, ranked, ". ".join(where), folder)
    print(*map(printable, (ranked.verdict, *where, folder / RESULTS_FILE, page)), sep="\n")


train = typer.Typer(help="Train a team that learns instead of evolving.", no_args_is_help=True, rich_markup_mode=None)
Start = Annotated[str | None, typer.Option("--from", metavar="TEAM", help="Go on from this team.")]
Matches = Annotated[int | None, typer.Option("--games", min=0, metavar="N", help="Stop after this many matches.")]


@train.command()
def adaptive(
    teacher: Annotated[
        str | None, typer.Option(metavar="TEAM", help="First teach a new net to copy this team.")
    ] = None,
    against: Annotated[list[str] | None, typer.Option(metavar="TEAM", help="Then learn in play against this.")] = None,
    start_from: Start = None,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The new team file.")] = Path("adaptive.json"),
    duration: Duration = None,
    games: Matches = None,
    arena: Arena = None,
    seed: Seed = 0,
) -> None:
    """A net that copies a teacher, then keeps learning as it plays. With neither --teacher nor --from, the built-in."""
    from soccer.learning.learners import Training, train_adaptive

    outlive_the_output()
    training = Training(arena, seed, out, duration, games, start_from, against or (), teacher)
    announce(training.arena, "Training")
    with progress_line() as show:
        print(printable(train_adaptive(training, show)))


@train.command()
def table(
    against: Against = None,
    start_from: Start = None,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The team file.")] = Path("table.json"),
    resume: Annotated[bool, typer.Option("--resume", help="Go on from the team in --out.")] = False,
    duration: Duration = None,
    games: Matches = None,
    arena: Arena = None,
    seed: Seed = 0,
) -> None:
    """A readable table of action values, learned by trying."""
    from soccer.learning.learners import Training, train_table

    if resume and start_from:
        raise SoccerError("--resume goes on from --out, and --from from another team; give one of them")
    outlive_the_output()
    training = Training(arena, seed, out, duration, games, str(out) if resume else start_from, against or ())
    announce(training.arena, "Training")
    with progress_line() as show:
        print(printable(train_table(training, show)))
