"""From a file's bytes to plain data: encodings, JSON with comments, TOML, and the line of a key."""

import json
import re
import tomllib
from collections.abc import Sequence
from typing import Any

import chardet

from soccer.formats import limits
from soccer.formats.errors import SoccerError, warn
from soccer.formats.fields import COMMA_ADVICE, parse_float
from soccer.formats.names import squashed

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be", "cp1252")
# An unclosed string or comment runs to the end of its line or file, which keeps every scan linear.
_STRING = r'"(?:[^"\\\n]|\\.)*+"?'
_PASTED = r"(?P<curly>[\u201c\u201d\u201e][^\u201c\u201d\"\n]*+[\u201c\u201d\"]?)|(?P<minus>\u2212)"
_BLANK = r"```\w*|[^\S \t\n]|[\u200b\u2060\ufeff]"
_COMMENT = r"//.*|#.*|/\*(?s:.*?)(?:\*/|\Z)"
# A stretch of clean text, or of noise, is one match: each match costs a call of Python.
_JSON_NOISE = re.compile(rf"(?:{_STRING}|[\w \t\n,:.\[\]{{}}-])++|{_PASTED}|(?P<blank>(?:{_COMMENT}|{_BLANK})++)")
_TRAILING_COMMA = re.compile(rf'(?:{_STRING}|[^",]++|,(?!\s*+[\]}}]))++|(?P<blank>,)')
_TOML_NOISE = re.compile(
    rf"\"\"\"(?s:.*?)(?:\"\"\"|\Z)|'''(?s:.*?)(?:'''|\Z)|{_STRING}|'[^'\n]*+'?|#.*|{_PASTED}|(?P<blank>{_BLANK})"
    r"|(?P<flag>(?<=[=\s])(?i:true|false)(?=[ \t]*+(?:[,\]}#\n]|\Z)))"
)
_JSON_TOKEN = re.compile(rf"{_STRING}|[\[\]{{}},:]")
_LOOKS_LIKE_JSON = re.compile(r"\s*+(\{|\[\s*+[{\]])")
_TOML_BYTES = 200_000  # tomllib is slow, and quadratic in dotted keys
# Habits from other languages and locales: what stands where a parser stops, and the advice for JSON and for TOML.
_HABITS = (
    (r"[0-9],[0-9]+", COMMA_ADVICE, COMMA_ADVICE),
    (r"(?<![\w.])-?\.[0-9]", *["a number needs a digit before its point, as in 0.5"] * 2),
    (r"[0-9] ?%", *["a number cannot have a percent sign; write a share, such as 0.05 for 5%"] * 2),
    (r"(?i)\b(true|false)\b", "JSON spells true and false in lower case", None),
    (
        r"(?i)\b(none|null|nil)\b",
        "JSON spells None as null; or leave the key out",
        "TOML has no None; leave the key out",
    ),
    ("'", 'JSON has no single quotes; put text in "double quotes"', None),
)


