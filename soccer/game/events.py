"""What the referee reports."""

from dataclasses import dataclass

# Salience runs from 1 (routine) to 4 (decides the match). The order gives each kind its code in replays.
SALIENCE = {
    "kick_off": 2,
    "possession": 1,
    "pass": 1,
    "pass_completed": 2,
    "pass_cut_out": 2,
    "tackle": 2,
    "shot": 3,
    "save": 3,
    "goal": 4,
    "drop_ball": 2,
    "full_time": 4,
    "shot_clock": 2,
    "penalty": 3,
    "goal_kick": 2,
}
EVENT_KINDS = tuple(SALIENCE)
KICK_OFF, POSSESSION, PASS_PLAYED, PASS_COMPLETED, PASS_CUT_OUT, TACKLE = range(6)
SHOT, SAVE, GOAL, DROP_BALL, FULL_TIME, SHOT_CLOCK, PENALTY, GOAL_KICK = range(6, len(EVENT_KINDS))
RESTARTS = "kick_off", "drop_ball", "penalty", "goal_kick"  # at which the referee places the ball
SIDES = ("home", "away")
NOBODY = -1


@dataclass(frozen=True, kw_only=True, slots=True)
class Event:
    """One call of the referee. `side` ("home" or "away") and `role` say who did it, where anyone did."""

    kind: str
    tick: int
    side: str | None = None
    role: int | None = None

    @property
    def salience(self) -> int:
        return SALIENCE[self.kind]


def decode_event(tick: int, kind: int, side: int, role: int) -> Event:
    return Event(
        kind=EVENT_KINDS[kind],
        tick=tick,
        side=None if side == NOBODY else SIDES[side],
        role=None if role == NOBODY else role,
    )
