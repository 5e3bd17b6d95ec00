#!/usr/bin/env python3
"""Whether the two solvers play the same game: cross tables on each, and beside another checkout; and fairness."""

import argparse
import itertools
import json
import subprocess
import sys
from pathlib import Path

import environment

if "--here" not in sys.argv:
    environment.enter()

import numpy as np

import soccer
from soccer.game.arena import built_in_arenas

TEAMS = "futsal-champion", "champion-2", "vmas-champion", "diamond", "positional", "pusher"
# For each pairing its score and goals a match. It keeps to the API of every release.
TABLE = """
import json, sys, soccer
pairings, options = json.loads(sys.argv[1])
results = [soccer.play(*pairing, seed=2026, **options) for pairing in pairings]
print(json.dumps([(result.score, (result.goals_for + result.goals_against) / result.games) for result in results]))
"""


def table(checkout: Path, arena: str, **physics: str) -> np.ndarray:
    """With `--beside`, everyone plays that checkout's teams and arenas."""
    source = options.beside or environment.ROOT
    pairings = list(itertools.combinations([str(source / "rules" / f"{team}.json") for team in TEAMS], 2))
    asked = {"arena": str(source / "arenas" / f"{arena}.toml"), "games": options.games, "workers": options.workers}
    command = [sys.executable, "-c", TABLE, json.dumps([pairings, asked | physics])]
    return np.array(json.loads(subprocess.check_output(command, cwd=checkout)))


def compared(ours: np.ndarray, theirs: np.ndarray) -> str:
    return f"scores within {abs(ours - theirs)[:, 0].max():.3f}, goals {ours[:, 1].sum() / theirs[:, 1].sum() - 1:+.1%}"


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("arenas", nargs="*", default=list(built_in_arenas()))
parser.add_argument("--games", type=int, default=1000, help="a pairing")
parser.add_argument("--beside", metavar="CHECKOUT", type=lambda path: Path(path).absolute())
parser.add_argument("--fairness", metavar="TEAM", help="only play this team at home against itself, 30,000 times")
parser.add_argument("--workers", type=int)
parser.add_argument("--here", action="store_true", help="use this Python, not the local virtual environment")
options = parser.parse_args()
for name in options.arenas:
    if team := options.fairness:
        result = soccer.play(team, team, games=30_000, swap=False, arena=name, physics="fast", workers=options.workers)
        print(f"{name}: at home {result.score:.3f}", flush=True)
        continue
    fast = table(environment.ROOT, name, physics="fast")
    print(f"{name}: fast against pymunk,", compared(fast, table(environment.ROOT, name, physics="pymunk")), end="")
    print(
        f"; against the other checkout, {compared(fast, table(options.beside, name))}" if options.beside else "",
        flush=True,
    )
