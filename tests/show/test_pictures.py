import json
import os
import shutil
from pathlib import Path

import av
import numpy as np
import pytest
from PIL import Image, ImageSequence
from playwright.sync_api import sync_playwright

from soccer.show.colours import GRASS, TEAM_COLOURS
from soccer.show.moments import GOAL_SECONDS
from tests.helpers import HOSTILE_NAME, TINY, run, shell, write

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


@pytest.mark.skipif(CHROMIUM is None, reason="needs Chromium")
def test_the_report_works_offline_and_names_stay_text():
    write("rival.json", {"name": HOSTILE_NAME, "rules": [{"actions": ["shoot", "intercept"]}]})
    config = write("c.json", TINY | {"against": ["rival.json"], "method": "plain"})
    done = run("evolve", config, "--out", "run", "--generations", 5, "--workers", 1)
    assert done.code == 0 and "\x1b" not in done.out + done.err and "generation 1 " in done.err
    complaints = []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_context(offline=True).new_page()
        for event in ("console", "pageerror", "dialog", "requestfailed"):
            page.on(event, complaints.append)
        page.goto(Path("run/report.html").absolute().as_uri())
        assert "<script>alert(1)</script>" in page.inner_text("body")
        assert "A plain run keeps no archive" in page.inner_text("body")
        assert " to " in page.inner_text(".score .aside")
        picture = "document.querySelector('canvas').toDataURL()"
        before = page.evaluate(picture)
        page.click("button")
        page.wait_for_function("document.querySelector('input').value > 5")
        assert page.evaluate(picture) != before
        page.set_viewport_size({"width": 390, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert complaints == []
