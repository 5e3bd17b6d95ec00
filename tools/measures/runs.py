"""How a whole run behaves."""

import cProfile
import hashlib
import pstats
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import psutil

from measures.simulation import ratio
from soccer.runs.evolve import Run, run_search
from soccer.runs.plan import resolve
from soccer.workers.cluster import Cluster
from soccer.workers.pool import Workers


def _run(folder: Path, workers: Workers, **settings: Any) -> Run:
    return run_search(resolve({"arena": "standard"} | settings, {}), folder, True, workers)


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
    """The share of a default run's time that goes into playing matches, and its memory."""
    profile = cProfile.Profile()
    with tempfile.TemporaryDirectory() as folder:
        _run(Path(folder), Workers(1), generations=1, arena="futsal")
        profile.runcall(_run, Path(folder), Workers(1), matches=200_000, arena="futsal")
    found = pstats.Stats(profile).get_stats_profile()
    print(f"time in matches: {found.func_profiles['play_out'].cumtime / found.total_tt:.1%}")
    print(f"memory: {psutil.Process().memory_info().rss / 1e6:.0f} MB")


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
        with Cluster(address, "fast") as remote, Workers(2) as near:
            print("Dask, times local:", ratio(lambda: _matches_a_second(remote), lambda: _matches_a_second(near), 3))
    finally:
        for process in processes:
            process.kill()
