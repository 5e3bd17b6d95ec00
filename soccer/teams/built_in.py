"""The built-in teams."""

import functools
from pathlib import Path

from soccer.formats import files
from soccer.formats.names import built_in_named
from soccer.game.arena import Arena, built_in_arenas
from soccer.teams.kinds import load_team_file
from soccer.teams.playbook import Playbook
from soccer.teams.program import TeamFile

BUILT_IN = {
    "idle": "does not play",
    "random": "plays at random",
    "rusher": "all chase, and shoot at every touch",
    "chaser": "all chase, dribble, and shoot from close",
    "defender": "sits deep and clears",
    "positional": "a keeper, a presser, a forward",
    "passer": "spreads out and passes forward",
    "switcher": "changes among the five above as the match goes",
    "diamond": "for futsal: a keeper, and four who hold their places and pass",
    "scholar": "for futsal: named roles that aim, weigh passes, mark and find space",
    "pusher": "for pushing: a keeper that comes out early, and two strikers",
    "champion": "evolved rules",
    "champion-2": "evolved rules with cues, spots and open passes",
    "futsal-1": "the run of futsal-champion, after 84,000 matches",
    "futsal-2": "another run, after 260,000 matches",
    "futsal-3": "the run of futsal-champion, after 260,000 matches",
    "futsal-4": "the run of futsal-champion, after 430,000 matches",
    "futsal-champion": "evolved for futsal",
    "futsal-classic": "evolved for futsal without its laws, or skills that see opponents",
    "vmas-champion": "evolved for vmas",
    "vss-champion": "scripted, then tuned by evolution for vss-real",
    "neural": "an evolved net",
    "adaptive": "a net that learns as it plays",
    "table": "a learned table of action values",
    "planner": "finds its way round blocks with A*",
    "classic-example": "one rule in the classic spelling",
}
SCRIPTED = ("rusher", "chaser", "defender", "positional", "passer", "switcher")
EVOLVED = ("futsal-1", "futsal-2", "futsal-3", "futsal-4")
# The studio's opponents, from the weakest on futsal to the champion.
LADDER = ("chaser", "defender", "rusher", "passer", "positional", "diamond", "scholar", *EVOLVED, "futsal-champion")


def scripted_teams(arena: Arena) -> tuple[TeamFile, ...]:
    """Most were written for a held ball, so where bots push there is one more."""
    return tuple(map(built_in_team, (*SCRIPTED, "pusher") if arena.pushing else SCRIPTED))


def sparring_teams(arena: Arena) -> tuple[TeamFile, ...]:
    """Evolved teams of many styles, where there are any. An edited copy of their arena has them too."""
    return teams_in("sparring", arena.name if arena.name in built_in_arenas() else None)


def default_opponents(arena: Arena) -> tuple[TeamFile, ...]:
    return *scripted_teams(arena), *sparring_teams(arena)


@functools.cache
def teams_in(collection: str, arena_name: str | None) -> tuple[TeamFile, ...]:
    paths = (files.data_folder(collection) / arena_name).glob("*.json") if arena_name else ()
    return tuple(map(load_team_file, sorted(paths)))


def built_in_name(team: object) -> str | None:
    return built_in_named(team, BUILT_IN)


def built_in_file(name: str) -> Path | None:
    candidates = (files.data_folder(folder) / f"{name}.json" for folder in ("rules", "teams"))
    return next((path for path in candidates if path.exists()), None)


@functools.cache
def built_in_team(name: str) -> TeamFile:
    if path := built_in_file(name):
        return load_team_file(path)
    return Playbook(name="switcher", teams=tuple(built_in_team(other) for other in SCRIPTED[:-1]))
