"""A team brings its arena unless one is given."""

import json
import re
import shutil
from pathlib import Path

import pytest

import soccer
from tests.helpers import ROOT, TINY, run, write

QUIET = {"generations": 1, "workers": 1, "report": False}
NO_ARENA = {key: value for key, value in TINY.items() if key != "arena"}


@pytest.fixture(scope="module")
def duel(tmp_path_factory):
    return soccer.evolve(TINY, out=tmp_path_factory.mktemp("duel"), arena="duel", **QUIET)


def test_in_functions(duel):
    expected = soccer.play("rusher", duel.path, games=4, arena="duel")
    past = next((duel.path / "champions").iterdir())
    for team in (duel.path, str(duel.path), duel.champion, soccer.load_team(duel.path), past):
        assert soccer.play("rusher", team, games=4) == expected
    assert expected.arena == soccer.tournament(["idle", duel.champion], games=2).arena == "duel"
    assert soccer.play(duel.path, "idle", games=2, arena="standard").arena == "standard"


@pytest.mark.parametrize(
    "command",
    [
        "play RUN idle --games 2",
        "tournament idle RUN --games 2",
        "explain RUN --games 2",
        "export RUN --prune --games 2 --workers 1",
        "video idle RUN --out a.png",
        "evolve tiny.json --from RUN --generations 1 --workers 1",
    ],
)
def test_in_commands(duel, command):
    write("tiny.json", NO_ARENA)
    done = run(*(duel.path if word == "RUN" else word for word in command.split()))
    assert done.code == 0 and "on duel" in done.out + done.err


def test_two_arenas_give_the_default_and_opponents_never_choose(duel, caplog):
    other = soccer.evolve(TINY, out="noisy", arena="noisy", against=duel.path, **QUIET)
    assert json.loads(run("play", duel.path, other.path, "--games", 2, "--json").out)["arena"] == "standard"
    assert "different arenas (duel, noisy)" in caplog.text
    assert soccer.play(soccer.evolve(NO_ARENA, against=duel.path, **QUIET).path, "idle", games=2).arena == "standard"


def test_a_sweep_cannot_vary_what_an_option_fixes():
    done = run("sweep", write("s.toml", '[vary]\nArena = ["duel", "noisy"]'), "--arena", "five")
    assert done.code == 2 and "--arena would override" in done.err and not Path("sweeps").exists()
    assert "give one of them" in run("train", "table", "--resume", "--from", "table").err


@pytest.mark.parametrize(
    ("command", "warned"),
    [
        ("play idle idle --arena two-on-one --games 3", True),
        ("play idle idle --arena two-on-one --games 3 --stats", True),
        ("tournament idle idle --arena two-on-one --games 3", True),
        ("play idle idle --arena two-on-one --games 3 --no-swap", False),
        ("play idle idle --arena two-on-one --games 2", False),
        ("play idle idle --games 3", False),
    ],
)
def test_odd_games_on_unequal_sides(command, warned, caplog):
    assert re.search(r"\b[23] games", run(*command.split()).out)
    assert ("one more home match" in caplog.text) == warned


@pytest.mark.parametrize("brain", ["rules", "neural"])
def test_a_copied_or_exported_champion_carries_its_arena_whole(brain):
    mine = soccer.load_arena(write("mine.toml", "unit = 0.02\nmatch.seconds = 3\npitch.length = 100\nteams.size = 2"))
    folder = soccer.evolve(NO_ARENA, arena="mine.toml", brain=brain, **QUIET).path
    shutil.copy(folder / "champion.json", "copy.json"), shutil.copy(folder / "playbook.json", "book.json")
    assert run("export", folder, "--out", "exported.json").code == 0
    shutil.rmtree(folder), Path("mine.toml").unlink()
    for team in ("copy.json", "exported.json", "book.json", "book.json:0"):
        assert soccer.load_arena(soccer.load_team(team).to_dict()["arena"]) == mine
        assert soccer.play(team, "idle", games=2).simulated_seconds == 6
    if brain == "rules":
        assert "FRIENDS, OPPONENTS = 2, 2" in run("export", "copy.json", "--format", "python", "--driver").out


def test_the_champion_of_an_old_run_gains_its_arena_on_export():
    folder = ROOT / "tests" / "stored" / "release-2" / "runs" / "neural"
    assert soccer.load_arena(json.loads(run("export", folder).out)["arena"]) == soccer.load_arena(folder / "arena.toml")


def test_a_fault_in_a_carried_arena_has_its_line():
    told = run("validate", write("a.json", '{"rules": [],\n"arena": {"pitch":\n{"lenght": 1}}}')).err
    assert "line 3: arena.pitch.lenght: unknown key" in told


@pytest.mark.parametrize("make", [Path.mkdir, Path.touch])
@pytest.mark.parametrize(
    "command", ["play NAME idle", "validate NAME", "export NAME", "play idle idle --arena PITCH", "validate c.toml"]
)
def test_a_name_that_is_built_in_and_beside_you_is_refused(command, make):
    make(Path("champion")), make(Path("futsal")), write("c.toml", 'kind = "config"\narena = "futsal"')
    name = "champion" if "NAME" in command else "futsal"
    done = run(*command.replace("NAME", name).replace("PITCH", name).split())
    assert done.code == 2 and f"builtin:{name}" in done.err and f"./{name}" in done.err


def test_both_spellings_work_and_defaults_need_neither():
    write("champion", {"name": "mine", "rules": []}), write("futsal", "teams.size = 1")
    for name in ("standard", "rusher", "positional", "idle"):
        Path(name).mkdir()
    assert [soccer.load_team(name).name for name in ("./champion", "builtin:champion")] == ["mine", "champion"]
    assert [soccer.load_arena(name).teams.size for name in ("./futsal", "builtin:futsal")] == [1, 5]
    assert "on standard" in run("explain", "chaser", "--games", 2).out
    assert "on futsal" in run("video", "--out", "a.png").err
    assert "on standard" in run("video", "chaser", "--out", "a.png").err
