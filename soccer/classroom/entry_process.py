"""A Python entry in a process of its own, so that nothing it changes or breaks reaches its opponent or the referee."""

import faulthandler
import importlib
import inspect
import multiprocessing
import os
import random
import re
import signal
import sys
import tempfile
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from pathlib import Path
from time import monotonic
from typing import Any, NoReturn

import numpy as np

from soccer.classroom.entries import PythonFile
from soccer.formats import files
from soccer.formats.errors import SoccerError
from soccer.game.senses import ALL_CUES
from soccer.teams.players import PythonPlayer, SideView, name_of
from soccer.teams.program import Seat
from soccer.teams.python.guards import described, line_at_fault
from soccer.teams.python.team import SourceTeam

_MEMORY_BYTES = 4 * 2**30  # a list that grows for ever must not take the machine with it
_SLACK = 0.4  # seconds past its limit before a team is stopped, since a busy machine is slow to pass messages
_START_SECONDS = 120  # without fork, Python starts again
_exit = os._exit


class EntryError(Exception):
    """What the entry in `process` did wrong."""

    def __init__(self, process: "EntryProcess", reason: str) -> None:
        self.process, self.reason = process, reason


class EntryProcess:
    """The referee's end, which is a player. Limits are in seconds of the team's own code."""

    cues = ALL_CUES

    def __init__(self, file: PythonFile) -> None:
        self._scratch = tempfile.TemporaryDirectory(prefix="soccer-", ignore_cleanup_errors=True)
        self._stack, self._line = Path(self._scratch.name, "stack"), ""
        context: Any = multiprocessing.get_context("spawn" if sys.platform == "win32" else "fork")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(file, theirs, self._stack))
        with theirs:
            self._process.start()

    def load(self, limit: float) -> None:
        self._stage, self._limit, self._left = "while loading, ", limit, _START_SECONDS + limit
        self._ask("seed", 0)
        self._left = limit
        self._line, self._stage = self._ask("load"), ""

    def sit(self, seat: Seat, seed: int, limit: float) -> None:
        """Before each match."""
        self._limit = self._left = limit
        self._ask("sit", seat, seed)

    def start(self, view: SideView) -> None:
        self._ask("play", "start", view)

    def decide(self, view: SideView) -> None:
        view.orders[:] = np.frombuffer(self._ask("play", "decide", view), view.orders.dtype)

    def finish(self, view: SideView) -> None:
        self._ask("play", "finish", view)
        if self._left < 0:
            raise EntryError(self, self._too_slow() + self._line)

    def close(self) -> None:
        """End it, and every process that it started."""
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.join()
        self._pipe.close()
        self._scratch.cleanup()

    def _too_slow(self) -> str:
        return f"it took more than the time limit of {self._limit:g} s"

    def _ask(self, *request: object) -> Any:
        supervisor: list[Any] = [] if sys.platform == "win32" else [sys.stdin]
        try:
            self._pipe.send(request)
            ready = wait([self._pipe, *supervisor], max(self._left + _SLACK, 0.05))
            if sys.stdin in ready:
                sys.exit()  # the supervisor is gone
            if not ready:
                self._process.terminate()
                raise self._ended(self._too_slow())
            fault, answer, seconds = self._pipe.recv()
        except (EOFError, OSError):
            raise self._ended("") from None
        if fault:
            raise EntryError(self, fault)
        self._left -= seconds
        return answer

    def _ended(self, what: str) -> EntryError:
        self._process.join(1)
        if not what and (status := self._process.exitcode or 0) < 0:
            what = f"it crashed its process: {signal.strsignal(-status)}"
        stack = self._stack.read_text("unicode_escape", "replace") if self._stack.exists() else ""
        frames = [(file, int(line)) for file, line in re.findall(r'File "(.*)", line (\d+) in', stack)]
        line = line_at_fault(frame for frame in frames if Path(frame[0]).parent.name != "multiprocessing")
        return EntryError(
            self, self._stage + (what or f"it ended its process with status {status}") + (line or self._line)
        )


class _Served:
    """The entry's end."""

    def __init__(self, file: PythonFile) -> None:
        self._file, self._prefix, self._line = file, f"{file.path}: ", ""

    def seed(self, seed: int) -> None:
        """So that a team that uses `random` or `np.random` plays the same match each time."""
        random.seed(seed)
        np.random.seed(seed % 2**32)

    def load(self) -> str:
        """Returns the line of `decide`, for faults that no one line causes."""
        file = self._file
        for name in file.rivals:
            with suppress(ImportError):
                importlib.import_module(name)
        if file.home:
            os.chdir(file.home)
        self._team = SourceTeam(files.read_bytes(file.path), file.path, file.class_name)
        code = getattr(inspect.getattr_static(self._team._team, "decide", None), "__code__", None)
        self._prefix = f"team '{name_of(self._team)}', "
        self._line = line_at_fault([(code.co_filename, code.co_firstlineno)] if code else [])
        return self._line

    def sit(self, seat: Seat, seed: int) -> None:
        self._player = PythonPlayer(self._team, seat)
        self.seed(seed)

    def play(self, method: str, view: SideView) -> bytes:
        getattr(self._player, method)(view)
        return view.orders.tobytes()

    def answer(self, method: str, *arguments: object) -> tuple[str, object, float]:
        """A fault or an answer, and the seconds that it took."""
        began = monotonic()
        try:
            return "", getattr(self, method)(*arguments), monotonic() - began
        except SoccerError as error:
            return str(error).removeprefix(self._prefix) + ("" if error.__cause__ else self._line), None, 0
        except BaseException as error:
            return f"it raised {described(error)}", None, 0


def _serve(file: PythonFile, pipe: Connection, stack_file: Path) -> NoReturn:
    """However it ends, it leaves the line that it was on in `stack_file`."""
    owner, served, stack = os.getpid(), _Served(file), stack_file.open("w")

    def traced_exit(status: int) -> NoReturn:
        if os.getpid() == owner:
            faulthandler.dump_traceback(stack, all_threads=False)
        _exit(status)

    try:
        for stream in (0, 1, 2):
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)  # a class's debugging prints would bury the results
        os._exit = traced_exit
        faulthandler.enable(stack, all_threads=False)
        if sys.platform != "win32":
            import resource

            os.setpgid(0, 0)
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
            faulthandler.register(signal.SIGTERM, stack, all_threads=False, chain=True)  # it needs no GIL
            for kind, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_DATA, _MEMORY_BYTES)):
                with suppress(ValueError, OSError):
                    resource.setrlimit(kind, (most, most))
        while (answer := served.answer(*pipe.recv())) and os.getpid() == owner:  # a team may fork
            pipe.send(answer)
    finally:
        _exit(0)
