import gzip
import json
import shutil
from pathlib import Path

import pytest

import soccer
from soccer import SoccerError
from soccer.runs.checkpoint import Checkpoint, read_checkpoint
from soccer.runs.evolve import Progress
from soccer.runs.folder import RunFolder
from soccer.runs.history import Generation
from soccer.runs.plan import resolve
from tests.helpers import SHORT_ARENA, TINY, champion, history, write
from tests.helpers import run as command


def evolve(config=TINY, **options):
    return soccer.evolve(config, **{"out": "run", "workers": 1, "report": False, **options})


@pytest.mark.parametrize(
    "extra", [{}, {"brain": "classic"}, {"brain": "neural", "survival": "comma"}, {"method": "plain"}]
)
def test_workers_and_sittings_change_nothing(extra):
    config = TINY | {"lines": 1} | extra
    for stop in (2, 4, 17, 38) if extra else (2, 17, 32, 115, 130):  # founding, tuning, a round's end, islands, trials
        evolve(config, generations=stop, resume=stop > 2)
    run = evolve(None, generations=stop + 6, resume=True)
    evolve(config, out="whole", generations=stop + 6, workers=2 if not extra else 1)
    assert (champion("run"), history("run")) == (champion("whole"), history("whole"))
    assert [row.generation for row in run.history] == list(range(1, stop + 7))
    assert run.champion.to_json().encode() == champion("run")


@pytest.mark.parametrize("method", ["league", "plain"])
def test_evolution_learns(method):
    config = {"population": 40, "method": method, "games": 8 if method == "league" else 4, "arena": SHORT_ARENA}
    run = evolve(config | {"hall_of_fame": 0}, generations=40, against="chaser")
    assert soccer.play(run.champion, "chaser").score > 0.75
    first = next((run.path / "champions").glob("000001.json"))
    played = soccer.evaluate([run.champion, first], "chaser", games=800)
    now, then = (played["goals_for"] - played["goals_against"]).mean(axis=(1, 2))
    assert now > then + 0.2


def test_a_run_folder_stands_alone(small_run):
    origin = json.loads(champion(small_run))["origin"]
    assert origin["settings"]["against"] == ["rusher", "passer"] and "workers" not in origin["settings"]
    evolve(small_run / "config.toml", generations=6)
    assert champion("run") == champion(small_run)
    assert history(evolve(out="other", generations=1, seed=1).path)[0] != history("run")[0]


def test_nothing_is_overwritten(small_run):
    shutil.copytree(small_run, "run")
    write("mine/notes.txt", "mine")
    for options, told in (
        ({}, "--resume"),
        ({"out": "mine"}, "other files"),
        ({"out": "mine/notes.txt"}, "cannot write"),
        ({"out": "nowhere", "resume": True}, "not a run folder"),
        ({"resume": True, "seed": 4, "arena": "five"}, r"seed \(0 -> 4\), arena.*--from run"),
        ({"resume": True, "against": ["chaser"]}, "against"),
        ({"out": "new", "start_from": "table"}, "cannot start a run"),
    ):
        with pytest.raises(SoccerError, match=told):
            evolve(generations=9, **options)
    assert (champion("run"), history("run")) == (champion(small_run), history(small_run))
    assert not Path("new").exists() and not Path("nowhere").exists()


def test_a_damaged_checkpoint_falls_back_and_says_so(small_run, caplog):
    evolve(generations=2)
    evolve(generations=4, resume=True)
    path = Path("run/checkpoint.json.gz")
    path.write_bytes(path.read_bytes()[:-9])
    evolve(generations=6, resume=True)
    assert "damaged; falling back to the checkpoint before it" in caplog.text
    assert (champion("run"), history("run")) == (champion(small_run), history(small_run))
    for path in Path("run").glob("checkpoint*"):
        path.write_bytes(b"")
    with pytest.raises(SoccerError, match="--from"):
        evolve(generations=7, resume=True)


def test_reading_progress_never_writes():
    evolve(generations=1), evolve(generations=2, resume=True)
    shutil.rmtree("run/champions"), Path("run/champion.json").unlink(), write("run/checkpoint.json.gz", b"damaged")
    before = {path: path.read_bytes() for path in Path("run").rglob("*.*")}
    assert RunFolder(Path("run")).played
    with pytest.raises(SoccerError, match="it holds a run"):
        evolve(generations=3)
    assert {path: path.read_bytes() for path in Path("run").rglob("*.*")} == before


def test_only_a_run_with_no_team_and_no_arena_is_on_futsal(small_run):
    assert evolve({"population": 2}, out="new", generations=1).arena == "futsal"
    assert [resolve({key: "chaser"}, {}).arena.name for key in ("from", "against")] == ["standard", "standard"]
    assert evolve(None, out=shutil.copytree(small_run, "run"), generations=6, resume=True).arena == "short"


