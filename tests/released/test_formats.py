"""Files of every released format, which every later release must open. Add to tests/stored; never change it."""

import shutil

import pytest

import soccer
from soccer.matches.replay_file import load_replay
from tests.helpers import ROOT, champion, history, reading, run

FIRST, SECOND = FORMATS = [ROOT / "tests" / "stored" / f"format-{number}" for number in (1, 2)]


def each(pattern):
    paths = sorted(path for folder in FORMATS for path in folder.glob(pattern))
    return pytest.mark.parametrize("path", paths, ids=lambda path: f"{path.parent.name}/{path.name}")


@each("*")
def test_it_opens(path):
    assert ": ok" in run("validate", path).out


@each("*.json")
def test_a_team_opens_whole_and_plays(path):
    assert soccer.load_team(path).to_json() == path.read_text(encoding="utf-8")
    assert soccer.play(path, "rusher", games=2).games == 2


def test_what_the_files_mean():
    assert soccer.load_team(FIRST / "rules.json").decide(reading()).actions == {"pass", "change_dir"}
    assert soccer.load_arena(FIRST / "arena.toml").model_copy(update={"name": "a"}) == soccer.load_arena(
        FIRST / "arena-defaults.toml"
    ).model_copy(update={"name": "a"})
    replay = load_replay(FIRST / "match.replay")
    assert (replay.names, replay.ticks, replay.score(150)) == (("passer", "rusher"), 150, (1, 0))


def test_what_the_files_of_format_2_mean():
    team = soccer.load_team(SECOND / "rules.json")
    assert team.decide(reading(shot_open=False, pass_open=True)).pass_to == "open"
    assert team.decide(reading(ball=(9, 0), nearest_to_ball=False, furthest_back=False)).spot.across == -0.125
    assert soccer.play(SECOND / "rules.json", "idle", games=2).arena == "futsal"
    replay = load_replay(SECOND / "match.replay")
    assert (replay.names, replay.ticks, replay.score(150)) == (("pusher", "idle"), 150, (1, 0))
    assert replay.headings[40].tolist() == [97, 12, 256, 180, 180, 180]
    assert replay.arena == soccer.load_arena(SECOND / "wheels.toml")


@each("run")
def test_a_run_goes_on(path):
    shutil.copytree(path, "run")
    stored = len(history(path))
    soccer.evolve(out="run", resume=True, generations=stored, workers=1, report=False)
    assert champion("run") == champion(path)
    soccer.evolve(out="run", resume=True, generations=stored + 2, workers=1)
    assert history("run")[:stored] == history(path) and len(history("run")) == stored + 2
