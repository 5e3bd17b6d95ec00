import gzip
import json
import shutil
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
import pytest

import soccer
from soccer.runs.checkpoint import Checkpoint, read_checkpoint
from soccer.runs.evaluator import MatchEvaluator
from soccer.runs.settings import Settings
from soccer.search.archive import Archive, Member
from soccer.search.league import League, LeagueState, Line
from soccer.search.racing import Mixture, challenge, race
from soccer.search.strategy import Strategy
from soccer.teams.references import entrant
from soccer.workers.pool import Workers
from tests.helpers import ROOT, TINY, arena, rule_set, run, tape, write

CIRCLE = [[0.5, 0.1, 0.9, 0.9], [0.9, 0.5, 0.1, 0.9], [0.1, 0.9, 0.5, 0.9], [0.1, 0.1, 0.1, 0.5]]


def league(*opponents, **keys):
    settings, pitch = Settings(**keys).resolved(), arena(match={"seconds": 20})
    evaluator = MatchEvaluator(Workers(1), pitch)
    return League(settings, settings.representation(pitch), evaluator, [entrant(name) for name in opponents])


def stepped(method, state):
    return replace(method.step(state, Random(state.generation)), generation=state.generation + 1)


def archive(table, fixed=None, former=()):
    """Of made-up results, over a thousand games each."""
    rows = [[first, *row] for first, row in zip(fixed or [0.95] * len(table), table, strict=True)]
    members = [
        Member(f"team {n}", n, n in former, None, tuple(1000 * np.array(row)), (1000,) * len(row))
        for n, row in enumerate(rows)
    ]
    return Archive(members, 1)


def test_a_race_spends_its_matches_on_the_strong():
    teams = [entrant(name) for name in ("idle", "random", "champion", "idle")]
    evaluator = MatchEvaluator(Workers(1), arena())
    ranked = race(evaluator, teams, np.zeros(4), Mixture([entrant("rusher")], [1]), 4, Random(0))
    assert ranked.members[0] is teams[2] and evaluator.matches == 4 * 4 + 2 * 8 + 16


def test_a_challenger_wins_only_on_enough_games_to_be_sure():
    evaluator, field = MatchEvaluator(Workers(1), arena(match={"seconds": 20})), Mixture([entrant("passer")], [1])
    holder = entrant("positional").genome()
    twin = holder.rules[0]._replace(power=0.99), *holder.rules[1:]
    equals = [holder, holder._replace(rules=twin)]
    assert sum(challenge(evaluator, equals, np.zeros(2), field, 4, 16, Random(n)) is not holder for n in range(20)) <= 3
    unequal = [entrant("idle"), entrant("rusher"), entrant("champion-2")]
    assert challenge(evaluator, unequal, np.zeros(3), field, 8, 16, Random(0)) is unequal[2]


def test_the_strategy_finds_a_shooting_range():
    method, rng = league("defender"), Random(0)
    timid = rule_set(
        {"net": {"distance": [1, 24]}, "actions": ["shoot"]}, {"actions": ["carry", "intercept", "charge"]}
    )
    strategy, field = Strategy.of(timid.genome(), method.representation), Mixture(method.opponents, [1])
    for _ in range(25):
        strategy, _, _ = strategy.step(method.representation, method.evaluator, field, 8, 16, 0.5, rng)
    assert strategy.average[0] > 28


def test_a_member_is_valued_by_its_hardest_opponents():
    assert archive([[0.5, 0.9, 0.3], [0.1, 0.5, 0.5], [0.7, 0.5, 0.5]]).values().argmax() == 2
    assert archive([[0.5, 0.6], [0.4, 0.5]], fixed=[0.6, 0.95]).values().argmax() == 1


def test_a_line_meets_most_those_that_trouble_it_and_an_exploiter_only_the_champion():
    method, state = league("idle", "chaser"), LeagueState(champion="best", lines=(Line(), Line()), form=(0.99, 0.4))
    easy, hard = method._opponents(state).weights
    assert hard > 100 * easy > 0
    assert method._opponents(replace(state, turn=1)).opponents == ["best"]


def test_a_mixture_gives_each_opponent_its_share():
    assert np.bincount(Mixture("abc", [3, 1, 1]).draw(100, Random(0))).tolist() == [60, 20, 20]


def test_the_equilibrium_of_a_circle_mixes_it_and_leaves_out_the_weak():
    assert archive(CIRCLE).equilibrium() == pytest.approx([1 / 3, 1 / 3, 1 / 3, 0], abs=0.02)
    assert archive([[0.5, 0.8], [0.2, 0.5]]).equilibrium()[0] > 0.98


def test_ratings_go_on_rising_when_the_fixed_opponents_are_long_beaten():
    chain = archive(
        [[1 / (1 + 3.0 ** (other - own)) for other in range(6)] for own in range(6)],
        [1 / (1 + 3.0 ** -(own + 3)) for own in range(6)],
    )
    for row in range(6):
        chain.rate(row)
    assert np.diff([member.rating for member in chain.members]) == pytest.approx([400 * np.log10(3)] * 5, abs=3)


