"""Whether a run's playbook is a stronger result than its champion: which is harder for the run's own teams to beat."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from soccer.analysis.duels import Duels, doubt
from soccer.contests.results import Result, summarise
from soccer.contests.series import play_against
from soccer.search.league import LeagueState
from soccer.teams.program import Entrant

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


def worst_cases(state: LeagueState, playbook: Entrant, duels: Duels) -> WorstCases | None:
    """The table picks the rivals. None if the playbook has only the champion."""
    table = state.table()
    if [team for team, _ in state.playbook()] == [state.champion]:
        return None
    scores = table.scores[:, table.fixed :]
    rows = scores[table.teams.index(state.champion)], table.equilibrium() @ scores
    rivals = [
        table.teams[n] for n in sorted({int(n) for row in rows for n in np.argsort(row, kind="stable")[:_RIVALS]})
    ]

    def hardest(look: Duels, team: Entrant, among: Sequence[Entrant]) -> tuple[Result, list[Entrant]]:
        """Its worst result, and the rivals that may be the hardest."""
        played = play_against(look.workers, look.arena, [team], among, look.games, look.seed)[0]
        results = [summarise(goals, look.arena) for goals in played]
        worst = min(results, key=lambda result: result.score)
        return worst, [rival for rival, r in zip(among, results, strict=True) if r.score <= worst.score + doubt(r)]

    teams = state.champion, playbook
    (alone, mixed), suspects = zip(*(hardest(duels, team, rivals) for team in teams), strict=True)
    if abs(mixed.score - alone.score - _WORTH) < math.hypot(doubt(alone), doubt(mixed)):
        alone, mixed = (hardest(duels.closer_look, *look)[0] for look in zip(teams, suspects, strict=True))
    return WorstCases(alone, mixed)
