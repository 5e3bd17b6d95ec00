"""The fast game on one arena, with rule sets and playbooks, as one CUDA source."""

from importlib import resources

from soccer.codegen.cuda import CudaWriter
from soccer.codegen.front import Translator
from soccer.codegen.tree import ADDRESS, Pointer
from soccer.game.arena import Arena, side_sizes
from soccer.game.extents import array_lengths, switches
from soccer.game.loop import BEFORE_KICK_OFF, advance
from soccer.game.parameters import Parameters, Pitch
from soccer.game.state import Counts, DelayBuffer, Game, set_up
from soccer.game.world import GROUND, PARTNERS, World
from soccer.jit import dtype_of, new
from soccer.teams import playbook
from soccer.teams.rules import matcher

BLOCK = 64  # threads: few, so that a small launch still spreads over the whole card


def cuda_source(arena: Arena) -> str:
    """Bodies are numbered afresh, so that a thread keeps only the contacts that it can have. Random draws are not."""
    set_up(game := new(Game), arena)
    (home, away), ground = side_sizes(arena), sum(side_sizes(arena)) + 1
    partners = ground + PARTNERS - GROUND
    known = switches(game) | {(Game, "spaces"): 0, (Game, "remote"): 0, (playbook.Draws, "of_nets"): False}
    known |= {"GROUND": ground, "PARTNERS": partners, "_SHORT": 0}  # a thread stops at the first rule that must win
    lengths = array_lengths(arena) | {(World, "found"): ground * partners, (World, "contacts"): ground * partners}
    lengths |= {(World, "bodies"): ground + 1, (DelayBuffer, "signals"): int(game.params.delay_steps) + 1}
    translator, writer = Translator(known), CudaWriter("sim_", lengths, {Parameters: game.params, Pitch: game.pitch})
    writer.share(Counts)
    writer.function(translator.function(advance, Pointer(Game, wide=True)))
    for entry in (matcher.rules_entry, playbook.playbook_entry):
        writer.function(translator.function(entry, *[ADDRESS] * 4))
    numbers = {
        "BLOCK": BLOCK,
        "BEFORE_KICK_OFF": BEFORE_KICK_OFF,
        "HOME_SIZE": home,
        "AWAY_SIZE": away,
        "TICKS": game.params.ticks,
        "MEMORY_WORDS": (playbook.MEMORY_BYTES + dtype_of(matcher.Slots).itemsize) // 4,
    }
    macros = "".join(f"#define {name} ({value})\n" for name, value in numbers.items())
    return f"{writer.source(Game)}\n\n{macros}\n{resources.files(__package__).joinpath('match.cu').read_text('ascii')}"
