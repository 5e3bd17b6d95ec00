#!/usr/bin/env python3
"""Give each kind of team the same CPU time on one core, then print a Markdown table that compares them."""

import argparse
import functools
import shutil
import statistics
import time
from pathlib import Path

import environment

environment.enter()

import numba

import soccer
from soccer.contests.results import Result, summarise
from soccer.contests.series import play_against
from soccer.formats import documents, files
from soccer.game.arena import Arena, load_arena
from soccer.jit.records import address
from soccer.learning import learners
from soccer.matches.match import Match
from soccer.teams.adapters import decide_alone
from soccer.teams.built_in import SCRIPTED
from soccer.teams.players import CompiledPlayer
from soccer.teams.references import entrant, team_document
from soccer.workers.pool import Workers

STAGES = 4
ARENAS = {
    "blocks": load_arena("blocks"),
    "noise": load_arena("noisy"),
    "larger pitch": Arena.model_validate({"pitch": {"length": 180, "width": 120, "goal_width": 48}}),
}


def train(kind: str, until: float) -> None:
    """Go on with a kind's team until this process has used this much CPU time, whatever else the machine is doing."""
    team = options.out / f"{kind}.json"
    while (seconds := until - time.process_time()) > 1:
        start, duration = str(team) if team.exists() else None, f"{seconds}s"
        training = functools.partial(learners.Training, None, options.seed, team, duration, None, start)
        if kind == "adaptive":
            learners.train_adaptive(training(SCRIPTED) if start else training((), "positional"), print_nothing)
        elif kind == "table":
            learners.train_table(training(SCRIPTED), print_nothing)
        else:
            config = {"brain": kind, "seed": options.seed, "duration": duration, "workers": 1}
            run = soccer.evolve(config, out=options.out / kind, arena="standard", resume=bool(start), report=False)
            files.write(team, run.champion.to_json())


def print_nothing(text: str, done: float) -> None:
    pass


def stages(kind: str) -> list[str]:
    """The kind's team after each part of the time. Those of an earlier call are used again."""
    kept = [options.out / f"{kind}-{stage + 1}.json" for stage in range(STAGES)]
    result(kind if kind != "rules" else "champion", Arena(), 2)  # compile before the clock starts
    for path in kept:
        if not path.exists():
            train(kind, time.process_time() + 60 * options.minutes / STAGES)
            shutil.copy(options.out / f"{kind}.json", path)
    return list(map(str, kept))


def result(team: str, arena: Arena, games: int) -> Result:
    opponents = [entrant(name) for name in SCRIPTED]
    return summarise(play_against(Workers(1), arena, [entrant(team)], opponents, games, 2026).reshape(-1, 2), arena)


@numba.njit  # type: ignore[untyped-decorator]
def _decide_all(pointers: tuple[int, int, int], lanes: int, sides: int, logs: int, stride: int, count: int) -> None:
    for tick in range(count):
        decide_alone(pointers, sides + tick * stride, logs + tick * stride, lanes)


def decisions_a_second(team: str) -> float:
    """Its kernel alone, in one lane, over the readings of one of its own matches."""
    match, times = Match(Arena()), []
    tape, player = match.record(entrant(team), entrant("passer"), 0), match.player(entrant(team), 0)
    assert isinstance(player, CompiledPlayer)
    for _ in range(30):
        player.start(match.views[0])
        began = time.perf_counter()
        _decide_all(
            player.pointers,
            player.lanes_address,
            address(tape["sides"]),
            address(tape["log"]),
            tape.itemsize,
            len(tape),
        )
        times.append(time.perf_counter() - began)
    return 3 * len(tape) / statistics.median(times)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--minutes", type=float, default=8, help="of one core, for each kind")
parser.add_argument("--games", type=int, default=100, help="against each scripted team")
parser.add_argument("--out", type=Path, default=Path("runs/compare"))
parser.add_argument("--seed", type=int, default=1)
options = parser.parse_args()
print("| kind | score (95%) | after each quarter of the time | file, KB | million decisions a second |", end=" ")
print(" | ".join(ARENAS), "|\n|" + "---|" * (5 + len(ARENAS)))
for kind in ("neural", "rules", "adaptive", "table", "planner"):
    teams = [kind] if kind == "planner" else stages(kind)
    curve, final = (
        [result(team, Arena(), options.games // 2).score for team in teams[:-1]],
        result(teams[-1], Arena(), options.games),
    )
    size = len(documents.to_json(team_document(teams[-1], "this").model_copy(update={"origin": None}))) / 1000
    cells = [kind, f"{final.score:.2f} ({final.interval[0]:.2f} to {final.interval[1]:.2f})"]
    cells.append(", ".join(f"{score:.2f}" for score in [*curve, final.score]) if curve else "does not learn")
    cells += [f"{size:.1f}", f"{decisions_a_second(teams[-1]) / 1e6:.1f}"]
    cells += [f"{result(teams[-1], arena, options.games // 2).score - final.score:+.2f}" for arena in ARENAS.values()]
    print("|", " | ".join(cells), "|", flush=True)
