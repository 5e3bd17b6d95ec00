"""What each side has done in a match so far, counted at the referee's calls."""

from soccer.game.events import (
    NOBODY,
    PASS_COMPLETED,
    PASS_CUT_OUT,
    PASS_PLAYED,
    POSSESSION,
    SAVE,
    SHOT,
    SHOT_CLOCK,
    TACKLE,
)
from soccer.game.geometry import length
from soccer.game.sides import MOST_EVENTS, RawEvent
from soccer.game.state import Game, facing, motion_of
from soccer.jit import Floats, Mask, helper, some, subroutine, where

_DANGER = 0.4  # of the way from a net to the centre spot: not as far as a corner, where the ball only sticks
_FORWARD = 0.1  # of the pitch's length: what a forward pass gains, from passer to receiver
_TAKINGS = 1 << POSSESSION | 1 << PASS_COMPLETED | 1 << PASS_CUT_OUT | 1 << TACKLE | 1 << SAVE | 1 << SHOT_CLOCK


@helper
def clear_counts(game: Game) -> None:
    game.owner, game.passed_from = NOBODY, 0.0
    for side in range(2):
        counts = game.counts[side]
        counts.passes = counts.completed = counts.forward = counts.shots = counts.tackles = counts.saves = 0
        counts.owned = counts.far = counts.won = counts.won_high = counts.events = 0
        counts.heights = counts.spread = counts.threat = counts.luck = 0.0


@subroutine
def count(game: Game) -> None:
    """Once a tick."""
    log, ball, half_length = game.play.log, game.play.ball, game.pitch.half_length
    for side in range(2):
        counts = game.counts[side]
        counts.goals = game.play.goals[side]
        if game.params.pushing:
            nearness = 1.0 - length(ball.x, ball.y - facing(side) * half_length) / (_DANGER * half_length)
            counts.threat += max(nearness, 0.0) / game.params.ticks
        if game.counting:
            counts.far += ball.y * facing(side) > 0.0
        if game.counting and some(log.count > 0):
            counts.spread, counts.events = counts.spread + _spread(game, side) * log.count, counts.events + log.count
    for slot in range(MOST_EVENTS if game.counting else 0):
        if not some(log.count > slot):
            break
        _count_event(game, log.events[slot], log.count > slot)


@helper
def _count_event(game: Game, event: RawEvent, lanes: Mask) -> None:
    """A side owns the ball from taking it until the other does, or play stops."""
    kind = where(lanes, event.kind, SHOT)
    takes, changes = _TAKINGS >> kind & 1 != 0, (kind != PASS_PLAYED) & (kind != SHOT)
    _, y, _, _ = motion_of(game, event.role + where(event.side == 1, game.params.home_size, 0))
    per_length = 0.5 / game.pitch.half_length
    gains = (y - game.passed_from) * facing(event.side) * per_length >= _FORWARD
    game.passed_from = where(kind == PASS_PLAYED, y, game.passed_from)
    for side in range(2):
        counts, its = game.counts[side], lanes & (event.side == side)
        counts.shots, counts.passes = (
            counts.shots + (its & (kind == SHOT)),
            counts.passes + (its & (kind == PASS_PLAYED)),
        )
        counts.tackles, counts.saves = counts.tackles + (its & (kind == TACKLE)), counts.saves + (its & (kind == SAVE))
        counts.completed += its & (kind == PASS_COMPLETED)
        counts.forward += its & (kind == PASS_COMPLETED) & gains
        counts.owned += where(changes & (game.owner == side), game.play.tick - game.owned_since, 0)
        wins = its & takes & (game.owner == 1 - side)
        ahead = game.play.ball.y * facing(side)
        counts.won, counts.won_high = counts.won + wins, counts.won_high + (wins & (ahead > 0.0))
        counts.heights += where(wins, 0.5 + ahead * per_length, 0.0)
    game.owner = where(changes, where(takes, event.side, NOBODY), game.owner)
    game.owned_since = where(changes, game.play.tick, game.owned_since)


@helper
def _spread(game: Game, side: int) -> Floats:
    """The mean distance of its bots from their centre."""
    bots, first, end = game.play.bots, game.params.firsts[side], game.params.firsts[side + 1]
    x = y = total = 0.0
    for index in range(first, end):
        x, y = x + bots[index].x, y + bots[index].y
    share = 1.0 / (end - first)
    for index in range(first, end):
        total += length(bots[index].x - x * share, bots[index].y - y * share)
    return total * share
