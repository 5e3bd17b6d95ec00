"""What the viewer draws, as shapes: no window is needed."""

import math

import pytest

from soccer.game.arena import load_arena
from soccer.game.senses import ALL_CUES, SIGHTINGS
from soccer.show import scene
from soccer.show.colours import CLOSED, NIGHT, OPEN, TEAM_COLOURS, YELLOW
from soccer.show.playlist import Playlist
from soccer.show.shapes import Box, Disc, Line, Ring, Text, Triangle, font
from soccer.show.viewer.overlay import Overlay
from soccer.show.viewer.playback import Playback
from soccer.teams.rules.text.outline import grouped_sentences
from tests.helpers import write


def watching(*teams):
    playback = Playback(Playlist(list(teams), None, 0))
    playback.paused = True
    return playback


def shown(playback, bot, tick, size=(1280, 800)):
    playback.selected, playback.time = bot, tick
    overlay = Overlay(playback, *size)
    return overlay.stage, overlay.shapes()


@pytest.mark.parametrize("size", [(1024, 600), (1280, 800), (1920, 1080), (3840, 2160)])
def test_the_firing_rule_is_whole_and_all_text_fits(size):
    senses = {name: {"distance": 12, "direction": 45} for name in ("opponent", "friend", "wall", "net", "own_net")}
    wordy = senses | {"actions": ["pass", "change_dir", "charge"], "spot": {"along": 0.1, "follow_along": 0.5}}
    playback = watching(str(write("a.json", {"name": "W" * 60, "rules": [wordy] * 60})), "idle")
    stage, shapes = shown(playback, 1, 5, size)
    texts = [shape for shape in shapes if isinstance(shape, Text)]
    (group,) = grouped_sentences(playback.replay.rule_sets[0], stage.arena).values()
    assert f"Rule 0. {group[0]}" in " ".join(text.text for text in texts if text.colour == YELLOW)
    for text in texts:
        width = font(text.size).getlength(text.text)
        left = text.x - width * {"left": 0, "center": 0.5, "right": 1}[text.anchor]
        if text.x > stage.width:
            assert text.size >= 11 and left + width <= size[0] and text.y + text.size / 2 <= size[1]
        elif text.y > size[1] - 2 * stage.em:
            assert left >= 0 and left + width <= stage.width


def test_the_panel_has_only_the_bots_own_rules_and_circles_stay_off_the_scoreboard():
    stage, shapes = shown(watching("diamond", "diamond"), 0, 0)
    words = " ".join(shape.text for shape in shapes if isinstance(shape, Text))
    assert "Keeper (bot 0), diamond" in words and "5. When it is our nearest" in words and "Forward" not in words
    circle = max((shape for shape in shapes if isinstance(shape, Ring)), key=lambda ring: ring.radius)
    cover = next(shape for shape in shapes if isinstance(shape, Box) and shape.colour == NIGHT and shape.y == 0)
    assert circle.layer < cover.layer < scene.CAPTIONS and cover.height > 3 * stage.em


