"""The one loader and the one writer for every kind of document."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import tomli_w
from pydantic import ValidationError

from soccer.formats import files, limits
from soccer.formats.errors import SoccerError, quoted, suggestion
from soccer.formats.fields import SCHEMA_KEY, Document, MisplacedError, Table, spellings, to_name, to_whole
from soccer.formats.names import squashed
from soccer.formats.syntax import Parsed, decode, located
from soccer.formats.upgrades import upgraded

AnyDocument = TypeVar("AnyDocument", bound=Document)
AnyTable = TypeVar("AnyTable", bound=Table)
Fault = Callable[[Sequence[str | int], str], SoccerError]
_CALLED = {"rules": "a team", "arena": "an arena", "config": "a config", "sweep": "a sweep"}


def load(path: Path, models: Mapping[str, type[AnyDocument]], wanted: str) -> AnyDocument:
    """Read a file as one of `models`, by kind. `wanted` names them in errors, as in "a team"."""
    return load_text(decode(files.read_bytes(path), str(path)), str(path), models, wanted)


def load_text(text: str, source: str, models: Mapping[str, type[AnyDocument]], wanted: str) -> AnyDocument:
    parsed = Parsed(text, source)
    if parsed.repeats:
        raise parsed.fault(*parsed.repeats[0])
    if not isinstance(parsed.data, dict):
        raise parsed.fault((), f'expected {wanted} as one table, such as {{"rules": [...]}}, not {quoted(parsed.data)}')
    return _document(parsed.data, source, models, wanted, parsed.fault, parsed.is_json)


def load_dict(data: Mapping[str, Any], name: str, models: Mapping[str, type[AnyDocument]], wanted: str) -> AnyDocument:
    """What a file would hold. `name` stands for the file's."""
    return _document(
        data, name, models, wanted, lambda *fault: SoccerError(f"{wanted} as a dict: {located(*fault)}"), True
    )


def _document(
    given: Mapping[str, Any],
    source: str,
    models: Mapping[str, type[AnyDocument]],
    wanted: str,
    fault: Fault,
    is_json: bool,
) -> AnyDocument:
    model, data = identified(given, source, models, wanted, fault, is_json)
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise fault(*first_fault(error)) from None


def identified(
    given: Mapping[str, Any],
    source: str,
    models: Mapping[str, type[AnyDocument]],
    wanted: str,
    fault: Fault,
    is_json: bool,
) -> tuple[type[AnyDocument], dict[str, Any]]:
    """A file's model, and its data with the kind and name that it may leave out."""
    data = upgraded("", dict(given))
    keys = {squashed(str(key)): key for key in data if key != SCHEMA_KEY}
    if "kind" in keys:
        kind = squashed(stated) if isinstance(stated := data[keys["kind"]], str) else quoted(stated)
    else:
        kind = _likeliest_kind(set(keys), is_json, models)
    if kind in _CALLED and kind not in models:
        raise fault(("kind",), f"this is {_CALLED[kind]} file, but {wanted} is needed here")
    if kind not in models:
        raise fault(("kind",), f"{quoted(kind)} is not a kind of {wanted.split()[-1]}; {suggestion(kind, models)}")
    model, data[keys.get("kind", "kind")] = models[kind], kind
    refuse_newer_format({"format": data.get(keys.get("format", ""))}, model, source)
    if "name" in model.model_fields and "name" not in keys:
        data["name"] = to_name(Path(source).stem)[: limits.NAME_LENGTH]
    return model, data


def refuse_newer_format(data: Any, model: type[Document], source: str) -> None:
    """Checked before all else, since a newer format may have keys that this version calls unknown."""
    try:
        stated = to_whole(data["format"])
    except (KeyError, TypeError, ValueError):
        return
    try:
        model.readable_format(stated)
    except ValueError as error:
        raise SoccerError(f"{source}: format: {error}") from None


def _likeliest_kind(keys: set[str], is_json: bool, models: Mapping[str, type[Document]]) -> str:
    """The one of `models` that knows most of the keys, unless only some other kind of file knows them all."""
    kind = max(models, key=lambda k: (len(keys & spellings(models[k]).keys()), models[k].usually_json == is_json))
    for model in (models[kind], *subclasses(Document)):
        its_kind = model.model_fields["kind"].default
        if keys <= spellings(model).keys() and (its_kind == kind or its_kind in _CALLED):
            return str(its_kind)
    return kind


def subclasses(base: type[AnyTable]) -> Iterator[type[AnyTable]]:
    for model in base.__subclasses__():
        yield model
        yield from subclasses(model)


def first_fault(error: ValidationError) -> tuple[tuple[str | int, ...], str]:
    return fault_of(error.errors(include_url=False)[0])


def fault_of(fault: Any) -> tuple[tuple[str | int, ...], str]:
    """The place and the message for one of pydantic's errors."""
    cause = fault.get("ctx", {}).get("error")
    if cause is not None:
        return (*fault["loc"], *(cause.place if isinstance(cause, MisplacedError) else ())), str(cause)
    if fault["type"] == "missing":
        return fault["loc"], "this is required; add it"
    shapes = {"model_type": "a table of keys", "dict_type": "a table of keys", "tuple_type": "a list in [brackets]"}
    if fault["type"] in shapes:
        return fault["loc"], f"expected {shapes[fault['type']]}, not {quoted(fault['input'])}"
    message = fault["msg"].replace("Input should", "should").replace("Tuple", "the list")
    message = message.replace(" after validation", "")
    return fault["loc"], message if ", not " in message else f"{message}, not {quoted(fault['input'])}"


def validated(model: type[AnyTable], data: Any, source: str) -> AnyTable:
    """Check data that came from somewhere other than a text file, with the same messages."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise SoccerError(f"{source}: {located(*first_fault(error))}") from None


def to_toml(document: Document) -> str:
    return tomli_w.dumps(document.model_dump(mode="json", exclude_none=True))


def to_json(document: Document) -> str:
    """JSON with one key a line, and one line for each item of a list of tables."""
    lines = []
    for key, value in document.model_dump(mode="json", exclude_none=True).items():
        text = _inline(value)
        if value and isinstance(value, list) and isinstance(value[0], dict):
            text = "[\n    " + ",\n    ".join(map(_inline, value)) + "\n  ]"
        lines.append(f'  "{key}": {text}')
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _inline(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if text.isprintable() else json.dumps(value)
