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
from soccer.robots.presets import PRESETS, Address, Format

if TYPE_CHECKING:
    from soccer.game.arena import Arena

Sender = StrEnum("Sender", {name: name for name in PRESETS})  # type: ignore[misc]
Simulator = StrEnum("Simulator", {n: n for n, it in PRESETS.items() if it.format == Format.FIRA})  # type: ignore[misc]


class Colour(StrEnum):
    BLUE = "blue"
    YELLOW = "yellow"


class Side(StrEnum):
    LEFT = "left"
    RIGHT = "right"


def _finite(value: float | None) -> float | None:
    if value is not None and not math.isfinite(value):
        raise typer.BadParameter("give a number")
    return value


def _number(metavar: str, least: float, text: str) -> Any:
    return typer.Option(min=least, metavar=metavar, help=text, callback=_finite)


def _address(text: str, default: str) -> Any:
    return typer.Option(metavar="HOST:PORT", help=f"{text}  [default: {default}]")


WheelRadius = Annotated[
    float | None, _number("METRES", 0.001, "Wheel speeds are sent in radians a second.  [default: the preset's]")
]
WheeledArena = Annotated[
    str | None,
    typer.Option("--arena", metavar="ARENA", help="One with wheels.  [default: the team's own, or vss-real]"),
]


def drive(
    team: Team,
    colour: Annotated[Colour, typer.Option(help="Of your robots.", case_sensitive=False, show_default=False)],
    preset: Annotated[Sender, typer.Option(help="What sends the frames: sets wheels and ports.")] = Sender["firasim"],
    side: Annotated[Side | None, typer.Option(help="Where your goal is at first.  [default: left for blue]")] = None,
    change_ends: Annotated[bool, typer.Option("--change-ends", help="At half-time.")] = False,
    now: Annotated[bool, typer.Option("--now", help="Play without waiting for the referee's game on.")] = False,
    ids: Annotated[str | None, typer.Option(metavar="N,N,N", help="Your robots, by role.  [default: 0,1,2]")] = None,
    arena: WheeledArena = None,
    wheel_radius: WheelRadius = None,
    record: Annotated[Path | None, typer.Option(metavar="LOG", help="Write a log for `soccer fit`.")] = None,
    loopback: Annotated[bool, typer.Option("--loopback", help="Make 127.0.0.1 every default host.")] = False,
    vision: Annotated[str | None, _address("Where frames come.", "the preset's")] = None,
    commands: Annotated[str | None, _address("Where wheel speeds go.", "the preset's")] = None,
    referee: Annotated[str | None, _address("Where calls come.", "the preset's")] = None,
    replacer: Annotated[str | None, _address("Where placements go.", "the preset's")] = None,
    half: Annotated[float, _number("SECONDS", 1, "The length of a half.")] = 300,
    step: Annotated[
        float | None,
        _number("SECONDS", 0, "What a frame's step counts; 0 times frames by arrival.  [default: learned]"),
    ] = None,
    patience: Annotated[float, _number("SECONDS", 0.01, "Stop the wheels after this long with no new frame.")] = 0.25,
    quiet: Annotated[bool, typer.Option("--quiet", help="Show no status line.")] = False,
    seed: Seed = 0,
) -> None:
    """Play a team on robots or in a simulator, over the Very Small Size league's protocol."""
    import_extra("google.protobuf", "robots")
    from soccer.exports.members import exportable
    from soccer.robots.calls import Calls
    from soccer.robots.client import Addresses, Drive
    from soccer.robots.clock import Clock
    from soccer.robots.log import LogWriter
    from soccer.robots.network import address, spelt
    from soccer.robots.pilot import Kit, Pilot
    from soccer.robots.signals import before_signals
    from soccer.robots.status import showing, summary
    from soccer.robots.vision import Frames

    sender, team_colour = PRESETS[preset], list(Colour).index(colour)
    at = Addresses(
        address("--vision", vision, sender.vision, loopback),
        address("--commands", commands, sender.commands[team_colour], loopback),
        address("--referee", referee, sender.referee, loopback),
        address("--replacer", replacer, sender.replacer, loopback),
    )
    rules, pitch = exportable(team, "drive"), _wheeled_arena(arena, team)
    left = side == Side.LEFT if side else colour == Colour.BLUE
    kit = Kit(team_colour, _ids(ids, pitch.teams.size), wheel_radius or sender.wheel_radius, left, change_ends)
    dropped: Counter[str] = Counter()
    calls = Calls(half, now, dropped)
    pilot = Pilot(rules, pitch, kit, calls, seed)
    gc.freeze()  # or a collection would go through all that was imported, between a frame and its commands
    frames = Frames(pitch, sender.format, Clock(sender.step if step is None else step), dropped)
    loop = Drive(pilot, frames, calls, dropped, at)
    with contextlib.ExitStack() as outer:
        log = outer.enter_context(LogWriter(record)) if record else None
        outer.callback(lambda: print(summary(loop), file=sys.stderr))
        playing = f"{printable(rules.name)} plays {colour} from the {'left' if left else 'right'}"
        playing += f", as on {printable(pitch.name)}, with wheels of radius {1000 * kit.wheel_radius:g} mm"
        print(f"{playing}. Commands go to {spelt(at.commands)}. Listening at {spelt(at.vision)}.", file=sys.stderr)
        with contextlib.nullcontext() if quiet else showing(loop), loop, before_signals(loop.brake):
            while True:
                loop.turn(patience, log)


