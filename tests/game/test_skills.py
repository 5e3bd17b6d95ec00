"""Each weight does what its sentence says."""

import math

import pytest

from soccer import Dribble, Order, Passing, Spot
from tests.helpers import Drill


def holding(home, away):
    drill = Drill(home, away, (home[0][0], home[0][1] + 3))
    drill.play(1)
    assert drill.ball.holder == 0
    return drill


@pytest.mark.parametrize("keeper", [-3, 3])
def test_an_aimed_shot_goes_for_the_open_corner(keeper):
    for aim, outcome in (("anywhere", "save"), ("open", "goal")):
        assert outcome in holding([(0, 30)], [(keeper, 56)]).play(14, [Order({"shoot"}, aim=aim)])


@pytest.mark.parametrize(("weights", "friend"), [({"forward": 1}, 1), ({"safe": 1}, 2), ({"space": 1}, 3)])
def test_a_pass_goes_to_the_friend_that_its_weights_prefer(weights, friend):
    drill = holding([(0, 0), (0, 30), (-15, 0), (0, -45)], [(7, 22), (-27, 0), (7, -15)])
    drill.play(1, [Order({"pass"}, pass_to="best", passing=Passing(**weights))])
    assert drill.ball.receiver == friend or drill.ball.holder == friend


@pytest.mark.parametrize(("picky", "ahead", "passes"), [(0, -20, 1), (1, -20, 0), (1, 20, 1), (2, 20, 0), (2, 45, 1)])
def test_a_pass_that_is_not_worth_it_leaves_the_dribble(picky, ahead, passes):
    drill = holding([(0, 0), (12, ahead)], [(-30, 40)])
    order = Order({"pass", "carry"}, pass_to="best", passing=Passing(forward=1, picky=picky))
    assert drill.play(3, [order]).count("pass") == passes and (drill.bots[0].y > 0.5) != passes


@pytest.mark.parametrize(("weight", "way"), [("avoid", -1), ("sidestep", -1), ("wide", 1), ("inside", -1)])
def test_each_step_of_a_dribble_bends_it_further(weight, way):
    ends = []
    for step in range(5):
        drill = holding([(20, -20)], [(26, -5)])
        drill.play(3, [Order({"carry"}, dribble=Dribble(**{weight: step}))])
        ends.append(way * drill.bots[0].x)
    assert ends == sorted(set(ends))


def stands(**spot):
    drill = Drill([(-10, -20)], [(20, -20)], (20, 20), match={"stuck_seconds": 60})
    drill.play(50, [Order({"change_dir"}, spot=Spot(**spot))])
    return drill.bots[0].x, drill.bots[0].y


def test_pulls_move_a_spot_by_quarters():
    goal_side, covering = (20 - 5 / 5**0.5, -20 - 10 / 5**0.5), (60 / 17**0.5, 240 / 17**0.5 - 60)
    for pull, target in (("mark", goal_side), ("block", (20, -14)), ("cover", covering)):
        for step in (2, 4):
            assert math.dist(stands(**{pull: step}), [part * step / 4 for part in target]) < 0.5, (pull, step)


def test_space_steps_out_of_an_opponents_shadow():
    asides = [20 - stands(along=-0.3, across=0.2, space=step)[0] for step in range(3)]
    assert asides[0] == pytest.approx(4, abs=0.5) and asides[0] + 1 < asides[1] < asides[2] - 1


@pytest.mark.parametrize("pass_to", ["best", "open"])
def test_a_friend_who_has_just_kicked_is_not_passed_back_to(pass_to):
    """It cannot take the ball yet, and the rebound used to roll into the net."""
    drill = holding([(12, -50), (0, -50), (-25, -50)], [(0, 40)])
    assert "pass_completed" in drill.play(3, ["pass"]) and drill.ball.holder == 1
    drill.play(1, ["", Order({"pass"}, pass_to=pass_to)])
    assert drill.ball.receiver == 2


@pytest.mark.parametrize(("x", "keeper", "passes"), [(0, None, 0), (30, None, 1), (0, {"area": 20}, 1)])
def test_a_weighed_pass_that_could_roll_into_its_own_net_is_only_for_a_keeper(x, keeper, passes):
    drill = Drill([(x, -48), (0, -25)], [(0, 40)], (0, -22), keeper=keeper)
    assert drill.play(3, ["", Order({"pass"}, pass_to="best")]).count("pass") == passes
