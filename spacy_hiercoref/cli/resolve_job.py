"""Runs a pipeline over a command's inputs, in one process or several, and writes what it finds."""

import json
import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import chain, groupby, islice
from pathlib import Path
from typing import Any

from tqdm import tqdm

from ..corpora.decoding import read_text
from ..corpora.paths import check_output
from ..errors import CorpusError, HierCorefError, WeightsError
from ..progress import show_progress
from ..texts import parsing
from ..texts.processes import ordered_map
from ..texts.records import Record, RecordReader
from ..texts.workers import WorkerPipeline
from .messages import BadRecords
from .resolve_options import DEFAULT_MODEL
from .resolve_output import write
from .user_code import import_code

_SETTINGS = ("decoder", "threshold", "singletons", "mentions_key", "speakers_key", "weights", "threads")

Formatter = Callable[[Record, int, Any], Any]  # takes a record, its number and its Resolution, and can be pickled
Joiner = Callable[[Iterable[Any]], Iterable[str | bytes]]


def run_job(options: Mapping[str, Any], filters: dict[str, Any], formatter: Formatter, joiner: Joiner) -> None:
    """`options` are the command's arguments, among them all of `resolve_options`."""
    output, bad_records = options["output"], BadRecords()
    reader = reader_for(options, bad_records)

    def pieces(formatted: Iterator[Any]) -> Iterator[str | bytes]:
        first = list(islice(formatted, 1))
        if not first:
            bad_records.exit_if_any()  # before an empty file takes the place of earlier output
        yield from joiner(chain(first, formatted))
        if output != "-" and not reader.found_any:
            raise HierCorefError(f"{output}: not written, as the input is empty")

    with closing(resolve_records(reader.read(options["files"], output), options, filters, formatter)) as done:
        quiet = output == "-" and sys.stdout.isatty()
        results = tqdm(chain.from_iterable(done), "Resolving", unit=" texts", leave=False, disable=quiet or None)
        write(pieces(bad_records.among(results)), output)
    bad_records.exit_if_any()


def reader_for(options: Mapping[str, Any], bad_records: BadRecords) -> RecordReader:
    kind, markup = (choice and choice.value for choice in (options["input_format"], options["markup"]))
    return RecordReader(bad_records, kind, options["text_field"], markup)


def resolve_records(
    records: Iterable[Record], options: Mapping[str, Any], filters: dict[str, Any], formatter: Formatter
) -> Generator[list[Any], None, None]:
    """In batches, each record's output or a HierCorefError."""
    names, code = options["names"], options["code"] or []
    check_output(options["output"], [names, *code, options["weights"], options["model"]])
    settings = {name: options[name] for name in _SETTINGS} | {"names": names and _read_names(names)}
    job = _Job(WorkerPipeline(options["model"], _given(settings)), _given(filters), code, formatter)
    work = parsing.batches(enumerate(records, 1), lambda numbered: len(numbered[1].text))
    may_download = options["weights"] or options["model"] != DEFAULT_MODEL
    return ordered_map(job, work, options["n_process"], trial=[] if may_download else None)


@dataclass
class _Job:
    """The work that each process does for itself."""

    pipeline: WorkerPipeline
    filters: dict[str, Any]
    code: list[Path]
    formatter: Formatter
    is_ready: bool = False

    def __call__(self, batch: Sequence[tuple[int, Record]]) -> list[Any]:
        """For each numbered record, its output or a HierCorefError."""
        from ..texts.resolving import resolve_texts

        if not self.is_ready:
            import_code(self.code)
            self.pipeline.get()("It is ready.")  # an encoder that cannot be fetched is no fault of any record
            self.is_ready = True
        nlp, results = self.pipeline.get(), []
        markup: Any
        with show_progress(any(len(record.text) > parsing.PIECE_CHARS for _, record in batch)):
            for markup, records in groupby((record for _, record in batch), lambda record: record.markup):
                texts = [record.text for record in records]
                results += [*resolve_texts(nlp, texts, return_errors=True, markup=markup, **self.filters)]
        return [self._output(*numbered, result) for numbered, result in zip(batch, results, strict=True)]

    def _output(self, number: int, record: Record, result: Any) -> Any:
        if isinstance(result, WeightsError):
            raise result
        if isinstance(result, Exception):
            cause = result if isinstance(result, HierCorefError) else f"{type(result).__name__}: {result}"
            return HierCorefError(f"{record.where}: {cause}")
        try:
            return self.formatter(record, number, result)
        except CorpusError as error:
            return error


def _given(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def _read_names(file: Path) -> Any:
    try:
        return json.loads(read_text(file))
    except json.JSONDecodeError as error:
        raise HierCorefError(f"{file}:{error.lineno}: not valid JSON ({error.msg.removesuffix(' at')})") from None
