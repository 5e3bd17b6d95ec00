"""A match played one physics step at a time, with some sides' wheels commanded from outside."""

from collections.abc import Sequence

from soccer.game import loop
from soccer.game.arena import Arena
from soccer.game.events import NOBODY, Event
from soccer.game.state import Game, Play
from soccer.jit import address, as_array, kernel, lanes_at, put, record_at
from soccer.matches.lanes import load_play, take_play
from soccer.matches.match import Match
from soccer.teams.players import events_in
from soccer.teams.program import Entrant


class SteppedMatch:
    """Write `play.bots[i].left` and `.right` for a side that has no team."""

    def __init__(self, arena: Arena, teams: Sequence[Entrant | None]) -> None:
        self._match = match = Match(arena)
        self._players = [None if team is None else match.player(team, side) for side, team in enumerate(teams)]
        match.game.remote = sum((team is None) << side for side, team in enumerate(teams))
        self.play, self.step_seconds = match.play, float(match.game.params.step_seconds)
        self._steps_a_tick, self._steps, self._restarting = int(match.game.params.steps), 0, False

    def start(self, seed: int) -> None:
        self._match.start(self._players, seed)
        self._steps = 0

    @property
    def seconds(self) -> float:
        return self._steps * self.step_seconds

    @property
    def over(self) -> bool:
        return self._steps == self._match.ticks * self._steps_a_tick

    @property
    def goals(self) -> tuple[int, int]:
        return self._match.goals

    def step(self) -> list[Event]:
        """The referee speaks after a tick's last step."""
        match, number = self._match, self._steps % self._steps_a_tick
        if number == 0:
            match.decide()
            self._restarting = self.play.ball.scorer != NOBODY
        _step(address(as_array(match.game)), address(as_array(self.play)), number, int(self._restarting))
        match.simulator.raise_interruption()
        self._steps += 1
        return [] if self._steps % self._steps_a_tick else events_in(self.play.log, self.play.tick)


@kernel
def _step(game_address: int, play_address: int, number: int, restarting: int) -> None:
    game, play = lanes_at(game_address, Game), record_at(play_address, Play)
    if number == 0:
        load_play(play, game)
        loop.open_tick(game)
    else:
        for index in range(game.params.bot_count):
            put(play.bots[index], game.play.bots[index], True)
    loop.play_step(game, number)
    if number == game.params.steps - 1:
        loop.close_tick(game, game.lane * 0 + restarting > 0)
    take_play(game, play, 0)
