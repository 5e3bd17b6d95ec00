import ast
import functools
import json
import math
import runpy
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import numpy as np
import pytest

import soccer
from soccer.exports.source import as_source
from soccer.teams.references import entrant
from tests.helpers import HOSTILE_NAME, random_rules, reading, rule_set, run, write
from tools.measures.drivers import agreement, c_drive, python_drive

NEEDS_GCC = pytest.mark.skipif(not (shutil.which("gcc") and shutil.which("g++")), reason="needs gcc and g++")
NEEDS_MICROPYTHON = pytest.mark.skipif(not shutil.which("micropython"), reason="needs micropython")
LANGUAGES = [
    python_drive,
    pytest.param(functools.partial(python_drive, python="micropython"), marks=NEEDS_MICROPYTHON, id="micropython"),
    pytest.param(c_drive, marks=NEEDS_GCC),
]
FRIENDS = [(-0.6, 0, 0, 0, 0), (-0.3, 0.3, 0, 0, 0), (-0.2, 0, 0, 0, 0)]
OPPONENTS, BALL = [(0.6, 0.4, 0, 0, 3), (0.5, -0.4, 0, 0, 3), (0.4, 0.5, 0, 0, 3)], (0, 0, 0, 0)
STOP = (0, 0, 0, 0, 0, 0, None)


def mixed():
    """Rules of every sort, among enough that play for the ball to move."""
    playing = entrant("diamond").model_dump(exclude_none=True)["rules"]
    return rule_set(*random_rules(Random(3), 6), *playing, name=HOSTILE_NAME, team_size=5)


def driver(team="rusher", arena="vss-real"):
    assert run("export", team, "--arena", arena, "--driver", "--out", "team.py").code == 0
    return runpy.run_path("team.py")["Driver"]()


@pytest.mark.parametrize("make", LANGUAGES)
@pytest.mark.parametrize(
    ("name", "team", "least"),
    [
        ("vmas", mixed, 0.999),
        ("vmas", lambda: entrant("passer"), 0.999),
        ("vss-real", mixed, 0.999),
        ("vmas", lambda: entrant("scholar"), 0.999),
        ("futsal", lambda: entrant("scholar"), 0.9),
        ("blocks", lambda: entrant("champion"), 0.9),  # kicks and tackles change the holder within a tick
    ],
)
def test_it_does_what_the_simulator_does(make, name, team, least):
    arena = soccer.load_arena(name).to_dict()
    arena = soccer.load_arena(arena | {"match": arena["match"] | {"seconds": 20}})
    rules, commands = agreement(make(team(), arena, Path()), team(), entrant("pusher"), arena, 2)
    assert rules >= max(least, 0.99) and commands >= least


def test_the_comparison_notices_another_driver():
    arena, team = soccer.load_arena("vmas"), entrant("pusher")
    wrong = python_drive(entrant("diamond"), arena, Path())
    assert max(agreement(wrong, team, entrant("rusher"), arena, 1)) < 0.9


@pytest.mark.parametrize("make", LANGUAGES)
@pytest.mark.parametrize("name", ["vss-real", "blocks"])
def test_any_frame_gives_commands_within_the_limits(make, name):
    arena, rng = soccer.load_arena(name), np.random.default_rng(0)
    frames = rng.uniform(-80, 80, (750, 7, 5)) * arena.unit
    frames[:250] = frames[:250].round()  # things on top of one another
    odd = rng.random(frames.shape) < 0.03
    frames[odd] = rng.choice([math.nan, math.inf, -math.inf, 1e300, 1e-300, 0], odd.sum())
    frames[:, -1, 4] = rng.integers(-2, 9, len(frames))
    commands, top = make(mixed(), arena, Path())(frames, 1 / 30), arena.bots.speed * arena.unit * (1 + 1e-6)
    assert np.isfinite(commands).all() and np.hypot(commands[..., 0], commands[..., 1]).max() == pytest.approx(top)
    assert abs(commands[..., 2:4]).max() <= top
    lost = ~np.isfinite(frames[:, :3]).all(axis=2) | ~np.isfinite(frames[:, -1, :4]).all(axis=1, keepdims=True)
    assert lost.any() and not commands[lost, :6].any()


def test_commands_are_in_the_cameras_frame():
    _, left, behind = driver().step(FRIENDS, OPPONENTS, BALL)
    assert behind.vx > 1 and abs(behind.vy) < 0.2 and min(behind.left, behind.right) > 0.8 and behind.rule == 1
    assert left.vy < 0 < left.vx and left.left > left.right  # it turns right


