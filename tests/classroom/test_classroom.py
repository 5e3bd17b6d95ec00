"""A class's tournament, as a teacher runs it."""

import csv
import json
import os
import shutil
import signal
import subprocess
from contextlib import chdir
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

import soccer
from soccer.classroom.entries import entries_in
from soccer.contests.tournament import distinct
from soccer.formats.errors import printable
from soccer.matches.replay_file import load_replay
from tests.helpers import ROOT, SOCCER, run, wait_until, write

HOSTILE = "=1+1 <img src=x onerror=alert(1)> \"é'\x1b[2J"
SHORT = "--arena", "short.toml", "--games", 2


def team(line="pass", top=""):
    """`top` is line 2 and `line` line 5."""
    return f"""import ctypes, os, random, subprocess, sys, time, soccer
{top}
class Mine:
    def decide(self, reading):
        {line}
        return soccer.Order({{"intercept", "shoot"}}, soccer.Heading("net"))
"""


def rules(name, /, **changes):
    return json.loads(soccer.load_team(name).to_json()) | changes


FAULTS = {
    "raises": ("random.choice([])", "IndexError"),
    "exits": ("sys.exit(3)", "SystemExit: 3"),
    "interrupts": ("raise KeyboardInterrupt", "KeyboardInterrupt"),
    "asks": ("input()", "EOFError"),
    "vanishes": ("os._exit(0)", "ended its process with status 0"),
    "crashés": ("ctypes.string_at(0)", "crashed its process"),
    "loops": ("while True: pass", "time limit of 0.3 s"),
}


