"""The package as users get it: from a git URL to a wheel, in a clean environment, used from another folder."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from soccer import play
from tests.helpers import ROOT, TINY_TOML, write


def call(*command):
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, env=env, timeout=500)


def succeed(*command):
    done = call(*command)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_a_wheel_built_from_a_git_url(tmp_path):
    for name in ("soccer", "rules", "teams", "arenas", "sparring", "benchmarks"):
        shutil.copytree(ROOT / name, Path("source", name), ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, "source")
    author = "-c", "user.name=test", "-c", "user.email=test@example.invalid"
    for step in (["init", "-q"], ["add", "-A"], [*author, "commit", "-qm", "Copy"]):
        succeed("git", "-C", "source", *step)
    succeed(sys.executable, "-m", "pip", "wheel", "--no-deps", f"git+{(tmp_path / 'source').as_uri()}")
    succeed(sys.executable, "-m", "venv", "--without-pip", "clean")
    scripts = tmp_path / "clean" / ("Scripts" if os.name == "nt" else "bin")
    succeed(sys.executable, "-m", "uv", "pip", "install", "--python", "clean", *Path().glob("*.whl"))
    soccer = scripts / "soccer"
    played = json.loads(succeed(soccer, "play", "champion", "chaser", "--arena", "five", "--games", 10, "--json"))
    here = play("champion", "chaser", arena="five", games=10, workers=1)
    assert (played["goals_for"], played["goals_against"]) == (here.goals_for, here.goals_against) != (0, 0)
    succeed(soccer, "evolve", write("tiny.toml", TINY_TOML), "--generations", 1, "--workers", 1)
    assert json.loads(succeed(soccer, "export", "runs/1"))["rules"] and Path("runs/1/report.html").exists()
    assert "soccer_decide" in succeed(soccer, "export", "champion", "--format", "c")
    assert "neural" in succeed(soccer, "export", "neural")
    assert "16 teams" in succeed(soccer, "benchmark", "diamond", "--games", 2)
    assert list(Path("clean").rglob("sparring/futsal/01.json"))
    assert list(Path("clean").rglob("soccer/py.typed"))
    for extra, command in (
        ("viewer", "watch"),
        ("video", "video --out a.mp4"),
        ("dask", "evolve --cluster 127.0.0.1:1"),
        ("robots", "drive pusher --colour blue --loopback"),
    ):
        done = call(soccer, *command.split())
        assert done.returncode == 2 and f'[{extra}]"' in done.stderr
    assert '[pettingzoo]"' in call(scripts / "python", "-c", "import soccer.pettingzoo").stderr
