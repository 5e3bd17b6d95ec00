"""The numbers of a tick's random draws. Each purpose has a range of its own, beginning at its name."""

from itertools import accumulate

from soccer.game.arena import MOST_STEPS
from soccer.game.parameters import MOST_BOTS
from soccer.game.senses import OBSTACLE_COUNT

DROP_TRIES = 8
_SIZES = (
    9,
    2,
    2,
    2 * MOST_BOTS,
    DROP_TRIES,
    3,
    1,
    MOST_STEPS * MOST_BOTS,
    2 * OBSTACLE_COUNT * MOST_BOTS,
    2 * MOST_BOTS**2,
)
VARIATION, SIDE_SEEDS, WINGS, JITTER, DROP, KICK, TACKLE_LUCK, DEAD_HEAT, SENSOR_NOISE, MODEL_NOISE, DRAWS = accumulate(
    _SIZES, initial=0
)
