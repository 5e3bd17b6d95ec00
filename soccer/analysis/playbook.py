"""Whether a run's playbook is a stronger result than its champion: which is harder for the run's own teams to beat."""

from dataclasses import dataclass

import numpy as np

from soccer.contests.results import Result, summarise
from soccer.contests.series import play_against
from soccer.game.arena import Arena
from soccer.search.league import LeagueState
from soccer.teams.program import Entrant
from soccer.workers.pool import Workers

_RIVALS = 3  # for each of the two
_WORTH = 0.05  # a smaller lead comes and goes with the seed


@dataclass(frozen=True)
class WorstCases:
    """Each one's result against the team that it finds hardest, in fresh games."""

    champion: Result
    playbook: Result

    @property
    def playbook_is_stronger(self) -> bool:
        return self.playbook.score > max(self.champion.interval[1], self.champion.score + _WORTH)

    @property
    def verdict(self) -> str:
        start = (
            "The playbook is the stronger result"
            if self.playbook_is_stronger
            else "The playbook is not clearly stronger"
        )
        scores = f"it scores {self.playbook.score:.2f}, and the champion {self.champion.score:.2f}"
        return f"{start}: against the hardest of the run's teams {scores} ({self.champion.games:,} fresh games each)."


def worst_cases(
    state: LeagueState, playbook: Entrant, arena: Arena, workers: Workers, games: int, seed: int
) -> WorstCases | None:
    """The table picks the rivals. None if the playbook has only the champion."""
    table = state.table()
    if [team for team, _ in state.playbook()] == [state.champion]:
        return None
    scores = table.scores[:, table.fixed :]
    rows = scores[table.teams.index(state.champion)], table.equilibrium() @ scores
    rivals = [
        table.teams[n] for n in sorted({int(n) for row in rows for n in np.argsort(row, kind="stable")[:_RIVALS]})
    ]
    played = play_against(workers, arena, [state.champion, playbook], rivals, games, seed)
    return WorstCases(*(min((summarise(goals, arena) for goals in own), key=lambda r: r.score) for own in played))
