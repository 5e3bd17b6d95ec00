"""The league's own addresses, in a network namespace from which no packet can leave."""

import os
import shlex
import shutil
import subprocess
import sys

import pytest

from tests.helpers import ROOT, write

BOTH_TEAMS = """
import select, socket
from soccer.robots import protocol
from soccer.robots.client import Addresses
from soccer.robots.network import listener
from soccer.robots.presets import PRESETS
from tests.robots.rig import frame, new_drive

assert [name for _, name in socket.if_nameindex()] == ["lo"]
league = PRESETS["firasim"]
at = Addresses(league.vision, league.commands[0], league.referee, league.replacer)
radio, replacer, outlet = listener("", at.commands), listener("", at.replacer), socket.socket(type=socket.SOCK_DGRAM)

def read(inlet, kind):
    select.select([inlet], [], [], 30)
    return kind.FromString(inlet.recv(4096))

with new_drive(at, now=False) as blue, new_drive(at, colour=1, left=False, now=False) as yellow:
    for foul in (protocol.Foul.KICKOFF, protocol.Foul.GAME_ON):
        outlet.sendto(protocol.Call(foul=foul).SerializeToString(), at.referee)
    outlet.sendto(frame(16).SerializeToString(), at.vision)
    for drive in (blue, yellow):
        drive.turn(60, None)
        command = read(radio, protocol.Packet).cmd.robot_commands[2]
        print(read(replacer, protocol.Placement).world.teamColor, command.yellowteam, command.wheel_left != 0)
"""


def test_two_teams_share_the_leagues_groups():
    if not (shutil.which("unshare") and shutil.which("ip")) or subprocess.run(["unshare", "-rn", "true"]).returncode:
        pytest.skip("needs a network namespace")
    script = shlex.join([sys.executable, str(write("both.py", BOTH_TEAMS))])
    command = ["unshare", "-rn", "sh", "-c", f"ip link set lo up && ip route add 224.0.0.0/4 dev lo && {script}"]
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=120)
    assert done.stdout == "0 False True\n1 True True\n", done.stderr
