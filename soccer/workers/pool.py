"""Where tasks run: in this process, on local workers, or on any `Executor`."""

import copy
import functools
import logging
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import Any, Self, TypeVar

import loky
import psutil

from soccer.formats import limits
from soccer.formats.errors import SoccerError, warn
from soccer.formats.fields import checked_whole
from soccer.matches.lanes import FAST, checked_physics
from soccer.teams.python.guards import reserve_stdout
from soccer.workers.gpu import CPU, checked_device

Task = TypeVar("Task")
Answer = TypeVar("Answer")

_WARM = 300  # seconds that an idle worker stays
_RESTARTS = 5  # in a row without finishing a task
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def _serve_parent(parent_id: int) -> None:
    """Leave Ctrl-C to the parent, and end when it does, even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    logging.getLogger("soccer").setLevel(logging.ERROR)  # the parent has given every warning already
    reserve_stdout()  # it is the parent's

    def watch() -> None:
        try:
            parent = psutil.Process(parent_id)
            while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.5)
        finally:
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _hangups_blocked() -> Iterator[None]:
    """Processes started meanwhile inherit the mask, and so leave a closed terminal to the parent."""
    with ExitStack() as undo:
        if sys.platform != "win32":
            undo.callback(
                signal.pthread_sigmask, signal.SIG_SETMASK, signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGHUP})
            )
        yield


@functools.cache
def _threads(count: int) -> Executor:
    return ThreadPoolExecutor(count, "soccer")


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_threads.cache_clear)  # a fork has none of its parent's threads


class Workers:
    """Where matches are played, and on which `physics`. A `device` takes the matches that it can play.

    One worker means this thread. Compiled code runs on threads. Python teams get processes, which start on first use,
    stay warm, and are replaced if they die.
    """

    batch = 1024  # matches a task, about a fifth of a second: what Ctrl-C or a dead worker can waste

    def __init__(
        self, count: int | None = None, executor: Executor | None = None, physics: str = FAST, device: str = CPU
    ) -> None:
        self._count = loky.cpu_count() if count is None else checked_whole("workers", count, 1, limits.WORKERS)
        self._given, self.physics, self.device = executor, checked_physics(physics), checked_device(device)
        self._pool: Any = None

    def on(self, physics: str) -> Self:
        """The same workers."""
        other = copy.copy(self)
        other.physics = physics
        return other

    @property
    def count(self) -> int:
        """How many tasks can run at once."""
        return int(self._count)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        if error is not None and self._pool is not None:
            self._pool.shutdown(kill_workers=True)  # or they would finish their tasks first

    def map(self, function: Callable[[Task], Answer], tasks: Sequence[Task], compiled: bool = False) -> list[Answer]:
        if self._given is None and (self._count == 1 or (compiled and len(tasks) == 1)):
            return [function(task) for task in tasks]
        if self._given is None and compiled:
            return list(_threads(self._count).map(function, tasks))
        answers: list[Answer] = []
        restarts = 0
        while len(answers) < len(tasks):
            futures: list[Future[Answer]] = []
            try:
                with _hangups_blocked():
                    futures.extend(self._executor().submit(function, task) for task in tasks[len(answers) :])
                for future in futures:
                    answers.append(self.wait_for(future))
                    restarts = 0
            except BrokenExecutor as error:
                restarts += 1
                if self._given is not None or restarts > _RESTARTS:
                    raise SoccerError("workers keep dying; check memory and Python teams, or use 1 worker") from error
                warn("A worker died. It is replaced, and its matches played again.")
            except pickle.PicklingError as error:
                raise SoccerError("a Python team cannot be pickled for the workers; use 1 worker") from error
            finally:
                if self._given is not None:
                    for future in futures[len(answers) :]:
                        future.cancel()
        return answers

    def wait_for(self, future: Future[Answer]) -> Answer:
        while True:
            try:
                return future.result(timeout=1)  # without a timeout, Windows would not deliver Ctrl-C
            except TimeoutError:
                if future.done():
                    return future.result()
                self.while_waiting()

    def while_waiting(self) -> None:
        """Called each second that a task is late."""

    def _executor(self) -> Executor:
        if self._given is None:
            self._pool = loky.get_reusable_executor(
                self._count, timeout=_WARM, initializer=_serve_parent, initargs=(os.getpid(),), env=_ONE_THREAD
            )
        return self._given or self._pool
