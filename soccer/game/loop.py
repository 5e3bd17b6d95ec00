"""A match's start and its tick: act, step, referee, sense. Every way of playing one goes through `advance`."""

from soccer.game.events import NOBODY
from soccer.game.physics.ball import find_pusher, in_play, settle, sweep
from soccer.game.physics.dynamics import draw_dynamics
from soccer.game.physics.motors import send_signals
from soccer.game.physics.squares import meet_squares, part_squares
from soccer.game.physics.stepping import reset_bodies, step
from soccer.game.referee import calls
from soccer.game.referee.counts import clear_counts, count
from soccer.game.skills.kicks import take_orders, use_ball
from soccer.game.skills.sensors import sense
from soccer.game.skills.steering import steer
from soccer.game.state import Game
from soccer.jit import Mask, helper, lanes_at, some, subroutine

BEFORE_KICK_OFF = -1  # as the tick


def advance_entry(game_address: int) -> None:
    advance(lanes_at(game_address, Game))


@helper
def advance(game: Game) -> None:
    """Carry out both sides' orders for one tick, or begin the matches of `game.seed`; then sense the result."""
    if game.play.tick == BEFORE_KICK_OFF:
        draw_dynamics(game.dynamics, game.params, game.seed)
        reset_bodies(game)
        clear_counts(game)
        calls.begin(game)
        _look_round(game)
    else:
        restarting = open_tick(game)
        for number in range(game.params.steps):
            play_step(game, number)
        close_tick(game, restarting)


@helper
def close_tick(game: Game, restarting: Mask) -> None:
    calls.judge(game, restarting)
    calls.call_time(game)
    _look_round(game)


@subroutine
def _look_round(game: Game) -> None:
    if game.params.pushing:
        find_pusher(game)
    count(game)
    sense(game)


@helper
def open_tick(game: Game) -> Mask:
    """Returns the lanes where the ball is in a net: nothing happens to it, and the tick ends with a kick-off."""
    game.play.log.count = 0
    take_orders(game)
    game.play.tick += 1  # so that a kick-off's draws are not the first one's
    restarting = game.play.ball.scorer != NOBODY
    if not game.params.pushing:
        use_ball(game)
    return restarting


@helper
def play_step(game: Game, number: int) -> None:
    if number == 0 or game.params.realistic:
        steer(game)
    move(game, number)


@helper
def move(game: Game, number: int) -> None:
    """One physics step, on what the bots' motors were told."""
    if game.params.realistic:
        send_signals(game)
    if game.params.square:
        meet_squares(game)
    if some(in_play(game)):
        sweep(game, number)
    step(game)
    if game.params.square:
        part_squares(game)
    settle(game)
