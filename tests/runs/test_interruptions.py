"""What happens around a run does not cost it anything, or is named."""

import errno
import gzip
import json
import shutil
import tracemalloc
from pathlib import Path

import pytest

import soccer
from soccer import SoccerError
from soccer.runs.checkpoint import read_checkpoint
from soccer.runs.evolve import run_search
from soccer.runs.plan import resolve
from soccer.workers.pool import Workers
from tests.helpers import TINY, champion, history, run, write

QUIET = {"out": "run", "workers": 1, "report": False}
TEAM = """from soccer import Order
from helper import ACTIONS
class T:
    def decide(self, reading):
        return Order(ACTIONS)
"""


def evolve_while(happenings, config=TINY):
    """`happenings` holds what to do after some generations."""
    asked = resolve(config, {"generations": 6})

    def happen(now):
        happenings.get(now.row.generation, list)()

    return run_search(asked, Path("run"), False, Workers(1), happen)


def block(name):
    """A folder in its place refuses every write, as a spreadsheet's lock does."""
    Path(name).rename("aside"), Path(name).mkdir()


def unblock(name):
    Path(name).rmdir(), Path("aside").rename(name)


@pytest.mark.parametrize("name", ["run/history.csv", "run/champion.json"])
@pytest.mark.parametrize("freed", [4, None])
def test_a_file_held_open_stops_nothing_and_catches_up(name, freed, caplog):
    config = TINY | {"method": "plain"}  # its champion often changes
    whole = soccer.evolve(config, generations=6, **QUIET | {"out": "whole"}).path
    assert evolve_while({1: lambda: block(name), freed: lambda: unblock(name)}, config).generation == 6
    assert caplog.text.count("The run goes on") == 1
    if not freed:
        unblock(name)
        soccer.evolve(resume=True, generations=6, **QUIET)
    assert (champion("run"), history("run")) == (champion(whole), history(whole))


def test_a_history_saved_over_is_made_whole(small_run):
    evolve_while({3: lambda: write("run/history.csv", "generation;matches\r\n1;5\r\n")})
    assert history("run") == history(small_run)


def test_a_report_that_cannot_be_written_fails_no_run(small_run, caplog):
    (shutil.copytree(small_run, Path("run")) / "report.html").mkdir()
    assert run("evolve", "--out", "run", "--resume", "--generations", 6).code == 0
    assert "no new report" in caplog.text and run("report", "run").code == 2


def test_a_moved_folder_is_named_and_goes_on(small_run):
    with pytest.raises(SoccerError, match="was moved"):
        evolve_while({2: lambda: Path("run").rename("moved")})
    assert not Path("run").exists()
    soccer.evolve(resume=True, generations=6, **QUIET | {"out": "moved"})
    assert history("moved") == history(small_run)


@pytest.mark.parametrize("number", [errno.ENOLCK, errno.ENOSYS])
def test_a_file_system_without_locks(number, monkeypatch, caplog):
    def refuse(*_):
        raise OSError(number, "no locks")

    monkeypatch.setattr("fcntl.flock", refuse)
    soccer.evolve(TINY, generations=1, **QUIET)
    assert soccer.evolve(resume=True, generations=2, **QUIET).generation == 2 and "without locks" in caplog.text


def as_first_released(data):
    del data["provenance"], data["unwritten"]


