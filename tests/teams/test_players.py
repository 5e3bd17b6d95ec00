import random

import numpy as np
import pytest

import soccer
from soccer import Order, SoccerError
from tests.helpers import write


class Wrapped:
    """A stored team, driven bot by bot from Python."""

    def __init__(self, name):
        self.team = soccer.load_team(name)

    def start(self, info):
        return self.team.start(info)

    def decide(self, reading):
        raise AssertionError("start() returns the one that decides")


@pytest.mark.parametrize("name", ["passer", "switcher", "random", "neural", "adaptive", "table", "planner"])
@pytest.mark.parametrize("arena", ["noisy", "five"])
def test_python_and_the_compiled_loop_play_the_same_match(name, arena):
    games = {"games": 2, "arena": arena, "seed": 5}
    assert soccer.play(Wrapped(name), "rusher", **games) == soccer.play(name, "rusher", **games)


def test_what_a_python_team_is_told():
    infos, roles, events = [], [], []

    class Spy:
        def start(self, info):
            infos.append(info)
            return self

        def decide(self, reading):
            roles.append(reading.role)
            return Order(())

        def observe(self, called):
            events.extend(called)

    result = soccer.play(Spy(), "rusher", games=2)
    assert [(info.side, info.team_size, info.arena.name) for info in infos] == [
        (s, 3, "standard") for s in ("home", "away")
    ]
    assert roles == [0, 1, 2] * 1200
    assert (events[0].kind, events[-1].kind) == ("kick_off", "full_time")
    assert sum(event.kind == "goal" for event in events) == result.goals_for + result.goals_against > 0


class Counting:
    def __init__(self):
        self.calls = 0

    def decide(self, reading):
        self.calls += 1
        assert self.calls <= 1800
        return Order({"shoot", "intercept"})


def test_a_team_without_start_is_copied_and_global_chance_is_untouched():
    team, before = Counting(), (random.getstate(), np.random.get_state()[1].tolist())
    assert soccer.play(team, team, games=2).games == 2
    assert team.calls == 0
    assert before == (random.getstate(), np.random.get_state()[1].tolist())


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("return 1 / 0", r"team 'Bad', tick 0: decide\(\) raised ZeroDivisionError.*bad.py, line 4"),
        ("return 'shoot'", "returned 'shoot'; return an Order"),
        ("return Order({'fly'})", "unknown action 'fly'"),
        ("return Order({'shoot'}, power=float('nan'))", "power lies between"),
        ("return (", "SyntaxError"),
    ],
)
def test_a_failing_team_is_named(body, told):
    write("bad.py", f"from soccer import Order\nclass Bad:\n    def decide(self, reading):\n        {body}\n")
    with pytest.raises(SoccerError, match=told):
        soccer.play("bad.py:Bad", "idle", games=1)


@pytest.mark.parametrize(
    ("team", "told"), [(Counting, "instance"), (3, "not a team"), ("paser", "no such file"), (".", "no champion")]
)
def test_what_is_not_a_team(team, told):
    with pytest.raises(SoccerError, match=told):
        soccer.play(team, "idle")
