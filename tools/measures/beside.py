"""Speed beside another checkout, and beside other simulators. Each runs in a process of its own, on one core."""

import subprocess
import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

from measures.simulation import rate, ratio
from soccer.game.arena import load_arena, side_sizes
from soccer.game.vocabulary import TICKS_PER_SECOND
from soccer.teams.references import entrant

# It uses only the public API, and answers each line with the work that it did in a CPU second.
_SERVER = """
import sys, tempfile, time, soccer
from soccer.pettingzoo import parallel_env

class Mine:
    def decide(self, reading):
        return soccer.Order({"shoot", "intercept"})

def evaluate(team, other, arena, games):
    return soccer.evaluate(team, other, games=games, arena=arena, workers=1).size

def play(team, other, arena, games):
    return soccer.play(team, other, games=games, arena=arena, workers=1).games

def evolve(arena, matches):
    with tempfile.TemporaryDirectory() as folder:
        return soccer.evolve(out=folder, arena=arena, matches=matches, workers=1, report=False).matches

env = parallel_env()
actions = [{agent: env.action_space(agent).sample() for agent in env.possible_agents} for _ in range(600)]

def steps():
    for seed in range(5):
        env.reset(seed)
        for action in actions:
            env.step(action)
    return 3000

for line in sys.stdin:
    began = time.process_time()
    print(eval(line) / (time.process_time() - began), flush=True)
"""


def beside_checkout(other: Path, rounds: int = 5) -> None:
    """Both play the other checkout's teams and, where it has them, its arenas. This one gets `more` times the games."""
    champion, diamond, best = (
        repr(str(other / "rules" / f"{name}.json")) for name in ("futsal-champion", "diamond", "champion-2")
    )
    futsal, vss = (repr(str(other / "arenas" / f"{name}.toml")) for name in ("futsal", "vss-real"))
    jobs = {
        "evaluate on futsal": (f"evaluate({champion}, {diamond}, {futsal}, {{}})", 480, 8),
        "evaluate on standard": (f"evaluate({champion}, {diamond}, 'standard', {{}})", 480, 8),
        "evaluate on vss-real": (f"evaluate({champion}, {diamond}, {vss}, {{}})", 64, 8),
        "play on futsal": (f"play({champion}, {diamond}, {futsal}, {{}})", 320, 1),
        "play on standard": (f"play({best}, 'positional', 'standard', {{}})", 320, 1),
        "PettingZoo's steps": ("steps()", 0, 1),
        "a Python team's matches": ("play(Mine(), 'passer', 'standard', {})", 16, 1),
        "a default evolve on futsal": ("evolve('futsal', {})", 8000, 8),
    }
    with ExitStack() as stack:

        def timer(root: Path) -> Callable[[str], float]:
            pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
            process: Any = stack.enter_context(subprocess.Popen([sys.executable, "-c", _SERVER], cwd=root, **pipes))
            return lambda job: process.stdin.write(f"{job}\n") and float(process.stdout.readline())

        ours, theirs = timer(Path(__file__).parents[2]), timer(other)
        for name, (job, games, more) in jobs.items():
            timers = partial(ours, job.format(games * more)), partial(theirs, job.format(games))
            print(f"{name}:", ratio(*timers, 1 if "evolve" in name else rounds), flush=True)


def beside_peer(name: str, python: str) -> None:
    """In agent decisions a second. `<name>_rate.py` prints the peer's."""
    script, arena = Path(__file__).with_name(f"{name}_rate.py"), load_arena("standard")
    teams, each_second = [entrant("champion-2"), entrant("positional")], TICKS_PER_SECOND * sum(side_sizes(arena))

    def peer() -> float:
        return float(subprocess.check_output([python, "-P", script], text=True).split()[-1])

    print(f"times {name}:", ratio(lambda: each_second * rate(teams, 4800, arena), peer, 3))
