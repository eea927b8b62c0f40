"""`hiercoref entities`."""

from collections.abc import Iterable, Iterator
from enum import Enum
from functools import partial
from typing import Annotated, Any

import typer

from ..corpora.jsonl import json_line
from ..texts.outputs import DELIMITERS
from ..texts.records import Record
from ..texts.tables import write_rows
from . import resolve_options as shared
from .messages import printable
from .resolve_job import run_job
from .resolve_output import format_by_suffix
from .tables import entity_table

_COLUMNS = ("name", "type", "aliases", "mentions", "quotations")
_SUFFIXES = {".txt": "table", ".csv": "csv", ".tsv": "tsv", ".jsonl": "jsonl", ".ndjson": "jsonl"}

Found = tuple[str, list[dict[str, Any]]]  # a text's id, and its entities


class Format(str, Enum):
    table = "table"
    csv = "csv"
    tsv = "tsv"
    jsonl = "jsonl"


def entities(
    files: shared.Files,
    output: shared.Output = "-",
    format: Annotated[Format | None, typer.Option(help="By default what --output's suffix says, or table.")] = None,
    input_format: shared.InputFormat = None,
    markup: shared.Markup = None,
    text_field: shared.TextField = "text",
    n_process: shared.Processes = 1,
    threads: shared.Threads = None,
    model: shared.Model = shared.DEFAULT_MODEL,
    weights: shared.Weights = None,
    code: shared.Code = None,
    decoder: shared.Decoder = None,
    threshold: shared.Threshold = None,
    singletons: Annotated[bool, typer.Option(help="List names that are mentioned only once.")] = True,
    names: shared.Names = None,
    mentions_key: shared.MentionsKey = None,
    speakers_key: shared.SpeakersKey = None,
) -> None:
    """List the people, organisations, places and other named things in each text.

    Each has its name, type and aliases, how often it is mentioned, and how many quotations it speaks.
    """
    options = dict(locals())
    chosen = format.value if format else format_by_suffix(output, _SUFFIXES, "table")
    # Replacing no type of entity spares the work of rewriting.
    run_job(options, {"entity_types": []}, _find, partial(_join, format=chosen))


def _find(record: Record, number: int, result: Any) -> Found:
    from ..texts.entities import list_entities

    return record.id, list_entities(result)


def _join(texts: Iterable[Found], format: str) -> Iterable[str]:
    if format == "table":
        return _tables(texts)
    rows = ({"id": id} | entity for id, found in texts for entity in found)
    if format == "jsonl":
        return map(json_line, rows)
    flat = (row | {"aliases": "; ".join(row["aliases"])} for row in rows)
    return write_rows(flat, DELIMITERS[format], ["id", *_COLUMNS])


def _tables(texts: Iterable[Found]) -> Iterator[str]:
    for position, (id, found) in enumerate(texts):
        yield "\n" * bool(position) + printable(id) + (f"\n{entity_table(found)}" if found else ": no named entities\n")
