"""From vision's packets, in either format, to frames of the arena's pitch in order."""

import contextlib
import math
from collections import Counter
from typing import Any, NamedTuple

from google.protobuf.message import DecodeError

from soccer.formats.errors import SoccerError
from soccer.game.arena import Arena
from soccer.robots import protocol
from soccer.robots.clock import RESTART, Clock
from soccer.robots.network import LATE, MALFORMED
from soccer.robots.presets import PRESETS, Format
from soccer.robots.tracking import Thing

_ABSURD = 1e6
_SAME_SIZE = 0.05  # the share by which a measured pitch may differ from the one that frames state
_Sightings = list[tuple[int, Thing]]  # by id; of several with one id, the likeliest is last


class Frame(NamedTuple):
    """In the league's axes. Robots go by colour, then by id; the ball's id is 0."""

    robots: tuple[dict[int, Thing], dict[int, Thing]]
    balls: dict[int, Thing]
    goals: tuple[int, int]


class _Packet(NamedTuple):
    """What either format says, in metres. A size that it does not state is 0."""

    format: Format
    step: int
    blue: _Sightings
    yellow: _Sightings
    balls: list[Thing]
    goals: tuple[int, int]
    size: tuple[float, float]  # length and width
    goal_depth: float


class Frames:
    def __init__(self, arena: Arena, expected: Format, clock: Clock, dropped: Counter[str]) -> None:
        self.clock, self.count = clock, 0
        self.changed = -math.inf  # by the wall's clock, when a frame last differed from the one before
        self._arena, self._expected, self._dropped = arena, expected, dropped
        self._size = arena.pitch.length * arena.unit, arena.pitch.width * arena.unit
        self._last: Frame | None = None

    def newest(self, datagrams: list[bytes], now: float) -> Frame | None:
        """Frames that a newer one has overtaken in the queue are late too."""
        newest, misfit = None, None
        for data in datagrams:
            if (packet := _read(data)) is None:
                self._dropped[MALFORMED] += 1
            elif reason := self._misfit(packet):
                self._dropped[MALFORMED] += 1
                misfit = reason
            elif fault := self.clock.advance(packet.step, (frame := self._frame(packet)) == self._last, now):
                self._dropped[fault] += 1
            else:
                self._dropped[LATE] += newest is not None
                self.changed = self.changed if frame == self._last else now
                newest = self._last = frame
        if misfit and now - self.clock.arrival > RESTART:  # a stray packet must not end a match
            raise SoccerError(misfit)
        self.count += newest is not None
        return newest

    def _misfit(self, packet: _Packet) -> str | None:
        if packet.format != self._expected:
            presets = " or ".join(name for name, preset in PRESETS.items() if preset.format == packet.format)
            return f"--vision: the frames are {packet.format} messages, not {self._expected}; give --preset {presets}"
        if any(it and abs(it / ours - 1) > _SAME_SIZE for it, ours in zip(packet.size, self._size, strict=True)):
            stated, ours = ("{:.3g} by {:.3g} m".format(*size) for size in (packet.size, self._size))
            sizes = f"the frames state a pitch of {stated}, but that of arena {self._arena.name} is {ours}"
            return f"--vision: {sizes}; give an --arena of their size, or change the sender's pitch"
        return None

    def _frame(self, packet: _Packet) -> Frame:
        """Spare robots are left out. A ball off the pitch counts only if there is no other."""
        (length, width), mouth = self._size, self._arena.pitch.goal_width * self._arena.unit

        def on_pitch(thing: Thing) -> bool:
            depth = (packet.goal_depth or protocol.GOAL_DEPTH) if abs(thing[1]) < mouth / 2 else 0.0
            return abs(thing[0]) < length / 2 + depth and abs(thing[1]) < width / 2

        blue, yellow = ({key: it for key, it in side if on_pitch(it)} for side in (packet.blue, packet.yellow))
        balls = {0: sorted(packet.balls, key=on_pitch)[-1]} if packet.balls else {}
        return Frame((blue, yellow), balls, packet.goals)


def _read(data: bytes) -> _Packet | None:
    """SSL's is tried first, since its geometry would also pass for an Environment with a ball on the centre spot."""
    for kind, reader in ((protocol.SSLWrapper, _from_ssl), (protocol.Environment, _from_fira)):
        with contextlib.suppress(DecodeError):
            if packet := reader(kind.FromString(data)):
                things = [*packet.balls, *(thing for _, thing in packet.blue + packet.yellow)]
                total = sum(sum(map(abs, numbers)) for numbers in (*things, (*packet.size, packet.goal_depth)))
                return packet if total < _ABSURD else None  # which no NaN is
    return None


def _from_fira(message: Any) -> _Packet | None:
    if not message.HasField("frame"):
        return None
    frame, ball, field = message.frame, message.frame.ball, message.field
    blue, yellow = (
        [(r.robot_id, (r.x, r.y, r.vx, r.vy, r.orientation)) for r in side]
        for side in (frame.robots_blue, frame.robots_yellow)
    )
    balls = [(ball.x, ball.y, ball.vx, ball.vy, 0.0)] if frame.HasField("ball") else []
    goals, size = (message.goals_blue, message.goals_yellow), (field.length, field.width)
    return _Packet(Format.FIRA, message.step, blue, yellow, balls, goals, size, field.goal_depth)


def _from_ssl(message: Any) -> _Packet | None:
    """Geometry that comes alone is a frame in which nothing is seen."""
    frame, field = message.detection, message.geometry.field
    if not (message.HasField("detection") or field.field_length):
        return None
    blue, yellow = (
        [(r.robot_id, (r.x / 1000, r.y / 1000, 0.0, 0.0, r.orientation)) for r in sorted(side, key=_confidence)]
        for side in (frame.robots_blue, frame.robots_yellow)
    )
    balls = [(ball.x / 1000, ball.y / 1000, 0.0, 0.0, 0.0) for ball in sorted(frame.balls, key=_confidence)]
    size = field.field_length / 1000, field.field_width / 1000
    return _Packet(Format.SSL, frame.frame_number, blue, yellow, balls, (0, 0), size, field.goal_depth / 1000)


def _confidence(sighting: Any) -> float:
    return float(sighting.confidence)
