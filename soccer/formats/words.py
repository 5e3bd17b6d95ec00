"""Words for people: counts in the right number, and the known word that a mistaken one stands for."""

import difflib
from collections.abc import Iterable

# Everyday words for the game's own, which a likeness of spelling would miss or mistake.
_EVERYDAY = {
    "shoot": "kick strike score fire hit clear shot blast",
    "pass": "cross give throw assist",
    "carry": "dribble keep hold advance attack runwithball",
    "change_dir": "move moveto go goto run walk turn steer stand position defend guard mark cover block retreat",
    "intercept": "chase follow fetch get grab catch save seek hunt pursue press gotoball",
    "charge": "tackle steal ram barge bump push shove foul",
    "opponent": "enemy foe rival defender attacker",
    "friend": "teammate mate ally partner",
    "wall": "edge side border boundary sideline touchline",
    "net": "goal theirgoal theirnet enemygoal opponentgoal target",
    "own_net": "owngoal mygoal ourgoal mynet ournet home",
    "ball": "puck hasball haveball gotball withball holding",
    "north": "forward forwards ahead up",
    "team_ball": "possession ourball wehaveball attacking",
    "ball_free": "loose looseball freeball",
    "role": "player bot robot who",
    "nearest_to_ball": "closest nearest closesttoball",
    "nearer_than_opponents": "firsttoball closer nearer",
    "furthest_back": "lastman lastdefender deepest",
    "shot_open": "canshoot clearshot openshot opengoal",
    "pass_open": "canpass openpass freemate",
    "kick_off": "start restart",
    "lead": "score winning losing goaldifference",
    "time_left": "time clock seconds remaining",
    "ball_along": "bally",
    "ball_across": "ballx",
    "shot_gap": "gap",
    "distance": "range near far within",
    "direction": "angle bearing",
    "actions": "do then",
    "heading": "direction toward towards",
    "spot": "position place location",
    "power": "speed strength force",
    "note": "comment",
}


def counted(number: int, noun: str, plural: str = "") -> str:
    """As in "1 seed", "2,000 matches"."""
    return f"{number:,} {noun if number == 1 else plural or noun + ('es' if noun.endswith(('ch', 's')) else 's')}"


def time_span(seconds: float) -> str:
    """As in "48 seconds", "13 minutes", "8 hours"."""
    size, unit = (1, "second") if seconds < 120 else (60, "minute") if seconds < 3 * 3600 else (3600, "hour")
    return counted(max(1, round(seconds / size)), unit)


def likeliest(word: str, known: Iterable[str]) -> str | None:
    """The known word that means the same, or else one that is spelt much like it."""
    options, typed = list(known), word.lower()[:60]
    letters = "".join(filter(str.isalpha, typed))
    for meaning in (letters, letters.removesuffix("ball").removesuffix("the")):  # as in "chase the ball"
        for option in options:
            if meaning in _EVERYDAY.get(option, "").split():
                return option
    return next(iter(difflib.get_close_matches(typed, options, n=1)), None)
