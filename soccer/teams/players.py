"""A team in one match: compiled, or a user's Python object."""

import copy
from collections.abc import Callable, Iterable
from typing import Any, TypeVar, cast

import numpy as np

from soccer.formats.errors import SoccerError, TeamError, quoted
from soccer.game.events import SIDES, Event, decode_event
from soccer.game.senses import Reading
from soccer.game.sides import Log, Side
from soccer.game.state import Play
from soccer.game.vocabulary import Order, Team
from soccer.jit import Array, address, dtype_of, new_array, zeros
from soccer.teams.adapters import decide_alone
from soccer.teams.codec import decode_readings, encode_order
from soccer.teams.program import Entrant, MatchInfo, Program, Seat
from soccer.teams.python.guards import described, team_output
from soccer.teams.python.team import PythonTeam, decides

Answer = TypeVar("Answer")


class SideView:
    """A side's records within a `Play`."""

    def __init__(self, play: Array, index: int) -> None:
        self.side: Side = play["sides"][0, index]
        self.log: Log = play["log"][0]
        self.readings: Array = play["sides"]["readings"][0, index]
        self.orders: Array = play["sides"]["orders"][0, index]
        self.addresses = address(play["sides"][0, index:]), address(play["log"])
        self._play, self._index = play, index

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy has a `Play` of its own."""
        return _view_from, (self._play.tobytes(), self._index)


def _view_from(play: bytes, index: int) -> SideView:
    return SideView(np.frombuffer(bytearray(play), dtype_of(Play)), index)


def events_in(log: Log, tick: int) -> list[Event]:
    calls = cast(Array, log.events)[: log.count].tolist()
    return [decode_event(int(tick), *call) for call in calls]


class CompiledPlayer:
    """A program with its own memory."""

    def __init__(self, program: Program) -> None:
        self.__setstate__((program, program.memory))

    def __getstate__(self) -> tuple[Program, Array]:
        return self.program, self.memory

    def __setstate__(self, state: tuple[Program, Array]) -> None:
        program, memory = state
        self.memory = zeros(len(memory))
        self.memory[:] = memory
        self._lanes = new_array(Side, int(program.on_lanes), wide=True)
        self.use(program)

    def use(self, program: Program) -> None:
        self.program, self.wanted, self.lanes_address = program, program.wanted, address(self._lanes)
        self.pointers = int(program.entry), address(program.parameters), address(self.memory)

    def start(self, view: SideView) -> None:
        self.memory[:] = self.program.memory

    def decide(self, view: SideView) -> None:
        decide_alone(self.pointers, *view.addresses, self.lanes_address)

    def finish(self, view: SideView) -> None:
        """Programs have nothing to do at full time."""


class PythonPlayer:
    """Whatever the user's code does wrong is reported with the team's name and the tick."""

    def __init__(self, team: Team, seat: Seat) -> None:
        self._team, self._seat, self._tick = team, seat, 0
        self._playing: Any = team

    def start(self, view: SideView) -> None:
        self._tick = 0
        if not hasattr(self._team, "start"):
            self._playing = self._guarded("being copied (define start() to avoid it)", copy.deepcopy, self._team)
            return
        seat, seed = self._seat, int(view.side.seed.low)
        info = MatchInfo(seed=seed, arena=seat.arena, side=SIDES[seat.side], team_size=seat.size)
        self._playing = self._guarded("start()", self._team.start, info)
        if not decides(self._playing):
            raise self._fault(f"start() returned {quoted(self._playing)}; return the object that decides, such as self")

    def decide(self, view: SideView) -> None:
        self.finish(view)
        readings = decode_readings(view.readings[: self._seat.size])
        orders = self._guarded("decide()", self._decide_all, readings)
        for role, order in enumerate(orders):
            if not isinstance(order, Order):
                raise self._fault(f'decide() returned {quoted(order)}; return an Order, such as Order({{"intercept"}})')
            view.orders[role] = encode_order(order)

    def _decide_all(self, readings: Iterable[Reading]) -> list[object]:
        return [self._playing.decide(reading) for reading in readings]

    def finish(self, view: SideView) -> None:
        self._tick, log = int(view.side.tick), view.log
        if log.count and hasattr(self._playing, "observe"):
            self._guarded("observe()", self._playing.observe, events_in(log, self._tick))

    def _guarded(self, what: str, method: Callable[[Any], Answer], argument: object) -> Answer:
        try:
            with team_output():
                return method(argument)
        except (Exception, SystemExit) as error:
            raise self._fault(f"{what} raised {described(error)}") from error

    def _fault(self, message: str) -> SoccerError:
        return TeamError(f"team '{name_of(self._team)}', tick {self._tick}: {message}")


Player = CompiledPlayer | PythonPlayer


def seated(team: Entrant, seat: Seat) -> Player:
    return PythonPlayer(team.code, seat) if isinstance(team, PythonTeam) else CompiledPlayer(team.program(seat))


def name_of(team: object) -> str:
    name = getattr(team, "name", None)
    return name if isinstance(name, str) else type(team).__name__
