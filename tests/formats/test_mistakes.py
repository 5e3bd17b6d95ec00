import re

import pytest

from soccer.formats.mistakes import MOST_MISTAKES
from tests.helpers import run, write

TEAM = """{"sensor_rang": 80,
"roles": ["keeper", "left"],
"rules": [
  {"actions": ["chase"], "role": "keper"},
  {"actions": ["shoot"], "net": {"distance": [1, 70]}},
  7,
  {"action": ["kick"],
   "power": 3},
  {"ball_free": true},
  {"actions": ["pass"], "friend": {"distance": [1, 90], "dir": "up"}}
]}"""


def places(*arguments):
    done = run("validate", *arguments)
    assert done.code == 2
    return re.findall(r"line (\d+): (\S+):", done.err)


@pytest.mark.parametrize("argument", ["class/a.json", "class"])
def test_every_mistake_is_listed_once_with_its_line(argument):
    write("class/a.json", TEAM)
    assert sorted(places(argument)) == [
        ("1", "sensor_rang"),
        ("10", "rules[5].friend.dir"),
        ("10", "rules[5].friend.distance"),
        ("4", "rules[0].actions"),
        ("4", "rules[0].role"),
        ("6", "rules[2]"),
        ("7", "rules[3].action"),
        ("7", "rules[3].action"),
        ("8", "rules[3].power"),
        ("9", "rules[4].actions"),
    ]


def test_toml_has_its_lines_in_order():
    text = 'population = "many"\nelite = 2\nmethod = "leage"'
    assert places(write("c.toml", text)) == [("1", "population"), ("2", "elite"), ("3", "method")]


@pytest.mark.parametrize("head", ['"sensor_range": "far", "roles": ["a"]', '"sensor_range": 80, "roles": [true]'])
def test_a_mistake_is_not_blamed_on_what_depends_on_it(head):
    rule = '{"actions": ["shoot"], "role": "a", "net": {"distance": [1, 70]}}'
    assert len(places(write("a.json", f'{{{head}, "rules": [{rule}]}}'))) == 1


def test_a_long_list_of_mistakes_says_that_it_is_cut():
    errors = run("validate", write("a.json", {"rules": [{"actions": ["x"], "power": 9}] * 40})).err.splitlines()
    assert len(errors) == MOST_MISTAKES + 1 and "may have more" in errors[-1]


@pytest.mark.parametrize(
    ("rule", "meant"),
    [
        ({"actions": ["chase"]}, "intercept"),
        ({"actions": ["Kick"]}, "shoot"),
        ({"actions": ["tackle"]}, "charge"),
        ({"actions": ["dribble"]}, "carry"),
        ({"actions": ["move"]}, "change_dir"),
        ({"actions": ["chrage"]}, "charge"),
        ({"actions": [], "enemy": {}}, "opponent"),
        ({"actions": [], "heading": {"toward": "own goal"}}, "own_net"),
    ],
)
def test_an_everyday_word_suggests_the_games_own(rule, meant):
    assert f"did you mean '{meant}'?" in run("validate", write("a.json", {"rules": [rule]})).err


@pytest.mark.parametrize(
    ("keys", "options", "absent"),
    [
        ({}, [], ["3", "4"]),
        ({}, ["--arena", "futsal"], []),
        ({"arena": "futsal"}, [], []),
        ({"team_size": 5}, [], []),
        ({"team_size": 5}, ["--arena", "standard"], ["3"]),
    ],
)
def test_a_role_that_nobody_plays_is_flagged(keys, options, absent):
    team = write("a.json", keys | {"rules": [{"actions": ["intercept"], "role": [2, 3, 4]}]})
    done = run("validate", team, *options)
    assert done.code == 0 and re.findall(r"rules\[0\]: no bot has role (\d)", done.out) == absent
