"""Everything that a match knows, as one record. The home side attacks north, towards positive y."""

from typing import Annotated

from soccer.game.arena import Arena, side_sizes
from soccer.game.draws import DRAWS
from soccer.game.parameters import MODEL_PLACES, MOST_BOTS, Parameters, Pitch, fill_parameters, fill_pitch
from soccer.game.senses import OBSTACLE_COUNT
from soccer.game.sides import MOST_EVENTS, Log, RawOrder, RawReading, Side
from soccer.game.world import Dynamics, World
from soccer.jit import Floats, Ints, Mask, Record, Seed, helper, some, subroutine, where

_DELAY_STEPS, DELAY_TICKS = 52, 7  # more than the longest delay, at the shortest step and in ticks


class Bot(Record):
    x: Floats
    y: Floats
    vx: Floats
    vy: Floats
    want_x: Floats  # the velocity it steers for
    want_y: Floats
    left: Floats  # and the speeds of wheels that would give it
    right: Floats
    twirl: Floats  # 1 or -1 while it means to spin on the spot, clockwise or not
    backing: Floats  # and while it means to drive straight out of a jam, forwards or not
    stalled: Ints  # ticks for which it has tried to move and has not; below 0, those for which it will back off
    nose_x: Floats  # where its front was at the last decision
    nose_y: Floats
    heading_x: Floats  # a unit vector, which only wheels turn
    heading_y: Floats
    spin: Floats  # half of what its left wheel runs faster than its right
    recovering: Ints  # ticks until it can take the ball


class Ball(Record):
    x: Floats
    y: Floats
    vx: Floats
    vy: Floats
    aim_x: Floats  # unit vector from its holder
    aim_y: Floats
    holder: Ints  # where bots push, the one that is placed to
    last_side: Ints
    flight: Ints  # the event that set it rolling (a pass or a shot), or NOBODY
    kicker: Ints
    receiver: Ints
    open_friend: Ints  # whom its holder would pass to, or NOBODY; known only to a team that reads `pass_open`
    windup: Ints  # ticks until the holder's shot leaves; 0 if there is none
    shot_power: Floats
    shot_aim: Ints
    dive: Floats  # how far the keeper reaches for this shot; 0 once it has dived
    chance: Ints  # percent: that the latest shot had of beating the dive; NOBODY unless it came to one, on target
    kept: Ints  # ticks for which `last_side` has had it without a shot
    grace: Ints  # ticks until its holder can be tackled
    anchor_x: Floats  # where it has lingered for `lingered` ticks
    anchor_y: Floats
    lingered: Ints
    scorer: Ints  # the side that has just scored, or NOBODY


class KickOff(Record):
    """The latest."""

    tick: Ints
    mirrored: Ints  # a bit for each side that has left and right swapped


class Play(Record):
    """What changes during a match. A recording is one lane of this a tick."""

    tick: int
    goals: Annotated[list[Ints], 2]
    ball: Ball
    kick_off: KickOff
    bots: Annotated[list[Bot], MOST_BOTS]
    sides: Annotated[list[Side], 2]
    log: Log


class Percept(Record):
    """What a bot saw at its last decision, noise included. The arrays go by OBSTACLES, in its side's frame."""

    x: Annotated[list[Floats], OBSTACLE_COUNT]
    y: Annotated[list[Floats], OBSTACLE_COUNT]
    error: Annotated[list[Floats], OBSTACLE_COUNT]  # in direction, radians
    opponent: Ints  # the nearest one's index
    friend: Ints
    from_x: Floats  # where it stood, on the pitch
    from_y: Floats


class Holder(Record):
    """Whichever bot has the ball in each lane, so that what only a holder does is worked out once."""

    x: Floats
    y: Floats
    net_x: Floats  # where it takes their net to be, on the pitch
    net_y: Floats
    friend: Ints
    net_error: Floats
    friend_error: Floats
    order: RawOrder  # the one that has reached its kicker
    target: Ints  # whom its pass is for
    dribble: Ints  # the weights of its `carry`
    way_x: Floats  # and the way that they give
    way_y: Floats


class Place(Record):
    x: Floats
    y: Floats
    reach: Floats  # how near it takes a free ball
    recovering: Ints


class Signal(Record):
    """To a bot's motors: a velocity, or the speeds of its left and right wheel."""

    first: Floats
    second: Floats


class DelayBuffer(Record):
    """What a bot has been told, newest first."""

    signals: Annotated[list[Signal], _DELAY_STEPS]
    orders: Annotated[list[RawOrder], DELAY_TICKS]
    arrived: RawOrder


