"""How results are kept in `doc.spans`. This is a released format: every later version must open it.

Version 1. Cluster n is the span group `{prefix}_{n}`, from 1, and each span's label is the entity type.

- Each span's `kb_id` is a note, `hiercoref:1:{score in whole percent}:{head's offset in the span}:{1 if first}`.
  Only labels and `kb_id`s pass through both JSON and `Doc.from_docs`. The notes come from a small set, so they
  don't swell the vocabulary, and the mark on a first mention parts the clusters that `from_docs` fuses.
  A pronoun's note may go on with `:{its support in whole percent}:{1 if the weights had an encoder}`.
- The group's attrs are `{"hiercoref": 1, "offsets": [[start_char, end_char], ...], "scores": [...]}`: the exact
  scores, and where the mentions are whatever later happens to the tokens.

Up to three groups of links go with the clusters. They have the same notes and attrs. A span that is marked as first
opens a link, and the spans after it are its targets.

- `quotes[{prefix}]`: a quotation, then a mention of its speaker if that is known.
- `parts[{prefix}]`: a plural, then a mention of each entity that it stands for.
- `names[{prefix}]`: a cluster's first mention, labelled with the name that the user gave the cluster.
"""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple

from spacy.tokens import Doc, Span, SpanGroup

from ..errors import HierCorefError
from ..lang.wording import Mention, Support
from ..tokens.retokenized import realign, saved_spans
from .keys import DEFAULT_PREFIX, NAMES, PARTS, QUOTES, links_key, prefix_of, result_prefix_of
from .origins import mark_as_origin

FORMAT_VERSION = 1
NO_TYPE = "UNK"

_NAME = "hiercoref"
_NOTE = re.compile(rf"{_NAME}:([0-9]+):(.*)")

Offsets = tuple[int, int]  # start_char and end_char


class FoundCluster(NamedTuple):
    """Token indices, ends exclusive, in text order. A score is the probability of that mention's link."""

    starts: list[int]
    ends: list[int]
    heads: list[int]
    scores: list[float]
    label: str
    name: str | None = None  # only if the user gave it one
    supports: Sequence[Support | None] = ()  # for each mention, or for none


class Link(NamedTuple):
    """From a quotation to a mention of its speaker (or to none), or from a plural to its parts."""

    source: Offsets
    targets: Sequence[Offsets]
    score: float = 1.0


class Found(NamedTuple):
    """All that the component finds in one Doc. The spans of a link need not be in any cluster."""

    clusters: list[FoundCluster]
    quotes: list[Link]
    parts: list[Link]


class StoredCluster(NamedTuple):
    mentions: tuple[Mention, ...]
    label: str


class Stored(NamedTuple):
    """All that a Doc holds under one prefix."""

    prefix: str
    clusters: list[StoredCluster]  # in order of first mention
    quotes: list[Link]
    parts: list[Link]
    names: dict[Offsets, str]  # the name that the user gave to the cluster of each of these mentions


class _Note(NamedTuple):
    percent: int
    head: int
    first: int
    support: Support | None


def write_found(doc: Doc, found: Found, prefix: str = DEFAULT_PREFIX) -> None:
    """Replace all the results under `prefix`."""
    for key in [key for key in doc.spans if result_prefix_of(key) == prefix]:
        del doc.spans[key]
    names = []
    for number, (starts, ends, heads, scores, label, name, supports) in enumerate(found.clusters, 1):
        spans: list[Span] = []
        for start, end, head, score, support in zip(
            starts, ends, heads, scores, supports or repeat(None), strict=False
        ):
            shift = 0 if head == start else doc[head].idx - doc[start].idx
            spans.append(Span(doc, start, end, label, kb_id=_note(score, shift, not spans, support)))
        _write_group(doc, f"{prefix}_{number}", spans, scores)
        if name:
            names.append(Span(doc, starts[0], ends[0], name, kb_id=_note(1, 0, True)))
    if found.quotes:
        _write_group(doc, links_key(QUOTES, prefix), *_link_spans(doc, found.quotes, "QUOTE", "SPEAKER"))
    if found.parts:
        _write_group(doc, links_key(PARTS, prefix), *_link_spans(doc, found.parts, "PLURAL", "PART"))
    if names:
        _write_group(doc, links_key(NAMES, prefix), names, [1.0] * len(names))
    if not found.clusters and any(prefix_of(key) == DEFAULT_PREFIX for key in doc.spans):
        # With no trace of this run, another tool's clusters would be read as its result.
        _write_group(doc, f"{prefix}_1", [], [])
    mark_as_origin(doc)


def write_clusters(doc: Doc, clusters: list[FoundCluster], prefix: str = DEFAULT_PREFIX) -> None:
    write_found(doc, Found(clusters, [], []), prefix)


def _note(score: float, head: int, is_first: bool, support: Support | None = None) -> str:
    # Rounded down, so that `score >= 0.8` has the same answer once the exact score is lost.
    note = f"{_NAME}:{FORMAT_VERSION}:{int(score * 100 + 1e-9)}:{head}:{is_first:d}"
    return note if support is None else f"{note}:{support.percent}:{support.has_encoder}"


