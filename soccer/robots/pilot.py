"""A team's exported driver at one end of the league's pitch: wheel speeds for frames, and placements for calls."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from soccer.exports.members import Exportable
from soccer.exports.source import as_source
from soccer.game.arena import Arena
from soccer.game.parameters import TICK
from soccer.game.set_pieces import set_piece
from soccer.robots import protocol
from soccer.robots.calls import SET_PIECES, Calls
from soccer.robots.log import LogWriter
from soccer.robots.protocol import Foul
from soccer.robots.tracking import Thing, Tracker
from soccer.robots.vision import Frame

Wheels = list[tuple[float, float]]  # each role's left and right rim, in metres a second
_INSIDE = 0.01  # metres: VSSReferee puts a goal kick on the keeper's wing only if it stands inside the goal area


@dataclass(frozen=True)
class Kit:
    colour: int
    ids: Sequence[int]  # by role
    wheel_radius: float
    starts_left: bool  # where its own goal is
    changes_ends: bool


class Pilot:
    def __init__(self, team: Exportable, arena: Arena, kit: Kit, calls: Calls, seed: int) -> None:
        exported: dict[str, Any] = {"__name__": "team"}
        exec(as_source(team, "python", arena, driver=True), exported)  # the very code that `soccer export` writes
        self._new_driver, self._opponents = exported["Driver"], exported["OPPONENTS"]
        self._arena, self._kit, self._calls, self._seed = arena, kit, calls, seed
        self._driver, self._match = self._new_driver(seed), 0
        self._trackers = Tracker(), Tracker(), Tracker()
        self._seconds, self._resuming, self._ball_y = 0.0, True, 0.0
        self._told: tuple[int, ...] = (0, 0)  # the score
        self.still: Wheels = [(0.0, 0.0)] * len(kit.ids)
        self.rules: list[int | None] = [None] * len(kit.ids)

    @property
    def _facing(self) -> int:
        """The sign of x at the net that it attacks."""
        changed = self._kit.changes_ends and self._calls.half in (protocol.SECOND_HALF, protocol.SECOND_OVERTIME)
        return 1 if self._kit.starts_left != changed else -1

    def pause(self) -> None:
        self._resuming, self.rules = True, [None] * len(self.rules)

    def wheels(self, frame: Frame, seconds: float, now: float) -> Wheels:
        calls, colour = self._calls, self._kit.colour
        passed, self._seconds = seconds - self._seconds, seconds
        blue, yellow, balls = (
            tracker.follow(seen, seconds, now)
            for tracker, seen in zip(self._trackers, (*frame.robots, frame.balls), strict=True)
        )
        if not calls.playing:
            return self.still
        if balls:
            self._ball_y = balls[0][1]
        calls.play_for(passed)
        goals = frame.goals if any(frame.goals) else tuple(calls.goals)  # FIRASim leaves the score to the referee
        if self._match != calls.matches:
            self._driver, self._match = self._new_driver(self._seed + calls.matches), calls.matches
        if self._resuming or goals != self._told:
            kick_off = self._resuming and calls.kicking_off
            self._driver.referee(kick_off, goals[colour], goals[1 - colour], calls.time_left)
            passed = max(passed, TICK) if self._resuming else passed  # so that the rules are consulted at once
            self._resuming, self._told, calls.kicking_off = False, goals, False
        commands = self._driver.step(*self._from_our_end((blue, yellow), balls), passed)
        self.rules = [command.rule for command in commands]
        return [(command.left, command.right) for command in commands]

    def _from_our_end(
        self, robots: Sequence[dict[int, Thing]], balls: dict[int, Thing]
    ) -> tuple[list[Thing | None], list[Thing | None], Thing | None]:
        ours, theirs = robots[self._kit.colour], robots[1 - self._kit.colour]
        others = [*theirs.values(), *[None] * self._opponents][: self._opponents]
        things = [*map(ours.get, self._kit.ids), *others, balls.get(0)]
        if self._facing < 0:
            things = [t and (-t[0], -t[1], -t[2], -t[3], t[4] - math.copysign(math.pi, t[4])) for t in things]
        return things[: len(self._kit.ids)], things[len(self._kit.ids) : -1], things[-1]

    def record(self, log: LogWriter, frame: Frame, wheels: Wheels) -> None:
        """What was measured, with nothing bridged."""
        *sides, ball = self._from_our_end([dict(sorted(side.items())) for side in frame.robots], frame.balls)
        friends, opponents = ([t and (t[0], t[1], t[4]) for t in side] for side in sides)
        log.write(self._seconds, friends, opponents, ball and ball[:2], wheels, self._calls.playing)

    def packet(self, wheels: Wheels) -> Any:
        packet, kit = protocol.Packet(), self._kit
        add, yellow = packet.cmd.robot_commands.add, kit.colour == protocol.YELLOW
        for key, (left, right) in zip(kit.ids, wheels, strict=True):
            add(id=key, yellowteam=yellow, wheel_left=left / kit.wheel_radius, wheel_right=right / kit.wheel_radius)
        return packet

    def placement(self, call: Any) -> Any:
        """A goal kick, and a free ball with no quadrant, are on the wing where the ball was."""
        facing, unit, ours, wing = self._facing, self._arena.unit, call.teamcolor == self._kit.colour, -self._facing
        if call.foul in (Foul.FREE_BALL, Foul.GOAL_KICK):
            end, wing = protocol.QUADRANTS.get(call.foulQuadrant, (facing, 1 if self._ball_y >= 0 else -1))
            ours = end != facing if call.foul == Foul.FREE_BALL else ours
        placement = protocol.Placement(world={"teamColor": self._kit.colour})
        spots = set_piece(self._arena, SET_PIECES[call.foul], ours).spots
        if call.foul == Foul.GOAL_KICK and ours:
            spots[0] = spots[0][0] - _INSIDE / unit, spots[0][1]
        for key, (across, along) in zip(self._kit.ids, spots, strict=True):
            x, y = facing * along * unit, wing * across * unit
            placement.world.robots.add(robot_id=key, x=x, y=y, orientation=0.0 if facing > 0 else 180.0)
        return placement