def decode(raw: bytes, source: str) -> str:
    """Text with plain newlines, from whichever encoding an editor chose."""
    encoding = chardet.detect(raw, include_encodings=_ENCODINGS, max_bytes=len(raw) + 1)["encoding"]
    if encoding is None or "\0" in (text := raw.decode(encoding, errors="replace")):
        raise SoccerError(f"{source}: this is not a text file; expected JSON or TOML, saved as UTF-8")
    if encoding == "Windows-1252" and not raw.isascii():
        warn(f"{source} is not UTF-8, so it is read as Windows-1252.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _tidied(found: re.Match[str]) -> str:
    """Noise becomes something of the same length, so that lines and columns stay true."""
    text = found.group()
    match found.lastgroup:
        case "blank":
            return "\n".join([" " * len(line) for line in text.split("\n")]) if "\n" in text else " " * len(text)
        case "curly":
            return text.replace("\u201c", '"').replace("\u201d", '"').replace("\u201e", '"')
        case "minus":
            return "-"
        case "flag":
            return text.lower()
    return text


class _Repeated(dict[str, Any]):
    """A JSON object that gave `key` twice."""

    key: str


def _json_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table = dict(pairs)
    if len(table) == len(pairs):
        return table
    repeated, seen = _Repeated(table), set()
    for key, _ in pairs:
        if key in seen:
            repeated.key = key
        seen.add(key)
    return repeated


class Parsed:
    """The data of a JSON or TOML text, and where in the text its parts stand."""

    def __init__(self, text: str, source: str) -> None:
        self.source = source
        as_json = _JSON_NOISE.sub(_tidied, text)
        if not as_json.strip():
            raise SoccerError(f"{source}: the file is empty; `soccer schema KIND` shows what belongs in it")
        self.is_json = bool(_LOOKS_LIKE_JSON.match(as_json)) or source.lower().endswith(".json")
        self.text = _TRAILING_COMMA.sub(_tidied, as_json) if self.is_json else _TOML_NOISE.sub(_tidied, text)
        self.data = self._parse()
        self._check_tree(self.data, ())

    def _parse(self) -> Any:
        try:
            if self.is_json:
                return json.loads(self.text, object_pairs_hook=_json_object, parse_float=parse_float)
            if len(self.text) > _TOML_BYTES:
                raise SoccerError(f"{self.source}: a TOML file may hold at most {_TOML_BYTES:,} characters")
            if re.search(rf"(?m)^[ \t\[]*+(?:[^.=#\n]*+\.){{{limits.NESTING}}}[^=\n]*+(?:=|(?<=\])$)", self.text):
                raise RecursionError
            return tomllib.loads(self.text, parse_float=parse_float)
        except json.JSONDecodeError as error:
            place = f"line {error.lineno}, column {error.colno}"
            advice = self._habit(error.lineno, error.colno) or "check the commas, brackets and double quotes there"
            raise SoccerError(f"{self.source}, {place}: not valid JSON ({error.msg}); {advice}") from None
        except tomllib.TOMLDecodeError as error:
            repeated = re.search("overwrite|twice|Duplicate", str(error))
            stop = re.search(r"line (\d+), column (\d+)\)$", str(error))
            habit = stop and self._habit(int(stop[1]), int(stop[2]))
            advice = "a key is repeated; keep one" if repeated else habit or 'write key = value, with text in "quotes"'
            raise SoccerError(f"{self.source}: not valid TOML: {error}; {advice}") from None
        except RecursionError:
            raise self._too_deep() from None
        except SoccerError:
            raise
        except ValueError:
            raise SoccerError(f"{self.source}: a number has thousands of digits; shorten it") from None

    def _habit(self, line: int, column: int) -> str | None:
        """Advice for the habit, if any, at which the parser stopped."""
        text = self.text.split("\n")[line - 1]
        for pattern, for_json, for_toml in _HABITS:
            if any(found.start() < column <= found.end() for found in re.finditer(pattern, text)):
                return for_json if self.is_json else for_toml
        return None

    def _too_deep(self) -> SoccerError:
        return SoccerError(f"{self.source}: nesting is deeper than the limit of {limits.NESTING}; flatten it")

    def _check_tree(self, node: Any, place: tuple[str | int, ...]) -> None:
        if len(place) > limits.NESTING:
            raise self._too_deep()
        if isinstance(node, _Repeated):
            raise self.fault((*place, node.key), "the key is repeated; keep one")
        if isinstance(node, dict | list):
            for key, child in node.items() if isinstance(node, dict) else enumerate(node):
                if child and isinstance(child, dict | list):
                    self._check_tree(child, (*place, key))

    def fault(self, place: Sequence[str | int], message: str) -> SoccerError:
        wanted = [squashed(step) if isinstance(step, str) else step for step in place]
        offset = self._json_offset(wanted) if self.is_json else self._toml_offset(wanted)
        line = "" if offset is None else f", line {self.text.count(chr(10), 0, offset) + 1}"
        return SoccerError(f"{self.source}{line}: {located(place, message)}")

    def _json_offset(self, wanted: list[str | int]) -> int | None:
        """Where the longest start of `wanted` that the text has begins."""
        path: list[str | int] = []
        previous, offset, depth = "", None, 0
        for token in _JSON_TOKEN.finditer(self.text, 0, 500_000):
            mark = token.group()
            if depth < len(path) and path == wanted[: len(path)]:
                offset, depth = token.start(), len(path)
            if mark in ("{", "["):
                path.append("" if mark == "{" else 0)
            elif mark in ("}", "]"):
                path.pop()
            elif mark == "," and isinstance(path[-1], int):
                path[-1] += 1
            elif mark == ":":
                path[-1] = squashed(previous.strip('"'))
            previous = mark
        return offset

    def _toml_offset(self, wanted: list[str | int]) -> int | None:
        table: list[str | int] = []
        seen: dict[str, int] = {}
        offset, depth = None, 0
        for line in re.finditer(r"(?m)^[ \t]*+(?:(\[\[?)([\w. -]++)\]|([\w.-]++)[ \t]*+=)", self.text):
            opener, header, key = line.groups()
            if header:
                seen[header] = seen.get(header, -1) + 1
                table = [*map(squashed, header.split(".")), *([seen[header]] if opener == "[[" else [])]
            path = table if header else [*table, *map(squashed, key.split("."))]
            if depth < len(path) and path == wanted[: len(path)]:
                offset, depth = line.start(), len(path)
        return offset


def located(place: Sequence[str | int], message: str) -> str:
    path = "".join(f"[{step}]" if isinstance(step, int) else f".{step[:60]}" for step in place).lstrip(".")
    return f"{path}: {message}" if path else message
