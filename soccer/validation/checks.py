"""The check of any file that soccer reads or writes, and the schema of each kind."""

import io
import json
import re
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, ClassVar, Literal

from soccer.classroom.entries import Entry, entries_in, is_class, named_entry, python_file, renamed
from soccer.classroom.standings import STANDINGS_COLUMNS
from soccer.classroom.supervised import Fault
from soccer.classroom.supervisor import Supervisor
from soccer.classroom.venue import arena_of
from soccer.formats import documents, files
from soccer.formats.errors import SoccerError, suggestion
from soccer.formats.fields import Count, Document, Table, keyword, to_whole
from soccer.formats.schemas import in_any_spelling, json_schema
from soccer.formats.spreadsheets import Readers, figure, read_rows
from soccer.formats.syntax import decode
from soccer.formats.words import counted
from soccer.game.arena import Arena, arena_file, side_sizes
from soccer.game.events import SIDES
from soccer.game.vocabulary import AIMS, PASS_TO, SPOT_BOUNDS, TOWARD
from soccer.matches.replay_file import is_zip, load_replay
from soccer.matches.traces import PAIRS_COLUMNS, TRACE_FORMAT
from soccer.matches.tracking import TRACKING_COLUMNS
from soccer.runs import history
from soccer.runs.checkpoint import read_checkpoint
from soccer.runs.folder import RunFolder
from soccer.runs.plan import CHECKPOINT_FILE, plan_from
from soccer.runs.settings import BUDGET, Settings
from soccer.runs.sweep import MOST_RUNS, Sweep, common_opponents, variants
from soccer.teams.arena_choice import carried_arena
from soccer.teams.built_in import built_in_name, built_in_team
from soccer.teams.kinds import KINDS
from soccer.teams.program import TeamFile
from soccer.teams.python.team import without_running
from soccer.teams.references import entrant, team_document
from soccer.validation.proofreading import absent_roles, every_mistake, idle_rules
from soccer.workers.fixtures import series

MODELS: dict[str, type[Document]] = {**KINDS, "arena": Arena, "config": Settings, "sweep": Sweep}

_LOG_BYTES = 10**9  # traces and CSV files grow with the number of games
_TRIAL_OPPONENTS = "chaser", "idle", "positional", "passer"  # against idle a team scores; against the rest, concedes
_TRIAL_SECONDS = 3  # after which a slow team meets no further opponent


def _optional(cell: str) -> object:
    return cell and figure(cell)


_RESULTS = "seed", "generation", "matches", "score", "low", "high"
_PAIRS: Readers = {
    **dict.fromkeys(PAIRS_COLUMNS, to_whole),
    **dict.fromkeys(("power", "rule", *SPOT_BOUNDS), _optional),
    "side": keyword(SIDES),
    "toward": keyword(("", *TOWARD)),
    "pass_to": keyword(PASS_TO),
    "aim": keyword(AIMS),
}
# The columns that mark each kind, its summary and its cells.
_SHEETS: list[tuple[Iterable[str], Callable[[int], str], Readers]] = [
    (history.REQUIRED, lambda rows: f"a history of {counted(rows, 'generation')}", history.READERS),
    (PAIRS_COLUMNS[: PAIRS_COLUMNS.index("rule")], lambda rows: counted(rows, "pair"), _PAIRS),
    (_RESULTS, lambda rows: f"{counted(rows, 'result')} of a sweep", dict.fromkeys(_RESULTS, figure)),
    (
        TRACKING_COLUMNS,
        lambda rows: f"{counted(rows, 'row')} of tracking",
        dict.fromkeys(TRACKING_COLUMNS[5:9], figure),
    ),
    (
        STANDINGS_COLUMNS,
        lambda rows: f"the standings of {counted(rows, 'entry', 'entries')}",
        dict.fromkeys(STANDINGS_COLUMNS[2:-2], _optional),
    ),
]


class _Snapshot(Table):
    score: tuple[Count, Count]
    ball: tuple[float, float]
    holder: tuple[str, Count] | None
    home: list[tuple[float, float]]
    away: list[tuple[float, float]]


class _TraceLine(Document):
    newest_format: ClassVar[int] = TRACE_FORMAT

    kind: Literal["trace"] = "trace"
    game: Count
    tick: Count
    time: float
    event: str
    salience: Count
    team: str | None
    side: Literal["home", "away"] | None
    role: Count | None
    snapshot: _Snapshot


def schema_of(kind: str) -> dict[str, Any]:
    """The JSON Schema of a kind of file."""
    model = MODELS.get({"team": "rules"}.get(kind.lower(), kind.lower()))
    if model is None:
        raise SoccerError(f"no kind of file is called '{kind}'; {suggestion(kind, MODELS)}")
    schema = json_schema(model)
    if model is Sweep:  # its tables are checked only once `variants` has combined them
        own, config = schema["properties"], json_schema(Settings)["properties"]
        shared = {name: value for name, value in config.items() if name not in {"seed", *BUDGET}}
        varied = {name: {"type": "array", "minItems": 1, "items": value} for name, value in shared.items()}
        for key, properties in (("settings", shared), ("vary", varied)):
            own[key] = in_any_spelling({"type": "object", "properties": properties}, Settings)
        own["seeds"] = {"anyOf": [own["seeds"], {"type": "integer", "minimum": 1, "maximum": MOST_RUNS}]}
        in_any_spelling(schema, Sweep)
    return schema


