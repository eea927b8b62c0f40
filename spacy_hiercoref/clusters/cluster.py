"""Reading clusters: the `Cluster` view, and the ways to it from a Doc, a span or a token."""

from collections.abc import Sequence
from typing import Any, overload

from spacy.tokens import Doc, Span, Token

from ..errors import HierCorefError
from ..lang.language import language_of
from ..lang.wording import entity_at, join, tokens_at
from ..names.naming import aliases_of
from .index import ClusterIndex, index_of


class Cluster(Sequence[Span]):
    """The mentions of one entity, in text order. Spans are made when asked for, so a Cluster is cheap to get."""

    def __init__(self, doc: Doc, index: ClusterIndex, i: int) -> None:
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
        """The words that stand in for its pronouns, or None if it has no name or description."""
        if self.i in self._index.given_names:
            return self._index.given_names[self.i]
        phrase = self._index.naming(self.doc, self.i).best
        return None if phrase is None else join(phrase.words)

    @property
    def aliases(self) -> list[str]:
        """Its distinct names in the text, the most used first."""
        return aliases_of(language_of(self.doc).grammar, self._index.naming(self.doc, self.i))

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
                for start, end, _, score, _ in self._stored.mentions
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
        grammar = language_of(self.doc).grammar
        entities = grammar.entities_of(span, grammar.head_of(span, mention))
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
