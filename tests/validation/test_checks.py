import gzip
import re
from pathlib import Path

import numpy as np
import pytest

import soccer
from soccer import Heading, Order, SoccerError
from soccer.game.arena import Arena
from soccer.runs.history import read_history
from soccer.runs.plan import resolve
from soccer.teams.references import entrant
from soccer.teams.rules.text.wording import sentence
from soccer.validation.checks import check
from tests.helpers import ROOT, TINY, arena, reading, rule_set, run, write


@pytest.mark.parametrize(
    ("text", "summary"),
    [
        ("seeds = 2\ngenerations = 3", "a sweep of 2 runs"),
        ("generations = 3", "a config"),
        ('"$schema" = "a"\nfrom = "chaser"', "a config"),
        ("elites = 2", "a config"),
        ("[tackles]\ngrace = 1", "arena 'a', 3 v 3"),
        ("[teams]\nsize = 2", "arena 'a', 2 v 2"),
        ('name = "b"', "arena 'b', 3 v 3"),
        ('{"teams": [{"rules": []}]}', "switcher team 'a'"),
        ('{"heuristic": "manhattan"}', "planner team 'a'"),
    ],
)
def test_a_file_without_a_kind_is_known_by_its_keys(text, summary):
    assert check(str(write("a", text))) == (summary, [])


def test_a_team_with_only_a_name_lacks_its_rules():
    with pytest.raises(SoccerError, match="rules: this is required"):
        entrant(write("a.json", {"name": "a"}))


def test_a_history_from_before_the_benchmark_is_valid():
    assert check(f"{ROOT}/tests/stored/release-1/runs/rules/history.csv")[0].startswith("a history of")


def test_what_soccer_writes_is_checked():
    run("play", "chaser", "passer", "--games", 1, "--trace", "t.jsonl", "--pairs", "p.csv")
    soccer.evolve(TINY, out="r", generations=1, start_from="chaser", report=False, workers=1)
    sweep = 'seeds = 1\ngenerations = 1\ngames = 2\n[settings]\nagainst = "idle"\n[vary]\npopulation = [4]'
    run("sweep", write("s.toml", sweep), "--out", "s", "--workers", 1)
    events = len(Path("t.jsonl").read_text().splitlines())
    for name, summary, old, new, told in (
        ("t.jsonl", f"a trace of {events} events", b'"tick": ', b'"tick": -1', "line 1: tick"),
        ("p.csv", "1,800 pairs", b"home", b"hoem", "line 2: side"),
        ("r/history.csv", "a history of 1 generation", b"\n1,", b"\nx,", "line 2"),
        ("s/results.csv", "1 result of a sweep", b"\n4,0,", b"\n4,", "line 2: row"),
        ("r/checkpoint.json.gz", "a checkpoint of 1 team at generation 1", b'"actions"', b'"acts"', "unknown key"),
        ("r/founders.json.gz", "a checkpoint of 1 team at generation 0", b'"format":', b'"format":9', "newer"),
    ):
        assert check(name) == (summary, [])
        unpack, pack = (gzip.decompress, gzip.compress) if name.endswith(".gz") else (bytes, bytes)
        write(name, pack(unpack(Path(name).read_bytes()).replace(old, new)))
        with pytest.raises(SoccerError, match=told):
            check(name)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("delimiter", ";\t")
def test_a_history_saved_by_a_spreadsheet(delimiter, encoding):
    text = "generation matches seconds best mean champion_score champion_generation\r\n1 8 0,5 1 0,25 0,75 1\r\n"
    (row,) = read_history(write("h.csv", text.replace(" ", delimiter).encode(encoding)))
    assert (row.matches, row.mean) == (8, 0.25)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-32", "utf-32-le", "utf-32-be", "utf-16-be"])
def test_encodings(encoding):
    text = "// padding\n" * 20_000 + '{"name": "Équipe \u2013 €", "rules": []}'
    assert entrant(write("a.json", text.encode(encoding))).name == "Équipe \u2013 €"


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ('{"rules": [{"ball": {"distance": [1, "1.000"]}, "actions": []}]}', "ambiguous.*write 1 or 1000"),
        ('{"rules": [{"ball": {"distance": [1, 1.000]}, "actions": []}]}', "ambiguous.*write 1 or 1000"),
        ("generations = 2.500", "write 2.5 or 2500"),
        ('[bots]\nspeed = "1.200"', "write 1.2 or 1200"),
        ("mutation_rate = 0,05", "cannot hold a comma"),
        ('mutation_rate = "0,05"', "cannot hold a comma"),
        ('{"mutation_rate": 0,05}', "cannot hold a comma"),
        ('{"hidden": [1,000]}', "cannot hold a comma"),
        ("mutation_rate = .05", "digit before its point"),
        ("mutation_rate = 5%", "percent sign"),
        ('{"rules": [{"role": None}]}', "leave the key out"),
        ("elites = None", "leave the key out"),
        ("{'rules': []}", "single quotes"),
        ('{"hidden": [1,2] "a": true}', "check the commas"),
    ],
)
def test_advice_names_the_cause(text, told):
    with pytest.raises(SoccerError, match=told):
        check(str(write("a", text)))


