#!/usr/bin/env python3
"""How strong evolution gets for a number of matches. It can be stopped and run again."""

import argparse
import itertools
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import environment

if "--here" not in sys.argv:
    environment.enter()

from matplotlib.figure import Figure
from measures.football import looks

import soccer
from soccer.runs.folder import RunFolder
from soccer.search.rules.maker import SKILLS
from soccer.teams.built_in import SCRIPTED
from soccer.teams.references import entrant


def champion_at(matches: int, seed: int, name: str = "league", **settings: Any) -> str:
    """Evolve until the run has played this many, and return the file of its champion at that point."""
    folder = RunFolder(options.out / f"{name}-{options.arena}-{seed}")
    if not (folder.started and any(row.matches >= matches for row in folder.read_history())):
        budget = {"matches": matches, "workers": options.workers, "seed": seed, "arena": options.arena}
        soccer.evolve(settings | budget, out=folder.path, resume=folder.started, report=False)
    born = next(row for row in folder.read_history() if row.matches >= matches).champion_generation
    return str(folder.past_champions()[born])


def against(team: str, opponents: Sequence[str], physics: str = "pymunk") -> list[float]:
    """On seeds that no run trains on."""
    played = {"games": options.games, "seed": 2025, "arena": options.arena, "workers": options.workers}
    return [round(soccer.play(team, other, physics=physics, **played).score, 2) for other in opponents]


def on_benchmark(team: str) -> float:
    return round(soccer.benchmark(team, seed=2025, workers=options.workers).score, 3)


def curve(name: str = "league", **settings: Any) -> None:
    """On the benchmark at each of `--matches`, and the largest fall from one champion to the next after a million."""
    for seed in options.seeds:
        found = {f"{n:,}": on_benchmark(champion_at(n, seed, name, **settings)) for n in options.matches}
        rows = RunFolder(options.out / f"{name}-{options.arena}-{seed}").read_history()
        late = [row.benchmark or 0.0 for row in rows if 1_000_000 <= row.matches <= max(options.matches)]
        fall = max((earlier - later for earlier, later in itertools.pairwise(late)), default=0.0)
        print(f"{name}, seed {seed}: {found}; the largest fall {fall:.3f}", flush=True)


def picture() -> None:
    """docs/curve.png, from the runs of `curve` and `blank` as far as they have come."""
    axes = (figure := Figure(figsize=(7.5, 3.6), dpi=110, layout="constrained")).subplots()
    for (name, style), seed in itertools.product((("league", "-"), ("blank", ":")), options.seeds):
        rows = RunFolder(options.out / f"{name}-{options.arena}-{seed}").read_history()
        points = [row.matches for row in rows], [row.benchmark or 0.0 for row in rows]
        label = f"seed {seed}" + ", blank start" * (name == "blank")
        axes.step(*points, f"C{options.seeds.index(seed)}{style}", where="post", label=label)
    axes.set(xscale="log", xlabel="matches played", ylabel="the champion's score on the benchmark", ylim=(0, 1))
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, ncols=2, loc="upper left")
    figure.savefig(environment.ROOT / "docs" / "curve.png")


def blank() -> None:
    curve("blank", start="blank")


def tuned() -> None:
    """What finding rules is worth: only the numbers of the default run's first champion are tuned."""
    for seed in options.seeds:
        first = champion_at(1, seed)
        found = {
            f"{n:,}": on_benchmark(champion_at(n, seed, "tuned", start_from=first, tune=True)) for n in options.matches
        }
        print(f"tuned, seed {seed}: {found}", flush=True)


def pushing() -> None:
    """Give `--arena vss-real`."""
    for seed in options.seeds:
        found = against(champion_at(max(options.matches), seed), ["pusher", "rusher"], "fast")
        print(f"seed {seed}, against pusher and rusher: {found}", flush=True)


def solvers() -> None:
    """Whether a champion has learned the quirks of the fast solver."""
    team, rivals = champion_at(max(options.matches), options.seeds[0]), [*SCRIPTED, "pusher", "diamond", "scholar", OLD]
    print("on fast", against(team, rivals, "fast"), "on pymunk", against(team, rivals), flush=True)


def exploit() -> None:
    """The strongest attack that the search has: one line, which meets nobody but its target."""
    for target in options.targets:
        name = "against-" + "-".join(Path(target).parts[-2:])
        starts = {"patterns": {}, "champion": {"start_from": options.start or target}}
        for label, start in starts.items():
            aimed = {"against": target, "hall_of_fame": 0, **start}
            teams = [champion_at(options.attack, seed, f"{name}-from-{label[:3]}", **aimed) for seed in options.seeds]
            found = [against(team, [target])[0] for team in teams]
            print(f"{options.attack:,} matches against {target}, from {label}: {found}", flush=True)


def skills() -> None:
    """A short run without each skill, on the benchmark."""
    for skill in SKILLS:
        found = [
            on_benchmark(champion_at(300_000, seed, f"without-{skill}", without=[skill])) for seed in options.seeds
        ]
        print(f"without {skill}: {found}", flush=True)


def football() -> None:
    for team in options.targets:
        figures = looks(entrant(team), soccer.load_arena(options.arena), options.games)
        print(f"{team}:", ", ".join(f"{name} {value:.3f}" for name, value in figures.items()), flush=True)


def net() -> None:
    """Rules against a net, each evolved for as much CPU time, whatever else the machine is doing."""
    for seed in options.seeds:
        teams = [options.out / f"timed-{brain}-{seed}.json" for brain in ("rules", "neural")]
        for team, brain in zip(teams, ("rules", "neural"), strict=True):
            if not team.exists():
                soccer.evaluate(["neural", "scholar"], "idle", games=2)  # so that compiling is off the clock
                with tempfile.TemporaryDirectory() as folder:
                    end, settings = time.process_time() + options.seconds, {"brain": brain, "seed": seed, "workers": 1}
                    run = soccer.evolve(
                        settings,
                        out=folder,
                        arena=options.arena,
                        duration="99h",
                        on_generation=lambda _: time.process_time() > end,  # noqa: B023
                        report=False,
                    )
                team.write_text(run.champion.to_json(), encoding="utf-8")
        print(f"rules against a net, seed {seed}:", against(str(teams[0]), [str(teams[1])]), flush=True)


SEEDS, OLD = [1, 2, 3], "futsal-classic"
PARTS: dict[str, Callable[[], None]] = {
    part.__name__: part for part in (curve, blank, picture, tuned, pushing, solvers, exploit, skills, football, net)
}
parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default the first")
parser.add_argument("--out", type=Path, default=Path("runs/strength"))
parser.add_argument("--seeds", type=int, nargs="+", default=SEEDS)
parser.add_argument("--games", type=int, default=1000, help="a pairing")
parser.add_argument("--arena", default="futsal")
parser.add_argument("--matches", type=int, nargs="+", default=[300_000, 1_000_000, 10_000_000])
parser.add_argument("--targets", nargs="+", default=["futsal-champion"], help="for `exploit` and `football`")
parser.add_argument("--start", metavar="TEAM", help="for `exploit`: the champion, if the target is its playbook")
parser.add_argument("--attack", type=int, default=130_000, help="matches, for `exploit`")
parser.add_argument("--seconds", type=int, default=120, help="for `net`")
parser.add_argument("--workers", type=int)
parser.add_argument("--here", action="store_true", help="use this Python, not the local virtual environment")
options = parser.parse_args()
if unknown := set(options.parts) - PARTS.keys():
    parser.error(f"no such part: {', '.join(unknown)}")
for part in options.parts or ["curve"]:
    PARTS[part]()
