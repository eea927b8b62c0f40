"""A corpus's annotations, laid over the host's tokens."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from spacy.tokens import Doc

from ..columns.arrays import Array, find
from ..corpora.document import Document, Offsets
from ..mentions.detection import from_spans
from ..mentions.reading import read_tokens
from ..mentions.table import Mentions
from ..tokens.table import Tokens

NO_ENTITY = -1
SPEAKERS_KEY = "speakers"


@dataclass
class Annotated:
    """Documents with their parses. The arrays have one row for each annotated mention that covers a token."""

    documents: Sequence[Document]
    docs: Sequence[Doc]
    use_speakers: bool = False

    @cached_property
    def tokens(self) -> Tokens:
        if not self.use_speakers:
            return read_tokens(self.docs, lower_case_names=True, respelled_names=True)
        docs = [with_speakers(*pair) for pair in zip(self.docs, self.documents, strict=True)]
        return read_tokens(docs, SPEAKERS_KEY, lower_case_names=True, respelled_names=True)

    @cached_property
    def _located(self) -> Array:
        """[mention, (document, entity, start_char, end_char, start, end)]"""
        clusters = [(doc, cluster) for doc, document in enumerate(self.documents) for cluster in document.clusters]
        rows = [(doc, entity, *offsets) for entity, (doc, cluster) in enumerate(clusters) for offsets in cluster]
        table = np.array(rows, dtype=np.intp).reshape(-1, 4)
        token_docs, docs = self.tokens["doc"] << 32, table[:, 0] << 32
        starts = np.searchsorted(token_docs + self.tokens["end_char"], docs + table[:, 2], side="right")
        ends = np.searchsorted(token_docs + self.tokens["start_char"], docs + table[:, 3])
        return np.column_stack([table, starts, ends])[ends > starts]

    @cached_property
    def mentions(self) -> Mentions:
        """Widened to whole tokens. The `gold` column is each one's row."""
        return from_spans(self.tokens, self._located[:, 4], self._located[:, 5]).plus(
            gold=np.arange(len(self._located))
        )

    @property
    def entities(self) -> Array:
        return self._located[:, 1]

    @cached_property
    def is_aligned(self) -> Array:
        """Whether the mention's boundaries are token boundaries."""
        starts, ends = self.mentions["start.start_char"], self.mentions["last.end_char"]
        return (starts == self._located[:, 2]) & (ends == self._located[:, 3])

    def offsets(self, row: int) -> tuple[Document, Offsets]:
        doc, _, start, end = self._located[row, :4].tolist()
        return self.documents[doc], (start, end)

    def match(self, found: Mentions) -> Array:
        """For each found mention, the annotated one with its span or else with its head, or -1. None is used twice."""
        if "gold" in found.known:
            return found["gold"]
        matched = _first_match(self._span_keys(self.mentions), self._span_keys(found))
        free = np.ones(len(self.mentions), dtype=bool)
        free[matched[matched >= 0]] = False
        by_head = _first_match(
            np.where(free, head_keys(self.mentions), -1), np.where(matched < 0, head_keys(found), -2)
        )
        return np.where(matched >= 0, matched, by_head)

    def entities_of(self, found: Mentions) -> Array:
        return np.append(self.entities, NO_ENTITY)[self.match(found)]

    def corefers(self, entities: Array) -> Array:
        """Whether each of these has more than one annotated mention. NO_ENTITY has not."""
        return np.append(np.bincount(self.entities), 0)[entities] > 1

    def _span_keys(self, mentions: Mentions) -> Array:
        return mentions["start"] * len(self.tokens) + mentions["end"]


def head_keys(mentions: Mentions) -> Array:
    return mentions["head"] * 2 + mentions["is_coordination"]


def _first_match(keys: Array, wanted: Array) -> Array:
    distinct, first = np.unique(keys, return_index=True)
    return np.append(first, -1)[find(distinct, wanted)]


def with_speakers(doc: Doc, document: Document) -> Doc:
    """A copy that has the document's turns as its speaker spans."""
    doc = doc.copy()
    turns = (doc.char_span(start, end, label=name, alignment_mode="expand") for start, end, name in document.speakers)
    doc.spans[SPEAKERS_KEY] = [turn for turn in turns if turn is not None]
    return doc