@pytest.fixture(scope="module")
def event(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    with chdir(folder):
        write("short.toml", "match.seconds = 10")
        write("good/ann.json", rules("chaser", name="same", arena="five"))
        write(f"good/{HOSTILE}.json", rules("passer", name="same"))
        write("good/bob/team.py", team("helper.think()", "import helper")), write("good/bob/helper.py", "think = int")
        wanders = "seen.append(1)\n        if random.random() < len(seen) / 600: return soccer.Order(())"
        write("good/dice.py", team(wanders, "seen = []"))
        shutil.copytree("good", "all")
        for name, (line, _) in FAULTS.items():
            write(f"all/{name}.py", team(line, "random.random = lambda: 0.0"))
        write("all/broken.json", "{"), write("all/dies.py", team(top="os.abort()")), write("all/notes.txt", "")
        write("all/syntax.py", team("if")), write("all/two.py", team() + "class Other:\n    def decide(s, r): ...")
        done = run("tournament", "all", *SHORT, "--time-limit", 0.3, "--workers", 2, "--json", "--out", "results")
    assert done.code == 0, done.err
    return folder, json.loads(done.out), done.err


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_is_a_forfeit_with_its_line(event, name):
    _, result, told = event
    reasons = [forfeit["reason"] for forfeit in result["forfeits"] if forfeit["team"] == name]
    assert len(reasons) == 3 and name in result["withdrawn"] and reasons[0] in told
    assert all(FAULTS[name][1] in reason and f"({name}.py, line 5)" in reason for reason in reasons)


def test_what_does_not_load_is_listed(event):
    _, result, told = event
    reasons = {entry["team"]: entry["reason"] for entry in result["not_loaded"]}
    assert list(reasons) == ["broken", "dies", "syntax", "two"] and "\x1b" not in told
    assert "(dies.py, line 2)" in reasons["dies"] and "line 5" in reasons["syntax"]
    assert "Mine and Other" in reasons["two"] and [item["file"] for item in result["skipped"]] == ["all/notes.txt"]


def test_the_others_results_depend_on_neither_workers_nor_forfeits(event):
    folder, result, _ = event
    with chdir(folder):
        alone = json.loads(run("tournament", "good", *SHORT, "--workers", 1, "--json").out)
        named = json.loads(run("tournament", "good/ann.json", "good/bob/team.py:Mine", *SHORT, "--json").out)
    assert alone["teams"] == [HOSTILE, "ann", "bob", "dice"]
    assert all(alone[key] == result[key] for key in ("teams", "scores", "intervals", "ratings"))
    assert named["scores"][0][1] == alone["scores"][1][2] and "forfeits" not in named


def test_a_single_forfeit_is_a_loss_and_named_teams_need_the_flag():
    write("short.toml", "match.seconds = 10")
    write("away.py", team() + "    def start(self, info):\n        return self if info.side == 'home' else None")
    command = "tournament", "away.py:Mine", "idle", *SHORT, "--json"
    assert run(*command).code == 2
    result = json.loads(run(*command, "missing.json", "--forfeit", "--workers", 1, "--out", "out").out)
    assert [forfeit["game"] for forfeit in result["forfeits"]] in ([2, 3], [2, 4]) and not result["withdrawn"]
    home = soccer.play("away.py:Mine", "idle", games=1, arena="short.toml")
    assert result["scores"][0][1] == home.score / 2 > 0 and result["not_loaded"][0]["file"] == "missing.json"
    assert len(list(Path("out").glob("*.replay"))) == 1


def test_what_counts_as_an_entry(small_run):
    for name in (".DS_Store", "__MACOSX/._ann.json", "._ann.json", "Thumbs.db", "x.zip", "empty/a.txt", "tools.py"):
        write(f"in/{name}", "")
    for name in ("ann.json", "Bo.JSON", "idle.json", "cy/cy/v2.json", "two/a.json", "two/b.json", "di/data.json"):
        write(f"in/{name}", rules("rusher"))
    (
        write("in/ann.py", team(top="import tools, kit.sums")),
        write("in/kit/sums.py", ""),
        write("in/script.py", "open('ran', 'w')"),
    )
    write("in/di/base.py", team()), write("in/di/train.py", "import main"), write("in/di/notes.json", "[]")
    write("in/di/main.py", "import base\nclass Di(base.Mine):\n    file = 'data.json'")
    shutil.copytree(small_run, "in/run"), os.mkfifo("in/pipe.json"), Path("in/link.json").symlink_to("gone")
    entries, skipped = entries_in(Path("in"), Path.cwd())
    found = {entry.name: entry for entry in entries}
    assert [name for name in found if found[name].team] == ["ann.json", "ann.py", "Bo", "cy", "di", "idle", "run"]
    assert [name for name in found if found[name].fault] == ["empty", "link", "script", "two", "x"]
    assert not Path("ran").exists()
    assert found["di"].team.path == Path("in/di/main.py").absolute() and found["idle"].team.name == "rusher"
    assert [Path(item.file).name for item in skipped] == ["kit", "pipe.json", "tools.py"]


@pytest.mark.parametrize(
    ("others", "named"),
    [({}, []), ({}, ["idle"]), ({"cy.json": "{", "di.py": team("if")}, [])],
    ids=["alone", "with a yardstick that carries none", "with broken entries"],
)
def test_a_class_plays_on_the_arena_that_all_its_entries_carry(others, named):
    members = {"ann.json": rules("rusher", arena="futsal"), "bo/team.json": rules("futsal-4")} | others
    for name, content in members.items():
        write(f"in/{name}", content)
    done = run("tournament", "in", *named, "--games", 2, "--workers", 1, "--json")
    assert json.loads(done.out)["arena"] == "futsal" and "Playing on futsal, 5 v 5." in done.err
    assert "in: checking on futsal, 5 v 5" in run("validate", "in").out


@pytest.mark.parametrize(
    ("file", "content", "told"),
    [
        ("bo.json", {"rules": []}, "--arena standard for bo (it carries none)"),
        ("bo.json", {"rules": [], "arena": "duel"}, "--arena duel for bo"),
        ("bo.py", team(), "--arena standard for in/bo.py (it carries none)"),
    ],
    ids=["none", "another", "python"],
)
def test_no_pupil_chooses_the_arena_for_the_rest(file, content, told):
    write("in/ann.json", rules("rusher", arena="five")), write(f"in/{file}", content)
    write("short.toml", "match.seconds = 10")
    refused, checked = run("tournament", "in"), run("validate", "in", "--time-limit", 5)
    assert refused.code == checked.code == 2 and checked.out.count(": ok") == 2
    assert all(f"--arena five for ann; {told}" in done.err for done in (refused, checked))
    assert json.loads(run("tournament", "in", *SHORT, "--workers", 1, "--json").out)["arena"] == "short"


def test_teams_named_one_by_one_need_only_not_disagree():
    write("a.json", {"rules": [], "arena": "five"}), write("b.json", {"rules": [], "arena": "duel"})
    assert json.loads(run("tournament", "idle", "a.json", "--games", 2, "--json").out)["arena"] == "five"
    assert "--arena five for a.json; --arena duel for b.json" in run("tournament", "a.json", "b.json").err


def test_every_team_gets_a_name_of_its_own():
    assert len(set(distinct(["a", "a", "a #1"]))) == 3


@pytest.mark.parametrize("out", ["in", "in/b", "in/b/results", "in/a.json", "file/x", "linked"])
def test_the_results_folder_is_checked_first(out, monkeypatch):
    monkeypatch.setattr("soccer.classroom.supervisor.Supervisor.map", lambda *_: pytest.fail("the work began"))
    write("in/a.json", rules("idle")), write("in/b/b.py", team()), write("file", ""), Path("linked").mkdir()
    Path("linked/standings.csv").symlink_to("../in/a.json")
    done = run("tournament", "in", "--out", out)
    assert done.code == 2 and out in done.err


def test_the_files(event):
    folder, result, _ = event
    with (folder / "results/standings.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [int(row["rating"]) for row in rows[:4]] == [round(rating["rating"]) for rating in result["ratings"]]
    assert all(sum(int(row[key]) for key in ("won", "drawn", "lost")) == 6 for row in rows[:4])
    assert sum(row["team"].startswith("'=1+1") for row in rows) == 1
    assert [row["note"].partition(":")[0] for row in rows[4:]] == 7 * ["withdrawn"] + 4 * ["did not load"]
    best = tuple(rating["name"] for rating in result["ratings"][:2])
    assert [load_replay(folder / f"results/final-{leg}.replay").names for leg in (1, 2)] == [best, best[::-1]]
    assert "standings of 15 entries" in run("validate", folder / "results/standings.csv").out


def test_the_page(event, open_page):
    page = open_page(event[0] / "results/index.html")
    assert "<img src=x" in page.inner_text(".standings") and page.locator("img").count() == 0
    assert "over both matches" not in page.inner_text("body") and "loops.py, line 5" in page.inner_text(".faults")
    assert page.locator(".standings tr").count() == 1 + 15 and page.locator(".legs .sp-goals i:visible").count() == 0
    page.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
    assert "over both matches" in page.inner_text("body") and page.locator(".team li").count() > 5
    for width, text in ((390, "100%"), (1024, "100%"), (1920, ""), (390, "200%"), (1024, "200%")):
        page.set_viewport_size({"width": width, "height": 800})
        page.evaluate("size => document.documentElement.style.fontSize = size", text)
        assert page.evaluate("document.documentElement.scrollWidth") == width


def test_a_python_entry_has_a_replay_and_statistics(event, open_page):
    folder, result, _ = event
    page, bob = open_page(folder / "results/index.html"), result["teams"].index("bob")
    for rival in {0, 1, 2, 3} - {bob}:
        for pair in ((bob, rival), (rival, bob)):
            page.click(".grid [data-pair='{} {}']".format(*pair))
            names = [printable(result["teams"][own]) for own in pair]
            expect(page.locator("#screen .sp-board bdi")).to_have_text(names)
            expect(page.locator("#about")).to_contain_text("from a replay")
    expect(page.get_by_role("button", name="Another match")).to_be_hidden()
    page.go_back()
    expect(page.locator("#screen .sp-home")).to_have_text("bob")
    assert [choice.input_value() for choice in page.locator(".choice select").all()] == [str(bob), str(rival)]
    page.click(".standings a:has-text('bob')")
    assert "possession" in page.inner_text(f"#team-{bob}") and page.locator(f"#team-{bob} .action").count() == 0


def test_validate_plays_python_teams(monkeypatch, capfd):
    monkeypatch.setattr("soccer.classroom.supervisor._LEAST_LOADING_LIMIT", 0)
    write("short.toml", "match.seconds = 10")
    write("in/good.py", team("print('noise', flush=True)")), write("in/late.py", team("assert reading.ball.distance"))
    write("in/stuck.py", team(top="while True: pass")), write("in/slow.py", team("time.sleep(0.05)"))
    write("in/none.py", team("return None")), write("in/a.json", rules("idle", arena="nowhere"))
    done = run("validate", "in", "in/good.py:Mine", "--time-limit", 0.5, "--arena", "short.toml")
    assert done.code == 2 and done.out.count(": ok") == 3 and "Python team 'Mine', played" in done.out
    for place in ("late.py, line 5", "stuck.py, line 2", "slow.py, line 5", "none.py, line 4"):
        assert place in done.err
    assert all(line.startswith("Compiling") for line in "".join(capfd.readouterr()).splitlines())


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_no_process_is_left(ending):
    write("in/a.json", rules("idle"))
    write("in/b/b.py", team("subprocess.Popen(['sleep', '100']); open('began', 'w'); 9 ** 9 ** 99"))
    command = [*SOCCER, "tournament", "in", "--games", "2", "--time-limit", "100"]
    environment = os.environ | {"PYTHONPATH": str(ROOT), "TMPDIR": str(Path.cwd())}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as process:
        wait_until(Path("in/b/began").exists)
        family = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(ending)
        assert len(family) >= 3 and "Traceback" not in process.communicate(timeout=60)[1]

    def gone(member):
        try:
            return member.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_until(lambda: all(map(gone, family)), 30)
