"""Whether an exported driver does what the simulator does, on matches filmed at every physics step."""

import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import numba
import numpy as np

from soccer.exports.members import Exportable
from soccer.exports.source import as_source
from soccer.game import loop
from soccer.game.arena import Arena, load_arena, physics_steps, side_sizes
from soccer.game.parameters import TICK
from soccer.game.state import Game, Play
from soccer.jit import Array, address, as_array, dtype_of, lane_of, lanes_at, record_at, size_of, where
from soccer.matches.lanes import load_play, take_play
from soccer.matches.match import Match
from soccer.teams.program import Entrant
from soccer.teams.references import entrant, rule_set
from soccer.teams.rules.schema import RuleSet

Drive = Callable[..., Array]  # frames, the time before each and any news -> by frame and role, a command
_NO_NEWS = np.full(4, -1.0)  # in place of the arguments of `referee`
_MAIN = r"""
#include <stdio.h>
#include "team.h"
int main(void) {
    static soccer_driver driver;
    soccer_seen seen[SOCCER_FRIENDS + SOCCER_OPPONENTS + 1];
    soccer_command commands[SOCCER_FRIENDS];
    double dt, news[4], row[7];
    int role;
    soccer_start(&driver);
    soccer_seed(&driver, 7);
    while (fread(&dt, sizeof dt, 1, stdin) && fread(news, sizeof news, 1, stdin)
           && fread(seen, sizeof seen, 1, stdin)) {
        soccer_seen ball = seen[SOCCER_FRIENDS + SOCCER_OPPONENTS];
        if (news[0] >= 0) soccer_referee(&driver, (int)news[0], (int)news[1], (int)news[2], news[3]);
        soccer_step(&driver, seen, seen + SOCCER_FRIENDS, ball, dt, (int)ball.angle, commands);
        for (role = 0; role < SOCCER_FRIENDS; role++) {
            memcpy(row, &commands[role], 6 * sizeof dt);
            row[6] = (double)commands[role].rule;
            fwrite(row, sizeof row, 1, stdout);
        }
    }
    return 0;
}
"""
_PYTHON_MAIN = """
import struct, sys, team
driver, count = team.Driver(7), 5 + 5 * (team.FRIENDS + team.OPPONENTS + 1)
while row := sys.stdin.buffer.read(8 * count):
    row = struct.unpack("%dd" % count, row)
    seen = [row[first : first + 5] for first in range(5, count, 5)]
    if row[1] >= 0:
        driver.referee(*row[1:5])
    for one in driver.step(seen[: team.FRIENDS], seen[team.FRIENDS : -1], seen[-1][:4], row[0], seen[-1][4]):
        sys.stdout.buffer.write(struct.pack("7d", *(one[:6] + (-1 if one.rule is None else one.rule,))))
"""


def python_drive(team: Exportable, arena: Arena, folder: Path, python: str = sys.executable) -> Drive:
    (folder / "team.py").write_text(as_source(team, "python", arena, driver=True), encoding="utf-8")
    (folder / "main.py").write_text(_PYTHON_MAIN)
    return _piped([python, folder / "main.py"])


def _piped(command: list[str | Path]) -> Drive:
    def drive(frames: Array, dt: float | Array, news: Array = _NO_NEWS) -> Array:
        news = np.broadcast_to(news, (len(frames), 4))
        rows = np.column_stack([np.broadcast_to(dt, len(frames)), news, frames.reshape(len(frames), -1)])
        return np.frombuffer(subprocess.check_output(command, input=rows.tobytes())).reshape(len(frames), -1, 7)

    return drive


def c_drive(team: Exportable, arena: Arena, folder: Path) -> Drive:
    (folder / "team.h").write_text(as_source(team, "c", arena, driver=True), encoding="utf-8")
    (folder / "main.c").write_text(_MAIN)
    strict = ["-Wall", "-Wextra", "-Werror", "-Wdouble-promotion", "-pedantic", "main.c"]
    subprocess.run(["gcc", "-std=c99", "-O1", *strict, "-o", "team", "-lm"], cwd=folder, check=True)
    subprocess.run(["g++", "-fsyntax-only", "-x", "c++", *strict], cwd=folder, check=True)
    return _piped([(folder / "team").absolute()])


