"""The fit command."""

from pathlib import Path
from typing import Annotated

import typer

from soccer.formats.errors import printable

_MOTIONS = {
    "wheels": "wheel response",
    "scrums": "scrums",
    "roll": "the ball's roll",
    "walls": "walls and corners",
    "pushes": "pushes",
}
_TRUE_TO = 0.05  # how far a wheel's speed may be from its command before it is worth a word


def fit(
    log: Annotated[Path, typer.Argument(help="From `soccer drive --record`.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The arena file to write, ending in .toml.")],
    arena: Annotated[str, typer.Option("--arena", metavar="ARENA", help="The arena to start from.")] = "vss-real",
) -> None:
    """Fit an arena to the recorded motion of your robots and ball."""
    from soccer.cli.tables import print_table
    from soccer.formats import documents, files
    from soccer.formats.errors import SoccerError
    from soccer.formats.outputs import check_outputs
    from soccer.game.arena import arena_file, load_arena
    from soccer.robots import fit

    if out.suffix.lower() != ".toml":
        raise SoccerError(f"--out {out}: an arena is written as TOML; end its name in .toml")
    check_outputs({"--out": out}, [log, arena_file(arena)])
    found = fit.fit(log, load_arena(arena), out.stem)
    files.write(out, documents.to_toml(found.arena))
    rows = [["motion", "clips", "error before", "after", "fitted"]]
    for kind, clips, errors, changes in found.motions:
        fitted = "; ".join(f"{key} {_shown(was)} to {_shown(now)}" for key, (was, now) in changes.items())
        millimetres = [f"{1000 * error:.1f} mm" for error in errors] if errors else ["-", "-"]
        nothing = "nothing: it shows no change" if errors else f"nothing: it needs {fit.FEWEST_CLIPS} clips"
        rows.append([_MOTIONS[kind], str(clips), *millimetres, fitted or nothing])
    print_table(rows)
    if abs(found.response - 1) > _TRUE_TO:
        print(
            f"Wheels run at {found.response:.0%} of what they are told: check `drive --wheel-radius`, and record again."
        )
    print(f"Wrote {printable(out)}")


def _shown(value: float) -> str:
    return str(value).lower() if isinstance(value, bool) else f"{value:g}"
