"""What a user waits for outside a run: start-up, the viewer, replays and PettingZoo."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from soccer.game.arena import load_arena
from soccer.matches.match import Match
from soccer.matches.replay import record
from soccer.matches.replay_file import save_replay
from soccer.teams.references import entrant


def _seconds(*arguments: str, **variables: str) -> float:
    began = time.perf_counter()
    command = [sys.executable, "-m", "soccer", *arguments]
    subprocess.run(command, check=True, capture_output=True, env=os.environ | variables)
    return time.perf_counter() - began


def start_up() -> None:
    print(f"soccer --help: {statistics.median(_seconds('--help') for _ in range(7)):.2f} s")
    with tempfile.TemporaryDirectory() as cache:
        first, second = (_seconds("play", "passer", "switcher", "--games", "2", SOCCER_CACHE_DIR=cache) for _ in "12")
    print(f"a first match, with compiling: {first:.1f} s; cached: {second:.1f} s")


def pettingzoo() -> None:
    from soccer.pettingzoo import parallel_env

    env, rates = parallel_env(), []
    actions = [{agent: env.action_space(agent).sample() for agent in env.possible_agents} for _ in range(600)]
    for seed in range(21):
        began = time.process_time()
        env.reset(seed)
        for action in actions:
            env.step(action)
        rates.append(len(actions) / (time.process_time() - began))
    print(f"steps a second at 3 v 3: {statistics.median(rates):,.0f}")


def replay_size() -> None:
    for name in ("standard", "eleven"):
        arena = load_arena(name)
        with tempfile.TemporaryDirectory() as folder:
            save_replay(record(Match(arena), entrant("champion"), entrant("passer"), 0), path := Path(folder, "replay"))
            print(f"{name}: {path.stat().st_size / 1e3 * 60 / arena.match.seconds:.0f} KB a minute")


def viewer() -> None:
    """It needs a display: `xvfb-run` gives one. The graphics card's share of a frame is not counted."""
    from soccer.show.playlist import Playlist
    from soccer.show.viewer import watch
    from soccer.show.viewer.playback import Playback

    window = watch.window()
    from soccer.show.viewer.window import Viewer

    playback = Playback(Playlist([], "eleven", 0))
    shown = Viewer(playback, window)
    for playback.selected in (None, 5):
        frames = []
        for _ in range(600):
            began = time.thread_time()
            shown.update(1 / 60)
            shown.compose()
            frames.append(1000 * (time.thread_time() - began))
        slow = statistics.quantiles(frames, n=20)[-1]
        label = "no bot" if playback.selected is None else "a bot"
        print(f"11 v 11, {label} selected: {statistics.fmean(frames):.1f} ms a frame; 95% under {slow:.1f} ms")
    for number in range(1, 201):
        playback.next_match()
        for moment in range(0, playback.length, 450):
            playback.seek(moment)
            shown.compose()
        if number in (20, 200):
            shown.on_draw()
            print(f"after {number} matches: {psutil.Process().memory_info().rss / 1e6:.0f} MB")
    window.close()
