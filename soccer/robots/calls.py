"""What the referee's calls say of the match: whether play is on, the half, the time and the score."""

import math
from collections import Counter
from typing import Any

from soccer.robots import protocol
from soccer.robots.network import LATE, MALFORMED, REPEATED
from soccer.robots.protocol import Foul

SET_PIECES = {
    Foul.KICKOFF: "kick_off",
    Foul.FREE_BALL: "free_ball",
    Foul.PENALTY_KICK: "penalty",
    Foul.FREE_KICK: "penalty",  # VSSReferee puts its ball on the same mark
    Foul.GOAL_KICK: "goal_kick",
}
_OVERTAKEN = 1.0  # seconds: a call from further back than this, or which comes later, is from a new match


class Calls:
    def __init__(self, half_seconds: float, playing: bool, dropped: Counter[str]) -> None:
        self.state = Foul.GAME_ON if playing else None
        self.matches = 0  # how many have ended
        self.half, self.goals = protocol.NO_HALF, [0, 0]
        self.kicking_off = False  # whether the latest set piece is a kick-off
        self._half_seconds, self._dropped = half_seconds, dropped
        self._last: Any = None
        self._arrival, self._played, self._open_play = -math.inf, 0.0, False

    @property
    def playing(self) -> bool:
        return self.state == Foul.GAME_ON

    @property
    def time_left(self) -> float | None:
        if self._last is None:
            return None
        halves = 2 if self.half == protocol.FIRST_HALF else 1
        return max(halves * self._half_seconds - self._played, 0.0)

    def play_for(self, seconds: float) -> None:
        self._played += seconds

    def hear(self, call: Any, now: float) -> bool:
        """Returns whether it is news. A halt is obeyed however late it is."""
        if not _well_formed(call):
            return self._drop(MALFORMED)
        if (last := self._last) is not None:
            if call == last:
                return self._drop(REPEATED)
            if (call.gameHalf, call.timestamp) < (last.gameHalf, last.timestamp):
                near = call.gameHalf == last.gameHalf and last.timestamp - call.timestamp < _OVERTAKEN
                if not (near and now - self._arrival < _OVERTAKEN):
                    self.matches, self.goals, self._open_play = self.matches + 1, [0, 0], False
                elif call.foul != Foul.HALT:
                    return self._drop(LATE)
        self._open_play &= call.gameHalf == self.half
        if call.foul in SET_PIECES:
            self.kicking_off = call.foul == Foul.KICKOFF
            if self.kicking_off and self._open_play and call.teamcolor != protocol.NO_COLOUR:
                self.goals[1 - call.teamcolor] += 1  # the referee sends no score, but whoever concedes kicks off
            self._open_play = False
        self.state, self.half, self._played = Foul(call.foul), call.gameHalf, call.timestamp
        self._last, self._arrival, self._open_play = call, now, self._open_play or self.playing
        return True

    def _drop(self, reason: str) -> bool:
        self._dropped[reason] += 1
        return False


def _well_formed(call: Any) -> bool:
    known = 0 <= call.foul <= Foul.HALT and 0 <= call.teamcolor <= protocol.NO_COLOUR and 0 <= call.foulQuadrant <= 4
    return bool(known and 0 <= call.gameHalf <= protocol.SHOOT_OUT and 0.0 <= call.timestamp < math.inf)
