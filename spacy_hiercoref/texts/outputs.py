"""What `hiercoref resolve` writes: first each record alone, in whichever process resolved it, then all in order."""

import pickle
from collections.abc import Container, Iterable, Iterator
from tempfile import TemporaryFile
from typing import TYPE_CHECKING, Any

from ..corpora.jsonl import OUR_PREFIX, json_line
from ..corpora.problems import warn
from ..corpora.writing import FORMATTERS
from .kinds import declaring_utf8
from .records import Record
from .tables import write_rows

if TYPE_CHECKING:
    from .resolving import Resolution

DELIMITERS = {"csv": ",", "tsv": "\t"}

Extended = tuple[str, dict[str, Any], dict[str, Any]]  # where a record is, its own fields, and ours


def format_record(record: Record, number: int, result: "Resolution", format: str, *, details: bool = False) -> Any:
    """What `join_records` takes for this format. `number` is unique in the output."""
    if format == "text":
        return declaring_utf8(result.resolved) if record.markup == "html" else result.resolved
    if format in (*DELIMITERS, "jsonl", "json"):
        return _extended(record, result, has_clusters=format not in DELIMITERS, details=details)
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
        return _join_rows(formatted, DELIMITERS[format])
    if format in ("jsonl", "json"):
        formatted = _json_lines(formatted)
    if format == "html":
        from ..explanations.render import render_page

        return render_page(formatted)
    joiners = {"text": _join_texts, "json": _join_array, "spacy": _join_docs}
    return joiners[format](formatted) if format in joiners else formatted


def _extended(record: Record, result: "Resolution", *, has_clusters: bool, details: bool) -> Extended:
    own, ours = record.fields, dict[str, Any]()
    if isinstance(record.text, bytes):  # a message's file, whose fields are its id and its text
        own = own | {list(own)[-1]: result.text}
    elif record.markup == "email":
        ours["body"] = result.text
    if has_clusters:
        ours["clusters"] = result.clusters
    ours["resolved"] = result.resolved
    if details:
        ours |= {"entities": result.entities, "edits": [edit._asdict() for edit in result.edits]}
    return record.where, own, ours


def _free_name(name: str, taken: Container[str], where: str, told: set[str]) -> str:
    """A field of the user's is never written over."""
    free = name
    while free in taken:
        free = OUR_PREFIX + free
    if free != name and free not in told:
        told.add(free)
        warn(where, f'"{name}" is a field of the input and is kept, so ours is "{free}"')
    return free


def _json_lines(records: Iterable[Extended]) -> Iterator[str]:
    told: set[str] = set()
    for where, own, ours in records:
        yield json_line(own | {_free_name(name, own, where, told): value for name, value in ours.items()})


def _join_rows(records: Iterable[Extended], delimiter: str) -> Iterator[str]:
    """Our columns are named when the last row has come, as any row may bring a column of its own."""
    first_seen: dict[str, str] = {}
    added: dict[str, None] = {}
    with TemporaryFile() as waiting:
        count = 0
        for count, (where, own, ours) in enumerate(records, 1):  # noqa: B007
            first_seen.update({column: where for column in own if column not in first_seen})
            added.update(dict.fromkeys(ours))
            pickle.dump((own, ours), waiting)
        names = {name: _free_name(name, first_seen, first_seen.get(name, ""), set()) for name in added or ["resolved"]}
        waiting.seek(0)
        pairs = (pickle.load(waiting) for _ in range(count))
        rows = (own | {names[name]: value for name, value in ours.items()} for own, ours in pairs)
        yield from write_rows(rows, delimiter, [*first_seen, *names.values()])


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
