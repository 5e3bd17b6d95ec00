#!/usr/bin/env python3
"""Breed an arena's sparring teams, and choose among them. It can be stopped and run again."""

import argparse
import sys
from pathlib import Path
from typing import Any

import environment

if "--here" not in sys.argv:
    environment.enter()

import numpy as np

import soccer
from soccer.formats import documents, files
from soccer.jit import Array
from soccer.teams.references import team_document

_BLANK = 5  # one run in this many starts without patterns


def bred(name: str, matches: int, **settings: Any) -> Path:
    done: Path = options.runs / f"{name}.json"
    if not done.exists():
        folder, budget = options.runs / name, {"matches": matches, "workers": options.workers}
        start = {} if folder.exists() else {"arena": options.arena, **settings}
        run = soccer.evolve(start | budget, out=folder, resume=not start, report=False)
        files.write(done, run.champion.to_json())
        print(f"{name}: {run.history[-1].champion_score:.2f} against its opponents", flush=True)
    return done


def breed() -> None:
    """Separate runs, each against those before it, and attackers of each: specialists show up a narrow team."""
    for seed in options.seeds:
        start, earlier = "patterns" if seed % _BLANK else "blank", sorted(options.runs.glob("*.json"))[-60:]
        team = bred(str(seed), options.matches, seed=seed, start=start, against=[*options.against, *earlier])
        for own in (seed, seed + 1000):
            bred(f"{seed}-attacker-{own}", options.matches // 12, seed=own, against=team, hall_of_fame=0)


def varied(table: Array, rows: list[int], count: int) -> list[int]:
    """The strongest of these rows, and then by turns the one whose results are least like those of any chosen."""
    strength = table.mean(axis=1)
    shapes, chosen = table - strength[:, None], [max(rows, key=strength.item)]
    while len(chosen) < min(count, len(rows)):
        unlike = np.abs(shapes[:, None] - shapes[chosen]).mean(axis=2).min(axis=1)
        chosen.append(max(rows, key=(unlike * strength).item))
    return chosen


def choose() -> None:
    paths = sorted(options.runs.glob("*.json"))
    teams = [team_document(path, "sparring") for path in paths]
    played = soccer.evaluate(teams, teams, games=32, arena=options.arena, workers=options.workers)
    table = (np.sign(played["goals_for"] - played["goals_against"]).mean(axis=2) + 1) / 2
    attackers = [row for row, path in enumerate(paths) if "attacker" in path.stem]
    others = [row for row in range(len(paths)) if row not in attackers]
    chosen = varied(table, others, options.count) + varied(table, attackers, options.attackers)
    for number, row in enumerate(chosen, 1):
        team = teams[row].model_copy(update={"name": f"sparring-{number}", "origin": None, "arena": options.arena})
        files.write(environment.ROOT / "sparring" / options.arena / f"{number:02}.json", documents.to_json(team))
        print(f"{team.name}: {table[row].mean():.2f} against all of them")


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("part", choices=("breed", "choose"))
parser.add_argument("--runs", type=Path, default=Path("runs/sparring"))
parser.add_argument("--seeds", type=int, nargs="+", default=range(101, 129))
parser.add_argument("--matches", type=int, default=600_000, help="for each run")
parser.add_argument(
    "--against", nargs="+", default=["rusher", "positional", "diamond", "scholar"], help="from the start"
)
parser.add_argument("--count", type=int, default=24)
parser.add_argument("--attackers", type=int, default=34)
parser.add_argument("--arena", default="futsal")
parser.add_argument("--workers", type=int)
parser.add_argument("--here", action="store_true", help="use this Python, not the local virtual environment")
options = parser.parse_args()
breed() if options.part == "breed" else choose()
