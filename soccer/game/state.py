"""Everything that a match knows, as one record. The home side attacks north, towards positive y."""

from typing import Annotated

from soccer.formats import limits
from soccer.game.senses import OBSTACLE_COUNT
from soccer.game.vocabulary import TICKS_PER_SECOND
from soccer.jit import Bits, Rng, Short, Single, helper, unsigned

MOST_BOTS = 2 * limits.TEAM_SIZE
MOST_CALLS = 8  # a tick can bring a kick, a touch or tackle, a goal or drop ball, and full time
DELAY_STEPS = 64  # commands on their way to the motors: more than the longest delay at the shortest step
LANES = 8  # single floats in a SIMD register
_SIGHTINGS = MOST_BOTS * OBSTACLE_COUNT + LANES
TICK = 1 / TICKS_PER_SECOND


class Sensed:
    """A `Reading`. The two arrays go by OBSTACLES."""

    truths: Short  # a bit for each of FLAGS
    role: Short
    distance: Annotated[list[Short], OBSTACLE_COUNT]
    direction: Annotated[list[Short], OBSTACLE_COUNT]


class Command:
    """An `Order`."""

    actions: Short
    toward: Short
    turn: Short
    rule: Short
    power: float
    pass_to: Short
    along: Short  # the spot, where `toward` says that there is one
    across: Short
    follow_along: Short
    follow_across: Short


class Call:
    """An `Event`."""

    kind: Short
    side: Short
    role: Short


class Log:
    """The referee's calls since the last decision."""

    count: int
    calls: Annotated[list[Call], MOST_CALLS]


class Side:
    """All that a controller is shown, and where it answers."""

    index: int
    first: int  # it decides for range(first, bots), which is all roles except under `Team.decide`
    bots: int
    tick: int
    cues: int  # the bits of those that its team reads
    rng: Rng
    readings: Annotated[list[Sensed], limits.TEAM_SIZE]
    orders: Annotated[list[Command], limits.TEAM_SIZE]


class Bot:
    x: float
    y: float
    vx: float
    vy: float
    want_x: float  # the velocity it steers for
    want_y: float
    left: float  # and the speeds of wheels that would give it
    right: float
    heading_x: float  # a unit vector, which only wheels turn
    heading_y: float
    spin: float  # half of what its left wheel runs faster than its right
    side: Short
    role: Short
    opponent: Short  # the nearest one's index
    friend: Short
    recovering: Short  # ticks until it can take the ball


class Ball:
    x: float
    y: float
    vx: float
    vy: float
    aim_x: float  # unit vector from its holder
    aim_y: float
    holder: int  # where bots push, the one that is placed to
    last_side: int
    flight: int  # the event that set it rolling (a pass or a shot), or NOBODY
    kicker: int
    receiver: int
    open_friend: int  # whom its holder would pass to, or NOBODY; known only to a team that reads `pass_open`
    windup: int  # ticks until the holder's shot leaves; 0 if there is none
    shot_power: float
    grace: int  # ticks until its holder can be tackled
    anchor_x: float  # where it has lingered for `lingered` ticks
    anchor_y: float
    lingered: int
    scorer: int  # the side that has just scored, or NOBODY


class Play:
    """What changes during a match. A recording is one copy of this a tick."""

    tick: int
    goals: Annotated[list[int], 2]
    ball: Ball
    bots: Annotated[list[Bot], MOST_BOTS]
    sides: Annotated[list[Side], 2]
    log: Log


class Block:
    x: float
    y: float
    half_width: float
    half_length: float


class Pitch:
    half_width: float
    half_length: float
    half_goal: float
    corner: float
    block_count: int
    blocks: Annotated[list[Block], limits.BLOCKS]


class StartSpot:
    x: float
    y: float
    jitter: float


class Laws:
    """The arena's numbers, with times in ticks and angles in radians."""

    bot_count: int
    home_size: int
    ticks: int
    steps: int
    step_seconds: float
    stuck_ticks: int
    noisy: bool
    distance_noise: Annotated[list[float], OBSTACLE_COUNT]
    direction_noise: Annotated[list[float], OBSTACLE_COUNT]
    bot_radius: float
    speed: float
    acceleration: float
    arrival: float  # a bot slows down this near its spot
    realistic: bool  # with pushing, wheels, drag, delay or variation: skills then steer at every step
    pushing: bool
    wheeled: bool
    track: float
    delay: float  # seconds
    ramp: float
    ramp_acceleration: float
    carry_pace: float
    reach: float
    keeper_reach: float
    keeper_area: float
    sensor_range: float
    conceder_kicks_off: bool
    recovery: int
    ball_radius: float
    bounce: float
    roll: float  # share of its speed that the ball keeps over a tick
    catch_speed: float
    windup: int
    shot_error: float
    shot_spread: float
    pass_error: float
    tackle_reach: float
    charge_chance: float
    passive_chance: float
    grace: int
    spots: Annotated[list[StartSpot], MOST_BOTS]
    ball_spot: StartSpot
    mirror_home: bool  # the standard formation may start on either wing, unless a block might stand there
    mirror_away: bool


