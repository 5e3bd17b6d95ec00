"""Pushing, wheels, delay and variation."""

import copy
import math

import numpy as np
import pytest

import soccer
from soccer import Heading, Order, Spot
from soccer.matches.match import Match
from soccer.matches.replay import record
from soccer.matches.replay_file import load_replay, save_replay
from soccer.show import scene
from soccer.show.player import playable
from soccer.teams.references import entrant
from soccer.teams.rules.text.wording import sentence
from tests.helpers import Drill, arena, rule_set, tape, write

FAR = [(-35, 55)]
PUSHING = {"pushing": {}, "ball": (0, 0)}
EAST = Order({"change_dir"}, Heading("north", 90))


@pytest.mark.parametrize("wheels", [None, {}])
@pytest.mark.parametrize("start", [(0, -10), (15, 0), (0, 10), (-5, 25)])
def test_a_bot_gets_behind_the_ball_and_pushes_it_in(start, wheels):
    drill = Drill([start], FAR, wheels=wheels, **PUSHING)
    kinds = drill.play(250, ["intercept shoot"])
    assert kinds.index("possession") < kinds.index("shot") < kinds.index("goal")
    assert {event.side for event in drill.events if event.kind == "goal"} == {"home"}


def test_it_has_the_ball_only_from_behind_and_does_not_hold_it():
    assert Drill([(0, 3.2)], FAR, **PUSHING).ball.holder == -1
    drill = Drill([(0, -3.2)], FAR, **PUSHING)
    assert drill.readings(0)[0].ball.distance == 0 and drill.readings(0)[0].team_ball
    drill.bots[0].vy = -12
    drill.play(5)
    assert (drill.ball.holder, drill.ball.x, drill.ball.y) == (-1, 0, 0)


@pytest.mark.parametrize(("order", "bearing"), [("pass", 45), ("carry", 0), (EAST, 90)])
def test_each_action_pushes_its_own_way(order, bearing):
    behind = tuple(-3.3 * part(math.radians(bearing - 20)) for part in (math.sin, math.cos))
    drill = Drill([behind, (25, 25)], FAR, **PUSHING)
    drill.play(12, [order])
    assert math.hypot(drill.ball.x, drill.ball.y) > 1
    assert math.degrees(math.atan2(drill.ball.x, drill.ball.y)) == pytest.approx(bearing, abs=20)


def test_nobody_tackles_and_the_ball_is_never_kicked():
    frames = tape("rusher", "rusher", 1, soccer.load_arena("vmas"))
    assert np.hypot(frames["ball"]["vx"], frames["ball"]["vy"]).max() < 12.5
    assert not soccer.evaluate(["rusher"], ["rusher"], games=4, arena="vss-real", workers=1)["tackles"].any()


def test_a_ramp_rolls_the_ball_off_a_wall():
    drills = [Drill([(0, -50)], FAR, ball=(39, 0), pushing={"ramp": ramp}) for ramp in (0, 3)]
    for drill in drills:
        drill.play(20)
    assert drills[0].ball.x == 39 and drills[1].ball.x < 38


def test_wheels_turn_before_they_go_and_never_slide():
    drill = Drill([(-30, -20)], FAR, wheels={})
    drill.play(1, [EAST])
    bot = drill.bots[0]
    assert abs(bot.vx) < 1 and bot.left > 0 > bot.right
    for _ in range(30):
        drill.play(1, [EAST])
        assert abs(bot.vx * bot.heading_y - bot.vy * bot.heading_x) < 1e-6
        assert max(abs(bot.left), abs(bot.right)) <= 12 + 1e-9
    assert (bot.heading_x, bot.vx) == pytest.approx((1, 12), abs=0.05)


def test_wheels_reverse_rather_than_turn_round_and_stop_at_a_spot():
    drill = Drill([(0, -10)], FAR, wheels={})
    drill.play(60, [Order({"change_dir"}, spot=Spot(along=-0.3))])
    assert (drill.bots[0].heading_y, drill.bots[0].y, drill.bots[0].vy) == pytest.approx((1, -36, 0), abs=0.1)


@pytest.mark.parametrize("delay", [0.1, 0.3, 0.5])
def test_a_delay_puts_off_runs_and_kicks_by_that_long(delay):
    def history(**bots):
        runner, kicker = Drill([(0, -20)], FAR, bots=bots), Drill([(0, -3)], FAR, bots=bots)
        kicker.play(1)
        kicker.play(20, ["shoot"])
        places = [(runner.play(1, [EAST]), runner.bots[0].x)[1] for _ in range(20)]
        return places, next(event.tick for event in kicker.events if event.kind == "shot")

    (prompt, shot), (late, late_shot), ticks = history(), history(delay=delay), round(10 * delay)
    assert late == pytest.approx([0] * ticks + prompt[:-ticks]) and late_shot == shot + ticks