@numba.njit  # type: ignore[untyped-decorator]
def _filmed_tick(game_address: int, play_address: int, film: int) -> bool:
    """Copy the play before and after each step. Returns whether the ball was in play."""
    game, play = lanes_at(game_address, Game), record_at(play_address, Play)
    load_play(play, game)
    take_play(game, record_at(film, Play), 0)
    restarting = loop.open_tick(game)
    for number in range(game.params.steps):
        if number:
            take_play(game, record_at(film + 2 * number * size_of(Play), Play), 0)
        loop.play_step(game, number)
        take_play(game, record_at(film + (2 * number + 1) * size_of(Play), Play), 0)
    loop.close_tick(game, restarting)
    take_play(game, play, 0)
    return not lane_of(where(restarting, 1, 0), 0)


def camera(plays: Array, arena: Arena, side: int) -> Array:
    """By play: the side's bots, the others and the ball, as a driver takes them. The ball's angle is the holder."""
    home, count = arena.teams.size, sum(side_sizes(arena))
    order, scale = np.roll(np.arange(count), -home * side), (1 - 2 * side) * arena.unit
    frames = np.empty((len(plays), count + 1, 5))
    bots, ball = plays["bots"][:, order], plays["ball"]
    for place, things in ((slice(count), bots), (count, ball)):
        frames[:, place, :4] = np.stack([things["y"], -things["x"], things["vy"], -things["vx"]], axis=-1) * scale
    frames[:, :count, 4] = np.arctan2(-bots["heading_x"] * scale, bots["heading_y"] * scale)
    frames[:, count, 4] = np.where(ball["holder"] < 0, -1, (ball["holder"] - home * side) % count)
    return frames


def _news(plays: Array, arena: Arena, side: int) -> Array:
    """By play, what the referee says."""
    kicks_off, goals = np.diff(plays["kick_off"]["tick"], prepend=-1) != 0, plays["goals"]
    return np.column_stack([kicks_off, goals[:, side], goals[:, 1 - side], arena.match.seconds - plays["tick"] * TICK])


def agreement(drive: Drive, team: RuleSet, opponent: Entrant, arena: Arena, games: int) -> tuple[float, float]:
    """The shares of decisions with the same rule, and of commands within 1% of top speed. Sides alternate."""
    arena = arena.model_copy(update={"start": arena.start.model_copy(update={"mirror": False})})  # as no driver is
    match, steps, rules, commands = Match(arena), physics_steps(arena), [], []
    for game in range(games):
        side, size = game % 2, side_sizes(arena)[game % 2]
        match.start([match.player(one, seat) for seat, one in enumerate((team, opponent)[:: 1 - 2 * side])], game)
        film, played = np.zeros((match.ticks, steps, 2), dtype_of(Play)), np.zeros(match.ticks, bool)
        for tick in range(match.ticks):
            match.decide()
            played[tick] = _filmed_tick(
                address(as_array(match.game)), address(as_array(match.play)), address(film[tick])
            )
        plays = film[..., 0].ravel()
        given = drive(camera(plays, arena, side), TICK / steps, _news(plays, arena, side))
        given = given.reshape(match.ticks, steps, size, -1)
        rules.append(given[:, 0, :, 6] == film["sides"]["orders"]["rule"][:, 0, 0, side, :size])
        bots, scale = film["bots"][:, :, 1, side * arena.teams.size :][..., :size], (1 - 2 * side) * arena.unit
        errors = [np.hypot(given[..., 0] - bots["want_y"] * scale, given[..., 1] + bots["want_x"] * scale)]
        if arena.wheels:
            errors += [abs(given[..., 2] - bots["left"] * arena.unit), abs(given[..., 3] - bots["right"] * arena.unit)]
        commands.append(np.max(errors, axis=0)[played] < 0.01 * arena.bots.speed * arena.unit)
    return float(np.concatenate(rules).mean()), float(np.concatenate(commands).mean())


def fidelity() -> None:
    with tempfile.TemporaryDirectory() as folder:
        cases = ("vmas", "vmas-champion"), ("vss-real", "vss-champion"), ("futsal", "futsal-champion")
        for name, team in (*cases, ("futsal", "scholar")):
            arena, rules = load_arena(name), rule_set(team, "a driver")
            for make in (python_drive, c_drive):
                same, near = agreement(make(rules, arena, Path(folder)), rules, entrant("pusher"), arena, 20)
                print(f"{team} on {name}, {make.__name__}: the same rule {same:.3%}, commands within 1% {near:.3%}")
