"""A rule set as one C99 header or one Python module, with no dependencies.

Rules become `if` statements, not a table: on a microcontroller code stays in flash, while a table would fill the RAM.
"""

from dataclasses import dataclass

import jinja2

from soccer.base.vocabulary import ACTIONS, BALL, NO_HEADING, RANGED_SENSES, SENSES, TOWARD, action_names
from soccer.controllers.rules.rule import BALL_DISTANCE, DIRECTIONS, DISTANCES, ROLE, STATES, Rule
from soccer.controllers.rules.schema import RuleSet
from soccer.controllers.rules.wording import sentence


@dataclass(frozen=True)
class _Language:
    template: str
    both: str
    either: str
    negation: str
    true: str
    constant: str  # prefix


_LANGUAGES = {
    "c": _Language("team.h.jinja", " && ", " || ", "!", "1", "SOCCER_"),
    "python": _Language("team.py.jinja", " and ", " or ", "not ", "True", ""),
}
_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("soccer.exports", ""),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_TEMPLATES.filters["c_field"] = lambda code: code.replace("friend", "friend_")  # an Arduino sketch is C++


def as_source(team: RuleSet, language_name: str) -> str:
    """The team's name, the only free text, appears once: in a string, with all but letters and digits escaped."""
    language = _LANGUAGES[language_name]
    rules = [
        {
            "words": sentence(rule, team.sensor_range).replace("°", " deg"),
            "eligible": language.both.join(_filters(rule, language)) or language.true,
            "cost": " + ".join(_costs(rule, language)) or "0",
            "flags": _flags(rule, language),
            "toward": None if rule.toward == NO_HEADING else TOWARD[rule.toward],
            "turn": rule.turn,
            "power": rule.power,
        }
        for rule in team.plain().rules
    ]
    octal = "".join(chr(b) if bytes([b]).isalnum() or b in b" -_" else f"\\{b:03o}" for b in team.name.encode())
    vocabulary = {"actions": ACTIONS, "senses": SENSES, "ranged": RANGED_SENSES, "towards": TOWARD}
    template = _TEMPLATES.get_template(language.template)
    return template.render(team=team, rules=rules, c_name=octal, python_name=ascii(team.name), **vocabulary)


def _flags(rule: Rule, language: _Language) -> str:
    return " | ".join(language.constant + name.upper() for name in action_names(rule.actions)) or "0"


def _filters(rule: Rule, language: _Language) -> list[str]:
    filters = []
    for slot in rule.slots:
        test, sense = rule.tests[slot], f"r.{SENSES[(slot - DISTANCES) % len(SENSES)]}"
        if slot == ROLE:
            filters.append(f"r.role == {test}")
        elif slot < DISTANCES:
            filters.append(f"{'' if test else language.negation}r.{STATES[slot]}")
        elif (slot, test) == (BALL_DISTANCE, 0):
            filters.append(f"{sense}.distance == 0")
        elif isinstance(test, tuple) and slot < DIRECTIONS:
            filters += [f"{sense}.distance >= {test[0]}", f"{sense}.distance <= {test[1]}"]
        elif isinstance(test, tuple):
            joint = language.both if test[0] <= test[1] else language.either
            filters += [
                f"{sense}.distance != 0",
                f"({sense}.direction >= {test[0]}{joint}{sense}.direction <= {test[1]})",
            ]
    return filters + ([f"(possible & ({_flags(rule, language)}))"] if rule.actions else [])


def _costs(rule: Rule, language: _Language) -> list[str]:
    prefix, costs = language.constant.lower(), []
    for sense, name in enumerate(SENSES):
        distance, direction = rule.tests[DISTANCES + sense], rule.tests[DIRECTIONS + sense]
        if isinstance(distance, int) and (sense, distance) != (BALL, 0):
            costs.append(f"{prefix}distance_cost(r.{name}, {distance})")
        if isinstance(direction, int) and distance != 0:
            costs.append(f"{prefix}direction_cost(r.{name}, {direction})")
    return costs
