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
from soccer.teams.references import team_document

_BLANK = 5  # one run in this many starts without patterns


def bred(name: str, matches: int, **settings: Any) -> Path:
    if not (done := options.runs / f"{name}.json").exists():
        folder, budget = options.runs / name, {"matches": matches, "workers": options.workers}
        start = {} if folder.exists() else {"arena": options.arena, **settings}
        run = soccer.evolve(start | budget, out=folder, resume=not start, report=False)
        files.write(done, run.champion.to_json())
        print(f"{name}: {run.history[-1].champion_score:.2f} against its opponents", flush=True)
    return done


def breed() -> None:
    """Separate runs, each against those before it, and an attacker of each: specialists show up a narrow team."""
    for seed in options.seeds:
        start, earlier = "patterns" if seed % _BLANK else "blank", sorted(options.runs.glob("*.json"))
        team = bred(str(seed), options.matches, seed=seed, start=start, against=[*options.against, *earlier])
        bred(f"{seed}-attacker", options.matches // 10, seed=seed, against=team, hall_of_fame=0)


def choose() -> None:
    """The strongest among them, and then by turns the one whose results are least like those of any chosen."""
    teams = [team_document(path, "sparring") for path in sorted(options.runs.glob("*.json"))]
    played = soccer.evaluate(teams, teams, games=32, arena=options.arena, workers=options.workers)
    table = (np.sign(played["goals_for"] - played["goals_against"]).mean(axis=2) + 1) / 2
    shapes, chosen = table - table.mean(axis=1, keepdims=True), [int(table.mean(axis=1).argmax())]
    while len(chosen) < min(options.count, len(teams)):
        unlike = np.abs(shapes[:, None] - shapes[chosen]).mean(axis=2).min(axis=1)
        chosen.append(int(np.argmax(unlike * table.mean(axis=1))))
    for number, row in enumerate(sorted(chosen), 1):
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
parser.add_argument("--count", type=int, default=32)
parser.add_argument("--arena", default="futsal")
parser.add_argument("--workers", type=int)
parser.add_argument("--here", action="store_true", help="use this Python, not the local virtual environment")
options = parser.parse_args()
breed() if options.part == "breed" else choose()
