import json
import runpy
import shutil
import subprocess
import sys
from dataclasses import astuple

import pytest

from soccer.exports.source import as_source
from soccer.game.senses import CUES, OBSTACLES
from soccer.game.vocabulary import mapped_role
from soccer.teams.codec import encode_order
from soccer.teams.references import entrant
from tests.helpers import reading, run, write
from tests.rule_cases import every_case, noted, rule_case

DRIVER = r"""
#include <stdio.h>
#include "team.h"
#define PACKED(x, a, b, c, d) (x.a + 8 * x.b + 64 * x.c + 512 * x.d)
#define THING(x) &r.x.distance, &r.x.direction
int main(void) {
    soccer_reading r;
    const char *letter;
    int role;
    for (letter = SOCCER_TEAM_NAME; *letter; letter++) printf("%02x", (unsigned char)*letter);
    for (role = 0; role < 7; role++) printf(" %d", soccer_role(role, 7));
    while (scanf("%d %d %d %d %d %d %d %d %d %d %d %d %d %d %d", &r.team_ball, &r.ball_free, &r.role, THING(opponent),
                 THING(friend_), THING(wall), THING(net), THING(own_net), THING(ball)) == 15) {
        soccer_order order;
        if (scanf("%d %d %d %d %d %d %d %d %d %d %d %d %d %d",
                  &r.nearest_to_ball, &r.nearer_than_opponents, &r.furthest_back,
                  &r.shot_open, &r.pass_open, &r.kick_off, &r.lead, &r.time_left, &r.ball_along, &r.ball_across,
                  &r.shot_gap, &r.shot_clock, &r.their_line, &r.opponents_back) != 14) return 1;
        order = soccer_decide(&r);
        printf("\n%d %d %d %d %d", order.actions, order.toward, order.turn, order.rule, order.power);
        printf(" %d %d %d %d %d", order.pass_to_open + order.pass_to_best, order.along, order.across,
               order.follow_along, order.follow_across);
        printf(" %d %d %d %d", order.aim_open, PACKED(order.passing, forward, safe, space, picky),
               PACKED(order.dribble, avoid, sidestep, wide, inside), PACKED(order.pulls, mark, block, cover, space));
    }
    return 0;
}
"""
ROBOT = """
import json, team
print(json.dumps(team.NAME))
for values in json.load(open("readings.json")):
    order = team.decide(team.Reading(*values))
    print(json.dumps([sorted(order.actions)] + [list(part) if isinstance(part, tuple) else part for part in order[1:]]))
"""


@pytest.mark.skipif(not (shutil.which("gcc") and shutil.which("g++")), reason="needs gcc and g++")
@every_case
def test_c_gives_the_simulators_orders(name):
    team, readings, orders = rule_case(name)
    write("team.h", as_source(team, "c"))
    strict = ["-Wall", "-Wextra", "-Werror", "-pedantic", str(write("main.c", DRIVER))]
    subprocess.run(["gcc", "-std=c99", *strict, "-o", "team"], check=True)
    subprocess.run(["g++", "-fsyntax-only", "-x", "c++", *strict], check=True)
    rows = (
        [+r.team_ball, +r.ball_free, r.role, *(n for sense in OBSTACLES for n in getattr(r, sense))] for r in readings
    )
    rows = ([*row, *(+getattr(r, cue) for cue in CUES)] for row, r in zip(rows, readings, strict=True))
    text = "\n".join(" ".join(map(str, row)) for row in rows)
    first, *answers = subprocess.run(
        ["./team"], input=text, capture_output=True, text=True, check=True
    ).stdout.splitlines()
    assert first.split() == [
        team.name.encode().hex(),
        *(str(mapped_role(role, 7, team.team_size)) for role in range(7)),
    ]
    for answer, order in zip(answers, orders, strict=True):
        values = encode_order(order)
        assert tuple(map(int, answer.split())) == (*values[:4], round(100 * order.power), *values[5:])


@every_case
def test_python_gives_the_simulators_orders(name):
    team, readings, orders = rule_case(name)
    source = as_source(team, "python")
    module = runpy.run_path(str(write("team.py", source)))
    assert module["NAME"] == team.name and "import soccer" not in source
    assert all(module["role_among"](role, 7) == mapped_role(role, 7, team.team_size) for role in range(7))
    for seen, order in zip(readings, orders, strict=True):
        spot = order.spot and astuple(order.spot)
        heading = order.heading and (order.heading.toward, order.heading.turn)
        expected = order.actions, heading, order.power, order.rule, spot and spot[:4], order.pass_to, order.aim
        weights = [
            order.passing and astuple(order.passing),
            order.dribble and astuple(order.dribble),
            spot and spot[4:],
        ]
        assert module["decide"](seen) == (*expected, *(part if any(part or ()) else None for part in weights))


@pytest.mark.skipif(not shutil.which("micropython"), reason="needs micropython")
@every_case
def test_micropython_gives_the_same_orders(name):
    team, readings, _ = rule_case(name)
    write("team.py", as_source(team, "python"))
    write("readings.json", json.dumps([astuple(seen) for seen in readings[:1000]]))
    write("main.py", ROBOT)
    small, usual = (
        subprocess.check_output([python, "main.py"]).splitlines() for python in ("micropython", sys.executable)
    )
    assert list(map(json.loads, small)) == list(map(json.loads, usual)) and json.loads(small[0]) == team.name


def test_notes_are_comments_and_define_nothing():
    source = as_source(noted(), "c")
    assert "raise SystemExit 1/0 */" in source and "soccer_oops" not in source and "soccer_é" not in source


def test_python_names_the_cues_that_a_reading_lacks():
    module = runpy.run_path(str(write("team.py", as_source(entrant("diamond"), "python"))))
    basic = astuple(reading())[:9]
    for lacking in (reading(shot_open=True), module["Reading"](*basic, shot_open=False)):
        with pytest.raises(ValueError, match="reads nearest_to_ball, pass_open, which this Reading lacks"):
            module["decide"](lacking)
    assert module["decide"](module["Reading"](*basic, nearest_to_ball=True, shot_open=False, pass_open=True)).actions


@pytest.mark.parametrize("language", ["c", "python"])
def test_it_says_what_a_robot_must_newly_supply(language):
    done = run("export", "diamond", "--format", language)
    for need in ("the cue shot_open", "best open friend", "driving to a spot"):
        assert need in done.err and need in done.out
    assert "furthest_back" not in done.err and not run("export", "champion", "--format", language).err
