"""How clusters are kept in `doc.spans`. This is a released format: every later version must open it.

Version 1. Cluster n is the span group `{prefix}_{n}`, from 1, and each span's label is the entity type.

- Each span's `kb_id` is a note, `hiercoref:1:{score in whole percent}:{head's offset in the span}:{1 if first}`.
  Only labels and `kb_id`s pass through both JSON and `Doc.from_docs`. The notes come from a small set, so they
  don't swell the vocabulary, and the mark on a first mention parts the clusters that `from_docs` fuses.
- The group's attrs are `{"hiercoref": 1, "offsets": [[start_char, end_char], ...], "scores": [...]}`: the exact
  scores, and where the mentions are whatever later happens to the tokens.
"""

import re
import struct
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

import srsly
from spacy.tokens import Doc, Span, SpanGroup

from ..errors import HierCorefError

DEFAULT_PREFIX = "coref_clusters"
FORMAT_VERSION = 1
NO_TYPE = "UNK"

_NAME = "hiercoref"
_KEY = re.compile(r"(.*)_([0-9]+)", re.DOTALL)
_NOTE = re.compile(rf"{_NAME}:([0-9]+):(.*)")
_PACKED_SPAN = struct.Struct(">QQQllll")  # spaCy's: id, kb_id, label, start, end, start_char, end_char


class FoundCluster(NamedTuple):
    """Token indices, ends exclusive, in text order. A score is the probability of that mention's link."""

    starts: list[int]
    ends: list[int]
    heads: list[int]
    scores: list[float]
    label: str


class StoredMention(NamedTuple):
    """In characters, which retokenizing leaves alone. Other tools' spans have no head."""

    start: int
    end: int
    head: int | None
    score: float


class StoredCluster(NamedTuple):
    mentions: tuple[StoredMention, ...]
    label: str


class _RawSpan(NamedTuple):
    id: int
    kb_id: int
    label: int
    start: int
    end: int
    start_char: int
    end_char: int


class _Note(NamedTuple):
    percent: int
    head: int
    first: int


def write_clusters(doc: Doc, clusters: Sequence[FoundCluster], prefix: str = DEFAULT_PREFIX) -> None:
    """Replace the clusters under `prefix`."""
    groups = doc.spans
    for key in [key for key in groups if prefix_of(key) == prefix]:
        del groups[key]
    for number, (starts, ends, heads, scores, label) in enumerate(clusters, 1):
        spans, offsets = [], []
        exact = [float(score) for score in scores]
        first = 1
        for start, end, head, score in zip(starts, ends, heads, exact, strict=True):
            shift = 0 if head == start else doc[head].idx - doc[start].idx
            # Rounded down, so that `score >= 0.8` has the same answer once the exact score is lost.
            note = f"{_NAME}:{FORMAT_VERSION}:{int(score * 100 + 1e-9)}:{shift}:{first}"
            span = Span(doc, start, end, label, kb_id=note)
            spans.append(span)
            offsets.append([span.start_char, span.end_char])
            first = 0
        key = f"{prefix}_{number}"
        attrs = {_NAME: FORMAT_VERSION, "offsets": offsets, "scores": exact}
        groups[key] = SpanGroup(doc, name=key, spans=spans, attrs=attrs)
    if not clusters and any(prefix_of(key) == DEFAULT_PREFIX for key in groups):
        # With no trace of this run, another tool's clusters would be read as its result.
        key = f"{prefix}_1"
        groups[key] = SpanGroup(doc, name=key, attrs={_NAME: FORMAT_VERSION, "offsets": [], "scores": []})


def prefix_of(key: object) -> str | None:
    """The prefix of a key that could name a cluster."""
    match = _KEY.fullmatch(key) if isinstance(key, str) else None
    return match[1] if match else None


def fingerprint(group: SpanGroup) -> object:
    """Differs once the group is edited."""
    try:
        spans = [(span.start, span.end, span.label, span.kb_id) for span in group]
    except IndexError:  # retokenizing left a span beyond the last token
        return _pack(group)
    return spans, repr(group.attrs) if _NAME in group.attrs else None


def read_clusters(doc: Doc, groups: Mapping[str, SpanGroup], prefix: str | None = None) -> list[StoredCluster]:
    """The clusters in `groups`, in order of first mention. Moves our spans back onto their words if tokens changed."""
    if prefix is None:
        prefix = _find_prefix(doc, groups)
    clusters = [
        cluster for key, group in groups.items() if prefix_of(key) == prefix for cluster in _read_group(doc, group)
    ]
    return sorted(clusters, key=_first_mention)


def read_turns(doc: Doc, group: SpanGroup) -> list[tuple[int, int, str]]:
    """(start_char, end_char, speaker) for each span of a group of turns."""
    return [(span.start_char, span.end_char, _string(doc, span.label)) for span in _raw_spans(group)]


def realign(doc: Doc, group: SpanGroup) -> None:
    """Moves a group's spans back onto their words, if a retokenizer has left them at other tokens."""
    spans = _raw_spans(group)
    _realign(doc, group, spans, [(span.start_char, span.end_char) for span in spans])