class Counts(Record):
    """One side's, in a match."""

    goals: Ints
    passes: Ints
    completed: Ints
    forward: Ints  # of those, the ones that gained ground
    shots: Ints
    tackles: Ints
    saves: Ints
    owned: Ints  # ticks
    far: Ints  # ticks for which the ball was in the far half
    won: Ints  # balls from the other side
    won_high: Ints  # of those, in the far half
    heights: Floats  # where it won each, from 0 at its own goal line to 1 at the other, added up
    events: Ints  # of either side
    spread: Floats  # added up over the events
    threat: Floats  # where bots push: the ball's mean nearness to the other net, from 0 to 1
    luck: Floats  # where keepers dive: its goals, less those expected from their chances of saving


class Game(Record):
    params: Parameters
    pitch: Pitch
    counting: bool  # whether more than goals are counted
    spaces: int  # the address of pymunk's, or 0 for the fast solver
    remote: int  # a bit for each side whose wheels are commanded from outside
    lanes: int  # how many are in use
    lane: Ints  # each one's number
    seed: Seed
    dynamics: Dynamics
    play: Play
    percepts: Annotated[list[Percept], MOST_BOTS]
    holder: Holder
    model: Annotated[list[Place], MODEL_PLACES]  # where the bot that is thinking takes each to be: its world model
    counts: Annotated[list[Counts], 2]
    owner: Ints  # the side that last took the ball, or NOBODY
    owned_since: Ints
    passed_from: Floats  # the y of the bot that passed last
    world: World
    buffers: Annotated[list[DelayBuffer], MOST_BOTS]


def set_up(game: Game, arena: Arena) -> None:
    """Make a zeroed record ready for `referee.begin`."""
    fill_pitch(game.pitch, arena)
    fill_parameters(game.params, arena)
    for index, size in enumerate(side_sizes(arena)):
        game.play.sides[index].index, game.play.sides[index].bots = index, size


@helper
def facing(side: Ints) -> Floats:
    """The factor between a side's frame and the pitch's, along it."""
    return 1.0 - 2.0 * side


@helper
def flank(game: Game, side: int) -> Floats:
    """The same across it."""
    return where(game.play.kick_off.mirrored >> side & 1 == side, 1.0, -1.0)


@helper
def side_of(game: Game, index: Ints) -> Ints:
    return where(index >= game.params.home_size, 1, 0)


@helper
def role_of(game: Game, index: Ints) -> Ints:
    return where(index >= game.params.home_size, index - game.params.home_size, index)


@helper
def reading_of(game: Game, index: int) -> RawReading:
    return game.play.sides[side_of(game, index)].readings[role_of(game, index)]


@helper
def order_of(game: Game, index: int) -> RawOrder:
    return game.play.sides[side_of(game, index)].orders[role_of(game, index)]


@helper
def draw(game: Game, number: Ints) -> Ints:
    """The counter for one of this tick's draws."""
    return game.play.tick * DRAWS + number


@helper
def in_area(game: Game, index: int) -> Mask:
    """Whether it is a keeper, which is role 0, in its area."""
    bot = game.play.bots[index]
    own_end = bot.y + facing(side_of(game, index)) * game.pitch.half_length
    area = game.params.keeper_area if role_of(game, index) == 0 else 0.0
    return bot.x * bot.x + own_end * own_end < area * area


@helper
def reach_of(game: Game, index: int) -> Floats:
    """How near it takes a free ball."""
    return where(in_area(game, index), game.params.keeper_reach, game.params.reach)


@subroutine
def motion_of(game: Game, index: Ints) -> tuple[Floats, Floats, Floats, Floats]:
    """The position and velocity of a different bot in each lane."""
    bot = game.play.bots[0]
    x, y, vx, vy = bot.x, bot.y, bot.vx, bot.vy
    for other in range(1, game.params.bot_count):
        bot, it = game.play.bots[other], index == other
        x, y, vx, vy = where(it, bot.x, x), where(it, bot.y, y), where(it, bot.vx, vx), where(it, bot.vy, vy)
    return x, y, vx, vy


@subroutine
def report(log: Log, lanes: Mask, kind: Ints, side: Ints, role: Ints) -> None:
    for slot in range(MOST_EVENTS):
        if not some(lanes & (log.count >= slot)):
            break
        event, here = log.events[slot], lanes & (log.count == slot)
        event.kind, event.side = where(here, kind, event.kind), where(here, side, event.side)
        event.role = where(here, role, event.role)
    log.count = min(log.count + lanes, MOST_EVENTS)
