"""Real processes and real signals."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

import soccer
from soccer.runs.checkpoint import read_checkpoint
from soccer.runs.history import read_history
from tests.helpers import SOCCER, champion, hear_signals, history, run, wait_until, write

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
MINE = """
import multiprocessing, os, soccer
class Mine:
    def start(self, info):
        if os.path.exists("fatal") and multiprocessing.current_process().name != "MainProcess":
            try:
                os.rename("fatal", "died")
            finally:
                os._exit(1)
        return self

    def decide(self, reading):
        return soccer.Order({"intercept", "shoot"})
"""


@pytest.fixture
def start():
    started = []

    def begin(workers=2, budget=("--for", "5m"), program=SOCCER, **options):
        """Only a Python team makes a run start processes."""
        write("mine.py", MINE)
        write("brief.toml", "[match]\nseconds = 2\n")
        config = write("tiny.toml", 'population = 4\ngames = 2\nagainst = "mine.py:Mine"\narena = "brief.toml"')
        command = [*program, "evolve", config, "--out", "run", *budget, "--workers", str(workers)]
        options = {"stderr": subprocess.PIPE, "preexec_fn": hear_signals, **options}
        started.append(subprocess.Popen(command, text=True, start_new_session=True, **options))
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
    soccer.evolve("tiny.toml", out="whole", generations=total, workers=1, report=False)
    assert (champion("run"), history("run")) == (champion("whole"), history("whole"))


@pytest.mark.parametrize(("number", "code"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGHUP", 129), ("SIGKILL", -9)])
def test_a_stopped_run_resumes_and_leaves_no_worker(start, number, code):
    process = start()
    wait_until(lambda: len(history("run")) >= 4)
    children = psutil.Process(process.pid).children(recursive=True)
    assert len(children) >= 2
    assert "another run is using" in run("evolve", "--out", "run", "--resume").err
    (os.killpg if number in ("SIGINT", "SIGHUP") else os.kill)(process.pid, getattr(signal, number))
    assert process.wait(60) == code
    wait_until(lambda: not any(map(running, children)), 20)
    assert "Traceback" not in process.stderr.read()
    assert number == "SIGKILL" or read_checkpoint(Path("run/checkpoint.json.gz")).generation == len(history("run"))
    assert_resumes_unbroken()


def test_ctrl_c_again_and_again_is_a_clean_stop(start):
    process = start(workers=1)
    wait_until(lambda: len(history("run")) >= 2)
    while process.poll() is None:
        process.send_signal(signal.SIGINT)
        time.sleep(0.002)
    assert process.returncode == 130 and "Traceback" not in process.stderr.read()
    assert read_checkpoint(Path("run/checkpoint.json.gz")).generation == len(history("run"))


@pytest.mark.parametrize(("number", "code"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGHUP", 129)])
def test_a_signal_that_lands_in_a_finalizer_still_stops_the_command(number, code):
    script = f"""
import signal, time, weakref
from soccer.cli.main import app, main

@app.command()
def linger():
    weakref.finalize(set(), signal.raise_signal, signal.{number})
    for _ in range(200):
        time.sleep(0.05)

main()
"""
    done = subprocess.run([sys.executable, "-c", script, "linger"], capture_output=True, preexec_fn=hear_signals)
    assert (done.returncode, done.stderr) == (code, b"")


def test_a_dead_worker_is_replaced(start):
    process = start()
    wait_until(lambda: len(history("run")) >= 2)
    write("fatal", "")
    wait_until(Path("died").exists)
    reached = len(history("run"))
    wait_until(lambda: len(history("run")) >= reached + 3)
    process.terminate()
    assert "A worker died" in process.communicate(timeout=60)[1]
    assert_resumes_unbroken()


def test_a_full_disk_loses_nothing(start):
    import resource

    saving_often = "import soccer.runs.evolve as e, soccer.cli.main as m; e._CHECKPOINT_SECONDS = 1; m.main()"
    process = start(workers=1, program=[sys.executable, "-c", saving_often])
    wait_until(lambda: len(history("run")) >= 2)
    psutil.Process(process.pid).rlimit(resource.RLIMIT_FSIZE, (500, 500))
    told = process.communicate(timeout=60)[1]
    assert process.returncode == 2 and "free disk space" in told and "Traceback" not in told
    soccer.load_team("run")
    assert_resumes_unbroken()


@pytest.mark.parametrize("output", ["closed pipe", "/dev/full"])
def test_trouble_with_the_output_stops_no_run(start, output):
    if output == "closed pipe":
        reader, writer = os.pipe()
        os.close(reader)
    else:
        writer = os.open(output, os.O_WRONLY)
    process = start(1, ("--generations", "2"), stdout=writer, stderr=writer)
    os.close(writer)
    assert process.wait(120) == 0 and len(history("run")) == 2 and Path("run/report.html").exists()


def test_time_suspended_is_not_counted(start):
    process = start(workers=1)
    wait_until(lambda: history("run"))
    began, before = time.monotonic(), read_history(Path("run/history.csv"))[-1]
    process.send_signal(signal.SIGSTOP)
    time.sleep(3)
    reached = len(history("run"))
    process.send_signal(signal.SIGCONT)
    wait_until(lambda: len(history("run")) > reached + 1)
    assert read_history(Path("run/history.csv"))[-1].seconds - before.seconds < time.monotonic() - began - 1.5
