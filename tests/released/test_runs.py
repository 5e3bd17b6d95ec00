"""Runs and a sweep that the release left unfinished. Each league stopped in the middle of a challengers' turn."""

import csv
import gzip
import json
import shutil
from pathlib import Path

import pytest

import soccer
from tests.helpers import ROOT, champion, run

RELEASE = ROOT / "tests" / "stored" / "release-1"
RUNS = ("rules", "classic", "neural", "plain")
STOPPED = 11  # generations
COLUMNS = ("generation", "matches", "best", "mean", "champion_score", "champion_generation")


def rows(path, columns=COLUMNS):
    return [[row[name] for name in columns] for row in csv.DictReader(Path(path).read_text().splitlines())]


def resumed(name, generations):
    if not Path(name).exists():
        shutil.copytree(RELEASE / "runs" / name, name)
    return soccer.evolve(out=name, resume=True, generations=generations, workers=1, report=False)


def unzipped(path):
    return json.loads(gzip.decompress(Path(path).read_bytes()))


def genomes(data):
    """The rules or first weights of every team in some JSON. A net gains zeros for the senses that it lacked."""
    if isinstance(data, dict) and data.get("kind") == "rules":
        return [data["rules"]]
    if isinstance(data, dict) and data.get("kind") == "neural":
        return [[weight for row in data["layers"][0]["weights"] for weight in row if weight]]
    parts = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    return [genome for part in parts for genome in genomes(part)]


def assert_past_is_kept(folder, released):
    before = rows(released / "history.csv", ("seconds", *COLUMNS))
    assert before and rows(folder / "history.csv", ("seconds", *COLUMNS))[: len(before)] == before
    past = list((released / "champions").iterdir())
    kept = [folder / "champions" / path.name for path in past]
    assert past and [genomes(json.loads(p.read_bytes())) for p in kept] == [
        genomes(json.loads(p.read_bytes())) for p in past
    ]


@pytest.mark.parametrize("name", RUNS)
def test_a_run_resumes_whole(name):
    released = RELEASE / "runs" / name
    before = unzipped(released / "checkpoint.json.gz")
    same = resumed(name, STOPPED)
    assert (same.generation, same.matches) == (STOPPED, before["matches"])
    assert genomes(json.loads(same.champion.to_json())) == genomes(before["champion"])

    after = unzipped(resumed(name, STOPPED + 1).path / "checkpoint.json.gz")
    members, hall = genomes(before["population"]), genomes(before["hall"])
    survivors = members[:1] if name == "plain" else [*members[:2], *hall]  # a league's lines start from the best
    assert [genome for genome in survivors if genome not in genomes(after)] == []

    later = resumed(name, STOPPED + 6)
    assert [row.generation for row in later.history] == list(range(1, STOPPED + 7))
    assert_past_is_kept(later.path, released)


def test_a_sweep_goes_on():
    """One run is finished, one is half done, and one has not begun."""
    released = RELEASE / "sweep"
    shutil.copytree(released, "sweep")
    done = run("sweep", RELEASE / "sweep.toml", "--out", "sweep", "--workers", 1)
    assert done.code == 0, done.err
    points = rows("sweep/results.csv", ("mutation_rate", "generation"))
    assert points == [[rate, generation] for rate in ("0.02", "0.1", "0.3") for generation in ("2", "4")]
    assert [len(rows(folder / "history.csv")) for folder in Path("sweep/runs").iterdir()] == [4, 4, 4]
    for folder in (released / "runs").iterdir():
        assert_past_is_kept(Path("sweep/runs", folder.name), folder)


def test_a_sweep_of_release_3_is_measured_again():
    released = RELEASE.with_name("release-3")
    shutil.copytree(released / "sweep", "sweep")
    assert run("sweep", released / "sweep.toml", "--out", "sweep", "--workers", 1).code == 0
    columns = "mutation_rate", "generation", "matches", "run"
    assert rows("sweep/results.csv", columns) == rows(released / "sweep" / "results.csv", columns)


@pytest.mark.parametrize(("source", "settings"), [("teams/neural.json", {}), ("runs/neural", {"hidden": [2]})])
def test_a_run_starts_from_a_released_net(source, settings):
    start = RELEASE / source
    config = {"brain": "neural", "population": 8, "against": ["rusher"], "senses": "basic", **settings}
    new = soccer.evolve(config, out="run", start_from=start, generations=1, workers=1, report=False)
    (founder,) = genomes(json.loads(start.read_bytes() if start.is_file() else champion(start)))
    assert new.champion.kind == "neural" and founder in genomes(unzipped("run/checkpoint.json.gz"))
    del config["senses"]
    assert soccer.evolve(config, start_from=start, generations=1, workers=1, report=False).champion.kind == "neural"
