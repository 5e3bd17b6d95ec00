#!/usr/bin/env python3
"""Evolve and prune `vmas-champion`; then play it, and `rusher`, in VMAS. It can be run again."""

import argparse
import subprocess
import sys
from pathlib import Path

import environment

if "--here" not in sys.argv:
    environment.enter()

import soccer
from soccer.runs.folder import RunFolder


def export(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "soccer", "export", *arguments, "--arena", "vmas"], check=True)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--vmas", metavar="PYTHON", help="one that has VMAS; without it, only evolve")
parser.add_argument("--out", type=Path, default=Path("runs/transfer"))
parser.add_argument("--workers", type=int)
parser.add_argument("--here", action="store_true", help="use this Python, not the local virtual environment")
options = parser.parse_args()

folder, champion = RunFolder(options.out / "run"), options.out / "vmas-champion.json"
if not champion.exists():
    # A league learns to block for 0-0 here. Against these teams there are goals to be had.
    aimed = {"against": ["chaser", "rusher", "passer", "diamond"], "hall_of_fame": 0}
    settings = {"arena": "vmas", "seed": 1, "matches": 400_000, "workers": options.workers, **aimed}
    soccer.evolve(settings, out=folder.path, resume=folder.started, report=False)
    export(folder.path, "--prune", "--out", champion)
for team in (champion, "rusher") if options.vmas else ():
    driver = options.out / f"{Path(team).stem}.py"
    export(team, "--driver", "--out", driver)
    subprocess.run([options.vmas, environment.ROOT / "examples" / "vmas_football.py", driver], check=True)
