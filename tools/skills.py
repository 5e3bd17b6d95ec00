#!/usr/bin/env python3
"""Tune the numbers in the pushing skills for an arena, by an evolution strategy, starting from those in use."""

import argparse
import sys

import environment

if "--here" not in sys.argv:
    environment.enter()

import numpy as np

import soccer
from soccer.game.parameters import Gains
from soccer.jit import Array, as_array
from soccer.matches.match import Match
from soccer.teams.references import entrant

SPREAD, RIVALS_SPREAD, RATE = 0.35, 0.8, 0.8  # in the logarithm of each number
RIVALS = ("pusher", "pusher", "rusher", "positional", "defender")
GOAL = 1.5  # in lengths of the pitch; goals alone are too rare to learn from

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("arena")
parser.add_argument("--generations", type=int, default=60)
parser.add_argument("--drills", type=int, default=1500, help="a generation")
parser.add_argument("--here", action="store_true", help="use this Python, not the local virtual environment")
options = parser.parse_args()

arena, rng = soccer.load_arena(options.arena), np.random.default_rng(0)
crossing = arena.pitch.length / arena.bots.speed  # seconds
match = Match(arena.model_copy(update={"match": arena.match.model_copy(update={"seconds": max(crossing, 3)})}), "fast")
game, half = as_array(match.game)[0], np.array([arena.pitch.width, arena.pitch.length]) / 2
gains_by_side = as_array(match.game)["params"]["gains"][0].view("f8").reshape(2, -1)
teams = [match.player(entrant(name), 0) for name in ("pusher", "rusher")]
rivals = [match.player(entrant(name), 1) for name in RIVALS]


def scatter() -> None:
    """The ball anywhere, and the bots round it, mostly on their own side of it."""
    ball, spots = rng.uniform((-0.8, -0.5), 0.8) * half, game["params"]["spots"][: game["params"]["bot_count"]]
    behind = np.where(np.arange(len(spots)) < arena.teams.size, -0.15, 0.15)[:, None] * (0, 1)
    places = np.clip(ball + (rng.normal(0, 0.25, (len(spots), 2)) + behind) * half, -0.85 * half, 0.85 * half)
    game["params"]["ball_spot"], spots["x"], spots["y"], spots["jitter"] = (*ball, 0), places[:, 0], places[:, 1], 0


def results(candidates: list[Array], usual: Array) -> list[float]:
    """All play the same drill against a rival whose own gains are some way from the usual."""
    players, seed = (teams[rng.integers(len(teams))], rivals[rng.integers(len(rivals))]), int(rng.integers(2**62))
    gains_by_side[1], found = np.exp(rng.normal(usual, RIVALS_SPREAD)), []
    scatter()
    for candidate in candidates:
        gains_by_side[0] = np.exp(candidate)
        scored, conceded = match.run(players, seed)
        left = np.hypot(match.play.ball.x, half[1] - match.play.ball.y) / arena.pitch.length
        found.append(GOAL * (scored - conceded) - (0.5 if scored or conceded else left))
    return found


start = mean = np.log(gains_by_side[0])
for generation in range(options.generations):
    shifts = rng.normal(size=(options.drills // 2, len(mean)))
    gains = np.array([results([mean + SPREAD * shift, mean - SPREAD * shift], mean) for shift in shifts]) @ (1, -1)
    mean = mean + RATE * (2 - 1.5 * generation / options.generations) * (gains @ shifts) / len(gains) / gains.std()
print({name: float(f"{value:.2g}") for name, value in zip(Gains.__annotations__, np.exp(mean), strict=True)})
before, after = np.mean([results([start, mean], start) for _ in range(options.drills)], axis=0)
print(f"a drill's worth: {before:.3f} before, {after:.3f} after")
