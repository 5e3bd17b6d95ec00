"""The commands that say what there is, and what a file may hold: list, schema and validate."""

import json
import sys
from typing import Annotated

import typer

from soccer.cli.tournament import TimeLimit
from soccer.formats.errors import SoccerError, printable

_ARENA_HELP = "Where the teams are to play.  [default: a team's own, or standard]"


def validate(
    paths: Annotated[list[str], typer.Argument(metavar="FILE...", help="Files of any kind, or folders.")],
    arena: Annotated[str | None, typer.Option("--arena", metavar="ARENA", help=_ARENA_HELP)] = None,
    time_limit: TimeLimit = None,
) -> None:
    """Check any file that soccer reads or writes, a run folder, or a folder of entries, and list every mistake.

    A Python team plays for a few seconds in a process of its own. That guards against mistakes, and is no sandbox.
    """
    from soccer.classroom.supervisor import Supervisor
    from soccer.game.arena import load_arena
    from soccer.validation.checks import findings

    failed, pitch = False, None if arena is None else load_arena(arena)
    with Supervisor(pitch or load_arena(), "pymunk", time_limit, workers=1) as supervisor:
        for found in (found for path in paths for found in findings(path, supervisor, pitch)):
            if isinstance(found, SoccerError):
                failed = True
                print(f"error: {printable(found)}", file=sys.stderr)
            else:
                print(printable(found), flush=True)
    if failed:
        raise typer.Exit(2)


def list_built_in() -> None:
    """List the built-in teams and arenas."""
    from soccer.cli.tables import print_table
    from soccer.game.arena import built_in_arenas, load_arena, side_sizes
    from soccer.teams.built_in import BUILT_IN

    print_table([("TEAM", ""), *BUILT_IN.items()])
    print()
    rows = [("ARENA", "", "", "")]
    for name in built_in_arenas():
        arena = load_arena(name)
        metres = f"{arena.pitch.length * arena.unit:g} m x {arena.pitch.width * arena.unit:g} m"
        noisy = any(arena.noise.model_dump().values())
        has = {"blocks": arena.blocks, "sensor noise": noisy, "pushing": arena.pushing, "wheels": arena.wheels}
        features = ", ".join(feature for feature, value in has.items() if value)
        rows.append((name, "{} v {}".format(*side_sizes(arena)), metres, features))
    print_table(rows)


def schema(kind: Annotated[str, typer.Argument(help="rules, arena, config, sweep, or another kind of team.")]) -> None:
    """Print the JSON Schema of a kind of file."""
    from soccer.validation.checks import schema_of

    print(json.dumps(schema_of(kind), indent=2))
