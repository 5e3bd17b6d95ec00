"""Play two teams in rSim, RoboCIn's simulator, each through a `soccer drive` of its own on loopback.

    micromamba create -p ./rsim -c conda-forge python=3.10 pip && rsim/bin/pip install rc-robosim protobuf
    rsim/bin/python examples/rsim.py pusher rusher --matches 8

Each frame waits for both teams' commands, so a seed always plays the same matches, as fast as the machine allows.
"""

import argparse
import contextlib
import math
import random
import runpy
import shlex
import signal
import socket
import subprocess
import sys
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import robosim

league = SimpleNamespace(**runpy.run_path(str(Path(__file__).parents[1] / "soccer/robots/protocol.py")))
Foul, NOBODY = league.Foul, league.NO_COLOUR

STEP = 25  # milliseconds, as in rSoccer
TOP_SPEED = 440 * math.tau / 60  # radians a second; rSim leaves its motors' limit to the caller
GOAL_LINE, BALL_RADIUS, AREA_FRONT, AREA_SIDE, MARK_X, MARK_Y = 0.75, 0.0215, 0.6, 0.35, 0.375, 0.4  # metres
STUCK_SPEED, STUCK_SECONDS = 0.1, 10  # VSSReferee's
JITTER, TWIST = 0.005, 3  # metres and degrees by which a robot may miss its place
FACING = (1, -1)  # blue attacks to the right


def listening():
    opened = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    opened.bind(("127.0.0.1", 0))
    opened.settimeout(1)
    return opened


def forget(inlet):
    inlet.setblocking(False)
    with contextlib.suppress(BlockingIOError):
        while True:
            inlet.recv(4096)
    inlet.settimeout(1)


class Team:
    """A `soccer drive`, and the sockets at which it answers."""

    def __init__(self, command):
        self.commands, self.replacer = listening(), listening()
        with listening() as vision, listening() as referee:  # only to find free ports
            self.vision, self.referee = vision.getsockname(), referee.getsockname()
        ports = {"commands": self.commands.getsockname(), "replacer": self.replacer.getsockname()}
        ports |= {"vision": self.vision, "referee": self.referee}
        options = [f"--{name}={host}:{port}" for name, (host, port) in ports.items()]
        self.process = subprocess.Popen([*command, *options], stderr=subprocess.PIPE, text=True)

    def wait_until_it_listens(self):
        for line in self.process.stderr:
            print(line, end="", file=sys.stderr)
            if "Listening at" in line:
                return
        sys.exit("soccer drive did not start")

    def answer(self, inlet, kind):
        for _ in range(120):
            with contextlib.suppress(TimeoutError):
                return kind.FromString(inlet.recv(4096))
            if self.process.poll() is not None:
                break
        sys.exit("soccer drive has stopped answering")

    def close(self):
        self.process.terminate()
        print(self.process.communicate()[1], end="", file=sys.stderr)


class Pitch:
    """rSim as the teams see it. The first is always blue, on the left: `turn` and `swap` change what lies beneath."""

    def __init__(self, teams):
        self.teams, self.outlet, self.turn, self.swap = teams, listening(), 1, False
        apart = [[[x, y, 0] for y in (-0.3, 0, 0.3)] for x in (-0.3, 0.3)]
        self.sim = robosim.VSS(0, 3, 3, STEP, [0, 0, 0, 0], *apart)
        self.packet = league.Environment(field={"length": 1.5, "width": 1.3, "goal_width": 0.4})
        frame = self.packet.frame
        self.ball = frame.ball
        self.sides = [[side.add(robot_id=n) for n in range(3)] for side in (frame.robots_blue, frame.robots_yellow)]

    def bodies(self, sides):
        return [*sides[self.swap], *sides[not self.swap]]

    def look(self):
        state, turn, ball = self.sim.get_state(), self.turn, self.ball
        ball.x, ball.y, ball.vx, ball.vy = turn * state[0], turn * state[1], turn * state[3], turn * state[4]
        for at, robot in zip(range(5, 41, 6), self.bodies(self.sides), strict=True):
            x, y, degrees, vx, vy, spin = state[at : at + 6]
            robot.x, robot.y, robot.vx, robot.vy = turn * x, turn * y, turn * vx, turn * vy
            robot.orientation = math.remainder(math.radians(degrees + 90 - 90 * turn), math.tau)
            robot.vorientation = math.radians(spin)

    def ask_for_wheels(self):
        self.packet.step += STEP
        data = self.packet.SerializeToString()
        for team in self.teams:
            self.outlet.sendto(data, team.vision)
        return [team.answer(team.commands, league.Packet).cmd.robot_commands for team in self.teams]

    def play_step(self):
        wheels = [(order.wheel_left, order.wheel_right) for order in self.bodies(self.ask_for_wheels())]
        self.sim.step([[max(-TOP_SPEED, min(speed, TOP_SPEED)) for speed in pair] for pair in wheels])
        self.look()

    def call(self, foul, seconds, colour=NOBODY, quadrant=0):
        call = league.Call(foul=foul, teamcolor=colour, foulQuadrant=quadrant, timestamp=seconds)
        for team in self.teams:
            self.outlet.sendto(call.SerializeToString(), team.referee)

    def restart(self, foul, colour, seconds, rng):
        """Call a set piece, stand the robots where their teams ask, and play on."""
        quadrant = league.quadrant_of(self.ball.x, self.ball.y)
        self.call(foul, seconds, colour, quadrant if foul in (Foul.FREE_BALL, Foul.GOAL_KICK) else 0)
        asked = [team.answer(team.replacer, league.Placement).world.robots for team in self.teams]
        for team in self.teams:
            forget(team.commands)  # the stop that it sent on hearing the call
        end, wing = league.QUADRANTS[quadrant]
        marks = {Foul.FREE_BALL: (MARK_X, MARK_Y), Foul.PENALTY_KICK: (MARK_X, 0), Foul.KICKOFF: (0, 0)}
        x, y = marks.get(foul, (AREA_FRONT, AREA_SIDE))
        places = [
            [
                self.turn * robot.x + rng.uniform(-JITTER, JITTER),
                self.turn * robot.y + rng.uniform(-JITTER, JITTER),
                robot.orientation + 90 - 90 * self.turn + rng.uniform(-TWIST, TWIST),
            ]
            for robot in self.bodies(asked)
        ]
        self.sim.reset([self.turn * end * x, self.turn * wing * y, 0, 0], places[:3], places[3:])
        self.look()
        self.call(Foul.STOP, seconds)
        self.ask_for_wheels()  # one frame of stopped play, which marks the break in a log
        for team in self.teams:
            forget(team.replacer)  # the copies that it sent until the stop
        self.call(Foul.GAME_ON, seconds)


