"""Finds the texts in text files, tables, JSON, folders and standard input."""

import io
import json
import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from ..corpora.decoding import Line, Source, check_size, decode, open_source
from ..corpora.jsonl import Spelled, loads_exactly, parse_object, split_jsonl
from ..corpora.paths import check_output, files_in, without_output
from ..corpora.problems import excerpt, warn
from ..errors import CorpusError, HierCorefError
from . import kinds
from .kinds import KINDS, MARKUPS, suffix_of
from .limits import or_empty
from .tables import NoSuchField, field_named, read_rows

MAX_JSON_DEPTH = 200

_SURROGATE = re.compile("[\ud800-\udfff]")

Row = tuple[str, Any]  # where it is, and its fields or what is wrong with it


class Record(NamedTuple):
    where: str  # "file", "file:line" or "file[index]", for messages
    fields: dict[str, Any]
    text: str | bytes  # a message names its own encodings, so its file is left as bytes
    markup: str | None

    @property
    def id(self) -> str:
        return self.id_in("id")

    def id_in(self, name: str) -> str:
        given = self.fields.get(field_named(name, self.fields) or name) if name else None
        is_id = isinstance(given, str | int | float | Spelled) and given != "" and given == given  # not NaN
        return str(given) if is_id else self.where


@dataclass
class RecordReader:
    on_error: Callable[[HierCorefError], None]
    format: str | None = None  # by default each file shows its kind
    text_field: str = "text"
    markup: str | None = None  # "none" is plain text; by default each file shows its markup
    found_any: bool = field(default=False, init=False)  # an empty file counts for nothing, but an empty cell does
    count: int | None = field(default=None, init=False)  # of the records, if each is a file

    def read(self, paths: Iterable[str], output: str) -> Iterator[Record]:
        """Refuses at once if `output` is an input. Each bad file or record goes to `on_error`, and reading goes on."""
        files = []
        for path in paths:
            if path != "-" and os.path.isdir(path):
                files += [(str(file), True) for file in self._files_in(path, output)]
            else:
                check_output(output, [path])
                files.append((path, False))
        if all((self.format or KINDS.get(suffix_of(file))) == "text" for file, _ in files):
            self.count = len(files)
        return (record for file, in_folder in files for record in self._try_file(file, in_folder))

    def _files_in(self, folder: str, output: str) -> list[Path]:
        found = files_in(folder, self.on_error)
        files = without_output((file for file in found if suffix_of(file) in KINDS), output)
        others = [file for file in found if suffix_of(file) not in KINDS]
        if not files:
            self.on_error(CorpusError(f"{folder}: the folder has no file that ends in {', '.join(KINDS)}"))
        elif others := without_output(others, output, is_read=False):
            warn(folder, f"files left out for their suffix: {len(others)}, such as {others[0].name}")
        return files

    def _try_file(self, path: str, in_folder: bool) -> Iterator[Record]:
        try:
            if suffix_of(path) == ".spacy":
                raise CorpusError(f"{path}: is an annotated corpus; turn it into JSON Lines with hiercoref convert")
            with open_source(path) as source:
                yield from self._read(source)
        except HierCorefError as error:
            if in_folder and isinstance(error, NoSuchField):  # a folder of texts often has a table about them
                warn(str(error), "left out")
            else:
                self.on_error(error)

    def _read(self, source: Source) -> Iterator[Record]:
        # A file's name need not be valid UTF-8, and the output must be.
        name = source.name.encode(errors="replace").decode()
        kind = self.format or KINDS.get(suffix_of(name)) or ("json" if kinds.opens_an_object(source.head) else None)
        markup = self.markup or MARKUPS.get(suffix_of(name))
        lines: Iterable[Line]
        if kind not in ("text", None):
            lines = source.lines(self.on_error)
        elif markup == "email":
            data = source.whole()
            self.found_any |= bool(data.strip())
            yield Record(name, {"id": name, self.text_field: ""}, data, markup)
            return
        else:
            data = source.whole()
            is_page = markup == "html" or (kind is None and data.lstrip().startswith(b"<"))
            text = decode(data, name, kinds.declared_encoding(data) if is_page else None)
            if kind and not (self.format or markup):
                kinds.warn_of_records(text, name, self.text_field)
            elif not kind and (kind := kinds.kind_of_text(text, name, self.text_field)) == "text":
                markup = markup or kinds.markup_of_text(text, name)
            if kind == "text":
                self.found_any |= bool(text.strip())
                yield self._record(name, {"id": name, self.text_field: text}, markup)
                return
            lines = enumerate((line.removesuffix("\n") for line in io.StringIO(text, newline=None)), 1)
        read = _json_rows if kind == "json" else _json_lines if kind == "jsonl" else read_rows
        for where, fields in read(lines, name, self.text_field):
            self.found_any = True
            try:
                yield self._record(where, fields, self.markup)
            except CorpusError as error:
                self.on_error(error)

    def _record(self, where: str, fields: dict[str, Any] | CorpusError, markup: str | None) -> Record:
        if isinstance(fields, CorpusError):
            raise fields
        if (key := field_named(self.text_field, fields)) is None:
            cause = f'the record has no "{self.text_field}" field, only {excerpt(list(fields))}'
            raise CorpusError(f"{where}: {cause}; name another with --text-field")
        try:
            return Record(where, fields, or_empty(fields[key]), None if markup == "none" else markup)
        except HierCorefError as error:
            raise CorpusError(f"{where}: {error}") from None


