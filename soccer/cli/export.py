"""The export command."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from soccer.cli.contests import spelt_result
from soccer.cli.options import TEAM_HELP, Arena, Device, Seed, WorkerCount, announce
from soccer.formats.errors import SoccerError, printable, suggestion
from soccer.formats.words import counted

_FORMATS = {".json": "json", ".jsonc": "json", ".c": "c", ".h": "c", ".hpp": "c", ".py": "python", ".csv": "csv"}


def export(
    team: Annotated[str, typer.Argument(help=f"{TEAM_HELP} Or a replay.", show_default=False)],
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write here, not to stdout.")] = None,
    form: Annotated[
        str | None,
        typer.Option("--format", metavar="json|c|python|csv", help="[default: by the suffix of --out, or json]"),
    ] = None,
    readable: Annotated[bool, typer.Option("--readable", help="Name the roles, and put each rule in words.")] = False,
    driver: Annotated[bool, typer.Option("--driver", help="Add all between a camera and the motors.")] = False,
    prefix: Annotated[
        str | None, typer.Option(metavar="NAME", help="Of a C header's names.  [default: soccer_ and the file's name]")
    ] = None,
    prune: Annotated[bool, typer.Option("--prune", help="Drop what does not matter, and report the score.")] = False,
    max_rules: Annotated[int | None, typer.Option(min=1, metavar="N", help="Prune to at most this many.")] = None,
    max_conditions: Annotated[int | None, typer.Option(min=0, metavar="N", help="Prune to at most this many.")] = None,
    games: Annotated[int, typer.Option(min=1, max=100_000, metavar="N", help="Matches for each pruning test.")] = 8000,
    workers: WorkerCount = None,
    device: Device = "cpu",
    arena: Arena = None,
    seed: Seed = 0,
) -> None:
    """Write a team as JSON, or its rules as a C header or a Python module; or a replay as CSV."""
    from soccer.exports.members import exportable
    from soccer.exports.prefixes import checked_prefix
    from soccer.exports.readable import readable_json
    from soccer.exports.source import as_source, robot_needs
    from soccer.formats import documents
    from soccer.formats.outputs import check_outputs
    from soccer.matches.replay_file import means_replay
    from soccer.matches.tracking import load_replay, tracking_csv
    from soccer.teams.arena_choice import carried_arena, choose_arena
    from soccer.teams.references import rule_set, team_document
    from soccer.teams.sources import input_files

    check_outputs({"--out": out}, input_files([team], arena))
    prunes = prune or max_rules is not None or max_conditions is not None
    if means_replay(team):
        match = load_replay(team)
        if _format(form, out, "csv") != "csv" or readable or driver or prefix or prunes or arena or device != "cpu":
            raise SoccerError(f"{team}: a replay is exported only as CSV; give --out match.csv, and no other option")
        return _write(tracking_csv(match), out)
    if (form := _format(form, out, "json")) == "csv":
        team_document(team, "export")
        raise SoccerError(f"{team}: CSV is for a replay, not a team; make one with `soccer play A B --record FILE`")
    if readable and form != "json":
        raise SoccerError("--readable is for JSON; code has its sentences without it")
    if driver and form == "json":
        raise SoccerError("--driver is code for a robot; add --format python or --format c")
    if prefix is not None:
        if form != "c":
            raise SoccerError("--prefix is for the names in a C header; add --format c")
        prefix = checked_prefix(prefix)
    document = team_document(team, "export") if form == "json" else exportable(team, f"--format {form}")
    pitch = choose_arena(arena, [team])
    document = document.model_copy(update={"arena": pitch if arena or carried_arena(team) else None})
    if prunes:
        from soccer.analysis import prune as pruner
        from soccer.teams.built_in import sparring_teams
        from soccer.workers.pool import Workers

        whole, pool = rule_set(document, "--prune"), Workers(workers, device=device)
        announce(pitch, "Pruning")
        others = ", the sparring teams" if sparring_teams(pitch) else ""
        print(f"It is measured against the scripted teams{others} and the unpruned team...", file=sys.stderr)
        with pool:
            pruning = pruner.prune(whole, pitch, pool, games, seed, max_rules, max_conditions)
        for label, rules, result in (("before", whole, pruning.before), ("after", pruning.team, pruning.after)):
            conditions = pruner.condition_count(rules.genome())
            size = f"{counted(len(rules.rules), 'rule')}, {counted(conditions, 'condition')}"
            print(f"{label}: {size}, {spelt_result(result)}", file=sys.stderr)
        document = pruning.team
    elif device != "cpu":
        raise SoccerError("--device is for the matches that pruning plays; add --prune")
    if form == "json":
        text = readable_json(rule_set(document, "--readable"), pitch) if readable else documents.to_json(document)
    else:
        text = as_source(exportable(document, "export"), form, pitch, driver, prefix, out.stem if out else "team")
        if driver:
            print(f"This driver is for the arena {printable(pitch.name)}.", file=sys.stderr)
        elif needs := robot_needs(exportable(document, "export"), pitch):
            print("The robot must also supply:", *needs, sep="\n  - ", file=sys.stderr)
    _write(text, out)


def _write(text: str, out: Path | None) -> None:
    from soccer.formats import files

    if out is None:
        sys.stdout.buffer.write(text.encode())
    else:
        files.write(out, text)


def _format(given: str | None, out: Path | None, default: str) -> str:
    suffix = out.suffix.lower() if out else ""
    if given is None:
        if suffix and suffix not in _FORMATS:
            raise SoccerError(f"--out {out}: export writes no {suffix} files; end the name with .json, .h, .py or .csv")
        return _FORMATS.get(suffix, default)
    if (form := given.strip().lower()) not in _FORMATS.values():
        raise SoccerError(f"--format {form}: {suggestion(form, dict.fromkeys(_FORMATS.values()))}")
    if _FORMATS.get(suffix, form) != form:
        raise SoccerError(f"--out {out}: that is a name for {_FORMATS[suffix]}, but --format is {form}; change either")
    return form
