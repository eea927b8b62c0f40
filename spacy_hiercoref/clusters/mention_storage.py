"""How `hier_mentions` keeps its results in a span group, and `span._.mention`. This is a released format.

The group's attrs hold, under ATTRS_KEY, the version, the Doc's length in tokens, and one row for each mention, in text
order: start_char, end_char, the head's character offset, and then DESCRIPTORS by name. JSON and `Doc.from_docs` drop
attrs, so each span's kb_id repeats the key, the version, the head's offset in the span and DESCRIPTORS, joined by
colons.
"""

from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span, SpanGroup, Token

from ..errors import HierCorefError
from ..tokens.retokenized import realign

ATTRS_KEY, FORMAT_VERSION = "hiercoref_mentions", 1
DESCRIPTORS = ("gramtype", "subtype", "entity_type", "gender", "number", "animacy", "genericity")

Row = list[Any]
FoundMention = tuple[int, int, Row]  # the start and end in tokens, and the row


class Mention(NamedTuple):
    head: Token
    gramtype: str
    subtype: str
    entity_type: str
    gender: str
    number: str
    animacy: str
    genericity: str


def write_mentions(doc: Doc, key: str, found: Sequence[FoundMention]) -> None:
    label = 3 + DESCRIPTORS.index("entity_type")
    spans = [Span(doc, start, end, row[label], kb_id=_write_note(row)) for start, end, row in found]
    attrs = {ATTRS_KEY: [FORMAT_VERSION, len(doc), [row for _, _, row in found]]}
    doc.spans[key] = SpanGroup(doc, name=key, spans=spans, attrs=attrs)


def describe_span(span: Span) -> Mention | None:
    """What `hier_mentions` found out about exactly this span, or None if it is not one of its mentions."""
    row = _read_note(span) or _find_row(span)
    if row is None:
        return None
    return Mention(next((token for token in span if token.idx + len(token) > row[2]), span.root), *row[3:])


def _find_row(span: Span) -> Row | None:
    for group in span.doc.spans.values():
        rows = _rows_of(span.doc, group)
        place = bisect_left(rows, (span.start_char, -span.end_char), key=lambda row: (row[0], -row[1]))
        if place < len(rows) and tuple(rows[place][:2]) == (span.start_char, span.end_char):
            return rows[place]
    return None


def _rows_of(doc: Doc, group: SpanGroup) -> Sequence[Row]:
    if ATTRS_KEY not in group.attrs:
        with suppress(IndexError):  # the group is empty, or a retokenizer left it beyond the last token
            if _read_note(group[0]):
                rows = sorted(filter(None, map(_read_note, group)), key=lambda row: (row[0], -row[1]))
                group.attrs[ATTRS_KEY] = [FORMAT_VERSION, len(doc), rows]
    if ATTRS_KEY not in group.attrs:
        return []
    _check_version(group.attrs[ATTRS_KEY][0])
    _, length, rows = group.attrs[ATTRS_KEY]
    if length != len(doc):
        realign(group)
        group.attrs[ATTRS_KEY] = [FORMAT_VERSION, len(doc), rows]
    return rows


def _write_note(row: Row) -> str:
    return ":".join([ATTRS_KEY, str(FORMAT_VERSION), str(row[2] - row[0]), *row[3:]])


def _read_note(span: Span) -> Row | None:
    try:
        key, version, *fields = span.kb_id_.split(":")
    except (KeyError, ValueError):  # someone else's kb_id, or none
        return None
    if key != ATTRS_KEY:
        return None
    _check_version(version)
    return [span.start_char, span.end_char, span.start_char + int(fields[0]), *fields[1:]]


def _check_version(version: object) -> None:
    if str(version) != str(FORMAT_VERSION):
        raise HierCorefError("A newer spacy_hiercoref wrote this Doc's mentions. Upgrade it to read them.")
