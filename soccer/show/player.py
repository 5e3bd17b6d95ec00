"""A match's data for the macro in templates/player.html, which plays it back on a page."""

from typing import Any

import numpy as np

from soccer.game.vocabulary import TICKS_PER_SECOND
from soccer.matches.replay import Replay
from soccer.show import scene
from soccer.show.colours import NIGHT, TEAM_COLOURS

_WIDTH = 960


def playable(replay: Replay) -> dict[str, Any]:
    """The scene's backdrop, and where things are on it at each tick."""
    height = scene.picture_height(replay.arena, _WIDTH)
    stage = scene.Stage(replay.arena, _WIDTH, height)
    things = np.concatenate([replay.ball[:, None], replay.bots], axis=1)
    shapes = sorted(scene.backdrop(stage), key=lambda shape: shape.layer)
    return {
        "size": [_WIDTH, height],
        "night": NIGHT,
        "colours": TEAM_COLOURS,
        "names": [scene.shortened(name, 22) for name in replay.names],
        "backdrop": [{"shape": type(shape).__name__, **shape._asdict()} for shape in shapes],
        "lineUp": replay.line_up,
        "botRadius": replay.arena.bots.radius * stage.scale,
        "ballRadius": max(replay.arena.ball.radius * stage.scale, 4),
        "ticksPerSecond": TICKS_PER_SECOND,
        "frames": (things[..., ::-1] * stage.scale + stage.centre).round().astype(int).tolist(),
        "headings": None if replay.headings is None else replay.headings.astype(int).tolist(),
        "wheelLines": scene.WHEEL_LINES,
        "shotClock": list(map(replay.shot_clock, range(replay.ticks + 1))) if replay.arena.match.shot_clock else [],
        "shotClockPlace": [*scene.shot_clock_place(stage), 1.1 * stage.em],
        "restarts": scene.restarts(replay),
        "goals": [[event.tick, int(event.side == "away")] for event in replay.events if event.kind == "goal"],
    }
