"""Every mistake in a file. Loading stops at the first, so each is mended in a copy, which is then checked again."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from soccer.formats import documents, files, limits
from soccer.formats.errors import SoccerError
from soccer.formats.fields import Document, MisplacedError, Table, UnknownKeyError
from soccer.formats.names import squashed
from soccer.formats.syntax import Parsed, Place, decode

_Step = tuple[Any, Any, Place]  # a container, a key of it, and its place in the file

MOST_MISTAKES = 50
_STAND_INS = {"actions": [], "sensorrange": limits.DISTANCE}  # with these, the rest of a team can still be checked
_NOTHING_DEPENDS_ON = {"name", "note", "origin"}


def mistakes(path: Path, models: Mapping[str, type[Document]]) -> list[SoccerError]:
    """In the order of their lines. Empty for a sound file, and for one that cannot be read as any of `models`."""
    try:
        parsed = Parsed(decode(files.read_bytes(path), str(path)), str(path))
        if not isinstance(parsed.data, dict):
            return []
        model, data = documents.identified(parsed.data, str(path), models, "a file", parsed.fault, parsed.is_json)
    except SoccerError:
        return []
    found = sorted(_faults(model, _Draft(data)), key=lambda fault: parsed.line(fault[0]))
    more = [SoccerError(f"{path}: it may have more mistakes; mend these, and check it again")]
    return [parsed.fault(*fault) for fault in found] + more * (len(found) == MOST_MISTAKES)


def _faults(model: type[Document], draft: "_Draft") -> Iterator[tuple[Place, str]]:
    mended: list[Place] = []
    whole, told = True, 0  # checks across keys mean little once a key that they may read is gone
    for _ in range(4 * MOST_MISTAKES):
        try:
            model.model_validate(draft.data)
        except ValidationError as error:
            (place, message), cause = documents.first_fault(error), error.errors()[0].get("ctx", {}).get("error")
        else:
            return
        written = draft.as_written(place)
        follows = any(other[: len(written)] == written for other in mended)
        across_keys = isinstance(cause, MisplacedError) and not isinstance(cause, UnknownKeyError)
        if not follows and (whole or not across_keys):
            yield written, message
            told += 1
        if told == MOST_MISTAKES:
            return
        if isinstance(cause, UnknownKeyError):
            draft.rename(place, cause.meant)
        elif gone := draft.remove(place):
            mended.append(written)
            names = {squashed(str(step)) for step in gone}
            whole &= bool(names & {"rules", *_STAND_INS, *_NOTHING_DEPENDS_ON})
        else:
            return


class _Draft:
    """A file's data while it is mended, which remembers what each key and index was in the file."""

    def __init__(self, data: dict[str, Any]) -> None:
        self.data = data
        self._were: dict[Place, Any] = {}  # by a container's place in the file: its renamed keys, or its indices

    def _walk(self, place: Place) -> list[_Step]:
        """As far along `place` as the data goes."""
        steps: list[_Step] = []
        node: Any = self.data
        written: Place = ()
        for step in place:
            if isinstance(node, list) and isinstance(step, int) and step < len(node):
                key: Any = step
                was = self._were.setdefault(written, list(range(len(node))))[step]
            elif isinstance(node, dict) and _key(node, step) is not None:
                key = _key(node, step)
                was = self._were.setdefault(written, {}).get(key, key)
            else:
                break
            written = (*written, was)
            steps.append((node, key, written))
            node = node[key]
        return steps

    def as_written(self, place: Place) -> Place:
        steps = self._walk(place)
        return (*(steps[-1][2] if steps else ()), *place[len(steps) :])

    def rename(self, place: Place, meant: str | None) -> None:
        for table, key, written in self._walk(place)[-1:]:
            value = table.pop(key)
            if meant and _key(table, meant) is None:
                table[meant], self._were[written[:-1]][meant] = value, written[-1]

    def remove(self, place: Place) -> Place:
        """Take out the innermost key or table on the way to `place`, and say which that was."""
        for node, key, written in reversed(self._walk(place)):
            if isinstance(node, dict):
                stand_in = _STAND_INS.get(squashed(key))
                if stand_in is None or node[key] is stand_in:
                    del node[key]
                else:
                    node[key] = stand_in
                return written
            if isinstance(node[key], dict) or written[-2] == "rules":
                del node[key], self._were[written[:-1]][key]
                return written
        return ()


def _key(table: dict[str, Any], step: str | int) -> Any:
    """As the file spells it."""
    spelt = {squashed(str(step)), *_other_spellings(Table, step)}
    return step if step in table else next((key for key in table if squashed(key) in spelt), None)


def _other_spellings(base: type[Table], name: str | int) -> Iterator[str]:
    for model in base.__subclasses__():
        yield from (other for other, its_name in model.other_spellings.items() if its_name == name)
        yield from _other_spellings(model, name)
