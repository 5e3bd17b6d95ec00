"""examples/rsim.py needs SOCCER_RSIM_PYTHON: the Python of an environment with rc-robosim and protobuf."""

import os
import re
import shlex
import subprocess
from pathlib import Path

import numpy as np
import pytest

from soccer.robots.log import read_log
from tests.helpers import ROOT, SOCCER

RSIM_PYTHON = os.environ.get("SOCCER_RSIM_PYTHON")


@pytest.mark.skipif(not RSIM_PYTHON, reason="needs SOCCER_RSIM_PYTHON")
def test_a_team_plays_at_both_ends_and_in_both_sets_of_bodies():
    command = [RSIM_PYTHON, ROOT / "examples" / "rsim.py", "pusher", "idle", "--matches=4", "--seconds=5"]
    command += ["--record=log", f"--soccer={shlex.join(SOCCER)}"]
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    scores = np.array(re.findall(r"match \d: (\d+)-(\d+)", done.stdout), int)
    assert len(scores) == 4 and "goals {}-{},".format(*scores.sum(axis=0)) in done.stdout
    assert done.stderr.count("dropped 0 malformed, 0 late, 0 repeated") == 2
    log = read_log(Path("log"), 3, 3)
    assert log.playing.sum() == 4 * 200
    # From each first kick-off a robot runs free, where its nose points and at its wheels' pace: signs and units agree.
    for frames in np.flatnonzero(log.playing).reshape(4, 200)[:, 20:30]:
        (x, y, angle), (to_x, to_y, _) = log.robots[frames, 1].T, log.robots[frames + 1, 1].T
        ahead = ((to_x - x) * np.cos(angle) + (to_y - y) * np.sin(angle)) / 0.025
        assert ahead.mean() == pytest.approx(log.wheels[frames, 1].mean(), rel=0.1) and (to_x - x).sum() > 0.05
