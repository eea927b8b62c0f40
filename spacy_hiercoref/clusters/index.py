"""What the getters work out once from a Doc's span groups, so that each later look-up is cheap."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from spacy.tokens import Doc

from ..names.naming import Naming, name_cluster
from .excerpts import fill_excerpt
from .origins import mark_as_origin
from .storage import Link, Offsets, read_stored
from .watch import Watch

_WATCHES: "WeakKeyDictionary[Doc, Watch]" = WeakKeyDictionary()


class ClusterIndex:
    """It holds no Span, so it never keeps its Doc alive. A mention is known by its cluster and its place in it."""

    def __init__(self, doc: Doc, prefix: str | None) -> None:
        self.prefix = prefix
        _, self.clusters, self.quotes, self.parts, names = read_stored(doc, prefix)
        self.text = _text_of(doc) if self.clusters or self.parts else ""
        self.labels = {cluster.label for cluster in self.clusters}
        self._mentions = sorted(
            (mention.start, -mention.end, i, k)
            for i, cluster in enumerate(self.clusters)
            for k, mention in enumerate(cluster.mentions)
        )
        self.by_offsets = {(start, -end): (i, k) for start, end, i, k in reversed(self._mentions)}
        self.given_names = {self.by_offsets[key][0]: name for key, name in names.items() if key in self.by_offsets}
        self._namings: dict[int, Naming] = {}
        self.derived: dict[Any, Any] = {}  # what a later stage works out from these clusters, and drops with them

    def starting_in(self, low: int, high: int, *, with_plurals: bool) -> Iterator[tuple[int, int, int | None, int]]:
        """(start, end, cluster, mention) in text order, an outer mention before those inside it."""
        mentions = self._mentions_and_plurals if with_plurals else self._mentions
        for n in range(bisect_left(mentions, (low,)), bisect_left(mentions, (high,))):
            start, end, i, k = mentions[n]
            yield start, -end, i, k

    @cached_property
    def _mentions_and_plurals(self) -> Sequence[tuple[int, int, int | None, int]]:
        alone = [(start, -end, None, 0) for start, end in self.plurals if (start, end) not in self.by_offsets]
        return sorted([*self._mentions, *alone])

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
    def plurals(self) -> dict[Offsets, Link]:
        """A later mention of a plural's cluster has the same parts, and is no surer than its links."""
        links = {link.source: link for link in self.parts}
        for i in {self.by_offsets[source][0] for source in links if source in self.by_offsets}:
            link = None
            for start, end, _, score, _ in self.clusters[i].mentions:
                if (start, end) in links:
                    link = links[start, end]
                elif link is not None:
                    link = links[start, end] = Link((start, end), link.targets, min(link.score, score))
        return links

    @cached_property
    def has_supports(self) -> bool:
        """Then the component wrote this whole Doc's results, and `quotes` has all its quotations."""
        return any(mention.support for cluster in self.clusters for mention in cluster.mentions)

    def naming(self, doc: Doc, i: int) -> Naming:
        if i not in self._namings:
            self._namings[i] = name_cluster(doc, self.text, self.clusters[i].mentions, self.given_names.get(i))
        return self._namings[i]


def _text_of(doc: Doc) -> str:
    """`doc.text` makes a Token for each word, which is much of the time that a book takes."""
    words, spaces = doc.to_array(["ORTH", "SPACY"]).T
    distinct, places = np.unique(words, return_inverse=True)
    spellings = [doc.vocab.strings[word] + space for word in distinct.tolist() for space in ("", " ")]
    return "".join(np.array(spellings, dtype=object)[2 * places + (spaces > 0)])


def index_of(doc: Doc, prefix: str | None = None, *, thorough: bool = False) -> ClusterIndex:
    """`thorough` also looks for changed tags and large groups, in time that grows with the Doc."""
    watch = _WATCHES.get(doc)
    if watch is None or not watch.is_current(doc, thorough=thorough):
        fill_excerpt(doc)
        index = ClusterIndex(doc, prefix)  # first, as reading moves spans back onto their words
        watch = _WATCHES[doc] = Watch(doc)
        watch.cache[prefix] = index
        if index.clusters or index.quotes or index.parts:
            mark_as_origin(doc)  # a loaded Doc has lost the mark
    elif prefix not in watch.cache:
        watch.cache[prefix] = ClusterIndex(doc, prefix)
    return watch.cache[prefix]


def depend_on(doc: Doc, *keys: str) -> None:
    """From now on, a change to one of these other groups drops the Doc's indexes too."""
    _WATCHES[doc].note(doc, *keys)