def test_whatever_is_missing_stops_only_what_it_must():
    step = driver().step
    assert step(FRIENDS, OPPONENTS, None) == step(FRIENDS, OPPONENTS, (math.nan, 0, 0, 0)) == [STOP] * 3
    first, lost, last = step([FRIENDS[0], None, FRIENDS[2]], [], BALL)
    assert lost == STOP and first.vx > 0 and last.vx > 0
    assert len(step(FRIENDS[:2], None, BALL)) == 2 and step([], OPPONENTS * 2, BALL, dt=math.nan) == []
    assert step(np.array(FRIENDS * 2), np.array(OPPONENTS), np.zeros(4))[3:] == [STOP] * 3
    with pytest.raises(ValueError, match="vx, vy"):
        step(FRIENDS, OPPONENTS, (0, 0))


@pytest.mark.parametrize("rate", [10, 25, 30, 60])
def test_rules_are_consulted_ten_times_a_second_and_skills_at_every_frame(rate):
    step, decisions = driver().step, []
    decide = step.__globals__["decide"]
    step.__globals__["decide"] = lambda reading: (decisions.append(reading.role), decide(reading))[1]
    commands = [step(FRIENDS, OPPONENTS, (0, frame / 1000, 0, 0), dt=1 / rate)[2] for frame in range(4 * rate)]
    assert decisions.count(0) == 40 and len(set(commands)) == len(commands)


def test_a_holder_kicks_after_its_wind_up():
    step, at_ball = driver(arena="standard").step, [*FRIENDS[:2], (3, 3, 0, 0, 0)]
    commands = [step(at_ball, OPPONENTS, (3.28, 3, 0, 0), holder=2)[2] for _ in range(8)]
    assert [command.kick for command in commands] == [0] * 7 + [1] and commands[-1].aim == pytest.approx(-math.pi / 4)
    assert step(at_ball, OPPONENTS, BALL, holder=4)[2].rule == 1


@pytest.mark.parametrize("make", LANGUAGES)
def test_only_a_dt_above_0_passes_time(make):
    """The wind-up takes 0.7 s, which is 42 frames at 60 a second."""
    drive = make(entrant("rusher"), soccer.load_arena("standard"), Path())
    frames = np.tile([*FRIENDS[:2], (3, 3, 0, 0, 0), *OPPONENTS, (3.28, 3, 0, 0, 2)], (200, 1, 1))

    def first_kick(*dts):
        return drive(frames, np.resize(dts, len(frames)))[:, 2, 4].nonzero()[0][:1].tolist()

    assert first_kick(1 / 60) == [42] and first_kick(0.35) == [2]
    assert first_kick(1 / 60, 0, 0, 0) == first_kick(1 / 60, -1, math.nan, -math.inf) == [4 * 42]
    assert first_kick(0, 0, 1e300) == first_kick(0, 0, math.inf) == first_kick(0, 0, 5) == [2]
    frames[::2, 3] = math.nan  # the cameras see different robots, so the rules are consulted at each call
    assert first_kick(1 / 60, 0, 0, 0) == [4 * 42] and first_kick(0) == []


def test_a_backward_kick_is_no_restart():
    team = write("team.json", {"rules": [{"team_ball": True, "actions": []}, {"actions": []}]})
    step, at_ball = driver(team, "standard").step, [*FRIENDS[:2], (3, 3, 0, 0, 0)]
    step(at_ball, OPPONENTS, (3.28, 3, 0, 0), holder=2)
    assert step(at_ball, OPPONENTS, (2.7, 3, -1, 0), dt=0.1)[0].rule == 0
    assert step(at_ball, OPPONENTS, BALL)[0].rule == 1


def still(count):
    return np.tile([*FRIENDS, *OPPONENTS, (0.5, 0, 0, 0, -1)], (count, 1, 1))


@pytest.mark.parametrize("make", LANGUAGES)
def test_what_the_referee_says_and_what_is_assumed_without_it(make):
    tests = {"kick_off": True}, {"time_left": [0, 2]}, {"lead": [-99, -1]}, {}
    team = rule_set(*(test | {"actions": ["change_dir"]} for test in tests))
    drive, frames, news = make(team, soccer.load_arena("vss-real"), Path()), still(200), np.full((200, 4), -1.0)
    frames[100:, -1, 0] = 0  # the ball is put on its spot
    assert drive(frames, 0.1)[:, 0, 6].tolist() == ([0] * 30 + [3] * 70) * 2
    assert drive(frames[:100], 90)[:, 0, 6].tolist() == [0] + [3] * 99  # time never runs out
    news[40], news[50] = (0, 1, 2, 14), (1, 2, 2, -1)
    assert drive(frames, 0.1, news)[:, 0, 6].tolist() == [0] * 30 + [3] * 10 + [2] * 10 + [0] * 30 + [3] * 80 + [1] * 40


