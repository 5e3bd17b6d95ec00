"""Teams, readings, and the orders that the matcher's kernel gives. Every other reading of a rule is held to these."""

import functools
from random import Random

import pytest

from soccer.teams.references import entrant
from soccer.teams.stored import StoredTeam
from tests.helpers import HOSTILE_NAME, random_reading, random_rules, rule_set


def noted():
    texts = [HOSTILE_NAME, "*/ oops /*", "ends in \\", "a ??/", "\nraise SystemExit\r1/0", "soccer_\u202e soccer_é"]
    rules = ({"role": index, "actions": ["change_dir"], "note": text} for index, text in enumerate(texts))
    return rule_set(*rules, roles=["*/ a", "b \\", "soccer_oops"])


_TEAMS = {
    "mixed": (lambda: rule_set(*random_rules(Random(1), 70), name=HOSTILE_NAME, team_size=3), 4000),
    "basic": (lambda: rule_set(*random_rules(Random(2), 70, full=False)), 4000),
    "named": (lambda: rule_set(*random_rules(Random(3), 24), roles=["back", "middle", "front"]), 1000),
    "champion": (lambda: entrant("champion"), 2000),
    "scholar": (lambda: entrant("scholar"), 1000),
    "noted": (noted, 100),
    "empty": (rule_set, 10),
}
every_case = pytest.mark.parametrize("name", _TEAMS)


@functools.cache
def rule_case(name):
    make, count = _TEAMS[name]
    team, rng = make(), Random(0)
    readings = [random_reading(rng) for _ in range(count)]
    return team, readings, list(map(StoredTeam(team).decide, readings))
