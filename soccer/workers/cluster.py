"""Workers on a Dask cluster."""

import json
import logging
import time
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from pathlib import Path
from typing import Any

from soccer.formats.errors import SoccerError, import_extra, warn
from soccer.workers.pool import Answer, Task, Workers
from soccer.workers.versions import difference, versions

_CONNECT_SECONDS = 5
_PATIENCE = 600  # seconds without any worker; a batch system can take minutes to start the first
_SURVEY_SECONDS = 5  # between looks at who has joined
# Sent as text, so that it also runs on a machine without this package.
_VERSION_PROBE = "__import__('soccer.workers.versions', fromlist=['_']).versions()"
_DASK_LOGGERS = ("distributed", "tornado", "asyncio")


def silence_dask() -> None:
    """For the rest of the process. Dask's threads log tracebacks of the faults that `Cluster` reports in words."""
    import_extra("distributed", "dask")  # importing it sets the levels of its loggers
    for name in (*_DASK_LOGGERS, *logging.root.manager.loggerDict):
        if name.partition(".")[0] in _DASK_LOGGERS:
            logging.getLogger(name).setLevel(logging.CRITICAL + 1)


def write_keys(folder: Path) -> None:
    """Dask's configuration for a new, private certificate, without which nobody can connect."""
    security = import_extra("distributed", "dask").Security.temporary()
    pem = str(folder.resolve() / "key.pem")
    tls = {"ca-file": pem} | {role: {"key": pem, "cert": pem} for role in ("scheduler", "worker", "client")}
    try:
        folder.mkdir(mode=0o700)
        Path(pem).write_text(security.tls_client_key + security.tls_client_cert, encoding="ascii")
        config = {"distributed": {"comm": {"require-encryption": True, "tls": tls}}}
        (folder / "dask.json").write_text(json.dumps(config), encoding="ascii")
    except OSError as error:
        raise SoccerError(f"{folder}: {error.strerror}; name a new folder inside one that exists") from error


class Cluster(Workers):
    """Dask itself replays the tasks of a worker that dies, and gives work to one that joins."""

    batch = 8192  # a task costs Dask as much as a hundred matches

    def __init__(self, address: str, physics: str) -> None:
        self._dask, self._address = import_extra("distributed", "dask"), address
        try:
            self._client: Any = self._dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, RuntimeError, TypeError) as error:  # the last two: keys and scheme differ
            raise SoccerError(
                f"--cluster {address}: no Dask scheduler answers there; start `dask scheduler`, or check the address"
                " and, for tls://, that DASK_CONFIG names the scheduler's keys"
            ) from error
        super().__init__(1, self._client.get_executor(pure=False), physics)
        self._checked: set[str] = set()
        self._surveyed = -float("inf")
        self._alone_since: float | None = None

    @property
    def count(self) -> int:
        self._survey()
        return self._count

    def __exit__(self, *_: object) -> None:
        self._client.close(timeout=_CONNECT_SECONDS)

    def map(self, function: Callable[[Task], Answer], tasks: Sequence[Task], compiled: bool = False) -> list[Answer]:
        try:
            return super().map(function, tasks)
        except SoccerError:
            raise
        except (Exception, CancelledError) as error:
            self._surveyed = -float("inf")
            self._survey()
            raise self._fault(f"a task failed ({type(error).__name__}: {error}); see the workers' logs") from error

    def while_waiting(self) -> None:
        self._survey()

    def _survey(self) -> None:
        now = time.monotonic()
        if now < self._surveyed + _SURVEY_SECONDS and self._checked:
            return
        self._surveyed = now
        try:
            threads = self._client.nthreads(callback_timeout=_CONNECT_SECONDS)
            new = [worker for worker in threads if worker not in self._checked]
            found = self._client.run(eval, _VERSION_PROBE, workers=new, on_error="return") if new else {}
        except Exception as error:
            raise self._fault("the scheduler has gone; start it again") from error
        for worker, version in found.items():
            if isinstance(version, OSError):
                continue  # it has just left
            if isinstance(version, Exception):
                raise self._fault(f"worker {worker} cannot import soccer, or has an older one; install the same")
            if differing := difference(version, versions()):
                raise self._fault(f"worker {worker} {differing}")
            self._checked.add(worker)
        self._count = max(1, sum(threads.values()))
        self._note_absence(now, bool(threads))

    def _note_absence(self, now: float, any_workers: bool) -> None:
        if any_workers:
            self._alone_since = None
        elif self._alone_since is None:
            self._alone_since = now
            warn(f"Waiting for workers: start one with `dask worker {self._address}`.")
        elif now > self._alone_since + _PATIENCE:
            raise self._fault(f"no worker came in {_PATIENCE // 60} minutes; start some")

    def _fault(self, message: str) -> SoccerError:
        return SoccerError(f"--cluster {self._address}: {message}. A run can then go on with --resume")
