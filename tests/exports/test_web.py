"""The game in a page is the game in Python."""

import json
import shutil
import subprocess
from random import Random

import numpy as np
import pytest

import soccer
from soccer.exports.web import engine_data
from soccer.game.arena import built_in_arenas
from soccer.game.events import EVENT_KINDS, GOAL
from soccer.jit import match_seed
from soccer.matches.match import Match
from soccer.matches.sampling import tapes
from soccer.show.scripts import source
from soccer.teams.playbook import playbook
from soccer.teams.references import entrant
from soccer.teams.rules.conditions import slot_values
from tests.helpers import random_rules, rule_set, write

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="needs Node")


def in_node(arena, teams, expression):
    """Of `engine`, and the programs `a` and `b`."""
    given = json.dumps([engine_data(arena, 7), [soccer.load_team(team).to_dict() for team in teams]])
    script = f"""const [data, teams] = {given};
{source("engine")}.loadEngine(data).then((engine) => {{
  const [a, b] = teams.map((team) => engine.compile(team));
  console.log(JSON.stringify({expression}));
}});"""
    return json.loads(subprocess.check_output(["node", write("script.js", script)]))


def in_python(arena, teams, games):
    pair = tuple(map(entrant, teams))
    return tapes(Match(arena, "fast"), [(pair[:: 1 - 2 * (game % 2)], match_seed(7, game // 2)) for game in games])


@pytest.mark.parametrize("name", built_in_arenas())
def test_a_hundred_seeds_have_the_same_goals_at_the_same_ticks(name):
    opponent = "rusher" if name == "maze" else "champion-2"  # few teams score in the maze
    arena, teams = soccer.load_arena(name), ["scholar", opponent]
    games = [2 * seed + seed % 2 for seed in range(100)]
    found = in_node(
        arena,
        teams,
        f"engine.play(a, b, {games}).map((s) => [s.scored, s.conceded].map((g) => g.map((x) => x.tick)))",
    )
    expected = []
    for game, tape in zip(games, in_python(arena, teams, games), strict=True):
        ticks = [np.flatnonzero(np.diff(tape["goals"][:, side], prepend=0)).tolist() for side in (0, 1)]
        expected.append(ticks[:: 1 - 2 * (game % 2)])
    assert found == expected and any(map(any, found))


@pytest.mark.parametrize("seed", range(3))
def test_any_rules_and_playbooks_play_the_same_to_the_last_bit(seed):
    rng = Random(seed)
    tables = (
        {"variation": {"delay": (0, 0.3)}, "noise": {"distance": 0.1, "direction": 5}, "wheels": {}} if seed else {}
    )
    arena = soccer.load_arena(soccer.load_arena("futsal").to_dict() | tables)
    scholar = soccer.load_team("scholar").to_dict()
    wild = [rule_set(*random_rules(rng, count), {"actions": ["intercept", "shoot"]}, team_size=3) for count in (6, 30)]
    teams = [
        playbook([*wild, entrant("scholar")], [0.2, 0.3, 0.5], arena).model_dump(mode="json", exclude_none=True),
        scholar,
    ]
    found = in_node(arena, teams, "((r) => ({...r, last: [r.rule(77, 6), r.reading(77, 6)]}))(engine.record(a, b, 1))")
    [tape] = in_python(arena, teams, [1])
    assert found["bots"] == np.stack([tape["bots"]["x"], tape["bots"]["y"]], -1)[:, :10].tolist()
    assert sum(event["kind"] == EVENT_KINDS[GOAL] for event in found["events"]) == tape["goals"][-1].sum()
    side = tape["sides"][77, 1]
    assert found["last"][0] == side["orders"]["rule"][1]
    assert [value % 360 for value in found["last"][1]] == [value % 360 for value in slot_values(side["readings"][1])]
