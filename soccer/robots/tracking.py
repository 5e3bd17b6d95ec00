"""From frames to where things are and how they move."""

import math

Thing = tuple[float, float, float, float, float]  # x, y, vx, vy and angle
BRIDGE = 0.25  # seconds for which something unseen is taken to go on as it was
_SMOOTHING = 0.025  # seconds over which a velocity is estimated
_FASTEST = 6.0  # metres a second: anything faster was put there


class Tracker:
    """Follows things of one kind by their ids."""

    def __init__(self) -> None:
        self._last: dict[int, tuple[float, float, Thing]] = {}

    def follow(self, seen: dict[int, Thing], seconds: float, now: float) -> dict[int, Thing]:
        """What is seen, and then what was a moment ago by both the frames' `seconds` and the wall's `now`.

        A velocity of 0 is how the protocol says that there is none.
        """
        bridged, things = {}, {}
        for key, (then, arrival, (x, y, vx, vy, angle)) in list(self._last.items()):
            if (gap := seconds - then) > BRIDGE or (key not in seen and now - arrival > BRIDGE):
                del self._last[key]
            elif key not in seen:
                bridged[key] = x + vx * gap, y + vy * gap, vx, vy, angle
        for key, thing in sorted(seen.items()):
            if not (thing[2] or thing[3]) and key in self._last:
                then, _, before = self._last[key]
                thing = _with_velocity(thing, before, seconds - then)
            things[key], self._last[key] = thing, (seconds, now, thing)
        return things | bridged


def _with_velocity(thing: Thing, before: Thing, gap: float) -> Thing:
    (x, y, _, _, angle), (was_x, was_y, vx, vy, _) = thing, before
    if gap > 0.0:
        if math.hypot(x - was_x, y - was_y) > _FASTEST * max(gap, _SMOOTHING):
            return thing
        share = -math.expm1(-gap / _SMOOTHING)
        vx, vy = vx + share * ((x - was_x) / gap - vx), vy + share * ((y - was_y) / gap - vy)
    return x, y, vx, vy, angle
