import functools
import gzip
import json
import shutil
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
import pytest

import soccer
from soccer.game.vocabulary import SPOT
from soccer.runs.checkpoint import Checkpoint, read_checkpoint
from soccer.runs.evaluator import MatchEvaluator
from soccer.runs.settings import Settings
from soccer.search import scheduler
from soccer.search.archive import Archive, Member
from soccer.search.league import EXPLOITERS, League, LeagueState
from soccer.search.lineage import Lineage
from soccer.search.population import Population
from soccer.search.racing import Mixture, challenge, race
from soccer.search.rules import patterns
from soccer.search.strategy import Strategy
from soccer.search.trials import switches
from soccer.teams.references import entrant
from soccer.workers.pool import Workers
from tests.helpers import ROOT, TINY, arena, rule_set, run, tape, write

CIRCLE = [[0.5, 0.1, 0.9, 0.9], [0.9, 0.5, 0.1, 0.9], [0.1, 0.9, 0.5, 0.9], [0.1, 0.1, 0.1, 0.5]]


def league(*opponents, **keys):
    """The method, and a function that plays a search of it."""
    settings, pitch = Settings(**keys).resolved(), arena(match={"seconds": 20})
    method = League(settings, settings.representation(pitch), [entrant(name) for name in opponents])
    return method, functools.partial(scheduler.run, answer=MatchEvaluator(Workers(1), pitch))


def archive(table, fixed=None):
    """Of made-up results, over a thousand games each."""
    rows = [[first, *row] for first, row in zip(fixed or [0.95] * len(table), table, strict=True)]
    members = [
        Member(f"team {n}", n, False, None, tuple(1000 * np.array(row)), (1000,) * len(row))
        for n, row in enumerate(rows)
    ]
    return Archive(members, 1)


def test_a_race_spends_its_matches_on_the_strong():
    teams = [entrant(name) for name in ("idle", "random", "champion", "idle")]
    evaluator = MatchEvaluator(Workers(1), arena())
    ranked = scheduler.run(race(teams, np.zeros(4), Mixture([entrant("rusher")], [1]), 4, Random(0)), evaluator)
    assert ranked.members[0] is teams[2] and evaluator.matches == 4 * 4 + 2 * 8 + 16


def test_a_challenger_wins_only_on_enough_games_to_be_sure():
    play, field = league()[1], Mixture([entrant("passer")], [1])
    holder = entrant("positional").genome()
    twin = holder.rules[0]._replace(power=0.99), *holder.rules[1:]
    equals = [holder, holder._replace(rules=twin)]
    assert sum(play(challenge(equals, np.zeros(2), field, 4, 16, Random(n)))[0] is not holder for n in range(20)) <= 6
    unequal = [entrant("idle"), entrant("rusher"), entrant("champion-2")]
    winner, lags = play(challenge(unequal, np.zeros(3), field, 8, 16, Random(0)))
    assert winner is unequal[2] and lags[0] > lags[1] > lags[2] == 0


def test_a_generation_of_all_lines_is_one_ask_and_the_method_plays_nothing():
    (method, play), rng = league("chaser", population=8, games=2, lines=3), Random(0)
    state = LeagueState(age=2, population=Population([entrant(name).genome() for name in ("passer", "rusher")]))
    state = replace(play(method.step(state, rng)), rounds=3)
    step = scheduler.Scheduler(method.step(state, rng))
    assert [request.fixtures[..., 0].size for request in step.ask()] == [32, 32, 16, 16]  # the last two are founded


def tuned(strategy, generations, *opponents):
    (method, play), rng = league(*opponents), Random(0)
    field = Mixture(method.opponents, [1] * len(opponents))
    for _ in range(generations):
        strategy, _, _ = play(strategy.step(method.representation, field, 8, 16, 0.5, rng))
    return strategy


RULES = league()[0].representation
SHOT, PLAY = {"net": {"distance": [1, 24]}, "actions": ["shoot"]}, {"actions": ["carry", "intercept", "charge"]}


def test_the_strategy_finds_a_shooting_range():
    assert tuned(Strategy.of(rule_set(SHOT, PLAY).genome(), RULES), 60, "defender").average[0] > 28


def test_trials_keep_a_change_that_pays_and_drop_one_that_harms():
    team, shooting, waiting = (rule_set(*rules).genome() for rules in ([PLAY], [SHOT, PLAY], [{"actions": []}, PLAY]))
    strategy = Strategy.of(team, RULES).trying(shooting, RULES).trying(waiting, RULES)
    assert strategy.gates == (1, 2, 0) and strategy.team(RULES) == team
    shot, last = tuned(strategy, 16, "defender").concluded(RULES).team(RULES).rules
    assert (shot.actions, last) == (shooting.rules[0].actions, team.rules[0]) and shot != shooting.rules[0]


