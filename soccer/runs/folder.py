"""A run folder: what is in it, and how it changes without ever being broken."""

import errno
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import filelock
import tomli_w

from soccer.formats import documents, files
from soccer.formats.errors import SoccerError, warn
from soccer.formats.names import within
from soccer.game.arena import Arena, load_arena
from soccer.runs.checkpoint import Checkpoint, DamagedError, read_checkpoint
from soccer.runs.edits import archived
from soccer.runs.history import Generation, History, read_history
from soccer.runs.plan import CHECKPOINT_FILE, Plan, founders_of, load_config
from soccer.runs.settings import Settings
from soccer.teams.built_in import BUILT_IN, default_opponents
from soccer.teams.interface import Contestant
from soccer.teams.players import name_of
from soccer.teams.program import TeamFile
from soccer.teams.references import CHAMPION_FILE, PLAYBOOK_FILE, RUN_MARKS, entrant

_OBJECT = "object:"  # in `against`: a Python object, which cannot be stored
_OWN_FILES = {"run.lock", "arena.toml", "opponents", "founders.json.gz"}  # written before config.toml
_NO_LOCKS = errno.ENOLCK, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP
_KEPT_CHAMPIONS = 1000


@contextmanager
def exclusive(folder: Path) -> Iterator[None]:
    """Hold a folder's lock. The system frees it when the process ends, however it ends."""
    lock = filelock.FileLock(folder / "run.lock", timeout=0, fallback_to_soft=False)  # a soft lock outlives a kill
    with files.writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire()
        except filelock.Timeout:
            raise SoccerError(f"{folder}: another run is using this folder; stop it, or choose another --out") from None
        except OSError as error:
            if error.errno not in _NO_LOCKS:
                raise
            warn(f"{folder} is on a file system without locks, so nothing stops a second run from using it too.")
    try:
        yield
    finally:
        lock.release()


class RunFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.config, self.champion, self.history = path / "config.toml", path / CHAMPION_FILE, path / "history.csv"
        self.playbook = path / PLAYBOOK_FILE
        self._checkpoint, self._previous = path / CHECKPOINT_FILE, path / "checkpoint.previous.json.gz"
        self._champions, self.opponents = path / "champions", path / "opponents"

    @property
    def started(self) -> bool:
        return all(files.exists(self.path / name) for name in RUN_MARKS)

    @property
    def played(self) -> bool:
        """Whether it got through a generation. Until then it holds nothing worth keeping."""
        if not self.started or files.exists(self.champion) or files.exists(self._champions):
            return self.started
        checkpoint, _ = self._latest_checkpoint()
        return checkpoint is not None and checkpoint.generation > 0

    @property
    def evolved_at(self) -> float:
        """Only evolving writes the checkpoint. A report or an edit changes the folder's own time."""
        return (self._checkpoint if self._checkpoint.exists() else self.config).stat().st_mtime

    def require_started(self) -> None:
        if not self.started:
            raise SoccerError(f"{self.path}: this is not a run folder; give the --out of an earlier `soccer evolve`")

    def refuse_if_used(self) -> None:
        if self.played:
            raise SoccerError(f"{self.path}: it holds a run; add --resume to go on with it, or choose another --out")
        if self.started:
            return
        names = {entry.name for entry in self.path.iterdir() if not entry.name.startswith(".")}
        if names - _OWN_FILES or (names - {"run.lock"} and not (self.path / ".starting").exists()):
            raise SoccerError(f"{self.path}: the folder has other files in it; choose an empty or new one for --out")

    def create(self, plan: Plan) -> None:
        """config.toml comes last, so a folder that has one has the rest."""
        files.write(self.path / ".starting", "")
        with files.writing(self.path):  # an earlier start may have failed in its first generation
            for path in (self._checkpoint, self._previous, self.history, self.config):
                path.unlink(missing_ok=True)
            shutil.rmtree(self.opponents, ignore_errors=True)
        files.write(self.path / "arena.toml", documents.to_toml(plan.arena))
        if plan.founders:
            files.write(self.path / "founders.json.gz", Checkpoint.of_founders(plan.founders).to_bytes())
        copies = {
            "arena": "arena.toml",
            "against": tuple(self._copy(number, team) for number, team in enumerate(plan.opponents, 1)),
            "start_from": "founders.json.gz" if plan.founders else None,
        }
        files.write(self.config, tomli_w.dumps(plan.settings.model_copy(update=copies).in_use()))
        (self.path / ".starting").unlink()

    def _copy(self, number: int, team: Contestant) -> str:
        stem = f"opponents/{number}-{re.sub(r'[^A-Za-z0-9-]', '_', name_of(team))[:40]}"
        argument, copies = team.as_files(stem) or (_OBJECT + team.name, {})
        for name, content in copies.items():
            files.write(self.path / name, content)
        return argument

    def settings(self) -> Settings:
        self.require_started()
        return load_config(self.config).resolved()

    def arena(self) -> Arena:
        return load_arena(self.path / "arena.toml")

    def read_history(self) -> list[Generation]:
        """With any rows that the file would not take."""
        with suppress(DamagedError):
            if unwritten := read_checkpoint(self._checkpoint).unwritten:
                return History(self.history, unwritten[-1].generation, unwritten).rows(unwritten[-1].generation)
        return read_history(self.history)

    def stored_opponents(self) -> list[Contestant]:
        names = [name for name in self.settings().against or () if not name.startswith(_OBJECT)]
        return [entrant(within(self.path, name, BUILT_IN)) for name in names]

    def plan(self, asked: Plan) -> Plan:
        """The stored plan. `asked` has what cannot be stored: a fitness, and opponents that are Python objects."""
        settings, opponents, given = self.settings(), self.stored_opponents(), asked.opponents
        if settings.arena not in (None, "arena.toml"):
            raise SoccerError(f'{self.config}: arena: put back "arena.toml", and edit that file to change the arena')
        for index, name in enumerate(settings.against or ()):
            if name.startswith(_OBJECT):
                if "against" not in asked.given or len(given) <= index or _OBJECT + name_of(given[index]) != name:
                    raise SoccerError(f"{self.path}: this run plays a Python {name}; pass the same against= again")
                opponents.insert(index, given[index])
        if settings.fitness_function and asked.fitness is None:
            advice = f"resume it from Python with fitness={settings.fitness_function}"
            raise SoccerError(f"{self.path}: this run has a fitness of its own; {advice}")
        if asked.fitness is not None and not settings.fitness_function:
            raise SoccerError(f"{self.path}: this run has the standard fitness; start a new one with start_from")
        arena = self.arena()
        plan = Plan(settings, arena, tuple(opponents) or default_opponents(arena), self.founders())
        return plan.with_fitness(asked.fitness, self.config)

    def founders(self) -> tuple[TeamFile, ...]:
        name = self.settings().start_from
        return tuple(founders_of(within(self.path, name, BUILT_IN))) if name else ()

    def recover(self) -> Checkpoint | None:
        """The checkpoint to go on from, for the run that holds the lock."""
        checkpoint, faults = self._latest_checkpoint()
        if checkpoint and faults:
            warn(f"{faults[0]}; falling back to the checkpoint before it, of generation {checkpoint.generation}.")
            self._checkpoint.unlink(missing_ok=True)  # or it would later replace the good one
        return checkpoint

    def _latest_checkpoint(self) -> tuple[Checkpoint | None, list[str]]:
        """The newest whole one, or None for a run that never got as far as one, and the faults of newer ones."""
        faults: list[str] = []
        for path in (self._checkpoint, self._previous):
            try:
                return read_checkpoint(path), faults
            except DamagedError as error:
                faults.append(str(error))
        if any(path.exists() for path in (self._checkpoint, self._previous, self.champion)):
            raise SoccerError(f"{', and '.join(faults)}; start a new run with --from {self.champion}")
        return None, faults

    def save(self, checkpoint: Checkpoint) -> None:
        content = checkpoint.to_bytes()
        with files.writing(self._checkpoint):
            if self._checkpoint.exists():
                files.write(self._previous, self._checkpoint.read_bytes())
        files.write(self._checkpoint, content)

    def add_champion(self, champion: TeamFile, generation: int) -> None:
        """champion.json is a copy of the last of these. One that is there already is never written again."""
        if files.exists(path := archived(self.path, generation)):
            return
        files.write(path, documents.to_json(champion))
        past = self.past_champions()
        if len(past) > _KEPT_CHAMPIONS:  # drop the one nearest its neighbours, on a log scale
            born = list(past)
            past[born[min(range(1, len(born) - 1), key=lambda i: born[i + 1] / born[i - 1])]].unlink()

    def past_champions(self) -> dict[int, Path]:
        """By generation, oldest first."""
        return dict(sorted((int(path.stem), path) for path in self._champions.glob("*.json") if path.stem.isdecimal()))

    def rewind(self, generation: int) -> None:
        """Forget the champions after a generation: it will be played again, and come out the same."""
        for born, path in self.past_champions().items():
            if born > generation:
                path.unlink()
