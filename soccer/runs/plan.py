"""A config and options, resolved once into all that decides a run's result."""

import functools
import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from soccer.formats import documents, files
from soccer.formats.errors import SoccerError
from soccer.formats.fields import native, spellings
from soccer.formats.names import squashed, within
from soccer.game.arena import STANDARD, Arena, built_in_arenas, side_sizes
from soccer.jit import derive_seed
from soccer.runs.benchmark import refuse_benchmark_teams
from soccer.runs.checkpoint import read_checkpoint
from soccer.runs.edits import unedited_champion
from soccer.runs.evaluator import Fitness
from soccer.runs.settings import BUDGET, IN_PYTHON, SOURCES, WINS, Settings
from soccer.search.interfaces import Representation
from soccer.search.rules.founders import recast
from soccer.teams.arena_choice import FUTSAL, choose_arena
from soccer.teams.built_in import BUILT_IN, built_in_name, default_opponents
from soccer.teams.interface import Contestant
from soccer.teams.playbook import Playbook
from soccer.teams.players import name_of
from soccer.teams.program import TeamFile
from soccer.teams.references import RUN_MARKS, TeamLike, entrant, team_document
from soccer.teams.rules.schema import RuleSet
from soccer.workers.versions import versions

CHECKPOINT_FILE = "checkpoint.json.gz"


@dataclass(frozen=True)
class Plan:
    settings: Settings  # resolved
    arena: Arena
    opponents: tuple[Contestant, ...]
    founders: tuple[TeamFile, ...]
    given: frozenset[str] = frozenset()  # the settings that the user chose, which a run to resume must match
    fitness: Fitness | None = None  # a user's own

    def __post_init__(self) -> None:
        refuse_benchmark_teams([*self.opponents, *self.founders])

    @functools.cached_property
    def representation(self) -> Representation:
        return self.settings.representation(self.arena, self.founders[0] if self.founders else None)

    def with_fitness(self, fitness: Fitness | None, source: object) -> Self:
        """A function cannot be stored, so settings that name one need it given again."""
        if fitness is None and (name := self.settings.fitness_function):
            raise SoccerError(
                f"{source}: fitness: these settings are for a fitness of your own; evolve from Python with "
                f'fitness={name}, or set fitness = "{WINS}" in a copy of them'
            )
        if fitness is None:
            return self
        named = IN_PYTHON + getattr(fitness, "__name__", type(fitness).__name__)
        return replace(self, settings=self.settings.model_copy(update={"fitness": named}), fitness=fitness)

    def described(self) -> dict[str, Any]:
        """The settings that affect the result, with names in place of paths."""
        left_out = {"kind", "format", "seed", "fitness", *SOURCES}
        values = {name: value for name, value in self.settings.in_use().items() if name not in left_out}
        if self.settings.fitness_function:
            values["fitness"] = self.settings.fitness_function
        values |= {"arena": self.arena.name, "against": [name_of(opponent) for opponent in self.opponents]}
        return values | ({"start_from": self.founders[0].name} if self.founders else {})

    def conditions(self) -> dict[str, str]:
        """What decides how a given team's matches end."""
        contents: dict[str, Sequence[Contestant | Arena]] = {"arena.toml": [self.arena], "opponents/": self.opponents}
        digests = {name: derive_seed(repr(list(map(identity, parts)))) % 16**8 for name, parts in contents.items()}
        return {name: f"{digest:08x}" for name, digest in digests.items()} | versions()

    def provenance(self) -> dict[str, Any]:
        """All that decides the result, by the name that a user would look for, to tell later what has changed."""
        return self.described() | {"seed": self.settings.seed, "reward": str(self.settings.reward)} | self.conditions()

    def changes(self, stored: "Plan") -> list[str]:
        """The given settings that differ from a run's."""
        names = sorted(self.given - BUDGET - SOURCES - {"fitness"})
        values = {name: (getattr(stored.settings, name), getattr(self.settings, name)) for name in names}
        differs = {
            "arena": self.arena != stored.arena,
            "against": list(map(identity, self.opponents)) != list(map(identity, stored.opponents)),
            "start_from": self.founders != stored.founders,
        }
        changed = [f"{name} ({old} -> {new})" for name, (old, new) in values.items() if new != old]
        return changed + [name for name in differs if differs[name] and name in self.given]


def identity(team: Contestant | Arena) -> object:
    """What it holds, wherever it was read from."""
    return team.model_dump(mode="json", exclude_defaults=True) if isinstance(team, Arena) else team.identity()


