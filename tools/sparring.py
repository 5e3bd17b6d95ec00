#!/usr/bin/env python3
"""Breed an arena's sparring teams: separate runs, each against those before it. It can be stopped and run again."""

import argparse
import sys
from pathlib import Path

import environment

if "--here" not in sys.argv:
    environment.enter()

import numpy as np

import soccer
from soccer.formats import documents, files
from soccer.teams.program import Origin
from soccer.teams.references import team_document

_BLANK = 5  # one run in this many starts without patterns, and gets twice as long


def breed() -> None:
    for seed in options.seeds:
        earlier = sorted(options.runs.glob("*.json"))
        if (done := options.runs / f"{seed}.json") not in earlier:
            is_blank, folder = seed % _BLANK == 0, options.runs / str(seed)
            settings = {"seed": seed, "hall_of_fame": 0, "start": "blank" if is_blank else "patterns"}
            start = {} if folder.exists() else {"against": [*options.against, *earlier], "arena": options.arena}
            budget = {"generations": options.generations * (1 + is_blank), "workers": options.workers}
            run = soccer.evolve(settings | start | budget, out=folder, resume=not start, report=False)
            files.write(done, run.champion.to_json())
            print(f"seed {seed}: {run.history[-1].champion_score:.2f} against those before it", flush=True)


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
        made = teams[row].origin or Origin()
        origin = Origin(
            seed=made.seed,
            generation=made.generation,
            settings={"start": (made.settings or {}).get("start", "patterns")},
        )
        team = teams[row].model_copy(update={"name": f"sparring-{number}", "origin": origin, "arena": options.arena})
        files.write(environment.ROOT / "sparring" / options.arena / f"{number:02}.json", documents.to_json(team))
        print(f"{team.name}: seed {made.seed}, {table[row].mean():.2f} against all of them")


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("part", choices=("breed", "choose"))
parser.add_argument("--runs", type=Path, default=Path("runs/sparring"))
parser.add_argument("--seeds", type=int, nargs="+", default=range(101, 129))
parser.add_argument("--generations", type=int, default=96, help="for each run: three rounds, of about 190,000 matches")
parser.add_argument(
    "--against", nargs="+", default=["rusher", "positional", "diamond", "scholar"], help="from the start"
)
parser.add_argument("--count", type=int, default=22)
parser.add_argument("--arena", default="futsal")
parser.add_argument("--workers", type=int)
parser.add_argument("--here", action="store_true", help="use this Python, not the local virtual environment")
options = parser.parse_args()
breed() if options.part == "breed" else choose()
