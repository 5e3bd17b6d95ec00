"""A run that is being watched: whom its champion should play, and how far it has come."""

import time
from contextlib import suppress
from pathlib import Path

import numpy as np

from soccer.contests.results import scores
from soccer.contests.series import play_against
from soccer.formats.errors import SoccerError
from soccer.game.arena import Arena
from soccer.matches.lanes import FAST
from soccer.runs.folder import RunFolder
from soccer.runs.history import Generation, read_history
from soccer.runs.time_left import seconds_left
from soccer.teams.built_in import default_opponents
from soccer.teams.kinds import load_team_file
from soccer.teams.program import Entrant
from soccer.teams.python.team import any_in_python
from soccer.teams.references import as_genome
from soccer.workers.pool import Workers

_HEATS = (16, 4), (64, 1)  # games against each opponent, and how many go on
_READING_SHARE = 0.02  # of the time: a night's history is slow to read, and the match stands still meanwhile


class FollowedRun:
    def __init__(self, path: Path) -> None:
        self._folder, self._next_read = RunFolder(path), 0.0
        self.rows: list[Generation] = []
        self.seconds_left: float | None = None
        self.refresh()

    def refresh(self) -> None:
        self.seconds_left = seconds_left(self._folder.path)
        if (began := time.monotonic()) >= self._next_read:
            with suppress(SoccerError):  # the run mends its history
                self.rows = read_history(self._folder.history)
            self._next_read = began + (time.monotonic() - began) / _READING_SHARE

    def worthy_opponent(self, champion: Entrant, arena: Arena) -> Entrant:
        """Of the run's own opponents and its playbook, the one that gives the champion the closest match."""
        field: list[Entrant] = [team for team in self._folder.stored_opponents() if not any_in_python([team])]
        field = field or list(default_opponents(arena))
        with suppress(SoccerError):  # a young run has none
            for number, (team, _) in enumerate(load_team_file(self._folder.playbook).members):
                if as_genome(team) != as_genome(champion):
                    field.append(team.model_copy(update={"name": f"playbook:{number}"}))
        with Workers(1, physics=FAST) as pool:
            for games, kept in _HEATS:
                [goals] = play_against(pool, arena, [as_genome(champion)], list(map(as_genome, field)), games, games)
                margins = np.abs((goals[..., 0] - goals[..., 1]).mean(axis=1))  # for when all are routs
                closest = np.lexsort((margins, np.abs(scores(goals).mean(axis=1) - 0.5)))
                field = [field[index] for index in closest[:kept]]
        return field[0]
