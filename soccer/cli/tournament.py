"""The tournament command: of teams named one by one, or of a class's folder."""

import json
import sys
import tempfile
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from soccer.cli.contests import Games
from soccer.cli.options import TEAM_HELP, Arena, Cluster, Json, Physics, Seed, WorkerCount, announce, open_workers
from soccer.formats.errors import SoccerError, printable
from soccer.formats.words import counted

if TYPE_CHECKING:
    from soccer.classroom.contest import Contest, Leg
    from soccer.classroom.entries import Entry, Skipped

_MOST_COLUMNS = 12  # of a folder's cross table; more would wrap in a terminal
TimeLimit = Annotated[
    float | None,
    typer.Option(metavar="SECONDS", help="How long a Python team's code may run in one match.  [default: 10]"),
]


def tournament(
    context: typer.Context,
    teams: Annotated[list[str], typer.Argument(metavar="TEAM...", help=f"{TEAM_HELP} Or a folder or zip of entries.")],
    games: Games = 100,
    workers: WorkerCount = None,
    as_json: Json = False,
    cluster: Cluster = None,
    arena: Arena = None,
    physics: Physics = "pymunk",
    seed: Seed = 0,
    out: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Write pages, standings.csv and replays of a final.")
    ] = None,
    forfeit: Annotated[
        bool, typer.Option("--forfeit", help="Go on when a team fails. A folder or --time-limit implies it.")
    ] = False,
    time_limit: TimeLimit = None,
) -> None:
    """Play a round robin, and rate the teams.

    In a folder or zip, each file, sub-folder or pupil of Moodle or Canvas is an entry. They play on the arena that they
    all carry, or on --arena. One that raises, exits, crashes or runs out of time forfeits the match, and is withdrawn
    after three. That guards against mistakes, and is no sandbox: a Python entry can do whatever you can.
    """
    from soccer.classroom.contest import contest, final, first_games
    from soccer.classroom.entries import is_class
    from soccer.classroom.supervisor import Supervisor
    from soccer.classroom.venue import arena_of
    from soccer.cli.progress import progress_line
    from soccer.contests.series import workers_for
    from soccer.contests.tournament import check_count
    from soccer.teams.arena_choice import choose_arena
    from soccer.teams.sources import input_files

    pitch = choose_arena(arena)
    folders = [team for team in teams if is_class(team)]
    guarded = bool(folders) or forfeit or time_limit is not None
    scratch = context.with_resource(tempfile.TemporaryDirectory(prefix="soccer-", ignore_cleanup_errors=True))
    entries, skipped = _entered(teams, folders, guarded, Path(scratch))
    for item in skipped:
        _note(f"{item.file}: skipped, {item.reason}")
    if out:
        from soccer.show.tournament_page import PAGE_FILE, check_results, kept_replays, not_live, write_results

        inputs = [*input_files([], arena), *(Path(entry.file) for entry in entries)]
        inputs += [path for entry in entries if (path := getattr(entry.team, "path", None))]
        check_results(out, inputs, map(Path, folders))
    with Supervisor(pitch, physics, time_limit, workers) as supervisor:
        entries = list(supervisor.map(supervisor.imported, entries))
        supervisor.arena = arena_of(entries, None if arena is None else pitch)
        entries = list(map(supervisor.fitted, entries))
        for entry in entries:
            if entry.team is None:
                _note(f"{entry.name} did not load: {entry.fault}")
        loaded = [entry.team for entry in entries if entry.team is not None]
        if folders and len(loaded) < 2:
            raise SoccerError(f"{folders[0]}: a tournament needs 2 teams that load, and this folder has {len(loaded)}")
        check_count(len(loaded))
        announce(supervisor.arena)
        plain = [team for team in loaded if not team.is_confined]
        with ExitStack() as stack:
            pool = stack.enter_context(
                open_workers(workers, cluster, physics) if cluster else workers_for(plain, workers, physics=physics)
            )
            progress = stack.enter_context(progress_line()) if len(plain) < len(loaded) else lambda *_: None
            played = contest(pool, supervisor, entries, games, seed, progress)
        legs = final(supervisor, played, seed) if out else []
        kept = kept_replays(first_games(supervisor, played, not_live(played), seed)) if out else {}
    faults = _faults(played, legs, skipped) if guarded else {}
    if as_json:
        print(json.dumps(asdict(played.table) | faults))
    else:
        _print_table(played, brief=bool(folders) and len(played.entries) > _MOST_COLUMNS)
    if out:
        write_results(out, played, legs, kept, seed)
        _note(f"Wrote {out / PAGE_FILE}")


