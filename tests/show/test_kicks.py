"""Facing, passes and shots, in the scene and in the player."""

import math
from dataclasses import replace

import numpy as np
import pytest

from soccer.game.arena import load_arena
from soccer.matches.match import Match
from soccer.matches.replay import record
from soccer.show import pages, scene
from soccer.show.colours import TEAM_COLOURS
from soccer.show.moments import Shot
from soccer.show.player import playable
from soccer.show.shapes import Ring, Text, Triangle
from soccer.teams.references import entrant
from tests.helpers import write

STAGE = scene.Stage(load_arena("futsal"), 960, scene.picture_height(load_arena("futsal"), 960))


@pytest.fixture(scope="module")
def replay():
    return record(Match(STAGE.arena, "fast"), entrant("scholar"), entrant("diamond"), 1)


def drawn(replay, time, kind):
    return [shape for shape in scene.action(STAGE, replay, Shot(time)) if isinstance(shape, kind)]


def long_pass(replay):
    return next(kick for kick in replay.kicks if kick.event.kind == "pass" and kick.end > kick.event.tick + 2)


def test_a_bot_faces_the_way_that_it_runs_or_else_the_ball(replay):
    bots = np.zeros_like(replay.bots)
    bots[:, 0, 0], bots[:, 1, 1] = np.arange(len(bots)), -np.arange(len(bots))
    staged = replace(replay, bots=bots, ball=np.full_like(replay.ball, 50), events=replay.events[:1])
    tips = [nose.corners[1] for nose in drawn(staged, 5, Triangle)]
    ways = [np.subtract(tips[bot], STAGE.at(*bots[5, bot])) for bot in range(3)]
    assert [math.degrees(math.atan2(y, x)) % 360 for x, y in ways] == pytest.approx([90, 180, 45], abs=20)


def test_a_pass_rings_its_receiver_and_a_shot_gives_its_chance_if_it_has_one(replay):
    kick = long_pass(replay)
    (ring,) = (ring for ring in drawn(replay, kick.event.tick, Ring) if ring.colour in TEAM_COLOURS)
    assert ring[2:4] == pytest.approx(STAGE.at(*replay.bots[kick.event.tick, kick.receiver]))
    shot = next(kick for kick in replay.kicks if kick.chance > 0)
    assert f"{shot.chance}% chance" in [text.text for text in drawn(replay, shot.end, Text)]
    unknown = replace(replay, chance=np.full_like(replay.chance, -1))
    assert not any("%" in text.text for text in drawn(unknown, shot.end, Text))


def test_the_player_draws_the_same(replay, open_page):
    page = open_page(write("a.html", pages.macro("player.html", "player", playable(replay))))
    page.evaluate("""() => {
        for (const name of ["fillText", "arc", "lineTo"]) {
            const real = CanvasRenderingContext2D.prototype[name];
            CanvasRenderingContext2D.prototype[name] = function (...given) {
                window.calls?.[name].push(given);
                real.apply(this, given);
            };
        }
    }""")
    for tick in (long_pass(replay).event.tick, next(kick.end for kick in replay.kicks if kick.chance > 0)):
        page.evaluate("window.calls = {fillText: [], arc: [], lineTo: []}")
        page.get_by_label("Time").fill(str(tick))
        calls = page.evaluate("calls")
        said = {text.text for text in drawn(replay, tick, Text) if "%" in text.text}
        assert {call[0] for call in calls["fillText"] if "%" in call[0]} == said
        for ring in (ring for ring in drawn(replay, tick, Ring) if ring.colour in TEAM_COLOURS):
            assert min(math.dist(ring[2:5], call[:3]) for call in calls["arc"]) < 1
        for nose in drawn(replay, tick, Triangle):
            assert min(math.dist(nose.corners[1], call) for call in calls["lineTo"]) < 3
