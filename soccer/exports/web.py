"""The fast game for a page: its kernels as WebAssembly, and all that show/web/engine.js needs to drive them."""

import base64
import functools
from typing import Any

import numpy as np

from soccer.exports.wasm_code import Module
from soccer.game import vocabulary
from soccer.game.arena import Arena, side_sizes
from soccer.game.events import EVENT_KINDS
from soccer.game.loop import BEFORE_KICK_OFF, advance_entry
from soccer.game.senses import ALL_SENSES, FLAGS, GAUGES, OBSTACLES, flag_bit
from soccer.game.state import Game, set_up
from soccer.jit import as_array, dtype_of, match_seed, new
from soccer.teams import playbook
from soccer.teams.rules import matcher
from soccer.teams.rules.conditions import UNSEEN
from soccer.teams.rules.slots import DIRECTIONS, DISTANCES, SLOT_SENSES

SEEDS = 500


@functools.cache
def _module() -> bytes:
    entries = {"advance": advance_entry, "rules": matcher.rules_entry, "playbook": playbook.playbook_entry}
    return Module({"spaces": 0, "of_nets": False}).to_bytes(entries)  # type: ignore[arg-type]


def _layout(dtype: np.dtype[Any]) -> dict[str, Any]:
    """Its size in bytes, the same for each of its `items`, and its `fields` by name, each with where it is `at`."""
    if dtype.shape:
        return {"size": dtype.itemsize, "items": _layout(dtype.base)}
    fields = {name: _layout(field[0]) | {"at": field[1]} for name, field in (dtype.fields or {}).items()}
    return {"size": dtype.itemsize} | ({"fields": fields} if fields else {"type": dtype.kind})


def engine_data(arena: Arena, seed: int = 0) -> dict[str, Any]:
    set_up(game := new(Game), arena)
    game.counting, game.play.tick = True, BEFORE_KICK_OFF
    seeds = np.array([match_seed(seed, number) for number in range(SEEDS)], "<u8")
    records = {"game": Game, "table": matcher.Table, "drawing": playbook.Draws}
    return {
        "module": base64.b64encode(_module()).decode(),
        "game": base64.b64encode(as_array(game).tobytes().rstrip(b"\0")).decode(),
        "layouts": {name: _layout(dtype_of(record)) for name, record in records.items()},
        "seeds": base64.b64encode(seeds.tobytes()).decode(),
        "sizes": side_sizes(arena),
        "wheeled": arena.wheels is not None,
        "words": {
            "slots": SLOT_SENSES,
            "distances": DISTANCES,
            "directions": DIRECTIONS,
            "unseen": UNSEEN,
            "wanted": matcher.WANTED,
            "allSenses": ALL_SENSES,
            "kickOff": flag_bit("kick_off"),
            "flags": list(FLAGS),
            "gauges": list(GAUGES),
            "obstacles": OBSTACLES,
            "events": EVENT_KINDS,
            "actions": vocabulary.ACTIONS,
            "toward": vocabulary.TOWARD,
            "passTo": vocabulary.PASS_TO,
            "aims": vocabulary.AIMS,
            "spot": list(vocabulary.SPOT_BOUNDS),
            "weights": {name: (skill.key, *skill.weights) for name, skill in vocabulary.SKILLS.items()},
            "weightBits": vocabulary.WEIGHT_BITS,
            "steps": vocabulary.STEPS,
            "ticksPerSecond": vocabulary.TICKS_PER_SECOND,
        },
    }
