"""A rule set as one C99 header or one Python module, with no dependencies.

Rules become `if` statements, not a table: on a microcontroller code stays in flash, while a table would fill the RAM.
"""

from dataclasses import dataclass

import jinja2

from soccer.exports.driver import driver_parts
from soccer.game.arena import Arena, load_arena
from soccer.game.senses import CUES, OBSTACLES, SIGHTINGS, flag_bit
from soccer.game.vocabulary import ACTIONS, NO_HEADING, PASS_TO, SPOT, SPOT_STEPS, TOWARD, action_names
from soccer.teams.rules.conditions import filters, points
from soccer.teams.rules.outline import grouped_sentences
from soccer.teams.rules.rule import Rule
from soccer.teams.rules.schema import RuleSet
from soccer.teams.rules.slots import DIRECTIONS, FLAG_SLOTS, ROLE, SLOT_SENSES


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


def robot_needs(team: RuleSet) -> list[str]:
    """What a robot must supply for this team beyond the readings and skills of format 1."""
    rules = team.genome()
    needs = [f"the cue {cue}" for cue in CUES if rules.cues & flag_bit(cue)]
    if any(rule.pass_to for rule in rules.rules):
        needs.append("a pass to the best open friend")
    if any(rule.toward == SPOT for rule in rules.rules):
        needs.append("driving to a spot, for which it must know where it and the ball are on the pitch")
    return needs


def as_source(team: RuleSet, language_name: str, arena: Arena | None = None, driver: bool = False) -> str:
    """The team's name, the only free text, appears once: in a string, with all but letters and digits escaped."""
    language = _LANGUAGES[language_name]
    arena = arena or (team.arena if isinstance(team.arena, Arena) else load_arena())
    groups = grouped_sentences(team, arena)
    sentences = {index: words for group in groups.values() for index, words in group.items()}
    rules = [
        {
            "words": sentences[index],
            "eligible": language.both.join(_filters(rule, language)) or language.true,
            "cost": " + ".join(_costs(rule, language)) or "0",
            "flags": _flags(rule, language),
            "toward": None if rule.toward == NO_HEADING else (*TOWARD, "spot")[rule.toward],
            "spot": rule.spot,
            "shares": [share / SPOT_STEPS for share in rule.spot],
            "pass_to": PASS_TO[rule.pass_to],
            "turn": rule.turn,
            "power": rule.power,
        }
        for index, rule in enumerate(team.genome().rules)
    ]
    octal = "".join(chr(b) if bytes([b]).isalnum() or b in b" -_" else f"\\{b:03o}" for b in team.name.encode())
    ranged = tuple(name for name, row in SIGHTINGS.items() if row.range)
    needs = robot_needs(team)
    cues = CUES if needs else ()
    vocabulary = {
        "actions": ACTIONS,
        "senses": OBSTACLES,
        "ranged": ranged,
        "towards": TOWARD,
        "cues": cues,
        "needs": needs,
        "unit": arena.unit,
        "driver": driver and driver_parts(team, language_name, arena),
    }
    template = _TEMPLATES.get_template(language.template)
    return template.render(team=team, rules=rules, c_name=octal, python_name=ascii(team.name), **vocabulary)


def _flags(rule: Rule, language: _Language) -> str:
    return " | ".join(language.constant + name.upper() for name in action_names(rule.actions)) or "0"


def _filters(rule: Rule, language: _Language) -> list[str]:
    tests = []
    for slot, spans in filters(rule).items():
        field = f"r.{SLOT_SENSES[slot]}"
        if slot in FLAG_SLOTS:
            tests.append(field if spans[0][0] else language.negation + field)
            continue
        if slot >= DIRECTIONS:
            tests.append(f"{field}.distance != 0")
        value = field if slot == ROLE else f"{field}.{_part(slot)}"
        within = [f"{value} == {a}" if a == b else f"({value} >= {a}{language.both}{value} <= {b})" for a, b in spans]
        tests.append(within[0] if len(within) == 1 else f"({language.either.join(within)})")
    return tests + ([f"(possible & ({_flags(rule, language)}))"] if rule.actions else [])


def _costs(rule: Rule, language: _Language) -> list[str]:
    prefix = language.constant.lower()
    return [f"{prefix}{_part(slot)}_cost(r.{SLOT_SENSES[slot]}, {point})" for slot, point in points(rule).items()]


def _part(slot: int) -> str:
    return "distance" if slot < DIRECTIONS else "direction"
