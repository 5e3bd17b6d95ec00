"""What the referee's calls say of the match: whether play is on, the half, the time and the score."""

import math
from collections import Counter, deque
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
_OVERTAKEN = 1.0  # seconds by which the network is taken to hold up a call, where nothing else can tell
_REMEMBERED = 1024  # calls


class Calls:
    def __init__(self, half_seconds: float, playing: bool, dropped: Counter[str]) -> None:
        self.state = Foul.GAME_ON if playing else None
        self.matches = 0  # how many have ended
        self.half, self.goals = protocol.NO_HALF, [0, 0]
        self.kicking_off = False  # whether the latest set piece is a kick-off
        self._half_seconds, self._dropped = half_seconds, dropped
        self.resumed = -math.inf  # by the wall's clock, when play was last called on
        self._heard: deque[Any] = deque(maxlen=_REMEMBERED)  # in this match
        self._clock = protocol.NO_HALF, 0.0  # the furthest that the referee's has come
        self._arrival, self._played, self._open_play = -math.inf, 0.0, False

    @property
    def playing(self) -> bool:
        return self.state == Foul.GAME_ON

    @property
    def time_left(self) -> float | None:
        if not self._heard:
            return None
        halves = 2 if self.half == protocol.FIRST_HALF else 1
        return max(halves * self._half_seconds - self._played, 0.0)

    def play_for(self, seconds: float) -> None:
        self._played += seconds

    def hear(self, call: Any, now: float) -> bool:
        """Returns whether it is news. A halt is obeyed however late it is, and only a fresh call ends one."""
        if not _well_formed(call):
            return self._drop(MALFORMED)
        if self._heard and call == self._heard[-1]:
            return self._drop(REPEATED)
        if (call.gameHalf, call.timestamp) < self._clock:
            if self._begins_match(call, now):
                self.matches, self.goals, self._open_play = self.matches + 1, [0, 0], False
                self._heard.clear()
            elif call.foul == Foul.HALT:
                self.state, self._arrival = Foul.HALT, now
                self._heard.append(call)
                return True
            else:
                return self._drop(LATE)
        elif self.state == Foul.HALT and call.foul == Foul.GAME_ON and self._is_copy(call, now):
            return self._drop(LATE)
        if call.foul == Foul.GAME_ON and not self.playing:
            self.resumed = now
        self._open_play &= call.gameHalf == self.half
        if call.foul in SET_PIECES:
            self.kicking_off = call.foul == Foul.KICKOFF
            if self.kicking_off and self._open_play and call.teamcolor != protocol.NO_COLOUR:
                self.goals[1 - call.teamcolor] += 1  # the referee sends no score, but whoever concedes kicks off
            self._open_play = False
        self.state, self.half, self._played = Foul(call.foul), call.gameHalf, call.timestamp
        self._clock, self._arrival = (call.gameHalf, call.timestamp), now
        self._open_play |= self.playing
        self._heard.append(call)
        return True

    def _begins_match(self, call: Any, now: float) -> bool:
        """Of a call from before the latest. No match begins with game on, so a late one can never start the wheels."""
        half, seconds = self._clock
        near = call.gameHalf == half and seconds - call.timestamp < _OVERTAKEN
        if call.foul == Foul.GAME_ON or (near and now - self._arrival < _OVERTAKEN):
            return False
        at_start = call.gameHalf <= protocol.FIRST_HALF and call.timestamp == 0
        return bool(at_start or (call.foul != Foul.HALT and call not in self._heard))

    def _is_copy(self, call: Any, now: float) -> bool:
        """A referee whose clock stands at 0, as in a shoot-out, says each game on alike: then only the wait tells."""
        return call in self._heard and (call.timestamp > 0 or now - self._arrival < _OVERTAKEN)

    def _drop(self, reason: str) -> bool:
        self._dropped[reason] += 1
        return False


def _well_formed(call: Any) -> bool:
    known = 0 <= call.foul <= Foul.HALT and 0 <= call.teamcolor <= protocol.NO_COLOUR and 0 <= call.foulQuadrant <= 4
    return bool(known and 0 <= call.gameHalf <= protocol.SHOOT_OUT and 0.0 <= call.timestamp < math.inf)
