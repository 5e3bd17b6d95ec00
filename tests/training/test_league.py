from dataclasses import replace
from random import Random

import numpy as np
import pytest

from soccer.contests.workers import Workers
from soccer.genetics.population import Population
from soccer.matches.registry import entrant
from soccer.training.calendar import HUNTERS, HYBRIDS, RECAST, SCHOOLED, Turn, turn_at
from soccer.training.checkpoint import Checkpoint
from soccer.training.hall import Famous, admitted
from soccer.training.league import League
from soccer.training.opposition import Opposition, hall_shares
from soccer.training.race import Field, Race, Steward
from soccer.training.settings import Settings
from soccer.training.standing import Standing
from soccer.training.title import Judge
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
    turns = [turn_at(generation, 3, False) for generation in range(30)]
    spells = [[kind] * 3 + [None] for kind in (HUNTERS, HUNTERS, RECAST, HUNTERS, HUNTERS, HYBRIDS)]
    assert [turn.challengers for turn in turns] == [None] * 6 + [kind for spell in spells for kind in spell]
    assert [turn.age for turn in turns[6:11]] == [0, 1, 2, 9, 0]
    assert [turn.contests_title for turn in turns[6:10]] == [False, False, True, True]
    assert [generation for generation, turn in enumerate(turns) if turn.refines] == [9, 13, 17, 21, 25, 29]
    assert [turn_at(generation, 3, True).challengers for generation in (6, 10, 14)] == [SCHOOLED, SCHOOLED, RECAST]
    assert not any(turn_at(generation, 0, False).challengers for generation in range(500))


def test_the_hall_keeps_the_hardest_of_each_kind():
    hall = tuple(Famous(f"team {n}", n, n < 3, record) for n, record in enumerate((0.6, 0.8, 0.4, 0.95)))
    assert admitted(hall, Famous("team 1", 9, False), 4) == hall
    assert [famous.generation for famous in admitted(hall, Famous("new", 9, True), 4)] == [0, 2, 3, 9]
    assert admitted(hall, Famous("new", 9, True), 0) == ()
    weights = hall_shares(hall)
    assert weights[2] > weights[0] > weights[1] and weights[3] == pytest.approx(0.5)


def test_the_hall_is_bounded_and_losses_earn_more_games():
    method, standing = league("idle", "champion", population=4, hall_of_fame=2, challenger_generations=2), Standing()
    for _ in range(16):
        standing = method.step(standing)
    weights = method.opposition.for_title(standing, standing.records).weights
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


def made_up_games(monkeypatch, wins):
    """Of each ten pairs of games, a team wins `wins[team][opponent]` by two goals, and loses the rest by two."""

    def play(self, teams, opponents, met):
        def goals(team, pair):
            won = met[:pair].count(met[pair]) * 7 % 10 < wins[team].get(opponents[met[pair]], 5)
            return [[2 * won, 2 - 2 * won]] * 2

        return np.array([[goals(team, pair) for pair in range(len(met))] for team in teams])

    monkeypatch.setattr(Steward, "_play", play)
    opposition = Opposition(["easy", "hard"], with_champion=False)
    return Judge(Steward(Workers(1), arena(), Random(0)), opposition, lambda teams: np.zeros(len(teams)), 20)


@pytest.mark.parametrize(
    ("contender", "crowned"),
    [
        ({"easy": 10, "hard": 8, "former": 8, "hunter": 2}, True),
        ({"easy": 9, "hard": 8, "former": 9, "hunter": 2}, True),
        ({"easy": 5, "hard": 8, "former": 9, "hunter": 2}, False),
        ({"easy": 10, "hard": 9, "former": 2, "hunter": 2}, False),
        ({"easy": 10, "hard": 8, "former": 5, "hunter": 10}, False),
    ],
    ids=["better", "a good trade", "a collapse against one", "a step back", "merely not the hunted one"],
)
def test_the_title_goes_to_the_better_team_all_round(monkeypatch, contender, crowned):
    judge = made_up_games(monkeypatch, {"holder": {"easy": 10, "hard": 8, "former": 5, "hunter": 2}, "new": contender})
    hall = Famous("former", 1, True), Famous("hunter", 2, False, 0.2)
    standing = Standing(9, champion="holder", records=(1.0, 0.8), hall=hall)
    assert judge.trial(standing, "new").champion == ("new" if crowned else "holder")


def test_challengers_are_bred_against_their_own_weak_spots():
    opposition, turn = Opposition(["easy", "hard"], with_champion=False), Turn(SCHOOLED, 3, False, False)
    standing = Standing(records=(1.0, 0.8))
    easy, hard = opposition.for_breeding(standing, turn).weights
    assert hard > 5 * easy
    easy, hard = opposition.for_breeding(replace(standing, challenger_records=(0.4, 0.8)), turn).weights
    assert easy > 5 * hard


def test_a_mature_population_is_bred_for_the_title_over_more_games():
    method, idle = league("chaser", population=8, challenger_generations=3), entrant("idle").plain()
    hall = Famous(entrant("rusher"), 1, True), Famous(entrant("random"), 2, False)
    standing = Standing(9, Population([idle] * 8), champion=idle, records=(0.5,), hall=hall)
    turns, matches = [Turn(None, 9, False, False, refines) for refines in (False, True)], []
    young, mature = (method.opposition.for_breeding(standing, turn).opponents for turn in turns)
    assert all(famous.genome in young for famous in hall)
    assert [famous.genome in mature for famous in hall] == [True, False]
    for turn in turns:
        steward = Steward(Workers(1), arena(), Random(0))
        method._raced(standing, turn, steward, Random(0))
        matches.append(steward.matches)
    assert matches == [48, 144]


@pytest.mark.parametrize(
    ("kind", "best", "spells", "then"),
    [
        (HUNTERS, "weak", 0, ("weak", 1)),
        (SCHOOLED, "strong", 1, ("strong", 2)),
        (SCHOOLED, "weak", 1, (None, 0)),
        (SCHOOLED, "strong", 6, (None, 0)),
        (SCHOOLED, "holder", 1, (None, 0)),
        (RECAST, "strong", 1, ("pupil", 1)),
    ],
)
def test_a_line_is_schooled_while_it_beats_the_champions(monkeypatch, kind, best, spells, then):
    judge = made_up_games(monkeypatch, {"strong": {"holder": 5, "former": 8}, "weak": {"holder": 6, "former": 2}})
    pupil = "pupil" if spells else None
    standing = Standing(champion="holder", hall=(Famous("former", 1, True),), pupil=pupil, schooling=spells)
    after = league("idle")._with_pupil(standing, Turn(kind, 23, True, True), best, judge)
    assert (after.pupil, after.schooling) == then


def test_a_checkpoint_holds_all_of_a_standing():
    method, standing, used = league("idle", population=6, challenger_generations=2), Standing(seconds=1.0), set()
    for _ in range(9):
        standing = method.step(standing)
        stored = Checkpoint.model_validate_json(Checkpoint.of(standing, method.brain).model_dump_json())
        assert stored.standing(method.brain.adopt, "test") == standing
        used |= {name for name, value in vars(standing).items() if value != getattr(Standing(), name)}
    assert used == vars(standing).keys()
