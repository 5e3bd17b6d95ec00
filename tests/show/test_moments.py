"""A goal as videos, the viewer and the player show it."""

from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

import soccer
from soccer.game.arena import load_arena
from soccer.game.events import Event
from soccer.matches.match import Match
from soccer.matches.replay import record
from soccer.matches.replay_file import save_replay
from soccer.show import pages, scene
from soccer.show.moments import GOAL_SECONDS, Shot, goals
from soccer.show.names import short_names
from soccer.show.player import playable
from soccer.show.playlist import Playlist
from soccer.show.shapes import Text
from soccer.show.video import shots
from soccer.show.viewer.playback import Playback
from soccer.teams.references import entrant
from soccer.teams.rules.schema import RuleSet
from tests.helpers import run, write

ROLES = ["Ada", "<b>Bea</b>", "Cy"]


@pytest.fixture(scope="module")
def replay():
    team = RuleSet.model_validate(soccer.load_team("chaser").to_dict() | {"roles": ROLES})
    return record(Match(load_arena(), "fast"), team, entrant("idle"), 1)


def scorer(replay):
    role = goals(replay)[0].role
    return f"Scored by {ROLES[role]} (bot {role})"


def check_the_goal(replay, film, rate):
    """`film` has the first goal, and ends before the second."""
    goal, stage = goals(replay)[0].tick, scene.Stage(replay.arena, 960, 640)
    words = [{part.text for part in scene.action(stage, replay, shot) if isinstance(part, Text)} for shot in film]
    named = [shot for shot, own in zip(film, words, strict=True) if scorer(replay) in own]
    slow = [shot.time for shot, own in zip(film, words, strict=True) if {"Slow replay", "1 : 0"} <= own]
    assert len(named) / rate > 1.4 and {int(shot.time) for shot in named} == {goal}
    assert scene.positions(replay, named[-1].time)[0][1] > replay.arena.pitch.length / 2 + replay.arena.ball.radius
    assert slow[0] == pytest.approx(goal - 12, abs=0.5) and slow[rate] - slow[0] == pytest.approx(5)
    assert int(slow[-1]) == goal and film[-1].time > goal + 1


def test_a_video_stops_for_a_goal(replay):
    film = shots(replay, goals(replay)[0].tick - 2, 20, highlights=False)
    check_the_goal(replay, film[: round(20 * (GOAL_SECONDS + 1))], 20)


def test_the_viewer_stops_for_a_goal(replay, tmp_path):
    save_replay(replay, tmp_path / "a.replay")
    playback, film = Playback(Playlist([str(tmp_path / "a.replay")], None, 0, "fast")), []
    playback.seek(goals(replay)[0].tick - 2)
    for _ in range(round(20 * (GOAL_SECONDS + 1))):
        playback.update(0.05)
        film.append(playback.shot)
    check_the_goal(replay, film, 20)


def test_highlights_keep_saves_as_well_as_goals(replay):
    calls = [
        Event(kind=kind, tick=tick, side="home", role=0) for kind, tick in (("shot", 50), ("save", 150), ("goal", 300))
    ]
    film = shots(replace(replay, events=tuple(calls)), 0, 10, highlights=True)
    assert {int(shot.time) for shot in film[:-1]} == {*range(130, 160), *range(260, 301)}


def test_a_gif_drops_its_slow_replays_before_it_is_refused(replay, monkeypatch, caplog):
    save_replay(replay, Path("a.replay"))
    command = (
        "video",
        "a.replay",
        "--out",
        "a.gif",
        "--width",
        160,
        "--start",
        goals(replay)[0].tick / 10,
        "--seconds",
        5,
    )
    assert run(*command).code == 0 and not caplog.text
    with Image.open("a.gif") as gif:
        frames, pixels = gif.n_frames, gif.width * gif.height
    monkeypatch.setattr("soccer.show.video._GIF_PIXELS", 20 * pixels)
    assert frames > 20 and run(*command).code == 0 and "slow replays are left out" in caplog.text
    monkeypatch.setattr("soccer.show.video._GIF_PIXELS", 2 * pixels)
    assert run(*command).code == 2


def test_a_goal_at_the_last_tick_is_shown_before_full_time(replay):
    late = replace(replay, events=(replace(goals(replay)[0], tick=replay.ticks), replay.events[-1]))
    stage = scene.Stage(late.arena, 960, 640)
    for after, text in ((0.5, "Goal for chaser!"), (1, "Full time")):
        assert text in [getattr(part, "text", "") for part in scene.action(stage, late, Shot(late.ticks + after))]


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_the_player_stops_for_a_goal(replay, open_page, motion):
    goal = goals(replay)[0].tick
    write("a.html", '<meta charset="utf-8">' + pages.macro("player.html", "player", playable(replay)))
    page = open_page("a.html", reduced_motion=motion, viewport={"width": 390, "height": 700})
    page.clock.install(time=0), page.clock.pause_at(1000)
    slider = page.get_by_label("Time")
    slider.fill(str(goal - 12)), slider.press("ArrowRight")
    assert slider.get_attribute("aria-valuetext") == f"{(goal - 2) / 10:.1f} of {replay.ticks // 10} seconds"
    assert page.inner_text(".sp-score") == "0 : 0"
    slider.press("Space"), page.clock.run_for(1200)
    expect(page.get_by_role("status")).to_have_text(f"Goal for chaser!{scorer(replay)}")
    assert page.inner_text(".sp-score") == "1 : 0" and slider.input_value() == str(goal)
    page.clock.run_for(1500)
    slow = page.get_by_text("Slow replay").is_visible()
    assert slow == (slider.input_value() == str(goal)) == (motion != "reduce")
    page.clock.run_for(3000)
    assert int(slider.input_value()) > goal and page.get_by_text("Slow replay").is_hidden()


def test_the_player_calls_full_time_only_if_the_referee_did(replay, open_page):
    clip = replace(replay, events=tuple(event for event in replay.events if event.kind == "kick_off"))
    players = (pages.macro("player.html", "player", playable(match)) for match in (replay, clip))
    page = open_page(write("a.html", '<meta charset="utf-8">' + "".join(players)))
    for slider in page.get_by_label("Time").all():
        slider.press("End")
    expect(page.get_by_role("status")).to_have_text(["Full time", ""])


def test_long_names_stay_distinct():
    club = "Year 9 robotics club, the Tuesday group "
    assert short_names([club + "A", club + "B", "ann"], 18) == ["Year 9…day group A", "Year 9…day group B", "ann"]
    names = [f"{club}{middle}{club}{end}" for middle in "AB" for end in "AB"]
    assert len(set(short_names(names, 18))) == 4 and short_names([club, club], 8) == ["Year 9 …"] * 2
