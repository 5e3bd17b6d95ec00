from pathlib import Path

import numpy as np

import soccer
from soccer.formats import documents
from soccer.matches.match import Match
from soccer.matches.replay import record
from soccer.matches.replay_file import load_replay, save_replay
from soccer.show.scene import restarts
from soccer.show.shapes import Text
from soccer.show.viewer.panel import Panel
from soccer.teams.playbook import playbook
from soccer.teams.references import entrant
from tests.helpers import reading, rule_set, write

WAIT = {"actions": []}
MEMBERS = [rule_set(WAIT | {"role": 9}, WAIT, name="first"), rule_set(WAIT | {"note": "Second."}, name="second")]


def test_a_playbook_draws_at_kick_offs_and_its_replay_shows_who_plays():
    arena = soccer.load_arena("futsal")
    book = playbook(MEMBERS, [1, 1], arena)
    played = record(Match(arena), entrant("scholar"), book, 0)
    save_replay(played, Path("match.replay"))
    replay = load_replay(Path("match.replay"))
    for field in ("orders", "readings", "mirrored", "kept"):
        assert np.array_equal(getattr(replay, field), getattr(played, field))
    assert replay.mirrored.any() and replay.kept.any()
    fired = replay.orders["rule"][:-1, 5]
    changes = set(np.flatnonzero(np.diff(fired)) + 1)
    assert set(fired) == {1, 2} and changes <= set(restarts(replay)) and replay.rule_sets[1] == book
    for rule, words in ((1, "playbook: first Rule 1. Wait."), (2, "playbook: second Rule 0. Wait. Note: Second.")):
        shapes = Panel(0, 600, 800).shapes(replay, int(np.argmax(fired == rule)), 5, False)
        assert words in " ".join(shape.text for shape in shapes if isinstance(shape, Text))


def test_through_decide_it_draws_when_the_cue_rises():
    team = soccer.load_team(write("a.json", documents.to_json(playbook(MEMBERS, [1, 1], soccer.load_arena("duel")))))
    fired = np.array([[team.decide(reading(kick_off=cue)).rule for cue in (True, True, False)] for _ in range(30)])
    assert set(fired[:, 0]) == {1, 2} and (fired == fired[:, :1]).all()
