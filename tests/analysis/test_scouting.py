import json
import math
from collections import Counter
from pathlib import Path

import pytest

import soccer
from soccer.analysis import footage
from soccer.analysis.field import Field
from soccer.analysis.paragraph import beside_the_usual, clauses, contrasts
from soccer.analysis.scouting import describe
from soccer.analysis.traits import TRAITS, Count, count_traits
from soccer.contests.results import Z
from soccer.matches.match import Match
from soccer.matches.replay import record
from soccer.teams.references import entrant
from soccer.workers.pool import Workers
from tests.helpers import ROOT, SHORT_ARENA, arena, rule_set, run, write

FUTSAL = soccer.load_arena("futsal")
SHOOT, CHASE = {"actions": ["shoot"]}, {"nearest_to_ball": True, "actions": ["intercept", "charge"]}


def spots(**pulls):
    places = (-0.3, -0.25), (-0.3, 0.25), (0.1, -0.25), (0.1, 0.25), (-0.1, 0)
    table = [{"along": along, "across": across, **pulls} for along, across in places]
    return [{"role": role, "actions": ["change_dir"], "spot": spot} for role, spot in enumerate(table)]


def glance(team):
    field, team = Field.of(Workers(1), FUTSAL, 0), entrant(team)
    return describe(team, field.track(team, 32), field.scores([team], 2)[0], field)


def test_known_styles_get_their_own_words():
    markers, zonal = (rule_set(SHOOT, CHASE, *spots(**pulls)) for pulls in ({"mark": 4}, {}))
    teams = {"rusher": "rusher", "defender": "defender", "scholar": "scholar", "markers": markers, "zonal": zonal}
    found = {name: glance(team) for name, team in teams.items()}
    words = {name: {clause.words for clause in one.clauses} for name, one in found.items()}
    assert {"hardly passes", "presses high"} <= words["rusher"]
    assert {"waits in its own half", "shoots from far"} <= words["defender"] and "presses high" not in words["defender"]
    assert {"builds through its keeper", "relies on one scorer"} <= words["scholar"]
    assert "its striker gets" in found["scholar"].paragraph
    assert "marks man to man" in words["markers"] - words["zonal"]
    assert len(set(map(frozenset, words.values()))) == len(teams)
    assert "marking" in [figure.name for figure, _ in contrasts(found["markers"].figures, found["zonal"].figures)]


def test_the_figures_agree_with_the_referees_counts_and_a_replay():
    team, other = (entrant(ROOT / "benchmarks/futsal" / f"league-{n}.json") for n in (1, 3))
    seen = footage.track(team, [other], FUTSAL, Workers(2), 20, 0)
    replays = [record(Match(FUTSAL, "fast"), *pair, seed) for pair, seed in seen.games]
    found = {name: count.value for name, count in count_traits(seen).items()}
    own = {name: sum(r.counts[0][name] for r in replays) for name in ("goals", "shots", "passes", "completed")}
    assert (found["goals"], found["shots"]) == pytest.approx((own["goals"] / 20, own["shots"] / 20))
    assert found["completion"] == pytest.approx(own["completed"] / own["passes"])
    home = [(r, e) for r in replays for e in r.events if e.side == "home"]
    scorers = Counter(e.role for _, e in home if e.kind == "goal" and e.role is not None)
    assert found["top_scorer"] == pytest.approx(max(scorers.values()) / scorers.total())
    far = [math.dist(r.bots[e.tick, e.role], (0, 70)) * FUTSAL.unit for r, e in home if e.kind == "shot"]
    assert found["shot_distance"] == pytest.approx(sum(far) / len(far), rel=1e-4)
    assert any(r.mirrored.any() for r in replays) and (seen.ours[3] == replays[3].own_places(0)[:-1:3]).all()


