"""The table of senses. The matcher, rule files, mutation, sentences, nets, exports and replays all derive from it.

It is append-only: a stored net or replay names the senses that it has, so a new one strands nothing.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Annotated, NamedTuple, get_type_hints

from soccer.formats import limits


class Obstacle(NamedTuple):
    """Where something is: sensor units, and degrees clockwise from the way the team attacks."""

    distance: int
    direction: int


class Flag(NamedTuple):
    """A sense that is true or false."""

    if_true: str  # a clause that can follow "when"; "it" is the bot
    if_false: str
    weight: float  # how often evolution draws a condition on it
    holding: bool | None = None  # its value for a bot that holds the ball, if that settles it
    not_holding: bool | None = None  # and for one that does not


class Role(NamedTuple):
    weight: float


class Gauge(NamedTuple):
    """A sense that is a whole number. A condition on it is a range."""

    low: int
    high: int
    weight: float
    usual: tuple[int, int]  # where evolution draws the ends of ranges, and what a net sees as -1 and 1


class Sighting(NamedTuple):
    """A sense that is an `Obstacle`."""

    the: str  # its name in a sentence
    if_zero: str  # the clause for a distance of 0; "" if it never reads 0
    weights: tuple[float, float]  # of conditions on its distance and its direction
    half_near: float  # the distance that a net sees as neither near nor far
    colour: tuple[int, int, int]  # in the viewer
    range: str | None = None  # the key of an arena's [sensors] beyond which it reads 0
    noise: str = ""  # the prefix of its keys in an arena's [noise]


@dataclass(frozen=True, kw_only=True, slots=True)
class Reading:
    """All that one bot knows at one decision. The cues, which come last, may be left out for a team that reads none."""

    team_ball: Annotated[bool, Flag("we have possession", "we do not have possession", 3, holding=True)]
    ball_free: Annotated[bool, Flag("the ball is loose", "someone has the ball", 2, holding=False)]
    role: Annotated[int, Role(2)]
    opponent: Annotated[
        Obstacle, Sighting("the nearest opponent", "no opponent is in range", (2, 1), 15, (240, 130, 190), "range")
    ]
    friend: Annotated[
        Obstacle, Sighting("the nearest friend", "no friend is in range", (1.5, 1.2), 20, (110, 225, 190), "range")
    ]
    wall: Annotated[
        Obstacle, Sighting("the nearest wall", "no wall is in range", (0.4, 0.2), 10, (175, 175, 175), "wall_range")
    ]
    net: Annotated[Obstacle, Sighting("their net", "", (2, 0.4), 40, (240, 228, 66), noise="net_")]
    own_net: Annotated[Obstacle, Sighting("our net", "", (2, 0.4), 40, (170, 160, 250), noise="net_")]
    ball: Annotated[Obstacle, Sighting("the ball", "it has the ball", (4, 1.2), 20, (255, 255, 255))]
    nearest_to_ball: Annotated[
        bool | None, Flag("it is our nearest to the ball", "a friend is nearer the ball", 4, True)
    ] = None
    nearer_than_opponents: Annotated[
        bool | None, Flag("no opponent is nearer the ball", "an opponent is nearer the ball", 2, True)
    ] = None
    furthest_back: Annotated[bool | None, Flag("it is our last player", "a friend is further back", 1.5)] = None
    shot_open: Annotated[bool | None, Flag("a shot is open", "no shot is open", 3, not_holding=False)] = None
    pass_open: Annotated[bool | None, Flag("a pass is open", "no pass is open", 3)] = None
    kick_off: Annotated[bool | None, Flag("play has just kicked off", "play has not just kicked off", 0.5)] = None
    lead: Annotated[int | None, Gauge(-99, 99, 1, (-2, 2))] = None  # our goals less theirs
    time_left: Annotated[int | None, Gauge(0, limits.MATCH_SECONDS, 0.5, (0, 60))] = None  # seconds, rounded up
    ball_along: Annotated[int | None, Gauge(-50, 50, 2, (-40, 40))] = None  # from the centre, in % of the pitch
    ball_across: Annotated[int | None, Gauge(-50, 50, 1, (-35, 35))] = None
    shot_gap: Annotated[int | None, Gauge(0, 99, 1.5, (0, 12))] = None  # by which opponents miss its best shot
    shot_clock: Annotated[int | None, Gauge(0, 99, 1.5, (1, 12))] = None  # seconds until the ball changes sides
    their_line: Annotated[int | None, Gauge(0, 100, 1.5, (15, 65))] = None  # of their last but one, in % of the pitch
    opponents_back: Annotated[int | None, Gauge(0, limits.TEAM_SIZE, 1.5, (1, 5))] = (
        None  # nearer their net than the ball
    )


SENSES: dict[str, Flag | Role | Sighting | Gauge] = {
    name: hint.__metadata__[0] for name, hint in get_type_hints(Reading, include_extras=True).items()
}
BASIC_SENSES = tuple(SENSES)[:9]  # what a robot can sense without knowing where everyone is

FLAGS = {name: row for name, row in SENSES.items() if isinstance(row, Flag)}
SIGHTINGS = {name: row for name, row in SENSES.items() if isinstance(row, Sighting)}
GAUGES = {name: row for name, row in SENSES.items() if isinstance(row, Gauge)}
OBSTACLES = tuple(SIGHTINGS)
CUES = tuple(SENSES)[len(BASIC_SENSES) :]  # computed only for teams that read them
FLAG_COUNT, GAUGE_COUNT, OBSTACLE_COUNT = len(FLAGS), len(GAUGES), len(OBSTACLES)
RANGED = sum(1 << index for index, row in enumerate(SIGHTINGS.values()) if row.range)  # a bit for each obstacle


def flag_bit(name: str) -> int:
    """Where a flag stands in a compiled reading's `truths`. In a set of senses, the gauges' bits follow the flags'."""
    return 1 << [*FLAGS, *GAUGES].index(name)


def cue_bits(senses: Iterable[str]) -> int:
    return sum(map(flag_bit, set(senses).intersection(CUES)))


def sense_bits(senses: Collection[str], directions: bool = True) -> int:
    """What a team asks to have worked out: bits for the cues, then for the distances, then for the directions."""
    seen = sum(1 << index for index, name in enumerate(OBSTACLES) if name in senses)
    return cue_bits(senses) | seen << DISTANCE_BITS | seen * directions << DIRECTION_BITS


DISTANCE_BITS, DIRECTION_BITS = FLAG_COUNT + GAUGE_COUNT, FLAG_COUNT + GAUGE_COUNT + OBSTACLE_COUNT
ALL_CUES, ALL_SENSES, BASIC_BITS = cue_bits(CUES), sense_bits(SENSES), sense_bits(BASIC_SENSES)
TEAM_BALL_BIT, BALL_FREE_BIT = flag_bit("team_ball"), flag_bit("ball_free")
OPPONENT, FRIEND, WALL, NET, OWN_NET, BALL = range(6)
LEAD, TIME_LEFT, BALL_ALONG, BALL_ACROSS, SHOT_GAP, CLOCK, THEIR_LINE, OPPONENTS_BACK = range(GAUGE_COUNT)
