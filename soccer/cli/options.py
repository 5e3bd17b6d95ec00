"""Arguments and options that several commands share."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from soccer.formats.errors import SoccerError, printable

if TYPE_CHECKING:
    from soccer.game.arena import Arena as Pitch
    from soccer.workers.pool import Workers

TEAM_HELP = "A built-in team, a team file, a run folder or mine.py:Name."

Team = Annotated[str, typer.Argument(help=TEAM_HELP, show_default=False)]
RunPath = Annotated[Path, typer.Argument(metavar="RUN", help="A run folder.", show_default=False)]
Arena = Annotated[
    str | None,
    typer.Option("--arena", metavar="ARENA", help="A built-in arena or a file.  [default: the teams', or standard]"),
]
Seed = Annotated[int, typer.Option(min=0, max=2**63 - 1, metavar="N", help="The same seed plays the same matches.")]
AnySeed = Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same result.  [default: 0]")]
WorkerCount = Annotated[
    int | None,
    typer.Option("--workers", metavar="N", help="Threads or, for Python teams, processes.  [default: all cores]"),
]
Cluster = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on the Dask scheduler at this address.")]
Device = Annotated[str, typer.Option(metavar="NAME", help="Where rule sets play: cpu, or cuda for an NVIDIA GPU.")]
_PHYSICS_HELP = "The solver of contacts: pymunk, the game of record, or fast."
Physics = Annotated[str, typer.Option(metavar="NAME", help=_PHYSICS_HELP)]
AnyPhysics = Annotated[str | None, typer.Option("--physics", metavar="NAME", help=f"{_PHYSICS_HELP}  [default: fast]")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Duration = Annotated[
    str | None, typer.Option("--for", metavar="TIME", help="How long to go on: 90s, 45m, 1h30m, 8h.  [default: 2m]")
]


def announce(arena: "Pitch", doing: str = "Playing") -> None:
    """For commands that take more than a moment, so that nobody waits for results from the wrong arena."""
    from soccer.game.arena import side_sizes

    print(printable("{} on {}, {} v {}.".format(doing, arena.name, *side_sizes(arena))), file=sys.stderr, flush=True)


def open_workers(count: int | None, cluster: str | None, physics: str, device: str = "cpu") -> "Workers":
    from soccer.workers.cluster import Cluster, silence_dask
    from soccer.workers.pool import Workers

    if cluster is None:
        return Workers(count, physics=physics, device=device)
    if device != "cpu":
        raise SoccerError("--cluster plays on its workers' CPUs; leave out --device or --cluster")
    silence_dask()
    return Cluster(cluster, physics)
