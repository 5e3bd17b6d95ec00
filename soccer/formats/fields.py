"""Pydantic building blocks that take values as people type them, and refuse what is ambiguous."""

import functools
import math
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from numbers import Integral
from typing import Annotated, Any, ClassVar, Literal

import pytimeparse2
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, WithJsonSchema, field_validator, model_validator

from soccer.formats import limits
from soccer.formats.errors import SoccerError, quoted, suggestion
from soccer.formats.names import squashed
from soccer.formats.upgrades import upgraded
from soccer.formats.words import likeliest

_NUMBER = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?")
_GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}\.[0-9]{3}")  # much of the world writes a thousand as 1.000
_WITH_COMMA = re.compile(r"[+-]?[0-9.]+(,[0-9.]+)+")
COMMA_ADVICE = "a number cannot hold a comma; write decimals with a point (0.05) and thousands without a mark (1000)"
SCHEMA_KEY = "$schema"  # tells an editor where the file's JSON Schema is


class MisplacedError(ValueError):
    """A fault found while checking a whole table, with the keys that lead to it from there."""

    def __init__(self, message: str, *place: str | int) -> None:
        super().__init__(message)
        self.place = place
        self.rest: Iterator[MisplacedError] | None = None  # the table's other faults, where it can list them


def refuse(faults: Iterator[MisplacedError]) -> None:
    """Raise the first, if there is one. The rest are looked for only if someone asks."""
    for first in faults:
        first.rest = faults
        raise first


class UnknownWordError(ValueError):
    def __init__(self, word: object, known: Iterable[str]) -> None:
        super().__init__(f"{quoted(word)} is not known here; {suggestion(quoted(word)[1:-1], known)}")
        self.word = word


class UnknownKeyError(MisplacedError):
    def __init__(self, key: str, known: Collection[str]) -> None:
        super().__init__(f"unknown key; {suggestion(str(key), known)}", key)
        self.meant = likeliest(str(key), known)


def native(value: Any) -> Any:
    """A NumPy number, bool or array as Python's own."""
    return value.tolist() if hasattr(value, "tolist") else value


class _Grouped(float):
    """A number that a file spelt like 1.000, without quotes."""


def parse_float(text: str) -> float:
    return _Grouped(text) if _GROUPED.fullmatch(text) else float(text)


def _ambiguous(text: str) -> ValueError:
    readings = f"{float(text):g} or {text.replace('.', '')}"
    return ValueError(f"{text} is ambiguous, since a point can mark decimals or thousands; write {readings}, unquoted")


def to_number(value: Any) -> int | float:
    value = native(value)
    if isinstance(value, str):
        text = value.strip().replace("\N{MINUS SIGN}", "-")
        if _GROUPED.fullmatch(text):
            raise _ambiguous(text)
        if _WITH_COMMA.fullmatch(text):
            raise ValueError(f"{quoted(value)}: {COMMA_ADVICE}")
        if _NUMBER.fullmatch(text):
            value = int(text) if text.lstrip("+-").isdigit() and len(text) < 30 else float(text)
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise ValueError(f"expected a number, not {quoted(value)}")
    if abs(value) > 1e30 or math.isnan(value):
        raise ValueError(f"expected a finite number, not {'NaN' if value != value else 'an infinite or huge one'}")
    return value


def to_whole(value: Any) -> int:
    if isinstance(value, _Grouped):
        raise _ambiguous(f"{value:.3f}")
    number = to_number(value)
    if number != int(number):
        raise ValueError(f"expected a whole number, not {quoted(value)}; round it")
    return int(number)


def to_boolean(value: Any) -> bool:
    spelling = value.strip().lower() if isinstance(value, str) else native(value)
    if spelling in (True, "true", "1"):
        return True
    if spelling in (False, "false", "0"):
        return False
    raise ValueError(f"expected true or false, not {quoted(value)}")


def to_name(value: Any) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise ValueError(f"expected text in quotes, not {quoted(value)}")
    # A lone surrogate, which JSON escapes and odd file names can hold, could not be written as UTF-8.
    return unicodedata.normalize("NFC", str(value).encode(errors="replace").decode().strip())


