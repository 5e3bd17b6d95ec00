"""How much of the game an arena uses, so that a translation for it can leave out the rest."""

from typing import Any

from soccer.game.arena import Arena, side_sizes
from soccer.game.parameters import Parameters, Pitch
from soccer.game.sides import Side
from soccer.game.state import Game, Play
from soccer.jit import dtype_of


def switches(game: Any) -> dict[Any, float]:
    """The values in a game that has been set up which decide whole branches, by record and name."""
    flags = [name for name, (dtype, *_) in (dtype_of(Parameters).fields or {}).items() if dtype.kind == "b"]
    found = {(Parameters, name): game.params[name].item() for name in (*flags, "delay_steps")}
    return {**found, (Pitch, "block_count"): int(game.pitch.block_count)}


def array_lengths(arena: Arena) -> dict[tuple[type, str], int]:
    bots, larger = sum(side_sizes(arena)), max(side_sizes(arena))
    by_bot = (Play, "bots"), (Game, "percepts"), (Game, "buffers"), (Parameters, "spots")
    lengths: dict[tuple[type, str], int] = dict.fromkeys(by_bot, bots)
    lengths[Side, "readings"] = lengths[Side, "orders"] = larger
    return lengths | {(Game, "model"): bots + 2 * larger, (Pitch, "blocks"): max(len(arena.blocks), 1)}
