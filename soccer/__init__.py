"""Robot soccer whose teams are short, readable rule sets, evolved by a genetic algorithm.

The names in `__all__` and those of `soccer.pettingzoo` are the whole public API. They load on first use, so that
importing the package costs nothing.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from soccer import pettingzoo as pettingzoo
    from soccer.api import evolve
    from soccer.base.arena import load_arena
    from soccer.base.errors import SoccerError
    from soccer.base.events import Event
    from soccer.base.vocabulary import GAME_VERSION, Heading, Obstacle, Order, Reading, Team
    from soccer.contests.play import play
    from soccer.contests.results import Result
    from soccer.contests.tournament import tournament
    from soccer.matches.players import MatchInfo
    from soccer.matches.registry import load_team
    from soccer.training.evolve import Run

__version__ = "1.0.0"
__all__ = [
    "GAME_VERSION",
    "Event",
    "Heading",
    "MatchInfo",
    "Obstacle",
    "Order",
    "Reading",
    "Result",
    "Run",
    "SoccerError",
    "Team",
    "evolve",
    "load_arena",
    "load_team",
    "play",
    "tournament",
]

_HOMES = {
    "api": ["evolve"],
    "base.arena": ["load_arena"],
    "base.errors": ["SoccerError"],
    "base.events": ["Event"],
    "base.vocabulary": ["GAME_VERSION", "Heading", "Obstacle", "Order", "Reading", "Team"],
    "contests.play": ["play"],
    "contests.results": ["Result"],
    "contests.tournament": ["tournament"],
    "matches.players": ["MatchInfo"],
    "matches.registry": ["load_team"],
    "training.evolve": ["Run"],
}

if not TYPE_CHECKING:  # a type checker would let any name pass

    def __getattr__(name: str) -> object:
        if name == "pettingzoo":
            return importlib.import_module("soccer.pettingzoo")
        for module, names in _HOMES.items():
            if name in names:
                return globals().setdefault(name, getattr(importlib.import_module(f"soccer.{module}"), name))
        raise AttributeError(f"module 'soccer' has no attribute '{name}'")


def __dir__() -> list[str]:
    return [*__all__, "pettingzoo", "__version__"]
