"""From a file's bytes to plain data: JSON with comments, or TOML, and the line of a key."""

import functools
import io
import re
import tomllib
from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

import chardet
import rapidjson

from soccer.formats import limits
from soccer.formats.errors import SoccerError, quoted, warn
from soccer.formats.fields import COMMA_ADVICE, parse_float
from soccer.formats.names import squashed

Place = Sequence[str | int]

# One code page: given Windows-1250 too, chardet takes most western names in a team's file for it.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be", "cp1252")
_ACCENTED_WORD = re.compile(r"[A-Za-z]{0,20}[^\0-\x7f](?:[A-Za-z]|[^\0-\x7f])*")
_warn_once = functools.cache(warn)  # a command reads a file several times
# An unclosed string or comment runs to the end of its line or file, which keeps every scan linear.
_TEXT = r"""(?:"{3}(?s:.*?)(?:"{3}|\Z)|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?|//.*|/\*(?s:.*?)(?:\*/|\Z))"""
# What a chat or a word processor does to a file. Each is mended at the same length, so that columns stay true.
_PASTED = re.compile(
    rf"{_TEXT}|(?P<curly>[\u201c\u201d\u201e][^\u201c\u201d\"\n]*+[\u201c\u201d\"]?|\u2212)"
    r"|(?P<blank>#.*|```\w*|(?:[^\S \t\n]|[\u200b\u2060\ufeff])++)|(?P<flag>\b(?:True|TRUE|False|FALSE)\b)"
)
_STRAIGHT = str.maketrans("\u201c\u201d\u201e", '"""')
_JSON_TOKEN = re.compile(rf"{_TEXT}|[\[\]{{}},:]")
_LOOKS_LIKE_JSON = re.compile(r"\s*+(\{|/[/*]|\[\s*+[{\]])")
_TOML_BYTES = 200_000  # tomllib is slow, and quadratic in dotted keys
# Habits from other languages and locales: what stands where a parser stops, and the advice.
_HABITS = {
    r"[0-9],[0-9]+": COMMA_ADVICE,
    r"(?<![\w.])-?\.[0-9]": "a number needs a digit before its point, as in 0.5",
    r"[0-9] ?%": "a number cannot have a percent sign; write a share, such as 0.05 for 5%",
    r"(?i)\b(none|null|nil)\b": "for no value, leave the key out",
    r"[0-9]{300}|[0-9][eE]\+?[0-9]{3}": "a number must be finite, and cannot have hundreds of digits; shorten it",
    "'": 'put text in "double quotes", not single quotes',
}


def decode(raw: bytes, source: str, encodings: Sequence[str] = _ENCODINGS, fix: str = "save it as UTF-8") -> str:
    """Text with plain newlines. Bytes cannot prove which code page they are in, so the user is told of that guess."""
    options: dict[str, Any] = {"include_encodings": encodings, "no_match_encoding": encodings[-1]}
    encoding = chardet.detect(raw, max_bytes=len(raw) + 1, **options)["encoding"]
    if encoding is None:
        raise SoccerError(f"{source}: this is not a text file; {fix}")
    text = io.TextIOWrapper(io.BytesIO(raw), encoding, errors="replace").read()
    if not encoding.lower().startswith("utf") and (word := _ACCENTED_WORD.search(text)):
        _warn_once(f"{source}: read as {encoding}, which gives {quoted(word[0])}; if that is not as typed, {fix}")
    return text


def _mended(found: re.Match[str]) -> str:
    match found.lastgroup:
        case "blank":
            return " " * len(found[0])
        case "curly":
            return "-" if found[0] == "\u2212" else found[0].translate(_STRAIGHT)
    return found[0].lower() if found.lastgroup else found[0]


class _Pairs(list[tuple[str, Any]]):
    """A JSON object, with any key that it repeats."""


class _Decoder(rapidjson.Decoder):
    start_object = _Pairs


_read_json = _Decoder(
    parse_mode=rapidjson.PM_COMMENTS | rapidjson.PM_TRAILING_COMMAS, number_mode=rapidjson.NM_NAN | rapidjson.NM_DECIMAL
)