def _text_order(mention: StoredMention) -> tuple[int, int]:
    return mention.start, -mention.end


def _first_mention(cluster: StoredCluster) -> tuple[int, int]:
    return _text_order(cluster.mentions[0])


def _find_prefix(doc: Doc, groups: Mapping[str, SpanGroup]) -> str:
    """The default if we wrote there or nowhere; otherwise where we wrote last."""
    found = DEFAULT_PREFIX
    for key, group in groups.items():
        prefix = prefix_of(key)
        if prefix is None:
            continue
        if _NAME in group.attrs or any(_read_note(doc, span.kb_id) for span in _raw_spans(group)[:1]):
            if prefix == DEFAULT_PREFIX:
                return prefix
            found = prefix
    return found


def _raw_spans(group: SpanGroup) -> list[_RawSpan]:
    """With the character offsets from before any retokenizing, which a Span taken from the group has lost."""
    if _NAME in group.attrs:
        with suppress(IndexError):
            spans = [_RawSpan(s.id, s.kb_id, s.label, s.start, s.end, s.start_char, s.end_char) for s in group]
            if [[span.start_char, span.end_char] for span in spans] == group.attrs.get("offsets"):
                return spans  # nothing moved, and packing is slow
    return [_RawSpan(*_PACKED_SPAN.unpack(span)) for span in srsly.msgpack_loads(_pack(group))["spans"]]


def _pack(group: SpanGroup) -> bytes:
    try:
        return group.to_bytes()
    except TypeError:  # someone's attrs that msgpack can't write
        bare = SpanGroup(group.doc)
        bare.extend(group)
        bare.attrs.clear()
        return bare.to_bytes()


def _check_version(version: object) -> None:
    if version != FORMAT_VERSION:
        raise HierCorefError(
            f"This Doc's clusters are stored in format {version}, and this spacy-hiercoref reads format "
            f"{FORMAT_VERSION}. Upgrade spacy-hiercoref."
        )


def _string(doc: Doc, key: int) -> str:
    try:
        return doc.vocab.strings[key]
    except KeyError:
        return ""


def _read_note(doc: Doc, kb_id: int) -> _Note | None:
    match = _NOTE.fullmatch(_string(doc, kb_id))
    if not match:
        return None
    _check_version(int(match[1]))
    try:
        return _Note(*map(int, match[2].split(":")))
    except (TypeError, ValueError):
        raise HierCorefError(f"A mention's kb_id is damaged: {match[0]!r}. Run hier_coref on the Doc again.") from None


def _read_group(doc: Doc, group: SpanGroup) -> list[StoredCluster]:
    attrs = group.attrs if _NAME in group.attrs else {}
    _check_version(attrs.get(_NAME, FORMAT_VERSION))
    spans = _raw_spans(group)
    notes = [_read_note(doc, span.kb_id) for span in spans]
    # A user who adds or removes a span leaves the attrs behind, and means the group to be one cluster.
    sizes = {len(attrs.get("offsets", ())), len(attrs.get("scores", ())), len(spans)}
    edited = bool(attrs) and not (all(notes) and len(sizes) == 1)
    if attrs and not edited:
        offsets, scores = attrs.get("offsets", []), attrs.get("scores", [])
    else:
        offsets = [[span.start_char, span.end_char] for span in spans]
        scores = [note.percent / 100 if note else 1.0 for note in notes]
    if any(notes) and _realign(doc, group, spans, offsets) and not attrs and all(notes):
        group.attrs.update({_NAME: FORMAT_VERSION, "offsets": offsets, "scores": scores})

    parts: list[tuple[dict[tuple[int, int], StoredMention], str]] = []
    reach = 0
    for span, note, (start, end), score in zip(spans, notes, offsets, scores, strict=True):
        if start >= end:
            continue
        if not parts or (note and note.first and start >= reach and not edited):
            parts.append(({}, _string(doc, span.label) or NO_TYPE))
        head = start + note.head if note and 0 <= note.head < end - start else None
        parts[-1][0].setdefault((start, end), StoredMention(start, end, head, score))
        reach = max(reach, end)
    return [StoredCluster(tuple(sorted(mentions.values(), key=_text_order)), label) for mentions, label in parts]


def _realign(doc: Doc, group: SpanGroup, spans: Sequence[_RawSpan], offsets: Sequence[Sequence[int]]) -> bool:
    """The retokenizer leaves token indices as they were, and spaCy then fails to print or save the group."""
    moved = False
    for k, (old, (start, end)) in enumerate(zip(spans, offsets, strict=True)):
        new = doc.char_span(start, end, old.label, old.kb_id, alignment_mode="expand", span_id=old.id)
        if new is not None and (new.start, new.end, new.start_char, new.end_char) != old[3:]:
            group[k] = new  # type: ignore[index]  # missing from spaCy's stubs
            moved = True
    return moved