class Physique:
    """How bodies really move in this match. Variation draws it, and skills do not know it."""

    pace: float  # the speed that a bot reaches, as a share of what it asks for
    acceleration: float
    grip: float  # the most that the ground can speed up a bot
    coast: float  # share of its speed that a bot keeps over a physics step
    roll: float  # and the ball
    top_speed: float  # of the ball
    shot_speed: float
    pass_speed: float
    delay: float  # physics steps


class Technique:
    """The numbers in the pushing skills and in steering wheels. Lengths are in the radii of bot and ball together."""

    inertia: float  # how long a bot's velocity lasts, in the time that it takes to reach top speed
    exit_speed: float  # of a struck ball, in a bot's top speed
    slack: float  # how far the easy way to hit a ball counts against the right way, far from the net
    corner: float  # how far towards a post it shoots
    centring: float  # how far in front of the net it aims, for each length that the ball is wide of it
    cut: float  # 1 meets the ball at an angle, as in billiards; more lines up first
    curve: float  # how early it lines up
    berth: float  # of a ball that it goes round
    orbit: float  # the radius of the turn that it slows down for
    braking: float  # and how that grows with distance
    drift: float  # how hard it steers against its sideways velocity
    turning: float  # wheels: share of the angle to its course that it turns in a reaction time
    straightening: float  # wheels: how much it slows down while it is off its course


class Sent:
    """What one bot was told at one step."""

    first: float  # a velocity's x, or the left wheel
    second: float
    order: Command


class Sight:
    """What the bots see, each in its side's frame. The arrays are flat, by `sighting`, so that loops use SIMD."""

    x: Annotated[list[Single], _SIGHTINGS]
    y: Annotated[list[Single], _SIGHTINGS]
    range: Annotated[list[Single], _SIGHTINGS]
    distance: Annotated[list[Short], _SIGHTINGS]
    direction: Annotated[list[Short], _SIGHTINGS]
    error: Annotated[list[float], _SIGHTINGS]  # this tick's noise in direction, radians


class Place:
    x: float
    y: float
    reach: float
    square: float  # of its distance from the ball; a holder is nearer than anyone
    off_x: float  # from the start of the lines that are being checked
    off_y: float
    clearance: float  # its squared distance from there, less its squared reach


class Position:
    x: float
    y: float


class Run:
    """Where a bot is heading."""

    x: float  # a vector of any length
    y: float
    speed: float
    slows_within: float  # a shorter vector asks for less speed
    from_x: float  # where it stood at its decision
    from_y: float


class Belief:
    """Where a bot takes everything to be, on the pitch. Without noise, all bots share one."""

    seed: Bits  # its noise has a stream of its own, so that a match is the same whichever cues are computed
    rng: Rng
    ball: Place
    bots: Annotated[list[Place], MOST_BOTS]
    nearest: Annotated[list[int], 2]  # to the ball, by side
    least: Annotated[list[float], 2]  # and its distance, squared
    back: Annotated[list[int], 2]


class Counts:
    """One side's, in a match."""

    goals: int
    passes: int
    completed: int
    shots: int
    tackles: int
    saves: int
    owned: int  # ticks
    won: int  # balls from the other side
    won_high: int  # of those, in the far half
    events: int  # of either side
    spread: float  # added up over the events
    threat: float  # where bots push: the ball's mean nearness to the other net, from 0 to 1


class Game:
    play: Play
    rng: Rng
    laws: Laws
    physique: Physique
    techniques: Annotated[list[Technique], 2]  # by side, so that two can be compared
    pitch: Pitch
    sight: Sight
    belief: Belief
    counts: Annotated[list[Counts], 2]
    owner: int  # the side that last took the ball, or NOBODY
    owned_since: int
    squares: Annotated[list[float], MOST_BOTS**2]  # of the distance between each two bots
    runs: Annotated[list[Run], MOST_BOTS]
    ahead: Annotated[list[Position], MOST_BOTS]  # where each bot will be after the coming step
    steps: int  # since the kick-off
    sent: Annotated[list[Sent], DELAY_STEPS * MOST_BOTS]  # a ring, by step and then by bot


@helper
def facing(side: int) -> float:
    """The factor between a side's frame and the pitch's."""
    return 1.0 - 2.0 * side


@helper
def reach_of(game: Game, bot: Bot) -> float:
    """How near it takes a free ball. Role 0 is the keeper."""
    own_end = bot.y + facing(bot.side) * game.pitch.half_length
    keeps = bot.role == 0 and bot.x * bot.x + own_end * own_end < game.laws.keeper_area**2
    return game.laws.keeper_reach if keeps else game.laws.reach


@helper
def reading_of(play: Play, bot: Bot) -> Sensed:
    return play.sides[unsigned(bot.side)].readings[unsigned(bot.role)]


@helper
def order_of(play: Play, bot: Bot) -> Command:
    return play.sides[unsigned(bot.side)].orders[unsigned(bot.role)]


@helper
def has_flag(reading: Sensed, bit: int) -> bool:
    return reading.truths & bit != 0


@helper
def sighting(bot: int, sense: int) -> int:
    return bot * OBSTACLE_COUNT + sense


@helper
def report(play: Play, kind: int, side: int, role: int) -> None:
    call = play.log.calls[play.log.count]
    call.kind, call.side, call.role = kind, side, role
    play.log.count += 1
