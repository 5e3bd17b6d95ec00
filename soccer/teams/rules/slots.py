"""A rule's conditions stand in one row of slots, which follows from the table of senses."""

from soccer.formats import limits
from soccer.game.senses import BALL, FLAGS, GAUGES, OBSTACLE_COUNT, OBSTACLES, RANGED, SENSES, Sighting

SLOT_SENSES = (*list(FLAGS)[:2], "role", *OBSTACLES, *OBSTACLES, *list(FLAGS)[2:], *GAUGES)  # what each tests
SLOTS = len(SLOT_SENSES)
TEAM_BALL, BALL_FREE, ROLE, DISTANCES = range(4)
DIRECTIONS = DISTANCES + OBSTACLE_COUNT
BALL_DISTANCE = DISTANCES + BALL
FLAG_SLOTS = tuple(SLOT_SENSES.index(name) for name in FLAGS)
FIRST_GAUGE = SLOTS - len(GAUGES)
GAUGE_SLOTS = range(FIRST_GAUGE, SLOTS)
OBSTACLE_SLOTS = range(DISTANCES, DIRECTIONS + OBSTACLE_COUNT)
# For a bot without the ball and one with it: the flags that this settles, and their values.
SETTLED = [
    {SLOT_SENSES.index(name): value for name, row in FLAGS.items() if (value := getattr(row, case)) is not None}
    for case in ("not_holding", "holding")
]
WEIGHTS = [
    row.weights[slot >= DIRECTIONS] if isinstance(row := SENSES[name], Sighting) else row.weight
    for slot, name in enumerate(SLOT_SENSES)
]


def furthest(obstacle: int, sensor_range: int) -> int:
    return sensor_range if RANGED >> obstacle & 1 else limits.DISTANCE
