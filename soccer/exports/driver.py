"""The whole controller for an arena, as source code that follows a team's rules."""

import ast
import math
from typing import Any

from soccer.exports import controller
from soccer.exports.c_code import c_function, c_name, c_number, c_type
from soccer.exports.kernels import Kernels
from soccer.exports.records import records_in, values_in
from soccer.game.arena import Arena, side_sizes
from soccer.game.events import NOBODY
from soccer.game.senses import FLAGS, flag_bit
from soccer.game.state import set_up
from soccer.game.vocabulary import PASS_TO, SKILLS, STEPS
from soccer.jit import new
from soccer.teams.rules.matcher import Rules


def driver_parts(team: Rules, language: str, arena: Arena) -> dict[str, Any]:
    """What the driver's template needs. A real camera brings its own noise and delay, so none is added."""
    known = {"noisy": False, "delay_steps": 0, "pushing": arena.pushing, "block_count": len(arena.blocks)}
    kernels = Kernels(known)
    kernels.add(controller.observe)
    kernels.add(controller.command)
    kernels.add(controller.referee)
    state, (friends, opponents) = new(controller.Controller), side_sizes(arena)
    game, state.unit, state.present = state.game, arena.unit, NOBODY
    set_up(game, arena)
    game.play.ball.holder = game.play.ball.last_side = NOBODY
    game.play.sides[0].wanted = team.wanted | flag_bit("kick_off")  # which a playbook may draw by
    game.play.tick, state.time_left = -1, -1.0
    records = records_in(controller.Controller, kernels.fields | set(SKILLS))  # some are for other arenas
    if language == "c":
        functions = [c_function(function, kernels, records) for function in kernels.functions.values()]
    else:
        functions = [ast.unparse(function.tree) for function in kernels.functions.values()]
    return {
        "functions": functions,
        "constants": kernels.constants,
        "records": records,
        "values": list(values_in(state, controller.Controller, kernels.fields)),
        "friends": friends,
        "opponents": opponents,
        "held": not arena.pushing,
        "flag_bits": {name: flag_bit(name) for name in FLAGS},
        "pass_to": PASS_TO,
        "spot_steps": STEPS,
        "number": c_number if language == "c" else lambda value: 'float("inf")' if value == math.inf else repr(value),
        "c_name": c_name,
        "c_type": c_type,
    }