class Parsed:
    """The data of a JSON or TOML text, and where in the text its parts stand."""

    def __init__(self, text: str, source: str) -> None:
        self.source, self.text = source, _PASTED.sub(_mended, text)
        self.repeats: list[tuple[Place, str]] = []  # keys that JSON gives twice, as faults for the reader to raise
        if not self.text.strip():
            raise SoccerError(f"{source}: the file is empty; `soccer schema KIND` shows what belongs in it")
        self.is_json = bool(_LOOKS_LIKE_JSON.match(self.text)) or source.lower().endswith(".json")
        try:
            self.data = self._plain(_read_json(self.text) if self.is_json else self._read_toml(), ())
        except RecursionError:
            raise SoccerError(f"{source}: nesting is deeper than the limit of {limits.NESTING}; flatten it") from None
        except SoccerError:
            raise
        except ValueError as error:
            raise self._syntax_fault(str(error)) from None

    def _read_toml(self) -> Any:
        if len(self.text) > _TOML_BYTES:
            raise SoccerError(f"{self.source}: a TOML file may hold at most {_TOML_BYTES:,} characters")
        if re.search(rf"(?m)^[ \t\[]*+(?:[^.=#\n]*+\.){{{limits.NESTING}}}[^=\n]*+(?:=|(?<=\])$)", self.text):
            raise RecursionError
        return tomllib.loads(self.text, parse_float=Decimal)

    def _syntax_fault(self, message: str) -> SoccerError:
        lines, advice = self.text.split("\n"), "check the commas, brackets and double quotes there"
        if stop := re.match(r"Parse error at offset (\d+): (.*?)\.?$", message):
            before = self.text.encode()[: int(stop[1])].decode(errors="ignore").split("\n")
            what, line, column = f"JSON ({stop[2]})", len(before), len(before[-1]) + 1
        else:
            stop = re.search(r" \(at line (\d+), column (\d+)\)$", message)
            line, column = map(int, stop.groups()) if stop else (len(lines), len(lines[-1]))
            what, repeated = f"TOML ({message[: stop and stop.start()]})", re.search("overwrite|twice|Dupl", message)
            advice = "a key is repeated; keep one" if repeated else 'write key = value, with text in "quotes"'
        for pattern, its_advice in _HABITS.items():
            if any(found.start() < column <= found.end() for found in re.finditer(pattern, lines[line - 1])):
                advice = its_advice
        return SoccerError(f"{self.source}, line {line}, column {column}: not valid {what}; {advice}")

    def _plain(self, node: Any, place: tuple[str | int, ...]) -> Any:
        if len(place) > limits.NESTING:
            raise RecursionError
        if isinstance(node, _Pairs):
            repeated = (key for key, count in Counter(key for key, _ in node).items() if count > 1)
            self.repeats += [((*place, key), "the key is repeated; keep one") for key in repeated]
        if isinstance(node, _Pairs | dict):
            return {key: self._plain(child, (*place, key)) for key, child in dict(node).items()}
        if isinstance(node, list):
            return [self._plain(child, (*place, index)) for index, child in enumerate(node)]
        return parse_float(str(node)) if isinstance(node, Decimal) else node

    def line(self, place: Place) -> int:
        """That of the longest start of `place` that the text has, or else 0."""
        wanted, line, depth = [squashed(step) if isinstance(step, str) else step for step in place], 0, 0
        for path, offset in _json_paths(self.text) if self.is_json else _toml_paths(self.text):
            if depth < len(path) and path == wanted[: len(path)]:
                line, depth = self.text.count("\n", 0, offset) + 1, len(path)
        return line

    def fault(self, place: Place, message: str) -> SoccerError:
        line = self.line(place)
        return SoccerError(f"{self.source}{f', line {line}' if line else ''}: {located(place, message)}")


def _json_paths(text: str) -> Iterator[tuple[Place, int]]:
    path: list[str | int] = []
    key = ""
    for token in _JSON_TOKEN.finditer(text, 0, 500_000):
        if (mark := token[0]).startswith("/"):
            continue
        yield path, token.start()
        if mark in "{[":
            path.append("" if mark == "{" else 0)
        elif mark in "}]":
            path.pop()
        elif mark == "," and isinstance(path[-1], int):
            path[-1] += 1
        elif mark == ":":
            path[-1] = squashed(key.strip('"'))
        key = mark


def _toml_paths(text: str) -> Iterator[tuple[Place, int]]:
    table: Place = []
    seen = Counter[str]()
    for line in re.finditer(r"(?m)^[ \t]*+(?:(\[\[?)([\w. -]++)\]|([\w.-]++)[ \t]*+=)", text):
        opener, header, key = line.groups()
        if header:
            table = [*map(squashed, header.split(".")), *([seen[header]] if opener == "[[" else [])]
            seen[header] += 1
        yield table if header else [*table, *map(squashed, key.split("."))], line.start()


def located(place: Place, message: str) -> str:
    path = "".join(f"[{step}]" if isinstance(step, int) else f".{step[:60]}" for step in place).lstrip(".")
    return f"{path}: {message}" if path else message
