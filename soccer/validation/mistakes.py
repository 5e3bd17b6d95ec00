"""Every mistake in a file. The loader stops at the first, so each is set aside in turn and the rest read again."""

from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError

from soccer.formats.documents import fault_of, subclasses
from soccer.formats.fields import MisplacedError, Table, UnknownKeyError, UnknownWordError
from soccer.formats.names import squashed

Place = tuple[str | int, ...]
MOST_MISTAKES = 50
_MOST_READINGS = 4 * MOST_MISTAKES  # setting one aside may take a few


def _plain(place: Place) -> Place:
    return tuple(squashed(step) if isinstance(step, str) else step for step in place)


def _spells(key: str, field: str | int) -> bool:
    others = (table.other_spellings.get(squashed(key)) for table in subclasses(Table))
    return squashed(key) == squashed(str(field)) or str(field) in others


class Proofreader:
    """Finds the mistakes in `data`, which it changes. `mended` is what is left without them, if that is valid."""

    def __init__(self, model: type[Table], data: dict[str, Any], whole: bool = True) -> None:
        """Unless the data is `whole`, values are not checked against each other."""
        self.mistakes: dict[tuple[Place, str], None] = {}  # an ordered set
        self.mended: Table | None = None
        self._data, self._whole = data, whole
        self._made_up: set[Place] = set()  # a fault at or within one of these is of our own making
        self._guessed: set[Place] = set()  # and one at these may be
        self._removed: dict[Place, Place] = {}  # as plain places, and as the loader names them
        self._spelt: dict[Place, str | int] = {}  # the file's word for each key that the loader calls otherwise
        for _ in range(_MOST_READINGS):
            try:
                self.mended = model.model_validate(data)
                return
            except ValidationError as error:
                faults = error.errors(include_url=False)[:_MOST_READINGS]
            if not [fault for fault in faults if self._set_aside(fault)] or len(self.mistakes) > MOST_MISTAKES:
                return

    def _set_aside(self, fault: Any) -> bool:
        """Note it, and say whether reading again could find more."""
        (place, message), cause = fault_of(fault), fault.get("ctx", {}).get("error")
        if self._follows(fault):
            return False
        steps = list(self._steps(place))
        for depth, (_, key) in enumerate(steps, 1):
            if _plain((key,)) != _plain(place[depth - 1 : depth]):
                self._spelt[_plain(place[:depth])] = key
        if isinstance(cause, UnknownKeyError) and len(steps) == len(place):
            self._note(place, message)
            self._rename(steps[-1][0], place, cause.meant)
            return True
        if isinstance(cause, MisplacedError):
            if not self._whole:
                return False
            for found in (cause, *(cause.rest or ())):
                self._note_conflict(tuple(fault["loc"]), found)
            if cause.rest is not None and not fault["loc"]:
                return False
        elif _plain(place) not in {*self._guessed, *self._removed}:
            self._note(place, message)
        if fault["type"] == "missing" and len(steps) == len(place) - 1:
            table = steps[-1][0][steps[-1][1]] if steps else self._data
            if isinstance(table, dict) and _plain(place) not in self._made_up:
                table[str(place[-1])] = []  # as a rule's actions, this lets the rest of the rule be checked
                self._made_up.add(_plain(place))
                return True
        if len(steps) == len(place) > 0:
            holder, key = steps[-1]
            if isinstance(cause, UnknownWordError) and isinstance(holder[key], list) and cause.word in holder[key]:
                holder[key] = [word for word in holder[key] if word != cause.word]
                return True
            if fault["type"] == "model_type" and isinstance(holder, list):
                holder[int(key)] = {}
                self._made_up.add(_plain(place))
                return True
        gone_already = len(steps) < len(place) - 1 and _plain(place[: len(steps) + 1]) in self._removed
        return not gone_already and self._remove(place, steps)

    def _steps(self, place: Place) -> Iterator[tuple[Any, str | int]]:
        """Each table or list on the way to `place`, with its own key for the next, as far as the data has them."""
        node: Any = self._data
        for step in place:
            if isinstance(node, dict):
                key = step if step in node else next((key for key in node if _spells(key, step)), None)
            else:
                key = step if isinstance(node, list) and isinstance(step, int) and step < len(node) else None
            if key is None:
                return
            yield node, key
            node = node[key]

    def _rename(self, table: dict[Any, Any], place: Place, meant: str | None) -> None:
        """What it holds is then checked too, but is not blamed for being of another kind than the guess wants."""
        value = table.pop(place[-1])
        if meant and squashed(meant) not in map(squashed, table):
            table[meant], guessed = value, _plain((*place[:-1], meant))
            self._spelt[guessed] = place[-1]
            if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
                self._guessed.add(guessed)

    def _remove(self, place: Place, steps: list[tuple[Any, str | int]]) -> bool:
        """The nearest key goes, and never an item of a list, so that the others keep their numbers."""
        for depth, (holder, key) in reversed(list(enumerate(steps, 1))):
            if isinstance(holder, dict):
                del holder[key]
                self._removed[_plain(place[:depth])] = place[:depth]
                return True
        return False

    def _follows(self, fault: Any) -> bool:
        """A list is called too short when its items are refused."""
        place = _plain(fault["loc"])
        return fault["type"] == "too_short" and any(_plain(at[: len(place)]) == place for at, _ in self.mistakes)

    def _note_conflict(self, table: Place, conflict: MisplacedError) -> None:
        """It was found with defaults in place of the table's mistaken values, and those may be its cause."""
        place, depth = (*table, *conflict.place), len(table)
        within = [gone[depth:] for plain, gone in self._removed.items() if plain[:depth] == _plain(table)]
        unread = [".".join(map(str, gone)) for gone in within if all(isinstance(step, str) for step in gone)]
        if not unread:
            self._note(place, str(conflict))
        elif len(list(self._steps(place))) == len(place) and not any(name in str(conflict) for name in unread):
            self._note(place, f"{conflict} (checked without {', '.join(unread)})")

    def _note(self, place: Place, message: str) -> None:
        starts = [_plain(place[: depth + 1]) for depth in range(len(place))]
        if self._made_up.isdisjoint(starts):
            self.mistakes[tuple(map(self._spelt.get, starts, place)), message] = None
