"""The commands that speak the Very Small Size league's protocol."""

import contextlib
import gc
import itertools
import math
import socket
import sys
from collections import Counter
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from soccer.cli.options import Seed, Team
from soccer.formats.errors import SoccerError, import_extra, printable

if TYPE_CHECKING:
    from soccer.game.arena import Arena

_WHEEL_RADIUS = 0.026  # metres, in FIRASim and in rSim


class Colour(StrEnum):
    BLUE = "blue"
    YELLOW = "yellow"


class Side(StrEnum):
    LEFT = "left"
    RIGHT = "right"


def _finite(value: float) -> float:
    if not math.isfinite(value):
        raise typer.BadParameter("give a number")
    return value


def _number(metavar: str, least: float, text: str) -> Any:
    return typer.Option(min=least, metavar=metavar, help=text, callback=_finite)


def _address(text: str, default: str) -> Any:
    return typer.Option(metavar="HOST:PORT", help=f"{text}  [default: {default}]")


WheelRadius = Annotated[float, _number("METRES", 0.001, "Wheel speeds are sent in radians a second.")]
WheeledArena = Annotated[
    str | None,
    typer.Option("--arena", metavar="ARENA", help="One with wheels.  [default: the team's own, or vss-real]"),
]


def drive(
    team: Team,
    colour: Annotated[Colour, typer.Option(help="Of your robots.", case_sensitive=False, show_default=False)],
    side: Annotated[Side | None, typer.Option(help="Where your goal is at first.  [default: left for blue]")] = None,
    change_ends: Annotated[bool, typer.Option("--change-ends", help="At half-time.")] = False,
    now: Annotated[bool, typer.Option("--now", help="Play without waiting for the referee's game on.")] = False,
    ids: Annotated[str | None, typer.Option(metavar="N,N,N", help="Your robots, by role.  [default: 0,1,2]")] = None,
    arena: WheeledArena = None,
    wheel_radius: WheelRadius = _WHEEL_RADIUS,
    record: Annotated[Path | None, typer.Option(metavar="LOG", help="Write a log for `soccer fit`.")] = None,
    loopback: Annotated[bool, typer.Option("--loopback", help="Make 127.0.0.1 every default host.")] = False,
    vision: Annotated[str | None, _address("Where frames come.", "224.0.0.1:10002")] = None,
    commands: Annotated[str | None, _address("Where wheel speeds go.", "127.0.0.1:20011")] = None,
    referee: Annotated[str | None, _address("Where calls come.", "224.5.23.2:10003")] = None,
    replacer: Annotated[str | None, _address("Where placements go.", "224.5.23.2:10004")] = None,
    half: Annotated[float, _number("SECONDS", 1, "The length of a half.")] = 300,
    step: Annotated[float, _number("SECONDS", 0, "What a frame's step counts; 0 times frames by arrival.")] = 0.001,
    patience: Annotated[float, _number("SECONDS", 0.01, "Stop the wheels after this long with no frame.")] = 0.25,
    quiet: Annotated[bool, typer.Option("--quiet", help="Show no status line.")] = False,
    seed: Seed = 0,
) -> None:
    """Play a team on robots or in a simulator, over the Very Small Size league's protocol."""
    import_extra("google.protobuf", "robots")
    from soccer.exports.book import exportable
    from soccer.robots import protocol
    from soccer.robots.calls import Calls
    from soccer.robots.drive import Addresses, Drive
    from soccer.robots.log import LogWriter
    from soccer.robots.network import address, spelt
    from soccer.robots.pilot import Kit, Pilot
    from soccer.robots.status import showing, summary
    from soccer.robots.tracking import Frames

    at = Addresses(
        address("--vision", vision, protocol.VISION, loopback),
        address("--commands", commands, protocol.COMMANDS, loopback),
        address("--referee", referee, protocol.REFEREE, loopback),
        address("--replacer", replacer, protocol.REPLACER, loopback),
    )
    rules, pitch = exportable(team, "drive"), _wheeled_arena(arena, team)
    left = side == Side.LEFT if side else colour == Colour.BLUE
    kit = Kit(list(Colour).index(colour), _ids(ids, pitch.teams.size), wheel_radius, left, change_ends)
    dropped: Counter[str] = Counter()
    calls = Calls(half, now, dropped)
    pilot = Pilot(rules, pitch, kit, calls, seed)
    gc.freeze()  # or a collection would go through all that was imported, between a frame and its commands
    loop = Drive(pilot, Frames(step, dropped), calls, dropped, at)
    with contextlib.ExitStack() as outer:
        log = outer.enter_context(LogWriter(record)) if record else None
        outer.callback(lambda: print(summary(loop), file=sys.stderr))
        playing = f"{printable(rules.name)} plays {colour} from the {'left' if left else 'right'}"
        print(f"{playing}, as on {printable(pitch.name)}. Listening at {spelt(at.vision)}.", file=sys.stderr)
        with contextlib.nullcontext() if quiet else showing(loop), loop:
            while True:
                loop.turn(patience, log)


