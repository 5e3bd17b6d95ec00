"""The rules of play, on set pieces."""

import math
from random import Random

import numpy as np
import pytest

import soccer
from soccer import Heading, Obstacle, Order
from soccer.game.arena import side_sizes
from soccer.matches.match import Match
from tests.helpers import Drill, arena, tape


def test_readings_in_both_frames():
    drill = Drill([(0, -30), (30, -30)], [(10, -20)], ball=(-3, -26))
    assert drill.readings(0)[0] == soccer.Reading(
        team_ball=False, ball_free=True, role=0, opponent=(14, 45), friend=(30, 90), wall=(0, 0),
        net=(90, 0), own_net=(30, 180), ball=(5, 323), nearest_to_ball=True, nearer_than_opponents=True,
        furthest_back=True, shot_open=False, pass_open=True,
        kick_off=True, lead=0, time_left=60, ball_along=-22, ball_across=-4, shot_gap=0,
        shot_clock=99, their_line=67, opponents_back=1,
    )  # fmt: skip
    assert drill.readings(0)[1].wall == Obstacle(10, 90)
    away = drill.readings(1)[0]
    assert (away.opponent, away.friend, away.net) == ((14, 45), (0, 0), (41, 14))


def test_a_state_turned_round_gives_the_other_side_the_same_readings():
    rng = Random(0)
    for _ in range(40):
        spots = [(rng.choice((0, rng.uniform(-37, 37))), y + rng.uniform(-5, 5)) for y in range(-50, 60, 20)]
        ball = rng.uniform(-30, 30), rng.uniform(-50, 50)
        rng.shuffle(spots)
        turned = [(-x, -y) for x, y in spots]
        wide = {"sensors": {"wall_range": 50}}
        one, other = (
            Drill(spots[:3], spots[3:], ball, **wide),
            Drill(turned[3:], turned[:3], (-ball[0], -ball[1]), **wide),
        )
        assert (one.readings(0), one.readings(1)) == (other.readings(1), other.readings(0))


def test_a_shot_winds_up_and_scores():
    drill = Drill([(0, 20)], [(30, -40)], ball=(0, 23))
    assert drill.play(1) == ["possession"]
    assert drill.readings(0)[0].ball == (0, 0)
    drill.play(1, ["shoot"])
    assert "shot" not in drill.play(6)
    assert drill.play(1)[-1] == "shot"
    assert drill.play(8)[2:] == ["goal", "kick_off", "possession"]
    assert drill.match.goals == (1, 0)


def test_a_pass_reaches_the_friend_and_the_passer_moves_off():
    drill = Drill([(0, 0), (20, 20)], [(30, -40)], ball=(0, 3))
    drill.play(1)
    drill.play(1, [Order({"pass", "change_dir"}, Heading("north", 270))])
    assert drill.bots[0].vx < 0
    assert drill.play(6)[1:] == ["pass", "pass_completed"]
    assert drill.ball.holder == 1


def test_a_ball_can_be_carried_in_but_not_into_the_own_net():
    forward, back = Drill([(0, 45)], [(30, -40)], ball=(0, 48)), Drill([(0, -45)], [(30, 40)], ball=(0, -48))
    assert "goal" in forward.play(25, ["carry"])
    assert "goal" not in back.play(25, [Order({"change_dir"}, Heading("own_net"))])


@pytest.mark.parametrize(("order", "chance"), [("charge", 0.5), ("", 0.16)])
def test_one_tackle_a_decision_however_many_crowd_round(order, chance):
    drill, won = Drill([(0, 0)], [(4.5, 0), (-4.6, 0), (0, -4.7)], ball=(0, 2)), 0
    for seed in range(500):
        drill.match.start([None, None], seed)
        drill.play(1)
        drill.play(1, [""], [order] * 3)
        won += drill.ball.holder == 1
    assert won / 500 == pytest.approx(chance, abs=0.06)


def test_a_dead_heat_favours_neither_side():
    drill, home = Drill([(0, -3)], [(0, 3)]), 0
    for seed in range(400):
        drill.match.start([None, None], seed)
        drill.play(1)
        home += drill.ball.holder == 0
    assert home / 400 == pytest.approx(0.5, abs=0.07)


def test_a_stuck_ball_is_dropped():
    drill = Drill([(0, -30)], [(0, 30)])
    assert drill.play(49) == []
    assert drill.play(1) == ["drop_ball"]


@pytest.mark.parametrize("speed", [110, 3000])
@pytest.mark.parametrize("obstacle", ["bot", "recovering bot", "block"])
def test_a_fast_ball_passes_through_nothing(speed, obstacle):
    for y in np.linspace(8, 30, 23):
        blocks = [{"x": 0, "y": y, "width": 10, "length": 0.1}] * (obstacle == "block")
        drill = Drill([(30, -40)], [(-30, 40) if blocks else (0.3, y)], kicks={"shot_speed": speed}, blocks=blocks)
        drill.ball.vy, drill.bots[1].recovering = speed, 99 * (obstacle == "recovering bot")
        for _ in range(5):
            drill.play(1)
            if drill.ball.vy <= 0:
                break
        assert drill.ball.y < y and drill.ball.vy <= 0


def test_impossible_actions_are_dropped_and_headings_snap():
    drill = Drill([(0, -20)], [(35, 55)], ball=(17, 0))
    drill.play(6, [Order({"shoot", "charge", "change_dir"}, Heading("ball", 90))])
    assert math.degrees(math.atan2(drill.bots[0].vx, drill.bots[0].vy)) == pytest.approx(135, abs=1)


@pytest.mark.parametrize("name", ["standard", "five", "eleven", "ssl"])
def test_roles_stand_in_order_at_every_kick_off(name):
    pitch = soccer.load_arena(name)
    frames, size = tape("rusher", "idle", pitch=pitch), side_sizes(pitch)[0]
    starts = frames[(frames["log"]["count"] > 0) & (frames["log"]["events"]["kind"][:, 0] == 0)]
    assert len(starts) > 1
    assert (np.diff(starts["bots"]["y"][:, :size]) > 0).all()
    assert (np.diff(starts["bots"]["y"][:, size : 2 * size]) < 0).all()
    assert not (starts["sides"]["readings"]["truths"] & 1).any()


def test_net_noise_has_its_own_setting():
    seen = [Drill([(0, -30)], [(10, -20)], seed=seed, noise={"net_direction": 10}).readings(0)[0] for seed in range(8)]
    assert {reading.opponent for reading in seen} == {(14, 45)}
    assert len({reading.net for reading in seen}) > 4


def test_the_game_is_fair_and_teamwork_pays():
    assert soccer.play("passer", "passer", games=1000, swap=False, workers=1).score == pytest.approx(0.5, abs=0.05)
    for team in ("positional", "passer"):
        assert min(soccer.play(team, swarm).score for swarm in ("rusher", "chaser")) > 0.6


def test_no_bot_starts_in_a_block_on_the_other_wing():
    match = Match(arena(blocks=[{"x": 12, "y": -31.5, "width": 14, "length": 14}]))
    for seed in range(20):
        match.start([None, None], seed)
        assert match.play.bots[1].x < 0
