"""Square bots, and the set pieces of IEEE Very Small Size."""

import itertools
import math

import numpy as np
import pytest

import soccer
from soccer import Heading, Order, Spot
from soccer.formats.errors import SoccerError
from soccer.game.set_pieces import CALLS, set_piece
from tests.helpers import Drill, write

VSS = soccer.load_arena("vss-real")
FAR = [(-40, 0), (-40, 10), (-40, 20)]
NORTH, EAST = (Order({"change_dir"}, Heading("north", turn)) for turn in (0, 90))


def drill(home, away=FAR, square=True, ball=(0, 0)):
    tables = {name: VSS.to_dict()[name] for name in ("pitch", "bots", "pushing", "wheels", "set_pieces", "match")}
    made = Drill(home, away, ball, **tables | {"wheels": tables["wheels"] | {"square": square}})
    assert made.match.game.params.square == square
    return made


def test_a_flat_face_sends_the_ball_straight_on_where_a_round_one_deflects_it():
    def bearing(square):
        pushed = drill([(2, -15)], square=square)
        pushed.bots[0].vy = 90
        pushed.play(2, [NORTH])
        assert pushed.ball.y > 1
        return math.degrees(math.atan2(pushed.ball.x, pushed.ball.y))

    assert abs(bearing(True)) < 3 and bearing(False) < -15


def test_a_spin_frees_a_ball_from_the_wall_and_sends_it_up_the_pitch():
    pinned = drill([(47.4, 0)], ball=(50.9, 0))
    pinned.bots[0].heading_x, pinned.bots[0].heading_y = 1, 0
    pinned.play(1, ["intercept shoot"])
    assert pinned.bots[0].left == -pinned.bots[0].right != 0
    pinned.play(4)
    assert pinned.ball.y > 10


def test_a_bot_that_is_stuck_on_a_wall_backs_off():
    stuck, places = drill([(45, -20)]), []
    for _ in range(15):
        stuck.play(1, [EAST])
        places.append(stuck.bots[0].x)
    arrival = next(tick for tick, x in enumerate(places) if x > 48.5)
    assert min(places[arrival:]) < 47 and max(places) < 50


def test_a_bot_swerves_round_another():
    passing = drill([(20, -30)], [(20.5, -5)])
    passing.play(10, [NORTH])
    assert passing.bots[0].y > 20 and math.dist((passing.bots[1].x, passing.bots[1].y), (20.5, -5)) < 1


def test_only_the_keeper_enters_its_own_goal_area():
    running = drill([(-10, -30), (10, -30)])
    running.play(20, [Order({"change_dir"}, spot=Spot(along=-0.47, across=across)) for across in (-0.1, 0.1)])
    assert running.bots[0].y < -54 and -45 < running.bots[1].y < -40


@pytest.mark.parametrize(
    ("home", "away", "ticks", "call", "ball"),
    [
        ([(-10, -54), (0, -54)], FAR, 1, ("penalty", "away"), (0, -30)),
        ([(-10, -54), (0, 0)], [(0, -54), (-20, -54)], 1, ("goal_kick", "home"), (28, -48)),
        ([(-10, -54), (0, 0)], FAR, 101, ("penalty", "away"), (0, -30)),
    ],
)
def test_a_crowded_goal_area_or_a_ball_stuck_in_it_is_a_foul(home, away, ticks, call, ball):
    crowded = drill(home, away, ball=(20, -54))
    crowded.play(ticks)
    assert [(event.kind, event.side) for event in crowded.events][:1] == [call]
    assert (crowded.ball.x, crowded.ball.y) == ball


def test_a_crowd_without_the_ball_is_no_foul():
    assert drill([(-10, -54), (0, -54)], [(10, -54), (20, -54)]).play(20) == []


@pytest.mark.parametrize(("x", "y"), [(-1, -1), (-1, 1), (1, -1), (1, 1)])
def test_a_stuck_ball_is_a_free_ball_in_its_quarter_with_a_bot_on_each_side(x, y):
    stuck = drill([(0, -55), (0, -10)], [(0, 55), (0, 10)], ball=(45 * x, 40 * y))
    assert stuck.play(95) == []
    assert next(filter(None, (stuck.play(1) for _ in range(7))), None) == ["drop_ball"]  # stop before the bots move
    assert (stuck.ball.x, stuck.ball.y) == (32 * x, 30 * y)
    contest = [(bot.x - stuck.ball.x, bot.y - stuck.ball.y) for bot in (stuck.bots[1], stuck.bots[3])]
    assert np.array(contest) == pytest.approx(np.array([(0, -16), (0, 16)]), abs=0.7)


@pytest.mark.parametrize("ours", [True, False])
@pytest.mark.parametrize("kind", CALLS)
def test_both_sides_agree_on_the_ball_and_no_two_bots_overlap(kind, ours):
    home, away = set_piece(VSS, kind, ours, 0), set_piece(VSS, kind, not ours, 1)
    assert home.ball == (away.ball[0], -away.ball[1])
    spots = [*home.spots, *((x, -y) for x, y in away.spots)]
    assert min(itertools.starmap(math.dist, itertools.combinations(spots, 2))) > 2 * VSS.bots.radius
    assert min(math.dist(spot, home.ball) for spot in spots) > VSS.bots.radius + VSS.ball.radius


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[wheels]\nsquare = true", r"wheels\.square.*add \[pushing\]"),
        ("[set_pieces]\ngoal_area = [500, 10]", r"set_pieces\.goal_area.*width at most"),
        ("[set_pieces]\nmark = [20, 58]", r"set_pieces\.mark.*off the pitch"),
    ],
)
def test_an_arena_that_cannot_hold_them_is_refused(text, message):
    with pytest.raises(SoccerError, match=message):
        soccer.load_arena(write("mine.toml", text))


def test_neither_side_has_the_last_word_in_scrums():
    """With the home side's contacts always met first, it scored 0.45."""
    result = soccer.play("rusher", "rusher", arena=VSS, games=2000, swap=False, physics="fast", workers=1)
    assert result.score == pytest.approx(0.5, abs=0.025)
