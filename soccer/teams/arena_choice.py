"""The one rule that says which arena teams play on."""

import os
import shlex
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from soccer.formats import files
from soccer.formats.errors import SoccerError
from soccer.game.arena import STANDARD, Arena, ArenaLike, alike, built_in_name_of, load_arena, side_sizes
from soccer.teams.kinds import arena_named_by
from soccer.teams.references import TeamLike, entrant, run_of, team_file

FUTSAL = "builtin:futsal"
_BY_SIZE = FUTSAL, "builtin:eleven"  # for teams that carry no arena, and have too many roles for the standard one
_SMALL = 3  # roles: teams of up to this many are written to play anywhere
_MOST_NAMED = 3  # teams for each arena, in a refusal


class _Claim(NamedTuple):
    """What one team says about where it plays."""

    team: TeamLike
    name: str
    arena: Arena | None = None
    roles: int = 0


def choose_arena(
    given: ArenaLike | None, teams: Iterable[TeamLike] = (), *, default: ArenaLike = STANDARD, unanimous: bool = False
) -> Arena:
    """The arena given; or else the one that the teams carry; or else `default`, or a larger one if their roles need it.

    Teams that disagree are refused. With `unanimous`, so are teams of which only some call for an arena.
    """
    if given is not None:
        return _given(given)
    claims, usual = list(map(_claim, teams)), load_arena(default)
    carried = next((claim.arena for claim in claims if claim.arena), None)
    largest = max((claim.roles for claim in claims), default=0)
    chosen = carried or _with_room(largest, usual)
    by_arena: dict[Arena, list[_Claim]] = {}
    for claim in claims:
        wish = claim.arena or _with_room(claim.roles, usual if unanimous else chosen)
        if unanimous or claim.arena or wish != chosen:
            by_arena.setdefault(next((known for known in by_arena if alike(known, wish)), wish), []).append(claim)
    if len(by_arena) > 1:
        told = "; ".join(_told(group, arena) for arena, group in by_arena.items())
        raise SoccerError(f"the teams call for different arenas, so choose one: {told}")
    return chosen


def carried_arena(team: TeamLike) -> Arena | None:
    return _claim(team).arena


def _given(arena: ArenaLike) -> Arena:
    """A team file or a run stands for the arena that it carries, which may have no file of its own."""
    try:
        return load_arena(arena)
    except SoccerError:
        with suppress(SoccerError):
            if isinstance(arena, str | os.PathLike) and files.exists(Path(arena)) and (own := carried_arena(arena)):
                return own
        raise


def _claim(team: TeamLike) -> _Claim:
    """A run may have no champion yet, and a Python file is not run for this."""
    name = os.fspath(team) if isinstance(team, str | os.PathLike) else ""
    if run := run_of(team):
        return _Claim(team, name, load_arena(run / "arena.toml"))
    path = team_file(team) if isinstance(team, str | os.PathLike) else None
    if path and (not files.exists(path) or path.suffix.lower() in (".gz", ".py")):
        return _Claim(team, name)
    found = entrant(team)
    try:
        named = arena_named_by(found, path.parent if path else Path())
        return _Claim(team, name or found.name, load_arena(named) if named else None, found.role_count)
    except SoccerError as error:
        raise SoccerError(f"{path or found.name}: arena: {error}") from None


def _with_room(roles: int, arena: Arena) -> Arena:
    if roles <= max(*side_sizes(arena), _SMALL):
        return arena
    return next(larger for larger in map(load_arena, _BY_SIZE) if larger.teams.size >= roles)


def _told(claims: list[_Claim], arena: Arena) -> str:
    """As in "--arena futsal for a.json, b.json"."""
    notes = ("" if c.arena else f" ({c.roles} roles)" if c.roles > _SMALL else " (it carries none)" for c in claims)
    names = [claim.name + note for claim, note in zip(claims, notes, strict=True)]
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return f"--arena {_typed(arena, claims[0].team)} for {', '.join(names[:_MOST_NAMED])}{more}"


def _typed(arena: Arena, team: TeamLike) -> str:
    """What stands for the arena on a command line."""
    if built_in_name_of(arena):
        return arena.name
    if isinstance(team, str | os.PathLike) and (path := team_file(team)):
        return shlex.quote(os.fspath(team if Path(team).is_dir() else path))
    return f"FILE (the one that has '{arena.name}')"
