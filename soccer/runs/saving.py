"""Keeping a run's folder in step with its state."""

import functools
import os
import statistics
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path

from soccer.formats import documents, files
from soccer.formats.errors import SoccerError, warn
from soccer.runs.benchmark import trend
from soccer.runs.checkpoint import Checkpoint
from soccer.runs.edits import Published, archived, unedited_champion
from soccer.runs.folder import RunFolder
from soccer.runs.history import Generation, History
from soccer.runs.plan import Plan
from soccer.search.method import State
from soccer.search.population import Population
from soccer.search.registry import METHODS
from soccer.teams.kinds import load_team_file
from soccer.teams.playbook import Playbook, playbook
from soccer.teams.program import Origin, TeamFile

_EVOLVED = "evolved-"  # begins the name of a champion, unless it came from a team with a name of its own
_MEMBER = "member"  # the name of every team in a checkpoint


def _genome(plan: Plan, team: TeamFile) -> object:
    genome = plan.representation.from_file(team)
    if genome is None:
        raise SoccerError(
            f"the {team.kind} team '{team.name}' cannot start a run, or go on in one, with brain "
            f"'{plan.settings.brain}'; choose the --brain (and for a net, the hidden layers) that it has, "
            "and senses = 'full' for its cues"
        )
    return genome


def first_state(plan: Plan) -> State:
    if getattr(plan.settings, "tune", False) and not (plan.founders and plan.settings.method == "league"):
        raise SoccerError("--tune changes the numbers of a team: name it with --from, and keep the method 'league'")
    founders = Population([_genome(plan, team) for team in plan.founders])
    return METHODS[plan.settings.method].state_type(population=founders)


