"""Keeps what was worked out from a Doc's span groups until the groups or the tokens change.

spaCy doesn't say when a group is edited, and comparing every group at every read would make a loop over tokens
quadratic. But whoever edits a group has first taken it from `doc.spans`. So a `Watch` replaces the dict inside that
`UserDict`, notes which groups are taken, and compares only those. spaCy saves and copies the groups and not the dict,
so nothing here is ever serialised. tests/clusters/test_watch.py fails if spaCy stops going through that dict.
"""

import zlib
from typing import Any

from spacy.tokens import Doc, SpanGroup

from .keys import result_prefix_of

_ANNOTATIONS: list[int | str] = ["IDX", "TAG", "POS", "DEP", "HEAD", "ENT_IOB", "ENT_TYPE", "SENT_START"]
_FEW = 32  # a quick check compares the sizes of this many groups last taken, and no spans of a larger group
_LATEST = 2  # it compares the spans of this many, and of all that were taken since the last check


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


class Watch(dict[str, SpanGroup]):
    def __init__(self, groups: dict[str, SpanGroup]) -> None:
        super().__init__(groups)
        self.cache: dict[Any, Any] = {}
        # Someone may hold any group from before the watch began. The latest taken comes last.
        self._taken = dict.fromkeys(reversed(groups))
        self._just_taken: set[str] = set()
        self._fingerprints: dict[str, tuple[int, int]] = {}  # of the groups that the cache rests on
        self._other_keys: set[str] = set()  # that it rests on, besides those of results
        self._outline: tuple[int, ...] = ()
        self._details: int | None = None

    def __getitem__(self, key: str) -> SpanGroup:
        group = super().__getitem__(key)
        self._note_taken(key)
        return group

    def __setitem__(self, key: str, group: SpanGroup) -> None:
        self.put(key, group)
        self._note_taken(key)

    def __delitem__(self, key: str) -> None:
        self._note_replaced(key)
        super().__delitem__(key)

    def __ior__(self, other: Any) -> "Watch":  # type: ignore[misc, override]
        for key, group in dict(other).items():
            self[key] = group
        return self

    def put(self, key: str, group: SpanGroup) -> None:
        """Sets a group that nobody else holds."""
        self._note_replaced(key)
        self._taken.pop(key, None)
        super().__setitem__(key, group)

    def read(self, key: str) -> Rows | None:
        """A group's rows, which the cache then rests on."""
        group = super().__getitem__(key)
        rows = rows_of(group)
        if not self.cache:
            self._fingerprints[key] = (len(group), hash(rows))
        return rows

    def remember(self, doc: Doc, name: Any, value: Any) -> None:
        """Caches what was read from the result groups as they are now."""
        if not self.cache:
            self._outline, self._details = _outline_of(doc), self._details_of(doc)
            for key in self:
                if key not in self._fingerprints and result_prefix_of(key) is not None:
                    self.read(key)
        self.cache[name] = value

    def depend_on(self, key: str) -> SpanGroup | None:
        """Another group that the cache rests on, or None if the Doc has none."""
        self._other_keys.add(key)
        if key not in self:
            return None
        self._fingerprints[key] = fingerprint(self[key])
        return self[key]

    def drop_if_stale(self, doc: Doc, *, thorough: bool) -> None:
        """`thorough` compares every group, its attrs and every token's tags, in time that grows with the Doc."""
        if not self.cache:
            self._drop()  # what a read that failed had noted
            return
        is_stale = _outline_of(doc) != self._outline or (thorough and self._details_of(doc) != self._details)
        recent = [key for key in self._taken if key in self._fingerprints][-_FEW:]
        closely = self._fingerprints if thorough else {*self._just_taken, *recent[-_LATEST:]}
        self._taken, self._just_taken = dict.fromkeys(recent), set()
        if is_stale or self._sizes_differ(recent) or any(self._differs(key, thorough) for key in closely):
            self._drop()

    def _sizes_differ(self, keys: list[str]) -> bool:
        group_at = super().__getitem__
        return [len(group_at(key)) for key in keys] != [self._fingerprints[key][0] for key in keys]

    def _differs(self, key: str, thorough: bool) -> bool:
        if key not in self._fingerprints:
            return False
        seen, group = self._fingerprints[key], super().__getitem__(key)
        return len(group) != seen[0] or ((thorough or seen[0] <= _FEW) and fingerprint(group) != seen)

    def _details_of(self, doc: Doc) -> int:
        attrs = [
            (group.attrs.get("hiercoref"), *group.attrs.get("scores", ()))
            for group in self.values()
            if "hiercoref" in group.attrs
        ]
        return hash((zlib.crc32(doc.to_array(_ANNOTATIONS).ravel().data), *attrs))

    def _note_taken(self, key: str) -> None:
        self._taken.pop(key, None)
        self._taken[key] = None
        self._just_taken.add(key)

    def _note_replaced(self, key: str) -> None:
        if self.cache and (key in self._other_keys or result_prefix_of(key) is not None):
            self._drop()

    def _drop(self) -> None:
        self.cache, self._fingerprints = {}, {}


def _outline_of(doc: Doc) -> tuple[int, ...]:
    return (len(doc), doc[-1].tag, doc[-1].dep) if len(doc) else ()


def watch_of(doc: Doc) -> Watch:
    if not isinstance(doc.spans.data, Watch):
        doc.spans.data = Watch(doc.spans.data)
    return doc.spans.data
