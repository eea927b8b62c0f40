"""Reading clusters: the `Cluster` view, and the index that makes each look-up cheap."""

import sys
from bisect import bisect_left, bisect_right
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, overload

from spacy.tokens import Doc, Span, SpanGroup, Token

from ..errors import HierCorefError
from .capitals import join
from .heads import entities_of, entity_at, head_of, tokens_at
from .mains import Naming, name_cluster
from .storage import StoredCluster, fingerprint, prefix_of, read_clusters, read_turns
from .voices import Voices
from .words import apostrophe_of

_ANNOTATIONS: list[int | str] = ["IDX", "TAG", "POS", "DEP", "HEAD", "ENT_IOB", "ENT_TYPE", "SENT_START"]
# A read from a token or span compares at most this many held groups, and the spans of groups up to this size.
_FEW = 32


class Cluster(Sequence[Span]):
    """The mentions of one entity, in text order. Spans are made when asked for, so a Cluster is cheap to get."""

    def __init__(self, doc: Doc, index: "ClusterIndex", i: int) -> None:
        self.doc, self.i = doc, i
        self._index, self._stored = index, index.clusters[i]

    @property
    def label(self) -> str:
        return self._stored.label

    @property
    def mentions(self) -> list[Span]:
        return list(self)

    @property
    def scores(self) -> list[float]:
        return [mention.score for mention in self._stored.mentions]

    @property
    def char_offsets(self) -> list[tuple[int, int]]:
        return [(mention.start, mention.end) for mention in self._stored.mentions]

    @property
    def main(self) -> Span:
        """A name before a description. The first mention if there is neither."""
        return self[self._index.naming(self.doc, self.i).main or 0]

    @property
    def name(self) -> str | None:
        """The main mention cut down to stand in for a pronoun, or None if no mention can."""
        naming = self._index.naming(self.doc, self.i)
        phrase = None if naming.main is None else naming.phrases[naming.main]
        return None if phrase is None else join(phrase.words)

    @property
    def ents(self) -> list[Span]:
        """The entities of `doc.ents` that name this cluster."""
        found = {entity.start: entity for k in range(len(self)) for entity in self._entities(k)}
        return [entity for _, entity in sorted(found.items()) if cluster_of(entity, self._index.prefix) == self]

    def to_dict(self) -> dict[str, Any]:
        """Plain data, ready for JSON. `main` is an index into `mentions`."""
        return {
            "i": self.i,
            "label": self.label,
            "name": self.name,
            "main": self._index.naming(self.doc, self.i).main or 0,
            "mentions": [
                {"start_char": start, "end_char": end, "text": self._index.text[start:end], "score": score}
                for start, end, _, score in self._stored.mentions
            ],
        }

    def _entities(self, k: int) -> list[Span]:
        mention, span = self._stored.mentions[k], self[k]
        if (span.start_char, span.end_char) != mention[:2]:  # "her" in a merged "her Honda" is not the car
            return []
        whole = entity_at(span[0])
        if whole is not None and (whole.start, whole.end) == (span.start, span.end):
            return [whole]
        # Nor is "York" the "University of York".
        entities = entities_of(span, head_of(span, mention))
        return [entity for entity in entities if span.start <= _core_of(entity) < span.end]

    def __len__(self) -> int:
        return len(self._stored.mentions)

    @overload
    def __getitem__(self, k: int) -> Span: ...
    @overload
    def __getitem__(self, k: slice) -> list[Span]: ...
    def __getitem__(self, k: int | slice) -> Span | list[Span]:
        if isinstance(k, slice):
            return [self[j] for j in range(len(self))[k]]
        mention = self._stored.mentions[k]
        return tokens_at(self.doc, mention.start, mention.end)

    def __contains__(self, span: object) -> bool:
        """By position: a label doesn't make it another span."""
        if not isinstance(span, Span) or span.doc is not self.doc:
            return False
        return any(
            (self[k].start, self[k].end) == (span.start, span.end)
            for cluster, k in self._index.covering(span.start_char, span.start_char + 1)
            if cluster == self.i
        )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Cluster):
            return NotImplemented
        return self.doc is other.doc and (self._stored is other._stored or self._stored == other._stored)

    def __hash__(self) -> int:
        return hash((id(self.doc), self._stored.mentions[0]))

    def __repr__(self) -> str:
        return f"{self.main}: {self.mentions}"


