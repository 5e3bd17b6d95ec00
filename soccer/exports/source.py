"""A rule set or playbook as one C99 header or one Python module, with no dependencies.

Rules become `if` statements, not a table: on a microcontroller code stays in flash, while a table would fill the RAM.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

import jinja2

from soccer.codegen.c import CWriter, c_field
from soccer.codegen.front import Translator
from soccer.codegen.python import PythonWriter
from soccer.exports.driver import driver_parts
from soccer.exports.members import Exportable, draw_of, joined
from soccer.exports.prefixes import default_prefix, guard, prefixed, public_names
from soccer.game.arena import Arena
from soccer.game.senses import CUES, GAUGES, OBSTACLES, SIGHTINGS
from soccer.game.sides import possible_actions
from soccer.game.vocabulary import (
    ACTIONS,
    AIMS,
    BEST,
    NO_HEADING,
    PASS_TO,
    SKILLS,
    SPOT,
    STEPS,
    TOWARD,
    WEIGHT_BITS,
    WEIGHTS,
    action_names,
)
from soccer.teams.arena_choice import choose_arena
from soccer.teams.playbook import rule_sets
from soccer.teams.rules.conditions import direction_cost, direction_read, distance_cost, filters, points
from soccer.teams.rules.matcher import Rules
from soccer.teams.rules.rule import Rule
from soccer.teams.rules.slots import DIRECTIONS, FLAG_SLOTS, OBSTACLE_SLOTS, SLOT_SENSES
from soccer.teams.rules.text.outline import grouped_sentences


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
    "c": _Language("team.h.jinja", " && ", " || ", "!", "1", "SOCCER_", "driver_rule_"),
    "python": _Language("team.py.jinja", " and ", " or ", "not ", "True", "", "_rule_"),
}
_NEEDS: dict[str, Callable[[Rule], bool]] = {
    "a pass to the best open friend": lambda rule: PASS_TO[rule.pass_to] == "open",
    "a pass that is weighed, and left out if none is worth it": lambda rule: rule.pass_to == BEST,
    "a shot at the most open part of the net": lambda rule: rule.aim > 0,
    "driving to a spot, for which it must know where it and the ball are on the pitch": lambda rule: (
        rule.toward == SPOT
    ),
}
_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("soccer.exports", ""),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_TEMPLATES.filters["c_field"] = c_field


def _cues(rules: Rules) -> tuple[str, ...]:
    return tuple(cue for cue in CUES if any(SLOT_SENSES[slot] == cue for rule in rules.rules for slot in rule.slots))


def robot_needs(team: Exportable, arena: Arena) -> list[str]:
    """What a robot must supply for this team beyond the basic readings and skills."""
    whole, draw = joined(team, arena), draw_of(team)
    needs = [f"the cue {cue}" for cue in _cues(whole)]
    if draw:
        needs.append("the playbook's draw, from a seed and the time" + ", and from the cue kick_off" * draw.at_kick_off)
    needs += [need for need, uses in _NEEDS.items() if any(map(uses, whole.rules))]
    return needs + [skill.need for name, skill in SKILLS.items() if any(any(r.skill(name)) for r in whole.rules)]


def as_source(
    team: Exportable,
    language_name: str,
    arena: Arena | None = None,
    driver: bool = False,
    prefix: str | None = None,
    file_stem: str = "team",
) -> str:
    """For the team's own arena, unless given another. A header's names have `prefix`, or else one from `file_stem`."""
    source = _rendered(team, language_name, choose_arena(arena, [team]), driver)
    if language_name != "c":
        return source
    own = prefix or default_prefix(file_stem)
    aliases = {} if prefix else {name: prefixed(name, own) for name in public_names(source)}
    header = _TEMPLATES.get_template("header.h.jinja")
    return header.render(body=prefixed(source, own), guard=guard(source, own), aliases=aliases)


def _rendered(team: Exportable, language_name: str, arena: Arena, driver: bool) -> str:
    """The team's name appears once: in a string, with all but letters and digits escaped."""
    language, whole, draw = _LANGUAGES[language_name], joined(team, arena), draw_of(team)
    sentences = []
    for number, member in enumerate(rule_sets(team)):
        groups = grouped_sentences(member, arena).values()
        by_index = {index: words for group in groups for index, words in group.items()}
        sentences += [([f"member == {number}"] if draw else [], by_index[index]) for index in range(len(member.rules))]
    rules = [
        {
            "words": _inert(words),
            "note": rule.note and rule.note not in words and _inert(rule.note),
            "eligible": language.both.join(drawn + _filters(rule, language)) or language.true,
            "cost": " + ".join(_costs(rule, language)) or "0",
            "flags": _flags(rule, language),
            "toward": None if rule.toward == NO_HEADING else (*TOWARD, "spot")[rule.toward],
            "spot": rule.spot,
            "shares": [share / STEPS for share in rule.spot],
            "pass_to": PASS_TO[rule.pass_to],
            "turn": rule.turn,
            "power": rule.power,
            "aim": AIMS[rule.aim],
            "weights": {skill: rule.skill(skill) for skill in WEIGHTS},
        }
        for rule, (drawn, words) in zip(whole.rules, sentences, strict=True)
    ]
    writer = CWriter(language.helper, whole="int") if language_name == "c" else PythonWriter(language.helper)
    for kernel in (possible_actions, distance_cost, direction_read, direction_cost):
        writer.function(Translator().function(kernel))
    octal = "".join(chr(b) if bytes([b]).isalnum() or b in b" -_" else f"\\{b:03o}" for b in team.name.encode())
    return _TEMPLATES.get_template(language.template).render(
        team=whole,
        kernels=writer.source(),
        kind=team.kind,
        draw=draw,
        ranges=tuple(member.sensor_range for member in rule_sets(team)),
        gauges=GAUGES,
        skills=WEIGHTS,
        weight_bits=WEIGHT_BITS,
        rules=rules,
        c_name=octal,
        python_name=ascii(team.name),
        actions=ACTIONS,
        senses=OBSTACLES,
        ranged=tuple(name for name, row in SIGHTINGS.items() if row.range),
        towards=TOWARD,
        cues=CUES,
        needed_cues=_cues(whole),
        needs=robot_needs(team, arena),
        unit=arena.unit,
        driver=driver and driver_parts(whole, language_name, arena),
    )


