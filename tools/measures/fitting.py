"""Whether `soccer fit` finds the numbers of an arena that it is not told."""

import math
import tempfile
from pathlib import Path

from soccer.game.arena import Arena, load_arena
from soccer.robots.fit import KEYS, fit
from soccer.robots.log import LogWriter
from soccer.robots.stepping import SteppedMatch
from soccer.teams.references import entrant

KNOWN = {"speed": 70, "acceleration": 300, "delay": 0.06, "ball_drag": 0.05}  # all far from those of `vss-real`


def record(path: Path, seconds: int, seed: int) -> None:
    """`pusher` against `rusher`, on `vss-real` with the known numbers, as `soccer drive --record` would log it.

    A wheel that runs flat out is logged as told the speed of `vss-real`, which it cannot reach.
    """
    data = load_arena("vss-real").to_dict()
    asked = data["bots"]["speed"]
    del data["variation"]
    data["match"]["seconds"] = seconds
    for key, value in KNOWN.items():
        data[KEYS[key][0]][KEYS[key][1]] = value
    arena = Arena.model_validate(data)
    match, unit, playing = SteppedMatch(arena, [entrant("pusher"), entrant("rusher")]), arena.unit, True
    match.start(seed)
    bots, ball = match.play.bots[:6], match.play.ball

    def told(wheel: float) -> float:
        return (math.copysign(asked, wheel) if abs(wheel) > 0.999 * arena.bots.speed else wheel) * unit

    with LogWriter(path) as log:
        while not match.over:
            now, seen = match.seconds, (ball.y * unit, -ball.x * unit)
            poses = [(bot.y * unit, -bot.x * unit, math.atan2(-bot.heading_x, bot.heading_y)) for bot in bots]
            events = match.step()
            log.write(now, poses[:3], poses[3:], seen, [(told(b.left), told(b.right)) for b in bots[:3]], playing)
            playing = not any(event.kind in ("kick_off", "drop_ball", "penalty", "goal_kick") for event in events)


def errors(fitted: Arena) -> dict[str, float]:
    """Of each number, as a share of the known one."""
    found = fitted.to_dict()
    return {key: found[KEYS[key][0]][KEYS[key][1]] / value - 1 for key, value in KNOWN.items()}


def known_arena() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for seed in (1, 2, 3):
            record(Path(folder, f"{seed}.jsonl"), 180, seed)
            found = errors(fit(Path(folder, f"{seed}.jsonl"), load_arena("vss-real"), "fitted").arena)
            print(f"three minutes, seed {seed}:", ", ".join(f"{key} {error:+.1%}" for key, error in found.items()))
