"""What `hiercoref resolve` writes: first each record alone, in whichever process resolved it, then all in order."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from ..corpora.jsonl import json_line
from ..corpora.writing import FORMATTERS
from .records import Record
from .tables import write_rows

if TYPE_CHECKING:
    from .resolving import Resolution

DELIMITERS = {"csv": ",", "tsv": "\t"}


def format_record(record: Record, number: int, result: "Resolution", format: str, *, details: bool = False) -> Any:
    """What `join_records` takes for this format. `number` is unique in the output."""
    if format == "text":
        return result.resolved
    if format in DELIMITERS:
        return record.fields | {"resolved": result.resolved}
    if format in ("jsonl", "json"):
        fields = record.fields | {"clusters": result.clusters, "resolved": result.resolved}
        if details:
            fields |= {"entities": result.entities, "edits": [edit._asdict() for edit in result.edits]}
        return json_line(fields)
    if format == "html":
        from ..explanations.render import section_of

        return section_of(result.doc, record.id, prefix=result.prefix)
    if format == "spacy":
        from spacy.tokens import DocBin

        result.doc.user_data["id"] = record.id
        return DocBin(store_user_data=True, docs=[result.doc])
    from ..corpora.docs import from_doc

    document = from_doc(result.doc, record.id, prefix=result.prefix, source=record.where)
    return FORMATTERS[format](document, number)


def join_records(formatted: Iterable[Any], format: str) -> Iterable[str | bytes]:
    if format in DELIMITERS:
        return write_rows(formatted, DELIMITERS[format], ["resolved"])
    if format == "html":
        from ..explanations.render import render_page

        return render_page(formatted)
    joiners = {"text": _join_texts, "json": _join_array, "spacy": _join_docs}
    return joiners[format](formatted) if format in joiners else formatted


def _join_texts(texts: Iterable[str]) -> Iterator[str | bytes]:
    """One text comes out exactly as it is. Several end in a line break, and have a blank line between them."""
    count, ending = 0, ""
    for count, text in enumerate(texts, 1):
        yield text if count == 1 else f"{ending}\n{text}"
        ending = "" if text.endswith("\n") else "\n"
    if count > 1:
        yield ending


def _join_array(lines: Iterable[str]) -> Iterator[str | bytes]:
    yield "["
    for position, line in enumerate(lines):
        yield ("\n" if position == 0 else ",\n") + line.removesuffix("\n")
    yield "\n]\n"


def _join_docs(bins: Iterable[Any]) -> Iterator[str | bytes]:
    from spacy.tokens import DocBin

    docs = DocBin(store_user_data=True)
    for one in bins:
        docs.merge(one)
    yield docs.to_bytes()