def _inert(text: str) -> str:
    """Users' words for a comment: nothing that ends or continues one, is a trigraph, or reads as a header's name."""
    return " ".join(re.sub(r"[*\\_]|\?(?=\?)", " ", "".join(c if c.isprintable() else " " for c in text)).split())


def _flags(rule: Rule, language: _Language) -> str:
    return " | ".join(language.constant + name.upper() for name in action_names(rule.actions)) or "0"


def _filters(rule: Rule, language: _Language) -> list[str]:
    tests = []
    for slot, spans in filters(rule).items():
        field = f"r.{SLOT_SENSES[slot]}"
        if slot in FLAG_SLOTS:
            tests.append(field if spans[0][0] else language.negation + field)
            continue
        if slot in OBSTACLE_SLOTS and slot >= DIRECTIONS:
            tests.append(f"{field}.distance != 0")
        value = f"{field}.{_part(slot)}" if slot in OBSTACLE_SLOTS else field
        within = [f"{value} == {a}" if a == b else f"({value} >= {a}{language.both}{value} <= {b})" for a, b in spans]
        tests.append(within[0] if len(within) == 1 else f"({language.either.join(within) or 0})")
    return tests + ([f"(possible & ({_flags(rule, language)}))"] if rule.actions else [])


def _costs(rule: Rule, language: _Language) -> list[str]:
    costs, prefix = [], language.helper
    for slot, point in points(rule).items():
        seen = f"r.{SLOT_SENSES[slot]}"
        value = (
            f"{seen}.distance" if slot < DIRECTIONS else f"{prefix}direction_read({seen}.distance, {seen}.direction)"
        )
        costs.append(f"{prefix}{_part(slot)}_cost({value}, {point})")
    return costs


def _part(slot: int) -> str:
    return "distance" if slot < DIRECTIONS else "direction"
