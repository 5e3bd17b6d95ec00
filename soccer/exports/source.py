"""A rule set as one C99 header or one Python module, with no dependencies.

Rules become `if` statements, not a table: on a microcontroller code stays in flash, while a table would fill the RAM.
"""

from dataclasses import dataclass

import jinja2

from soccer.exports.c_code import c_field
from soccer.exports.driver import driver_parts
from soccer.exports.prefixes import default_prefix, guard, prefixed, public_names
from soccer.game.arena import Arena
from soccer.game.senses import CUES, OBSTACLES, SIGHTINGS, flag_bit
from soccer.game.vocabulary import ACTIONS, NO_HEADING, PASS_TO, SPOT, STEPS, TOWARD, action_names
from soccer.teams.rules.conditions import filters, points
from soccer.teams.rules.outline import grouped_sentences
from soccer.teams.rules.rule import Rule
from soccer.teams.rules.schema import RuleSet
from soccer.teams.rules.slots import DIRECTIONS, FLAG_SLOTS, ROLE, SLOT_SENSES
from soccer.teams.sources import arena_for


@dataclass(frozen=True)
class _Language:
    template: str
    both: str
    either: str
    negation: str
    true: str
    constant: str  # prefix
    helper: str  # prefix


_LANGUAGES = {
    "c": _Language("team.h.jinja", " && ", " || ", "!", "1", "SOCCER_", "driver_"),
    "python": _Language("team.py.jinja", " and ", " or ", "not ", "True", "", ""),
}
_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("soccer.exports", ""),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_TEMPLATES.filters["c_field"] = c_field


def _cues(team: RuleSet) -> tuple[str, ...]:
    return tuple(cue for cue in CUES if team.genome().wanted & flag_bit(cue))


def robot_needs(team: RuleSet) -> list[str]:
    """What a robot must supply for this team beyond the basic readings and skills."""
    rules = team.genome()
    needs = [f"the cue {cue}" for cue in _cues(team)]
    if any(rule.pass_to for rule in rules.rules):
        needs.append("a pass to the best open friend")
    if any(rule.toward == SPOT for rule in rules.rules):
        needs.append("driving to a spot, for which it must know where it and the ball are on the pitch")
    return needs


def as_source(
    team: RuleSet,
    language_name: str,
    arena: Arena | None = None,
    driver: bool = False,
    prefix: str | None = None,
    file_stem: str = "team",
) -> str:
    """For the team's own arena, unless given another. A header's names have `prefix`, or else one from `file_stem`."""
    source = _rendered(team, language_name, arena_for([team], arena), driver)
    if language_name != "c":
        return source
    own = prefix or default_prefix(file_stem)
    aliases = {} if prefix else {name: prefixed(name, own) for name in public_names(source)}
    header = _TEMPLATES.get_template("header.h.jinja")
    return header.render(body=prefixed(source, own), guard=guard(source, own), aliases=aliases)


def _rendered(team: RuleSet, language_name: str, arena: Arena, driver: bool) -> str:
    """The team's name, the only free text, appears once: in a string, with all but letters and digits escaped."""
    language = _LANGUAGES[language_name]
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
            "shares": [share / STEPS for share in rule.spot],
            "pass_to": PASS_TO[rule.pass_to],
            "turn": rule.turn,
            "power": rule.power,
        }
        for index, rule in enumerate(team.genome().rules)
    ]
    octal = "".join(chr(b) if bytes([b]).isalnum() or b in b" -_" else f"\\{b:03o}" for b in team.name.encode())
    return _TEMPLATES.get_template(language.template).render(
        team=team,
        rules=rules,
        c_name=octal,
        python_name=ascii(team.name),
        actions=ACTIONS,
        senses=OBSTACLES,
        ranged=tuple(name for name, row in SIGHTINGS.items() if row.range),
        towards=TOWARD,
        cues=CUES,
        needed_cues=_cues(team),
        needs=robot_needs(team),
        unit=arena.unit,
        driver=driver and driver_parts(team, language_name, arena),
    )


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
    prefix = language.helper
    return [f"{prefix}{_part(slot)}_cost(r.{SLOT_SENSES[slot]}, {point})" for slot, point in points(rule).items()]


def _part(slot: int) -> str:
    return "distance" if slot < DIRECTIONS else "direction"
