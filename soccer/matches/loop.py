"""The whole match in compiled code: sense, decide, act, step, referee."""

from soccer.base.compiled import address_of, call, kernel
from soccer.base.records import Array
from soccer.game.sensors import sense
from soccer.game.state import Game, Log, Side
from soccer.game.tick import advance
from soccer.game.world import World


class Hookup:
    """The addresses of a running `Program`."""

    entry: int
    parameters: int
    memory: int


@kernel
def decide(hookup: Hookup, side: Side, log: Log) -> None:
    call(hookup.entry, (hookup.parameters, hookup.memory, address_of(side), address_of(log)))


@kernel
def play_out(game: Game, world: World, home: Hookup, away: Hookup, tape: Array) -> None:
    """Play a match whose readings are up to date to its end, copying each tick to `tape` unless that is empty."""
    play = game.play
    while play.tick < game.laws.ticks:
        decide(home, play.sides[0], play.log)
        decide(away, play.sides[1], play.log)
        if len(tape):
            tape[play.tick] = play
        advance(game, world)
        sense(game)
