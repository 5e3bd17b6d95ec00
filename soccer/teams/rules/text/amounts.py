"""A gauge's range and a skill's weights in plain words, from the tables of phrases."""

from collections.abc import Iterable

from soccer.game.arena import Arena
from soccer.game.senses import GAUGES
from soccer.game.vocabulary import SKILLS
from soccer.teams.rules.rule import Rule
from soccer.teams.rules.text.phrases import GAUGE_WORDS
from soccer.teams.rules.text.places import metres


def gauge_clauses(name: str, low: int, high: int, arena: Arena) -> list[str]:
    """What is true of all of a range, and of nothing outside it."""
    gauge, words = GAUGES[name], GAUGE_WORDS[name]
    if low == high == 0:
        return [words.zero]
    clauses = []
    for half, least, most, end in ((words.below, -high, -low, -gauge.low), (words.above, low, high, gauge.high)):
        if half is None:
            continue
        first, last = _amount(least, words.unit, arena), _amount(most, words.unit, arena)
        if least > 0 and most == end:
            return [half.some if least == 1 else half.by.format(f"at least {first}")]
        if least > 0:
            return [half.by.format(last if least == most else f"{first.split()[0]} to {last}")]
        if 0 <= most < end:
            clauses.append(half.at_most.format(last) if most else half.none)
    return clauses


def _amount(number: int, unit: str, arena: Arena) -> str:
    lengths = {"units": 1, "length": arena.pitch.length / 100, "width": arena.pitch.width / 100}
    if unit in lengths:
        return metres(number * lengths[unit], arena, 3)
    return f"{number} {unit}{'s' * (unit != 's' and number != 1)}"


def listed(parts: Iterable[str]) -> str:
    *others, last = parts
    return f"{', '.join(others)} and {last}" if others else last


def weight_phrases(rule: Rule, skill: str) -> dict[str, str]:
    """For each of its weights that is not 0."""
    rows = zip(SKILLS[skill].weights.items(), rule.skill(skill), strict=True)
    return {name: words.phrase.format(words.steps[weight - 1]) for (name, words), weight in rows if weight}


def skill_words(rule: Rule, action: int) -> str:
    """What the skills of an action add to its words."""
    said = ""
    for skill in (skill for skill in SKILLS.values() if skill.applies(rule, action)):
        if phrases := [words for name, words in weight_phrases(rule, skill.name).items() if skill.weights[name].listed]:
            said += skill.words.format(skill.joint.join(phrases) if skill.joint else listed(phrases))
    return said