def serve(
    opponent: Annotated[str | None, typer.Option(metavar="TEAM", help="Any team.  [default: both are yours]")] = None,
    colour: Annotated[Colour, typer.Option(help="Of your robots.", case_sensitive=False)] = Colour.BLUE,
    arena: WheeledArena = None,
    matches: Annotated[int | None, typer.Option(min=1, metavar="N", help="[default: until Ctrl-C]")] = None,
    speed: Annotated[float, _number("TIMES", 0.01, "Of the clock.")] = 1,
    wheel_radius: WheelRadius = _WHEEL_RADIUS,
    vision: Annotated[list[str] | None, _address("Where frames go; repeat for more.", "127.0.0.1:10002")] = None,
    commands: Annotated[str | None, _address("Where wheel speeds come.", "127.0.0.1:20011")] = None,
    referee: Annotated[list[str] | None, _address("Where calls go; repeat for more.", "127.0.0.1:10003")] = None,
    seed: Seed = 0,
) -> None:
    """Be the simulator and the referee for a program that speaks the Very Small Size league's protocol."""
    import_extra("google.protobuf", "robots")
    from soccer.robots import protocol
    from soccer.robots.network import MALFORMED, address, listener, spelt
    from soccer.robots.serve import Links, Server, keep_pace
    from soccer.teams.references import entrant

    cameras = [address("--vision", given, protocol.VISION, True) for given in vision or [""]]
    hearers = [address("--referee", given, protocol.REFEREE, True) for given in referee or [""]]
    radio, pitch = address("--commands", commands, protocol.COMMANDS, True), _wheeled_arena(arena, opponent)
    teams = [None if opponent is None or each == colour else entrant(opponent) for each in Colour]
    with listener("--commands", radio) as inlet, socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as outlet:
        server = Server(pitch, teams, wheel_radius, Links(inlet, outlet, cameras, hearers))
        places = f"Frames go to {' and '.join(map(spelt, cameras))}. Listening at {spelt(radio)}."
        print(f"Serving {printable(pitch.name)} in matches of {pitch.match.seconds:g} s. {places}", file=sys.stderr)
        try:
            for number in itertools.islice(itertools.count(), matches):
                keep_pace(server.frames(seed + number), server.match.step_seconds / speed)
                print("match {}: blue {}-{} yellow".format(number + 1, *server.match.goals), flush=True)
        finally:
            server.halt()
            heard = "commands: {} from blue, {} from yellow".format(*server.heard)
            print(f"{heard}; dropped {server.dropped[MALFORMED]} malformed", file=sys.stderr)


def _wheeled_arena(given: str | None, team: str | None) -> "Arena":
    from soccer.game.arena import load_arena
    from soccer.teams.sources import brought_arena

    if given is None:
        own = brought_arena(team) if team else None
        return own if own and own.wheels and own.pushing else load_arena("vss-real")
    if not ((arena := load_arena(given)).wheels and arena.pushing):
        raise SoccerError(f"--arena {given}: the league's robots need [wheels] and [pushing]; start from vss-real")
    return arena


def _ids(given: str | None, count: int) -> list[int]:
    if given is None:
        return list(range(count))
    with contextlib.suppress(ValueError):
        ids = [int(word) for word in given.split(",")]
        if len(ids) == len(set(ids)) == count and all(0 <= key < 1 << 32 for key in ids):
            return ids
    raise SoccerError(f"--ids {given}: give {count} different whole numbers, as {','.join(map(str, range(count)))}")