def test_a_newer_checkpoint_does_not_resume(small_run):
    change = {"format": Checkpoint.newest_format + 1}
    path = shutil.copytree(small_run, Path("run")) / "checkpoint.json.gz"
    path.write_bytes(gzip.compress(json.dumps(json.loads(gzip.decompress(path.read_bytes())) | change).encode()))
    with pytest.raises(SoccerError, match="newer"):
        evolve(generations=7, resume=True)


def test_starting_from_a_team_or_a_population():
    assert soccer.play(evolve(generations=1, start_from="champion").champion, "rusher").score > 0.6
    small_run = evolve(out="first", generations=128).path  # by then its islands have teams
    evolve(TINY | {"population": 8}, out="next", generations=1, start_from=small_run)
    started = read_checkpoint(Path("next/checkpoint.json.gz"))
    assert all(
        rule in started.main["strategy"]["structure"]["rules"] for rule in json.loads(champion(small_run))["rules"]
    )
    assert any(island["team"] for island in started.islands)
    assert evolve(None, out="next", generations=2, resume=True).generation == 2


def test_a_python_opponent_is_copied_into_the_run():
    write("mine.py", "from soccer import Order\nclass Mine:\n    def decide(self, r):\n        return Order(())\n")
    evolve({"population": 2, "games": 2, "arena": SHORT_ARENA}, generations=1, against="mine.py:Mine")
    Path("mine.py").unlink()
    assert evolve(None, generations=2, resume=True).generation == 2


@pytest.mark.parametrize(
    ("config", "told"),
    [
        ({"population": 5001}, "5000"),
        ({"population": 5000, "max_rules": 1000}, "limit of 400,000"),
        ({"population": 5000, "brain": "neural", "hidden": [128, 128]}, "limit of 10,000,000"),
        ({"population": 4, "elites": 4}, "no room for offspring"),
        ({"games": 3}, "multiple of 2"),
    ],
)
def test_impossible_settings_are_refused(config, told):
    with pytest.raises(SoccerError, match=told):
        evolve(config, generations=1)


def test_a_long_team_to_start_from_is_not_cut_short():
    write("long.json", {"rules": [{"net": {"distance": far}, "actions": []} for far in range(1, 51)]})
    run = evolve({"population": 2}, generations=1, start_from="long.json")
    assert "max_rules = 50" in (run.path / "config.toml").read_text()


def test_a_rating_that_rounds_to_zero_has_no_sign():
    row = Generation(generation=1, matches=10, seconds=1, best=1, mean=1, champion_score=0.5, champion_generation=1)
    line = str(Progress(row, 10, 60, 0.5, -0.2, None))
    assert line == "generation 1  rating 0  score 0.50  10 matches/s  0:01:00 left"


def mine():
    team = soccer.load_team("scholar").to_dict() | {
        "name": "Zoë's XI",
        "arena": {"teams": {"size": 5}, "match": {"seconds": 10}},
    }
    team["rules"][2] |= {"frozen": True}
    team["rules"].insert(0, {"time_left": [900, 1000], "actions": [], "frozen": True})  # it never fires
    return soccer.load_team(write("mine.json", team)).to_dict()


@pytest.mark.parametrize("method", ["league", "plain"])
def test_a_run_keeps_the_name_the_role_names_the_notes_and_frozen_rules(method):
    before = mine()
    config = {"population": 8, "games": 2, "method": method, "mutation_rate": 0.5, "lines": 1, "against": "rusher"}
    run = evolve(config | {"challenger_generations": 1}, generations=80, start_from="mine.json")
    teams = [run.champion.to_dict(), *json.loads((run.path / "playbook.json").read_text())["teams"]]
    teams += [
        team.model_dump(mode="json", exclude_none=True)
        for team in read_checkpoint(run.path / "checkpoint.json.gz").teams("")
    ]
    assert run.champion.name == "Zoë's XI" and any(team["rules"] != before["rules"] for team in teams)
    for team in teams:
        assert team["roles"] == before["roles"]
        assert [rule for rule in team["rules"] if rule.get("frozen")] == [before["rules"][0], before["rules"][3]]
        assert {rule.get("note") for rule in team["rules"]} == {rule.get("note") for rule in before["rules"]}


def test_tuning_changes_only_numbers_and_says_what():
    before = mine()
    write("small.toml", 'population = 16\nlines = 1\nagainst = "positional"\nhall_of_fame = 0')
    done = command("evolve", "small.toml", "--from", "mine.json", "--tune", "--generations", 32, "--out", "run")
    after = json.loads(champion("run"))
    assert after["rules"] != before["rules"] and after["rules"][3] == before["rules"][3]
    assert [rule["actions"] for rule in after["rules"]] == [rule["actions"] for rule in before["rules"]]
    assert "gained 0, lost 0" in done.out and "Changed: " in done.out and "was: " in done.out
    assert "name it with --from" in command("evolve", "--tune").err