@pytest.mark.parametrize(
    ("name", "old", "new", "checkpoint", "told"),
    [
        ("config.toml", "population = 6", "population = 8", dict, "population (6 -> 8)"),
        ("config.toml", "seed = 0", "seed = 1", dict, "seed (0 -> 1)"),
        ("config.toml", '    "opponents/2-passer.json",\n', "", dict, "against (['rusher', 'passer'] -> ['rusher'])"),
        ("arena.toml", "length = 120.0", "length = 100", dict, "arena.toml ("),
        ("opponents/1-rusher.json", "shoot", "carry", dict, "opponents/ ("),
        ("config.toml", "", "", lambda data: data["provenance"].update(pymunk="6.0"), "pymunk (6.0 -> 7"),
        ("config.toml", "", "", lambda data: data["provenance"].update(soccer="0.9"), "soccer (0.9 -> "),
        ("config.toml", "seed = 0", "Seed = 0  # mine", dict, None),
        ("config.toml", "", "", as_first_released, None),
    ],
)
def test_resuming_tells_what_has_changed(small_run, caplog, name, old, new, checkpoint, told):
    folder = shutil.copytree(small_run, Path("run"))
    write(folder / name, (folder / name).read_text().replace(old, new))
    checkpoint(data := json.loads(gzip.decompress((folder / "checkpoint.json.gz").read_bytes())))
    write(folder / "checkpoint.json.gz", gzip.compress(json.dumps(data).encode()))
    soccer.evolve(resume=True, generations=7, **QUIET)
    assert told in caplog.text if told else "changed" not in caplog.text
    assert ("plays its results again" in caplog.text) == (told is not None and not told.startswith(("pop", "seed")))


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [("arena.toml", "length = 120.0", "length = 100"), ("opponents/1-rusher.json", "shoot", "carry")],
)
def test_an_edited_run_plays_its_table_again(name, old, new):
    """A made-up table says that the champion, which stands still, won a million games against everyone."""
    folder = soccer.evolve(TINY, start_from="champion", generations=4, **QUIET).path
    data = json.loads(gzip.decompress((folder / "checkpoint.json.gz").read_bytes()))
    strong, idle, many = data["archive"][0], data["champion"] | {"rules": [{"actions": []}]}, [10**6] * 4
    members = [strong | {"won": [0] * 4, "played": many}, strong | {"team": idle, "won": many, "played": many}]
    write(
        folder / "checkpoint.json.gz", gzip.compress(json.dumps(data | {"archive": members, "champion": idle}).encode())
    )
    assert len(soccer.evolve(resume=True, generations=5, **QUIET).champion.to_dict()["rules"]) == 1
    write(folder / name, (folder / name).read_text().replace(old, new))
    soccer.evolve(resume=True, generations=5, **QUIET)  # a sitting that plays nothing must not forget the edit
    assert len(soccer.evolve(resume=True, generations=6, **QUIET).champion.to_dict()["rules"]) > 10
    assert max(max(member["played"]) for member in read_checkpoint(folder / "checkpoint.json.gz").archive) < 100


def test_another_arena_named_in_a_runs_config_is_not_ignored(small_run):
    config = shutil.copytree(small_run, Path("run")) / "config.toml"
    write(config, config.read_text().replace("arena.toml", "duel"))
    with pytest.raises(SoccerError, match="edit that file"):
        soccer.evolve(resume=True, generations=7, **QUIET)


def test_a_python_opponent_is_copied_with_its_neighbours():
    write("mine/t.py", TEAM), write("mine/helper.py", "ACTIONS = ['intercept']")
    soccer.evolve({"population": 2}, generations=1, against="mine/t.py:T", arena="two-on-one", **QUIET)
    soccer.evolve(resume=True, generations=1, against="mine/t.py:T", **QUIET)
    shutil.rmtree("mine")
    assert soccer.evolve(resume=True, generations=2, **QUIET).generation == 2
    assert run("validate", "run").code == 0


def test_a_run_whose_opponent_crashes_at_once_can_start_again():
    write("t.py", TEAM), write("helper.py", "ACTIONS = ['fly']")
    start = {"generations": 1, "against": "t.py:T", "arena": "two-on-one", **QUIET}
    with pytest.raises(SoccerError, match=r"unknown action.*start it again"):
        soccer.evolve({"population": 2}, **start)
    write("helper.py", "ACTIONS = ['shoot']")
    with pytest.raises(SoccerError, match="leave out --resume"):
        soccer.evolve(resume=True, **start)
    assert soccer.evolve({"population": 2}, **start).generation == 1
    write(next(Path("run").rglob("helper.py")), "ACTIONS = ['fly']")
    with pytest.raises(SoccerError, match=r"mend its copy in run.opponents"):
        soccer.evolve(resume=True, generations=2, **QUIET)


def test_statistics_keep_counts_not_replays():
    def peak(games):
        tracemalloc.start()
        run("play", "passer", "rusher", "--stats", "--games", games)
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    peak(1)
    assert peak(40) < 1.3 * peak(4)
