"""What any team answers, whether it is a file or a user's code. `entrant` gives every team this interface."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Self

from soccer.formats.errors import SoccerError
from soccer.game.arena import Arena

if TYPE_CHECKING:
    from soccer.teams.program import Entrant, Program, Seat, TeamFile
    from soccer.teams.rules.schema import RuleSet


class Contestant:
    """The answers here are those of a team written in Python."""

    if TYPE_CHECKING:  # pydantic would take an annotation here for a file's first key

        @property
        def name(self) -> str: ...

    def program(self, seat: "Seat | None") -> "Program":
        """A kind of file defines this, or else `portable` as a genome that does."""
        if (genome := self.portable()) is self:
            raise NotImplementedError(f"'{self.name}' has no program for the match loop")
        return genome.program(seat)

    def portable(self) -> "Entrant":
        """The same team in the form that is quickest to send to a worker."""
        return self

    def apart(self) -> Self:
        """One that can play without teaching this one anything."""
        return self

    def renamed(self, name: str) -> Self:
        """For replays. A user's own code keeps the name that it has."""
        return self

    def about(self, arena: Arena) -> str:
        """What sort of team it is, in a phrase."""
        return "written in Python"

    @property
    def is_confined(self) -> bool:
        """Whether it may run only in a process of its own."""
        return False

    @property
    def role_count(self) -> int:
        """How many bots it was written for; 0 if it does not say."""
        return getattr(self, "team_size", None) or 0

    def role_names(self, size: int) -> list[str]:
        """What it calls each bot of a side of this size; or nothing, if it names no roles."""
        return []

    @property
    def own_arena(self) -> Arena | str | None:
        """The one that it was made for, or a name for that."""
        return None

    @property
    def members(self) -> "list[tuple[TeamFile, float]]":
        """The teams that it draws among, each with its share of the draws."""
        return []

    @property
    def rule_set(self) -> "RuleSet | None":
        return None

    def document(self, purpose: str) -> "TeamFile":
        raise SoccerError(f"{purpose} does not apply to the Python team '{self.name}'; give a team file")

    def identity(self) -> object:
        """What it holds, wherever it was read from."""
        return self.name

    def as_files(self, stem: str) -> tuple[str, Mapping[str, bytes | str]] | None:
        """A TEAM argument for a copy of it, and that copy's files by path. None if it cannot be stored."""
        return None
