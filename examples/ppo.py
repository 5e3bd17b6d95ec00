"""PPO from Stable-Baselines3, through SuperSuit: all bots share one policy, and meet the six scripted teams.

pip install ".[pettingzoo]" stable-baselines3 supersuit; python examples/ppo.py [--quick]
"""

import sys
import time

import numpy as np
import supersuit
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.utils import set_random_seed
from supersuit.vector import ConcatVecEnv
from supersuit.vector.sb3_vector_wrapper import SB3VecEnvWrapper

from soccer.pettingzoo import parallel_env

SCRIPTED, SEED, BOTS, TICKS = ("rusher", "chaser", "defender", "positional", "passer", "switcher"), 1, 3, 600
CPU_SECONDS, GAMES, SCORED = (3, 2, SCRIPTED[:2]) if "--quick" in sys.argv else (300, 50, SCRIPTED)


def pitches(opponents, seed):
    """A match against each opponent, side by side, and the first observations: a row for each bot."""
    envs = [parallel_env(opponent=name, actions="discrete", observation="scaled") for name in opponents]
    joined = ConcatVecEnv([lambda env=env: supersuit.pettingzoo_env_to_vec_env_v1(env) for env in envs])
    return joined, joined.reset(seed=seed)[0]


def scores(model, opponent, greedy):
    (matches, seen), lead = pitches([opponent] * GAMES, seed=1_000_000), 0
    for _ in range(TICKS):
        seen, rewards, *_ = matches.step(model.predict(seen, deterministic=greedy)[0])
        lead += rewards[::BOTS]
    return (np.sign(lead) + 1) / 2


torch.set_num_threads(1)
set_random_seed(SEED)  # PPO(seed=) would call a method that SuperSuit lacks
training = SB3VecEnvWrapper(pitches(SCRIPTED * 2, SEED)[0])
model = PPO("MlpPolicy", training, learning_rate=1e-3, n_steps=256, batch_size=1024, n_epochs=4, ent_coef=0.01)
began = time.process_time()
model.learn(10**12, callback=lambda *_: time.process_time() - began < CPU_SECONDS)
steps = model.num_timesteps
print(f"{time.process_time() - began:.0f} CPU seconds, {steps:,} steps of a bot, {steps // BOTS // TICKS:,} matches")

for greedy in (False, True):
    print("Taking the likeliest choice:" if greedy else "Drawing from the policy:")
    for opponent in SCORED:
        games = scores(model, opponent, greedy)
        tally = "-".join(str((games == outcome).sum()) for outcome in (1, 0.5, 0))
        print(f"  {opponent:12}score {games.mean():.2f}  won-drawn-lost {tally}", flush=True)
