"""The keeper's dive and area, the shot clock and mirroring."""

import numpy as np
import pytest

import soccer
from soccer import Heading, Order, Spot
from soccer.matches.match import Match
from soccer.matches.replay import record
from soccer.teams.references import entrant
from tests.helpers import Drill


def test_the_chance_of_a_save_falls_with_the_keepers_distance_from_the_shot():
    def saved(aside, seed):
        drill = Drill([(0, 30)], [(aside, 54)], (0, 33), seed, keeper={"area": 30, "dive": [5, 15]})
        drill.play(1)
        kinds = drill.play(20, ["shoot"])
        return next(kind for kind in kinds if kind in ("save", "goal")) == "save"

    shares = [np.mean([saved(aside, seed) for seed in range(40)]) for aside in (4, 7.5, 12.5, 16)]
    assert shares[0] == 1 and shares[3] == 0 and shares[1:3] == pytest.approx([0.75, 0.25], abs=0.2)


def test_attackers_reach_the_edge_of_the_area_and_only_defenders_enter():
    replay = record(Match(soccer.load_arena("futsal")), entrant("scholar"), entrant("chaser"), 0)
    for side in (0, 1):
        across, along = replay.own_places(side).T
        theirs, ours = (np.hypot(np.maximum(abs(across) - 20, 0), along - end).min() for end in (70, -70))
        assert theirs > 9.99 and (side or ours < 9)
    drill = Drill([(5, 30)], [(-30, 0)], keeper={"keep_out": 10})
    drill.play(30, [Order({"change_dir"}, Heading("north"))])
    assert drill.bots[0].y == pytest.approx(50, abs=0.01)


def test_the_shot_clock_gives_the_ball_to_the_nearest_rival():
    drill = Drill([(0, -3)], [(30, 40), (-20, 0)], match={"shot_clock": 2, "stuck_seconds": 1})
    assert drill.play(19) == ["possession"]
    drill.play(4)
    assert [(event.kind, event.side, event.role) for event in drill.events[1:]] == [("shot_clock", "away", 1)]
    assert drill.ball.holder == 2 and drill.ball.kept < 4


@pytest.mark.parametrize(("power", "restarts"), [(1, True), (0.1, False)])
def test_only_a_shot_that_could_reach_the_net_restarts_the_count(power, restarts):
    drill = Drill([(0, 7)], [(30, -40)], (0, 10), match={"shot_clock": 9})
    drill.play(10)
    assert "shot" in drill.play(12, [Order({"shoot"}, power=power)])
    assert (drill.ball.kept < 12) == restarts


def test_a_mirrored_side_senses_and_plays_the_mirror_image():
    def drill(flip, mirrored):
        spots = [(10 * flip, -30), (-25 * flip, -10)], [(20 * flip, 20)], (15 * flip, 5)
        drills = (Drill(*spots, seed, mirror=True) for seed in range(40))
        made = next(one for one in drills if one.match.play.kick_off.mirrored == mirrored)
        spot = Spot(across=0.2, follow_across=0.5, mark=1, space=2)
        made.play(12, [Order({"change_dir"}, Heading("ball", 90)), Order({"change_dir"}, spot=spot)])
        return made

    plain, swapped = drill(1, 0), drill(-1, 1)
    assert plain.readings(0) == swapped.readings(0) and plain.readings(1) != swapped.readings(1)
    for one, other in zip(plain.bots[:2], swapped.bots[:2], strict=True):
        assert (one.x, one.y) == pytest.approx((-other.x, other.y), abs=0.01)


def test_each_side_draws_its_own_mirror_and_only_where_the_arena_says():
    def drawn(arena):
        match = Match(soccer.load_arena(arena))
        for seed in range(40):
            match.start([None, None], seed)
            yield int(match.play.kick_off.mirrored)

    assert set(drawn("futsal")) == {0, 1, 2, 3} and set(drawn("five")) == {0}


def test_the_gauges_follow_the_match():
    drill = Drill([(0, 37)], [(30, -40)], (-1, 40), match={"seconds": 20})
    home, away = drill.readings(0)[0], drill.readings(1)[0]
    assert (home.ball_along, home.ball_across, away.ball_along, away.ball_across) == (33, -1, -33, 1)
    drill.play(31)
    home = drill.readings(0)[0]
    assert (home.kick_off, home.time_left, home.lead) == (False, 17, 0) and home.shot_gap > 0
    assert "goal" in drill.play(15, ["shoot"])
    home, away = drill.readings(0)[0], drill.readings(1)[0]
    assert (home.kick_off, home.lead, away.lead, away.shot_gap) == (True, 1, -1, 0)


def test_the_gauges_of_their_defence_and_the_shot_clock():
    drill = Drill([(0, 7), (0, -30)], [(20, 54), (20, 24), (20, -12)], (0, 10), match={"shot_clock": 9})
    drill.play(21)
    home, away = drill.readings(0)[1], drill.readings(1)[0]
    assert (home.their_line, home.opponents_back, away.their_line, away.opponents_back) == (30, 2, 56, 2)
    assert home.shot_clock == away.shot_clock == 7 and Drill([(0, 0)], [(9, 9)], (5, 5)).readings(0)[0].shot_clock == 99
