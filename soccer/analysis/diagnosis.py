"""The likeliest cause of a team's result against one opponent. The studio reads the same table of causes."""

import math
from collections import Counter
from typing import NamedTuple

import numpy as np

from soccer.contests.results import scores
from soccer.contests.series import count_pairings
from soccer.game.arena import Arena, match_seconds
from soccer.game.senses import BALL
from soccer.game.vocabulary import INTERCEPT, SHOOT
from soccer.jit import Array, match_seed
from soccer.matches.sampling import decisions
from soccer.teams.program import Entrant
from soccer.teams.rules.matcher import Rules
from soccer.workers.fixtures import goals_in
from soccer.workers.pool import Workers

MOST_GAMES = 1000
_SECONDS_AT_ONCE = 1000  # of matches whose decisions are held in memory


class Cause(NamedTuple):
    """It applies if each of the figures is at least, or at most, so much. A figure takes the place of `{its_name}`."""

    least: dict[str, float]
    most: dict[str, float]
    sentence: str


# The first that applies is given. Where bots push, numbers win scrums and every push at the net is a shot.
CAUSES = (
    Cause({"score": 60}, {}, "You are on top: you score {goals} a match and concede {conceded}."),
    Cause({}, {"chases": 0, "possession": 40}, "Nobody goes for the ball: no rule that says to ever fires."),
    Cause({}, {"shooter": -1}, "You never shoot: no rule says to."),
    Cause({"taker": 0}, {"shoots": 0}, "You never shoot: rule {taker} takes the ball first."),
    Cause({}, {"shoots": 0}, "You never shoot: rule {shooter} never fits a bot that has the ball."),
    Cause({"stuck": 30}, {}, "Your bots stand still with the ball: {stuck}% of that time, no rule fits."),
    Cause({"waiting": 30}, {}, "Your bots stand about: {waiting}% of the time, no rule fits."),
    Cause(
        {"chasing": 60, "bots": 3},
        {"score": 45, "pushing": 0},
        "Too many chase the ball: your bots do so {chasing}% of the time. Send the nearest, and give the others spots.",
    ),
    Cause({"let_in": 50, "conceded": 1}, {"score": 45}, "Your net is open: {let_in}% of their shots go in."),
    Cause(
        {"passes": 2}, {"completed": 50}, "Your passes are cut out: only {completed}% arrive. Pass to an open friend."
    ),
    Cause(
        {"shots": 2},
        {"converted": 12, "pushing": 0},
        "Your shots do not go in: only {converted}% score. Shoot from nearer, or when a shot is open.",
    ),
    Cause(
        {}, {"passes": 0, "score": 45, "pushing": 0}, "You never pass, so whoever has the ball must beat them alone."
    ),
    Cause({}, {"shots": 1.5}, "You rarely get to shoot: {shots} a match, to their {their_shots}."),
    Cause({}, {"possession": 40}, "They keep the ball: you have it only {possession}% of the time."),
    Cause({}, {"score": 45}, "They do more with the ball: you score {goals} a match and concede {conceded}."),
    Cause({}, {}, "It is even: you score {goals} a match and concede {conceded}."),
)


def diagnose(team: Rules, opponent: Entrant, arena: Arena, workers: Workers, games: int, seed: int) -> str:
    """From the games that `soccer play --physics fast` would play, up to MOST_GAMES."""
    found = measure(team, opponent, arena, workers, min(games, MOST_GAMES), seed)
    return next(
        cause.sentence.format_map({name: f"{value:g}" for name, value in found.items()})
        for cause in CAUSES
        if all(found[name] >= least for name, least in cause.least.items())
        and all(found[name] <= most for name, most in cause.most.items())
    )


def measure(team: Rules, opponent: Entrant, arena: Arena, workers: Workers, games: int, seed: int) -> dict[str, float]:
    """Shares are whole percentages, and means a match count to a tenth. A test holds web/diagnosis.js to these."""
    [[counts]] = count_pairings(workers, arena, [team, opponent], [(0, 1)], games, seed)
    own, theirs = ({name: counts[name][:, side].sum() for name in counts.dtype.names} for side in (0, 1))
    fired, held = _firings(team, opponent, arena, games, seed)
    shooting, chasing = ([n for n, rule in enumerate(team.rules) if rule.actions & flag] for flag in (SHOOT, INTERCEPT))
    takers = [index for index in range(max(shooting, default=0)) if held[index]]
    chases = sum(fired[index] - held[index] for index in chasing)
    means = {name: own[name] for name in ("goals", "shots", "passes")}
    means |= {"conceded": theirs["goals"], "their_shots": theirs["shots"]}
    shares = {
        "score": (scores(goals_in(counts)).sum(), games),
        "possession": (own["owned"], own["owned"] + theirs["owned"]),
        "completed": (own["completed"], own["passes"]),
        "converted": (own["goals"], max(own["shots"], own["goals"])),
        "let_in": (theirs["goals"], max(theirs["shots"], theirs["goals"])),
        "stuck": (held[-1], held.total()),
        "waiting": (fired[-1], fired.total()),
        "chasing": (chases, fired.total()),
    }
    return {
        **{name: math.floor(10 * total / games + 0.5) / 10 for name, total in means.items()},
        **{name: math.floor(100 * part / (whole or 1) + 0.5) for name, (part, whole) in shares.items()},
        "bots": arena.teams.size,
        "pushing": arena.pushing is not None,
        "chases": chases,
        "shoots": sum(held[index] for index in shooting),
        "shooter": min(shooting, default=-1),
        "taker": max(takers, key=held.__getitem__, default=-1),
    }


def _firings(team: Rules, opponent: Entrant, arena: Arena, games: int, seed: int) -> tuple[Counter[int], Counter[int]]:
    """Decisions by rule, with -1 for none: all of them, and those made with the ball."""
    fired, held, step = Counter[int](), Counter[int](), 2 * math.ceil(_SECONDS_AT_ONCE / match_seconds(arena) / 2)
    for first in range(0, games, step):
        part = ((team, opponent, match_seed(seed, game // 2)) for game in range(first, min(first + step, games)))
        readings, orders = decisions(arena, part)
        fired += _tally(orders["rule"])
        held += _tally(orders["rule"][readings["distance"][:, BALL] == 0])
    return fired, held


def _tally(rules: Array) -> Counter[int]:
    return Counter(dict(enumerate(np.bincount(rules + 1).tolist(), -1)))
