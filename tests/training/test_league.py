from random import Random

import numpy as np
import pytest

from soccer.contests.workers import Workers
from soccer.genetics.population import Population
from soccer.matches.registry import entrant
from soccer.training.calendar import HUNTERS, HYBRIDS, RECAST, SCHOOLED, SETTLED, turn_at
from soccer.training.hall import Famous, admitted, shares
from soccer.training.league import League
from soccer.training.race import Field, Race, Steward
from soccer.training.settings import Settings
from soccer.training.standing import Standing
from tests.helpers import arena


def league(*opponents, **settings):
    return League(Settings(**settings).resolved(), arena(), [entrant(name) for name in opponents], Workers(1))


def test_a_race_spends_its_matches_on_the_strong_and_a_trial_needs_proof():
    teams, field = [entrant(name) for name in ("idle", "random", "champion", "idle")], Field([entrant("rusher")], [1])
    steward, race = Steward(Workers(1), arena(), Random(0)), Race(teams, np.zeros(4), field)
    steward.run(race, 4)
    assert race.ranking()[0][0] is teams[2] and steward.matches == 4 * 4 + 2 * 8 + 16
    for pair, verdict in (((2, 1), True), ((1, 2), False), ((2, 2), False)):
        assert steward.first_beats_second(Race([teams[index] for index in pair], np.zeros(2), field), 4) is verdict
    assert steward.first_beats_second(Race([teams[2]] * 2, np.array([0, 0.001]), field), 2)


def test_a_field_gives_each_opponent_its_share():
    field = Field(["a", "b"], [3, 1]).joined_by("c", 0.2)
    assert np.bincount(field.draw(100, Random(0))).tolist() == [60, 20, 20]


def test_the_kinds_of_challenger_take_turns_with_the_main_population():
    turns = [turn_at(generation, 3) for generation in range(22)]
    spells = [[kind] * 3 + [None] for kind in (HUNTERS, SCHOOLED, RECAST, HYBRIDS)]
    assert [turn.challengers for turn in turns] == [None] * 6 + [kind for spell in spells for kind in spell]
    assert [turn.age for turn in turns[6:11]] == [0, 1, 2, 9, 0]
    assert [turn.contests_title for turn in turns[6:10]] == [False, False, True, True]
    assert not any(turn_at(generation, 0).challengers for generation in range(500))


def test_the_hall_keeps_the_hardest_of_each_kind():
    hall = tuple(Famous(f"team {n}", n, n < 3, record) for n, record in enumerate((0.6, 0.8, 0.4, 0.95)))
    assert admitted(hall, Famous("team 1", 9, False), 4) == hall
    assert [famous.generation for famous in admitted(hall, Famous("new", 9, True), 4)] == [0, 2, 3, 9]
    assert admitted(hall, Famous("new", 9, True), 0) == ()
    weights = shares(hall, 2)
    assert weights[2] > weights[0] > weights[1] and weights[3] == pytest.approx(0.5)


def test_the_hall_is_bounded_and_losses_earn_more_games():
    method, standing = league("idle", "champion", population=4, hall_of_fame=2, challenger_generations=2), Standing()
    for _ in range(16):
        standing = method.step(standing)
    weights = method._field(standing, None, 0).weights
    assert len(standing.hall) == 2 and weights[1] > weights[0]


def test_challengers_replace_a_weak_champion_and_join_the_population():
    idle = entrant("idle").plain()
    standing = Standing(generation=10, population=Population([idle] * 16, [0.0] * 16), champion=idle)
    method = league("chaser", population=16, challenger_generations=5)
    for _ in range(4):
        standing = method.step(standing)
    assert standing.champion == idle and standing.fitness == standing.challengers.scores
    standing = method.step(standing)
    assert standing.crowned == 15 and standing.champion in standing.population.members[:2]
    assert [(famous.genome, famous.was_champion) for famous in standing.hall] == [(standing.champion, True)]
    assert not method.step(standing).challengers.members


def test_a_settled_run_crowns_nobody_who_trades_one_strength_for_another(monkeypatch):
    """The games are made up: `skill` is a team's margin against the fixed opponent, and against the hall."""
    skill = {"champion": (1, 1), "trader": (4, 0), "better": (2, 2)}

    def play(self, teams, opponents, met):
        return np.array([[[[skill[team][opponents[n] == "famous"], 0]] * 2 for n in met] for team in teams])

    monkeypatch.setattr(Steward, "_play", play)
    method, steward = league("rusher", hall_of_fame=0), Steward(Workers(1), arena(), Random(0))
    monkeypatch.setattr(method, "handicaps", lambda pair: np.zeros(2))

    def winner(generation, contender):
        standing = Standing(generation, champion="champion", records=(0.8,), hall=(Famous("famous", 1, True),))
        return method._trial(standing, contender, steward).champion

    assert winner(SETTLED, "trader") == "trader"
    assert [winner(SETTLED + 1, name) for name in ("trader", "better")] == ["champion", "better"]
