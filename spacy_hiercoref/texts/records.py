"""Finds the texts in text files, tables, JSON, folders and standard input."""

import io
import json
import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from ..corpora.decoding import Line, name_of, read_lines, read_text
from ..corpora.jsonl import parse_object, split_jsonl
from ..corpora.paths import check_output, files_in, without_output
from ..corpora.problems import excerpt, warn
from ..errors import CorpusError, HierCorefError
from .kinds import KINDS, MARKUPS, kind_of_text, markup_of_text, streamed_kind, suffix_of
from .limits import or_empty
from .tables import NoSuchField, field_named, read_rows

Row = tuple[str, Any]  # where it is, and its fields or what is wrong with it


class Record(NamedTuple):
    where: str  # "file", "file:line" or "file[index]", for messages
    fields: dict[str, Any]
    text: str
    markup: str | None

    @property
    def id(self) -> str:
        given = self.fields.get(field_named("id", self.fields) or "id")
        return str(given) if isinstance(given, str | int | float) and given != "" else self.where


@dataclass
class RecordReader:
    on_error: Callable[[HierCorefError], None]
    format: str | None = None  # by default each file shows its kind
    text_field: str = "text"
    markup: str | None = None  # "none" is plain text; by default each file shows its markup
    found_any: bool = field(default=False, init=False)  # an empty file counts for nothing, but an empty cell does

    def read(self, paths: Iterable[str], output: str) -> Iterator[Record]:
        """Refuses at once if `output` is an input. Each bad file or record goes to `on_error`, and reading goes on."""
        files = []
        for path in paths:
            if path != "-" and os.path.isdir(path):
                files += [(str(file), True) for file in self._files_in(path, output)]
            else:
                check_output(output, [path])
                files.append((path, False))
        return (record for file, in_folder in files for record in self._try_file(file, in_folder))

    def _files_in(self, folder: str, output: str) -> list[Path]:
        found = files_in(folder, self.on_error)
        files = without_output((file for file in found if suffix_of(file) in KINDS), output, _is_earlier_output)
        others = [file for file in found if suffix_of(file) not in KINDS]
        if not files:
            self.on_error(CorpusError(f"{folder}: the folder has no file that ends in {', '.join(KINDS)}"))
        elif others := without_output(others, output, lambda _: True):
            warn(folder, f"files left out for their suffix: {len(others)}, such as {others[0].name}")
        return files

    def _try_file(self, path: str, in_folder: bool) -> Iterator[Record]:
        try:
            yield from self._read_file(path)
        except HierCorefError as error:
            if in_folder and isinstance(error, NoSuchField):  # a folder of texts often has a table about them
                warn(str(error), "left out")
            else:
                self.on_error(error)
        except OSError as error:
            self.on_error(CorpusError(f"{name_of(path)}: {error.strerror or error}"))

    def _read_file(self, path: str) -> Iterator[Record]:
        # A file's name need not be valid UTF-8, and the output must be.
        name = name_of(path).encode(errors="replace").decode()
        kind = self.format or streamed_kind(path)
        lines: Iterable[Line]
        if kind in ("jsonl", "csv", "tsv"):
            lines = read_lines(path, on_error=self.on_error)
        else:
            text = read_text(path)
            kind = kind or kind_of_text(text, name, self.text_field)
            if kind == "text":
                self.found_any |= bool(text.strip())
                yield self._record(name, {"id": name, self.text_field: text}, self._markup_of(text, name))
                return
            lines = _lines_of(text)
        if kind == "json":
            rows = _json_rows(text, name, self.text_field)
        else:
            rows = _json_lines(lines, name) if kind == "jsonl" else read_rows(lines, name, self.text_field)
        for where, fields in rows:
            self.found_any = True
            try:
                yield self._record(where, fields, self.markup)
            except CorpusError as error:
                self.on_error(error)

    def _markup_of(self, text: str, name: str) -> str | None:
        has_no_word = self.format is None and suffix_of(name) not in KINDS
        return self.markup or (markup_of_text(text, name) if has_no_word else MARKUPS.get(suffix_of(name)))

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


def _lines_of(text: str) -> Iterator[Line]:
    yield from enumerate((line.removesuffix("\n") for line in io.StringIO(text, newline=None)), 1)


def _json_lines(lines: Iterable[Line], name: str) -> Iterator[Row]:
    return (_json_row(f"{name}:{number}", line) for [(number, line)] in split_jsonl(lines))


def _json_rows(text: str, name: str, text_field: str) -> Iterator[Row]:
    """Of an array of strings or objects, or of one object."""
    try:
        value = json.loads(text if text.strip() else "[]")
    except json.JSONDecodeError as error:
        cause = f"not valid JSON ({error.msg.removesuffix(' at')} at column {error.colno})"
        raise CorpusError(f"{name}:{error.lineno}: {cause}; if it is not JSON, give --input-format") from None
    except (RecursionError, ValueError):
        raise CorpusError(f"{name}: the JSON is nested too deeply, or has too long a number") from None
    items = value if isinstance(value, list) else [value]
    if items and not any(field_named(text_field, item) if isinstance(item, dict) else True for item in items):
        cause = f'the JSON has no "{text_field}" field, only {excerpt(list(items[0]))}'
        raise NoSuchField(f"{name}: {cause}; name another with --text-field")
    for index, item in enumerate(items):
        where = f"{name}[{index}]"
        yield _json_row(where, json.dumps(item if isinstance(item, dict) else {"id": where, text_field: item}))


def _json_row(where: str, line: str) -> Row:
    try:
        return where, parse_object(line, where)
    except CorpusError as error:
        return where, error


def _is_earlier_output(file: Path) -> bool:
    """Only our JSON and our page of clusters can be told from a user's own file."""
    with open(file, encoding="utf-8", errors="replace") as stream:
        head = "".join(islice(stream, 2 if suffix_of(file) not in MARKUPS else 20))
    return ('"clusters": [' in head and '"resolved": "' in head) or "<style>\n.hiercoref" in head
