"""A config and options, resolved once into all that decides a run's result."""

import functools
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from soccer.formats import documents, files
from soccer.formats.errors import SoccerError
from soccer.formats.fields import Document, native, spellings
from soccer.formats.names import squashed, within
from soccer.game.arena import Arena, built_in_arenas, side_sizes
from soccer.jit import derive_seed
from soccer.runs.checkpoint import read_checkpoint
from soccer.runs.evaluator import Fitness
from soccer.runs.settings import BUDGET, SOURCES, Settings
from soccer.search.interfaces import Representation
from soccer.search.rules.representation import adapted
from soccer.teams.built_in import BUILT_IN, built_in_name, scripted_teams
from soccer.teams.players import name_of
from soccer.teams.program import Entrant, TeamFile
from soccer.teams.python.team import SourceTeam
from soccer.teams.references import TeamLike, entrant, team_document
from soccer.teams.rules.schema import RuleSet
from soccer.teams.sources import arena_for
from soccer.workers.versions import versions

CHECKPOINT_FILE = "checkpoint.json.gz"


@dataclass(frozen=True)
class Plan:
    settings: Settings  # resolved
    arena: Arena
    opponents: tuple[Entrant, ...]
    founders: tuple[TeamFile, ...]
    given: frozenset[str] = frozenset()  # the settings that the user chose, which a run to resume must match
    fitness: Fitness | None = None  # a user's own

    @functools.cached_property
    def representation(self) -> Representation:
        return self.settings.representation(self.arena, self.founders[0] if self.founders else None)

    def described(self) -> dict[str, Any]:
        """The settings that affect the result, with names in place of paths."""
        values = {k: v for k, v in self.settings.in_use().items() if k not in {"kind", "format", "seed", *SOURCES}}
        if self.fitness is not None:
            values["fitness"] = getattr(self.fitness, "__name__", type(self.fitness).__name__)
        values |= {"arena": self.arena.name, "against": [name_of(opponent) for opponent in self.opponents]}
        return values | ({"start_from": self.founders[0].name} if self.founders else {})

    def conditions(self) -> dict[str, str]:
        """What decides how a given team's matches end."""
        contents = {"arena.toml": [self.arena], "opponents/": self.opponents}
        digests = {name: derive_seed(repr(list(map(identity, parts)))) % 16**8 for name, parts in contents.items()}
        return {name: f"{digest:08x}" for name, digest in digests.items()} | versions()

    def provenance(self) -> dict[str, Any]:
        """All that decides the result, by the name that a user would look for, to tell later what has changed."""
        return self.described() | {"seed": self.settings.seed} | self.conditions()

    def changes(self, stored: "Plan") -> list[str]:
        """The given settings that differ from a run's."""
        names = sorted(self.given - BUDGET - SOURCES)
        values = {name: (getattr(stored.settings, name), getattr(self.settings, name)) for name in names}
        differs = {
            "arena": self.arena != stored.arena,
            "against": list(map(identity, self.opponents)) != list(map(identity, stored.opponents)),
            "start_from": self.founders != stored.founders,
        }
        changed = [f"{name} ({old} -> {new})" for name, (old, new) in values.items() if new != old]
        return changed + [name for name in differs if differs[name] and name in self.given]


def identity(team: Entrant | Arena) -> object:
    """What it holds, wherever it was read from."""
    if isinstance(team, SourceTeam):
        return team.name, team.source, sorted(item for item in team.sources.items() if item[0] != team.path.name)
    return team.model_dump(mode="json", exclude_defaults=True) if isinstance(team, Document) else name_of(team)


def resolve(config: files.PathLike | Mapping[str, Any] | None, options: Mapping[str, Any]) -> Plan:
    """Options that are not None override the config. Paths in a config file start from its folder."""
    if isinstance(config, str | os.PathLike):
        written, folder = documents.load(Path(config), {"config": Settings}, "a config"), Path(config).parent
    else:
        names = {key: spellings(Settings).get(squashed(str(key))) for key in config or {}}
        objects = {key: value for key, value in (config or {}).items() if names[key] in SOURCES and not _is_text(value)}
        options = {names[key] or key: value for key, value in objects.items()} | _given(options)
        rest = {key: value for key, value in (config or {}).items() if key not in objects}
        written, folder = documents.validated(Settings, rest, "config"), Path()
    return plan_from(written, folder, options)


def _is_text(value: object) -> bool:
    """Whether a config file could hold it."""
    return all(map(_is_text, value)) if isinstance(value := native(value), list | tuple) else isinstance(value, str)


def _given(options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def plan_from(written: Settings, folder: Path, options: Mapping[str, Any], first_arena: str = "builtin:futsal") -> Plan:
    """`first_arena` is for a run that names neither an arena nor a team."""
    given = _given(options)
    arena, against, start = (given.pop(name, None) for name in ("arena", "against", "start_from"))
    values = written.model_dump(exclude_unset=True)
    if given.keys() & (ends := BUDGET - {"workers"}):
        values = {name: value for name, value in values.items() if name not in ends}
    settings = documents.validated(Settings, values | given, "options")
    if arena is None and written.arena is not None:
        arena = within(folder, written.arena, built_in_arenas())
    if against is not None and not isinstance(against, list | tuple):
        against = [against]
    against = against or [within(folder, name, BUILT_IN) for name in written.against or ()]
    if start is None and written.start_from is not None:
        start = within(folder, written.start_from, BUILT_IN)
    founders = () if start is None else tuple(founders_of(start))
    sources = _given({"arena": arena, "against": against or None, "start_from": start})
    pitch = arena_for([] if start is None else [start], arena if sources else first_arena)
    chosen, settings = frozenset({*settings.model_fields_set, *sources}), settings.resolved()
    if "max_rules" not in chosen:  # a long team to start from raises the default
        size, far = max(side_sizes(pitch)), pitch.sensors.range
        counts = [len(adapted(team.genome(), size, far).rules) for team in founders if isinstance(team, RuleSet)]
        settings = settings.model_copy(update={"max_rules": max([settings.max_rules, *counts])})
    return Plan(settings, pitch, tuple(map(entrant, against)) or scripted_teams(pitch), founders, chosen)


def founders_of(start: TeamLike) -> Sequence[TeamFile]:
    """A run's whole population, or one team."""
    if isinstance(start, str | os.PathLike) and not built_in_name(start):
        path = Path(start) / CHECKPOINT_FILE if files.exists(Path(start) / CHECKPOINT_FILE) else Path(start)
        if path.suffix == ".gz":
            teams = read_checkpoint(path).teams(str(path))
            if not teams:
                raise SoccerError(f"{start}: this run has no population yet; let it finish a generation")
            return teams
    return [team_document(start, "--from")]
