"""JSON Schemas that agree with the loader."""

from collections.abc import Iterable
from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from soccer.formats.fields import SCHEMA_KEY, Document, Table, spellings
from soccer.formats.names import squashed

Schema = dict[str, Any]

# Pydantic leaves a bound under its own name where a validator stands between the bound and the type.
_BOUNDS = {
    "ge": "minimum",
    "le": "maximum",
    "gt": "exclusiveMinimum",
    "lt": "exclusiveMaximum",
    "multiple_of": "multipleOf",
}
_GAP = "[ _-]*"


def json_schema(model: type[Document]) -> Schema:
    return {"$schema": _Generator.schema_dialect, **model.model_json_schema(schema_generator=_Generator)}


def in_any_spelling(schema: Schema, table: type[Table]) -> Schema:
    """Let an object's schema take the keys that `table` takes, in any case and spacing, and no others."""
    patterns = {
        name: _pattern(key for key, field in spellings(table).items() if field == name) for name in table.model_fields
    }
    properties = schema["properties"]
    schema["patternProperties"] = {patterns[name]: value for name, value in properties.items() if name in patterns}
    schema["additionalProperties"] = False
    for name in schema.pop("required", ()):
        some_key_matches = {"not": {"propertyNames": {"not": {"pattern": patterns[name]}}}}
        schema.setdefault("allOf", []).append({"anyOf": [{"required": [name]}, some_key_matches]})
    return schema


class _Generator(GenerateJsonSchema):
    def model_schema(self, schema: Any) -> Schema:
        table, made = schema["cls"], super().model_schema(schema)
        made["properties"] = properties = _tidied(made["properties"])
        if issubclass(table, Document):
            properties["format"]["maximum"] = table.newest_format
            properties[SCHEMA_KEY] = {"description": "Where an editor finds this schema"}
        return in_any_spelling(made, table)


def _tidied(node: Any) -> Any:
    """With bounds under JSON Schema's names, and keywords in any case and spacing."""
    if isinstance(node, list):
        return [_tidied(item) for item in node]
    if not isinstance(node, dict):
        return node
    tidy = {_BOUNDS.get(key, key): value if key == "default" else _tidied(value) for key, value in node.items()}
    if "enum" in tidy and isinstance(tidy["enum"][0], str):
        words = tidy.pop("enum")
        tidy["anyOf"] = [{"enum": words}, {"type": "string", "pattern": _pattern(words)}]
    return tidy


def _pattern(words: Iterable[str]) -> str:
    """JSON Schema's patterns have no flag for ignoring case."""
    spelt = (_GAP.join(f"[{letter}{letter.upper()}]" for letter in squashed(word)) for word in words)
    return f"^{_GAP}({'|'.join(spelt)}){_GAP}$"
