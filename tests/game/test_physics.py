import gc
import logging

import numpy as np
import pytest

import soccer
from soccer.game.physics import binding, chipmunk
from soccer.matches.match import Match
from soccer.teams.references import entrant
from tests.helpers import arena, tape


def same(first, second):
    return all(np.array_equal(first[field], second[field]) for field in ("ball", "bots", "goals"))


@pytest.mark.parametrize("name", ["standard", "blocks", "vss", "futsal", "vmas", "vss-real"])
def test_the_public_api_plays_the_same_match(name, monkeypatch):
    fast = tape("passer", "rusher", 3, soccer.load_arena(name))
    monkeypatch.setenv("SOCCER_PYMUNK", "public")
    assert same(fast, tape("passer", "rusher", 3, soccer.load_arena(name)))


def test_the_public_api_takes_over_with_a_warning(monkeypatch, caplog):
    fast = tape("passer", "rusher")
    monkeypatch.setattr(chipmunk, "internals", lambda: chipmunk.moved_away)
    binding._internals_found.cache_clear()
    with caplog.at_level(logging.WARNING):
        slow = tape("passer", "rusher")
    binding._internals_found.cache_clear()
    assert same(fast, slow)
    assert "public API" in caplog.text


def test_pymunks_own_sums_take_over_where_ours_round_differently(monkeypatch):
    fast = tape("passer", "rusher")
    monkeypatch.setattr(chipmunk, "_rounds_alike", lambda: False)
    monkeypatch.setattr(chipmunk, "internals", chipmunk.internals.__wrapped__)
    assert not chipmunk.internals().moved
    assert same(fast, tape("passer", "rusher"))


def test_a_sum_that_rounds_differently_is_noticed(monkeypatch):
    def accelerate(body):
        body.vx += body.force_x * (body.per_mass * body.seconds)
        body.vy += body.force_y * (body.per_mass * body.seconds)

    monkeypatch.setattr(chipmunk, "_accelerate", accelerate)
    assert not chipmunk._rounds_alike()


def test_a_body_with_other_fields_is_noticed(monkeypatch):
    chipmunk._check_layout()
    swapped = {"x": "vx", "vx": "x"}
    fields = {swapped.get(name, name): field for name, field in chipmunk.dtype_of(chipmunk._Body).fields.items()}
    monkeypatch.setattr(chipmunk, "dtype_of", lambda _: np.dtype((np.record, fields)))
    with pytest.raises(ValueError, match="other fields"):
        chipmunk._check_layout()


def test_a_reused_pitch_plays_like_a_fresh_one_under_garbage_collection():
    match = Match(arena())
    for seed in range(12):
        gc.collect()
        assert same(match.record(entrant("rusher"), entrant("chaser"), seed), tape("rusher", "chaser", seed))
    assert not same(tape("rusher", "chaser", 0), tape("rusher", "chaser", 1))
