"""Print VMAS football's agent decisions a CPU second. It runs under another interpreter, which has VMAS."""

import importlib
import time

ENVIRONMENTS, STEPS = 8192, 30

torch, vmas = importlib.import_module("torch"), importlib.import_module("vmas")
torch.set_num_threads(1)
sides = {"n_blue_agents": 3, "n_red_agents": 3, "ai_blue_agents": False, "ai_red_agents": False}
world = vmas.make_env("football", num_envs=ENVIRONMENTS, device="cpu", seed=0, **sides)
actions = world.get_random_actions()
with torch.no_grad():
    world.step(actions)
    began = time.process_time()
    for _ in range(STEPS):
        world.step(actions)
print(ENVIRONMENTS * STEPS * len(world.agents) / (time.process_time() - began))
