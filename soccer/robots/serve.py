"""Our game behind the league's protocol. Blue is the home side, and attacks to the right."""

import math
import socket
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from soccer.game.arena import Arena, side_sizes
from soccer.game.arena_tables import SetPieces
from soccer.game.events import SIDES, Event
from soccer.jit import as_array
from soccer.robots import protocol
from soccer.robots.network import MALFORMED, send, waiting
from soccer.robots.presets import Address
from soccer.robots.protocol import NO_COLOUR, Foul
from soccer.robots.stepping import SteppedMatch
from soccer.teams.program import Entrant

_FOULS = {
    "kick_off": Foul.KICKOFF,
    "drop_ball": Foul.FREE_BALL,
    "penalty": Foul.PENALTY_KICK,
    "goal_kick": Foul.GOAL_KICK,
}
_PAUSE = 0.5  # seconds of a set piece's call, and again of the stop that follows
_REMINDER = 1.0  # seconds between calls of game on, for a team that joins late
_BEHIND = 0.1  # seconds: the most that the clock hurries to make up


class Links(NamedTuple):
    commands: Sequence[socket.socket]
    outlet: socket.socket
    vision: Sequence[Address]
    referee: Sequence[Address]


class Server:
    def __init__(self, arena: Arena, teams: Sequence[Entrant | None], wheel_radius: float, links: Links) -> None:
        self.match, self._arena, self._links = SteppedMatch(arena, teams), arena, links
        self.dropped: Counter[str] = Counter()
        self.heard = [0, 0]  # commands, by colour
        self._rim, self._frames, self._sizes = wheel_radius / arena.unit, 0, side_sizes(arena)
        self._bots = as_array(self.match.play)["bots"][0, : sum(self._sizes)]
        self._remote, self._field = [side for side, team in enumerate(teams) if team is None], _field(arena)

    def frames(self, seed: int) -> Iterator[None]:
        """Play a match, and yield after sending each frame. The first waits until a program is there."""
        match, conceder = self.match, NO_COLOUR
        match.start(seed)
        yield from self._wait_for_command()
        yield from self._restart(Foul.KICKOFF, seed % 2)  # the game's opening is even, but the league's has a taker
        while not match.over:
            self._show()
            yield
            self._take_commands()
            (was_half, before), events = self._clock(), match.step()
            half, seconds = self._clock()
            if half != was_half or seconds // _REMINDER > before // _REMINDER:
                self._call(Foul.GAME_ON)
            for event in events:
                if event.kind == "goal":
                    conceder = 1 - _colour(event)
                elif event.kind in _FOULS and not match.over:
                    yield from self._restart(
                        _FOULS[event.kind], conceder if event.kind == "kick_off" else _colour(event)
                    )

    def halt(self) -> None:
        self._call(Foul.HALT)

    def _wait_for_command(self) -> Iterator[None]:
        """Some programs say nothing until game on, so that is called meanwhile, in no half."""
        frames, between_calls = 0, round(_REMINDER / self.match.step_seconds)
        while not any(self.heard[side] for side in self._remote):
            if (frames := frames + 1) % between_calls == 0:
                self._send(protocol.Call(foul=Foul.GAME_ON, teamcolor=NO_COLOUR))
            self._show()
            yield
            self._take_commands()

    def _clock(self) -> tuple[int, float]:
        """The half, and the seconds played in it. The game has no break between them."""
        seconds, half = self.match.seconds, self._arena.match.seconds / 2
        return (protocol.FIRST_HALF, seconds) if seconds < half else (protocol.SECOND_HALF, seconds - half)

    def _restart(self, foul: Foul, colour: int) -> Iterator[None]:
        """The game has placed everything already, and stands still meanwhile."""
        ball = self.match.play.ball
        quadrant = protocol.quadrant_of(ball.y, -ball.x) if foul == Foul.FREE_BALL else 0
        for call in ((foul, colour, quadrant), (Foul.STOP, NO_COLOUR, 0)):
            self._call(*call)
            for _ in range(round(_PAUSE / self.match.step_seconds)):
                self._show()
                yield
                self._take_commands()
        self._call(Foul.GAME_ON)

    def _call(self, foul: Foul, colour: int = NO_COLOUR, quadrant: int = 0) -> None:
        half, seconds = self._clock()
        self._send(protocol.Call(foul=foul, teamcolor=colour, foulQuadrant=quadrant, timestamp=seconds, gameHalf=half))

    def _send(self, call: Any) -> None:
        for place in self._links.referee:
            send(self._links.outlet, "--referee", place, call)

    def _show(self) -> None:
        self._frames += 1
        arena, unit, (blue, yellow) = self._arena, self._arena.unit, self.match.goals
        milliseconds = round(self._frames * self.match.step_seconds * 1000) % (1 << 32)
        ball = self._motion(as_array(self.match.play)["ball"][0]) | {"z": arena.ball.radius * unit}
        packet = protocol.Environment(
            step=milliseconds, frame={"ball": ball}, field=self._field, goals_blue=blue, goals_yellow=yellow
        )
        sides = self._bots[: self._sizes[0]], self._bots[self._sizes[0] :]
        track = (arena.wheels and arena.wheels.track) or 2 * arena.bots.radius
        for robots, bots in zip((packet.frame.robots_blue, packet.frame.robots_yellow), sides, strict=True):
            for role, bot in enumerate(bots):
                angle, turning = math.atan2(-bot["heading_x"], bot["heading_y"]), -2 * float(bot["spin"]) / track
                robots.add(robot_id=role, orientation=angle, vorientation=turning, **self._motion(bot))
        for place in self._links.vision:
            send(self._links.outlet, "--vision", place, packet)

    def _motion(self, thing: Any) -> dict[str, float]:
        x, y, vx, vy = (float(thing[name]) * self._arena.unit for name in ("x", "y", "vx", "vy"))
        return {"x": y, "y": -x, "vx": vy, "vy": -vx}

    def _take_commands(self) -> None:
        """Each holds until the next, as in FIRASim. The game sets its own team's wheels afresh at every step."""
        fastest = self._arena.bots.speed
        packets = [it for inlet in self._links.commands for it in waiting(inlet, protocol.Packet, self.dropped)]
        for packet in packets:
            for command in packet.cmd.robot_commands:
                side, wheels = int(command.yellowteam), {"left": command.wheel_left, "right": command.wheel_right}
                if command.id >= self._sizes[side] or not all(map(math.isfinite, wheels.values())):
                    self.dropped[MALFORMED] += 1
                    continue
                self.heard[side] += 1
                for name, speed in wheels.items():
                    self._bots[name][side * self._sizes[0] + command.id] = max(
                        -fastest, min(speed * self._rim, fastest)
                    )


def _field(arena: Arena) -> dict[str, float]:
    pitch, marks = arena.pitch, arena.set_pieces or SetPieces()
    sizes = {"width": pitch.width, "length": pitch.length, "goal_width": pitch.goal_width}
    sizes |= {"penalty_width": marks.goal_area[0], "penalty_depth": marks.goal_area[1]}
    sizes |= {"penalty_point": pitch.length / 2 - marks.mark[1]}
    metres = {name: size * arena.unit for name, size in sizes.items()}
    return metres | {"goal_depth": protocol.GOAL_DEPTH, "center_radius": protocol.CENTRE_RADIUS}


def _colour(event: Event) -> int:
    return NO_COLOUR if event.side is None else SIDES.index(event.side)


def keep_pace(frames: Iterator[None], seconds: float) -> None:
    """Take a frame every so many seconds."""
    due = time.perf_counter()
    for _ in frames:
        now = time.perf_counter()
        due = max(due, now - _BEHIND) + seconds
        time.sleep(max(due - now, 0.0))