def _core_of(entity: Span) -> int:
    return entity.root.i if entity[0].dep else entity.start


class ClusterIndex:
    """What the getters work out from a Doc's span groups. It holds no Span, so it never keeps its Doc alive."""

    def __init__(self, doc: Doc, watch: "_Watch", prefix: str | None) -> None:
        self.prefix = prefix
        self.clusters: list[StoredCluster] = read_clusters(doc, watch.unwatched(), prefix)
        self.text = doc.text if self.clusters else ""
        self.labels = {cluster.label for cluster in self.clusters}
        self._mentions = sorted(
            (mention.start, -mention.end, i, k)
            for i, cluster in enumerate(self.clusters)
            for k, mention in enumerate(cluster.mentions)
        )
        self.by_offsets = {(start, -end): (i, k) for start, end, i, k in reversed(self._mentions)}
        self._other_keys = watch.other_keys
        self._namings: dict[int, Naming] = {}
        self._voices: dict[str, Voices] = {}

    def starting_in(self, low: int, high: int) -> Iterator[tuple[int, int, int, int]]:
        """(start, end, cluster, mention) in text order, an outer mention before those inside it."""
        for n in range(bisect_left(self._mentions, (low,)), bisect_left(self._mentions, (high,))):
            start, end, i, k = self._mentions[n]
            yield start, -end, i, k

    def covering(self, low: int, high: int) -> list[tuple[int, int]]:
        """(cluster, mention) for the mentions that overlap these characters, outermost first."""
        edges, layers = self._layers
        pieces = layers[bisect_right(edges, low) : bisect_left(edges, high) + 1]
        return list(dict.fromkeys(mention for piece in pieces for mention in piece))

    @cached_property
    def _layers(self) -> tuple[list[int], list[list[tuple[int, int]]]]:
        """The text cut at every mention's edge, and the mentions over each piece."""
        edges = sorted({edge for start, end, _, _ in self._mentions for edge in (start, -end)})
        layers: list[list[tuple[int, int]]] = [[] for _ in range(len(edges) + 1)]
        for start, end, i, k in self._mentions:
            mention = (i, k)
            for piece in range(bisect_right(edges, start), bisect_right(edges, -end)):
                layers[piece].append(mention)
        return edges, layers

    @cached_property
    def apostrophe(self) -> str:
        return apostrophe_of(self.text)

    def naming(self, doc: Doc, i: int) -> Naming:
        if i not in self._namings:
            self._namings[i] = name_cluster(doc, self.text, self.clusters[i])
        return self._namings[i]

    def voices(self, doc: Doc, key: str) -> Voices:
        if key not in self._voices:
            self._other_keys.add(key)
            turns = read_turns(doc, doc.spans[key]) if key in doc.spans else []
            self._voices[key] = Voices(doc, turns)
        return self._voices[key]


