"""The commands that make teams: evolve, sweep and train."""

import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from soccer.base.errors import plain
from soccer.cli.options import AnyArena, AnySeed, Arena, Cluster, Duration, Seed, WorkerCount, open_workers
from soccer.cli.progress import clock, progress_line

if TYPE_CHECKING:
    from soccer.training.evolve import Progress

Against = Annotated[
    list[str] | None, typer.Option(metavar="TEAM", help="An opponent in place of the scripted teams; may be repeated.")
]


def evolve(
    config: Annotated[Path | None, typer.Argument(metavar="[CONFIG.toml]", help="Settings; all have defaults.")] = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="The run folder.  [default: runs/1, ...]")] = None,
    duration: Duration = None,
    generations: Annotated[int | None, typer.Option(metavar="N", help="Stop when the run has this many.")] = None,
    workers: WorkerCount = None,
    against: Against = None,
    start_from: Annotated[
        str | None, typer.Option("--from", metavar="TEAM", help="Start from a team, or from a run's population.")
    ] = None,
    brain: Annotated[str | None, typer.Option(metavar="rules|classic|neural", help="What to evolve.")] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Go on with the run in --out, or the newest.")] = False,
    cluster: Cluster = None,
    arena: AnyArena = None,
    seed: AnySeed = None,
) -> None:
    """Evolve a team. Ctrl-C is safe at any moment."""
    from soccer.show.report import write_report
    from soccer.training.evolve import carry_out, run_folder
    from soccer.training.plan import request

    budget = {"duration": duration, "generations": generations, "workers": workers}
    sources = {"against": against, "start_from": start_from, "arena": arena}
    asked = request(config, {"brain": brain, "seed": seed, **budget, **sources})
    folder = run_folder(out, resume)
    named = plain(shlex.quote(str(folder)))
    with open_workers(asked.settings.workers, cluster) as pool:
        try:
            with progress_line() as show:
                run = carry_out(asked, folder, resume, pool, lambda now: show(_status(now), now.done))
        except BaseException as stop:
            if not isinstance(stop, Exception):
                print(f"Stopped. To go on: soccer evolve --out {named} --resume", file=sys.stderr)
            raise
        print(f"{run.generation} generations, {run.matches:,} matches. Champion: {plain(folder / 'champion.json')}")
        report = write_report(folder, pool)
    for name, result in report.results:
        low, high = result.interval
        print(f"  against {plain(name):12} {result.score:.2f} ({low:.2f} to {high:.2f}, {result.games} fresh games)")
    print(f"Report: {plain(report.path)}\nNext: soccer watch {named}, or soccer explain {named}")


def _status(now: "Progress") -> str:
    return (
        f"generation {now.row.generation}  score {now.row.champion_score:.2f}  "
        f"{now.matches_a_second:,.0f} matches/s  {clock(now.seconds_left)} left"
    )
