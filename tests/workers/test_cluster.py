"""A real Dask scheduler and workers, on loopback."""

import os
import re
import shlex
import signal
import socket
import ssl
import subprocess
import sys
from pathlib import Path

import loky
import platformdirs
import psutil
import pytest

import soccer
from tests.helpers import ROOT, SOCCER, TINY_TOML, champion, history, run, shell, wait_until, write

LOCAL = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]


class Dask:
    def __init__(self):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.address, self.processes = f"tcp://127.0.0.1:{self.port}", []
        self.scheduler = self.start("scheduler", "--port", str(self.port))
        wait_until(self.listening)

    def listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def start(self, *arguments):
        self.processes.append(
            subprocess.Popen([sys.executable, "-m", "dask", *arguments, *LOCAL], stderr=subprocess.DEVNULL)
        )
        return self.processes[-1]

    def worker(self, *arguments):
        return self.start("worker", self.address, "--nthreads", "1", "--no-nanny", *arguments)

    def evolve(self, generations):
        command = ["evolve", write("tiny.toml", TINY_TOML), "--out", "run", "--generations", str(generations)]
        self.processes.append(
            subprocess.Popen([*SOCCER, *command, "--cluster", self.address], stderr=subprocess.PIPE, text=True)
        )
        return self.processes[-1]


@pytest.fixture
def dask():
    cluster = Dask()
    yield cluster
    for process in cluster.processes:
        process.kill()
        process.wait()


def test_workers_may_die_and_join(dask, small_run):
    first, evolving = dask.worker(), dask.evolve(6)
    wait_until(lambda: history("run"))
    first.kill()
    dask.worker()
    assert evolving.wait(200) == 0, evolving.stderr.read()
    assert (champion("run"), history("run")) == (champion(small_run), history(small_run))
    series = "tournament", "passer", "rusher", "--json"
    assert shell(*series, "--cluster", dask.address).stdout == run(*series).out


def test_a_lost_scheduler_stops_a_run_that_can_go_on(dask):
    dask.worker()
    evolving = dask.evolve(10_000)
    wait_until(lambda: history("run"))
    dask.scheduler.kill()
    told = evolving.communicate(timeout=60)[1]
    *progress, error = told.splitlines()
    assert evolving.returncode == 2 and error.startswith("error: --cluster") and "--resume" in error
    expected = "Evolving", "short has no", "generation ", "Waiting for workers", "Compiling"
    assert all(line.startswith(expected) for line in progress), told
    assert run("evolve", "--out", "run", "--resume", "--generations", len(history("run")) + 1, "--workers", 1).code == 0
    refused = shell("tournament", "idle", "rusher", "--cluster", dask.address)
    assert refused.returncode == 2 and "no Dask scheduler answers" in refused.stderr


def test_dask_logs_nothing_to_the_terminal_and_other_loggers_still_do():
    """Which of them speaks when a connection breaks is a matter of timing, so each is made to."""
    names = ["distributed.batched", "distributed.client", "distributed.later", "tornado.application", "asyncio", "mine"]
    script = f"""
import logging
from soccer.workers.cluster import silence_dask
silence_dask()
for name in {names}:
    logging.getLogger(name).critical(name)
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr == "mine\n"


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ("import soccer.workers.versions as v; v.VERSION = '0.9'", "soccer version 0.9, not "),
    ],
)
def test_a_worker_of_another_version_is_refused(dask, change, told):
    dask.worker("--preload", str(write("other.py", change)))
    done = shell("tournament", "idle", "rusher", "--cluster", dask.address)
    assert done.returncode == 2 and told in done.stderr


def test_any_executor_with_another_pymunk_is_refused():
    write("other/pymunk-6.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: pymunk\nVersion: 6.0\n")
    with (
        loky.ProcessPoolExecutor(1, initializer=exec, initargs=("import sys; sys.path.insert(0, 'other')",)) as pool,
        pytest.raises(soccer.SoccerError, match=r"a worker has pymunk version 6\.0, not 7"),
    ):
        soccer.play("idle", "rusher", games=2, executor=pool)


def greeted(address, keys, holder):
    context = ssl.create_default_context(cafile=keys)
    context.check_hostname = False
    if holder:
        context.load_cert_chain(keys)
    try:
        with context.wrap_socket(socket.create_connection(address, 20)) as connection:
            return bool(connection.recv(1))
    except (ssl.SSLError, ConnectionError):
        return False


@pytest.mark.parametrize("block", [0, 1], ids=["local", "slurm"])
def test_the_documented_recipes_admit_only_holders_of_the_keys(block, tmp_path):
    """A second loopback address stands for the node's network name, and `srun` just runs its command."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = str(probe.getsockname()[1])
    recipe = re.findall(r"```sh\n(.*?)```", (ROOT / "docs" / "cluster.md").read_text(), re.DOTALL)[block]
    recipe = recipe.replace("8786", port).replace("--nworkers 8", "").replace("sleep 20", "")
    recipe = re.sub(r"soccer play .*", "", recipe)
    recipe = re.sub(
        r"soccer evolve .*--cluster (\S+).*",
        r"until soccer tournament idle rusher --games 2 --cluster \1; do :; done; touch played; wait",
        recipe,
    )
    stand_ins = f"""hostname() {{ echo 127.0.0.2; }}; srun() {{ shift; "$@" --host 127.0.0.2; }}; HOME={tmp_path}
export XDG_CACHE_HOME={platformdirs.user_cache_dir()} # or every process would compile the game again
soccer() {{ {shlex.join(map(str, SOCCER))} "$@"; }}; dask() {{ {sys.executable} -m dask "$@"; }}
"""
    job = psutil.Popen(["bash", "-c", stand_ins + recipe], start_new_session=True, stderr=subprocess.DEVNULL)
    try:
        wait_until(Path("played").exists)
        ports = [c.laddr for p in job.children(recursive=True) for c in p.net_connections() if c.status == "LISTEN"]
        assert {ip for ip, _ in ports} == {"127.0.0.1", "127.0.0.2" if block else "127.0.0.1"}
        [keys] = tmp_path.rglob("key.pem")
        assert keys.parent.stat().st_mode & 0o077 == 0
        for address in [a for a in ports if a.ip == "127.0.0.2" or a.port == int(port)]:
            assert greeted(address, keys, holder=True) and not greeted(address, keys, holder=False)
    finally:
        os.killpg(job.pid, signal.SIGKILL)
        job.wait()
