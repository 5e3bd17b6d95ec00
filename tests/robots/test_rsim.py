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
def test_a_team_scores_at_both_ends_and_in_both_sets_of_bodies():
    command = [RSIM_PYTHON, ROOT / "examples" / "rsim.py", "pusher", "idle", "--matches=4", "--seconds=10"]
    command += ["--record=log", f"--soccer={shlex.join(SOCCER)}"]
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    ours, theirs = map(int, re.search(r"goals (\d+)-(\d+)", done.stdout).groups())
    assert ours > theirs and len(re.findall(r"match \d", done.stdout)) == 4, done.stdout
    assert done.stderr.count("dropped 0 malformed, 0 late, 0 repeated") == 2
    log = read_log(Path("log"), 3, 3)
    assert log.playing.sum() == 4 * 400
    # A robot goes where its nose points at the pace of its wheels, which holds signs and units together.
    moves, angles = np.diff(log.robots[:, 2, :2], axis=0) / 0.025, log.robots[:-1, 2, 2]
    ahead, told = moves[:, 0] * np.cos(angles) + moves[:, 1] * np.sin(angles), log.wheels[:-1, 2].mean(axis=1)
    for match in np.array_split(np.flatnonzero(log.playing[:-1] & log.playing[1:] & (abs(told) > 0.3)), 4):
        assert 0.6 < np.percentile(ahead[match] / told[match], 75) < 1.2
