"""The likely cause, when no numbers of our physics explain a log."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from soccer.game.arena import Arena
from soccer.jit import Array
from soccer.robots.clips import GAP, LEFT, LONGEST_DELAY, Clips
from soccer.robots.log import Log
from soccer.robots.prediction import Prediction

_UNEXPLAINED = 0.7  # of the error with no commands at all: a fit that leaves more has explained nothing
_CLEARLY = 0.5  # of the error as logged: what another wiring must beat
_DRIVEN = 0.1  # of the top speed: slower motion may be lost in the camera's noise
_FEWEST = 12  # clips by which a robot is judged
_WIRINGS = {  # from the logged left and right to the wheels that turned
    "left and right were swapped, or the camera's picture mirrored": ((0, 1), (1, 0)),
    "both wheels ran backwards": ((-1, 0), (0, -1)),
    "the left wheel ran backwards": ((-1, 0), (0, 1)),
    "the right wheel ran backwards": ((1, 0), (0, -1)),
    "the camera took its back for its front": ((0, -1), (-1, 0)),
}


def wrong_units(log: Log, arena: Arena) -> str | None:
    """What in the log is far out of the range that its unit allows."""
    places, angles = np.abs(log.robots[..., :2]), np.abs(log.robots[..., 2])
    reach = max(arena.pitch.length, arena.pitch.width) * arena.unit / 2
    if (places > 1.2 * reach).any(axis=-1).sum() > np.isfinite(angles).sum() / 2:
        return f"most robots are off the pitch of {arena.name}; log metres from the centre, or give your own --arena"
    if len(log.seconds) > 1 and (period := np.median(np.diff(log.seconds))) > GAP:
        return f"its frames are {period:.3g} s apart; log seconds, ten times a second or more"
    turns = np.abs(np.diff(log.robots[..., 2], axis=0))
    if (angles > 2 * math.tau).any() and (turns > math.pi / 2).sum() > (turns > 0).sum() / 5:
        return "its angles seem to be in degrees; log radians"
    if (np.abs(log.wheels) > 5 * arena.bots.speed * arena.unit).sum() > (np.abs(log.wheels) > 0).sum() / 2:
        return "its wheels seem to be in radians a second; log the speed of each rim, in metres a second"
    return None


def miswired(arena: Arena, clips: Clips, numbers: Mapping[str, float]) -> str | None:
    """Robots whose motion another wiring explains far better, whatever their delay."""
    roles: dict[str, list[int]] = {}
    guesses = [{**numbers, "delay": delay} for delay in (0, LONGEST_DELAY / 2, LONGEST_DELAY)]
    for role, own in _driven(clips, arena).items():
        wheels = own.tracks[..., LEFT:]
        others = {cause: wheels[:, :, role] @ np.array(wiring) for cause, wiring in _WIRINGS.items()}
        for other in set(range(arena.teams.size)) - {role}:
            others[f"it had the commands of role {other}: check the ids of its pattern and radio"] = wheels[:, :, other]
        errors = {cause: _error(arena, own, role, told, guesses) for cause, told in others.items()}
        cause = min(errors, key=errors.__getitem__)
        as_logged, untold = (_error(arena, own, role, share * wheels[:, :, role], guesses) for share in (1, 0))
        if errors[cause] < _CLEARLY * min(as_logged, untold):
            roles.setdefault(cause, []).append(role)
    return "; ".join(f"{_named(found)} as if {cause}" for cause, found in roles.items()) or None


def unexplained(arena: Arena, clips: Clips, numbers: Mapping[str, float]) -> str | None:
    """Robots that the fitted numbers follow little better with their commands than without."""
    roles = []
    for role, own in _driven(clips, arena).items():
        fitted, untold = (
            _error(arena, own, role, share * own.tracks[:, :, role, LEFT:], [numbers]) for share in (1, 0)
        )
        roles += [role] if fitted > _UNEXPLAINED * untold else []
    advice = f"check the batteries, the radio, the ids, and that the delay is under {LONGEST_DELAY} s"
    return f"{_named(roles)} with little regard to the commands; {advice}" if roles else None


def _driven(clips: Clips, arena: Arena) -> dict[int, Clips]:
    """By role, the clips in which that robot is told to move, judging it alone."""
    found = {}
    for role in range(arena.teams.size):
        told = np.abs(clips.tracks[:, clips.lead :, role, LEFT:]).mean(axis=(1, 2))
        own = clips.part(clips.judged[:, role] & (told > _DRIVEN * arena.bots.speed)).sample()
        if len(own.tracks) >= _FEWEST:
            found[role] = own._replace(judged=own.judged & (np.arange(own.judged.shape[1]) == role))
    return found


def _error(arena: Arena, clips: Clips, role: int, wheels: Array, guesses: Sequence[Mapping[str, float]]) -> float:
    tracks = clips.tracks.copy()
    tracks[:, :, role, LEFT:] = wheels
    return min(map(Prediction(arena, clips._replace(tracks=tracks)).error, guesses))


def _named(roles: list[int]) -> str:
    return f"role {roles[0]} moves" if len(roles) == 1 else f"roles {', '.join(map(str, roles))} move"
