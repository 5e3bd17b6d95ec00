"""Real processes and real signals."""

import os
import signal
import subprocess
from pathlib import Path

import psutil
import pytest

import soccer
from tests.helpers import SOCCER, TINY, TINY_TOML, champion, history, run, wait_until, write

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")


@pytest.fixture
def start():
    started = []

    def begin(workers=2, **options):
        command = [
            *SOCCER,
            "evolve",
            write("tiny.toml", TINY_TOML),
            "--out",
            "run",
            "--for",
            "5m",
            "--workers",
            str(workers),
        ]
        started.append(subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True, **options))
        return started[-1]

    yield begin
    for process in started:
        process.kill()
        process.wait()


def running(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def assert_resumes_unbroken():
    total = len(history("run")) + 2
    soccer.evolve(out="run", resume=True, generations=total, workers=1, report=False)
    soccer.evolve(TINY, out="whole", generations=total, workers=1, report=False)
    assert (champion("run"), history("run")) == (champion("whole"), history("whole"))


@pytest.mark.parametrize(("number", "code"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGKILL", -9)])
def test_a_stopped_run_resumes_and_leaves_no_worker(start, number, code):
    process = start()
    wait_until(lambda: len(history("run")) >= 4)
    children = psutil.Process(process.pid).children(recursive=True)
    assert len(children) >= 2
    assert "another run is using" in run("evolve", "--out", "run", "--resume").err
    (os.killpg if number == "SIGINT" else os.kill)(process.pid, getattr(signal, number))  # Ctrl-C reaches the group
    assert process.wait(60) == code
    wait_until(lambda: not any(map(running, children)), 20)
    assert "Traceback" not in process.stderr.read()
    assert_resumes_unbroken()


def test_a_dead_worker_is_replaced(start):
    process = start()
    wait_until(lambda: len(history("run")) >= 2)
    next(child for child in psutil.Process(process.pid).children() if "LokyProcess" in " ".join(child.cmdline())).kill()
    reached = len(history("run"))
    wait_until(lambda: len(history("run")) >= reached + 3)
    process.terminate()
    assert "A worker died" in process.communicate(timeout=60)[1]
    assert_resumes_unbroken()


def test_a_full_disk_loses_nothing(start):
    import resource

    process = start(workers=1)
    wait_until(lambda: len(history("run")) >= 2)
    psutil.Process(process.pid).rlimit(resource.RLIMIT_FSIZE, (Path("run/history.csv").stat().st_size + 20,) * 2)
    told = process.communicate(timeout=60)[1]
    assert process.returncode == 2 and "free disk space" in told and "Traceback" not in told
    soccer.load_team("run")
    assert_resumes_unbroken()