class Saver(AbstractContextManager["Saver"]):
    """Loads a run's state, and saves it when its `with` block ends, however that ends."""

    def __init__(self, plan: Plan, folder: RunFolder) -> None:
        self._plan, self._folder, self.state = plan, folder, first_state(plan)
        self.path, self._place, self._troubled = folder.path, folder.path.stat(), set[Path]()
        self.changed = self.outdated = False  # since the checkpoint: any setting; the matches behind its results
        if checkpoint := folder.recover():
            self.state = checkpoint.state(type(self.state), functools.partial(_genome, plan), str(folder.path))
            self._note_changes(checkpoint)
        self._history = History(folder.history, self.state.generation, checkpoint.unwritten if checkpoint else ())
        self._saved, self._published = checkpoint and self.state, unedited_champion(folder.path)
        self._champion_file = Published(folder.champion, self._published is not None)
        self._playbook: object = self.state.playbook() if checkpoint and self._has_playbook() else None
        self._playbook_file = Published(folder.playbook, self._playbook is not None)
        self.save()
        self._match_files()

    def __exit__(self, failure: object, *_: object) -> None:
        self._require_folder()
        with suppress(SoccerError) if failure else nullcontext():  # on a full disk, the checkpoint before stands
            self.save()
            self._match_files()

    def advance(self, state: State, measure: Callable[[State], float | None]) -> Generation:
        """`measure` gives a new champion's score on the benchmark. It is kept in the history, which no search sees."""
        rows: list[Generation] = []
        with suppress(SoccerError):  # writing it will warn
            rows = self._history.rows(self.state.generation)
        is_known = rows and rows[-1].benchmark is not None and state.champion_generation < state.generation
        benchmark = rows[-1].benchmark if is_known else measure(state)
        row = Generation(
            generation=state.generation,
            matches=state.matches,
            seconds=round(state.seconds, 1),
            best=round(state.fitness[0], 4),
            mean=round(statistics.fmean(state.fitness), 4),
            champion_score=round(float(state.champion_score), 4),
            champion_generation=state.champion_generation,
            benchmark=benchmark,
            trend=trend(rows, None if self._plan.settings.own_fitness else benchmark, state.matches),
        )
        self._require_folder()
        if state.champion_generation == state.generation:
            self._folder.add_champion(self.champion(state), state.generation)
        self._history.add(row)
        self.state = state
        self._publish()
        return row

    def champion(self, state: State) -> TeamFile:
        plan, born = self._plan, state.champion_generation
        origin = Origin(seed=plan.settings.seed, generation=born, settings=plan.described())
        is_named = plan.founders and (len(plan.founders) == 1 or plan.founders[0].name != _MEMBER)
        given = plan.founders[0].name if is_named else _EVOLVED
        name = f"{_EVOLVED}{plan.settings.seed}-{born}" if given.startswith(_EVOLVED) else given
        team = plan.representation.to_file(state.champion, name, origin)
        return team.model_copy(update={"arena": plan.arena})

    def _playbook_team(self) -> Playbook:
        teams, origin = self.state.playbook(), Origin(seed=self._plan.settings.seed)
        members = [self._plan.representation.to_file(t, f"{_MEMBER}-{n}", origin) for n, (t, _) in enumerate(teams)]
        return playbook(members, [weight for _, weight in teams], self._plan.arena)

    def _has_playbook(self) -> bool:
        """Whether playbook.json is the state's, as the run wrote it."""
        try:
            found = load_team_file(self._folder.playbook)
            if not isinstance(found, Playbook) or found.name != "playbook":
                return False
            genomes = [_genome(self._plan, team) for team in found.teams]
        except SoccerError:
            return False
        return list(zip(genomes, found.weights or (), strict=False)) == self.state.playbook()

    def save(self) -> None:
        if self._saved is not self.state:
            checkpoint = Checkpoint.of(
                self.state,
                lambda genome: self._plan.representation.to_file(genome, _MEMBER, None),
                provenance=self._plan.provenance(),
                unwritten=self._history.unwritten(self.state.generation),
            )
            self._folder.save(checkpoint)
            self._saved = self.state

    def _note_changes(self, checkpoint: Checkpoint) -> None:
        before, now = checkpoint.provenance, self._plan.provenance()
        changes = {name: f"{name} ({was} -> {now[name]})" for name, was in before.items() if now.get(name, was) != was}
        self.changed, self.outdated = bool(changes), bool(changes.keys() & self._plan.conditions().keys())
        if changes:
            then = " Its next generation plays its results again." if self.outdated else ""
            warn(f"{self.path} goes on with what has changed since it last ran: {', '.join(changes.values())}.{then}")

    def _require_folder(self) -> None:
        """Writing on would leave half a run at the old path."""
        path = self._folder.path
        if not (files.exists(path) and os.path.samestat(path.stat(), self._place)):
            message = "the folder was moved or deleted during the run; go on with --resume and its new path as --out"
            raise SoccerError(f"{path}: {message}") from None

    def _publish(self) -> None:
        """Bring the files that people open up to date. One that is held open or damaged is tried again next time."""
        with self._unless_troubled(self._folder.champion):
            if self.state.champion is not None and self._published != self.state.champion_generation:
                path = archived(self.path, self.state.champion_generation)
                self._champion_file.write(files.read_bytes(path))
                self._published = self.state.champion_generation
        with self._unless_troubled(self._folder.playbook):
            if self.state.champion is not None and (teams := self.state.playbook()) != self._playbook:
                self._playbook_file.write(documents.to_json(self._playbook_team()).encode())
                self._playbook = teams
        with self._unless_troubled(self._folder.history):
            self._history.write(self.state.generation)

    @contextmanager
    def _unless_troubled(self, path: Path) -> Iterator[None]:
        try:
            yield
            self._troubled.discard(path)
        except SoccerError as error:
            if path not in self._troubled:
                warn(f"{error}. The run goes on, and will try again.")
            self._troubled.add(path)

    def _match_files(self) -> None:
        """Make the history and the champions agree with the state."""
        self._folder.rewind(self.state.generation)
        if self.state.champion is not None:
            self._folder.add_champion(self.champion(self.state), self.state.champion_generation)
        self._publish()