@pytest.mark.parametrize(
    ("value", "error", "peers", "said"),
    [
        (0.6, 0.01, [0.3, 0.35, 0.4], ["marks man to man"]),
        (0.6, 0.1, [0.3, 0.35, 0.4], []),  # it could be chance
        (0.6, 0.01, [0.55, 0.6, 0.65], []),  # they all do
        (0.3, 0.01, [0.0, 0.05, 0.1], []),  # unusual, but no man-marking
        (0.1, 0.01, [0.3, 0.35, 0.4], ["seldom marks"]),
        (0.6, 0.01, [0.1], []),
    ],
)
def test_a_clause_must_be_unusual_sure_and_deserved(value, error, peers, said):
    figures = beside_the_usual({"marking": Count(value, error)}, {"marking": peers}, FUTSAL)
    assert [clause.words for clause in clauses(figures, "")] == said and figures["marking"].margin == Z * error


def test_the_usual_figures_are_played_once_for_each_game(monkeypatch):
    played, track, kept = [], footage.track, {}
    monkeypatch.setattr("soccer.analysis.field.read_cached", kept.get)
    monkeypatch.setattr("soccer.analysis.field.write_cached", kept.__setitem__)
    monkeypatch.setattr(footage, "track", lambda *given: played.append(given) or track(*given))
    first, again, other = (Field.of(Workers(1), arena(match={"seconds": s}), 0).usual for s in (1, 1, 2))
    assert first == again != other and len(played) == 12


def test_rules_by_situation_flag_a_bot_without_one():
    rules = [SHOOT, CHASE, *spots(follow_along=0.5)[:2]]
    found = soccer.scout({"rules": rules, "roles": ["sweeper"]}, arena=SHORT_ARENA, games=24).rules
    assert [(use.rules, use.words) for use in found.uses[2]["on the ball"]] == [([0], "shoot")]
    assert len(found.gaps) == 1 and "has no rule" in found.gaps[0] and not found.gaps[0].startswith("Sweeper")
    (_, back), (_, front) = found.spots["they have it"][0]
    assert front - back == pytest.approx(soccer.load_arena().pitch.length / 3) and 2 not in found.spots["they have it"]
    assert {rule.rule for rule in found.key[:2]} == {0, 1}
    assert "Any bot: when it has the ball, shoot" in [rule.gist for rule in found.key]


def test_a_typical_goal_is_a_goal_and_a_team_without_one_has_none():
    found = soccer.scout("passer", against="idle", arena=SHORT_ARENA, games=16)
    words, clip = found.typical_goal(0)
    assert [(e.tick, e.side) for e in clip.events if e.kind == "goal"] == [(clip.ticks, "home")] and "scores" in words
    assert found.typical_goal(1) is None and "worst" not in found.paragraph


def test_the_command_gives_the_benchmarks_score_and_every_clause_its_figure():
    found = json.loads(run("scout", "diamond", "--games", 8, "--json", "--workers", 1).out)
    assert found["score"] == soccer.benchmark("diamond", games=8).score and not Path("scout.html").exists()
    assert found["clauses"] and all(one["words"] in found["paragraph"] for one in found["clauses"])
    assert all(found["figures"][one["figure"]]["usual"] is not None for one in found["clauses"])
    assert [name for name in TRAITS if f"`{name}`" not in (ROOT / "docs/scouting.md").read_text()] == []
    write("mine.json", {"rules": []})
    assert "which is an input" in run("scout", "idle", "mine.json", "--out", "mine.json").err
    assert "games" in run("scout", "idle", "--games", 0).err


class Rusher:
    def decide(self, reading):
        return soccer.Order({"intercept", "shoot"})


@pytest.mark.parametrize(
    ("team", "name", "lacks"),
    [
        ("rusher", "duel", "marking"),
        ("pusher", "vss", "tackles"),
        ("diamond", "eleven", "own_goals"),
        (Rusher(), "two-on-one", "keeper_passes"),
    ],
)
def test_any_arena_and_team_has_a_view(team, name, lacks):
    pitch = soccer.load_arena(name).to_dict() | {"name": "brief"}
    found = soccer.scout(team, arena=pitch | {"match": {"seconds": 2}}, games=4, workers=1)
    view = found._repr_html_()
    assert lacks not in found.figures and "possession" in found.figures
    assert found.record in view.replace("&#39;", "'") and '"nan' not in view and " nan" not in view
