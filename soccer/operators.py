"""Evolution's operators on rule sets, for other optimisers. Every team that they return is valid on its arena.

`seed` is a whole number, a `random.Random` or a NumPy `Generator`; without one the result differs each time. Teams are
made for `arena`, which by default is the one that they carry, and have at most `max_rules` rules.
"""

import functools
from random import Random

import numpy as np

from soccer.api import StoredTeam
from soccer.formats import limits
from soccer.formats.fields import checked_whole
from soccer.game.arena import Arena, ArenaLike
from soccer.jit import Array
from soccer.matches.sampling import decisions, thinned
from soccer.runs.settings import Settings
from soccer.search.interfaces import Genome, Representation
from soccer.teams.arena_choice import choose_arena
from soccer.teams.built_in import built_in_team
from soccer.teams.references import TeamLike, rule_set
from soccer.teams.rules.schema import RuleSet

__all__ = ["crossover", "mutate", "random_team"]

Seed = int | Random | np.random.Generator | None
_DEFAULT_ARENA = Arena()


def random_team(seed: Seed = None, *, arena: ArenaLike | None = None, max_rules: int = 20) -> StoredTeam:
    rules, pitch = _representation(choose_arena(arena), max_rules)
    return _team(rules.draw(_rng(seed)), pitch, max_rules)


def mutate(team: TeamLike, seed: Seed = None, *, arena: ArenaLike | None = None, max_rules: int = 20) -> StoredTeam:
    """A new team with one or a few changes."""
    rules, pitch = _representation(choose_arena(arena, [team]), max_rules)
    parent, rng = rules.from_file(rule_set(team, "mutate")), _rng(seed)
    mutants = (rules.mutate(parent, rng, _readings(pitch)) for _ in range(100))
    return _team(next((mutant for mutant in mutants if mutant != parent), parent), pitch, max_rules)


def crossover(
    a: TeamLike, b: TeamLike, seed: Seed = None, *, arena: ArenaLike | None = None, max_rules: int = 20
) -> StoredTeam:
    """A new team: `a`, with some rules or a whole role from `b`."""
    rules, pitch = _representation(choose_arena(arena, [a, b]), max_rules)
    mother, father = (rules.from_file(rule_set(team, "crossover")) for team in (a, b))
    return _team(rules.cross(mother, father, _rng(seed), _readings(pitch)), pitch, max_rules)


def _rng(seed: Seed) -> Random:
    if isinstance(seed, np.random.Generator):
        return Random(int(seed.integers(2**62)))
    return (
        seed
        if isinstance(seed, Random)
        else Random(None if seed is None else checked_whole("a seed that is no generator", seed, 0, limits.SEED))
    )


@functools.lru_cache(maxsize=8, typed=True)
def _representation(arena: Arena, max_rules: int) -> tuple[Representation, Arena]:
    settings = Settings(max_rules=checked_whole("max_rules", max_rules, 1, limits.RULES), population=2)
    return settings.resolved().representation(arena), arena


@functools.lru_cache(maxsize=8)
def _readings(arena: Arena) -> Array:
    """Readings from scripted play, so that a mutation which changes no decision is drawn again."""
    games = [
        (built_in_team(name), built_in_team("passer"), 0) for name in ("diamond", "positional", "chaser", "passer")
    ]
    return thinned(decisions(arena, games)[0], 300, 700)


def _team(genome: Genome, arena: Arena, max_rules: int) -> StoredTeam:
    made_for = None if arena == _DEFAULT_ARENA else arena
    return StoredTeam(RuleSet.of(genome._replace(rules=genome.rules[:max_rules]), "team", None, made_for))
