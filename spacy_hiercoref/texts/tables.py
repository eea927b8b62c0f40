"""CSV and TSV: read as spreadsheets save them, and written so that a spreadsheet takes no cell for a formula."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from tempfile import TemporaryFile
from typing import Any, NamedTuple

from ..corpora.decoding import MAX_LINE_CHARS, Line
from ..corpora.problems import excerpt
from ..errors import CorpusError

HEADER_LINES = 50  # how far down the header may be, under a title

_ONE_COLUMN = "\x1f"  # a delimiter that no text has
_DELIMITERS = _ONE_COLUMN + ",;\t|"
_FORMULA = re.compile(r"[\t\r]|\s*[-=+@＝＋－＠]")
_NUMBER = re.compile(r"[-+]?[0-9]+(?:[.,][0-9]+)*(?:[eE][-+]?[0-9]+)?%?")


class NoSuchField(CorpusError):
    """A whole file lacks the column or field that holds the texts."""


class Header(NamedTuple):
    position: int  # among the lines
    delimiter: str
    names: list[str]
    is_spaced: bool  # after each delimiter


def field_named(wanted: str, names: Iterable[str]) -> str | None:
    """The name itself, or else the first that differs only in letter case."""
    alike = [name for name in names if name.casefold() == wanted.casefold()]
    return wanted if wanted in alike else next(iter(alike), None)


def find_header(lines: Sequence[str], field: str) -> Header | None:
    """The widest of the opening lines that has a cell named `field`. It also shows the delimiter."""
    headers = (
        Header(position, delimiter, _names(line, delimiter), f"{delimiter} " in line)
        for position, line in enumerate(lines[:HEADER_LINES])
        if field.casefold() in line.casefold()
        for delimiter in _DELIMITERS
    )
    found = (one for one in headers if field_named(field, one.names))
    return max(found, key=lambda one: sum(map(bool, one.names)), default=None)  # a title is padded with empty cells


def looks_like_table(lines: Sequence[str]) -> bool:
    """Short names on the first line, and as many cells on the next. Prose has a space after its commas."""
    filled = [line for line in lines[:HEADER_LINES] if line.strip()]
    return len(filled) > 1 and any(
        re.fullmatch(rf'"?\w[\w .-]{{0,30}}"?(?:{delimiter}"?[^\W\d][\w .-]{{0,30}}"?)+', filled[0])
        and len(_names(filled[0], delimiter)) == len(_names(filled[1], delimiter))
        for delimiter in ",;\t"
    )


def read_rows(lines: Iterable[Line], name: str, field: str) -> Iterator[tuple[str, dict[str, str] | CorpusError]]:
    """For each row under the header, its "file:line", and its cells or what is wrong with it."""
    lines = iter(lines)
    opening = list(islice(lines, HEADER_LINES))
    texts = [text for _, text in opening]
    if not any(map(str.strip, texts)):
        return
    if (header := find_header(texts, field)) is None:
        first = excerpt(next(text for text in texts if text.strip()))
        raise NoSuchField(f'{name}: the table has no "{field}" column, and begins {first}; name one with --text-field')
    columns = _distinct(header.names)
    named = max(number for number, column in enumerate(header.names, 1) if column)
    for number, cells in _rows(chain(opening[header.position + 1 :], lines), header.delimiter, header.is_spaced):
        where = f"{name}:{number}"
        if isinstance(cells, csv.Error):
            yield where, CorpusError(f"{where}: a quoted cell is damaged ({cells}); double the quotes inside a cell")
        elif any(cells[len(columns) :]):
            cause = f"the row has {len(cells)} cells, and the header {len(columns)}"
            yield where, CorpusError(f"{where}: {cause}; put quotes around a cell that has {header.delimiter!r} in it")
        # An empty row is no record. But in a table of one column, "" is how an empty cell is written.
        elif (any(map(str.strip, cells)) and cells != header.names) or len(cells) == len(columns) == 1:
            padded = enumerate(zip(columns, chain(cells, [""] * len(columns)), strict=False))
            yield where, {column: cell for position, (column, cell) in padded if cell or position < named}


def _names(line: str, delimiter: str) -> list[str]:
    csv.field_size_limit(MAX_LINE_CHARS)
    return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])]


def _distinct(names: Sequence[str]) -> list[str]:
    """So that no column is lost. The second of one name is "name.1", as in pandas."""
    seen: Counter[str] = Counter()
    distinct = []
    for name in names:
        distinct.append(f"{name}.{seen[name]}" if seen[name] else name)
        seen[name] += 1
    return distinct


def _rows(lines: Iterable[Line], delimiter: str, is_spaced: bool) -> Iterator[tuple[int, list[str] | csv.Error]]:
    taken: list[Line] = []

    def texts() -> Iterator[str]:
        for line in lines:
            taken.append(line)
            yield line[1] + "\n"

    reader = csv.reader(texts(), delimiter=delimiter, skipinitialspace=is_spaced, strict=True)
    while True:
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if delimiter in ("\t", _ONE_COLUMN):  # programs write these without quoting, so a quote is text
                yield from ((number, text.split(delimiter)) for number, text in taken)
            else:
                yield taken[0][0], csv.Error(f"{error}, at line {taken[-1][0]}")
        else:
            yield taken[0][0], cells
        taken.clear()


def write_rows(rows: Iterable[Mapping[str, Any]], delimiter: str, last: Sequence[str]) -> Iterator[str]:
    """The header has every row's columns, ending in `last`. The rows wait on disk until it is known."""
    found: dict[str, None] = {}
    with TemporaryFile("w+", encoding="ascii") as waiting:
        for row in rows:
            found.update(dict.fromkeys(row))
            print(json.dumps(row), file=waiting)
        columns = [*(column for column in found if column not in last), *last]
        yield _line(columns, delimiter)
        waiting.seek(0)
        for row in map(json.loads, waiting):
            yield _line(map(row.get, columns), delimiter)


def _line(values: Iterable[Any], delimiter: str) -> str:
    line = io.StringIO()
    csv.writer(line, delimiter=delimiter).writerow(map(_cell, values))
    return line.getvalue()


def _cell(value: Any) -> str:
    if not isinstance(value, str):
        return "" if value is None or value != value else json.dumps(value, ensure_ascii=False)
    return f"'{value}" if _FORMULA.match(value) and not _NUMBER.fullmatch(value) else value