def keyword(options: Iterable[str]) -> Callable[[Any], str]:
    """A reader for one of `options`, in any case and spacing."""
    known = {squashed(option): option for option in options}

    def read(value: Any) -> str:
        if isinstance(value, str) and squashed(value) in known:
            return known[squashed(value)]
        raise UnknownWordError(value, known.values())

    return read


def one_of(options: Iterable[str]) -> Any:
    """For `Annotated[str, one_of(...)]`."""
    return BeforeValidator(keyword(options), Literal[tuple(options)])


AS_WHOLE = BeforeValidator(to_whole)
AS_NUMBER = BeforeValidator(to_number)
Boolean = Annotated[bool, BeforeValidator(to_boolean), WithJsonSchema({"enum": [True, False, 1, 0]})]
Name = Annotated[str, Field(max_length=limits.NAME_LENGTH), BeforeValidator(to_name)]
Count = Annotated[int, Field(ge=0, le=limits.SEED), AS_WHOLE]
Share = Annotated[float, Field(ge=0, le=1), AS_NUMBER]
TeamSize = Annotated[int, Field(ge=1, le=limits.TEAM_SIZE), AS_WHOLE]
SensorRange = Annotated[int, Field(ge=1, le=limits.DISTANCE), AS_WHOLE]


class Table(BaseModel):
    """A table of a file. Keys match in any case and spacing; unknown and repeated ones are refused."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
    other_spellings: ClassVar[Mapping[str, str]] = {}

    @model_validator(mode="before")
    @classmethod
    def _tidy_keys(cls, data: Any) -> Any:
        if isinstance(data, dict) and issubclass(cls, Document):
            data = upgraded(cls.model_fields["kind"].default, data)
        if not isinstance(data, dict) or cls.model_config["extra"] == "allow":
            return data
        known = spellings(cls)
        tidy: dict[str, Any] = {}
        for key, value in data.items():
            if key == SCHEMA_KEY and issubclass(cls, Document):
                continue
            name = known.get(squashed(str(key)))
            if name is None:
                raise UnknownKeyError(key, cls.model_fields)
            if name in tidy:
                raise MisplacedError(f"the key '{name}' is repeated; keep one", key)
            tidy[name] = native(value)
        return tidy


@functools.cache
def spellings(table: type[Table]) -> dict[str, str]:
    """The name of the field for each squashed key that a table takes."""
    return {squashed(name): name for name in table.model_fields} | dict(table.other_spellings)


class Document(Table):
    """A whole file. Subclasses fix `kind`, and raise `newest_format`, which is the one written, with the layout."""

    usually_json: ClassVar[bool] = False
    newest_format: ClassVar[int] = 1

    kind: str
    format: Annotated[int, Field(ge=1), AS_WHOLE] = 1

    def model_post_init(self, context: Any) -> None:
        vars(self)["format"] = self.newest_format

    @field_validator("format")
    @classmethod
    def readable_format(cls, stated: int) -> int:
        if stated > cls.newest_format:
            raise ValueError(f"{stated} is newer than this version reads ({cls.newest_format}); upgrade soccer")
        return stated


def checked_whole(name: str, value: object, low: int, high: int) -> int:
    """An argument of a function or command that must be a whole number in range."""
    value = native(value)
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise SoccerError(f"{name} must be a whole number from {low} to {high:,}, not {quoted(value)}")
    return int(value)


def to_seconds(value: Any) -> float:
    """A duration such as 90s, 45m, 1h30m or 8h. A bare number in a file or command could mean any of them."""
    has_units = isinstance(value, str) and len(value) < 100 and value.rstrip()[-1:].isalpha()
    seconds: Any = has_units and pytimeparse2.parse(value)
    if not seconds or seconds < 0:
        raise SoccerError(f"{quoted(value)} is not a duration; write it with units, as in 90s, 45m, 1h30m or 8h")
    return float(seconds)


_TIMESPAN = WithJsonSchema({"type": "string", "pattern": "[1-9].*[a-z]$"})
Timespan = Annotated[str, BeforeValidator(lambda text: to_seconds(text) and text), _TIMESPAN]
