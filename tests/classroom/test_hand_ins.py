"""No entry changes another's result, and every pupil has a row with the team that they meant or the reason."""

import csv
import io
import json
import unicodedata
import zipfile
from pathlib import Path

import pytest

import soccer
from soccer.classroom.entries import entries_in
from tests.classroom.test_classroom import SHORT, rules, team
from tests.helpers import TINY, run, write

STILL = "import soccer\nclass Still:\n    def decide(self, reading):\n        return soccer.Order(())\n"
CHASER = json.dumps(rules("chaser"))
MINE = json.dumps(rules("passer", name="mine"))
RUN = {"champion.json": CHASER, "config.toml": "", "history.csv": ""}


def zipped(members):
    with zipfile.ZipFile(raw := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return raw.getvalue()


def lay_out(members, folder="in"):
    write("short.toml", "match.seconds = 10"), Path("scratch").mkdir(exist_ok=True)
    for name, content in members.items():
        write(f"{folder}/{name}", content)


def found(members):
    lay_out(members)
    return {entry.name: entry for entry in entries_in(Path("in"), Path("scratch").absolute())[0]}


def played(*teams):
    done = run("tournament", *teams, *SHORT, "--workers", 1, "--json")
    assert done.code == 0, done.err
    return json.loads(done.out)


def test_nothing_that_an_entry_does_reaches_another():
    dice = team(
        "assert math.pi > 3 and not os.path.exists('mark')\n        if random.random() < .5: return soccer.Order(())",
        "import math",
    )
    meddles = "import math; math.pi = 0; open('mark', 'w'); os.chdir('/')"
    lay_out({"ann/team.py": team(), "bo.py": dice, "cy.py": team()}, "calm")
    lay_out({"ann/team.py": team("random.seed(1)", meddles), "bo.py": dice, "cy.py": team(top=meddles)})
    calm, wild = played("calm"), played("in")
    assert not wild["not_loaded"] and not wild["forfeits"]
    assert wild["teams"] == ["ann", "bo", "cy"] and wild["scores"] == calm["scores"]


def test_an_entry_hides_no_library_from_another():
    lay_out({"colorsys.py": team(), "bo.py": team(top="from colorsys import rgb_to_hsv")})
    assert played("in")["teams"] == ["bo", "colorsys"]


def test_an_entry_called_champion_is_one_of_the_class():
    lay_out({"champion.json": CHASER, "bo.json": CHASER, "checkpoint.json.gz": ""})
    assert played("in", "champion")["teams"] == ["bo", "champion #2", "champion #4"]


def test_files_called_like_built_ins_are_not_in_the_way():
    lay_out({"ann.py": team(), "bo.json": CHASER}), write("standard", ""), write("idle", "")
    done = run("tournament", "in", "--games", 2, "--workers", 1, "--json")
    assert json.loads(done.out)["arena"] == "standard" and run("validate", "in").code == 0


@pytest.mark.parametrize(
    ("members", "meant"),
    [
        ({"team.py": team(), "test_team.py": "import team\n" + STILL}, "team.py"),
        ({"mine.py": team(), "test_mine.py": "import mine\n" + STILL}, "mine.py"),
        ({"team.py": team(), "practice.py": "import team\n" + STILL}, "team.py"),
        ({"team.py": team(top="import keeper"), "keeper.py": STILL}, "team.py"),
        ({"base.py": STILL, "mine.py": "import base\nclass Mine(base.Still): ..."}, "mine.py"),
        ({"setup.py": "", "src/mine.py": team(), "tests/still.py": STILL}, "src/mine.py"),
        ({"team.py": team(top="model = 'model.zip'"), "model.zip": "", "log.json": "{}"}, "team.py"),
    ],
)
def test_the_team_that_was_meant_plays(members, meant):
    assert found({f"ann/{name}": text for name, text in members.items()})["ann"].team.shown == f"in/ann/{meant}"


@pytest.mark.parametrize(
    ("members", "told"),
    [
        ({"team.json": CHASER.replace("actions", "actoins"), "starter.json": CHASER}, "team.json, line 1"),
        ({"mine.json": "{", "starter.json": CHASER}, "mine.json"),
        ({"mine.py": "class (", "starter.py": STILL}, "mine.py"),
        ({"team.py": team().replace("decide", "decid"), "starter.py": STILL}, "team.py: it has no team"),
        ({"team.ipynb": "{}", "starter.json": CHASER}, "a notebook"),
        ({"mine.py": team(), "practice.py": "import mine\n" + STILL}, "mine.py and practice.py; keep one"),
        ({"team.zip": zipped({"a.json": CHASER}), "starter.json": CHASER}, "keep one"),
        ({"team.zip": "not a zip"}, "in/bo/team.zip: cannot unpack"),
    ],
)
def test_no_other_team_plays_instead(members, told):
    lay_out({f"bo/{name}": text for name, text in members.items()})
    done = run("validate", "in")
    assert done.code == 2 and told in done.err and ": ok" not in done.out


@pytest.mark.parametrize("place", ["team.json", "TEAM.JSON", "final/team.json", "team.py", "src/team.py"])
@pytest.mark.parametrize(
    "beside",
    [
        RUN,
        {f"runs/1/{name}": text for name, text in RUN.items()},
        {"starter.json": CHASER, "draft.json": "{", "model.zip": ""},
        {"practice.py": STILL + "soccer.play('team.json', Still())"},
    ],
)
def test_a_file_called_team_always_wins(place, beside):
    members = beside | {place: team() if place.endswith(".py") else MINE}
    playing = found({f"ann/{name}": text for name, text in members.items()})["ann"].team
    assert playing.shown == f"in/ann/{place}" if place.endswith(".py") else playing.name == "mine"


def test_a_runs_champion_plays_and_not_its_stored_opponent():
    members = RUN | {"opponents/0/team.py": team()}
    assert found({f"ann/{name}": text for name, text in members.items()})["ann"].team.name == "chaser"


def test_of_two_files_called_team_only_one_that_uses_the_other_plays():
    uses = team(top="rules = soccer.load_team('team.json')")
    entries = found({"ann/team.py": uses, "ann/team.json": MINE, "bo/team.py": team(), "bo/team.json": MINE})
    assert entries["ann"].team.shown == "in/ann/team.py" and "team.json and team.py; keep one" in entries["bo"].fault


@pytest.mark.parametrize(
    ("prefix", "name"),
    [
        ("group1_101_900{}_", "group1"),
        ("group_1_101_900{}_", "group_1"),
        ("7b_group_12_LATE_101_900{}_", "7b_group_12"),
        ("20251234_5_900{}_", "20251234"),
        ("Default group_assignsubmission_file/", "Default group"),
        ("Group 2_assignsubmission_file_", "Group 2"),
        ("Group 2_17_assignsubmission_file/", "Group 2"),
    ],
)
def test_a_pupil_or_group_is_one_entry(prefix, name):
    entries = found({prefix.format(1) + "team.json": MINE, prefix.format(2) + "old.json": CHASER})
    assert {name: entry.team.name for name, entry in entries.items()} == {name: "mine"}


def zipped_without_the_flag(members, encoding, form):
    """`zipfile` flags any name beyond ASCII, so each goes in as letters that its bytes then replace."""
    names = [unicodedata.normalize(form, name).encode(encoding) for name in members]
    letters = [chr(ord("A") + index) * len(name) for index, name in enumerate(names)]
    raw = zipped(dict(zip(letters, members.values(), strict=True)))
    for stand_in, name in zip(letters, names, strict=True):
        raw = raw.replace(stand_in.encode(), name)
    return raw


@pytest.mark.parametrize(("encoding", "form"), [("utf-8", "NFC"), ("utf-8", "NFD"), ("cp850", "NFC")])
def test_names_in_a_zip_are_as_typed(encoding, form, monkeypatch):
    monkeypatch.setattr("soccer.formats.syntax._warn_once", (told := []).append)
    members = {"João/team.py": team(top="import ação"), "João/ação.py": "", "Zoë.json": "{"}
    write("in.zip", zipped_without_the_flag(members, encoding, form)), Path("scratch").mkdir()
    joao, zoe = entries_in(Path("in.zip"), Path("scratch").absolute())[0]
    assert (joao.name, joao.file, zoe.name) == ("João", "in.zip/João", "Zoë") and "in.zip/Zoë.json" in zoe.fault
    assert joao.team.path.with_name("ação.py").exists()
    assert "read as cp850, which gives 'João'" in told[0] if encoding == "cp850" else not told


def test_a_warning_names_the_file_that_was_handed_in(caplog):
    lay_out({"ann.zip": zipped({"team.json": '{"name": "Łukasz", "rules": []}'.encode("cp1250")})})
    entries_in(Path("in"), Path("scratch").absolute())
    assert caplog.messages[0].startswith("in/ann.zip/team.json: read as Windows-1252")


DOWNLOAD = {
    "ann_101_9001_team.py": team("plan.think()", "import plan; open('data.txt')"),
    "ann_101_9002_plan-1.py": "think = int",
    "ann_101_9003_data.txt": "",
    "bo_LATE_102_9004_team.json": CHASER,
    "Cy C_103_assignsubmission_file/team.zip": zipped({"cy/inner.zip": zipped({"src\\team.py": team()})}),
    "Cy C_103_assignsubmission_onlinetext/onlinetext.html": "",
    "Di_104_assignsubmission_file_/team.ipynb": "{}",
    "Di_105_assignsubmission_file_mine.json": CHASER,
    "ed_106_text.html": "",
    "flo.ipynb": "{}",
    "gus_107_9005_team.py": team("if"),
}


@pytest.mark.parametrize("source", ["in", "in.zip", "whole.zip"])
def test_a_platforms_download_has_a_row_for_every_pupil(source):
    lay_out(DOWNLOAD), write("in.zip", zipped(DOWNLOAD))
    write("whole.zip", zipped({f"class/{name}": content for name, content in DOWNLOAD.items()}))
    done = run("tournament", source, *SHORT, "--workers", 1, "--out", "out")
    with Path("out/standings.csv").open(encoding="utf-8-sig") as file:
        rows = {row["team"]: row for row in csv.DictReader(file)}
    assert {name for name, row in rows.items() if row["place"]} == {"ann", "bo", "Cy C", "Di #5"}
    notes = {name: row["note"].removeprefix("did not load: ") for name, row in rows.items() if not row["place"]}
    assert list(notes) == ["Di #4", "ed", "flo", "gus"] and "notebook" in notes["Di #4"] and "line 5" in notes["gus"]
    assert all(note.startswith(source) for note in notes.values()) and all(name in done.out for name in rows)
    checked = run("validate", source, "--arena", "short.toml")
    assert checked.err.splitlines() == [f"error: {note}" for note in notes.values()] and checked.out.count(": ok") == 4


def test_a_zip_stays_within_its_folder_and_its_limits(monkeypatch):
    monkeypatch.setattr("soccer.classroom.entries.PUPIL_ROOM", (1_000_000, 5))
    half = zipped({"a.txt": bytes(600_000)})
    entries = found(
        {
            "big.zip": zipped({"a.zip": half, "b.zip": half}),
            "many.zip": zipped(dict.fromkeys("abcdef", "")),
            "up.zip": zipped({"../../team.json": CHASER}),
        }
    )
    assert all("unpacks to more than" in entries[name].fault for name in ("big", "many")) and entries["up"].team
    assert [path.parts[0] for path in Path().rglob("team.json")] == ["scratch"]


def test_checking_data_runs_no_code():
    write("spy.py", team(top="open('ran', 'w')"))
    soccer.evolve(TINY, out="r", generations=1, against=["spy.py:Mine"], report=False, workers=1)
    Path("ran").unlink(), write("spy.py", team("None", "open('ran', 'w')"))
    write("c.toml", 'against = ["spy.py:Mine"]')
    write("s.toml", 'seeds = 1\ngenerations = 1\n[settings]\nagainst = ["spy.py:Mine"]')
    done = run("validate", "r", "r/config.toml", "c.toml", "s.toml")
    assert done.code == 0 and done.out.count(": ok") == 4 and not Path("ran").exists()
    write("spy.py", team("if"))
    assert "line 5" in run("validate", "c.toml").err
