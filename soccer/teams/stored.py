"""What `load_team` returns: a team file that can `decide`."""

import copy
import functools
from collections.abc import Sequence
from typing import Any, cast

import numpy as np

from soccer.formats import documents
from soccer.formats.errors import SoccerError
from soccer.game.events import EVENT_KINDS, NOBODY, SIDES, Event
from soccer.game.senses import CUES, Reading, flag_bit
from soccer.game.sides import MOST_EVENTS
from soccer.game.state import Play
from soccer.game.vocabulary import Order
from soccer.jit import Array, dtype_of
from soccer.teams.codec import decode_order, encode_reading
from soccer.teams.players import CompiledPlayer, SideView
from soccer.teams.program import MatchInfo, Seat, TeamFile


class StoredTeam:
    """A team from a file. Outside a match, `decide` takes roles as the team itself numbers them."""

    def __init__(self, document: TeamFile, info: MatchInfo | None = None) -> None:
        self._document, self._info = document, info
        self.name, self.kind = document.name, document.kind

    def to_json(self) -> str:
        return documents.to_json(self._document)

    def to_dict(self) -> dict[str, Any]:
        return self._document.model_dump(mode="json", exclude_none=True)

    def start(self, info: MatchInfo) -> "StoredTeam":
        return StoredTeam(self._document, info)

    def decide(self, reading: Reading) -> Order:
        player, view = self._running
        fields = encode_reading(reading)
        role = fields[1]
        if missing := [cue for cue in CUES if flag_bit(cue) & player.wanted and getattr(reading, cue, None) is None]:
            raise SoccerError(
                f"team '{self.name}' reads {', '.join(missing)}, which this Reading lacks; give each as True or False"
            )
        view.side.tick += role <= view.side.first
        view.side.first, view.side.bots, view.readings[role] = role, role + 1, fields
        player.decide(view)
        view.log.count = 0
        return decode_order(view.orders[role].item())

    def observe(self, events: Sequence[Event]) -> None:
        log = self._running[1].log
        log.count = min(len(events), MOST_EVENTS)
        for index, event in enumerate(events[:MOST_EVENTS]):
            side = NOBODY if event.side is None else SIDES.index(event.side)
            role = NOBODY if event.role is None else event.role
            cast(Array, log.events)[index] = EVENT_KINDS.index(event.kind), side, role

    @functools.cached_property
    def _running(self) -> tuple[CompiledPlayer, SideView]:
        info = self._info
        seat = None if info is None else Seat(info.arena, SIDES.index(info.side))
        view = SideView(np.zeros(1, dtype_of(Play)), 0)
        view.side.index, view.side.tick = seat.side if seat else 0, -1
        view.side.seed.low = info.seed % 2**31 if info else 0
        return CompiledPlayer(self._document.program(seat)), view

    def __copy__(self) -> "StoredTeam":
        """A copy remembers what this one does, and goes on apart from it."""
        return copy.deepcopy(self, {id(self._document): self._document})

    def __repr__(self) -> str:
        return f"<{self.kind} team {self.name!r}>"


def document_of(team: StoredTeam) -> TeamFile:
    return team._document
