"""The `hier_mentions` component, and `span._.mention`."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup, Token

from ..clusters.storage import realign
from ..errors import HierCorefError
from ..mentions.reading import read_tokens
from ..mentions.table import Mentions
from ..model.mention_model import stands_alone
from .component import Component, check_key

# A released format. The group's attrs hold, under this key, its version, the Doc's length in tokens, and one row for
# each mention, in text order: start_char, end_char, the head's character offset, and then DESCRIPTORS by name.
# JSON and `Doc.from_docs` drop attrs, so each span's kb_id repeats the key, the version, the head's offset in the span
# and DESCRIPTORS, joined by colons.
ATTRS_KEY, FORMAT_VERSION = "hiercoref_mentions", 1
DESCRIPTORS = ("gramtype", "subtype", "entity_type", "gender", "number", "animacy", "genericity")

Row = list[Any]


class Mention(NamedTuple):
    head: Token
    gramtype: str
    subtype: str
    entity_type: str
    gender: str
    number: str
    animacy: str
    genericity: str


def describe_span(span: Span) -> Mention | None:
    """What `hier_mentions` found out about exactly this span, or None if it is not one of its mentions."""
    row = _read_note(span) or _find_row(span)
    if row is None:
        return None
    return Mention(next((token for token in span if token.idx + len(token) > row[2]), span.root), *row[3:])


def _find_row(span: Span) -> Row | None:
    for group in span.doc.spans.data.values():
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
        realign(doc, group)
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


class HierMentions(Component):
    def __init__(
        self,
        nlp: Language,
        name: str = "hier_mentions",
        *,
        spans_key: str,
        names: Mapping[str, Any],
        weights: str | Path | None,
    ) -> None:
        check_key("spans_key", spans_key)
        super().__init__(nlp, name, names=names, weights=weights)
        self.spans_key = spans_key

    def _register(self) -> None:
        if Span.has_extension("mention") and getattr(Span.get_extension("mention")[2], "__module__", None) != __name__:
            raise HierCorefError("Other code defines Span._.mention. Call Span.remove_extension('mention') first.")
        Span.set_extension("mention", getter=describe_span, force=True)

    def predict(self, docs: Sequence[Doc]) -> list[list[tuple[int, int, Row]]]:
        for doc in docs:
            self.check(doc)
        if not docs:
            return []
        found = self.resolver.mentions.find(read_tokens(docs, None, self.names))
        order = np.lexsort((-found["end"], found["start"]))
        order = order[stands_alone(found)[order]]
        places = [found[name][order].tolist() for name in ("doc", "start.index", "last.index")]
        offsets = [found[name][order].tolist() for name in ("start.start_char", "last.end_char", "head.start_char")]
        words = [
            np.array(Mentions.describe(name).values)[found[name][order].astype(int)].tolist() for name in DESCRIPTORS
        ]
        by_doc: list[list[tuple[int, int, Row]]] = [[] for _ in docs]
        for doc_number, start, last, *row in zip(*places, *offsets, *words, strict=True):
            by_doc[doc_number].append((start, last + 1, row))
        return by_doc

    def set_annotations(self, docs: Sequence[Doc], predictions: Sequence[Sequence[tuple[int, int, Row]]]) -> None:
        label = 3 + DESCRIPTORS.index("entity_type")
        for doc, found in zip(docs, predictions, strict=True):
            spans = [Span(doc, start, end, row[label], kb_id=_write_note(row)) for start, end, row in found]
            attrs = {ATTRS_KEY: [FORMAT_VERSION, len(doc), [row for _, _, row in found]]}
            doc.spans[self.spans_key] = SpanGroup(doc, name=self.spans_key, spans=spans, attrs=attrs)
