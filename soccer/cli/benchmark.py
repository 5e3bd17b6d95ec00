"""The benchmark command."""

import json
from dataclasses import asdict
from typing import Annotated

import typer

from soccer.cli.options import Json, Physics, Seed, Team, WorkerCount
from soccer.formats import limits
from soccer.formats.errors import printable
from soccer.formats.words import counted

_ARENA_HELP = "An arena that has a benchmark.  [default: the team's own, or futsal]"


def benchmark(
    team: Team,
    games: Annotated[int, typer.Option(min=1, max=limits.GAMES, metavar="N", help="Against each team.")] = 256,
    workers: WorkerCount = None,
    as_json: Json = False,
    arena: Annotated[str | None, typer.Option("--arena", metavar="ARENA", help=_ARENA_HELP)] = None,
    physics: Physics = "fast",
    seed: Seed = 0,
) -> None:
    """Score a team against evolved teams that no run ever meets."""
    from soccer import api

    found = api.benchmark(team, games=games, seed=seed, arena=arena, physics=physics, workers=workers)
    if as_json:
        print(json.dumps(asdict(found) | {"worst": found.worst[0]}))
        return
    (low, high), (worst, score) = found.interval, found.worst
    field = f"{counted(found.games, 'game')} against the {len(found.scores)} teams of {found.arena}'s benchmark"
    print(f"{printable(team)}: {found.score:.3f} (95%: {low:.3f} to {high:.3f}) over {field}")
    print(f"Its worst opponent is {worst}: {score:.2f}")
