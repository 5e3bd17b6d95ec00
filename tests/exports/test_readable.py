from pathlib import Path

import pytest

import soccer
from soccer.teams.references import entrant
from tests.helpers import HOSTILE_NAME, run, write

SPOT = {"role": 1, "actions": ["change_dir"], "spot": {"along": -0.48}, "note": HOSTILE_NAME}
AWKWARD = {"roles": ["Keeper"], "team_size": 3, "rules": [SPOT, {"role": [0, 2], "actions": []}]}


@pytest.mark.parametrize("team", ["diamond", "scholar", "chaser", "classic-example", "a.json", "b.json"])
def test_a_readable_export_loads_as_the_same_team(team):
    write("a.json", AWKWARD), write("b.json", AWKWARD | {"roles": ["a", HOSTILE_NAME]})
    assert run("export", team, "--readable", "--out", "r.json").code == 0
    before, after = (entrant(name).genome() for name in (team, "r.json"))
    assert after._replace(role_names=before.role_names) == before and len(after.role_names) == entrant(team).role_count
    assert soccer.play("r.json", "rusher", games=2) == soccer.play(team, "rusher", games=2)
    assert run("export", "r.json", "--readable").out == Path("r.json").read_text(encoding="utf-8")


def test_each_rule_follows_its_sentence():
    lines = run("export", "diamond", "--readable").out.splitlines()
    place = next(n for n, line in enumerate(lines) if '"role": "forward"' in line)
    assert lines[place - 1].startswith("    // 9. Forward: stand")
    assert "--readable" in run("export", "diamond", "--readable", "--format", "c").err
    assert "FILE.json:0" in run("export", "switcher", "--readable").err