def test_three_decimals_are_clear_where_fractions_belong():
    found = soccer.load_arena(write("a.toml", '[bots]\nspeed = 12.500\ncarry_pace = "0.750"'))
    assert (found.bots.speed, found.bots.carry_pace) == (12.5, 0.75)


def test_numpy_values_are_values():
    config = {"population": np.int64(8), "hidden": np.array([4, 3]), "sigma": np.float32(0.5), "elites": np.array(2)}
    found = resolve(config, {"seed": np.uint8(3), "generations": np.int32(2)}).settings
    clean = resolve({"population": 8, "hidden": [4, 3], "sigma": 0.5, "elites": 2}, {"seed": 3, "generations": 2})
    assert found.model_dump_json() == clean.settings.model_dump_json()
    assert resolve({"hidden": np.int8(4)}, {}).settings.hidden == (4,)
    spots = {"home": [np.array([0, -9])], "ball": (np.int8(1), np.float32(2))}
    assert arena(teams={"size": np.int8(1)}, start=spots) == arena(
        teams={"size": 1}, start={"home": [[0, -9]], "ball": [1, 2]}
    )
    typed = {"team_ball": np.True_, "ball": {"distance": np.array([1, 9])}, "actions": np.arange(6) == 4}
    assert rule_set(typed) == rule_set({"team_ball": True, "ball": {"distance": [1, 9]}, "actions": "intercept"})
    assert soccer.play("chaser", "idle", games=np.int8(2), seed=np.array(5)) == soccer.play(
        "chaser", "idle", games=2, seed=5
    )
    order = Order(np.array(["pass"]), Heading("net", np.int8(-45)), np.float32(0.5), rule=np.int64(1))
    assert order == Order({"pass"}, Heading("net", 315), 0.5, rule=1)
    team = soccer.load_team("chaser")
    assert team.decide(reading(team_ball=np.True_, role=np.int8(0), net=np.array([50, 45]))) == team.decide(reading())
    with pytest.raises(SoccerError, match="expected a number, not true"):
        resolve({"population": np.True_}, {})


NO_FRIEND, NET = {"friend": {"distance": [0, 0]}}, {"heading": {"toward": "net"}}


@pytest.mark.parametrize(
    ("actions", "keys", "deed", "idle"),
    [
        ("pass carry", {}, "pass to the nearest friend or, with no friend in range, dribble at their net", ""),
        ("pass carry", {"friend": {"distance": [1, 50]}}, "pass to the nearest friend", "carry"),
        ("pass carry", NO_FRIEND | {"power": 0.5}, "dribble at their net", "pass power"),
        ("shoot pass carry", NET | {"power": 0.5}, "shoot at 50% power", "pass carry heading"),
        ("intercept change_dir", NET, "dribble towards their net if it has the ball; if not, go for the ball", ""),
        ("intercept change_dir", NET | {"team_ball": False}, "go for the ball", "change_dir heading"),
        ("shoot intercept", {"ball_free": True}, "go for the ball", "shoot"),
        ("change_dir", NO_FRIEND | {"heading": {"toward": "friend"}}, "run towards the nearest friend", "heading"),
        ("change_dir", NET, "run towards their net", ""),
    ],
)
def test_a_rule_is_explained_by_what_acts_and_warned_of_the_rest(actions, keys, deed, idle):
    table = {"actions": actions.split(), **keys}
    assert re.fullmatch(f"(when [^,]*, )?{deed}.", sentence(rule_set(table).genome().rules[0], 50, Arena()).lower())
    warnings = check(str(write("a.json", {"rules": [table]})))[1]
    assert [re.match(r"rules\[0\]: '(\w+)'", warning)[1] for warning in warnings] == idle.split()
    nested = check(str(write("b.json", {"teams": [{"rules": [table]}]})))[1]
    assert nested == [f"teams[0].{warning}" for warning in warnings]
