"""Matches on one arena, played out whole or a tick at a time."""

import copy
from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from soccer.game.arena import Arena, side_sizes
from soccer.game.senses import ALL_SENSES
from soccer.game.state import Counts, Play
from soccer.jit import WIDTH, Array, as_array, dtype_of
from soccer.matches.lanes import PYMUNK, Simulator
from soccer.teams.players import CompiledPlayer, Player, SideView, seated
from soccer.teams.program import Entrant, Seat

_NO_TAPE = np.zeros(0, dtype_of(Play))


class Match:
    """A pitch that can stage any number of matches, one after another."""

    def __init__(self, arena: Arena, physics: str = PYMUNK) -> None:
        self.arena, self.simulator = arena, Simulator(arena, physics)
        self.game, self.play = self.simulator.game, self.simulator.play
        self.views = [SideView(as_array(self.play), side) for side in (0, 1)]
        self.players: list[Player | None] = [None, None]
        self.tick, self.ticks, self._goals = 0, int(self.game.params.ticks), as_array(self.play)["goals"][0]
        self._seed: int | None = None
        self._orders: list[list[bytes]] = []  # both sides', for each tick since the start
        self._given = [view.orders[:size] for view, size in zip(self.views, side_sizes(arena), strict=True)]

    def __getstate__(self) -> tuple[Any, ...]:
        play = as_array(self.play).tobytes()
        return self.arena, self.simulator.physics, self._seed, self._orders, play, self.tick, self.players

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        """pymunk remembers contacts in memory that cannot be copied, so the copy plays the same orders again."""
        arena, physics, seed, orders, play, tick, players = state
        Match.__init__(self, arena, physics)
        if seed is not None:
            self.start([None, None], seed)
        for both in orders:
            for place, given in zip(self._given, both, strict=True):
                place[:] = np.frombuffer(given, place.dtype)
            self.advance()
        as_array(self.play).view(np.uint8)[:] = np.frombuffer(play, np.uint8)
        self.tick, self.players = tick, players

    def __copy__(self) -> Self:
        return copy.deepcopy(self)

    def player(self, team: Entrant, side: int) -> Player:
        return seated(team, Seat(self.arena, side))

    def start(self, players: Sequence[Player | None], seed: int) -> None:
        """Kick off. The caller writes the orders of a side whose player is None."""
        self.simulator.start(seed)
        self.players, self.tick, self._seed, self._orders = list(players), 0, seed, []
        for player, view in zip(self.players, self.views, strict=True):
            if player is not None:
                player.start(view)

    @property
    def over(self) -> bool:
        return self.tick >= self.ticks

    @property
    def goals(self) -> tuple[int, int]:
        home, away = self._goals.tolist()
        return home, away

    @property
    def counts(self) -> Array:
        """By side, so far."""
        wide = as_array(self.game)["counts"][0]
        return np.ascontiguousarray(wide.view(np.int32).reshape(-1, WIDTH)[:, 0]).view(dtype_of(Counts))

    def decide(self) -> None:
        for player, view in zip(self.players, self.views, strict=True):
            if player is not None:
                player.decide(view)

    def advance(self) -> None:
        self._orders.append([orders.tobytes() for orders in self._given])
        self.simulator.advance()
        self.tick += 1
        for player, view in zip(self.players, self.views, strict=True):
            if self.over and player is not None:
                player.finish(view)

    def new_tape(self) -> Array:
        """Room for a `Play` at each decision, and one at full time."""
        return np.zeros(self.ticks + 1, dtype_of(Play))

    def run(self, players: Sequence[Player], seed: int, tape: Array = _NO_TAPE) -> tuple[int, int]:
        """Play a whole match, and return the home and away goals."""
        home, away = players
        if isinstance(home, CompiledPlayer) and isinstance(away, CompiledPlayer):
            return self._run_compiled([home, away], seed, tape)
        self.start(players, seed)
        while not self.over:
            self.decide()
            if len(tape):
                tape[self.tick] = self.play
            self.advance()
        if len(tape):
            tape[self.ticks] = self.play
        return self.goals

    def _run_compiled(self, players: Sequence[CompiledPlayer], seed: int, tape: Array) -> tuple[int, int]:
        for player, view in zip(players, self.views, strict=True):
            player.start(view)
        more = ALL_SENSES if len(tape) else 0
        programs = [player.program._replace(memory=player.memory, wanted=player.wanted | more) for player in players]
        self.simulator.play_out(programs, np.array([(0, 1, seed)]), True, tape)
        for player, memories in zip(players, self.simulator.memories, strict=True):
            player.memory[:] = memories[0, : len(player.memory)]
        self.tick = self.ticks
        return self.goals

    def record(self, home: Entrant, away: Entrant, seed: int) -> Array:
        tape = self.new_tape()
        self.run((self.player(home, 0), self.player(away, 1)), seed, tape)
        return tape
