"""The words for gauges and actions, as plain tables. Sentences and editors are built from them."""

from typing import NamedTuple


class Half(NamedTuple):
    """Clauses about a gauge's values on one side of 0. An amount takes the place of `{}`."""

    some: str
    by: str
    none: str
    at_most: str  # true at 0, and on the other side


class GaugeWords(NamedTuple):
    unit: str  # "goal", "bot", "s", or a length: in sensor "units", or in hundredths of the pitch's "length" or "width"
    zero: str
    above: Half
    below: Half | None = None


GAUGE_WORDS = {
    "lead": GaugeWords(
        "goal",
        "the score is level",
        Half("we are winning", "we are winning by {}", "we are not winning", "we are not winning by more than {}"),
        Half("we are losing", "we are losing by {}", "we are not losing", "we are not losing by more than {}"),
    ),
    "time_left": GaugeWords(
        "s", "time is up", Half("there is time left", "the match has {} left", "time is up", "it is the last {}")
    ),
    "ball_along": GaugeWords(
        "length",
        "the ball is on the halfway line",
        Half(
            "the ball is in their half",
            "the ball is {} into their half",
            "the ball is not in their half",
            "the ball is not more than {} into their half",
        ),
        Half(
            "the ball is in our half",
            "the ball is {} into our half",
            "the ball is not in our half",
            "the ball is not more than {} into our half",
        ),
    ),
    "ball_across": GaugeWords(
        "width",
        "the ball is midway between the wings",
        Half(
            "the ball is right of centre",
            "the ball is {} right of centre",
            "the ball is not right of centre",
            "the ball is not more than {} right of centre",
        ),
        Half(
            "the ball is left of centre",
            "the ball is {} left of centre",
            "the ball is not left of centre",
            "the ball is not more than {} left of centre",
        ),
    ),
    "shot_gap": GaugeWords(
        "units",
        "it has no clear shot",
        Half(
            "it has a clear shot",
            "its best shot has {} to spare",
            "it has no clear shot",
            "it has no shot with more than {} to spare",
        ),
    ),
    "shot_clock": GaugeWords(
        "s",
        "the shot clock has run out",
        Half(
            "the shot clock has not run out",
            "the shot clock has {} left",
            "the shot clock has run out",
            "the shot clock is down to {}",
        ),
    ),
    "their_line": GaugeWords(
        "length",
        "their back line is on their goal line",
        Half(
            "their back line is off their goal line",
            "their back line is {} out",
            "their back line is on their goal line",
            "their back line is not more than {} out",
        ),
    ),
    "opponents_back": GaugeWords(
        "bot",
        "no opponent is behind the ball",
        Half(
            "an opponent is behind the ball",
            "they have {} behind the ball",
            "no opponent is behind the ball",
            "they have not more than {} behind the ball",
        ),
    ),
}

AIM_WORDS = {"anywhere": "", "open": "at the most open part of the net"}
PASS_WORDS = {"nearest": "the nearest friend", "open": "the best open friend", "best": "an open friend"}
ACTION_WORDS = {
    "shoot": "shoot",
    "pass": "pass",
    "carry": "dribble",
    "change_dir": "move",
    "intercept": "go for the ball",
    "charge": "tackle",
}
