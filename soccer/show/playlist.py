"""What there is to watch: two teams whose files may change, or a replay."""

from collections.abc import Sequence
from pathlib import Path

from soccer.formats import files
from soccer.formats.errors import SoccerError
from soccer.game.arena import Arena
from soccer.jit import match_seed
from soccer.matches.lanes import PYMUNK, checked_physics
from soccer.matches.match import Match
from soccer.matches.replay import Replay, record
from soccer.matches.replay_file import load_replay, means_replay
from soccer.runs.folder import RunFolder
from soccer.show.followed_run import FollowedRun
from soccer.teams.arena_choice import choose_arena
from soccer.teams.built_in import built_in_name
from soccer.teams.program import Entrant
from soccer.teams.references import entrant, team_file

_FUTSAL_TEAMS = "builtin:futsal-champion", "builtin:diamond"  # with no team and no arena
_MISSING_TEAMS = "builtin:champion", "builtin:positional"


class FollowedTeam:
    """A team that is read again when its file changes. After a broken save the last good one plays on."""

    def __init__(self, name: str) -> None:
        self._name, self.error = name, ""
        self._path = Path(name.rpartition(":")[0]) if ".py:" in name else team_file(name)
        self.is_run = not built_in_name(name) and RunFolder(Path(name)).started
        self._stamp = self._read_stamp()
        self.awaited = awaited = self.is_run and self._stamp is None
        self.team: Entrant = entrant("builtin:idle" if awaited else name)
        if awaited:
            self.error = f"{name} has no champion yet; it gets one after its first generation"

    def _read_stamp(self) -> tuple[int, int, int] | None:
        if self._path is None or not files.exists(self._path):
            return None
        with files.reading(self._path):
            status = self._path.stat()
        return status.st_mtime_ns, status.st_size, status.st_ino

    def refresh(self) -> bool:
        """Whether there is a new team."""
        try:
            stamp = self._read_stamp()
            if stamp == self._stamp:
                return False
            self._stamp = stamp
            self.team, self.error, self.awaited = entrant(self._name), "", False
        except SoccerError as error:
            self.error = str(error)
        return not self.error


class Playlist:
    """From the arguments of `watch` and `video`: nothing, a replay, a run, one team or two."""

    def __init__(self, arguments: Sequence[str], arena: str | None, seed: int, physics: str = PYMUNK) -> None:
        if len(arguments) > 2:
            raise SoccerError(f"give two teams, a replay or a run folder, not {len(arguments)} arguments")
        self.seed, self.physics = seed, checked_physics(physics)
        self.replay: Replay | None = None
        self.teams: list[FollowedTeam] = []
        self.run: FollowedRun | None = None
        self._paired: tuple[Entrant, Entrant] | None = None  # a run's champion, and the opponent found for it
        if len(arguments) == 1 and means_replay(arguments[0]):
            if arena is not None:
                raise SoccerError("--arena does not apply to a replay, which has its own")
            self.replay = load_replay(Path(arguments[0]))
            self.arena: Arena = self.replay.arena
            return
        arguments = arguments or (_FUTSAL_TEAMS if arena is None else ())
        self.teams = [FollowedTeam(name) for name in (*arguments, *_MISSING_TEAMS[len(arguments) :])]
        self.arena = choose_arena(arena, arguments)
        runs = [name for name, followed in zip(arguments, self.teams, strict=False) if followed.is_run]
        if runs:
            self.run, self.teams = FollowedRun(Path(runs[0])), self.teams[: len(arguments)]

    def line_up(self) -> tuple[Entrant, Entrant]:
        """A run that is given alone finds each of its champions an opponent."""
        home = self.teams[0].team
        if self.run is None or len(self.teams) == 2:
            return home, self.teams[1].team
        if self._paired is None or self._paired[0] is not home:
            self._paired = home, self.run.worthy_opponent(home, self.arena)
        return self._paired

    def match(self, stage: Match, number: int) -> Replay:
        return record(stage, *self.line_up(), match_seed(self.seed, number))

    def first_match(self) -> Replay:
        for followed in self.teams:
            if followed.error:
                raise SoccerError(followed.error)
        return self.replay or self.match(Match(self.arena, self.physics), 0)
