"""An output never replaces an input, and is checked before the work."""

import shutil
from pathlib import Path

import pytest

from tests.helpers import run, write

MINE = '{"rules": [{"actions": ["shoot", "intercept"]}]}'
FOREVER = "--games 100000"


@pytest.mark.parametrize(
    "command",
    [
        *(f"play mine.json rusher --games 1 --{option} {{}}" for option in ("trace", "record", "pairs")),
        "play rusher mine.json --games 1 --trace {}",
        *(f"export mine.json {options} --out {{}}" for options in ("", "--prune", "--format c")),
        "train table --games 1 --against mine.json --from {0} --out {0}",
    ],
)
@pytest.mark.parametrize("name", ["mine.json", "sub/../mine.json", "soft", "hard"])
def test_an_input_is_kept_under_any_name(command, name):
    write("mine.json", MINE), Path("sub").mkdir(), Path("soft").symlink_to("mine.json")
    Path("hard").hardlink_to("mine.json")
    done = run(*command.format(name).split())
    assert done.code == 2 and "which is an input" in done.err and Path(name).read_text() == MINE


@pytest.mark.parametrize(
    "command",
    [
        "play idle idle --arena a.toml --record a.toml",
        "export passer --prune --arena a.toml --out a.toml",
        "play run idle --trace run/checkpoint.json.gz",
        "play run/champion.json idle --pairs run/history.csv",
        "export run --out run/champion.json",
        "play t.py:T idle --trace t.py",
        "play t.py:T idle --trace neighbour.py",
        "video m.png --out m.png",
    ],
)
def test_inputs_of_every_sort_are_kept(command, small_run):
    shutil.copytree(small_run, "run"), write("a.toml", "teams.size = 2"), write("neighbour.py", "")
    write("t.py", "import neighbour\nclass T:\n    def decide(self, r): ...")
    run("play", "idle", "idle", "--games", 1, "--record", "m.png")
    target = Path(command.split()[-1])
    before, done = target.read_bytes(), run(*command.split())
    assert done.code == 2 and "which is an input" in done.err and target.read_bytes() == before


def test_outputs_need_files_of_their_own():
    Path("link").symlink_to("new")
    assert "file of its own" in run("play", "idle", "idle", "--trace", "new", "--pairs", "link").err


@pytest.mark.parametrize(
    "command",
    [
        f"export champion --prune {FOREVER} --format json --out",
        f"play champion rusher {FOREVER} --record",
        "train table --for 1h --out",
        "train adaptive --teacher passer --out",
        "video --width 3840 --out",
    ],
)
@pytest.mark.parametrize("path", ["file/x.gif", "folder.gif", "new/" + "x" * 300 + ".gif"], ids=len)
def test_an_output_is_checked_before_the_work(command, path, monkeypatch):
    monkeypatch.setattr("soccer.matches.match.Match.start", lambda *_: pytest.fail("the work began"))
    write("file", ""), Path("folder.gif").mkdir()
    done = run(*command.split(), path)
    assert done.code == 2 and path in done.err and sorted(map(str, Path().iterdir())) == ["file", "folder.gif"]


@pytest.mark.parametrize(
    ("name", "start"), [("a.c", "/*"), ("a.H", "/*"), ("a.py", '"""'), ("a.json", "{"), ("a", "{")]
)
def test_the_suffix_chooses_the_format(name, start):
    run("export", "passer", "--out", name)
    assert Path(name).read_text().startswith(start)


@pytest.mark.parametrize("options", ["team.html", "team.json.gz", "team.h --format python", "team.py --format json"])
def test_a_suffix_that_is_not_the_formats_is_refused(options):
    done = run("export", "passer", "--out", *options.split())
    assert done.code == 2 and options.split()[0] in done.err and not any(Path().iterdir())
    assert run("export", "passer", "--format", "c", "--out", "team.inc").code == 0
