"""The fast game for a page: its kernels as WebAssembly, and all that show/web/engine.js needs to drive them."""

import base64
import functools
from typing import Any

import numpy as np

from soccer.codegen import wasm
from soccer.codegen.front import Translator
from soccer.game import vocabulary
from soccer.game.arena import Arena, side_sizes
from soccer.game.events import EVENT_KINDS
from soccer.game.loop import BEFORE_KICK_OFF, advance_entry
from soccer.game.senses import ALL_SENSES, FLAGS, GAUGES, OBSTACLES, flag_bit
from soccer.game.state import Game, set_up
from soccer.jit import layout, match_seed
from soccer.teams import playbook
from soccer.teams.rules import matcher
from soccer.teams.rules.conditions import UNSEEN, admits, point_cost
from soccer.teams.rules.slots import DIRECTIONS, DISTANCES, SLOT_SENSES

SEEDS = 500


@functools.cache
def _module() -> bytes:
    entries: dict[str, Any] = {
        "advance": advance_entry,
        "rules": matcher.rules_entry,
        "playbook": playbook.playbook_entry,
    }
    entries |= {"admits": admits, "pointCost": point_cost}
    translator = Translator({(Game, "spaces"): 0, (playbook.Draws, "of_nets"): False})
    return wasm.module({name: translator.function(entry) for name, entry in entries.items()})


def _layout(dtype: np.dtype[Any], narrow: np.dtype[Any]) -> dict[str, Any]:
    """Its size in bytes, and a number's `type`, an array's `items`, or a record's `fields`, each with where it is `at`.

    The narrow layout tells an array from a number's lanes.
    """
    size = {"size": dtype.itemsize}
    if narrow.shape:
        return size | {"items": _layout(np.dtype((dtype.base, dtype.shape[1:])), narrow.base)}
    fields = {name: _layout(part[0], narrow[name]) | {"at": part[1]} for name, part in (dtype.fields or {}).items()}
    return size | ({"fields": fields} if fields else {"type": narrow.kind})


def engine_data(arena: Arena, seed: int = 0) -> dict[str, Any]:
    games = np.zeros(1, layout(Game, wasm.LANES))
    set_up(game := games[0], arena)
    game.lane[:] = range(wasm.LANES)
    game.counting, game.play.tick = True, BEFORE_KICK_OFF
    seeds = np.array([match_seed(seed, number) for number in range(SEEDS)], "<u8")
    records = {"game": (Game, wasm.LANES), "table": (matcher.Table, 0), "drawing": (playbook.Draws, 0)}
    return {
        "module": base64.b64encode(_module()).decode(),
        "game": base64.b64encode(games.tobytes().rstrip(b"\0")).decode(),
        "layouts": {name: _layout(layout(*record), layout(record[0], 0)) for name, record in records.items()},
        "lanes": wasm.LANES,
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
