"""What `soccer validate` says beyond the loader's first fault: all a file's mistakes, and a team's idle parts."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from soccer.formats import documents, files, limits
from soccer.formats.errors import SoccerError
from soccer.formats.fields import Document, Table
from soccer.formats.names import within
from soccer.formats.syntax import Parsed, Place, decode
from soccer.formats.words import counted
from soccer.game.arena import Arena, arena_file, built_in_arenas, load_arena, side_sizes
from soccer.game.vocabulary import mapped_role
from soccer.runs.plan import founders_of
from soccer.runs.settings import Settings
from soccer.runs.sweep import Sweep
from soccer.teams.built_in import BUILT_IN
from soccer.teams.kinds import arena_named_by
from soccer.teams.program import TeamFile
from soccer.teams.python.team import without_running
from soccer.teams.references import entrant
from soccer.teams.rules.logic import idle_parts, never_fires
from soccer.teams.rules.rule import Rule
from soccer.teams.rules.slots import BALL_DISTANCE
from soccer.validation.mistakes import MOST_MISTAKES, Proofreader

Mistakes = Iterator[tuple[Place, str]]


@without_running()
def every_mistake(name: str, models: Mapping[str, type[Document]], arena: Arena | None) -> list[str | SoccerError]:
    """Errors in the file's order, then warnings. Empty if there are none, or it cannot be read as one of `models`."""
    try:
        path = arena_file(name)
        parsed = Parsed(decode(files.read_bytes(path), str(path)), str(path))
        if not isinstance(parsed.data, dict):
            return []
        model, data = documents.identified(parsed.data, str(path), models, "a file", parsed.fault, parsed.is_json)
    except SoccerError:
        return []
    read = Proofreader(model, data)
    found = list(dict.fromkeys([*parsed.repeats, *read.mistakes, *_in_references(read.mended, path.parent)]))
    shown = sorted(found[:MOST_MISTAKES], key=lambda mistake: parsed.line(mistake[0]))
    lines: list[str | SoccerError] = [parsed.fault(*mistake) for mistake in shown]
    if len(found) > MOST_MISTAKES:
        lines.append(SoccerError(f"{path}: it has more mistakes; mend these {MOST_MISTAKES}, and validate it again"))
    if lines and isinstance(team := read.mended, TeamFile):
        with suppress(SoccerError):  # its arena is among the mistakes
            named = arena or arena_named_by(team, path.parent)
            lines += [f"{name}: warning: {text}" for text in absent_roles(team, load_arena(named) if named else None)]
    return lines


def _in_references(document: Table | None, folder: Path) -> Mistakes:
    """In the files that it names, and in a sweep's settings."""

    def tried(place: Place, read: Callable[[Any], object], name: str, built_in: Mapping[str, Any]) -> Mistakes:
        try:
            read(within(folder, name, built_in))
        except SoccerError as error:
            yield place, str(error)

    if isinstance(document, TeamFile | Settings) and isinstance(document.arena, str):
        yield from tried(("arena",), load_arena, document.arena, built_in_arenas())
    for key, read in (("against", entrant), ("score_against", entrant), ("start_from", founders_of)):
        names = getattr(document, key, None) or ()
        for name in [names] if isinstance(names, str) else names:
            yield from tried((key,), read, name, BUILT_IN)
    if isinstance(document, Sweep):
        varied = [("vary", {key: value}) for key, values in document.vary.items() for value in values[:MOST_MISTAKES]]
        for table, values in [("settings", dict(document.settings)), *varied[: 4 * MOST_MISTAKES]]:
            part = Proofreader(Settings, values, whole=False)
            for place, message in (*part.mistakes, *_in_references(part.mended, folder)):
                yield (table, *place), message


def absent_roles(team: TeamFile, arena: Arena | None) -> Iterator[str]:
    """Roles that no bot plays. With no arena, a team plays on the standard one, unless it states a size of its own."""
    yield from (f"teams[{n}].{text}" for n, (part, _) in enumerate(team.members) for text in absent_roles(part, arena))
    if not (rules := team.rule_set) or (arena is None and rules.team_size):
        return
    arena = arena or load_arena()
    size = max(side_sizes(arena))
    played = sorted({mapped_role(bot, bots, rules.team_size) for bots in side_sizes(arena) for bot in range(bots)})
    for index, rule in enumerate(rules.genome().rules):
        for role in sorted(set(rule.roles or ()) - set(played)):
            has = f"{arena.name} has {counted(size, 'bot')} a side, in role{'s' * (len(played) > 1)}"
            yield (
                f"rules[{index}]: no bot has role {role}, since {has} {', '.join(map(str, played))}; "
                "change the role, or name another arena with --arena"
            )


def idle_rules(team: TeamFile) -> Iterator[str]:
    """Rules that can never fire, and parts of orders that never act."""
    yield from (f"teams[{n}].{text}" for n, (part, _) in enumerate(team.members) for text in idle_rules(part))
    if team.rule_set:
        rules = team.rule_set.genome()
        dead = never_fires(rules)
        for index, rule in enumerate(rules.rules):
            if index in dead:
                yield f"rules[{index}] can never fire: {dead[index]}"
            else:
                yield from (f"rules[{index}]: {text}" for text in idle_parts(rule, rules.sensor_range))
    for index, choice in enumerate(getattr(team, "choices", ())):
        rule = Rule.giving(choice.order())
        rule = rule.with_test(BALL_DISTANCE, 0 if choice.with_ball else (1, limits.DISTANCE))
        yield from (f"choices[{index}]: {text}" for text in idle_parts(rule, limits.DISTANCE))