@pytest.mark.parametrize("side", [0, 1])
def test_the_spot_the_lanes_and_the_open_friend_are_drawn(side):
    playback = watching("diamond", "diamond")
    replay = playback.replay
    stage, shapes = shown(playback, 5 * side, 0)
    cross = [shape for shape in shapes if isinstance(shape, Line) and shape.colour == YELLOW][-1]
    middle = (cross.x + cross.x2) / 2, (cross.y + cross.y2) / 2
    assert middle == pytest.approx(stage.at(0, (2 * side - 1) * 0.46 * 140))
    held = [(tick, int(bot)) for tick, bot in enumerate(replay.holder[:-1]) if bot // 5 == side]
    tick, bot = held[0]
    for truths, colour in ((ALL_CUES, OPEN), (0, CLOSED)):
        replay.readings["truths"][tick, bot] = truths
        (wedge,) = (s for s in shown(playback, bot, tick)[1] if isinstance(s, Triangle) and s.layer == scene.UNDER)
        assert wedge.colour[:3] == colour and wedge.corners[1][0] == stage.at(0, 70 - 140 * side)[0]
    tick, bot = next(moment for moment in held if replay.open_friend[moment[0]] >= 0)
    shapes, friend = shown(playback, bot, tick)[1], stage.at(*replay.bots[tick, replay.open_friend[tick]].tolist())
    assert [shape[2:4] for shape in shapes if isinstance(shape, Ring) and shape.colour == OPEN] == [friend]
    assert friend in [shape[4:6] for shape in shapes if isinstance(shape, Line) and shape.colour[:3] == OPEN]


@pytest.mark.parametrize("side", [0, 1])
def test_a_mirrored_side_sees_the_ball_and_its_spot_where_they_are(side):
    spot = {"along": -0.1, "across": 0.3, "cover": 1}
    team = str(write("a.json", {"arena": "futsal", "rules": [{"role": 1, "actions": ["change_dir"], "spot": spot}]}))
    playback, bot, seen = watching(team, team), 5 * side + 1, set()
    for _ in range(6):
        stage, shapes = shown(playback, bot, 45)
        replay = playback.replay
        cross = [shape for shape in shapes if isinstance(shape, Line) and shape.colour == YELLOW][-1]
        middle = (cross.x + cross.x2) / 2, (cross.y + cross.y2) / 2
        assert math.dist(middle, stage.at(*replay.bots[45, bot])) < 2 * stage.scale
        ends = [shape for shape in shapes if isinstance(shape, Disc) and shape.layer == scene.UNDER]
        assert math.dist(ends[list(SIGHTINGS).index("ball")][2:4], stage.at(*replay.ball[45])) < 2 * stage.scale
        seen.add(replay.across(side)[45])
        swaps = [shape for shape in shapes if isinstance(shape, Text) and "left and right swapped" in shape.text]
        assert any((text.x > stage.width / 2) == side for text in swaps) == (replay.across(side)[45] != 1 - 2 * side)
        playback.next_match()
    assert seen == {-1, 1}


def test_on_a_larger_side_a_role_is_headed_by_the_bots_that_play_it():
    rules = [{"role": 2, "actions": ["intercept"]}]
    team = write("a.json", {"arena": "five", "team_size": 3, "roles": ["back", "link", "front"], "rules": rules})
    words = " ".join(shape.text for shape in shown(watching(str(team), "idle"), 4, 5)[1] if isinstance(shape, Text))
    assert "Front (bot 4), a" in words and "Front (bots 3 and 4)" in words and "bot 2" not in words.lower()


def test_the_shot_clock_counts_down_and_is_announced():
    keep = [{"nearest_to_ball": True, "actions": ["intercept"]}]
    playback = watching(str(write("a.json", {"name": "a", "arena": "futsal", "rules": keep})), "idle")
    tick = next(event.tick for event in playback.replay.events if event.kind == "shot_clock")
    clocks = [playback.replay.shot_clock(at) for at in (0, tick - 105, tick - 5, tick + 1)]
    assert clocks == [None, (0, 11), (0, 1), (1, 15)]
    texts = {shape.text: shape.colour for shape in shown(playback, None, tick + 1)[1] if isinstance(shape, Text)}
    assert texts["15"] == texts["Shot clock: ball to idle"] == TEAM_COLOURS[1]


def test_the_keepers_area_is_the_arenas():
    arena = load_arena("futsal")
    stage, bare = (scene.Stage(each, 960, 640) for each in (arena, arena.model_copy(update={"keeper": None})))
    area = set(scene.backdrop(stage)) - set(scene.backdrop(bare))
    edge = {line for line in area if line.colour in TEAM_COLOURS}
    posts = [stage.at(x, y) for x in (-20, 20) for y in (-70, 70)]
    assert [min(math.dist(line[2:4], post) for post in posts) / stage.scale for line in edge] == pytest.approx(
        [10] * 74
    )
    area -= edge
    apart = [min(math.dist(line[2:4], stage.at(0, end)) for end in (-70, 70)) / stage.scale for line in area]
    assert apart == pytest.approx([arena.keeper.area] * 72)
