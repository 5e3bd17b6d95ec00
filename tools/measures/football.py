"""Whether a team's play against itself looks like soccer."""

import statistics
from collections import Counter

import numpy as np

from soccer.game.arena import Arena
from soccer.game.events import SIDES, Event
from soccer.jit import derive_seed
from soccer.matches.match import Match
from soccer.matches.replay import from_tape
from soccer.matches.sampling import tapes
from soccer.teams.program import Entrant

_TAKINGS = "possession", "pass_completed", "pass_cut_out", "tackle", "save", "shot_clock"


def looks(team: Entrant, arena: Arena, games: int) -> dict[str, float]:
    """On pymunk. A goal is walked in unless the last event was a shot. It follows a pass within one possession."""
    half, distances, counts = arena.pitch.length / 2, [], Counter[str]()
    for tape in tapes(Match(arena), [((team, team), derive_seed("looks", number)) for number in range(games)]):
        replay, passed, owner, last = from_tape(arena, (None, None), tape), None, None, Event(kind="kick_off", tick=0)
        for event in replay.events:
            counts[event.kind] += 1
            counts["by the keeper"] += event.kind in ("pass", "pass_completed") and event.role == 0
            if event.kind == "goal":
                x, y = replay.ball[last.tick - 1 if last.kind in ("shot", "pass") else event.tick]
                distances.append(float(np.hypot(x, half - (1 - 2 * SIDES.index(event.side or "")) * y)))
                counts.update(walked=int(last.kind != "shot"), passed=int(passed == event.side))
            if event.kind in _TAKINGS or event.side is None:
                counts["spells"] += event.side not in (None, owner)
                owner = event.side
            passed, last = event.side if event.kind == "pass_completed" or event.side == passed else None, event
    goals = max(counts["goal"], 1)
    return {
        "goals a minute": counts["goal"] / games / arena.match.seconds * 60,
        "shots that score": (counts["goal"] - counts["walked"]) / max(counts["shot"], 1),
        "after a pass": counts["passed"] / goals,
        "walked in": counts["walked"] / goals,
        "passes to or from the keeper": counts["by the keeper"] / max(counts["pass"], 1),
        "lost to the count": counts["shot_clock"] / max(counts["spells"], 1),
        "median distance": statistics.median(distances or [0]),
        "stuck balls a match": counts["drop_ball"] / games,
    }
