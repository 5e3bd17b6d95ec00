"""CSV files, which people open and save in spreadsheets."""

import csv
import functools
import io
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from soccer.formats.errors import SoccerError, printable

Readers = Mapping[str, Callable[[str], object]]  # by column; each raises ValueError for a cell that does not belong


def as_text(text: str) -> str:
    """Users' text for a cell, kept from being read as a formula."""
    return "'" + printable(text) if text.lstrip().startswith(("=", "+", "-", "@")) else printable(text)


def figure(cell: str) -> float:
    return float(cell.replace(",", "."))


def read_rows(text: str, readers: Readers, path: Path) -> Iterator[dict[str, Any]]:
    rows, column = csv.DictReader(io.StringIO()), "header"
    cached = {name: functools.lru_cache(4096)(read) for name, read in readers.items()}
    try:
        delimiter = csv.Sniffer().sniff(text[:10_000].partition("\n")[0], ",;\t").delimiter
        for row in (rows := csv.DictReader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)):
            column = "row"
            if None in row or None in row.values():
                raise ValueError("it has more or fewer cells than the header")
            yield {(column := name): read(row.get(name, "")) for name, read in cached.items()}
    except (ValueError, csv.Error) as error:
        raise SoccerError(f"{path}, line {rows.line_num or 1}: {column}: {error}; mend it, or move the file") from None
