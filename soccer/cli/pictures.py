"""The commands that show things: watch, video and report."""

from pathlib import Path
from typing import Annotated

import typer

from soccer.cli.options import Arena, Physics, RunPath, Seed, WorkerCount, announce
from soccer.formats.errors import printable

Shown = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[A B | REPLAY | RUN]",
        help="[default: futsal-champion diamond; a lone A plays positional, a run a rival]",
    ),
]


def watch(shown: Shown = None, arena: Arena = None, seed: Seed = 0, physics: Physics = "pymunk") -> None:
    """Watch matches in a window, and click a bot to see why it does what it does."""
    from soccer.show.playlist import Playlist
    from soccer.show.viewer.watch import watch as open_viewer

    open_viewer(Playlist(shown or [], arena, seed, physics))


def video(
    out: Annotated[Path, typer.Option(metavar="FILE", help="An .mp4, a .gif, or a .png still.")],
    shown: Shown = None,
    highlights: Annotated[bool, typer.Option("--highlights", help="Keep only the salient moments.")] = False,
    start: Annotated[float | None, typer.Option(metavar="SECONDS", help="Begin here; a still shows this.")] = None,
    seconds: Annotated[float | None, typer.Option(min=0.1, metavar="N", help="Stop after this long.")] = None,
    width: Annotated[int | None, typer.Option(min=160, max=3840, metavar="PIXELS", help="Of the picture.")] = None,
    arena: Arena = None,
    seed: Seed = 0,
    physics: Physics = "pymunk",
) -> None:
    """Film a match. This needs no display."""
    from soccer.formats.outputs import check_outputs
    from soccer.show.playlist import Playlist
    from soccer.show.video import check_output, write_video
    from soccer.teams.sources import input_files

    check_output(out)
    check_outputs({"--out": out}, input_files(shown or [], arena))
    playlist = Playlist(shown or [], arena, seed, physics)
    announce(playlist.arena, "Filming")
    write_video(playlist.first_match(), out, highlights, width, start, seconds)
    print(printable(out))


def report(run: RunPath, workers: WorkerCount = None, arena: Arena = None, seed: Seed = 0) -> None:
    """Write a run's report.html and styles/: what it found, and whether more time would pay."""
    from soccer.analysis.story import measure_run
    from soccer.formats.outputs import check_writable
    from soccer.runs.folder import RunFolder
    from soccer.show.report import REPORT_FILE, write_report
    from soccer.teams.arena_choice import choose_arena
    from soccer.workers.pool import Workers

    check_writable(run / REPORT_FILE)
    RunFolder(run).require_started()
    announce(pitch := choose_arena(arena, [run]), "Measuring")
    with Workers(workers) as pool:
        story = measure_run(run, pool, pitch, seed)
    print(printable(write_report(story, run)))
