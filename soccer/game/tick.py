"""The kernels that every way of driving a match shares. With `sensors.sense`, they are the whole game."""

from soccer.base.compiled import address_of, call, subroutine
from soccer.base.events import NOBODY
from soccer.game import referee
from soccer.game.ball import in_play, settle, sweep
from soccer.game.skills import act
from soccer.game.state import Game
from soccer.game.world import World, step


@subroutine
def start(game: Game, world: World, seed: int) -> None:
    call(world.close, (address_of(world),))
    call(world.open, (address_of(world),))
    referee.begin(game, seed)


@subroutine
def advance(game: Game, world: World) -> None:
    """Carry out both sides' orders for one tick: act, step, referee."""
    play = game.play
    play.log.count = 0
    if play.ball.scorer != NOBODY:
        referee.kick_off(game)
    else:
        act(game)
        for _ in range(game.laws.steps):
            if in_play(game):
                sweep(game)
            step(game, world)
            settle(game)
        referee.judge(game)
    referee.keep_time(game)
