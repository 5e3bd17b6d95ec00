"""A team brings its arena unless one is given."""

import json
import re
import shutil
from pathlib import Path

import pytest

import soccer
from soccer.formats import documents
from soccer.runs.sweep import Sweep, variants
from soccer.teams.arena_choice import choose_arena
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


def test_opponents_count_in_every_function_and_command(duel):
    assert soccer.evolve(NO_ARENA, against=duel.path, **QUIET).arena == "duel"
    assert (soccer.evaluate("rusher", duel.path) == soccer.evaluate("rusher", duel.path, arena="duel")).all()
    assert (soccer.evaluate("rusher", duel.path) != soccer.evaluate("rusher", duel.path, arena="standard")).any()
    assert "Training on duel, 1 v 1." in run("train", "table", "--against", duel.path, "--games", 1).err
    write("s.toml", '[vary]\nagainst = ["rusher", "futsal-champion"]')
    runs = variants(documents.load(Path("s.toml"), {"sweep": Sweep}, "a sweep"), Path("s.toml"))
    assert {variant.plan.arena.name for variant in runs} == {"futsal"}


@pytest.mark.parametrize(
    "command",
    [
        "play A B",
        "tournament A B idle",
        "explain A --against B",
        "evolve --from A --against B",
        "video A B --out a.png",
        "studio A B --out a.html",
        "train adaptive --teacher A --against B",
    ],
)
def test_different_arenas_are_refused_with_what_to_type(command):
    write("mine.json", {"arena": {"teams": {"size": 2}}, "rules": []})
    done = run(*command.replace("A", "mine.json").replace("B", "diamond").split())
    assert done.code == 2 and "--arena mine.json for mine.json; --arena futsal for diamond" in done.err


def test_a_team_or_a_run_stands_for_the_arena_that_it_carries(duel):
    write("mine.json", {"arena": {"name": "tiny", "teams": {"size": 2}}, "rules": []})
    arenas = [soccer.play(duel.path, "mine.json", games=2, arena=given).arena for given in ("mine.json", duel.path)]
    assert arenas == ["tiny", "duel"]


@pytest.mark.parametrize(
    ("team", "arena"),
    [
        ({"team_size": 5}, "futsal"),
        ({"roles": list("abcde")}, "futsal"),
        ({"rules": [{"role": 3, "actions": []}]}, "futsal"),
        ({"team_size": 7}, "eleven"),
        ({"team_size": 3}, "standard"),
    ],
)
def test_a_team_that_carries_none_gets_room_for_its_roles(team, arena):
    assert choose_arena(None, ["idle", {"rules": [], **team}]).name == arena


def test_five_roles_are_not_put_on_an_opponents_three_a_side():
    with pytest.raises(
        soccer.SoccerError, match=r"--arena futsal for big \(5 roles\); --arena standard for champion-2"
    ):
        choose_arena(None, [{"name": "big", "team_size": 5, "rules": []}, "champion-2"])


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
