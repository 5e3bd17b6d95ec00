"""What was counted in a team's games against one opponent, in words. A test holds show/web/series.js to it."""

import numpy as np

from soccer.formats.words import counted
from soccer.game.arena import Arena
from soccer.game.events import GOAL, NOBODY, SHOT
from soccer.jit import match_seed
from soccer.matches.lanes import FAST
from soccer.matches.match import Match
from soccer.matches.sampling import tapes
from soccer.teams.program import Entrant

MOST_GAMES = 1000


def diagnose(team: Entrant, opponent: Entrant, arena: Arena, games: int, seed: int) -> str:
    """From the games that `soccer play --physics fast` would play, up to MOST_GAMES."""
    games, totals = min(games, MOST_GAMES), np.zeros((2, 3), int)
    line_ups = [((opponent, team) if n % 2 else (team, opponent), match_seed(seed, n // 2)) for n in range(games)]
    for game, tape in enumerate(tapes(Match(arena, FAST), line_ups)):
        log = tape["log"]
        events = log["events"][np.arange(log["events"].shape[1]) < log["count"][:, None]]
        for side in (0, 1):
            own = events[events["side"] == (game + side) % 2]
            goals = own[own["kind"] == GOAL]
            totals[side] += (own["kind"] == SHOT).sum(), len(goals), (goals["role"] == NOBODY).sum()
    ours, theirs = (
        f"{counted(shots, 'shot')} and got {counted(goals, 'goal')}"
        + (f" ({counted(gifts, 'own goal')} by {giver})" if gifts else "")
        for (shots, goals, gifts), giver in zip(totals.tolist(), ("them", "you"), strict=True)
    )
    return f"In {counted(games, 'game')} you took {ours}. They took {theirs}."