def test_a_full_archive_keeps_the_champion_and_the_equilibrium():
    smaller = archive(CIRCLE).bounded(3, 0)
    assert smaller.teams == ["team 0", "team 1", "team 2"] and smaller.scores[:, 1:] == pytest.approx(
        np.array(CIRCLE)[:3, :3], abs=1e-3
    )
    assert archive(CIRCLE).bounded(0, 3).teams == ["team 3"]


def test_the_archive_is_bounded_and_a_checkpoint_holds_all_of_a_state():
    method, used = (
        league("idle", "chaser", population=4, games=2, lines=2, hall_of_fame=3, challenger_generations=2),
        set(),
    )
    state, representation = (
        LeagueState(effort=1.2, matches=5, seconds=1.0, champion_generation=1),
        method.representation,
    )
    for _ in range(84):
        state = stepped(method, state)
        written = Checkpoint.of(state, lambda genome: representation.to_file(genome, "a", None)).model_dump_json()
        assert Checkpoint.model_validate_json(written).state(LeagueState, representation.from_file, "test") == state
        assert state.champion in state.table().teams and len(state.archive) <= 3
        used |= {name for name, value in vars(state).items() if value != getattr(LeagueState(), name)}
    assert used == vars(state).keys()
    scores = state.table().scores[:, 2:]
    assert scores + scores.T == pytest.approx(np.ones_like(scores))


def test_a_released_run_puts_its_champion_and_hall_into_the_archive():
    folder = shutil.copytree(ROOT / "tests/stored/release-1/runs/rules", Path("run"))
    old = json.loads(gzip.decompress((folder / "checkpoint.json.gz").read_bytes()))
    soccer.evolve(out=folder, resume=True, generations=12, workers=1, report=False)
    archived = read_checkpoint(folder / "checkpoint.json.gz").archive
    for team in (old["champion"], *(entry["team"] for entry in old["hall"])):
        assert team["rules"] in [entry["team"]["rules"] for entry in archived]
    assert all(entry["rating"] is not None for entry in archived)


def test_a_generation_costs_in_proportion_to_the_population():
    def matches(population):
        config = {"population": population, "arena": arena(match={"seconds": 1})}
        return soccer.evolve(config, generations=1, workers=1, report=False).matches

    assert 3 * matches(128) < matches(512) <= 4 * matches(128)


@pytest.mark.parametrize("method", ["league", "plain"])
def test_a_champion_has_no_rule_that_never_fires(method):
    passer = json.loads(soccer.load_team("passer").to_json())
    write("padded.json", passer | {"rules": [{"net": {"distance": [900, 1000]}, "actions": []}, *passer["rules"]]})
    done = soccer.evolve(
        {"population": 2, "method": method}, start_from="padded.json", generations=1, workers=1, report=False
    )
    assert all(rule["share"] for rule in json.loads(run("explain", done.path, "--games", 96, "--json").out)["rules"])


@pytest.mark.parametrize("brain", ["rules", "neural"])
def test_a_run_writes_a_playbook_whose_members_are_teams(brain):
    path = soccer.evolve(TINY, brain=brain, arena="duel", generations=8, workers=1, report=False).path / "playbook.json"
    book = json.loads(path.read_text())
    assert book["kind"] == "switcher" and sum(book["weights"]) == pytest.approx(1, abs=0.01)
    assert soccer.play(path, "rusher", games=2).arena == "duel" and run("validate", path, f"{path}:0").code == 0
    assert json.loads(run("export", f"{path}:0").out) == book["teams"][0] | {"arena": book["arena"]}
    alone = write("alone.json", book | {"weights": [1] + [0] * (len(book["teams"]) - 1)})
    assert soccer.play(alone, "rusher", games=4, arena="duel") == soccer.play(f"{path}:0", "rusher", games=4)
    assert (run("explain", f"{path}:0", "--games", 2).code == 0) == (brain == "rules")
    assert "numbered from 0" in run("export", f"{path}:9").err


def test_a_playbook_draws_one_team_a_match_by_its_weights():
    teams = [{"rules": [{"actions": ["change_dir"]}]}, {"rules": []}]
    book, pitch = (
        write("b.json", {"kind": "switcher", "seconds": 1800, "weights": [0.75, 0.25], "teams": teams}),
        arena(match={"seconds": 12}),
    )
    moving = [tape(book, "idle", seed, pitch)["sides"]["orders"]["actions"][:, 0, 0] > 0 for seed in range(200)]
    assert all(len(set(ticks)) == 1 for ticks in moving) and np.mean(moving) == pytest.approx(0.75, abs=0.08)


def test_a_plain_run_can_go_on_as_a_league():
    config = soccer.evolve(TINY | {"method": "plain"}, generations=5, workers=1, report=False).path / "config.toml"
    config.write_text(config.read_text().replace('"plain"', '"league"'))
    assert soccer.evolve(resume=True, generations=14, workers=1, report=False).generation == 14
