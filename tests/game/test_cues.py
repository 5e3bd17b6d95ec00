"""Cues, the open pass, spots and the keys of futsal, on set pieces."""

import numpy as np
import pytest

import soccer
from soccer import Order, Spot
from soccer.game.senses import CUES
from soccer.matches.match import Match
from soccer.teams.references import entrant
from tests.helpers import Drill, arena, tape

FAR = (-35, -55)


def cue(drill, name, side=0):
    return [getattr(reading, name) for reading in drill.readings(side)]


def holding(home, away, **tables):
    """The first home bot has the ball."""
    drill = Drill(home, away, ball=(home[0][0], home[0][1] + 3), **tables)
    assert drill.play(1) == ["possession"]
    return drill


def test_who_is_nearest_and_furthest_back():
    drill = Drill([(0, -10), (20, -30), (0, 14)], [(-12, 0), (0, 40)])
    assert (cue(drill, "nearest_to_ball"), cue(drill, "nearest_to_ball", 1)) == ([True, False, False], [True, False])
    assert cue(drill, "nearer_than_opponents") == [True, False, False]
    assert cue(drill, "nearer_than_opponents", 1) == [False, False]
    assert (cue(drill, "furthest_back"), cue(drill, "furthest_back", 1)) == ([False, True, False], [False, True])


@pytest.mark.parametrize(
    ("away", "blocks", "is_open"),
    [
        ([FAR], [], True),
        ([(0, 57)], [], True),
        ([(0, 38)], [], False),
        ([(0, 57), (9, 56)], [], False),
        ([FAR], [{"x": 0, "y": 45, "width": 20, "length": 2}], False),
    ],
)
def test_a_shot_needs_two_open_lines_and_the_ball(away, blocks, is_open):
    assert cue(holding([(0, 30), (-30, 40)], away, blocks=blocks), "shot_open") == [is_open, False]


@pytest.mark.parametrize(
    ("others", "away", "is_open", "receiver"),
    [
        ([(10, 0), (-20, 30), (0, 55)], [FAR], True, 2),
        ([(10, 0), (-20, 30)], [(-10, 15)], True, 1),
        ([(30, 20), (0, -9)], [(15, 10)], False, 2),
        ([(30, 20), (6, 0)], [(15, 10)], False, 2),
    ],
    ids=["furthest forward in range", "the lane is closed", "too far behind", "too near"],
)
def test_an_open_pass_finds_its_friend_or_else_the_nearest(others, away, is_open, receiver):
    drill = holding([(0, 0), *others], away)
    assert cue(drill, "pass_open")[0] is is_open and drill.ball.open_friend == (receiver if is_open else -1)
    assert drill.play(1, [Order({"pass"}, pass_to="open")])[1] == "pass"
    drill.play(8)
    assert drill.ball.holder == receiver


def test_without_the_ball_a_pass_is_open_if_the_line_from_the_ball_is():
    assert cue(Drill([(0, -20), (20, 0)], [(10, 2)]), "pass_open") == [True, False]


@pytest.mark.parametrize(("length", "width"), [(120, 80), (200, 100)])
def test_both_sides_stand_exactly_on_a_spot_of_any_pitch(length, width):
    drill = Drill(
        [(0, -20)], [(0, 30)], (-20, 10), pitch={"length": length, "width": width}, match={"stuck_seconds": 60}
    )
    order = Order({"change_dir"}, spot=Spot(along=-0.3, across=0.1, follow_along=0.5, follow_across=0.25))
    drill.play(80, [order], [order])
    home, away = ((bot.x, bot.y) for bot in drill.bots[:2])
    assert home == pytest.approx((0.1 * width - 5, -0.3 * length + 5), abs=0.05)
    assert away == pytest.approx((-0.1 * width - 5, 0.3 * length + 5), abs=0.05)


def test_noise_reaches_every_cue_and_the_spot():
    noise = {"distance": 0.1, "direction": 8, "net_distance": 0.2, "net_direction": 8}
    lone = Drill([(0, -20), (21, 0), (-25, -21)], [(-20.5, 0), (4, -10)], noise=noise, match={"stuck_seconds": 60})
    shooter, seen = (
        holding([(0, 30)], [(3, 42)], noise=noise, match={"stuck_seconds": 60}),
        {name: set() for name in CUES[:5]},
    )
    near = Drill([(0, -20)], [(20.5, 0)], noise=noise, match={"stuck_seconds": 60})
    for _ in range(80):
        for name in seen:
            drill = {"shot_open": shooter, "nearer_than_opponents": near}.get(name, lone)
            drill.play(1)
            seen[name].add(cue(drill, name)[0])
    assert seen == {name: {True, False} for name in CUES[:5]}
    near.play(40, [Order({"change_dir"}, spot=Spot(along=-0.2))])
    assert 0.1 < abs(near.bots[0].x) + abs(near.bots[0].y + 24) < 15


@pytest.mark.parametrize("name", ["noisy", "futsal"])
def test_a_match_is_the_same_whichever_cues_are_computed(name):
    match, teams = Match(soccer.load_arena(name)), (entrant("diamond"), entrant("passer"))
    match.run([match.player(team, side) for side, team in enumerate(teams)], 3)
    assert np.array_equal(match.play.bots["x"], tape(*teams, 3, match.arena)["bots"]["x"][-1])


@pytest.mark.parametrize(
    ("keeper", "role", "y", "saved"),
    [(True, 0, 55, True), (False, 0, 55, False), (True, 1, 55, False), (True, 0, 35, False)],
)
def test_only_the_keeper_in_its_area_reaches_further(keeper, role, y, saved):
    away = [(4.5, y), FAR][:: 1 - 2 * role]
    drill = holding([(0, 20)], away, **({"keeper": {"area": 20, "reach": 5}} if keeper else {}))
    drill.play(1, ["shoot"])
    assert ("save" in (events := drill.play(15)), "goal" in events) == (saved, not saved)


def test_the_side_that_conceded_kicks_off_with_its_front_bot():
    for home, away, taker in (("diamond", "idle", 9), ("idle", "diamond", 4)):
        frames = tape(home, away, pitch=soccer.load_arena("futsal"))
        after_goals = np.flatnonzero(np.diff(frames["goals"].sum(axis=1)[:-1])) + 2
        assert frames["ball"]["holder"][0] == -1 and set(frames["ball"]["holder"][after_goals]) == {taker}
    with pytest.raises(ValueError, match="at least bots"):
        arena(keeper={"reach": 3})