def serve(
    opponent: Annotated[str | None, typer.Option(metavar="TEAM", help="Any team.  [default: both are yours]")] = None,
    colour: Annotated[Colour, typer.Option(help="Of your robots.", case_sensitive=False)] = Colour.BLUE,
    arena: WheeledArena = None,
    preset: Annotated[Simulator, typer.Option(help="Whose wheels and ports it has.")] = Simulator["firasim"],
    matches: Annotated[int | None, typer.Option(min=1, metavar="N", help="[default: until Ctrl-C]")] = None,
    speed: Annotated[float, _number("TIMES", 0.01, "Of the clock.")] = 1,
    wheel_radius: WheelRadius = None,
    vision: Annotated[list[str] | None, _address("Where frames go; repeat for more.", "127.0.0.1:10002")] = None,
    commands: Annotated[str | None, _address("Where wheel speeds come.", "the preset's")] = None,
    referee: Annotated[list[str] | None, _address("Where calls go; repeat for more.", "127.0.0.1:10003")] = None,
    seed: Seed = 0,
) -> None:
    """Be the simulator and the referee for a program that speaks the Very Small Size league's protocol."""
    import_extra("google.protobuf", "robots")
    from soccer.robots.network import MALFORMED, address, listener, spelt
    from soccer.robots.serve import Links, Server, keep_pace
    from soccer.teams.references import entrant

    simulator = PRESETS[preset]
    cameras = [address("--vision", given, simulator.vision, True) for given in vision or [""]]
    hearers = [address("--referee", given, simulator.referee, True) for given in referee or [""]]
    pitch = _wheeled_arena(arena, opponent)
    teams = [None if opponent is None or each == colour else entrant(opponent) for each in Colour]
    yours = [place for place, team in zip(simulator.commands, teams, strict=True) if team is None]
    radios = sorted({address("--commands", commands, place, True) for place in yours})
    with contextlib.ExitStack() as stack:
        inlets = [stack.enter_context(listener("--commands", radio)) for radio in radios]
        outlet = stack.enter_context(socket.socket(socket.AF_INET, socket.SOCK_DGRAM))
        server = Server(pitch, teams, wheel_radius or simulator.wheel_radius, Links(inlets, outlet, cameras, hearers))
        serving = f"Serving {printable(pitch.name)} in two halves of {pitch.match.seconds / 2:g} s"
        print(f"{serving}. Frames go to {' and '.join(map(spelt, cameras))}.", file=sys.stderr)
        print(_waiting_for(colour if opponent else "a team", radios, cameras, hearers), file=sys.stderr)
        try:
            for number in itertools.islice(itertools.count(), matches):
                keep_pace(server.frames(seed + number), server.match.step_seconds / speed)
                print("match {}: blue {}-{} yellow".format(number + 1, *server.match.goals), flush=True)
        finally:
            server.halt()
            heard = "commands: {} from blue, {} from yellow".format(*server.heard)
            print(f"{heard}; dropped {server.dropped[MALFORMED]} malformed", file=sys.stderr)


def _waiting_for(colour: str, radios: list[Address], cameras: list[Address], hearers: list[Address]) -> str:
    from soccer.robots.network import is_group, spelt

    league = PRESETS["firasim"]
    groups = ("--vision", cameras, league.vision), ("--referee", hearers, league.referee)
    options = " ".join(f"{option} {group[0]}" for option, places, group in groups if not any(map(is_group, places)))
    advice = f"\nIf your program listens on the league's multicast groups, add: {options}" if options else ""
    return f"Waiting for {colour}'s first command. Listening at {' and '.join(map(spelt, radios))}.{advice}"


def _wheeled_arena(given: str | None, team: str | None) -> "Arena":
    from soccer.teams.arena_choice import choose_arena

    arena = choose_arena(given, [team] if team else [], default="builtin:vss-real")
    if not (arena.wheels and arena.pushing):
        cause, fix = (f"--arena {given}", "start from") if given else (f"{team} is for {arena.name}", "add --arena")
        raise SoccerError(f"{cause}: the league's robots need [wheels] and [pushing]; {fix} vss-real")
    return arena


def _ids(given: str | None, count: int) -> list[int]:
    if given is None:
        return list(range(count))
    with contextlib.suppress(ValueError):
        ids = [int(word) for word in given.split(",")]
        if len(ids) == len(set(ids)) == count and all(0 <= key < 1 << 32 for key in ids):
            return ids
    raise SoccerError(f"--ids {given}: give {count} different whole numbers, as {','.join(map(str, range(count)))}")
