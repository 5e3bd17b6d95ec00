import heapq
import json
import math
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import soccer
from soccer.jit.records import new
from soccer.matches.match import Match
from soccer.teams.planner.search import SIDE_CELLS, Grid, Search, shortest_path
from soccer.teams.references import entrant
from tests.helpers import arena, random_reading, run, write


def exported(name):
    return json.loads(soccer.load_team(name).to_json())


def test_the_compiled_net_agrees_with_the_documented_one():
    data, team, rng = exported("neural"), soccer.load_team("neural"), Random(0)
    for _ in range(300):
        seen = random_reading(rng)
        holds = seen.ball.distance == 0
        values = [2 * seen.team_ball - 1, 2 * seen.ball_free - 1, holds, *(seen.role == role for role in range(3))]
        for name, half in (("opponent", 15), ("friend", 20), ("wall", 10), ("net", 40), ("own_net", 40), ("ball", 20)):
            distance, direction = getattr(seen, name)
            values.append(2 * half / (half + distance) - 1 if distance or name == "ball" else -1)
            values += [wave(math.radians(direction)) * bool(distance) for wave in (math.sin, math.cos)]
        for layer in data["layers"]:
            sums = np.array(layer["weights"]) @ values + layer["biases"]
            values = np.maximum(sums, 0)
        barred = {"pass": not seen.friend.distance, "charge": not seen.opponent.distance}
        rated = [(s, c) for s, c in zip(sums, data["choices"], strict=True) if c["with_ball"] == holds]
        best = max((pair for pair in rated if not barred.get(pair[1]["actions"][0])), key=lambda pair: pair[0])[1]
        assert best["actions"][0] in team.decide(seen).actions


@pytest.mark.parametrize(
    ("name", "spoil", "told"),
    [
        ("neural", lambda d: d["layers"][1]["weights"][3].pop(), r"layers\[1\].weights\[3\]: 19 weights for 20"),
        ("neural", lambda d: d["layers"][0]["biases"].__setitem__(2, math.nan), r"layers\[0\].biases\[2\].*NaN"),
        ("adaptive", lambda d: d["choices"].pop(), "outputs for"),
        ("table", lambda d: d["safety"][0]["values"].pop(), r"safety\[0\]: give 8 values"),
        ("table", lambda d: d["safety"].append(d["safety"][0]) or d["safety"].pop(1), "repeated"),
        ("planner", lambda d: d.update(heuristic="best"), "heuristic"),
    ],
)
def test_a_bad_file_names_the_place(name, spoil, told):
    spoil(data := exported(name))
    with pytest.raises(soccer.SoccerError, match=told):
        soccer.load_team(write("bad.json", data))


@pytest.mark.parametrize("command", ["explain neural", "export table --format c", "export planner --prune"])
def test_a_command_for_rules_says_so(command):
    done = run(*command.split())
    assert done.code == 2 and "applies to rule sets" in done.err


def test_adaptive_learns_in_a_match_but_starts_each_from_its_file():
    match = Match(arena())
    players = match.player(entrant("adaptive"), 0), match.player(entrant("rusher"), 1)
    weights = entrant("adaptive").genome()
    first = match.run(players, 1), players[0].memory.tobytes()
    assert entrant("adaptive").having_learnt(players[0].memory).genome() != weights
    match.run(players, 2)
    assert entrant("adaptive").having_learnt(players[0].memory).schedule.lessons > 0
    assert match.run(players, 1) == first[0]


def dijkstra(blocked, start, goal):
    queue, done = [(0.0, start)], set()
    while queue:
        cost, (x, y) = heapq.heappop(queue)
        if (x, y) == goal:
            return cost
        if (x, y) not in done:
            done.add((x, y))
            for i, j in ((i, j) for i in (-1, 0, 1) for j in (-1, 0, 1)):
                if not (blocked[x + i, y + j] or blocked[x + i, y] or blocked[x, y + j]):
                    heapq.heappush(queue, (cost + math.hypot(i, j), (x + i, y + j)))
    return math.inf


@given(st.integers(0, 10**6), st.floats(0, 0.4))
def test_paths_are_as_short_as_dijkstras(seed, density):
    rng, grid, search = np.random.default_rng(seed), new(Grid), new(Search)
    blocked = np.ones((SIDE_CELLS, SIDE_CELLS), bool)
    blocked[1:15, 1:15] = rng.random((14, 14)) < density
    start, goal = (tuple(rng.integers(1, 15, 2).tolist()) for _ in "ab")
    blocked[start] = blocked[goal] = False
    grid.blocked[:] = blocked.ravel()
    cells = [row * SIDE_CELLS + column for row, column in (start, goal)]
    best = dijkstra(blocked, start, goal)
    assert shortest_path(grid, search, *cells) == pytest.approx(best)
    grid.manhattan = True
    assert best - 1e-9 <= shortest_path(grid, search, *cells) <= best * math.sqrt(2) + 1e-9


@pytest.mark.parametrize("pitch", ["blocks", "maze"])
def test_the_planner_beats_chaser_among_blocks(pitch):
    assert soccer.play("planner", "chaser", games=60, arena=pitch).score > 0.7
