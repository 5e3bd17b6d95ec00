"""The export command."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from soccer.cli.contests import spelt_result
from soccer.cli.options import Arena, Seed, Team, WorkerCount
from soccer.formats.errors import SoccerError, printable, suggestion

if TYPE_CHECKING:
    pass

_FORMATS = {".json": "json", ".c": "c", ".h": "c", ".py": "python"}


def export(
    team: Team,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write here, not to stdout.")] = None,
    form: Annotated[
        str | None, typer.Option("--format", metavar="json|c|python", help="[default: by the suffix of --out, or json]")
    ] = None,
    driver: Annotated[bool, typer.Option("--driver", help="Add all between a camera and the motors.")] = False,
    prune: Annotated[bool, typer.Option("--prune", help="Drop what does not matter, and report the score.")] = False,
    max_rules: Annotated[int | None, typer.Option(min=1, metavar="N", help="Prune to at most this many.")] = None,
    max_conditions: Annotated[int | None, typer.Option(min=0, metavar="N", help="Prune to at most this many.")] = None,
    games: Annotated[int, typer.Option(min=1, max=100_000, metavar="N", help="Matches for each pruning test.")] = 1200,
    workers: WorkerCount = None,
    arena: Arena = None,
    seed: Seed = 0,
) -> None:
    """Write a team as JSON, or its rules as a C header or a Python module."""
    from soccer.exports.source import as_source, robot_needs
    from soccer.formats import documents, files
    from soccer.formats.outputs import check_outputs, same_file
    from soccer.teams.built_in import built_in_name
    from soccer.teams.references import rule_set, run_of, team_document
    from soccer.teams.sources import arena_for, input_files

    form = form.strip().lower() if form else _FORMATS.get(out.suffix.lower() if out else "", "json")
    if form not in _FORMATS.values():
        raise SoccerError(f"--format {form}: {suggestion(form, dict.fromkeys(_FORMATS.values()))}")
    if driver and form == "json":
        raise SoccerError("--driver is code for a robot; add --format python or --format c")
    document = team_document(team, "export") if form == "json" else rule_set(team, f"--format {form}")
    tidies = form == "json" and out and same_file(out, Path(team)) and not (built_in_name(team) or run_of(team))
    check_outputs({"--out": out}, input_files([] if tidies else [team], arena))
    if prune or max_rules is not None or max_conditions is not None:
        from soccer.analysis import prune as pruner
        from soccer.workers.pool import Workers

        whole, pitch = rule_set(document, "--prune"), arena_for([team], arena)
        print("Pruning, and measuring against the scripted teams and the unpruned team...", file=sys.stderr)
        with Workers(workers) as pool:
            pruning = pruner.prune(whole, pitch, pool, games, seed, max_rules, max_conditions)
        for label, rules, result in (("before", whole, pruning.before), ("after", pruning.team, pruning.after)):
            size = f"{len(rules.rules)} rules, {pruner.condition_count(rules.genome())} conditions"
            print(f"{label}: {size}, {spelt_result(result)}", file=sys.stderr)
        document = pruning.team
    if form == "json":
        text = documents.to_json(document)
    else:
        pitch = arena_for([team], arena)
        text = as_source(rule_set(document, "export"), form, pitch, driver)
        if driver:
            print(f"This driver is for the arena {printable(pitch.name)}.", file=sys.stderr)
        elif needs := robot_needs(rule_set(document, "export")):
            print("The robot must newly supply:", *needs, sep="\n  - ", file=sys.stderr)
    if out is None:
        sys.stdout.buffer.write(text.encode())
    else:
        files.write(out, text)