def _note(text: str) -> None:
    print(printable(text), file=sys.stderr)


def _entered(
    teams: list[str], folders: list[str], guarded: bool, scratch: Path
) -> tuple[list["Entry"], list["Skipped"]]:
    """Every entry, each with a name of its own."""
    from soccer.classroom.entries import Entry, entries_in, named_entry, renamed
    from soccer.contests.tournament import distinct
    from soccer.teams.references import entrant

    entries, skipped = [], []
    for team in teams:
        if team in folders:
            found, passed_over = entries_in(Path(team), scratch)
            entries += found
            skipped += passed_over
        else:
            entries.append(named_entry(team) if guarded else Entry((own := entrant(team)).name, team, own))
    return list(map(renamed, entries, distinct([entry.name for entry in entries]))), skipped


def _faults(played: "Contest", legs: list["Leg"], skipped: list["Skipped"]) -> dict[str, object]:
    """Tells of forfeits on stderr, and returns the keys that --json adds."""
    forfeits = [*played.forfeits, *(leg.forfeit for leg in legs if leg.forfeit)]
    for one in forfeits:
        match = "a match of the final" if one.game > played.table.games else f"game {one.game}"
        _note(f"{one.team} forfeits {match} against {one.opponent}: {one.reason}")
    for entry in played.withdrawn:
        _note(f"{entry.name} is withdrawn, and its matches are struck out.")
    return {
        "files": [entry.file for entry in played.entries],
        "forfeits": [asdict(one) for one in forfeits],
        "withdrawn": [entry.name for entry in played.withdrawn],
        "not_loaded": [{"team": entry.name, "file": entry.file, "reason": entry.fault} for entry in played.not_loaded],
        "skipped": [item._asdict() for item in skipped],
    }


def _print_table(played: "Contest", brief: bool) -> None:
    """`brief` leaves out the cross table."""
    from soccer.classroom.standings import unplaced
    from soccer.cli.tables import print_table

    table = played.table
    if not table.ratings:
        print("Fewer than two teams are left, so there are no standings.")
        return
    order = [table.teams.index(rating.name) for rating in table.ratings]
    rows: list[list[object]] = [["", "team", "rating", "95%", "score", *(f"v {n + 1}" for n in range(len(order)))]]
    for place, (index, rating) in enumerate(zip(order, table.ratings, strict=True), 1):
        crosses = ["-" if (score := table.scores[index][other]) is None else f"{score:.2f}" for other in order]
        interval = f"{rating.interval[0]:+z.0f} to {rating.interval[1]:+z.0f}"
        rows.append([place, rating.name, f"{rating.rating:+z.0f}", interval, f"{rating.score:.2f}", *crosses])
    rows += [["", entry.name, note.partition(":")[0], *[""] * (len(rows[0]) - 3)] for entry, note in unplaced(played)]
    print_table([row[:5] for row in rows] if brief else rows)
    arena = printable(table.arena)
    print(f"{counted(table.games, 'game')} a pairing on {arena}. Ratings are on the Elo scale, with the mean at 0.")
    if played.tie_break:
        print(f"The second and the third were level, and are parted by {played.tie_break}.")
