import json
import re

import pytest

from soccer.formats.words import counted, likeliest
from soccer.game.vocabulary import ACTIONS
from soccer.teams.rules.schema import RuleTable
from soccer.validation.checks import check
from tests.helpers import run, write

TEAM = """{"name": "mine", "colour": "red", "rules": [
{"bal": {"distance": [9, 1], "dir": "up"}, "actions": ["kick", "pass", "chase"]},
{"enemy": {"distance": [1, 80]}, "power": 3},
"shoot",
{"role": "keeper", "actions": "dribble", "power": 0.5, "power": 0.6},
{"role": 7, "do": ["intercept"]},
{"actions": ["change_dir"], "heading": {"toward": "goal"}, "spot": {"along": 2}}
]}"""


def places(name, text):
    done = run("validate", write(name, text))
    assert done.code == 2
    return re.findall(r"(?m)^error: [^,]+, line (\d+): ([^:]+):", done.err), done


def test_every_mistake_of_a_team_is_listed_once_in_order():
    found, done = places("a.json", TEAM)
    assert [line for line, _ in found] == sorted(line for line, _ in found)
    assert sorted(f"{line} {place}" for line, place in found) == [
        "1 colour",
        *("2 rules[0].actions", "2 rules[0].actions", "2 rules[0].bal"),
        *("2 rules[0].bal.dir", "2 rules[0].bal.distance"),
        *("3 rules[1].actions", "3 rules[1].enemy", "3 rules[1].enemy.distance", "3 rules[1].power"),
        "4 rules[2]",
        *("5 rules[3].actions", "5 rules[3].power", "5 rules[3].role"),
        "6 rules[4].do",
        *("7 rules[5].heading.toward", "7 rules[5].spot.along"),
    ]
    assert "'chase' is not known here; did you mean 'intercept'?" in done.err
    assert "rules[4]: no bot has role 7" in done.out
    write("class/ann.json", TEAM)
    assert run("validate", "class").err.count("error: ") == len(found)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            'kind = "arena"\n[pitch]\ngoal_width = 600\n[bots]\nsped = 9\nreach = 0.1\n[match]\nseconds = "long"',
            "pitch.goal_width bots.sped bots.reach match.seconds",
        ),
        ('kind = "arena"\n[start]\nball = [0, 400]\nhome = [[0, -9]]', "start.ball start.home"),
        (
            'populaton = 8\nelites = 9\nbrain = "net"\narena = "futsl"\nagainst = ["chasr", "idle", "pasr"]',
            "populaton elites brain arena against against",
        ),
        (
            'seeds = 0\n[settings]\nelites = 90\ngames = "x"\n[vary]\npopulation = [100, -1]\nbrian = ["rules"]',
            "seeds settings.games vary.population vary.brian",
        ),
        ('{"teams": [{"rules": [{"actions": 1}]}, {"rules": 2}]}', "teams[0].rules[0].actions teams[1].rules"),
    ],
)
def test_every_mistake_of_other_files_is_listed(text, expected):
    assert [place for _, place in places("a", text)[0]] == expected.split()


@pytest.mark.parametrize("head", ['"sensor_range": "far", "roles": ["a"]', '"sensor_range": 80, "roles": [true]'])
def test_a_mistake_is_not_blamed_on_what_depends_on_it(head):
    rule = '{"actions": ["shoot"], "role": "a", "wall": {"distance": [1, 70]}}'
    assert len(places("a.json", f'{{{head}, "rules": [{rule}]}}')[0]) == 1


def test_a_mistake_that_may_follow_from_another_says_so():
    assert "(checked without pitch.width)" in places("a.toml", '[pitch]\nwidth = "wide"\ngoal_width = 600')[1].err


def test_the_list_of_mistakes_has_an_end():
    found, done = places("a.json", json.dumps({"rules": [{"actions": ["fly"]}] * 200}))
    assert len(found) == 50 and "it has more mistakes" in done.err


@pytest.mark.parametrize(
    ("keys", "options", "absent"),
    [
        ({}, [], "3 4"),
        ({}, ["--arena", "five"], ""),
        ({"arena": "five"}, [], ""),
        ({"arena": "five"}, ["--arena", "duel"], "1 3 4"),
        ({"team_size": 5}, [], ""),
        ({"team_size": 5}, ["--arena", "standard"], "1 3"),
    ],
)
def test_a_role_that_the_arena_lacks_is_flagged(keys, options, absent):
    rules = [{"role": role, "actions": ["intercept"]} for role in ([0, 1], 3, 4)]
    done = run("validate", write("a.json", keys | {"rules": rules}), *options)
    assert done.code == 0 and re.findall(r"no bot has role (\d)", done.out) == absent.split()


@pytest.mark.parametrize(
    ("known", "meanings"),
    [
        (ACTIONS, "chase:intercept Chase_the_ball:intercept kick:shoot dribble:carry go-to:change_dir charg:charge"),
        (ACTIONS, "tackle:charge go_to_ball:intercept kick_ball:shoot score:shoot cross:pass push:charge"),
        (RuleTable.model_fields, "enemy:opponent teammate:friend goal:net my_goal:own_net has_ball:ball score:lead"),
        (RuleTable.model_fields, "time:time_left closest:nearest_to_ball player:role can_shoot:shot_open"),
    ],
)
def test_everyday_words_suggest_the_games_own(known, meanings):
    typed, meant = zip(*(pair.split(":") for pair in meanings.split()), strict=True)
    assert tuple(likeliest(word, known) for word in typed) == meant


def test_one_of_anything_is_singular():
    assert [counted(n, "match") for n in (0, 1, 2000)] == ["0 matches", "1 match", "2,000 matches"]
    assert check(str(write("a", "seeds = 1\ngenerations = 3")))[0] == "a sweep of 1 run"
