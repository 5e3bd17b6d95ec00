import json
import math
import re
from pathlib import Path
from random import Random

import pytest

import soccer
from soccer.formats.documents import to_toml
from soccer.game.arena import Arena
from soccer.robots.clips import clips_of
from soccer.robots.log import LogWriter, read_log
from soccer.robots.stepping import SteppedMatch
from tests.helpers import run, write
from tests.robots.rig import ARENA
from tools.measures.fitting import KNOWN, errors, record


@pytest.fixture(scope="module")
def lines(tmp_path_factory):
    path = tmp_path_factory.mktemp("log") / "log.jsonl"
    record(path, 180, 1)
    return path.read_text().splitlines(keepends=True)


@pytest.fixture(scope="module")
def gentle(tmp_path_factory):
    """Robots of `vss-real` that weave smoothly, at a quarter of their speed at most."""
    data = ARENA.to_dict() | {"match": {"seconds": 20, "stuck_seconds": 100}}
    del data["variation"], data["set_pieces"]
    match, unit = SteppedMatch(Arena.model_validate(data), [None, None]), ARENA.unit
    match.start(0)
    bots, path = match.play.bots[:3], tmp_path_factory.mktemp("log") / "gentle.jsonl"
    with LogWriter(path) as log:
        while not match.over:
            for role, bot in enumerate(bots):
                forward, spin = 16 * math.sin(3 * match.seconds + role), 8 * math.sin(1.7 * match.seconds + 2 * role)
                bot.left, bot.right = forward + spin, forward - spin
            poses = [(bot.y * unit, -bot.x * unit, math.atan2(-bot.heading_x, bot.heading_y)) for bot in bots]
            log.write(match.seconds, poses, [], None, [(bot.left * unit, bot.right * unit) for bot in bots], True)
            match.step()
    return path.read_text().splitlines(keepends=True)


def edited(lines, **changes):
    """Each change is a function of that key's value and the frame's number."""
    frames = [json.loads(line) for line in lines[1:]]
    frames = [it | {key: change(it[key], n) for key, change in changes.items()} for n, it in enumerate(frames)]
    return write("log.jsonl", lines[0] + "".join(json.dumps(frame) + "\n" for frame in frames))


def each(change):
    return lambda things, _: [change(*thing) for thing in things]


def test_it_finds_the_numbers_of_a_known_arena(lines):
    done = run("fit", write("log.jsonl", "".join(lines)), "--out", "mine.toml")
    fitted = soccer.load_arena("mine.toml")
    assert done.code == 0 and fitted.name == "mine" and "told" not in done.out
    assert errors(fitted) == pytest.approx(dict.fromkeys(KNOWN, 0), abs=0.1)
    before, after = map(float, re.search(r"wheel response\D+\d+\D+([\d.]+) mm\D+([\d.]+) mm", done.out).groups())
    assert after < before / 5
    least, most = fitted.variation.acceleration
    assert least <= fitted.bots.acceleration <= most < 1.5 * least


@pytest.mark.parametrize("noise", [0, 0.002])
@pytest.mark.parametrize("grip", [None, 1500])
def test_what_a_gentle_log_does_not_show_stays_as_it_was(gentle, noise, grip):
    start, gauss = ARENA.model_copy(update={"wheels": ARENA.wheels.model_copy(update={"grip": grip})}), Random(0).gauss
    log = edited(gentle, friends=each(lambda x, y, a: (gauss(x, noise), gauss(y, noise), gauss(a, 20 * noise))))
    done = run("fit", log, "--arena", write("start.toml", to_toml(start)), "--out", "mine.toml")
    assert done.code == 0 and re.search("wheel response .* it shows no change", done.out)
    assert soccer.load_arena("mine.toml") == start.model_copy(update={"name": "mine"})


def test_a_gentle_log_still_shows_the_track_and_a_wrong_wheel_radius(gentle):
    start = ARENA.model_copy(update={"wheels": ARENA.wheels.model_copy(update={"track": 8})})
    log = edited(gentle, wheels=each(lambda left, right: (1.3 * left, 1.3 * right)))
    done = run("fit", log, "--arena", write("start.toml", to_toml(start)), "--out", "mine.toml")
    fitted = soccer.load_arena("mine.toml")
    assert "Wheels run at 77% of what they are told" in done.out and fitted.bots == ARENA.bots
    assert fitted.wheels.track == pytest.approx(ARENA.wheels.track, rel=0.02)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"wheels": each(lambda left, right: (right, left))}, "roles 0, 1, 2 move as if left and right were swapped"),
        ({"wheels": lambda w, _: [w[0], w[1][::-1], w[2]]}, ": role 1 moves as if left and right were swapped"),
        ({"wheels": each(lambda left, right: (-left, right))}, "the left wheel ran backwards"),
        ({"wheels": each(lambda left, right: (-left, -right))}, "both wheels ran backwards"),
        ({"friends": each(lambda x, y, a: (x, y, a + math.pi))}, "took its back for its front"),
        ({"wheels": lambda w, _: [w[0], w[2], w[1]]}, "role 1 moves as if it had the commands of role 2"),
        ({"wheels": lambda _, n: [(math.sin(n / 20), math.cos(n / 33))] * 3}, "with little regard to the commands"),
        ({"wheels": each(lambda left, right: (2.6 * left, 2.6 * right))}, "looks; check `drive --wheel-radius`"),
        ({"wheels": each(lambda left, right: (50 * left, 50 * right))}, "seem to be in radians a second"),
        ({"friends": each(lambda x, y, a: (x, y, math.degrees(a)))}, "seem to be in degrees"),
        ({"friends": each(lambda x, y, a: (1000 * x, 1000 * y, a))}, "log metres from the centre"),
        ({"seconds": lambda seconds, _: 1000 * seconds}, "frames are 20 s apart"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_log_that_no_numbers_explain_is_refused_with_its_likely_cause(gentle, changes, message):
    done = run("fit", edited(gentle, **changes), "--out", "mine.toml")
    assert done.code == 2 and done.err.startswith("log.jsonl: ") and message in done.err, done
    assert not Path("mine.toml").exists()


def test_a_bad_sighting_costs_only_the_clips_that_need_it(lines):
    def counts(**changes):
        kinds = clips_of(read_log(edited(lines[:3600], **changes), 3, 3), ARENA)
        return {kind: int(clips.judged.sum()) for kind, clips in kinds.items()}

    clean = counts()
    assert clean["wheels"] > 500 and clean["roll"] + clean["pushes"] > 20
    assert counts(ball=lambda ball, n: ball if n % 30 else (0.6, -0.5)) == pytest.approx(clean, abs=2)
    flipped = counts(friends=lambda poses, n: poses if n % 30 else [(x, y, a + math.pi) for x, y, a in poses])
    assert flipped == pytest.approx(clean, rel=0.02, abs=2)
    lasting = counts(ball=lambda ball, n: ball if n % 30 > 7 else (0.6, -0.5))
    assert lasting["wheels"] == pytest.approx(clean["wheels"], rel=0.02) and lasting["roll"] == 0


def test_a_header_is_read_as_json(lines):
    log = write("log", '{ "format": 1, "kind": "log" }\n' + "".join(lines[1:5]))
    assert len(read_log(log, 3, 3).seconds) == 4
    for header in ('{"kind": "log", "format": 2}', '{"kind": "log"', "[" * 100_000, "[1]"):
        with pytest.raises(soccer.SoccerError, match="line 1: this is not a log"):
            read_log(write("log", header + "\n"), 3, 3)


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