def in_goal_area(thing, end):
    return end * thing.x > AREA_FRONT and abs(thing.y) < AREA_SIDE


def judge(pitch, stuck):
    """The set piece that is due, and who takes it."""
    ball = pitch.ball
    end, defender = (1, 1) if ball.x > 0 else (-1, 0)
    if abs(ball.x) > GOAL_LINE + BALL_RADIUS:
        return Foul.KICKOFF, defender
    if not in_goal_area(ball, end):
        return (Foul.FREE_BALL, NOBODY) if stuck else None
    crowded = [sum(in_goal_area(robot, end) for robot in side) > 1 for side in pitch.sides]
    if stuck or crowded[defender]:
        return Foul.PENALTY_KICK, 1 - defender
    return (Foul.GOAL_KICK, defender) if crowded[1 - defender] else None


def play(pitch, number, seconds, rng):
    """Any eight matches in a row have every mix of ends, bodies and first kick-off."""
    pitch.turn, pitch.swap = FACING[number % 2], number // 2 % 2 == 1
    pitch.packet.goals_blue = pitch.packet.goals_yellow = 0
    goals, fouls, stuck_steps = [0, 0], Counter(), 0
    pitch.restart(Foul.KICKOFF, number // 4 % 2, 0, rng)
    for step in range(1, seconds * 1000 // STEP + 1):
        pitch.play_step()
        stuck_steps = stuck_steps + 1 if math.hypot(pitch.ball.vx, pitch.ball.vy) <= STUCK_SPEED else 0
        if due := judge(pitch, stuck_steps * STEP >= 1000 * STUCK_SECONDS):
            foul, taker = due
            if foul == Foul.KICKOFF:
                goals[1 - taker] += 1
                pitch.packet.goals_blue, pitch.packet.goals_yellow = goals
            fouls[foul] += 1
            pitch.restart(foul, taker, step * STEP / 1000, rng)
            stuck_steps = 0
    pitch.call(Foul.HALT, seconds)
    return goals, fouls


def spelt(fouls):
    names = {Foul.FREE_BALL: "free balls", Foul.PENALTY_KICK: "penalties", Foul.GOAL_KICK: "goal kicks"}
    return ", ".join(f"{name} {fouls[foul]}" for foul, name in names.items())


def arguments():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("teams", nargs=2, metavar="TEAM", help="as for `soccer drive`; the score is the first's")
    parser.add_argument("--matches", type=int, default=8)
    parser.add_argument("--seconds", type=int, default=60, help="of a match")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--arena", help="for both drivers")
    parser.add_argument("--record", metavar="LOG", help="the first team's log, for `soccer fit`")
    parser.add_argument("--soccer", default="soccer", metavar="COMMAND", help="if `soccer` is not on the path")
    given = parser.parse_args()
    if given.matches < 1 or given.seconds < 2:
        parser.error("play at least one match, of at least 2 seconds")
    return given


def main():
    given = arguments()
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # so that the drivers are ended too
    shared = ["--quiet", "--patience=3600", "--preset=rsim", f"--half={given.seconds}"]
    shared += [f"--arena={given.arena}"] if given.arena else []
    own = [["--colour=blue", *([f"--record={given.record}"] if given.record else [])], ["--colour=yellow"]]
    results, goals, fouls, teams = Counter(), [0, 0], Counter(), []
    with contextlib.ExitStack() as stack:
        for side, name in enumerate(given.teams):
            seed = f"--seed={(2 * given.seed + side) * 100_000}"  # a playbook's, which goes up by one each match
            teams.append(Team([*shlex.split(given.soccer), "drive", name, seed, *shared, *own[side]]))
            stack.callback(teams[-1].close)
        for team in teams:
            team.wait_until_it_listens()
        pitch = Pitch(teams)
        for number in range(given.matches):
            (ours, theirs), called = play(pitch, number, given.seconds, random.Random(f"{given.seed} {number}"))
            results[(ours > theirs) - (ours < theirs)] += 1
            goals, fouls = [goals[0] + ours, goals[1] + theirs], fouls + called
            print(f"match {number + 1}: {ours}-{theirs}; {spelt(called)}", flush=True)
    score, minutes = (results[1] + results[0] / 2) / given.matches, given.matches * given.seconds / 60
    print(f"{' against '.join(given.teams)}: won-drawn-lost {results[1]}-{results[0]}-{results[-1]}, score {score:.3f}")
    print(f"goals {goals[0]}-{goals[1]}, {sum(goals) / minutes:.2f} a minute; {spelt(fouls)}")


if __name__ == "__main__":
    main()
