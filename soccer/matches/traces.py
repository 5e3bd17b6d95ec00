"""What a replay tells: its events as JSON Lines, and its decisions as CSV."""

import json
from collections.abc import Iterator

from soccer.game.arena import side_sizes
from soccer.game.events import SIDES
from soccer.game.senses import CUES, FLAGS, GAUGES, OBSTACLES, flag_bit
from soccer.game.vocabulary import (
    ACTIONS,
    AIMS,
    NO_HEADING,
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
_FIRST_CUES = CUES[: CUES.index("kick_off")]  # later columns go at the end, so that none moves
_LATER_FLAGS = [cue for cue in CUES if cue in FLAGS and cue not in _FIRST_CUES]
PAIRS_COLUMNS = [
    *("game", "tick", "side", "role", "team_ball", "ball_free"),
    *(f"{sense}_{part}" for sense in OBSTACLES for part in ("distance", "direction")),
    *ACTIONS,
    *("toward", "turn", "power", "rule"),
    *_FIRST_CUES,
    "pass_to",
    *SPOT_BOUNDS,
    *_LATER_FLAGS,
    *GAUGES,
    "aim",
    *(f"{skill}_{name}" for skill, names in WEIGHTS.items() for name in names),
]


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
    for tick in range(replay.ticks):
        for reading, order in zip(
            replay.readings[tick, bots].tolist(), replay.orders[tick, bots].tolist(), strict=True
        ):
            flags, role, distances, directions, gauges = reading
            actions, toward, turn, rule, power, pass_to, *spot, aim, passing, dribble, pulls = order
            cells = [game, tick, SIDES[side], role, flags & 1, flags >> 1 & 1]
            cells += [value for pair in zip(distances, directions, strict=True) for value in pair]
            cells += [actions >> place & 1 for place in range(len(ACTIONS))]
            cells += [
                "" if toward in (NO_HEADING, SPOT) else TOWARD[toward],
                turn,
                power / STEPS,
                "" if rule < 0 else rule,
            ]
            cells += [*(int(flags & flag_bit(cue) > 0) for cue in _FIRST_CUES), PASS_TO[pass_to]]
            cells += [share / STEPS if toward == SPOT else "" for share in spot]
            cells += [*(int(flags & flag_bit(cue) > 0) for cue in _LATER_FLAGS), *gauges, AIMS[aim]]
            cells += [*unpacked(passing), *unpacked(dribble), *unpacked(pulls if toward == SPOT else 0)]
            yield ",".join(map(str, cells))
