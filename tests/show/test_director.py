import shutil

import numpy as np

import soccer
from soccer import Heading, Order
from soccer.show.programme import Programme
from soccer.show.shapes import Text
from soccer.show.viewer.director import Director
from soccer.show.viewer.overlay import Overlay
from tests.helpers import write


def watch(*arguments):
    return Director(Programme(arguments, None, 0))


def run_for(director, seconds):
    for _ in range(round(seconds * 20)):
        director.update(0.05)


def test_it_shows_the_match_that_play_plays_even_when_played_live():
    director, result = watch("passer", "rusher"), soccer.play("passer", "rusher", games=1)
    whole = director.replay
    assert whole.score(600) == (result.goals_for, result.goals_against)
    director.seek(200)
    director.toggle_driving()
    director.order = Order({"change_dir"}, Heading("north", 90))
    run_for(director, 2)
    director.toggle_driving()
    assert np.array_equal(director.replay.bots[:201], whole.bots[:201]) and director.replay.ticks == 600
    assert director.replay.order(210, 5) == director.order


def test_speed_limits_and_the_next_match():
    director = watch()
    first = director.replay
    director.change_speed(-9)
    assert director.speed == 0.25
    director.change_speed(9)
    for _ in range(20):  # each goal adds a pause and a replay
        if director.number == 0:
            run_for(director, 0.5)
    assert (director.speed, director.number) == (16, 1) and director.replay.events != first.events


def test_a_saved_file_is_reloaded_and_a_broken_one_keeps_the_last_good_rules():
    write("mine.json", {"name": "first", "rules": []})
    director = watch("mine.json")
    write("mine.json", '{"name": "second", "rules": [}')
    run_for(director, 1)
    assert "mine.json, line 1" in director.error and director.replay.names[0] == "first"
    write("mine.json", {"name": "the third", "rules": []})
    run_for(director, 1)
    assert (director.error, director.replay.names[0]) == ("", "the third")


def test_a_run_is_followed(small_run):
    shutil.copytree(small_run, "run")
    director = watch("run")
    write("run/champion.json", {"name": "newer", "rules": []})
    run_for(director, 1)
    director.next_match()
    assert director.replay.names == ("newer", "positional")


def test_the_panel_gives_reasons_for_rules_and_deeds_for_a_net():
    director = watch("chaser", "neural")
    director.select(0)
    texts = [shape.text.strip() for shape in Overlay(director, 1280, 800).shapes() if isinstance(shape, Text)]
    assert "Rule 2. Go for the ball and tackle." in " ".join(texts)
    assert {"Any bot, with the ball: not now", "fired"} <= set(texts)
    director.select(3)
    assert any(getattr(shape, "text", "").startswith("It chose to") for shape in Overlay(director, 1280, 800).shapes())