def load_config(path: Path) -> Settings:
    """Runs of release 3 named their own fitness only in the checkpoint."""
    written = documents.load(path, {"config": Settings}, "a config")
    if "fitness" not in written.model_fields_set and path.name == RUN_MARKS[0]:
        with suppress(SoccerError):
            if name := read_checkpoint(path.with_name(CHECKPOINT_FILE)).provenance.get("fitness"):
                return written.model_copy(update={"fitness": f"{IN_PYTHON}{name}"})
    return written


def resolve(
    config: files.PathLike | Mapping[str, Any] | None, options: Mapping[str, Any], fitness: Fitness | None = None
) -> Plan:
    """Options that are not None override the config. Paths in a config file start from its folder."""
    if isinstance(config, str | os.PathLike):
        written, folder = load_config(Path(config)), Path(config).parent
    else:
        names = {key: spellings(Settings).get(squashed(str(key))) for key in config or {}}
        objects = {key: value for key, value in (config or {}).items() if names[key] in SOURCES and not _is_text(value)}
        options = {names[key] or key: value for key, value in objects.items()} | _given(options)
        rest = {key: value for key, value in (config or {}).items() if key not in objects}
        written, folder = documents.validated(Settings, rest, "config"), Path()
    source = config if isinstance(config, str | os.PathLike) else "config"
    return plan_from(written, folder, options).with_fitness(fitness, source)


def _is_text(value: object) -> bool:
    """Whether a config file could hold it."""
    return all(map(_is_text, value)) if isinstance(value := native(value), list | tuple) else isinstance(value, str)


def _given(options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def plan_from(written: Settings, folder: Path, options: Mapping[str, Any]) -> Plan:
    given = _given(options)
    sources = named_sources(written, folder, given)
    arena, against, start = (sources.get(name) for name in ("arena", "against", "start_from"))
    given = {name: value for name, value in given.items() if name not in SOURCES}
    values = written.model_dump(exclude_unset=True)
    if given.keys() & (ends := BUDGET - {"workers"}):
        values = {name: value for name, value in values.items() if name not in ends}
    settings = documents.validated(Settings, values | given, "options")
    founders = () if start is None else tuple(founders_of(start))
    pitch = choose_arena(arena, named_teams(sources), default=STANDARD if sources else FUTSAL)
    chosen, settings = frozenset({*settings.model_fields_set, *sources}), settings.resolved()
    if "max_rules" not in chosen:  # a long team to start from raises the default
        size = max(side_sizes(pitch))
        counts = [len(recast(team.genome(), size).rules) for team in founders if isinstance(team, RuleSet)]
        settings = settings.model_copy(update={"max_rules": max([settings.max_rules, *counts])})
    return Plan(settings, pitch, tuple(map(entrant, against or ())) or default_opponents(pitch), founders, chosen)


def named_sources(written: Settings, folder: Path, options: Mapping[str, Any]) -> dict[str, Any]:
    """The arena and the teams that the options name, or else the config."""
    against = options.get("against")
    in_file: dict[str, Callable[[], object]] = {
        "arena": lambda: written.arena and within(folder, written.arena, built_in_arenas()),
        "against": lambda: [within(folder, name, BUILT_IN) for name in written.against or ()] or None,
        "start_from": lambda: written.start_from and within(folder, written.start_from, BUILT_IN),
    }
    listed = (against or None) if against is None or isinstance(against, list | tuple) else [against]
    given = _given({**options, "against": listed})
    return _given({name: given[name] if name in given else read() for name, read in in_file.items()})


def named_teams(sources: Mapping[str, Any]) -> list[TeamLike]:
    return [*([sources["start_from"]] if "start_from" in sources else []), *sources.get("against", ())]


def founders_of(start: TeamLike) -> Sequence[TeamFile]:
    """One team; or a run's champion and population, unless its champion.json was edited, which then stands alone."""
    path = Path(start) if isinstance(start, str | os.PathLike) and not built_in_name(start) else None
    if path and path.suffix == ".gz":
        if teams := read_checkpoint(path).teams(str(path)):
            return teams
        raise SoccerError(f"{start}: this run has no population yet; let it finish a generation")
    team = team_document(start, "--from")
    if isinstance(team, Playbook):
        example = start if path and path.is_file() else "FILE.json"
        raise SoccerError(f"--from takes one team; name one of this file's {len(team.teams)}, as in {example}:0")
    if path and files.exists(path / CHECKPOINT_FILE) and unedited_champion(path):
        return [team, *founders_of(path / CHECKPOINT_FILE)[1:]]
    return [team]