def test_a_part_is_in_one_trial_at_a_time_and_keeps_its_numbers():
    team = rule_set(SHOT, PLAY).genome()
    strategy = Strategy.of(team, RULES)
    strategy = replace(strategy, mean=(30.5, *strategy.mean[1:]))
    first = strategy.trying(team._replace(rules=team.rules[1:]), RULES)
    assert first.gates == (-1, 0) and first.trying(team._replace(rules=team.rules[1:]), RULES) is first
    assert (first.concluded(RULES).mean[0], first.concluded(RULES).gates) == (30.5, (0, 0))


def test_trials_are_switched_so_that_none_blurs_another():
    signs = switches(8, 64, np.random.default_rng(0))
    assert (signs.T @ signs == 64 * np.eye(9)).all()


def test_a_line_meets_most_those_that_trouble_it_and_relatives_count_as_one():
    members = tuple(Member(f"team {n}", n, family=family) for n, family in enumerate((7, 7, 8)))
    main = Lineage(1, win_rates=(0.99, 0.4, 0.5, 0.5, 0.5))
    state = LeagueState(champion="best", archive=members, main=main)
    method = league("idle", "chaser")[0]
    easy, hard, sister, brother, stranger = method._opponents(state, main)[1].weights
    assert hard > 3 * easy > 0 and sister + brother == stranger
    assert method._opponents(state, Lineage(EXPLOITERS))[1].opponents == ("best",)


def test_a_blank_start_draws_on_no_pattern(monkeypatch):
    monkeypatch.setattr(patterns, "team", None), monkeypatch.setattr(patterns, "any_rule", None)
    done = soccer.evolve(TINY, start="blank", generations=40, workers=1, report=False)
    assert done.champion.to_dict()["origin"]["settings"]["start"] == "blank"
    with pytest.raises(TypeError):
        soccer.evolve(TINY, generations=1, workers=1, report=False)


def test_offshoots_give_one_new_job_to_one_role_each_and_every_job_is_drawn():
    rules = Settings().resolved().representation(soccer.load_arena("futsal"))
    team, depths = entrant("diamond").genome(), set()
    for seed in range(40):
        offshoots = rules.offshoots(team, 8, Random(seed))
        added = [[rule for rule in offshoot.rules if rule not in team.rules] for offshoot in offshoots]
        for offshoot, new in zip(offshoots, added, strict=True):
            assert len({rule.roles for rule in (*new, *set(team.rules) - set(offshoot.rules))}) == 1
        assert len({new[0].actions for new in added}) == 1 and np.std([new[0].spot[0] for new in added]) < 130
        depths.add(np.mean([new[0].spot[0] for new in added]) if added[0][0].toward == SPOT else None)
    assert None in depths and min(filter(None, depths)) < -420 and max(filter(None, depths)) > 250


def test_an_island_lives_while_it_nears_the_champion():
    method, play = league("idle", population=4, games=2, lines=3, challenger_generations=0)
    team = entrant("positional").genome()
    main, young, old, close = (
        Lineage(family, is_given=True, team=team._replace(rules=team.rules[family:]), age=age, lag=lag)
        for family, age, lag in ((1, 320, 0), (2, 32, 0.3), (3, 96, 0.3), (4, 128, 0.02))
    )
    state = LeagueState(champion=main.team, main=main, islands=(young, old, close), rounds=9)
    first, second, fresh = play(method._renew(state, Random(0))).islands
    assert (first, second, fresh.age) == (young, close, 0)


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
    smaller = archive([row[3:] + row[:3] for row in CIRCLE[3:] + CIRCLE[:3]]).bounded(3, 1)
    assert smaller.teams == ["team 1", "team 2", "team 3"]
    assert smaller.scores[:, 1:] == pytest.approx(np.array(CIRCLE)[:3, :3], abs=1e-3)
    assert archive(CIRCLE).bounded(0, 3).teams == ["team 3"]


def test_islands_come_and_go_the_archive_is_bounded_and_a_checkpoint_holds_all_of_a_state():
    method, play = league("idle", "chaser", population=4, games=2, lines=2, hall_of_fame=5, challenger_generations=2)
    state, representation = LeagueState(matches=5, seconds=1.0, champion_generation=1), method.representation
    families, used = set(), set()
    for generation in range(1, 196):
        state = replace(play(method.step(state, Random(generation))), generation=generation)
        if generation % 8 == 1:
            written = Checkpoint.of(state, lambda genome: representation.to_file(genome, "a", None)).model_dump_json()
            assert Checkpoint.model_validate_json(written).state(LeagueState, representation.from_file, "a") == state
        assert state.champion in state.table().teams and len(state.archive) <= 5
        assert len(state.islands) == 2 or 32 <= generation < 96  # the main line has its head start
        used |= {name for name, value in vars(state).items() if value != getattr(LeagueState(), name)}
        families |= {island.family for island in state.islands}
    assert used == vars(state).keys() - {"population"} and len(families) > 3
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
        config = {"population": population, "lines": 1, "arena": arena(match={"seconds": 1})}
        return soccer.evolve(config, generations=1, workers=1, report=False).matches

    assert 3 * matches(64) < matches(256) <= 4 * matches(64)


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
