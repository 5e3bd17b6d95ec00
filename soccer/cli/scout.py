"""The scout command."""

import json
import shutil
import sys
import textwrap
from pathlib import Path
from typing import Annotated

import typer

from soccer.cli.options import Json, Physics, Seed, Team, WorkerCount, announce
from soccer.formats.errors import printable
from soccer.formats.words import counted

_CONTRASTS = 8  # shown in the terminal
_ARENA_HELP = "A built-in arena or a file.  [default: the teams', or futsal]"
_OUT_HELP = "The page.  [default: scout.html; none with --json]"


def wrapped(paragraph: str) -> list[str]:
    """For a terminal. A pipe gets one line."""
    return (
        textwrap.wrap(paragraph, min(shutil.get_terminal_size().columns, 100)) if sys.stdout.isatty() else [paragraph]
    )


def scout(
    team: Team,
    other: Annotated[str | None, typer.Argument(help="A second team or run, to show beside it.")] = None,
    against: Annotated[str | None, typer.Option(metavar="TEAM", help="In place of the arena's benchmark.")] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help=_OUT_HELP)] = None,
    games: Annotated[int | None, typer.Option(metavar="N", help="Matches to watch.  [default: up to 256]")] = None,
    workers: WorkerCount = None,
    as_json: Json = False,
    arena: Annotated[str | None, typer.Option("--arena", metavar="ARENA", help=_ARENA_HELP)] = None,
    physics: Physics = "fast",
    seed: Seed = 0,
) -> None:
    """Say how a team plays, in a paragraph and on a page; or how two differ."""
    from dataclasses import asdict, replace

    from soccer import api
    from soccer.analysis.paragraph import contrasts
    from soccer.cli.tables import print_table
    from soccer.formats.outputs import check_outputs
    from soccer.teams.arena_choice import FUTSAL, choose_arena
    from soccer.teams.references import entrant
    from soccer.teams.sources import input_files

    named = [name for name in (team, other) if name is not None]
    everyone, page = named + ([] if against is None else [against]), out or (None if as_json else Path("scout.html"))
    check_outputs({"--out": page}, input_files(everyone, arena))
    teams = list(map(entrant, named))
    announce(pitch := choose_arena(arena, everyone, default=FUTSAL), "Scouting")
    options = {"seed": seed, "arena": pitch, "physics": physics, "workers": workers}
    found = [api.scout(one, against=against, games=games, **options) for one in teams]  # type: ignore[arg-type]
    meeting, differing = None, []
    if len(found) == 2:
        if found[0].name == found[1].name:
            found = [replace(one, name=name) for one, name in zip(found, named, strict=True)]
        meeting = api.play(*teams, games=min(one.result.games for one in found) // 4 * 2 or 2, **options)  # type: ignore[arg-type]
        differing = contrasts(found[0].figures, found[1].figures)
    if page:
        from soccer.show.scout_page import write_scout_page

        write_scout_page(page, found, meeting)
    if as_json:
        first, *rest = (one.to_dict() for one in found)
        both = {
            "teams": [first, *rest],
            "meeting": meeting and asdict(meeting),
            "differ": [a.name for a, _ in differing],
        }
        print(json.dumps(both if rest else first))
        return
    for one in found:
        score = "{:.2f} ({:.2f} to {:.2f})".format(one.result.score, *one.result.interval)
        print(printable(f"{one.name}: {score} against {one.against}. {one.headline}."))
        print(*map(printable, wrapped(one.paragraph)), "", sep="\n")
    if meeting:
        team, other = (one.name for one in found)
        print(printable(f"{team} scores {meeting.score:.2f} against {other} in {counted(meeting.games, 'game')}."))
        rows = [(a.trait.label, a.spelt(), b.spelt()) for a, b in differing[:_CONTRASTS]]
        if rows:
            print_table([("what differs most", team, other), *rows])
        else:
            print("No figure clearly differs.")
    print(f"Page: {printable(page)}")