def findings(name: str, supervisor: Supervisor, arena: Arena | None = None) -> Iterator[str | SoccerError]:
    """Lines to print and errors, for a file or for each entry of a folder. Without `arena`, teams bring their own."""
    try:
        if is_class(name):
            with tempfile.TemporaryDirectory(prefix="soccer-", ignore_cleanup_errors=True) as scratch:
                yield from _class_findings(name, Path(scratch), supervisor, arena)
        elif python_file(name):
            yield from _entry_findings(supervisor.imported(named_entry(name)), supervisor, arena)
        else:
            yield from _lines(name, *check(name, arena))
    except SoccerError as error:
        yield from every_mistake(name, MODELS, arena) or [error]


def _lines(name: str, summary: str, warnings: list[str]) -> list[str]:
    return [f"{name}: ok, {summary}", *(f"{name}: warning: {warning}" for warning in warnings)]


def _class_findings(
    name: str, scratch: Path, supervisor: Supervisor, arena: Arena | None
) -> Iterator[str | SoccerError]:
    """On the arena of its tournament. If the entries agree on none, each is still checked, on its own."""
    entries, skipped = entries_in(Path(name), scratch)
    yield from (f"{item.file}: skipped, {item.reason}" for item in skipped)
    if not entries:
        raise SoccerError(f"{name}: this is not a run, and holds no team; add a .json or .py file")
    entries = [supervisor.imported(renamed(entry, entry.name)) for entry in entries]
    try:
        arena = arena_of(entries, arena)
        yield "{}: checking on {}, {} v {}".format(name, arena.name, *side_sizes(arena))
    except SoccerError as error:
        yield SoccerError(f"{name}: {error}")
    for entry in entries:
        yield from _entry_findings(entry, supervisor, arena)


def _entry_findings(entry: Entry, supervisor: Supervisor, arena: Arena | None) -> Sequence[str | SoccerError]:
    supervisor.arena = arena_of([entry], arena)
    entry = supervisor.fitted(entry)
    if isinstance(entry.team, TeamFile):
        return _lines(entry.file, *_team_described(entry.team, supervisor.arena))
    if entry.team is None:
        one_file = entry.file.lower().endswith(".json")
        return (one_file and every_mistake(entry.file, KINDS, arena)) or [SoccerError(entry.fault)]
    began, played = time.monotonic(), 0
    for opponent in _TRIAL_OPPONENTS:
        for outcome in supervisor.play((entry.team, built_in_team(opponent)), series(0, 1, 0, (played, played + 1))):
            if isinstance(outcome, Fault):
                return [SoccerError(f"{entry.file}: against {opponent}, {outcome.reason}")]
            played += 1
        if time.monotonic() > began + _TRIAL_SECONDS:
            break
    return _lines(entry.file, f"Python team '{entry.name}', played {counted(played, 'match')}", [])


@without_running()
def check(name: str, arena: Arena | None = None) -> tuple[str, list[str]]:
    """What a file is, and any warnings. Raises SoccerError for a bad one. It runs no code that the file names."""
    if built_in_name(name) or (".json:" in name and not files.exists(Path(name))):
        return _team_described(team_document(name, "validate"), arena or carried_arena(name))
    path = arena_file(name)
    if files.exists(path) and path.is_dir():
        folder = RunFolder(path)
        folder.stored_opponents(), folder.arena(), history.read_history(folder.history), entrant(path)
        return f"a run of {counted(read_checkpoint(path / CHECKPOINT_FILE).generation, 'generation')}", []
    if is_zip(path):
        return "a replay of {} v {}".format(*load_replay(path).names), []
    if (suffix := path.suffix.lower()) == ".gz":
        checkpoint = read_checkpoint(path)
        members = checkpoint.teams(name)
        return f"a checkpoint of {counted(len(members), 'team')} at generation {checkpoint.generation}", []
    if suffix not in (".jsonl", ".ndjson", ".csv", ".tsv"):
        return _described(documents.load(path, MODELS, "a file"), path, arena)
    text = decode(files.read_bytes(path, _LOG_BYTES), str(path))
    if suffix in (".jsonl", ".ndjson"):
        return f"a trace of {counted(sum(1 for _ in _trace_lines(text, path)), 'event')}", []
    header = set(re.findall(r"\w+", text[:10_000].partition("\n")[0]))
    for marks, summary, readers in _SHEETS:
        if header >= set(marks):
            rows = read_rows(text, {name: read for name, read in readers.items() if name in header}, path)
            return summary(sum(1 for _ in rows)), []
    raise SoccerError(f"{path}, line 1: not the header of a history, pairs, tracking, results or standings; restore it")


def _trace_lines(text: str, path: Path) -> Iterator[_TraceLine]:
    for number, line in enumerate(io.StringIO(text), 1):
        if not line.strip():
            continue
        try:
            data = json.loads(line)
        except (ValueError, RecursionError):
            raise SoccerError(f"{path}, line {number}: not a whole line of JSON; mend or remove it") from None
        documents.refuse_newer_format(data, _TraceLine, f"{path}, line {number}")
        yield documents.validated(_TraceLine, data, f"{path}, line {number}")


def _team_described(team: TeamFile, arena: Arena | None) -> tuple[str, list[str]]:
    warnings = [*absent_roles(team, arena), *idle_rules(team)]
    if not team.rule_set:
        return f"{team.kind} team '{team.name}'", warnings
    return f"team '{team.name}', {counted(len(team.rule_set.rules), 'rule')}", warnings


def _described(document: Document, path: Path, arena: Arena | None) -> tuple[str, list[str]]:
    if isinstance(document, TeamFile):
        brought = carried_arena(path) if document.arena and files.exists(path) else None
        return _team_described(document, arena or brought)
    if isinstance(document, Arena):
        return "arena '{}', {} v {}".format(document.name, *side_sizes(document)), []
    if isinstance(document, Sweep):
        common_opponents(document, path, runs := variants(document, path))
        return f"a sweep of {counted(len(runs), 'run')}", []
    assert isinstance(document, Settings)
    plan_from(document, path.parent, {})
    return "a config", []
