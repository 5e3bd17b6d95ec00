"""The whole controller for an arena, as source code that follows a team's rules."""

from typing import Any

from soccer.codegen.c import CWriter
from soccer.codegen.front import Translator
from soccer.codegen.python import PythonWriter
from soccer.codegen.tree import Pointer
from soccer.exports import controller
from soccer.exports.controller import Controller
from soccer.game.arena import Arena, side_sizes
from soccer.game.events import NOBODY
from soccer.game.extents import array_lengths, switches
from soccer.game.senses import FLAGS, flag_bit
from soccer.game.state import set_up
from soccer.game.vocabulary import PASS_TO, STEPS
from soccer.jit import new
from soccer.teams.rules.matcher import Rules


def driver_parts(team: Rules, language: str, arena: Arena) -> dict[str, Any]:
    """What the driver's template needs. A real camera brings its own noise and delay, so none is added."""
    state, (friends, opponents) = new(Controller), side_sizes(arena)
    game, state.unit, state.present = state.game, arena.unit, NOBODY
    set_up(game, arena)
    game.params.noisy, game.params.delay_steps = False, 0
    game.play.ball.holder = game.play.ball.last_side = NOBODY
    game.play.sides[0].wanted = team.wanted | flag_bit("kick_off")  # which a playbook may draw by
    game.play.tick, state.time_left = -1, -1.0
    lengths = array_lengths(arena) | {(Controller, "frame"): friends + opponents + 1, (Controller, "outputs"): friends}
    writer = CWriter("driver_", lengths) if language == "c" else PythonWriter("_", lengths)
    translator = Translator(switches(game))
    for entry in (controller.observe, controller.command, controller.referee):
        writer.function(translator.function(entry))
    return {
        "code": writer.source(Controller),
        "values": list(writer.values(state, Pointer(Controller), "state")),
        "friends": friends,
        "opponents": opponents,
        "held": not arena.pushing,
        "flag_bits": {name: flag_bit(name) for name in FLAGS},
        "pass_to": PASS_TO,
        "spot_steps": STEPS,
    }
