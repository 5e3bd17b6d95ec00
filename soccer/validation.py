"""`soccer validate`: any file that soccer reads."""

from pathlib import Path

from soccer.base import files
from soccer.base.arena import Arena, built_in_arenas, side_sizes
from soccer.base.fields import Document
from soccer.controllers.program import Controller
from soccer.controllers.rules.logic import never_fires
from soccer.controllers.rules.schema import RuleSet
from soccer.matches.players import name_of
from soccer.matches.registry import KINDS, built_in_name, entrant
from soccer.matches.replay import is_zip, load_replay
from soccer.training.checkpoint import read_checkpoint
from soccer.training.folder import RunFolder
from soccer.training.history import read_history
from soccer.training.plan import CHECKPOINT_FILE, request_from
from soccer.training.settings import Settings
from soccer.training.sweep import Sweep, variants

MODELS: dict[str, type[Document]] = {**KINDS, "arena": Arena, "config": Settings, "sweep": Sweep}


def check(name: str) -> tuple[str, list[str]]:
    """What a file is, and any warnings. Raises SoccerError for a bad one."""
    path = Path(name)
    if not files.exists(path) and (built_in_name(name) or ".py:" in name):
        team = entrant(name)
        return _described(team, path) if isinstance(team, Controller) else (f"Python team '{name_of(team)}'", [])
    if not files.exists(path):
        path = built_in_arenas().get(name.strip().lower(), path)
    if files.exists(path) and path.is_dir():
        folder = RunFolder(path)
        folder.stored_opponents(), folder.arena(), read_history(folder.history), entrant(path)
        return f"a run of {read_checkpoint(path / CHECKPOINT_FILE).generation} generations", []
    if is_zip(path):
        return "a replay of {} v {}".format(*load_replay(path).names), []
    return _described(files.load(path, MODELS, "a file"), path)


def _described(document: Document, path: Path) -> tuple[str, list[str]]:
    if isinstance(document, Controller):
        files.warn_of_other_game(path, document.game_version)
        if not isinstance(document, RuleSet):
            return f"{document.kind} team '{document.name}'", []
        dead = never_fires(document.plain())
        warnings = [f"rules[{index}] can never fire: {why}" for index, why in dead.items()]
        return f"team '{document.name}', {len(document.rules)} rule{'s' * (len(document.rules) != 1)}", warnings
    if isinstance(document, Arena):
        return "arena '{}', {} v {}".format(document.name, *side_sizes(document)), []
    if isinstance(document, Sweep):
        return f"a sweep of {len(variants(document, path))} runs", []
    assert isinstance(document, Settings)
    request_from(document, path.parent, {})
    return "a config", []
