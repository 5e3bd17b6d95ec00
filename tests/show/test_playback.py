import re
import shutil

import numpy as np

import soccer
from soccer import Heading, Order
from soccer.runs.time_left import publishing_time_left
from soccer.show.playlist import Playlist
from soccer.show.shapes import Text
from soccer.show.viewer.overlay import Overlay
from soccer.show.viewer.playback import Playback
from tests.helpers import write


def watch(*arguments):
    return Playback(Playlist(arguments, None, 0))


def run_for(playback, seconds):
    for _ in range(round(seconds * 20)):
        playback.update(0.05)


def test_it_shows_the_match_that_play_plays_even_when_played_live():
    playback, result = watch("passer", "rusher"), soccer.play("passer", "rusher", games=1)
    whole = playback.replay
    assert whole.score(600) == (result.goals_for, result.goals_against)
    playback.seek(200)
    playback.toggle_driving()
    playback.order = Order({"change_dir"}, Heading("north", 90))
    run_for(playback, 2)
    playback.toggle_driving()
    assert np.array_equal(playback.replay.bots[:201], whole.bots[:201]) and playback.replay.ticks == 600
    assert playback.replay.order(210, 5) == playback.order


def test_speed_limits_and_the_next_match():
    playback = watch()
    first = playback.replay
    playback.change_speed(-9)
    assert playback.speed == 0.25
    playback.change_speed(9)
    for _ in range(20):  # each goal adds a pause and a replay
        if playback.number == 0:
            run_for(playback, 0.5)
    assert (playback.speed, playback.number) == (16, 1) and playback.replay.events != first.events


def test_a_saved_file_is_reloaded_and_a_broken_one_keeps_the_last_good_rules():
    write("mine.json", {"name": "first", "rules": []})
    playback = watch("mine.json")
    write("mine.json", '{"name": "second", "rules": [}')
    run_for(playback, 1)
    assert "mine.json, line 1" in playback.error and playback.replay.names[0] == "first"
    write("mine.json", {"name": "the third", "rules": []})
    run_for(playback, 1)
    assert (playback.error, playback.replay.names[0]) == ("", "the third")


def test_a_run_is_followed(small_run):
    shutil.copytree(small_run, "run")
    playback = watch("run")
    write("run/champion.json", {"name": "newer", "rules": []})
    run_for(playback, 1)
    playback.next_match()
    assert playback.replay.names[0] == "newer" and watch("run", "idle").replay.names == ("newer", "idle")


def test_a_run_plays_its_closest_rival_beside_its_curve_and_its_time_left():
    config = {"population": 4, "games": 2, "method": "plain", "against": ["idle", "diamond", "scholar"]}
    run = soccer.evolve(config, out="run", generations=2, workers=1, report=False)
    for name in ("scholar", "diamond"):  # nothing is closer than a team's own match
        write("run/champion.json", soccer.load_team(name).to_dict() | {"name": "mine"})
        playback = watch("run")
        assert playback.replay.names == ("mine", name)

    def texts():
        return " ".join(shape.text for shape in Overlay(playback, 1280, 800).shapes() if isinstance(shape, Text))

    assert "Not running" in texts() and f"{run.history[-1].benchmark:.2f}" in texts() and "benchmark" in texts()
    with publishing_time_left(run.path) as publish:
        publish(3630, 1)
        run_for(playback, 0.5)
        assert re.search(r"1:00:\d\d left", texts())


def test_the_panel_gives_reasons_for_rules_and_deeds_for_a_net():
    playback = watch("chaser", "neural")
    playback.select(0)
    texts = [shape.text.strip() for shape in Overlay(playback, 1280, 800).shapes() if isinstance(shape, Text)]
    assert "Rule 2. Go for the ball and tackle." in " ".join(texts)
    assert {"Any bot, with the ball: not now", "fired"} <= set(texts)
    playback.select(3)
    assert any(getattr(shape, "text", "").startswith("It chose to") for shape in Overlay(playback, 1280, 800).shapes())
