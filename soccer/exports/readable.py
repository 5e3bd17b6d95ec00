"""A rule file that explains itself: its roles are named, and each rule has its sentence as a comment."""

import textwrap

from soccer.formats import documents
from soccer.formats.errors import printable
from soccer.game.arena import Arena
from soccer.teams.rules.schema import RuleSet
from soccer.teams.rules.text.outline import grouped_sentences, name_roles, precedence

_RULE_LINE = "    {"  # how `to_json` begins each


def readable_json(team: RuleSet, arena: Arena) -> str:
    rules = team.genome()
    names, guessed = list(rules.role_names), name_roles(rules, arena)
    for role in range(len(names), team.role_count):
        name = guessed.get(role, f"Bot {role}").lower()
        while name in map(str.casefold, names):
            name += f" {role}"
        names.append(name)
    named = RuleSet.of(rules._replace(role_names=tuple(names)), team.name, team.origin, team.arena)
    unnoted = named.model_copy(update={"rules": [rule.model_copy(update={"note": None}) for rule in named.rules]})
    said = sorted(item for group in grouped_sentences(unnoted, arena).values() for item in group.items())
    comments = (_comment(f"{index}. {sentence}", "    ") for index, sentence in said)
    first, *rest = documents.to_json(named).split("\n")
    scale = f"Distances in rules are in units of {arena.unit:g} m, as on the arena {printable(arena.name)}."
    lines = [next(comments) + line if line.startswith(_RULE_LINE) else line for line in rest]
    return f"{first}\n{_comment(f'{precedence(rules)} {scale}', '  ')}" + "\n".join(lines)


def _comment(text: str, indent: str) -> str:
    return "".join(f"{indent}// {line}\n" for line in textwrap.wrap(text, 110))