def _link_spans(doc: Doc, links: Sequence[Link], source: str, target: str) -> tuple[list[Span], list[float]]:
    spans, scores = [], []
    for link in links:
        for k, (start, end) in enumerate([link.source, *link.targets]):
            label, note = target if k else source, _note(link.score, 0, k == 0)
            span = doc.char_span(start, end, label, note, alignment_mode="expand")
            assert span is not None  # the offsets came from this Doc's tokens
            spans.append(span)
            scores.append(link.score)
    return spans, scores


def _write_group(doc: Doc, key: str, spans: Sequence[Span], scores: Sequence[float]) -> None:
    offsets = [[span.start_char, span.end_char] for span in spans]
    attrs = {_NAME: FORMAT_VERSION, "offsets": offsets, "scores": [*map(float, scores)]}
    doc.spans[key] = SpanGroup(doc, name=key, spans=spans, attrs=attrs)


def read_stored(doc: Doc, prefix: str | None = None) -> Stored:
    """Moves our spans back onto their words if tokens changed."""
    groups = dict(doc.spans)
    prefix = _find_prefix(groups) if prefix is None else prefix
    clusters = [found for key, group in groups.items() if prefix_of(key) == prefix for found in _clusters_in(group)]
    clusters.sort(key=lambda cluster: _text_order(cluster.mentions[0]))
    quotes, parts, names = (_read_group(groups.get(links_key(kind, prefix)))[0] for kind in (QUOTES, PARTS, NAMES))
    return Stored(prefix, clusters, _links(quotes), _links(parts), {mention[:2]: name for mention, name, _ in names})


def _find_prefix(groups: Mapping[str, SpanGroup]) -> str:
    """The default if we wrote there or nowhere; otherwise where we wrote last."""
    found = DEFAULT_PREFIX
    for key, group in groups.items():
        prefix = result_prefix_of(key)
        if prefix is None:
            continue
        if _NAME in group.attrs or any(_read_note(_string(group.doc, span.kb_id)) for span in saved_spans(group)[:1]):
            if prefix == DEFAULT_PREFIX:
                return prefix
            found = prefix
    return found


def _links(rows: list[tuple[Mention, str, bool]]) -> list[Link]:
    links: list[Link] = []
    targets: list[Offsets] = []
    for mention, _, is_first in rows:
        if is_first:
            targets = []
            links.append(Link((mention.start, mention.end), targets, mention.score))
        else:
            targets.append((mention.start, mention.end))
    return links


def _text_order(mention: Mention) -> tuple[int, int]:
    return mention.start, -mention.end


def _clusters_in(group: SpanGroup) -> list[StoredCluster]:
    """Several, if `Doc.from_docs` has fused them. A user who edited the group means it to be one."""
    rows, is_edited = _read_group(group)
    clusters: list[tuple[dict[Offsets, Mention], str]] = []
    reach = 0
    for mention, label, is_first in rows:
        if not clusters or (is_first and mention.start >= reach and not is_edited):
            clusters.append(({}, label or NO_TYPE))
        clusters[-1][0].setdefault(mention[:2], mention)
        reach = max(reach, mention.end)
    return [StoredCluster(tuple(sorted(mentions.values(), key=_text_order)), label) for mentions, label in clusters]


def _read_group(group: SpanGroup | None) -> tuple[list[tuple[Mention, str, bool]], bool]:
    """(mention, label, whether it is marked as first) for each span, and whether a user has added or removed one."""
    if group is None:
        return [], False
    doc, attrs = group.doc, group.attrs if _NAME in group.attrs else {}
    _check_version(attrs.get(_NAME, FORMAT_VERSION))
    offsets, scores = attrs.get("offsets", []), attrs.get("scores", [])
    spans = saved_spans(group)
    notes = [_read_note(_string(doc, span.kb_id)) for span in spans]
    is_edited = bool(attrs) and not (all(notes) and len(offsets) == len(scores) == len(spans))
    if is_edited or not attrs:
        offsets = [[span.start_char, span.end_char] for span in spans]
        scores = [note.percent / 100 if note else 1.0 for note in notes]
    if any(notes) and realign(group, spans) and not attrs and all(notes):
        group.attrs.update({_NAME: FORMAT_VERSION, "offsets": offsets, "scores": scores})
    labels = {label: _string(doc, label) for label in {span.label for span in spans}}
    rows = []
    for span, note, (start, end), score in zip(spans, notes, offsets, scores, strict=True):
        if start < end:
            head = start + note.head if note and 0 <= note.head < end - start else None
            mention = Mention(start, end, head, score, note.support if note else None)
            rows.append((mention, labels[span.label], bool(note and note.first)))
    return rows, is_edited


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


@lru_cache(maxsize=10_000)
def _read_note(kb_id: str) -> _Note | None:
    match = _NOTE.fullmatch(kb_id)
    if not match:
        return None
    _check_version(int(match[1]))
    try:
        percent, head, first, *support = map(int, match[2].split(":"))
        return _Note(percent, head, first, Support(*support) if support else None)
    except (TypeError, ValueError):
        raise HierCorefError(f"A mention's kb_id is damaged: {match[0]!r}. Run hier_coref on the Doc again.") from None
