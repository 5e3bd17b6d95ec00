"""An arena and a match as JSON for web/player.js, which plays matches back on pages and in notebooks."""

import base64
import json
import zlib
from typing import Any

import numpy as np

from soccer.formats.errors import printable
from soccer.game.arena import Arena
from soccer.game.events import NOBODY, RESTARTS, SIDES
from soccer.game.keys import in_ticks
from soccer.game.vocabulary import TICKS_PER_SECOND
from soccer.matches.replay import Replay
from soccer.show import moments, scene
from soccer.show.colours import NIGHT, TEAM_COLOURS

_WIDTH = 960


def pitch_data(arena: Arena) -> dict[str, Any]:
    """The scene's backdrop and its measures. `view` is the part of the picture that is not the scoreboard."""
    stage = scene.Stage(arena, _WIDTH, scene.picture_height(arena, _WIDTH))
    depth = arena.pitch.width * stage.scale + 1.2 * stage.em
    shapes = sorted(scene.backdrop(stage), key=lambda shape: shape.layer)
    return {
        "view": [0, stage.centre[1] - depth / 2, _WIDTH, depth],
        "centre": stage.centre,
        "scale": stage.scale,
        "night": NIGHT,
        "colours": TEAM_COLOURS,
        "backdrop": [{"shape": type(shape).__name__, **shape._asdict()} for shape in shapes],
        "botRadius": arena.bots.radius * stage.scale,
        "ballRadius": max(arena.ball.radius * stage.scale, 5),
        "roll": scene.net_roll(arena),
        "ticksPerSecond": TICKS_PER_SECOND,
        "wheelLines": scene.WHEEL_LINES,
        "nose": scene.NOSE,
        "turnTicks": scene.TURN_TICKS,
        "glance": scene.GLANCE * arena.bots.radius,
        "kickTicks": scene.KICK_TICKS,
        "em": stage.em,
        "square": bool(arena.wheels and arena.wheels.square),
        "restarts": RESTARTS,
        "notices": scene.NOTICES,
        "shotClock": in_ticks(arena.match.shot_clock) if arena.match.shot_clock else 0,
        "shotClockPlace": [*scene.shot_clock_place(stage), 1.1 * stage.em],
        "goalCuts": [cut._asdict() for cut in moments.GOAL_CUTS],
    }


def recording(replay: Replay) -> dict[str, Any]:
    """In the form that web/engine.js gives a match that it has played."""
    clocks = map(replay.shot_clock, range(replay.ticks + 1))
    return {
        "names": list(map(printable, replay.names)),
        "roleNames": [list(map(printable, moments.side_role_names(replay, side))) for side in (0, 1)],
        "ticks": replay.ticks,
        "lineUp": replay.line_up,
        "ball": replay.ball.astype(float).round(1).tolist(),
        "bots": replay.bots.astype(float).round(1).tolist(),
        "holder": replay.holder.tolist(),
        "headings": None if replay.headings is None else replay.headings.astype(int).tolist(),
        "kept": replay.kept.tolist(),
        "receiver": replay.receiver.tolist(),
        "chance": replay.chance.tolist(),
        "lastSide": [clock[0] if clock else NOBODY for clock in clocks],
        "events": [
            {
                "tick": event.tick,
                "kind": event.kind,
                "side": NOBODY if event.side is None else SIDES.index(event.side),
                "role": NOBODY if event.role is None else event.role,
            }
            for event in replay.events
        ],
    }


def packed(replay: Replay) -> str:
    """A recording for `unpacked` in web/recordings.js. Paths are kept as steps in tenths, which compress well."""
    match = recording(replay)
    paths = np.concatenate([np.array(match.pop("ball"))[:, None], match.pop("bots")], axis=1).transpose(1, 2, 0)
    match["steps"] = np.diff(np.rint(10 * paths).astype(int), prepend=0).tolist()
    return base64.b64encode(zlib.compress(json.dumps(match, separators=(",", ":")).encode())).decode()


def playable(replay: Replay) -> dict[str, Any]:
    """A recording with its pitch, for the macro in templates/player.html."""
    return recording(replay) | {"pitch": pitch_data(replay.arena)}