@pytest.mark.parametrize("make", LANGUAGES)
def test_a_playbook_draws_by_its_weights_when_it_is_due(make):
    moves = {"actions": ["change_dir"]}
    teams = [{"rules": [moves]}, {"rules": [moves]}, {"team_size": 5, "rules": [moves | {"role": r} for r in (1, 4)]}]
    frames, news = still(2400), np.zeros((2400, 4))
    news[::40, 0] = 1

    def fired(**keys):
        book = entrant(write("book.json", {"kind": "switcher", "teams": teams, "weights": [0.25, 0, 0.75], **keys}))
        return make(book, soccer.load_arena("vss-real"), Path())(frames, 0.1, news)[:, 2, 6]

    rules = fired(seconds=1)
    assert set(rules) == {0, 3} and 0.17 < (rules == 0).mean() < 0.33
    assert not ((np.diff(rules).nonzero()[0] + 1) % 10).any()
    changes = np.diff(fired(seconds=600, redraw="kick_off")).nonzero()[0] + 1
    assert len(changes) > 10 and not (changes % 40).any()


@NEEDS_GCC
def test_a_playbooks_rules_alone_draw_alike_in_both_languages():
    passes = {"rules": [{"actions": ["pass"]}]}
    book = write("book.json", {"kind": "switcher", "teams": [passes | {"sensor_range": 10}, passes]})
    assert (
        "playbook's draw" in run("export", book, "--out", "team.h").err
        and run("export", book, "--out", "t.py").out == ""
    )
    main = """#include <stdio.h>
    #include "team.h"
    int main(void) {
        static soccer_reading r;
        int seed;
        for (r.friend_.distance = 20, seed = 0; seed < 200; seed++) {
            soccer_playbook book = soccer_open(seed);
            printf("%d ", soccer_decide(&r, soccer_draw(&book, 0, 0)).rule);
        }
        return 0;
    }"""
    subprocess.run(["gcc", "-Wall", "-Werror", write("main.c", main), "-o", "main"], check=True)
    module = runpy.run_path("t.py")
    rules = [module["decide"](reading(), module["Playbook"](seed).draw(0)).rule or -1 for seed in range(200)]
    assert list(map(int, subprocess.check_output("./main").split())) == rules and 80 < rules.count(1) < 120


@NEEDS_GCC
def test_c_refuses_flags_that_hide_nan_and_stops_a_lost_robot_with_those_that_it_advises():
    assert run("export", "rusher", "--arena", "vss-real", "--driver", "--out", "team.h").code == 0
    main = """#include <stdio.h>
    #include "team.h"
    int main(void) {
        static soccer_driver driver;
        soccer_seen robots[3] = {{-0.6, 0, 0, 0, 0}, {-0.3, 0.3, 0, 0, NAN}, {-0.2, 0, 0, 0, 0}}, ball = {0};
        soccer_seen others[3] = {{0.6, 0.4, 0, 0, 3}, {0.5, -0.4, 0, 0, 3}, {0.4, 0.5, 0, 0, 3}};
        soccer_command out[3];
        soccer_start(&driver);
        soccer_step(&driver, robots, others, ball, 0.1, -1, out);
        return printf("%f %f %f", out[1].left, out[1].right, out[2].left) < 0;
    }"""
    build = ["gcc", write("main.c", main), "-o", "main", "-lm"]
    for flag in ("-Ofast", "-ffast-math", "-ffinite-math-only"):
        refused = subprocess.run([*build, flag, "-E"], capture_output=True, text=True)
        assert refused.returncode and "add -fno-finite-math-only" in refused.stderr
    subprocess.run([*build, "-Ofast", "-fno-finite-math-only"], check=True)
    *lost, other = map(float, subprocess.check_output("./main").split())
    assert lost == [0, 0] and other > 0.8


def test_a_driver_is_for_the_arena_that_the_team_carries():
    write("mine.toml", "unit = 0.03\nteams.size = 2")
    assert run("export", "rusher", "--arena", "mine.toml", "--out", "kept.json").code == 0
    Path("mine.toml").unlink()
    assert run("export", "kept.json", "--prune", "--games", 2, "--workers", 1, "--out", "pruned.json").code == 0
    assert "arena mine" in run("export", "pruned.json", "--driver", "--out", "team.py").err
    module = runpy.run_path("team.py")
    assert (module["UNIT"], module["FRIENDS"]) == (0.03, 2) and "arena" not in json.loads(run("export", "rusher").out)


def test_it_needs_only_the_standard_library_and_c_allocates_nothing():
    source = as_source(mixed(), "python", soccer.load_arena("vss-real"), driver=True)
    imports = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Import | ast.ImportFrom))
    assert {getattr(node, "module", None) or node.names[0].name for node in imports} <= sys.stdlib_module_names
    assert runpy.run_path(str(write("team.py", source)))["NAME"] == HOSTILE_NAME
    assert "alloc(" not in as_source(mixed(), "c", driver=True)


def test_the_plain_export_states_its_unit_and_json_has_no_driver():
    assert "UNIT = 0.025 " in run("export", "rusher", "--format", "python", "--arena", "vmas").out
    assert "SOCCER_TEAM_UNIT 0.1 " in run("export", "rusher", "--format", "c").out
    refused = run("export", "rusher", "--driver")
    assert refused.code == 2 and "--format python" in refused.err
