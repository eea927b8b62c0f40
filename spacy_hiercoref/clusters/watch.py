"""Keeps what was worked out from a Doc's span groups until the groups or the tokens change.

spaCy doesn't say when a group is edited, and comparing every group at every read would make a loop over tokens
quadratic. So a read from a token or a span compares only as much as it can in a fixed time.
"""

import zlib
from typing import Any

from spacy.tokens import Doc, SpanGroup

from .keys import result_prefix_of

_ANNOTATIONS: list[int | str] = ["IDX", "TAG", "POS", "DEP", "HEAD", "ENT_IOB", "ENT_TYPE", "SENT_START"]
_FEW_GROUPS = 128  # up to here a glance sees each group and its size
_FEW_SPANS = 64  # and up to here each span

Rows = tuple[tuple[int, int, int, int], ...]  # start_char, end_char, label and kb_id for each span


def rows_of(group: SpanGroup) -> Rows | None:
    """None if a retokenizer has left a span beyond the last token."""
    try:
        return tuple([(span.start_char, span.end_char, span.label, span.kb_id) for span in group])
    except IndexError:
        return None


def fingerprint(group: SpanGroup) -> tuple[int, int]:
    """Its size, and a number that differs once it is edited."""
    return len(group), hash(rows_of(group))


class Watch:
    """It holds no Span, so it never keeps its Doc alive."""

    def __init__(self, doc: Doc) -> None:
        self.cache: dict[Any, Any] = {}
        self._other_keys: set[str] = set()  # that the cache rests on, besides those of results
        self._keys: list[str] = []
        self.note(doc)

    def note(self, doc: Doc, *other_keys: str) -> None:
        """The cache is true of the Doc as it is now."""
        self._other_keys.update(other_keys)
        self._details = self._details_of(doc)
        self._glance = self._glance_at(doc)

    def is_current(self, doc: Doc, *, thorough: bool) -> bool:
        """`thorough` compares every group, its attrs and every token's tags, in time that grows with the Doc."""
        if not thorough and self._glance_at(doc) == self._glance:
            return True
        if self._details_of(doc) != self._details:
            return False
        self._glance = self._glance_at(doc)  # what changed is none of ours
        return True

    def _glance_at(self, doc: Doc) -> list[Any]:
        seen: list[Any] = [len(doc), len(doc.spans), (doc[-1].tag, doc[-1].dep) if len(doc) else None]
        if len(self._keys) <= _FEW_GROUPS:
            groups = [group for group in map(doc.spans.get, self._keys) if group is not None]
            sizes = list(map(len, groups))
            seen += [groups, sizes, list(map(rows_of, groups)) if sum(sizes) <= _FEW_SPANS else None]
        return seen

    def _details_of(self, doc: Doc) -> int:
        self._keys = [key for key in doc.spans if key in self._other_keys or result_prefix_of(key) is not None]
        groups = [doc.spans[key] for key in self._keys]
        attrs = [(g.attrs["hiercoref"], *g.attrs.get("scores", ())) for g in groups if "hiercoref" in g.attrs]
        tokens = zlib.crc32(doc.to_array(_ANNOTATIONS).ravel().data)
        return hash((tokens, *self._keys, *map(fingerprint, groups), *attrs))
