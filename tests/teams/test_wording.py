import re
from random import Random

import numpy as np
import pytest

from soccer.exports.source import as_source
from soccer.game.arena import Arena, load_arena
from soccer.game.senses import FLAGS, SIGHTINGS
from soccer.teams.references import entrant
from soccer.teams.rules.text.outline import grouped_sentences, name_roles, precedence
from soccer.teams.rules.text.places import sector
from soccer.teams.rules.text.wording import sentence, verdicts
from soccer.teams.stored import StoredTeam
from tests.helpers import random_reading, random_rules, reading, rule_set, run

KEEPER = (
    "Keeper: when the ball is at least 1 m away, stand 0.56 m in front of our net, and follow the ball a little across."
)


def said(arena=None, **table):
    return sentence(rule_set(table).genome().rules[0], 50, arena or Arena())


def test_a_team_is_grouped_and_keeps_its_numbers():
    groups = grouped_sentences(entrant("diamond"), load_arena("futsal"))
    assert [(heading, list(group)) for heading, group in groups.items()] == [
        ("Any bot, with the ball", [0, 1, 2, 3]),
        ("Keeper (bot 0)", [4]),
        ("Defender (bot 1)", [6]),
        ("Left midfielder (bot 2)", [7]),
        ("Right midfielder (bot 3)", [8]),
        ("Forward (bot 4)", [9]),
        ("Any bot, without the ball", [5]),
    ]
    assert groups["Keeper (bot 0)"][4] == KEEPER and KEEPER in as_source(entrant("diamond"), "c")


def test_a_rule_is_for_bots_without_the_ball_only_if_an_earlier_one_takes_the_rest():
    move, shoot, give = ({"actions": [action]} for action in ("change_dir", "shoot", "pass"))
    assert 1 in grouped_sentences(rule_set(shoot, move), Arena())["Any bot, without the ball"]
    for first in (give, shoot | {"role": 0}, shoot | {"shot_open": True}):
        assert 1 in grouped_sentences(rule_set(first, move), Arena())["Any bot, with or without the ball"]


def test_sentences():
    assert said(actions=["shoot"], net={"distance": [1, 30]}, arena=Arena(unit=0.5)) == (
        "When it has the ball and their net is within 15 m, shoot."
    )
    assert said(actions=["intercept"], ball_free=False, ball={"distance": [5, 44], "direction": [73, 217]}) == (
        "When someone has the ball and the ball is 0.5 to 4.4 m away and to the right or behind, go for the ball."
    )
    assert said(actions=["shoot", "change_dir"], heading={"toward": "own_net", "turn": 135}, ball={"distance": 0}) == (
        "When it has the ball, shoot while moving away from our net but veering left."
    )
    assert said(actions=["change_dir"], team_ball=False, spot={"along": 0.4, "across": -0.25, "follow_across": -1}) == (
        "When we do not have possession, stand 1.2 m in front of their net, 2 m left of centre, "
        "and move opposite to the ball all the way across."
    )
    assert said(actions=["pass"], pass_to="open").endswith("to the best open friend (or else the nearest).")
    assert said(actions=[], opponent={"distance": [0, 9]}) == (
        "When the nearest opponent is within 0.9 m or out of range, wait."
    )
    assert said(actions=["shoot"], opponent={"distance": 0}, net={"distance": [1, 30], "direction": 45}) == (
        "When it has the ball and their net is within 3 m, shoot. "
        "The closer to this, the better it fits: no opponent is in range; their net is ahead on the right."
    )


def holds_of(clauses, seen):
    """Whether a "when" is true of a reading. It reads the words alone, and knows nothing of rules."""
    truths = {"it does not have the ball": seen.ball.distance > 0}
    for name, row in FLAGS.items():
        truths |= {row.if_true: getattr(seen, name), row.if_false: not getattr(seen, name)}
    things = {}
    for name, row in SIGHTINGS.items():
        distance, direction = getattr(seen, name)
        things[row.the] = 0 if row.range and distance > 50 else distance, direction, bool(row.range)
        truths[row.if_zero] = things[row.the][0] == 0
    gauges = "we are|the score|time is|there is time|the match|it is the last|its best|it has|the shot clock|their back"
    starts = "|".join(filter(None, [*truths, *things, gauges, "they have|an opponent is|no opponent is"]))
    for clause in re.split(f"(?:, | and )(?={starts})", clauses):
        the, _, where = clause.partition(" is ")
        if (level := gauge_in(clause, seen)) is not None:
            truths[clause] = measures(clause, level)
        if not (truths[clause] if clause in truths else lies(where, *things[the])):
            return False
    return True


def gauge_in(clause, seen):
    """The reading that a clause is about, in its units; None if it is about no gauge."""
    along, across = 0.12 * seen.ball_along, 0.08 * seen.ball_across
    levels = {"shot clock": seen.shot_clock, "back line": 0.12 * seen.their_line}
    levels["behind the ball"] = seen.opponents_back
    levels |= {"winning|level": seen.lead, "losing": -seen.lead, r"time|\d s\b": seen.time_left}
    levels |= {"their half|halfway": along, "our half": -along, "right of|midway": across, "left of": -across}
    levels["to spare|clear shot"] = seen.shot_gap / 10
    return next((round(level, 2) for words, level in levels.items() if re.search(words, clause)), None)


