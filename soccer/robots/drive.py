"""The loop of `soccer drive`: frames and calls in, wheel speeds and placements out."""

import contextlib
import itertools
import select
import socket
import time
from collections import Counter
from typing import NamedTuple

from soccer.formats.errors import SoccerError
from soccer.robots import protocol
from soccer.robots.calls import SET_PIECES, Calls
from soccer.robots.log import LogWriter
from soccer.robots.network import Address, listener, send, waiting
from soccer.robots.pilot import Pilot
from soccer.robots.tracking import Frames

_POLL = 0.05  # seconds between looks at the time when nothing comes
_LAST_STOPS = 3  # since UDP may lose one


class Addresses(NamedTuple):
    vision: Address
    commands: Address
    referee: Address
    replacer: Address


class Drive:
    """Once it has listened, leaving it for any reason stops the wheels."""

    def __init__(self, pilot: Pilot, frames: Frames, calls: Calls, dropped: Counter[str], at: Addresses) -> None:
        self.pilot, self.frames, self.calls, self.dropped, self._at = pilot, frames, calls, dropped, at
        self.latencies: Counter[int] = Counter()  # frames played, by hundredths of a millisecond
        with contextlib.ExitStack() as stack:
            self._vision = stack.enter_context(listener("--vision", at.vision))
            self._referee = stack.enter_context(listener("--referee", at.referee))
            self._outlet = stack.enter_context(socket.socket(socket.AF_INET, socket.SOCK_DGRAM))
            self._sockets = stack.pop_all()

    def __enter__(self) -> "Drive":
        return self

    def __exit__(self, *_: object) -> None:
        with self._sockets:
            for _attempt in range(_LAST_STOPS):
                with contextlib.suppress(SoccerError):  # whatever ended the loop is the better message
                    self._stop()

    def turn(self, patience: float, log: LogWriter | None) -> None:
        """Wait a moment for packets, and answer them. After `patience` seconds with no frame, keep saying stop."""
        select.select([self._vision, self._referee], [], [], _POLL)
        now = time.perf_counter()
        packets = waiting(self._vision, protocol.Environment, self.dropped)
        self._hear_referee(now)  # after reading vision, so that a call sent before a frame always comes before it
        if frame := self.frames.newest(packets, now):
            wheels = self.pilot.wheels(frame, self.frames.seconds)
            send(self._outlet, "--commands", self._at.commands, self.pilot.packet(wheels))
            if self.calls.playing:
                self.latencies[int((time.perf_counter() - now) * 1e5) + 1] += 1
            if log:
                self.pilot.record(log, frame, wheels)
        elif self.frames.count and now - self.frames.arrival > patience:
            self._stop()

    def _hear_referee(self, now: float) -> None:
        for call in waiting(self._referee, protocol.Call, self.dropped):
            was_playing = self.calls.playing
            if self.calls.hear(call, now):
                if was_playing and not self.calls.playing:
                    self._stop()
                if call.foul in SET_PIECES:
                    send(self._outlet, "--replacer", self._at.replacer, self.pilot.placement(call))

    def _stop(self) -> None:
        self.pilot.pause()
        send(self._outlet, "--commands", self._at.commands, self.pilot.packet(self.pilot.still))

    def latency(self, share: float) -> float:
        """Milliseconds from reading a frame to sending its commands, within which this share were answered."""
        times = sorted(self.latencies)
        totals = itertools.accumulate(self.latencies[taken] for taken in times)
        wanted = share * self.latencies.total()
        return next(taken for taken, total in zip(times, totals, strict=True) if total >= wanted) / 100
