"""How soon `soccer drive` answers a frame, timed from outside it, in a match against `soccer serve`'s game."""

import select
import socket
import subprocess
import sys
import time

import numpy as np

from soccer.game.arena import load_arena
from soccer.robots.network import listener, spelt
from soccer.robots.presets import LOOPBACK, PRESETS
from soccer.robots.serve import Links, Server
from soccer.teams.references import entrant


def frame_to_commands() -> None:
    for team in ("pusher", "vss-champion"):
        with listener("", (LOOPBACK, 0)) as radio, listener("", (LOOPBACK, 0)) as outlet:
            print(f"{team}, there and back on loopback: {_timed(team, radio, outlet)}", flush=True)


def _timed(team: str, radio: socket.socket, outlet: socket.socket) -> str:
    with listener("", (LOOPBACK, 0)) as first, listener("", (LOOPBACK, 0)) as second:
        vision, referee = first.getsockname(), second.getsockname()
    places = {"vision": vision, "referee": referee, "commands": radio.getsockname(), "replacer": outlet.getsockname()}
    command = [sys.executable, "-m", "soccer", "drive", team, "--colour=blue", "--half=30", "--patience=600"]
    command += [f"--{name}={spelt(place)}" for name, place in places.items()]
    links, radius = Links([radio], outlet, [vision], [referee]), PRESETS["firasim"].wheel_radius
    server, waits, played = Server(load_arena("vss-real"), [None, entrant("pusher")], radius, links), [], 0.0
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as drive:
        assert drive.stderr is not None
        try:
            drive.stderr.readline()  # it listens
            for _ in server.frames(0):
                start = time.perf_counter()
                select.select([radio], [], [], 10)
                if server.match.seconds > played:
                    waits.append(time.perf_counter() - start)
                played = server.match.seconds
                time.sleep(0.002)  # a camera leaves it idle between frames
        finally:
            drive.terminate()
        own = drive.stderr.read().splitlines()[-1]
    median, most = np.percentile(waits, [50, 99]) * 1000
    return f"median {median:.2f} ms, 99th percentile {most:.2f} ms, of {len(waits)} frames\n  by its own clock, {own}"
