"""The real window under Xvfb, with real keys and clicks."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageGrab

from soccer.show.colours import ALARM, GRASS, PANEL, TEAM_COLOURS, YELLOW
from soccer.show.playlist import Playlist
from soccer.show.viewer.overlay import Overlay
from soccer.show.viewer.playback import Playback
from tests.helpers import SOCCER, shell, wait_until, write

needs_x = pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool")


class Screen:
    def __init__(self):
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "800x500x24", "-nolisten", "tcp", "-noreset"]
        self.processes = [subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)]
        self.display = ":" + self.processes[0].stdout.readline().strip()
        self.env = os.environ | {"DISPLAY": self.display}

    def watch(self, *arguments):
        self.viewer = subprocess.Popen([*SOCCER, "watch", *arguments], env=self.env, stderr=subprocess.PIPE, text=True)
        self.processes.append(self.viewer)
        wait_until(lambda: self.viewer.poll() is not None or self.count(GRASS) > 1000)
        assert self.viewer.poll() is None, self.viewer.stderr.read()
        self.focus()

    def focus(self):
        self.window = self.do("search", "--name", "soccer").split()[0]
        self.do("windowmove", self.window, 0, 0, "windowfocus", "--sync", self.window)

    def do(self, *command):
        return subprocess.run(
            ["xdotool", *map(str, command)], env=self.env, check=True, capture_output=True, text=True
        ).stdout

    def pixels(self):
        return np.asarray(ImageGrab.grab(xdisplay=self.display).convert("RGB"))

    def where(self, colour):
        return np.argwhere((self.pixels() == colour).all(axis=-1))[:, ::-1]

    def count(self, colour):
        return len(self.where(colour))

    def shows(self, colour, x, y):
        around = self.pixels()[round(y) - 6 : round(y) + 7, round(x) - 6 : round(x) + 7]
        return (around == colour).all(axis=-1).sum() > 20

    def still(self):
        before = self.pixels()
        time.sleep(0.7)
        return np.array_equal(before, self.pixels())


@pytest.fixture
def screen():
    opened = Screen()
    yield opened
    for process in reversed(opened.processes):
        process.terminate()
        process.wait()


@needs_x
def test_pause_scrub_select_resize_and_picture(screen):
    twin = Playback(Playlist([], None, 0))
    layout = Overlay(twin, 800, 500)
    screen.watch()
    wait_until(lambda: not screen.still())
    screen.do("key", "space", "key", "Home")
    keeper = layout.stage.at(*twin.replay.bots[0, 0])
    wait_until(lambda: screen.shows(TEAM_COLOURS[0], *keeper) and screen.still(), 30)
    screen.do("key", "--delay", 60, *["Right"] * 12)
    wait_until(lambda: screen.shows(TEAM_COLOURS[1], *layout.stage.at(*twin.replay.bots[12, 9])), 30)
    screen.do("mousemove", 400, 500 - round(2.6 * layout.stage.em), "click", 1)
    middle = layout.stage.at(*twin.replay.bots[300, 5])
    wait_until(lambda: screen.shows(TEAM_COLOURS[1], *middle), 30)
    assert screen.count(PANEL) < 100
    screen.do("mousemove", *map(round, middle), "click", 1)
    wait_until(lambda: screen.count(PANEL) > 50_000 and screen.count(YELLOW) > 20, 30)
    screen.do("key", "p")
    assert Image.open(wait_until(lambda: next(Path().glob("soccer-1.png"), None), 30)).getpixel((799, 499)) == PANEL
    screen.do("key", "Escape", "windowsize", screen.window, 560, 400)
    wait_until(lambda: screen.count(GRASS) > 1000 and screen.where(GRASS)[:, 0].max() < 560, 30)
    smaller = Overlay(twin, 560, 400).stage  # X clips the old picture at once, before the viewer has laid out again
    wait_until(lambda: screen.shows(TEAM_COLOURS[0], *smaller.at(*twin.replay.bots[300, 0])) and screen.still(), 30)
    screen.do("key", "f")
    wait_until(lambda: screen.where(GRASS)[:, 0].max(initial=0) > 650, 30)
    screen.focus()
    screen.do("key", "F11")
    wait_until(lambda: 0 < screen.where(GRASS)[:, 0].max(initial=0) < 560, 30)
    screen.focus()
    screen.do("key", "q")
    assert screen.viewer.wait(30) == 0 and "Traceback" not in screen.viewer.stderr.read()


@needs_x
def test_a_broken_save_shows_and_a_person_can_drive(screen):
    write("mine.json", {"rules": []})
    screen.watch("mine.json", "idle", "--arena", "duel")
    write("mine.json", '{"rules": [{"actoins": []}]}')
    wait_until(lambda: screen.count(ALARM) > 3000, 30)
    write("mine.json", {"rules": [{"actions": []}]})
    wait_until(lambda: screen.count(ALARM) == 0, 30)
    screen.do("key", "t")
    wait_until(lambda: screen.count(PANEL) > 50_000, 30)

    def height():
        spots = screen.where(TEAM_COLOURS[1])
        return np.median(spots[(spots[:, 0] > 280) & (spots[:, 0] < 450) & (spots[:, 1] > 50), 1])

    before = height()
    screen.do("keydown", "Up")
    wait_until(lambda: height() < before - 60, 30)


@needs_x
def test_pettingzoo_can_show_a_window(screen):
    script = "from soccer.pettingzoo import *\ne = parallel_env(render_mode='human')\ne.reset()\nwhile True: e.render()"
    screen.processes.append(subprocess.Popen([sys.executable, "-c", script], env=screen.env))
    wait_until(lambda: screen.count(GRASS) > 1000)


@pytest.mark.skipif(sys.platform != "linux", reason="only X11 can be without a display")
def test_one_line_without_a_display_or_pyglet():
    env = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    no_display = shell("watch", env=env)
    write("hidden/pyglet.py", "raise ImportError")
    no_pyglet = shell("watch", env=env | {"PYTHONPATH": "hidden"})
    assert "[viewer]" in no_pyglet.stderr
    for done in (no_display, no_pyglet):
        assert done.returncode == 2 and done.stderr.count("\n") == 1 and "soccer video" in done.stderr


@needs_x
def test_one_line_with_an_old_opengl(screen):
    done = shell("watch", env=screen.env | {"MESA_GL_VERSION_OVERRIDE": "2.1"})
    assert done.returncode == 2 and done.stderr.count("\n") == 1 and "OpenGL 3.3" in done.stderr