def _json_lines(lines: Iterable[Line], name: str, text_field: str) -> Iterator[Row]:
    return (_json_row(f"{name}:{number}", line) for [(number, line)] in split_jsonl(lines))


def _json_rows(lines: Iterable[Line], name: str, text_field: str) -> Iterator[Row]:
    """Of an array of strings or objects, of one object, or of JSON Lines, which Spark and pandas call .json too."""
    filled = (line for line in lines if line[1].strip())
    opening = list(islice(filled, 2))
    if not opening:
        return
    if all(text.lstrip().startswith("{") for _, text in opening):
        objects = [fields for _, text in opening if isinstance(fields := _json_row("", text)[1], dict)]
        if objects:
            _check_field(objects if len(opening) == 1 else [], name, text_field)
            yield from _json_lines(chain(opening, filled), name, text_field)
            return
    value = _json_value(chain(opening, filled), name)
    items = value if isinstance(value, list) else [value]
    _check_field(items, name, text_field)
    for index, item in enumerate(items):
        where = f"{name}[{index}]"
        yield where, _fault_of(item, where) or (item if isinstance(item, dict) else {"id": where, text_field: item})


def _json_value(lines: Iterable[Line], name: str) -> Any:
    numbers, text = [], io.StringIO()
    for number, line in lines:
        numbers.append(number)
        text.write("\n" * (len(numbers) > 1) + line)
        check_size(text.tell(), name)
    try:
        return loads_exactly(text.getvalue())
    except json.JSONDecodeError as error:
        cause = f"not valid JSON ({error.msg.removesuffix(' at')} at column {error.colno})"
        where = f"{name}:{numbers[error.lineno - 1]}"
        raise CorpusError(f"{where}: {cause}; if it is not JSON, give --input-format") from None
    except RecursionError:
        raise CorpusError(f"{name}: the JSON is nested too deeply") from None


def _check_field(items: list[Any], name: str, text_field: str) -> None:
    if items and not any(field_named(text_field, item) if isinstance(item, dict) else True for item in items):
        cause = f'the JSON has no "{text_field}" field, only {excerpt(list(items[0]))}'
        raise NoSuchField(f"{name}: {cause}; name another with --text-field")


def _json_row(where: str, line: str) -> Row:
    try:
        fields = parse_object(line, where, loads_exactly)
    except CorpusError as error:
        return where, error
    return where, _fault_of(fields, where) or fields


def _fault_of(value: Any, where: str) -> CorpusError | None:
    """What would keep a record from being written again."""
    level = [value]
    for _ in range(MAX_JSON_DEPTH + 1):
        if any(isinstance(one, str) and _SURROGATE.search(one) for one in level):
            return CorpusError(f"{where}: a \\u escape is half of a surrogate pair, which is not a character")
        nested = ([*one, *one.values()] if isinstance(one, dict) else one for one in level)
        if not (level := [item for one in nested if isinstance(one, list) for item in one]):
            return None
    return CorpusError(f"{where}: the JSON is nested more than {MAX_JSON_DEPTH} levels deep")
