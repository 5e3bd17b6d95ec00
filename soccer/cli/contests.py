"""The command that plays a series: play."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from soccer.cli.options import Arena, Json, Physics, Seed, Team, WorkerCount, announce
from soccer.formats import limits
from soccer.formats.errors import printable
from soccer.formats.words import counted

if TYPE_CHECKING:
    from soccer.contests.results import Result
    from soccer.game.arena import Arena as Pitch
    from soccer.matches.statistics import Style

_QUICK = 200  # games: a longer series names its arena when it starts, and not only in its result
Games = Annotated[int, typer.Option(min=1, max=limits.GAMES, metavar="N", help="Matches a pairing.")]


def play(
    a: Team,
    b: Team,
    games: Games = 100,
    workers: WorkerCount = None,
    no_swap: Annotated[bool, typer.Option("--no-swap", help="Keep A at home, and play each seed once.")] = False,
    as_json: Json = False,
    record: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a replay of the first match.")] = None,
    trace: Annotated[Path | None, typer.Option(metavar="FILE", help="Write all events as JSON Lines.")] = None,
    salience: Annotated[int, typer.Option(min=1, max=4, metavar="1-4", help="The least salience traced.")] = 1,
    pairs: Annotated[Path | None, typer.Option(metavar="FILE", help="Write A's readings and orders as CSV.")] = None,
    stats: Annotated[bool, typer.Option("--stats", help="Add each team's statistics.")] = False,
    arena: Arena = None,
    physics: Physics = "pymunk",
    seed: Seed = 0,
) -> None:
    """Play a series between two teams. The result is from A's view."""
    from soccer.contests.recording import recorded_series
    from soccer.contests.series import play as play_series
    from soccer.formats.outputs import check_outputs
    from soccer.teams.arena_choice import choose_arena
    from soccer.teams.players import name_of
    from soccer.teams.references import entrant
    from soccer.teams.sources import input_files

    check_outputs({"--record": record, "--trace": trace, "--pairs": pairs}, input_files([a, b], arena))
    teams, pitch, styles = (entrant(a), entrant(b)), choose_arena(arena, [a, b]), None
    if games > _QUICK:
        announce(pitch)
    if record or trace or pairs or stats:
        result, styles = recorded_series(
            teams, pitch, physics, games, seed, not no_swap, record, (trace, salience), pairs
        )
    else:
        result = play_series(
            *teams, games=games, seed=seed, arena=pitch, swap=not no_swap, physics=physics, workers=workers
        )
    names = [name_of(team) for team in teams]
    if as_json:
        extra = {"stats": [asdict(style) for style in styles]} if stats and styles else {}
        print(json.dumps({"teams": names, **asdict(result), **extra}))
        return
    print(f"{printable(names[0])} v {printable(names[1])}: {spelt_result(result)}")
    print(
        f"{result.wins} won, {result.draws} drawn, {result.losses} lost; "
        f"goals {result.goals_for}-{result.goals_against}"
    )
    for name, style in zip(names, styles if stats and styles else (), strict=False):
        print(f"{printable(name)}: {spelt_style(style, pitch)}")


def spelt_result(result: "Result") -> str:
    (low, high), arena = result.interval, printable(result.arena)
    return f"score {result.score:.3f} (95%: {low:.3f} to {high:.3f}) over {counted(result.games, 'game')} on {arena}"


def spelt_style(style: "Style", arena: "Pitch") -> str:
    from soccer.teams.rules.text.places import metres

    return (
        f"possession {style.possession:.0%}, territory {style.territory:.0%}; "
        f"{style.passes:.1f} passes ({style.pass_completion:.0%} completed, {style.forward_passes:.1f} forward), "
        f"{style.shots:.1f} shots, {style.tackles:.1f} tackles and {style.saves:.1f} saves per match; "
        f"{style.time_to_shot:.1f} s on the ball for each shot; "
        f"{style.pressing:.0%} of balls won in the far half, on average {style.press_height:.0%} of the way up; "
        f"spread {metres(style.spread, arena, 2)} from the team's centre"
    )
