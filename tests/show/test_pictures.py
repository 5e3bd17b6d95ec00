import json
import os
import shutil
from pathlib import Path

import av
import numpy as np
from PIL import Image, ImageSequence

from soccer.show.colours import GRASS, TEAM_COLOURS
from soccer.show.moments import GOAL_SECONDS
from tests.helpers import HOSTILE_NAME, run, shell, write

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


def test_a_still_needs_no_display_and_no_team_files():
    write("mine.json", {"name": HOSTILE_NAME, "rules": [{"actions": ["shoot", "intercept"]}]})
    run("play", "mine.json", "idle", "--games", 1, "--record", "match.replay")
    Path("mine.json").unlink()
    env = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    assert shell("video", "match.replay", "--out", "a.png", env=env).returncode == 0
    pixels = np.asarray(Image.open("a.png"))[100:]
    assert all((pixels == colour).all(axis=-1).sum() > 1500 for colour in (GRASS, *TEAM_COLOURS))


def test_an_mp4_has_even_sides_and_moves():
    assert run("video", "passer", "rusher", "--out", "a.mp4", "--seconds", 2, "--width", 321).code == 0
    with av.open("a.mp4") as film:
        frames = [frame.to_ndarray(format="gray").astype(int) for frame in film.decode(video=0)]
    assert len(frames) == 60 and frames[0].shape[1] == 322 and abs(frames[0] - frames[-1]).max() > 80


def test_highlights_keep_the_goals():
    result = json.loads(run("play", "chaser", "rusher", "--games", 1, "--json").out)
    run("video", "chaser", "rusher", "--out", "a.gif", "--highlights", "--width", 160)
    seconds = sum(frame.info["duration"] for frame in ImageSequence.Iterator(Image.open("a.gif"))) / 1000
    assert seconds >= GOAL_SECONDS * (result["goals_for"] + result["goals_against"]) > 0
    assert ".mp4, .gif or .png" in run("video", "--out", "a.avi").err
