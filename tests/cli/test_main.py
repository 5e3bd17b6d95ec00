import json
import subprocess
import sys

import jsonschema
import pytest

import soccer
from soccer.game.arena import built_in_arenas
from soccer.teams.built_in import BUILT_IN
from tests.helpers import HOSTILE_NAME, ROOT, SOCCER, run, shell, write


def test_help_imports_nothing_heavy():
    done = subprocess.run([sys.executable, "-X", "importtime", *SOCCER[1:], "--help"], capture_output=True, text=True)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "evolve" in done.stdout and "typer" in imported and not imported & {"numpy", "numba", "pydantic", "rich"}


@pytest.mark.parametrize(
    "command", ["play nobody idle", "play idle idle --games 0", "evolve --for 8", "schema x", "report ."]
)
def test_bad_input_exits_2_without_a_traceback(command):
    done = shell(*command.split())
    assert (done.returncode, done.stdout) == (2, "") and done.stderr and "Traceback" not in done.stderr


def test_version_and_completion():
    assert soccer.__version__ in run("--version").out
    assert "--install-completion" in run("--help").out


def test_play_json():
    result = json.loads(run("play", "passer", "idle", "--games", 3, "--json", "--no-swap", "--stats").out)
    assert (result["games"], result["wins"], result["score"], result["simulated_seconds"]) == (3, 3, 1, 180)
    assert result["stats"][0]["shots"] > 0 == result["stats"][1]["shots"]


def test_everything_built_in_is_listed_and_valid(small_run):
    listed = run("list").out.split()
    assert all(name in listed for name in (*BUILT_IN, *built_in_arenas()))
    shipped = [path for folder in ("rules", "teams", "arenas") for path in (ROOT / folder).iterdir()]
    done = run("validate", *shipped, small_run, small_run / "config.toml")
    assert done.code == 0 and done.out.count(": ok") == len(shipped) + 2 and "warning" not in done.out


def test_validate_reports_every_file():
    done = run("validate", write("bad.json", "{"), write("good.json", {"rules": []}), "missing.json")
    assert done.code == 2 and "good.json: ok" in done.out and done.err.count("error:") == 2


@pytest.mark.parametrize("name", BUILT_IN)
def test_exports_fit_their_schemas(name):
    data = json.loads(run("export", name).out)
    schema = json.loads(run("schema", data["kind"]).out)
    jsonschema.validate(data, schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(data | {"nonsense": 1}, schema)


def test_names_cannot_act_on_a_terminal():
    write("a.json", {"name": HOSTILE_NAME, "rules": []})
    for command in (
        "play a.json idle --games 1",
        "validate a.json",
        "export a.json",
        "tournament a.json idle --games 1",
    ):
        out = run(*command.split()).out
        assert "[bold]" in out and "\x1b" not in out


def test_the_public_names():
    assert all(getattr(soccer, name) is not None for name in soccer.__all__)
    assert set(soccer.__all__) >= {
        "load_team",
        "load_arena",
        "play",
        "evolve",
        "Order",
        "Reading",
        "Obstacle",
        "Heading",
    }


def test_a_built_in_name_is_the_same_in_any_case():
    assert run("validate", " Passer", "DUEL").out.count(": ok") == 2
