"""CSV and TSV: read as spreadsheets save them, and written so that a spreadsheet takes no cell for a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, count, islice
from typing import Any, NamedTuple

from ..corpora.decoding import MAX_LINE_CHARS, Line
from ..corpora.jsonl import json_text
from ..corpora.problems import excerpt, warn
from ..errors import CorpusError

HEADER_LINES = 50  # how far down the header may be, under a title

_ONE_COLUMN = "\x1f"  # a delimiter that no text has
_DELIMITERS = "\t,;|" + _ONE_COLUMN
_NAME = re.compile(r"|[^\W\d][\w.-]*(?: \w+){0,2}")
_FORMULA = re.compile(r"[\t\r]|\s*[-=+@＝＋－＠]")
_NUMBER = re.compile(r"[-+]?[0-9]+(?:[.,][0-9]+)*(?:[eE][-+]?[0-9]+)?%?")


class NoSuchField(CorpusError):
    """A whole file lacks the column or field that holds the texts."""


class _Row(NamedTuple):
    lines: list[Line]
    cells: list[str]
    damage: str = ""

    @property
    def names(self) -> list[str]:
        return [cell.strip() for cell in self.cells]

    @property
    def filled(self) -> int:
        return sum(map(bool, self.names))

    @property
    def looks_like_names(self) -> bool:
        return all(map(_NAME.fullmatch, self.names))


class _Header(NamedTuple):
    row: _Row
    delimiter: str
    fits: bool  # it has several columns, and most rows below have as many

    @property
    def is_spaced(self) -> bool:
        """After each delimiter, as in prose."""
        unquoted = re.sub(r'"[^"]*"', '""', "".join(text for _, text in self.row.lines))
        return unquoted.count(f"{self.delimiter} ") >= max(self.row.filled - 1, 1)


def field_named(wanted: str, names: Iterable[str]) -> str | None:
    """The name itself, or else the first that differs only in letter case."""
    alike = [name for name in names if name.casefold() == wanted.casefold()]
    return wanted if wanted in alike else next(iter(alike), None)


def is_table(opening: Sequence[Line], field: str) -> bool | None:
    """None if it opens as a table does, but has no header that shows the texts beyond doubt."""
    header = _find_header(opening, field)
    if header and header.fits and not header.is_spaced:
        return True
    firsts = (one for delimiter in _DELIMITERS for one in islice(_headers(opening, delimiter), 1))
    opens_with_names = any(one.fits and one.row.looks_like_names and not one.is_spaced for one in firsts)
    is_terse = header and all(len(name.split()) < 3 for name in header.row.names)
    opens_with_field = header and is_terse and header.row.lines == opening[:1] and opening[1:]
    return None if opens_with_names or opens_with_field else False


def read_rows(lines: Iterable[Line], name: str, field: str) -> Iterator[tuple[str, dict[str, str] | CorpusError]]:
    """For each row under the header, its "file:line", and its cells or what is wrong with it."""
    lines = iter(lines)
    opening = list(islice(lines, HEADER_LINES))
    filled = [line for line in opening if line[1].strip(_DELIMITERS + ' "') and not line[1].startswith("sep=")]
    if not filled:
        return
    if (header := _find_header(opening, field)) is None:
        first = excerpt(filled[0][1])
        raise NoSuchField(f'{name}: the table has no "{field}" column, and begins {first}; name one with --text-field')
    if filled[0] < header.row.lines[0]:
        warn(f"{name}:{header.row.lines[0][0]}", f"read as the header, under the title {excerpt(filled[0][1])}")
    names, delimiter = header.row.names, header.delimiter
    columns = _distinct(names)
    named = max(number for number, column in enumerate(names, 1) if column)
    below = chain((line for line in opening if line > header.row.lines[-1]), lines)
    for read in _rows(below, delimiter, header.is_spaced):
        for row in _with_stray_quotes(read, delimiter, len(columns), name):
            cells, where = row.cells, f"{name}:{row.lines[0][0]}"
            left_out = f", and lines up to {row.lines[-1][0]} are left out" * (len(row.lines) > 1)
            if row.damage:
                cause = f"a quoted cell is damaged ({row.damage}){left_out}"
                yield where, CorpusError(f"{where}: {cause}; double the quotes inside a cell")
            elif any(row.names[len(columns) :]):
                cause = f"the row has {len(cells)} cells, and the header {len(columns)}{left_out}"
                yield where, CorpusError(f"{where}: {cause}; put quotes around a cell that has {delimiter!r} in it")
            elif row.names == names and row.filled > 1:
                warn(where, "left out, as it repeats the header")
            # An empty row is no record. But in a table of one column, "" is how an empty cell is written.
            elif row.filled or len(cells) == len(columns) == 1:
                padded = enumerate(zip(columns, chain(cells, [""] * len(columns)), strict=False))
                yield where, {column: cell for position, (column, cell) in padded if cell or position < named}


def _find_header(opening: Sequence[Line], field: str) -> _Header | None:
    """The first row that names `field` and fits the rows below it. Failing that, the first that names it."""
    headers = (one for delimiter in _DELIMITERS for one in _headers(opening, delimiter))
    return min(
        (one for one in headers if field_named(field, one.row.names)),
        key=lambda one: (not one.fits or one.is_spaced, one.row.lines[0], -one.row.filled, _is_split(one)),
        default=None,
    )


def _is_split(header: _Header) -> bool:
    """A name alone on its line shows no delimiter."""
    return len(header.row.cells) == 1 and header.delimiter != _ONE_COLUMN


def _headers(opening: Sequence[Line], delimiter: str) -> Iterator[_Header]:
    """The rows that could be the header, as they have only a title above them."""
    rows = [one for row in _rows(opening, delimiter, True) for one in _leniently(row, delimiter)]
    names_above = 0  # under a row of names, a row that is no wider holds their values
    for position, row in enumerate(rows):
        if not row.filled:
            continue
        is_set_apart = position > 0 and not rows[position - 1].filled and row.looks_like_names
        below = [len(other.cells) == len(row.cells) for other in rows[position + 1 :] if other.filled]
        header = _Header(row, delimiter, any(row.names[1:]) and 2 * sum(below) >= max(len(below), 1))
        is_numbered = row.names[0].isdigit() and any(other.filled for other in rows[:position])
        if (row.filled > names_above or is_set_apart) and not is_numbered:
            yield header
        if row.looks_like_names and any(row.names[1:]) and not header.is_spaced:
            names_above = max(names_above, row.filled + (not row.names[0]))  # pandas leaves its index unnamed


def _leniently(row: _Row, delimiter: str) -> list[_Row]:
    """Each line of a damaged row by itself, so that a quote in a title cannot hide the header."""
    split = (_Row([line], [cell.strip(' "') for cell in line[1].split(delimiter)]) for line in row.lines)
    return list(split) if row.damage else [row]


def _distinct(names: Sequence[str]) -> list[str]:
    """So that no column is lost. The second of one name is "name.1", as in pandas, or the next that is free."""
    given = set(names)
    distinct: dict[str, None] = {}
    numbers = {name: count(1) for name in given}
    for name in names:
        others = (f"{name}.{number}" for number in numbers[name])
        distinct[next(other for other in others if other not in given) if name in distinct else name] = None
    return list(distinct)


def _rows(lines: Iterable[Line], delimiter: str, is_spaced: bool) -> Iterator[_Row]:
    taken: list[Line] = []

    def texts() -> Iterator[str]:
        for line in lines:
            taken.append(line)
            yield line[1] + "\n"

    reader = csv.reader(texts(), delimiter=delimiter, skipinitialspace=is_spaced, strict=True)
    while True:
        their_limit = csv.field_size_limit(MAX_LINE_CHARS)  # it is shared by the whole process
        try:
            cells, damage = next(reader), ""
        except StopIteration:
            return
        except csv.Error as error:
            cells, damage = [], str(error)
        finally:
            csv.field_size_limit(their_limit)
        yield _Row(taken[:], cells, damage)
        taken.clear()


def _with_stray_quotes(row: _Row, delimiter: str, width: int, name: str) -> list[_Row]:
    """A quote that opens a cell by chance swallows cells and rows up to the next quote, such as an inch mark."""
    plain = [_Row([line], line[1].split(delimiter)) for line in row.lines]
    each_is_a_row = width > 1 and {len(one.cells) for one in plain if one.filled} == {width}
    has_swallowed = each_is_a_row and len(row.cells) < width
    if delimiter not in ("\t", _ONE_COLUMN):
        return [row._replace(damage="it runs over other cells")] if has_swallowed and not row.damage else [row]
    # Programs write these without quoting, so a quote may be text.
    if each_is_a_row and len(plain) > 1 and len(row.cells) == width:
        warn(f"{name}:{row.lines[0][0]}", "a quote is read as text, as each line up to the next has a whole row")
        return plain
    return plain if row.damage or has_swallowed else [row]


def write_rows(rows: Iterable[Mapping[str, Any]], delimiter: str, columns: Sequence[str]) -> Iterator[str]:
    for values in chain([columns], ([row.get(column) for column in columns] for row in rows)):
        line = io.StringIO()
        csv.writer(line, delimiter=delimiter).writerow(map(_cell, values))
        yield line.getvalue()


def _cell(value: Any) -> str:
    if not isinstance(value, str):
        return "" if value is None or value != value else json_text(value)
    return f"'{value}" if _FORMULA.match(value) and not _NUMBER.fullmatch(value) else value
