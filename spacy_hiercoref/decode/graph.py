"""What every decoder gets: mentions as vertices, and links with their probabilities as edges."""

from dataclasses import dataclass, field, replace

import numpy as np

from ..columns.arrays import Array, as_tuples, follow

_NONE: frozenset[int] = frozenset()
MALE, FEMALE = 1, 2  # the first two traits


def _nothing() -> Array:
    return np.zeros(0, dtype=np.intp)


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
    # What the entity stage found. For each mention, its named entity or -1, and the chance that it belongs there:
    name: Array = field(default_factory=_nothing)
    name_probability: Array = field(default_factory=_nothing)
    entry: Array = field(default_factory=_nothing)  # as `name`, for the entries with aliases of the `names` setting
    share: Array = field(default_factory=_nothing)  # for each edge, its part of its right mention's probability
    host: Array = field(default_factory=_nothing)  # for each mention, where its chain of pronouns leads back to

    def __len__(self) -> int:
        return len(self.doc)

    def with_edges(self, edges: Array) -> "Graph":
        columns = ("left", "right", "probability", "share") if len(self.share) else ("left", "right", "probability")
        return replace(self, **{column: getattr(self, column)[edges] for column in columns})

    def strongest_first(self, wanted: Array) -> Array:
        """The wanted edges. Of two equal ones, the one with the nearer antecedent comes first."""
        edges = np.flatnonzero(wanted)[::-1]
        return edges[np.argsort(-self.probability[edges], kind="stable")]


class Entities:
    """Disjoint sets of mentions, which refuse a merge that would break agreement or an exclusion anywhere in them.

    With `names`, each mention's named entity or -1, they also refuse one that would join two named entities.
    """

    def __init__(self, graph: Graph, names: Array | None = None) -> None:
        self._names = [-1] * len(graph) if names is None else names.tolist()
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
        if 0 <= self._names[first] != self._names[second] >= 0:
            return False
        if second in self._exclusions and not self._exclusions[second].isdisjoint(self._exclusions.get(first, _NONE)):
            return False
        self._unite(min(first, second), max(first, second))
        return True

    def join(self, labels: Array) -> None:
        """Before any merge, makes one entity of the mentions with each label but -1, whatever is against it."""
        firsts: dict[int, int] = {}
        rows = np.flatnonzero(labels >= 0)
        for mention, label in zip(rows.tolist(), labels[rows].tolist(), strict=True):
            if firsts.setdefault(label, mention) != mention:
                self._unite(firsts[label], mention)

    def _unite(self, first: int, second: int) -> None:
        if second in self._exclusions:
            smaller, larger = sorted((self._exclusions.get(first, set()), self._exclusions.pop(second)), key=len)
            larger |= smaller
            self._exclusions[first] = larger
        self._parent[second] = first
        self._traits[first] |= self._traits[second]
        self._forbids[first] |= self._forbids[second]
        self._names[first] = max(self._names[first], self._names[second])

    def merge_all(self, edges: Array) -> None:
        for left, right in as_tuples(self._graph.left[edges], self._graph.right[edges]):
            self.merge(left, right)

    def attach(self, edges: Array) -> None:
        """Takes the edges in the order given, and at most one for each anaphor."""
        attached = set()
        for left, right in as_tuples(self._graph.left[edges], self._graph.right[edges]):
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
