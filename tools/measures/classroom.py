"""A class's tournament, as a teacher starts it."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from soccer.operators import mutate
from soccer.teams.built_in import SCRIPTED

_TEAMS, _GAMES = 30, 20


def thirty_entries() -> None:
    parents = "champion", *SCRIPTED[:-1]
    with tempfile.TemporaryDirectory() as scratch:
        (entries := Path(scratch, "entries")).mkdir()
        for number in range(_TEAMS):
            team = mutate(parents[number % len(parents)], seed=number)
            (entries / f"pupil-{number}.json").write_text(team.to_json(), encoding="utf-8")
        command = [sys.executable, "-m", "soccer", "tournament", str(entries), "--games", str(_GAMES), "--workers", "2"]
        began, before = time.perf_counter(), os.times()
        subprocess.run([*command, "--out", Path(scratch, "results")], check=True, capture_output=True)
        seconds, after = time.perf_counter() - began, os.times()
        cpu = after.children_user + after.children_system - before.children_user - before.children_system
        size = Path(scratch, "results", "index.html").stat().st_size
    print(f"{_TEAMS} rule teams, {_GAMES} games a pairing, two workers: {seconds:.1f} s, {cpu:.1f} CPU seconds")
    print(f"the page: {size / 1e3:.0f} kB")
