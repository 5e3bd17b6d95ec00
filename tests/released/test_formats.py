"""Files of every released format, which every later release must open. Add to tests/stored; never change it."""

import json
import shutil
from pathlib import Path

import pytest

import soccer
from soccer.game.senses import CUES
from soccer.matches.replay_file import load_replay
from tests.helpers import ROOT, history, reading, run, write

STORED = ROOT / "tests" / "stored"
FIRST, SECOND, THIRD = FORMATS = [STORED / f"format-{number}" for number in (1, 2, 3)]


def each(pattern):
    paths = sorted(path for folder in FORMATS for path in folder.glob(pattern))
    return pytest.mark.parametrize("path", paths, ids=lambda path: f"{path.parent.name}/{path.name}")


@each("*")
def test_it_opens(path):
    assert ": ok" in run("validate", path).out


def content(path):
    """A team file's JSON, less what an upgrade may change: its format, its arena's spelling, and the game's version."""

    def kept(table):
        return {key: value for key, value in table.items() if key not in ("format", "arena", "game_version", "senses")}

    return json.loads(Path(path).read_text(encoding="utf-8"), object_hook=kept)


@each("*.json")
def test_a_team_opens_whole_and_plays(path):
    team = soccer.load_team(path)
    assert content(write("new.json", team.to_json())) == content(path)
    assert soccer.load_team("new.json").to_json() == team.to_json()
    assert soccer.play("new.json", "rusher", games=2) == soccer.play(path, "rusher", games=2)


@pytest.mark.parametrize(
    "path", sorted([*STORED.glob("*/arenas/*"), *STORED.glob("*/teams/*")]), ids=lambda path: path.name
)
def test_a_copy_of_a_built_in_file_opens(path):
    assert ": ok" in run("validate", path).out


def test_what_the_files_mean():
    assert soccer.load_team(FIRST / "rules.json").decide(reading()).actions == {"pass", "change_dir"}
    assert soccer.load_arena(FIRST / "arena.toml").model_copy(update={"name": "a"}) == soccer.load_arena(
        FIRST / "arena-defaults.toml"
    ).model_copy(update={"name": "a"})
    replay = load_replay(FIRST / "match.replay")
    assert (replay.names, replay.ticks, replay.score(150)) == (("passer", "rusher"), 150, (1, 0))
    last = len(replay.line_up) - 1
    orders = [soccer.load_team("rusher").decide(replay.reading(tick, last)) for tick in range(150)]
    assert orders == [replay.order(tick, last) for tick in range(150)] and replay.open_friend.max() == -1


def test_what_the_files_of_format_2_mean():
    team = soccer.load_team(SECOND / "rules.json")
    cues = dict.fromkeys(CUES, False)
    assert team.decide(reading(**cues | {"pass_open": True})).pass_to == "open"
    assert team.decide(reading(ball=(9, 0), **cues)).spot.across == -0.125
    assert soccer.play(SECOND / "rules.json", "idle", games=2).arena == "futsal"
    replay = load_replay(SECOND / "match.replay")
    assert (replay.names, replay.ticks, replay.score(150)) == (("pusher", "idle"), 150, (1, 0))
    assert replay.headings[40].tolist() == [97, 12, 256, 180, 180, 180]
    assert replay.arena == soccer.load_arena(SECOND / "wheels.toml")


def test_what_the_files_of_format_3_mean():
    team = soccer.load_team(THIRD / "rules.json")
    replay = load_replay(THIRD / "match.replay")
    assert (replay.names, replay.ticks, replay.arena.name) == (("Zoë's five", "rusher"), 100, "futsal")
    played = [(replay.reading(tick, bot), replay.order(tick, bot)) for tick in range(100) for bot in range(5)]
    assert all(team.decide(sensed) == order for sensed, order in played)
    assert any(order.passing for _, order in played) and any(order.spot and order.spot.mark for _, order in played)


@each("run")
def test_a_run_goes_on(path):
    shutil.copytree(path, "run")
    stored = len(history(path))
    soccer.evolve(out="run", resume=True, generations=stored, workers=1, report=False)
    assert content("run/champion.json")["rules"] == content(path / "champion.json")["rules"]
    soccer.evolve(out="run", resume=True, generations=stored + 2, workers=1)
    assert history("run")[:stored] == history(path) and len(history("run")) == stored + 2
    assert not list(Path("run").glob("champion.edited*"))