def measures(clause, level):
    ends = [float(number) for number in re.findall(r"[\d.]+", clause)]
    if re.search("level|is up|halfway|midway|has run out|on their goal|^no opponent", clause):
        return level == 0
    if re.search(" not? (?!run out)|the last|down to", clause):
        return level <= max([0, *ends])
    return ends[0] <= level and ("at least" in clause or level <= ends[-1]) if ends else level > 0


def lies(where, distance, direction, ranged):
    if ranged and not distance:
        return where.endswith(" or out of range")
    far, way = re.fullmatch(r"(.*? m(?: away)?|in range)?(?: and )?(.*?)(?: or out of range)?", where).groups()
    ends = [round(10 * float(number)) for number in re.findall(r"[\d.]+", far or "")]
    low, high = ([0, *ends] if "within" in where else [*ends, 1000] if ends else [0, 1000])[:2]

    def off(name):
        return abs((direction - 90 * ["ahead", "right", "behind", "left"].index(name) + 180) % 360 - 180)

    def offs(words):
        return map(off, re.findall("ahead|right|behind|left", words))

    if between := re.match(r"not between (\d+) and (\d+) degrees", way):
        first, last = map(int, between.groups())
        facing = not 0 < (direction - first) % 360 < (last - first) % 360
    elif way.startswith("not "):
        facing = min(offs(way)) >= (1 if "directly" in way else 45)
    else:
        facing = way in ("", "in any direction") or any(max(offs(part)) <= 90 for part in way.split(" or "))
    return low <= distance <= high and facing and (distance > 0 or not way)


def test_every_sentence_is_true_of_when_its_rule_fires():
    rng, checked = Random(0), 0
    readings = [random_reading(rng) for _ in range(150)]
    for _ in range(300):
        team = rule_set(*random_rules(rng, 3))
        groups, decide = grouped_sentences(team, Arena()), StoredTeam(team).decide
        words = {index: (heading, text) for heading, group in groups.items() for index, text in group.items()}
        for seen in readings:
            if (fired := decide(seen).rule) is None:
                continue
            heading, text = words[fired]
            assert heading != ("Any bot, with the ball" if seen.ball.distance else "Any bot, without the ball")
            assert heading.startswith("Any") or re.search(rf" {seen.role}\b", heading)
            if when := re.search(
                "[Ww]hen (.*?), (?:with the ball|move|shoot|pass|dribble|wait|go for|charge|stand|run)", text
            ):
                assert holds_of(when[1], seen), (text, seen)
                checked += 1
    assert checked > 5000


@pytest.mark.parametrize(
    ("ends", "words"),
    [
        ((290, 70), "ahead"),
        ((20, 70), "ahead on the right"),
        ((250, 110), "not behind"),
        ((5, 355), "not directly ahead"),
        ((338, 68), "ahead"),
        ((80, 50), "not between 50 and 80 degrees clockwise from ahead"),
    ],
)
def test_directions(ends, words):
    assert sector(*ends) == words


def test_roles_are_named_by_where_they_play_and_never_alike():
    team = rule_set({"role": 0, "actions": ["change_dir"], "spot": {"along": 0.3}}, {"role": 1, "actions": []})
    assert list(grouped_sentences(team, Arena())) == ["Forward (bot 0)", "Bot 1"]
    places = np.array([[5, 30], [1, -55], [9, 35], [20, 0], [-20, 0]])
    assert name_roles(team.genome(), Arena(), places) == {
        0: "Forward 0",
        1: "Keeper",
        2: "Forward 2",
        3: "Right midfielder",
        4: "Left midfielder",
    }
    assert name_roles(team.genome(), Arena(), np.array([[0, -55], [0, 0]])) == {0: "Keeper", 1: "Midfielder"}


def test_reasons():
    near, behind = {"ball": {"distance": [1, 20]}}, {"ball": {"direction": [135, 225]}}
    tables = [{"actions": ["shoot"]}, *({"actions": []} | tests for tests in (near, behind, {"role": 1}, {}, {}))]
    assert verdicts(rule_set(*tables).genome(), reading(ball=(25, 0)), 0, 4, Arena()) == [
        "it does not have the ball",
        "the ball is 2.5 m away, not within 2 m",
        "the ball is ahead, not behind",
        "it is for bot 1",
        "fired",
        "fits, but rule 4 comes first",
    ]
    assert "fits best" in precedence(entrant("classic-example").genome())


def test_any_rule_has_plain_ascii_words():
    rng, arena = Random(0), Arena()
    for _ in range(20):
        team, seen = rule_set(*random_rules(rng, 20)), random_reading(rng)
        words = [text for group in grouped_sentences(team, arena).values() for text in group.values()]
        assert len(words) == len(team.rules)
        for text in words + verdicts(team.genome(), seen, seen.role, None, arena):
            assert text.isascii() and text and not re.search(r"1000|edging|None|  |not not| ,", text), text


def test_explain_and_statistics_are_in_metres():
    out = run("explain", "diamond", "--games", 2, "--workers", 1).out
    assert f"Keeper (bot 0)\n  4. {KEEPER}\n" in out and "lowest-numbered rule" in out
    for text in (out, run("play", "passer", "rusher", "--games", 1, "--stats").out):
        assert re.search(r"saves per match; .* spread \d(\.\d+)? m ", text)
