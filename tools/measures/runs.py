"""How a whole run behaves."""

import hashlib
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import psutil

from measures.simulation import ratio
from soccer.matches.match import Match
from soccer.runs.evolve import Run, run_search
from soccer.runs.plan import resolve
from soccer.workers.cluster import Cluster
from soccer.workers.pool import Workers


def _run(folder: Path, workers: Workers, **settings: Any) -> Run:
    return run_search(resolve(settings, {"arena": "standard"}), folder, True, workers)


def _matches_a_second(workers: Workers, generations: int = 5, **settings: Any) -> float:
    with tempfile.TemporaryDirectory() as folder:
        began = time.perf_counter()
        return _run(Path(folder), workers, generations=generations, **settings).matches / (time.perf_counter() - began)


def same_everywhere() -> None:
    for count in (1, 2, 3):
        with tempfile.TemporaryDirectory() as folder, Workers(count) as workers:
            champion = _run(Path(folder), workers, generations=3).path / "champion.json"
            print(f"champion.json with {count} worker(s): {hashlib.sha256(champion.read_bytes()).hexdigest()[:16]}")


def whole_run() -> None:
    """The share of all CPU time, the parent's and the workers', that goes into matches."""
    with tempfile.TemporaryDirectory() as folder, Workers(2) as pool:
        pool.map(_time_matches, range(8))
        _run(Path(folder), pool, generations=1)
        processes = [psutil.Process(), *psutil.Process().children()]
        _time_matches(0)  # the parent plays a few matches too, to collect readings
        before = sum(sum(process.cpu_times()[:2]) for process in processes), _in_matches(pool)
        _run(Path(folder), pool, generations=81)  # the main population's first turn, and a round of challengers
        after = sum(sum(process.cpu_times()[:2]) for process in processes), _in_matches(pool)
        print(f"CPU time in matches: {(after[1] - before[1]) / (after[0] - before[0]):.1%}")
        small, large = ({"generations": 2, "population": size} for size in (24, 240))
        cost = ratio(lambda: _matches_a_second(pool, **small), lambda: _matches_a_second(pool, **large), 1)
        print("cost of a match at ten times the population:", cost)


def _time_matches(_: int) -> tuple[int, float]:
    """Start adding up the CPU time inside `Match.run`, and report the sum so far."""
    if not hasattr(Match, "spent"):
        run = Match.run

        def timed(*arguments: Any) -> tuple[int, int]:
            began = time.process_time()
            goals = run(*arguments)
            Match.spent += time.process_time() - began  # type: ignore[attr-defined]
            return goals

        Match.spent, Match.run = 0.0, timed  # type: ignore[attr-defined, method-assign, assignment]
    time.sleep(0.5)  # so that every worker gets one of these tasks
    return psutil.Process().pid, Match.spent  # type: ignore[attr-defined]


def _in_matches(pool: Workers) -> float:
    return sum(dict([*pool.map(_time_matches, range(4)), _time_matches(0)]).values())


def stays_flat() -> None:
    """With small settings, so that the hall of fame is full and the challengers run before the first look."""
    settings = {"population": 8, "games": 2, "hall_of_fame": 2, "challenger_generations": 10}
    with tempfile.TemporaryDirectory() as folder, Workers(2) as pool:
        for generations in (40, 400):
            rows = _run(Path(folder), pool, generations=generations, **settings).history[-21:]
            size = (Path(folder) / "checkpoint.json.gz").stat().st_size
            print(
                f"generation {generations}: {(rows[-1].seconds - rows[0].seconds) / 20:.2f} s each, "
                f"{psutil.Process().memory_info().rss / 1e6:.0f} MB, checkpoint {size / 1e3:.1f} KB"
            )


def cluster() -> None:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = str(probe.getsockname()[1])
    local = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]
    address, dask = f"tcp://127.0.0.1:{port}", [sys.executable, "-m", "dask"]
    commands = [["scheduler", "--port", port], *[["worker", address, "--nthreads", "1", "--no-nanny"]] * 2]
    processes = [subprocess.Popen([*dask, *command, *local], stderr=subprocess.DEVNULL) for command in commands]
    try:
        time.sleep(6)
        with Cluster(address) as remote, Workers(2) as near:
            print("Dask, times local:", ratio(lambda: _matches_a_second(remote), lambda: _matches_a_second(near), 3))
    finally:
        for process in processes:
            process.kill()
