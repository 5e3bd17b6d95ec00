"""The studio command."""

import sys
import webbrowser
from pathlib import Path
from typing import Annotated

import typer

from soccer.cli.options import Seed
from soccer.formats.errors import printable


def studio(
    team: Annotated[str | None, typer.Argument(help="The rule set to edit.  [default: a starter]")] = None,
    opponent: Annotated[
        str | None, typer.Argument(help="A rule set or playbook.  [default: the ladder's first]")
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the page here, and do not open it.")] = None,
    arena: Annotated[
        str | None,
        typer.Option(
            "--arena", metavar="ARENA", help="A built-in arena or a file.  [default: a team's own, or futsal]"
        ),
    ] = None,
    seed: Seed = 0,
) -> None:
    """Edit a team in the browser, and see at once what it does. The page is one file, and needs nothing installed."""
    from soccer.formats import files
    from soccer.formats.outputs import check_outputs
    from soccer.show.studio import studio_page
    from soccer.teams.arena_choice import FUTSAL, choose_arena
    from soccer.teams.references import rule_set
    from soccer.teams.sources import input_files

    given = [name for name in (team, opponent) if name is not None]
    page = out or Path(typer.get_app_dir("soccer"), "studio.html")  # browsers keep a page's work by its address
    check_outputs({"--out": page}, input_files(given, arena))
    pitch = choose_arena(arena, given, default=FUTSAL)
    own = None if team is None else rule_set(team, "the studio")
    if own and arena is not None:
        own = own.model_copy(update={"arena": pitch})
    files.write(page, studio_page(own, opponent, pitch, seed))
    print(printable(page))
    if out is None and not webbrowser.open(page.absolute().as_uri()):
        print("No browser could be started; open that file in one.", file=sys.stderr)
