"""The referee's calls in and out of order, by a clock that the tests hold."""

import math
from collections import Counter

import pytest

from soccer.robots.calls import Calls
from soccer.robots.protocol import FIRST_HALF, SHOOT_OUT, Call, Foul

ON, HALT, STOP = Foul.GAME_ON, Foul.HALT, Foul.STOP


def test_the_score_and_the_time_come_from_the_calls():
    calls = Calls(300, False, Counter())
    assert calls.time_left is None and not calls.playing
    for foul, colour, half, seconds in [
        *((Foul.KICKOFF, 0, 1, 0), (Foul.GAME_ON, 2, 1, 0)),
        *((Foul.KICKOFF, 1, 1, 40), (Foul.HALT, 2, 1, 40), (Foul.KICKOFF, 1, 1, 40), (Foul.GAME_ON, 2, 1, 40)),
    ]:
        assert calls.hear(Call(foul=foul, teamcolor=colour, gameHalf=half, timestamp=seconds), 0)
    calls.play_for(10)
    assert (calls.goals, calls.time_left, calls.playing) == ([1, 0], 550, True)
    calls.hear(Call(foul=Foul.KICKOFF, teamcolor=1, gameHalf=2), 0)
    assert (calls.goals, calls.time_left, calls.playing, calls.matches) == ([1, 0], 300, False, 0)
    calls.hear(Call(foul=Foul.KICKOFF, gameHalf=1), 0)
    assert (calls.goals, calls.time_left, calls.matches) == ([0, 0], 600, 1)


def test_a_late_call_does_not_start_play_but_a_late_halt_stops_it():
    calls = Calls(300, False, dropped := Counter())
    heard = [(Foul.STOP, 9), (Foul.STOP, 9), (Foul.GAME_ON, 8.5), (99, 9), (Foul.GAME_ON, math.nan)]
    assert [calls.hear(Call(foul=foul, timestamp=seconds), 0) for foul, seconds in heard] == [True] + [False] * 4
    assert not calls.playing and dropped == {"repeated": 1, "late": 1, "malformed": 2}
    calls.hear(Call(foul=Foul.GAME_ON, timestamp=9), 0)
    assert calls.hear(Call(foul=Foul.HALT, timestamp=8.5), 0) and not calls.playing


def after(*heard, half=FIRST_HALF):
    """Each is a call, its timestamp and its arrival."""
    calls = Calls(300, False, Counter())
    for foul, seconds, now in heard:
        calls.hear(Call(foul=foul, teamcolor=2, timestamp=seconds, gameHalf=half), now)
    return calls


@pytest.mark.parametrize(
    "heard",
    [
        [(ON, 10, 0), (HALT, 12, 2), (ON, 10, 2.1)],
        [(ON, 10, 0), (HALT, 10.5, 0.5), (ON, 10, 60)],
        [(ON, 10, 0), (HALT, 10, 0), (ON, 10, 60)],
        [(ON, 0, 0), (HALT, 40, 40), (ON, 0, 60)],
        [(ON, 0, 0), (HALT, 0, 5), (ON, 0, 5.1)],
        [(STOP, 10, 0), (HALT, 12, 2), (ON, 10, 5)],  # the original, overtaken
        [(STOP, 10, 0), (ON, 10, 1), (HALT, 15, 6), (STOP, 10, 9), (ON, 10, 9)],
        [(ON, 10, 0), (ON, 15, 5), (HALT, 12, 8), (ON, 15, 20)],  # a late halt does not turn the clock back
        [(ON, 10, 0), (Foul.FREE_BALL, 20, 10), (ON, 10, 12)],
    ],
)
def test_a_stale_game_on_starts_neither_play_nor_a_new_match(heard):
    calls = after(*heard)
    assert not calls.playing and calls.matches == 0


def test_a_fresh_call_ends_a_halt():
    halted = [(ON, 10, 0), (HALT, 12, 2), (ON, 10, 3)]
    assert after(*halted, (ON, 12, 3)).playing, "the referee's clock stands still in a halt"
    assert after((ON, 0, 0), (HALT, 0, 5), (ON, 0, 9), half=SHOOT_OUT).playing
    again = after((STOP, 0, -2), (ON, 0, -1), *halted, (STOP, 0, 9), (ON, 0, 9))
    assert again.playing and again.matches == 1
