"""The studio: one page in which a team is edited, played and judged. Its code starts in web/studio.js."""

import math
from typing import Any

from soccer.analysis.advice import RACE
from soccer.analysis.diagnosis import MOST_GAMES
from soccer.contests.results import Z
from soccer.exports.members import exportable
from soccer.exports.web import engine_data
from soccer.formats import documents, limits
from soccer.formats.schemas import json_schema
from soccer.game import vocabulary
from soccer.game.arena import Arena, built_in_arenas, load_arena, sensor_ranges, side_sizes
from soccer.game.senses import FLAGS, GAUGES, SIGHTINGS
from soccer.game.sides import possible_actions
from soccer.search.rules.edits import EDITS
from soccer.search.rules.numbers import SCALES
from soccer.search.rules.tweaks import Stock
from soccer.show.pages import render
from soccer.show.player import pitch_data
from soccer.teams.built_in import BUILT_IN, LADDER, built_in_team
from soccer.teams.orders import COMPASS
from soccer.teams.playbook import Playbook, rule_sets
from soccer.teams.program import TeamFile
from soccer.teams.references import TeamLike, rule_set
from soccer.teams.rules.matcher import Rules
from soccer.teams.rules.rule import Rule
from soccer.teams.rules.schema import RuleSet
from soccer.teams.rules.text import phrases, places, wording


def studio_page(team: TeamLike | None, opponent: TeamLike | None, arena: Arena, seed: int = 0) -> str:
    """Without a team it opens with a starter's, and without an opponent at the foot of the ladder."""
    own = _starter(arena) if team is None else rule_set(team, "the studio")
    other = exportable(LADDER[0] if opponent is None else opponent, "the studio")
    start = {"team": documents.to_json(own), "opponent": documents.to_json(other), "arena": arena.name, "off": []}
    return render("studio.html", start=start, data=studio_data(arena, seed))


def studio_data(arena: Arena, seed: int = 0) -> dict[str, Any]:
    """All that the page knows besides the two teams."""
    teams = {name: built_in_team(name) for name in BUILT_IN}
    playable: dict[str, TeamFile] = {name: team for name, team in teams.items() if rule_sets(team)}
    return {
        "engine": engine_data(arena, seed),
        "pitch": pitch_data(arena),
        "arena": arena.to_dict(),
        "arenas": {name: load_arena(f"builtin:{name}").to_dict() for name in built_in_arenas()},
        "teams": {name: team.model_dump(mode="json", exclude_none=True) for name, team in playable.items()},
        "about": {name: BUILT_IN[name] for name in playable},
        "ladder": LADDER,
        "starter": _starter(arena).model_dump(mode="json", exclude_none=True),
        "schema": json_schema(Playbook),  # which holds that of a rule set
        "limits": {"bytes": limits.FILE_BYTES, "nesting": limits.NESTING, "distance": limits.DISTANCE},
        "games": MOST_GAMES,
        "z": Z,
        "edits": _edits(arena),
        "race": RACE._asdict(),
        "vocabulary": _vocabulary(arena),
    }


def _starter(arena: Arena) -> RuleSet:
    rules = [
        {"ball": {"distance": 0}, "net": {"distance": [1, 25]}, "actions": ["shoot"]},
        {"ball": {"distance": 0}, "actions": ["carry"]},
        {"role": 0, "ball": {"distance": [12, 1000]}, "actions": ["change_dir"], "spot": {"along": -0.45}},
        {"actions": ["intercept", "charge"]},
    ]
    return RuleSet.model_validate({"name": "my team", "arena": arena, "team_size": arena.teams.size, "rules": rules})


def _edits(arena: Arena) -> dict[str, Any]:
    """The search's table of edits, with the parts that they add and the scales of the numbers that they move."""

    def spelt(rules: list[Rule]) -> Any:
        team = RuleSet.of(Rules(tuple(rules), None, arena.sensors.range), "stock")
        return team.model_dump(mode="json", exclude_none=True)["rules"]

    stock = Stock.of(arena)
    return {
        "kinds": {name: edit.in_advice for name, edit in EDITS.items() if edit.listed},
        "orders": {job: spelt(rules) for job, rules in stock.orders.items()},
        "conditions": {job: spelt(rules) for job, rules in stock.conditions.items()},
        "patterns": spelt(stock.patterns),
        "scales": SCALES,
    }


def _vocabulary(arena: Arena) -> dict[str, Any]:
    """The tables that sentences and controls are made from."""
    sightings = zip(SIGHTINGS.items(), sensor_ranges(arena), strict=True)
    return {
        "flags": {name: row._asdict() for name, row in FLAGS.items()},
        "gauges": {name: _gauge(name, arena) for name in GAUGES},
        "sightings": {name: row._asdict() | {"sensed": min(far, limits.DISTANCE)} for (name, row), far in sightings},
        "skills": {name: _skill(skill) for name, skill in vocabulary.SKILLS.items()},
        "actions": phrases.ACTION_WORDS,
        "aims": phrases.AIM_WORDS,
        "passes": phrases.PASS_WORDS,
        # By whether a bot holds the ball, sees a friend, and sees an opponent, as three bits.
        "possible": [vocabulary.action_names(possible_actions(n & 4 > 0, n & 2 > 0, n & 1 > 0)) for n in range(8)],
        "spotBounds": vocabulary.SPOT_BOUNDS,
        "powers": [vocabulary.MIN_POWER, vocabulary.MAX_POWER],
        "compass": COMPASS,
        "bearings": places.BEARINGS,
        "following": places.FOLLOWING,
        "lines": places.LINES,
        "keeper": places.KEEPER,
        "ways": wording.WAYS,
        "turns": wording.TURNS,
    }


def _gauge(name: str, arena: Arena) -> dict[str, Any]:
    """With the `extent` of its sliders on this arena, `presets` that one press chooses, and a `hint` at its meaning."""
    gauge, words, clock = GAUGES[name], phrases.GAUGE_WORDS[name], arena.match.shot_clock
    tops = {
        "lead": 5,
        "time_left": arena.match.seconds,
        "shot_gap": 20,
        "shot_clock": clock,
        "opponents_back": max(side_sizes(arena)),
    }
    hints = {
        "shot_clock": f"After {clock:g} s without a shot, the ball changes sides." if clock else "This arena has none.",
        "their_line": "Their back line is their last bot but one. It is measured from their goal line.",
        "opponents_back": "It counts opponents that are nearer to their goal line than the ball is, with their keeper.",
    }
    low, high, top = gauge.low, gauge.high, min(math.ceil(tops.get(name) or gauge.high), gauge.high)
    cut = 0 if name == "shot_gap" else round(top / 3)
    halves = [(1, high), (low, -1), (0, 0), (0, high), (low, 0)] if words.below else [(0, cut), (cut or 1, high)]
    presets = [] if name == "shot_clock" and not clock else halves
    controls = {"extent": (max(low, -top), top), "presets": presets, "hint": hints.get(name, "")}
    return gauge._asdict() | words._asdict() | controls


def _skill(skill: vocabulary.Skill) -> dict[str, Any]:
    return {key: getattr(skill, key) for key in ("key", "action", "words", "only_if", "joint", "weights")}
