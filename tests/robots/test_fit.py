import re
from pathlib import Path

import pytest

import soccer
from soccer.robots.log import read_log
from tests.helpers import run, write
from tools.measures.fitting import KNOWN, errors, record


@pytest.fixture(scope="module")
def lines(tmp_path_factory):
    path = tmp_path_factory.mktemp("log") / "log.jsonl"
    record(path, 180, 1)
    return path.read_text().splitlines(keepends=True)


def test_it_finds_the_numbers_of_a_known_arena(lines):
    done = run("fit", write("log.jsonl", "".join(lines)), "--out", "mine.toml")
    fitted = soccer.load_arena("mine.toml")
    assert done.code == 0 and fitted.name == "mine" and "told" not in done.out
    assert errors(fitted) == pytest.approx(dict.fromkeys(KNOWN, 0), abs=0.1)
    before, after = map(float, re.search(r"wheel response\D+\d+\D+([\d.]+) mm\D+([\d.]+) mm", done.out).groups())
    assert after < before / 5
    least, most = fitted.variation.acceleration
    assert least <= fitted.bots.acceleration <= most < 1.5 * least


def test_a_log_reads_alike_with_a_mark_windows_lines_and_a_cut_off_end(lines):
    clean = read_log(write("clean", "".join(lines[:50])), 3, 3)
    saved = read_log(write("saved", "\ufeff" + "".join(lines[:50]).replace("\n", "\r\n") + lines[50][:30]), 3, 3)
    assert len(clean.seconds) == 49 and all((ours == theirs).all() for ours, theirs in zip(clean, saved, strict=True))


@pytest.mark.parametrize(
    ("keep", "extra", "options", "message"),
    [
        (0, "", [], "log.jsonl: line 1: this is not a log"),
        (1, "", [], "log.jsonl: too little of it is play"),
        (30, "", [], "log.jsonl: too little of it is play"),
        (5, '{"seconds": NaN}\n', [], "log.jsonl: line 6: "),
        (30, "", ["--arena", "futsal"], "needs [wheels] and [pushing]"),
        (30, "", ["--out", "mine.json"], "end its name in .toml"),
    ],
)
def test_what_cannot_be_fitted_is_refused(lines, keep, extra, options, message):
    done = run("fit", write("log.jsonl", "".join(lines[:keep]) + extra), "--out", "mine.toml", *options)
    assert done.code == 2 and message in done.err and not list(Path().glob("mine.*"))
