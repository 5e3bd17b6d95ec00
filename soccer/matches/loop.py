"""The match in compiled code: sense, decide, act, step, referee.

Records come in as addresses, because numba is slow to unpack a large one.
"""

from soccer.base.compiled import address_of, call, kernel, record_at
from soccer.base.records import Array, dtype_of
from soccer.game import tick
from soccer.game.sensors import sense
from soccer.game.state import Game
from soccer.game.world import World

Hookup = tuple[int, int, int]  # a running program's entry, parameters and memory
_GAME, _WORLD = dtype_of(Game), dtype_of(World)


@kernel
def start(game_address: int, world: int, seed: int) -> None:
    game = record_at(game_address, _GAME)
    tick.start(game, record_at(world, _WORLD), seed)
    sense(game)


@kernel
def decide(hookup: Hookup, side: int, log: int) -> None:
    entry, parameters, memory = hookup
    call(entry, (parameters, memory, side, log))


@kernel
def next_tick(game_address: int, world: int) -> None:
    game = record_at(game_address, _GAME)
    tick.advance(game, record_at(world, _WORLD))
    sense(game)


@kernel
def play_out(game_address: int, world: int, home: Hookup, away: Hookup, tape: Array) -> None:
    """Play a started match to its end, copying each tick to `tape` unless that is empty."""
    game: Game = record_at(game_address, _GAME)
    play = game.play
    while play.tick < game.laws.ticks:
        decide(home, address_of(play.sides[0]), address_of(play.log))
        decide(away, address_of(play.sides[1]), address_of(play.log))
        if len(tape):
            tape[play.tick] = play
        next_tick(game_address, world)
