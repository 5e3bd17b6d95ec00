"""`soccer train`: a series of matches over which a team keeps what it learns."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from soccer.formats import documents, files
from soccer.formats.errors import SoccerError
from soccer.formats.fields import to_seconds
from soccer.formats.outputs import check_outputs, same_file
from soccer.formats.words import counted
from soccer.game.arena import side_sizes
from soccer.jit import derive_seed
from soccer.learning.teaching import teach
from soccer.matches.match import Match
from soccer.runs.evolve import DEFAULT_DURATION
from soccer.runs.stopwatch import Stopwatch
from soccer.teams.arena_choice import choose_arena
from soccer.teams.built_in import scripted_teams
from soccer.teams.choices import standard_choices
from soccer.teams.nets.adaptive import AdaptiveTeam
from soccer.teams.players import CompiledPlayer, name_of
from soccer.teams.program import Origin, Program, Seat
from soccer.teams.references import TeamLike, entrant, team_document
from soccer.teams.sources import input_files
from soccer.teams.table.team import TableTeam

Learner = TypeVar("Learner", AdaptiveTeam, TableTeam)
Show = Callable[[str, float], None]

_SAVE_SECONDS = 25
_RECENT = 200  # matches in the running score


@dataclass
class Training:
    """Making one finds bad input before any time is spent, and keeps earlier training from being overwritten."""

    arena_name: str | None
    seed: int
    out: Path
    duration: str | None
    games: int | None
    start: str | None = None
    against: Sequence[str] = ()
    teacher: str | None = None

    def __post_init__(self) -> None:
        teachers, out = [self.teacher] if self.teacher else [], self.out
        self.opponents = list(map(entrant, self.against))
        self.arena = choose_arena(self.arena_name, [*teachers, *filter(None, [self.start]), *self.against])
        self.seconds = (
            to_seconds(self.duration or DEFAULT_DURATION) if self.duration or self.games is None else math.inf
        )
        check_outputs({"--out": out}, input_files([*teachers, *self.against], self.arena_name))
        if files.exists(out) and not (self.start and same_file(Path(self.start), out)):
            raise SoccerError(f"{out}: the file exists; choose another --out, or go on with --from {out}")


class _LearningPlayer(CompiledPlayer):
    def start(self, view: object) -> None:
        """It keeps its memory from match to match."""


def train_adaptive(training: Training, show: Show) -> str:
    teacher, start, against = training.teacher, training.start, training.against
    if teacher is not None and start is not None:
        raise SoccerError("give --teacher for a new net, or --from for an old one, not both")
    if teacher is None and not against:
        raise SoccerError("give --teacher TEAM to copy, --against TEAM to learn in play, or both")
    told = []
    if teacher is None:
        team = _of_kind(AdaptiveTeam, start or "adaptive")
    else:
        lesson = teach(entrant(teacher), training.arena, training.seed, show)
        origin = Origin(
            seed=training.seed,
            settings={"teacher": name_of(entrant(teacher))},
        )
        team = AdaptiveTeam(name=training.out.stem, origin=origin, arena=training.arena, **lesson.net.fields())
        files.write(training.out, documents.to_json(team))
        told.append(f"It agrees with its teacher on {lesson.agreement:.1%} of {lesson.readings:,} unseen readings.")
    if against:
        told.append(_series(training, team, show))
    return " ".join([*told, f"Wrote {training.out}, for {training.arena.name}."])


def train_table(training: Training, show: Show) -> str:
    blank = TableTeam(team_size=max(side_sizes(training.arena)), choices=standard_choices())
    team = blank if training.start is None else _of_kind(TableTeam, training.start)
    return f"{_series(training, team, show)} Wrote {training.out}, for {training.arena.name}."


def _of_kind(kind: type[Learner], team: TeamLike) -> Learner:
    document, wanted = team_document(team, "train"), kind.model_fields["kind"].default
    if not isinstance(document, kind):
        raise SoccerError(f"train {wanted} does not apply to '{document.name}', a team of kind '{document.kind}'")
    return document


def _series(training: Training, team: Learner, show: Show) -> str:
    """The file is saved as it goes, and when it is stopped."""
    match, opponents = Match(training.arena), training.opponents or scripted_teams(training.arena)
    programs: list[Program] = [team.learner(Seat(training.arena, side)) for side in (0, 1)]
    pupil = _LearningPlayer(programs[0])
    rivals = [[match.player(opponent, 1 - side) for side in (0, 1)] for opponent in opponents]
    settings = {**((team.origin and team.origin.settings) or {}), "against": [name_of(o) for o in opponents]}
    origin = Origin(seed=training.seed, settings=settings)
    recent: deque[float] = deque(maxlen=_RECENT)
    played, last = 0, math.inf if training.games is None else training.games

    def save() -> None:
        update = {
            "name": training.out.stem,
            "origin": origin,
            "arena": training.arena,
            "matches": team.matches + played,
        }
        files.write(training.out, documents.to_json(team.having_learnt(pupil.memory).model_copy(update=update)))

    with Stopwatch() as watch, ExitStack() as ending:
        ending.callback(save)
        saved = 0.0
        while played < last and watch.seconds < training.seconds:
            number = team.matches + played
            side = number % 2
            pupil.use(programs[side])
            players = (pupil, rivals[number // 2 % len(rivals)][side])[:: 1 - 2 * side]
            goals = match.run(players, derive_seed("train", training.seed, number))
            recent.append(0.5 + 0.5 * (goals[side] > goals[1 - side]) - 0.5 * (goals[side] < goals[1 - side]))
            played += 1
            done = min(1.0, max(played / last, watch.seconds / training.seconds))
            show(f"match {number + 1:,}  recent score while exploring {sum(recent) / len(recent):.2f}", done)
            if watch.seconds > saved + _SAVE_SECONDS:
                save()
                saved = watch.seconds
    return f"It learned from {counted(played, 'match')}."
