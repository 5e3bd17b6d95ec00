import math

import pytest

import soccer
from soccer.formats import documents
from soccer.game.arena import Arena, built_in_arenas
from soccer.game.geometry import bearing
from tests.helpers import write


def test_the_standard_file_spells_out_the_defaults():
    assert soccer.load_arena("standard") == Arena()


@pytest.mark.parametrize("name", built_in_arenas())
def test_built_in_arenas_round_trip_and_have_goals(name):
    arena = soccer.load_arena(name)
    assert arena.name == name
    assert soccer.load_arena(write("copy.toml", documents.to_toml(arena))) == arena
    result = soccer.play("planner", "idle" if arena.pushing else "positional", games=8, arena=name)
    assert result.goals_for + result.goals_against > 0


@pytest.mark.parametrize(
    ("name", "metres"),
    [
        ("vss", (1.5, 1.3, 0.4, 0.075, 0.043)),
        ("vss-real", (1.5, 1.3, 0.4, 0.075, 0.043)),
        ("ssl", (9, 6, 1, 0.18, 0.043)),
    ],
)
def test_league_dimensions(name, metres):
    arena = soccer.load_arena(name)
    sizes = arena.pitch.length, arena.pitch.width, arena.pitch.goal_width, 2 * arena.bots.radius, 2 * arena.ball.radius
    assert [size * arena.unit for size in sizes] == pytest.approx(metres, rel=1e-3)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("pitch.goal_width = 90", "wider than the pitch"),
        ("teams.size = 11\npitch = {length = 20, width = 14, goal_width = 5}", "do not fit"),
        ("blocks = [{x = 0, y = 56, width = 80, length = 2}]", "seal the away net"),
        ("blocks = [{x = -21, y = 40, width = 39, length = 2}, {x = 21, y = 40, width = 39, length = 2}]", "seal"),
        ("blocks = [{x = 0, y = 0, width = 2, length = 2}]", "ball starts in a wall"),
        ("bots.speed = 900", "pass through"),
        ("variation.speed = [10, 900]", "variation.speed.*pass through"),
        ("variation.delay = [0.2, 0.1]", r"write \[0.1, 0.2\]"),
        ("bots.delay = 40", "0.5"),
        ("start.home = [[0, -20]]", "1 spot for 3 bots"),
        ("match.seconds = 99999", "1800"),
        ("pitch.length = 5000", "700"),
    ],
)
def test_an_unplayable_arena_is_refused(text, told):
    with pytest.raises(soccer.SoccerError, match=told):
        soccer.load_arena(write("bad.toml", text))


def test_bearing_rounds_like_atan2():
    for tenths in range(3600):
        if tenths % 10 != 5:
            angle = math.radians(tenths / 10)
            assert bearing(37 * math.sin(angle), 37 * math.cos(angle)) == round(tenths / 10) % 360
