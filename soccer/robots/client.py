"""The loop of `soccer drive`: frames and calls in, wheel speeds and placements out."""

import contextlib
import itertools
import math
import select
import socket
import time
from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from soccer.formats.errors import SoccerError
from soccer.robots import protocol
from soccer.robots.calls import SET_PIECES, Calls
from soccer.robots.log import LogWriter
from soccer.robots.network import LATE, REPEATED, listener, received, send, waiting
from soccer.robots.pilot import Pilot
from soccer.robots.presets import Address
from soccer.robots.vision import Frames

_POLL = 0.05  # seconds between looks at the time when nothing comes
_LAST_STOPS = 3  # since UDP may lose one
_PLACE_AGAIN = 0.1  # seconds between copies of a placement, for the same reason


class Addresses(NamedTuple):
    vision: Address
    commands: Address
    referee: Address
    replacer: Address


class Drive:
    """Once it has listened, leaving it for any reason stops the wheels."""

    def __init__(
        self,
        pilot: Pilot,
        frames: Frames,
        calls: Calls,
        dropped: Counter[str],
        at: Addresses,
        wall_clock: Callable[[], float] = time.perf_counter,
    ) -> None:
        self.pilot, self.frames, self.calls, self.dropped, self._at = pilot, frames, calls, dropped, at
        self.latencies: Counter[int] = Counter()  # frames played, by hundredths of a millisecond
        self.wall_clock, self._looked, self._placed = wall_clock, wall_clock(), -math.inf
        self._placement: Any = None  # for the set piece that is being called
        with contextlib.ExitStack() as stack:
            self._vision = stack.enter_context(listener("--vision", at.vision))
            self._referee = stack.enter_context(listener("--referee", at.referee))
            self._outlet = stack.enter_context(socket.socket(socket.AF_INET, socket.SOCK_DGRAM))
            self._sockets = stack.pop_all()

    def __enter__(self) -> "Drive":
        return self

    def __exit__(self, *_: object) -> None:
        with self._sockets:
            self.brake()

    def brake(self) -> None:
        """Stop the wheels when there may be no other chance."""
        for _attempt in range(_LAST_STOPS):
            with contextlib.suppress(SoccerError):  # whatever ended the loop is the better message
                self._stop()

    def turn(self, patience: float, log: LogWriter | None) -> None:
        """Wait a moment for packets, and answer them. After `patience` seconds with nothing new to see, say stop."""
        select.select([self._vision, self._referee], [], [], _POLL)
        now, datagrams, frames = self.wall_clock(), received(self._vision), self.frames
        if now - self._looked > patience + _POLL:  # it was suspended, and these have been waiting ever since
            self.dropped[LATE] += len(datagrams)
            datagrams = []
        self._looked = now
        self._hear_referee(now)  # after reading vision, so that a call sent before a frame always comes before it
        if not (frame := frames.newest(datagrams, now)):
            if frames.count and now - frames.clock.arrival > patience:
                self._stop()
        elif self.calls.playing and now - max(frames.changed, self.calls.resumed) > patience:
            self.dropped[REPEATED] += 1  # before play a picture may well stand still, but now it has frozen
            self._stop()
        else:
            wheels = self.pilot.wheels(frame, frames.clock.seconds, now)
            send(self._outlet, "--commands", self._at.commands, self.pilot.packet(wheels))
            if self.calls.playing:
                self.latencies[int((self.wall_clock() - now) * 1e5) + 1] += 1
            if log:
                self.pilot.record(log, frame, wheels)

    def _hear_referee(self, now: float) -> None:
        for call in waiting(self._referee, protocol.Call, self.dropped):
            was_playing = self.calls.playing
            if self.calls.hear(call, now):
                if was_playing and not self.calls.playing:
                    self._stop()
                self._placement = self.pilot.placement(call) if call.foul in SET_PIECES else None
                self._place(now)
        if now - self._placed >= _PLACE_AGAIN:
            self._place(now)

    def _place(self, now: float) -> None:
        if self._placement is not None:
            send(self._outlet, "--replacer", self._at.replacer, self._placement)
            self._placed = now

    def _stop(self) -> None:
        self.pilot.pause()
        send(self._outlet, "--commands", self._at.commands, self.pilot.packet(self.pilot.still))

    def latency(self, share: float) -> float:
        """Milliseconds from reading a frame to sending its commands, within which this share were answered."""
        times = sorted(self.latencies)
        totals = itertools.accumulate(self.latencies[taken] for taken in times)
        wanted = share * self.latencies.total()
        return next(taken for taken, total in zip(times, totals, strict=True) if total >= wanted) / 100
