#!/usr/bin/env python3
"""How strong evolution gets for a number of matches. It can be stopped and run again."""

import argparse
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import environment

if "--here" not in sys.argv:
    environment.enter()

from measures.football import looks

import soccer
from soccer.contests.results import scores
from soccer.contests.series import play_against
from soccer.runs.folder import RunFolder
from soccer.teams.built_in import SCRIPTED, scripted_teams
from soccer.teams.references import entrant
from soccer.workers.pool import Workers


def champion_at(matches: int, seed: int, arena: str = "standard", name: str = "league", **settings: Any) -> str:
    """Evolve until the run has played this many, and return the file of its champion at that point."""
    folder = RunFolder(options.out / f"{name}-{arena}-{seed}")
    budget = {"matches": matches, "workers": options.workers, "seed": seed, "arena": arena}
    run = soccer.evolve(settings | budget, out=folder.path, resume=folder.started, report=False)
    return str(folder.past_champions()[next(row for row in run.history if row.matches >= matches).champion_generation])


def against(team: str, opponents: list[str] | tuple[str, ...], arena: str = "standard") -> list[float]:
    """On seeds that no run trains on."""
    with Workers(options.workers) as workers:
        rivals = list(map(entrant, opponents))
        goals = play_against(workers, soccer.load_arena(arena), [entrant(team)], rivals, options.games, 2025)[0]
    return [round(float(scores(games).mean()), 2) for games in goals]


def short() -> None:
    for matches in (50_000, 100_000):
        for seed in options.seeds:
            found = against(champion_at(matches, seed), ("champion", *SCRIPTED))
            print(f"{matches:,} matches, seed {seed}: champion {found[0]}, scripted {found[1:]}", flush=True)


def futsal() -> None:
    for seed in options.seeds:
        team = champion_at(100_000, seed, "futsal")
        figures = looks(entrant(team), soccer.load_arena("futsal"), options.games // 2)
        print(f"seed {seed}: scripted, diamond {against(team, (*SCRIPTED, 'diamond'), 'futsal')}", end="; ")
        print(", ".join(f"{name} {value:.2f}" for name, value in figures.items()), flush=True)


def robots() -> None:
    for name in options.arenas:
        arena = soccer.load_arena(name)
        for seed in options.seeds:
            team, rivals = champion_at(100_000, seed, name), scripted_teams(arena)
            games = soccer.evaluate(
                [team], rivals, games=options.games, seed=2025, arena=arena, workers=options.workers
            )
            margins, goals = games["goals_for"] - games["goals_against"], games["goals_for"] + games["goals_against"]
            found = ((margins > 0) + 0.5 * (margins == 0)).mean(axis=2)[0].round(2)
            print(f"{name}, seed {seed}: scripted, pusher {found};", end=" ")
            print(f"{60 * goals.mean() / arena.match.seconds:.2f} goals a minute", flush=True)


def champions() -> None:
    """The built-in ones."""
    for team, arena, rival in (
        ("champion-2", "standard", "champion"),
        ("futsal-champion", "futsal", "diamond"),
        ("vmas-champion", "vmas", "pusher"),
    ):
        print(f"{team}: scripted, {rival} {against(team, (*SCRIPTED, rival), arena)}", flush=True)


def baseline() -> None:
    """Against the search of another checkout, given as many matches."""
    for seed in options.seeds if options.baseline else ():
        out = (options.out / f"baseline-{seed}").absolute()
        budget = f"matches={options.matches}, seed={seed}, workers={options.workers}, resume={out.exists()}"
        script = f"import soccer; soccer.evolve(out={str(out)!r}, arena='standard', report=False, {budget})"
        subprocess.run([sys.executable, "-c", script], cwd=options.baseline, check=True)
        print(
            f"{options.matches:,} matches, seed {seed}:",
            against(champion_at(options.matches, seed), [str(out)]),
            flush=True,
        )


def progress() -> None:
    """A champion against all of its run's champions from the first quarter."""
    for matches in options.marks:
        team, early = (Path(champion_at(mark, options.seeds[0], options.arena)) for mark in (matches, matches // 4))
        rivals = [str(path) for path in sorted(team.parent.iterdir()) if path <= early]
        found = against(str(team), rivals, options.arena)
        print(f"{matches:,} matches: mean {statistics.fmean(found):.2f}, least {min(found)}", flush=True)


def exploit() -> None:
    for target in options.targets:
        arena = soccer.play(target, "idle", games=2).arena
        name = "against-" + "-".join(Path(target).parts[-2:])
        found = [
            against(champion_at(130_000, seed, arena, name, against=target), [target], arena)[0]
            for seed in options.seeds
        ]
        print(f"130,000 matches against {target}: {found}", flush=True)


def net() -> None:
    """Rules against a net, each evolved for ten minutes of one core, whatever else the machine is doing."""
    for seed in options.seeds:
        teams = [options.out / f"timed-{brain}-{seed}.json" for brain in ("rules", "neural")]
        for team, brain in zip(teams, ("rules", "neural"), strict=True):
            folder, end = RunFolder(team.with_suffix("")), time.process_time() + 600
            if folder.started and not team.exists():
                sys.exit(f"{folder.path} was stopped, so its CPU time is unknown; delete it")
            while not team.exists():
                settings = {"brain": brain, "seed": seed, "workers": 1, "duration": f"{end - time.process_time()}s"}
                run = soccer.evolve(settings, out=folder.path, arena="standard", resume=folder.started, report=False)
                if end - time.process_time() < 2:
                    team.write_text(run.champion.to_json(), encoding="utf-8")
        print(f"rules against a net, seed {seed}:", against(str(teams[0]), [str(teams[1])]), flush=True)


def classic() -> None:
    team = champion_at(100_000, options.seeds[0], name="classic", brain="classic")
    print("classic rules against rusher and chaser:", against(team, ["rusher", "chaser"]), flush=True)


PARTS = {part.__name__: part for part in (short, futsal, robots, champions, baseline, progress, exploit, net, classic)}
parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default all")
parser.add_argument("--out", type=Path, default=Path("runs/strength"))
parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3])
parser.add_argument("--games", type=int, default=1000, help="a pairing")
parser.add_argument("--arenas", nargs="+", default=["vmas", "vss-real"], help="for `robots`")
parser.add_argument("--baseline", type=Path, metavar="CHECKOUT", help="for `baseline`")
parser.add_argument("--matches", type=int, default=300_000, help="for `baseline`")
parser.add_argument("--marks", type=int, nargs="+", default=[200_000, 800_000, 3_000_000], help="for `progress`")
parser.add_argument("--arena", default="standard", help="for `progress`")
parser.add_argument("--targets", nargs="+", default=["champion"], metavar="TEAM", help="for `exploit`")
parser.add_argument("--workers", type=int)
parser.add_argument("--here", action="store_true", help="use this Python, not the local virtual environment")
options = parser.parse_args()
if unknown := set(options.parts) - PARTS.keys():
    parser.error(f"no such part: {', '.join(unknown)}")
for part in options.parts or PARTS:
    PARTS[part]()
