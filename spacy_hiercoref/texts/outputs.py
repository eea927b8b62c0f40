"""What `hiercoref resolve` prints: first each record alone, in whichever process resolved it, then all in order."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from ..corpora.writing import FORMATTERS
from .records import Record

if TYPE_CHECKING:
    from .resolving import Resolution

# JSON allows these raw, but str.splitlines() and some editors end a line at them.
_LINE_ENDS = re.compile("[\x85\u2028\u2029]")


def format_record(record: Record, number: int, result: "Resolution", format: str, *, details: bool = False) -> Any:
    """A string or, for HTML, a section of the page. `number` is unique in the output."""
    if format == "text":
        return result.resolved
    if format == "jsonl":
        fields = record.fields | {"clusters": result.clusters, "resolved": result.resolved}
        if details:
            fields |= {"entities": result.entities, "edits": [edit._asdict() for edit in result.edits]}
        return _LINE_ENDS.sub(lambda match: f"\\u{ord(match[0]):04x}", json.dumps(fields, ensure_ascii=False)) + "\n"
    if format == "html":
        from ..explanations.render import section_of

        return section_of(result.doc, record.id, prefix=result.prefix)
    from ..corpora.docs import from_doc

    document = from_doc(result.doc, record.id, prefix=result.prefix, source=record.where)
    return FORMATTERS[format](document, number)


def join_records(formatted: Iterable[Any], format: str) -> Iterable[str]:
    if format == "html":
        from ..explanations.render import render_page

        return render_page(formatted)
    return _join_texts(formatted) if format == "text" else formatted


def _join_texts(texts: Iterable[str]) -> Iterator[str]:
    """One text comes out exactly as it is. Several end in a line break, and have a blank line between them."""
    count, ending = 0, ""
    for count, text in enumerate(texts, 1):
        yield text if count == 1 else f"{ending}\n{text}"
        ending = "" if text.endswith("\n") else "\n"
    if count > 1:
        yield ending