class _Watch(dict[str, SpanGroup]):
    """Stands in for the dict inside `doc.spans`, and holds the indexes until the groups or the tokens change.

    Comparing every group at every read would make a loop over tokens quadratic. But a group can change only after it
    has been fetched from here, or while someone holds it, so only those groups are compared. spaCy saves and copies
    the groups and not this dict, so the indexes are never serialised.
    """

    def __init__(self, groups: dict[str, SpanGroup]) -> None:
        super().__init__(groups)
        self.other_keys: set[str] = set()  # groups that an index read, besides clusters
        self._indexes: dict[str | None, ClusterIndex] = {}
        self._seen: dict[str, tuple[int, object]] = {}
        self._fetched: set[str] = set()
        self._held: OrderedDict[str, None] = OrderedDict()
        self._replaced = groups  # a loop over `doc.spans` may still be using it
        self._outline: tuple[int, ...] = ()
        self._annotations = b""

    def __getitem__(self, key: str) -> SpanGroup:
        group = super().__getitem__(key)
        if key in self._seen:
            self._fetched.add(key)
        elif key in self.other_keys:
            self._seen[key] = (len(group), fingerprint(group))
            self._fetched.add(key)
        return group

    def __setitem__(self, key: str, group: SpanGroup) -> None:
        self._forget(key)
        super().__setitem__(key, group)

    def __delitem__(self, key: str) -> None:
        self._forget(key)
        super().__delitem__(key)

    def __ior__(self, other: Any) -> "_Watch":  # type: ignore[misc, override]
        self._reset()
        self.update(other)
        return self

    def unwatched(self) -> dict[str, SpanGroup]:
        return dict(self.items())

    def index(self, doc: Doc, prefix: str | None, thorough: bool) -> ClusterIndex:
        outline = (len(doc), doc[-1].tag, doc[-1].dep) if len(doc) else ()
        if outline != self._outline or self._groups_changed(thorough):
            self._reset()
        annotations = doc.to_array(_ANNOTATIONS).tobytes() if thorough or not self._indexes else self._annotations
        if annotations != self._annotations:
            self._reset()
        if prefix not in self._indexes:
            self._indexes[prefix] = ClusterIndex(doc, self, prefix)
            self._outline, self._annotations = outline, annotations
            self._seen.update({key: (len(group), fingerprint(group)) for key, group in self.items() if prefix_of(key)})
            self._held = OrderedDict.fromkeys(key for key in self._seen if self._is_held(key))
        return self._indexes[prefix]

    def _forget(self, key: str) -> None:
        if key in self.other_keys or prefix_of(key) is not None:
            self._reset()

    def _reset(self) -> None:
        self._indexes, self._seen, self._fetched, self._held = {}, {}, set(), OrderedDict()

    def _groups_changed(self, thorough: bool) -> bool:
        if not (thorough or self._fetched or self._held):
            return False
        turn = [self._held.popitem(last=False)[0] for _ in range(min(len(self._held), _FEW))]
        suspects = {*turn, *self._fetched}
        self._fetched.clear()
        self._held.update((key, None) for key in suspects if self._is_held(key))
        return any(self._differs(key, thorough) for key in (self._seen if thorough else suspects))

    def _differs(self, key: str, thorough: bool) -> bool:
        group = super().__getitem__(key)
        size, seen = self._seen[key]
        return len(group) != size or ((thorough or size <= _FEW) and fingerprint(group) != seen)

    def _is_held(self, key: str) -> bool:
        # This dict and the argument are two references.
        ours = 2 + (self._replaced.get(key) is super().__getitem__(key))
        return sys.getrefcount(super().__getitem__(key)) > ours


def index_of(doc: Doc, prefix: str | None = None, *, thorough: bool = False) -> ClusterIndex:
    """`thorough` also looks for changed tags and large groups, in time that grows with the Doc."""
    if not isinstance(doc.spans.data, _Watch):
        doc.spans.data = _Watch(doc.spans.data)
    return doc.spans.data.index(doc, prefix, thorough)


def get_clusters(doc: Doc, prefix: str | None = None) -> list[Cluster]:
    """The Doc's clusters in order of first mention. `prefix` chooses among several sets of span groups."""
    if not isinstance(doc, Doc):
        raise HierCorefError(f"Expected a Doc, not {type(doc).__name__}. Call nlp(text) first.")
    index = index_of(doc, prefix, thorough=True)
    return [Cluster(doc, index, i) for i in range(len(index.clusters))]


def clusters_at(token: Token) -> list[Cluster]:
    """The clusters with a mention over this token, in order of first mention."""
    index = index_of(token.doc)
    found = {i for i, _ in index.covering(token.idx, token.idx + len(token))}
    return [Cluster(token.doc, index, i) for i in sorted(found)]


def cluster_of(span: Span, prefix: str | None = None) -> Cluster | None:
    """The cluster that has this span as a mention or, if the span is an entity, a mention that it names."""
    if not len(span):
        return None
    doc = span.doc
    index = index_of(doc, prefix)
    exact = index.by_offsets.get((span.start_char, span.end_char))
    if exact is not None:
        return Cluster(doc, index, exact[0])
    entity = entity_at(span[0])
    is_entity = entity is not None and (entity.start, entity.end) == (span.start, span.end)
    innermost_first = index.covering(span.start_char, span.end_char)[::-1]
    if is_entity:
        for i, k in innermost_first:
            cluster = Cluster(doc, index, i)
            if any(other.start == span.start for other in cluster._entities(k)):
                return cluster
    for i, k in innermost_first:  # a mention that merged tokens have widened
        cluster = Cluster(doc, index, i)
        if not is_entity and (cluster[k].start, cluster[k].end) == (span.start, span.end):
            return cluster
    return None
