"""What every decoder gets: mentions as vertices, and links with their probabilities as edges."""

from dataclasses import dataclass, field, replace

import numpy as np

from ..columns.arrays import Array, follow


@dataclass(frozen=True)
class Graph:
    """A decoder returns one integer for each mention, equal for the mentions of one entity.

    Edges are sorted by `right`, then by `left`, which is always the smaller. No edge joins two documents.
    """

    left: Array
    right: Array
    probability: Array
    # One value for each mention:
    doc: Array
    is_pronoun: Array
    entity_type: Array
    traits: Array  # bits, such as "is called he"
    forbids: Array  # the traits that no mention of the same entity may have
    # [pair, 2]: mentions that may not share an entity, the earlier first.
    excluded: Array = field(default_factory=lambda: np.zeros((0, 2), dtype=np.intp))

    def __len__(self) -> int:
        return len(self.doc)

    def with_edges(self, edges: Array) -> "Graph":
        return replace(self, left=self.left[edges], right=self.right[edges], probability=self.probability[edges])

    def strongest_first(self, wanted: Array) -> Array:
        """The wanted edges. Of two equal ones, the one with the nearer antecedent comes first."""
        edges = np.flatnonzero(wanted)[::-1]
        return edges[np.argsort(-self.probability[edges], kind="stable")]


class Entities:
    """Disjoint sets of mentions, which refuse a merge that would break agreement or an exclusion anywhere in them."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._parent = list(range(len(graph)))
        self._traits, self._forbids = graph.traits.tolist(), graph.forbids.tolist()
        self._exclusions: dict[int, set[int]] = {}  # the excluded pairs in which each entity has a mention
        for number, pair in enumerate(graph.excluded.tolist()):
            for mention in pair:
                self._exclusions.setdefault(mention, set()).add(number)

    def find(self, mention: int) -> int:
        parent = self._parent
        while parent[mention] != mention:
            parent[mention] = parent[parent[mention]]
            mention = parent[mention]
        return mention

    def merge(self, left: int, right: int) -> bool:
        """Whether the two are now in one entity."""
        first, second = self.find(left), self.find(right)
        if first == second:
            return True
        if self._traits[first] & self._forbids[second] or self._traits[second] & self._forbids[first]:
            return False
        if second < first:
            first, second = second, first
        if second in self._exclusions:
            larger, smaller = self._exclusions.get(first, set()), self._exclusions[second]
            if not larger.isdisjoint(smaller):
                return False
            if len(larger) < len(smaller):
                larger, smaller = smaller, larger
            larger |= smaller
            self._exclusions[first] = larger
            del self._exclusions[second]
        self._parent[second] = first
        self._traits[first] |= self._traits[second]
        self._forbids[first] |= self._forbids[second]
        return True

    def merge_all(self, edges: Array) -> None:
        for left, right in zip(self._graph.left[edges].tolist(), self._graph.right[edges].tolist(), strict=True):
            self.merge(left, right)

    def attach(self, edges: Array) -> None:
        """Takes the edges in the order given, and at most one for each anaphor."""
        attached = set()
        for left, right in zip(self._graph.left[edges].tolist(), self._graph.right[edges].tolist(), strict=True):
            if right not in attached and self.merge(left, right):
                attached.add(right)

    def labels(self) -> Array:
        """Each mention's entity, named by its first mention."""
        return follow(np.array(self._parent, dtype=np.intp))


def components(size: int, left: Array, right: Array) -> Array:
    """Each vertex's connected component, named by its lowest vertex. Importing scipy's would outlast our loading."""
    labels = np.arange(size)
    while len(left):
        np.minimum.at(labels, np.maximum(left, right), np.minimum(left, right))
        labels = follow(labels)
        apart = labels[left] != labels[right]
        left, right = labels[left[apart]], labels[right[apart]]
    return labels