def test_a_delay_shorter_than_a_step_counts():
    drills = [Drill([(0, -20)], FAR, bots={"delay": delay, "acceleration": 1000}) for delay in (0, 0.03, 0.1)]
    assert [(drill.play(1, [EAST]), drill.bots[0].vx)[1] for drill in drills] == pytest.approx([12, 8.4, 0])


def test_a_bot_coasts_to_a_stop_sooner_with_drag():
    drills = [Drill([(-30, -20)], FAR, bots={"acceleration": 4, "drag": drag}) for drag in (None, 0.05)]
    for drill in drills:
        drill.bots[0].vx = 12
        drill.play(40)
    assert drills[1].bots[0].x < drills[0].bots[0].x - 5


def test_variation_is_drawn_from_the_seed_and_fills_its_range():
    speeds = []
    for seed in (0, *range(40)):
        drill = Drill([(-35, -20)], FAR, seed=seed, variation={"speed": (6, 12)})
        drill.play(10, [EAST])
        speeds.append(drill.bots[0].vx)
        assert speeds[-1] == pytest.approx(12 * drill.match.game.dynamics.pace[0], rel=1e-3)
    assert speeds[0] == speeds[1] and 6 <= min(speeds) < 7 and 11 < max(speeds) <= 12


@pytest.mark.parametrize(
    ("key", "value"),
    [
        *[("acceleration", 20), ("delay", 0.2), ("ball_drag", 0.05), ("ball_bounce", 0.2), ("ball_mass", 0.9)],
        *[("bot_bounce", 0.9), ("shot_speed", 60), ("pass_speed", 50)],
    ],
)
def test_each_varied_value_reaches_the_match(key, value):
    plain, varied = (arena(variation=ranges) for ranges in ({}, {key: (value, value)}))
    pairs = ([tape("passer", "rusher", seed, pitch)["ball"] for pitch in (plain, varied)] for seed in range(5))
    assert not all(np.array_equal(*pair) for pair in pairs)


@pytest.mark.parametrize("name", ["vmas", "vss-real", "futsal"])
def test_a_reused_or_copied_pitch_plays_like_a_fresh_one(name):
    match, teams = Match(soccer.load_arena(name)), (entrant("pusher"), entrant("rusher"))
    match.record(*teams, 0)
    fresh = tape("pusher", "rusher", 1, match.arena)
    match.start([match.player(team, side) for side, team in enumerate(teams)], 1)
    for tick in range(200):
        match = copy.deepcopy(match) if tick == 100 else match
        match.decide()
        match.advance()
    assert (match.play.ball.x, match.play.bots[2].y) == (fresh["ball"]["x"][200], fresh["bots"]["y"][200, 2])


def test_replays_and_pictures_show_the_heading():
    played = record(Match(soccer.load_arena("vss-real")), entrant("pusher"), entrant("rusher"), 0)
    save_replay(played, path := write("match.replay", ""))
    replay = load_replay(path)
    assert np.array_equal(replay.headings, played.headings) and len(np.unique(replay.headings)) > 300
    assert playable(replay)["headings"][0] == [0, 0, 0, 180, 180, 180]
    stage = scene.Stage(replay.arena, 800, 600)
    x, y = stage.at(*replay.bots[50, 0])
    nose = [shape for shape in scene.players(stage, replay, 50) if isinstance(shape, scene.Line)][2]
    assert math.degrees(math.atan2(nose.y2 - y, nose.x2 - x)) % 360 == pytest.approx(replay.headings[50, 0])


def test_sentences_promise_nothing_that_a_pusher_cannot_do():
    rule = rule_set({"actions": ["shoot", "change_dir", "intercept", "charge"]}).genome().rules[0]
    assert sentence(rule, 50, soccer.load_arena("vmas")) == "Shoot if it has the ball; if not, go for the ball."


def test_pusher_is_a_default_opponent_where_bots_push():
    run = soccer.evolve({"population": 2, "arena": "vmas"}, out="run", generations=1, workers=1, report=False)
    assert run.champion.to_dict()["origin"]["settings"]["against"][-2:] == ["switcher", "pusher"]
