import copy
import json
from pathlib import Path

import jsonschema
import pytest

from soccer import SoccerError
from soccer.formats import documents
from soccer.runs.sweep import variants
from soccer.teams.references import entrant
from soccer.validation.checks import MODELS, schema_of
from tests.helpers import ROOT


def verdicts(kind, data):
    """Whether the schema takes it, and whether the loader does."""
    try:
        document = documents.load_text(json.dumps(data), "a.json", {kind: MODELS[kind]}, "a file")
        loads = kind != "sweep" or bool(variants(document, Path("a.json")))
    except SoccerError:
        loads = False
    return jsonschema.Draft202012Validator(schema_of(kind)).is_valid(data), loads


def rule(**keys):
    return "rules", {"rules": [{"actions": [], **keys}]}


GOOD = [
    ("rules", json.loads((ROOT / "rules/classic-example.json").read_text())),
    ("rules", {"$schema": "rules.json", "Rules": [{"Actions": "Change Dir", "team-ball": 1}]}),
    ("switcher", {"$schema": "a", "teams": [{"$schema": "b", "rules": []}]}),
    rule(ball={"dir": ["NW", -360], "distance": [0, 1000]}, net={"direction": "north-east"}, role=10),
    rule(heading={"towards": "OwnNet", "turn": "E"}, power=0.1, actions=[0, 1, True, False, 0, 0]),
    ("arena", {"$schema": "a", "Pitch": {"Goal-Width": 20, "corner": 0}, "teams": {"size": 2.0}}),
    ("config", {"$schema": "a", "from": "chaser", "for": "1h 30m", "against": "idle", "hidden": 8, "brain": "Neural"}),
    ("sweep", {"$schema": "a", "seeds": 2, "settings": {"from": "chaser"}, "vary": {"Population": [4, 8]}}),
    ("sweep", {"seeds": [4, 5]}),
    ("planner", {"heuristic": "Manhattan"}),
]
BAD = [
    ("rules", {}),
    ("rules", {"rules": [{}]}),
    ("rules", {"rules": [], "format": 99}),
    ("rules", {"rules": [], "name": "a" * 201}),
    ("rules", {"Rules": [{"actions": []}] * 1001}),
    ("switcher", {"teams": [{"rules": [], "format": 99}]}),
    ("switcher", {"teams": []}),
    *(rule(ball={"distance": value}) for value in (-1, 1001, 1.5, [1], [1, 2, 3], [0, 1001], "N")),
    *(rule(Ball={"dir": value}) for value in (361, -361, "up", [0, 400])),
    *(rule(actions=value) for value in ("fly", ["fly"], [0, 1], [2] * 6, None)),
    *(
        rule(heading=value)
        for value in ({}, {"toward": "up"}, {"toward": "net", "turn": 10}, {"toward": "net", "turn": 405})
    ),
    *(rule(**keys) for keys in ({"role": 11}, {"power": 0}, {"team_ball": 2}, {"$schema": "a"})),
    *(("config", {"duration": value}) for value in ("8", "", "0s", 8)),
    *(
        ("config", data)
        for data in ({"games": 3}, {"against": []}, {"hidden": 129}, {"hidden": [1] * 7}, {"brain": "x"})
    ),
    *(("sweep", {"seeds": value}) for value in (0, 1001, [], [-1])),
    *(("sweep", {"vary": value}) for value in ({"x": [1]}, {"population": [1]}, {"population": []}, {"seed": [1]})),
    ("sweep", {"settings": {"generations": 3}}),
    ("sweep", {"games": 3}),
]


@pytest.mark.parametrize(("kind", "data"), GOOD)
def test_both_take(kind, data):
    assert verdicts(kind, data) == (True, True)


@pytest.mark.parametrize(("kind", "data"), BAD)
def test_both_refuse(kind, data):
    assert verdicts(kind, data) == (False, False)


def numbers(node, place=()):
    if isinstance(node, dict):
        for key, value in node.items():
            yield from numbers(value, (*place, key))
    elif type(node) in (int, float):
        yield place


@pytest.mark.parametrize("kind", ["arena", "config", "sweep", "rules", "switcher", "adaptive", "table"])
def test_every_number_has_its_range_in_the_schema(kind):
    jsonschema.Draft202012Validator.check_schema(schema := schema_of(kind))
    assert not any(f'"{word}"' in json.dumps(schema) for word in ("ge", "le", "gt", "lt", "multiple_of", "max_length"))
    document = entrant({"rules": "idle"}.get(kind, kind)) if MODELS[kind].usually_json else MODELS[kind]()
    data = document.model_dump(mode="json", exclude_none=True, exclude={"origin", "safety", "progress"})
    assert verdicts(kind, data) == (True, True)
    for place in numbers(data):
        for value in (-1000, 1e25):
            table = changed = copy.deepcopy(data)
            for key in place[:-1]:
                table = table[key]
            table[place[-1]] = value
            assert verdicts(kind, changed) == (False, False), place
