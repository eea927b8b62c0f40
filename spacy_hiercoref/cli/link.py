"""`hiercoref link`."""

import sys
from collections.abc import Iterable, Iterator
from enum import Enum
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..corpora.paths import check_output
from ..errors import HierCorefError
from ..texts.outputs import DELIMITERS
from . import resolve_options as shared
from .messages import BadRecords, printable
from .resolve_output import format_by_suffix, write
from .tables import entity_table

if TYPE_CHECKING:
    from ..collection.collection import Collection

_SUFFIXES = {".txt": "table", ".csv": "csv", ".tsv": "tsv", ".graphml": "graphml"}
_SUFFIXES |= {".jsonl": "jsonl", ".ndjson": "jsonl", ".html": "html", ".htm": "html"}
_GLIMPSE = 25  # entities that are shown when no export is asked for


class Format(str, Enum):
    table = "table"
    csv = "csv"
    tsv = "tsv"
    jsonl = "jsonl"
    graphml = "graphml"
    html = "html"


def link(
    files: Annotated[
        list[str] | None,
        typer.Argument(metavar="[FILE]...", help="What resolve reads, or its .spacy output. With none, only export."),
    ] = None,
    store: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The collection to add to. Without it, nothing is kept.")
    ] = None,
    output: shared.Output = "-",
    format: Annotated[Format | None, typer.Option(help="By default what --output's suffix says, or table.")] = None,
    again: Annotated[bool, typer.Option("--again", help="Also resolve the texts that the store already has.")] = False,
    input_format: shared.InputFormat = None,
    markup: shared.Markup = None,
    text_field: shared.TextField = "text",
    id_field: Annotated[
        str, typer.Option(metavar="NAME", help="The column or field that names a text. With '', its file and line do.")
    ] = "id",
    packed_field: Annotated[
        str | None, typer.Option(metavar="NAME", help="Take results of Collection.pack, in Base64, from this field.")
    ] = None,
    n_process: shared.Processes = 1,
    threads: shared.Threads = None,
    model: shared.Model = shared.DEFAULT_MODEL,
    weights: shared.Weights = None,
    code: shared.Code = None,
    decoder: shared.Decoder = None,
    threshold: shared.Threshold = None,
    singletons: shared.Singletons = None,
    names: shared.Names = None,
    mentions_key: shared.MentionsKey = None,
    speakers_key: shared.SpeakersKey = None,
) -> None:
    """Join the people, organisations and places of many texts into one list of entities.

    Texts that the store already has are passed over, so the same command carries on after an interruption.
    """
    options = dict(locals())
    from ..collection.collection import Collection
    from .link_job import add_files

    chosen = format.value if format else format_by_suffix(output, _SUFFIXES, "table")
    if not (files or store):
        raise typer.BadParameter("give files to link, or a --store to export")
    if store and store.resolve() == Path(output).resolve():
        raise HierCorefError(f"{store}: is both the store and the output; write to another file")
    check_output(output, [store, *(file for file in files or [] if not Path(file).is_dir())])
    bad_records = BadRecords()
    with Collection(store, create=bool(files)) as collection:
        if files:
            add_files(collection, options, bad_records)
            if not collection.documents:  # before an empty file takes the place of earlier output
                bad_records.exit_if_any()
                raise HierCorefError("there is nothing to link, as the input is empty")
        with collection.snapshot():
            if format is None and output == "-":
                write(_glimpse(collection), output)
            else:
                write(_export(collection, chosen, store.name if store else "Entities"), output)
    bad_records.exit_if_any()


def _export(collection: "Collection", format: str, title: str) -> Iterable[str]:
    from ..collection.export import graphml, page, rows

    if format in DELIMITERS:
        return rows.table_lines(collection, DELIMITERS[format])
    if format == "html":
        return page.page_lines(collection, printable(title))
    if format == "table":
        return _table(collection, sys.maxsize)
    return rows.json_lines(collection) if format == "jsonl" else graphml.graphml_lines(collection)


def _glimpse(collection: "Collection") -> Iterator[str]:
    yield from _table(collection, _GLIMPSE)
    if (others := len(collection.entities) - _GLIMPSE) > 0:
        yield f"... and {others:,} more; --format table lists them all\n"


def _table(collection: "Collection", most: int) -> Iterator[str]:
    from ..collection.export.rows import by_mentions, summary

    found = [summary(entity) for entity in islice(by_mentions(collection), most)]
    yield entity_table(found, most_aliases=3) if found else "no named entities\n"
