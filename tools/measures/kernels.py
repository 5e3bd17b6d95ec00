"""The share of a match that each kernel takes, by the processor's cycle counter."""

from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils

from soccer.game.arena import load_arena
from soccer.game.loop import open_tick
from soccer.game.physics.ball import find_pusher, in_play, settle, sweep
from soccer.game.physics.motors import send_signals
from soccer.game.physics.stepping import step
from soccer.game.referee import calls
from soccer.game.referee.counts import count
from soccer.game.skills.sensors import sense
from soccer.game.skills.steering import steer
from soccer.game.state import Game
from soccer.jit import WIDTH, Array, address, address_of, as_array, call, lanes_at, some
from soccer.matches.match import Match
from soccer.teams.program import Seat
from soccer.teams.references import as_genome, entrant

_KERNELS = "rules", "kicks and tackles", "steering", "the ball", "physics", "referee", "counts", "senses and cues"


def _read_counter(_: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kind = ir.FunctionType(ir.IntType(64), [])
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, "llvm.readcyclecounter"), [])

    return numba.int64(), generate


_now: Any = numba.extending.intrinsic(_read_counter)


@numba.njit(inline="always")  # type: ignore[untyped-decorator]
def _charge(cycles: Array, kernel: int) -> None:
    now = _now()
    cycles[kernel] += now - cycles[-1]
    cycles[-1] = now


@numba.njit(error_model="numpy")  # type: ignore[untyped-decorator]
def _play(game_address: int, programs: Array, cycles: Array) -> None:
    """The tick of `game.loop`, with a reading of the counter after each part."""
    game, cycles[-1] = lanes_at(game_address, Game), _now()
    for _ in range(game.params.ticks):
        for side in range(2):
            game.play.sides[side].playing = True
            call(programs[side, 0], (programs[side, 1], programs[side, 2], address_of(game.play.sides[side]), 0))
        _charge(cycles, 0)
        restarting = open_tick(game)
        _charge(cycles, 1)
        for number in range(game.params.steps):
            if number == 0 or game.params.realistic:
                steer(game)
            if game.params.realistic:
                send_signals(game)
            _charge(cycles, 2)
            if some(in_play(game)):
                sweep(game, number)
            _charge(cycles, 3)
            step(game)
            _charge(cycles, 4)
            settle(game)
            _charge(cycles, 3)
        calls.judge(game, restarting)
        if game.params.pushing:
            find_pusher(game)
        _charge(cycles, 5)
        count(game)
        _charge(cycles, 6)
        sense(game)
        _charge(cycles, 7)


def shares() -> None:
    for arena, *names in (("futsal", "futsal-champion", "diamond"), ("vss-real", "pusher", "rusher")):
        for physics in ("fast", "pymunk"):
            simulator, cycles = Match(load_arena(arena), physics).simulator, np.zeros(len(_KERNELS) + 1, np.int64)
            teams: list[Any] = [as_genome(entrant(name)) for name in names]
            programs = [team.program(Seat(simulator.arena, side)) for side, team in enumerate(teams)]
            table = np.array([(p.entry, address(p.parameters), address(p.memory)) for p in programs])
            ticks, rounds = simulator.game.params.ticks, 30
            for first in range(0, rounds * WIDTH, WIDTH):
                simulator.game.params.ticks = 0  # so that it only kicks off
                simulator.play_out(programs, np.array([(0, 1, first + lane) for lane in range(WIDTH)]), True)
                simulator.game.params.ticks = ticks
                _play(address(as_array(simulator.game)), table, cycles)
            total = cycles[:-1].sum()
            parts = ", ".join(f"{name} {part / total:.0%}" for name, part in zip(_KERNELS, cycles, strict=False))
            print(f"{arena} on {physics}, {total / rounds / ticks:,.0f} cycles a tick: {parts}")
