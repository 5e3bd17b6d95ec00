"""Print haxball-core's agent decisions a CPU second at 3 v 3. It runs under another interpreter, which has it."""

import importlib
import os
import time

import numpy as np

os.environ["RAYON_NUM_THREADS"] = "1"
ENVIRONMENTS, STEPS = 1024, 300

world = importlib.import_module("haxball_core").VecEnv(ENVIRONMENTS, 3, 3, tick_skip=6)  # ten decisions a second
actions = np.random.default_rng(0).integers((-1, -1, 0), 2, (STEPS, ENVIRONMENTS, 6, 3))
world.reset_all()
began = time.process_time()
for step in actions:
    world.physics_step(step)
print(actions[..., 0].size / (time.process_time() - began))
