"""What a replay tells: its events as JSON Lines, and its decisions as CSV."""

import json
from collections.abc import Iterator
from typing import Any

import numpy as np

from soccer.game.arena import side_sizes
from soccer.game.events import SIDES
from soccer.game.senses import CUES, FLAGS, GAUGES, OBSTACLES, flag_bit
from soccer.game.vocabulary import (
    ACTIONS,
    AIMS,
    NO_RULE,
    PASS_TO,
    SPOT,
    SPOT_BOUNDS,
    STEPS,
    TICKS_PER_SECOND,
    TOWARD,
    WEIGHTS,
    unpacked,
)
from soccer.matches.replay import Replay

TRACE_FORMAT = 2
_RELEASED = (  # whatever the tables of senses and skills gain goes after these, so that no column moves
    *("game", "tick", "side", "role", "team_ball", "ball_free"),
    *(f"{sense}_{part}" for sense in OBSTACLES for part in ("distance", "direction")),
    *(*ACTIONS, "toward", "turn", "power", "rule", *CUES[:5], "pass_to", *SPOT_BOUNDS, *CUES[5:11], "aim"),
    *(f"{skill}_{name}" for skill in list(WEIGHTS)[:3] for name in WEIGHTS[skill][:4]),
)
PAIRS_COLUMNS = list(dict.fromkeys([*_RELEASED, *CUES, *(f"{s}_{name}" for s in WEIGHTS for name in WEIGHTS[s])]))


def trace_lines(replay: Replay, game: int, least_salience: int) -> Iterator[str]:
    """Every line stands alone, so that a trace can be filtered or joined with any tool."""
    home_size = side_sizes(replay.arena)[0]
    for event in replay.events:
        if event.salience < least_salience:
            continue
        bots, holder = replay.bots[event.tick].round(2).tolist(), int(replay.holder[event.tick])
        snapshot = {
            "score": replay.score(event.tick),
            "ball": replay.ball[event.tick].round(2).tolist(),
            "holder": None if holder < 0 else [SIDES[replay.line_up[holder][0]], replay.line_up[holder][1]],
            "home": bots[:home_size],
            "away": bots[home_size:],
        }
        line = {"kind": "trace", "format": TRACE_FORMAT, "game": game}
        line |= {"tick": event.tick, "time": event.tick / TICKS_PER_SECOND, "event": event.kind}
        team = None if event.side is None else replay.names[SIDES.index(event.side)]
        line |= {"salience": event.salience, "team": team, "side": event.side, "role": event.role}
        yield json.dumps(line | {"snapshot": snapshot})


def pair_lines(replay: Replay, game: int, side: int) -> Iterator[str]:
    """A CSV row for each of one side's decisions: the reading and the order."""
    bots = [bot for bot, (its_side, _) in enumerate(replay.line_up) if its_side == side]
    readings, orders = (records[: replay.ticks, bots].ravel() for records in (replay.readings, replay.orders))
    ticks, stands = np.arange(replay.ticks).repeat(len(bots)), orders["toward"] == SPOT
    cells: dict[str, Any] = {"game": game, "tick": ticks, "side": SIDES[side], "role": readings["role"]}
    cells |= {name: np.sign(readings["truths"] & flag_bit(name)) for name in FLAGS}
    cells |= dict(zip(GAUGES, readings["gauges"].T, strict=True))
    for part in ("distance", "direction"):
        cells |= {f"{sense}_{part}": readings[part][:, place] for place, sense in enumerate(OBSTACLES)}
    cells |= {action: orders["actions"] >> place & 1 for place, action in enumerate(ACTIONS)}
    for key, words in (("toward", (*TOWARD, "")), ("pass_to", PASS_TO), ("aim", AIMS)):  # "" is a spot, or no heading
        cells[key] = np.array(words)[orders[key]]
    cells |= {"turn": orders["turn"], "power": orders["power"] / STEPS}
    cells["rule"] = np.where(orders["rule"] == NO_RULE, "", orders["rule"].astype(str))
    cells |= {key: np.where(stands, (orders[key] / STEPS).astype(str), "") for key in SPOT_BOUNDS}
    for skill in WEIGHTS:
        word: Any = orders[skill] * (stands | (skill != "pulls"))
        cells |= {f"{skill}_{name}": weights for name, weights in unpacked(skill, word).items()}
    columns = (np.broadcast_to(cells[name], len(ticks)).tolist() for name in PAIRS_COLUMNS)
    return (",".join(map(str, row)) for row in zip(*columns, strict=True))
