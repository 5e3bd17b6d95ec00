"""The `soccer` command: its sub-commands, exit codes and error messages."""

import gc
import io
import logging
import os
import sys
from typing import Annotated

import typer

from soccer.cli import (
    benchmark,
    catalogue,
    cluster,
    contests,
    explain,
    export,
    fit,
    pictures,
    robots,
    scout,
    studio,
    tournament,
    training,
)
from soccer.cli.signals import Terminated, raise_on_signals
from soccer.formats.errors import SoccerError, printable
from soccer.teams.python.guards import reserve_stdout
from soccer.version import VERSION

# Commands import what they need when they run, and help is plain text, so that --help answers at once.
app = typer.Typer(
    help="Robot soccer whose teams are short, readable rule sets, evolved by a genetic algorithm.",
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(studio.studio)
app.command()(training.evolve)
app.command()(contests.play)
app.command()(benchmark.benchmark)
app.command()(scout.scout)
app.command()(pictures.watch)
app.command()(export.export)
app.command()(robots.drive)
app.command()(robots.serve)
app.command()(fit.fit)
app.command()(catalogue.validate)
app.command()(explain.explain)
app.command()(pictures.report)
app.command()(pictures.video)
app.command()(tournament.tournament)
app.command()(training.sweep)
app.add_typer(training.train, name="train")
app.command("list")(catalogue.list_built_in)
app.command()(catalogue.schema)
app.command()(cluster.cluster_keys)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"soccer {VERSION}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


class _Warnings(logging.Handler):
    """Looks up stderr each time, because a progress bar replaces it while it shows."""

    def emit(self, record: logging.LogRecord) -> None:
        print(record.getMessage(), file=sys.stderr)


def main() -> None:
    gc.set_threshold(100_000)  # imports and breeding make many objects and few cycles
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a team's name may not exist in the terminal's encoding
    reserve_stdout()
    logger = logging.getLogger("soccer")
    logger.addHandler(_Warnings())
    logger.propagate = False
    raise_on_signals()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin on the workers' cores
    try:
        app(prog_name="soccer")
    except SoccerError as error:
        print(f"error: {printable(error)}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
    except Terminated as stop:
        sys.exit(128 + stop.args[0])
