"""BestCut over entities with their pronouns, which the paper leaves out of the graph until the cuts are made."""

from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from ..columns import quick
from ..columns.arrays import Array, best_in_runs, follow
from .entity_cut import EntityCut, Evidence
from .graph import FEMALE, MALE, Entities, Graph


@dataclass(frozen=True)
class WholeCut(EntityCut):
    stop_features: ClassVar[tuple[str, ...]] = (
        *EntityCut.stop_features,
        "s-log-pronouns",
        "t-log-pronouns",
        "called-alike",
        "called-differently",
        "c-log-gap",
    )

    def prepare(self, graph: Graph, threshold: float) -> Graph:
        """A link to a pronoun becomes one to the name or nominal behind it, as "the patient" reaches Ada by "she"."""
        from_pronoun = graph.is_pronoun[graph.right]
        if np.count_nonzero(from_pronoun) == len(from_pronoun):  # nothing to cut, as in most short texts
            return graph
        host, sureness = np.arange(len(graph)), np.ones(len(graph))
        edges = quick.flatnonzero(from_pronoun & (graph.probability > threshold))
        if not len(edges):
            return replace(graph, host=host)
        edges = edges[best_in_runs(graph.right[edges], (graph.share + graph.probability)[edges])]
        host[graph.right[edges]], sureness[graph.right[edges]] = graph.left[edges], graph.probability[edges]
        host = follow(host)
        moves = ~(from_pronoun | graph.is_pronoun[host[graph.left]])
        left = np.where(moves, host[graph.left], graph.left)
        probability = graph.probability * np.where(moves, sureness[graph.left], 1)
        return replace(graph, left=left, probability=probability, host=host)

    def evidence(self, graph: Graph, vertex: Array) -> Evidence:
        return _PronounEvidence(graph, vertex)

    def attach_pronouns(self, graph: Graph, entities: Entities, threshold: float) -> None:
        super().attach_pronouns(graph, entities, threshold)
        self._join_chains(graph, entities, threshold)

    def _join_chains(self, graph: Graph, entities: Entities, threshold: float) -> None:
        """A chain of "he" or "she" alone joins an entity by a link to spare: "She sang. Rivera was paid. She left."."""
        if not np.count_nonzero(is_sexed := graph.traits & (MALE | FEMALE) > 0):
            return
        labels = entities.labels()
        is_nameless = (np.bincount(labels, ~graph.is_pronoun) == 0)[labels] & is_sexed
        spare = is_nameless[graph.right] & ~is_nameless[graph.left] & (graph.probability > threshold)
        joined = set()
        for edge in graph.strongest_first(spare).tolist():
            chain = labels[graph.right[edge]]
            if chain not in joined and entities.merge(graph.left[edge], chain):
                joined.add(chain)


class _PronounEvidence(Evidence):
    def __init__(self, graph: Graph, vertex: Array) -> None:
        super().__init__(graph, vertex)
        # In "Pavel ran in. The guard stopped him.", the guard is not "him", and so is not Pavel.
        self.excluded = np.sort(self._code(*vertex[graph.host[graph.excluded]].T))
        owners = vertex[graph.host[graph.is_pronoun]]
        self.pronouns, self.called = np.bincount(owners, minlength=self.size), np.zeros(self.size, dtype=np.intp)
        np.bitwise_or.at(self.called, owners, graph.traits[graph.is_pronoun])

    def features(self, vertices: Array, cuts: Array) -> Array:
        sides = np.array([cuts, ~cuts])
        pronouns = np.sort((self.pronouns[vertices] * sides).sum(axis=2), axis=0)
        first, second = np.bitwise_or.reduce(self.called[vertices] * sides, axis=2)
        crosses = cuts[:, :, None] & ~cuts[:, None, :]
        gaps = np.where(crosses, abs(vertices[:, :, None] - vertices[:, None, :]), self.size)
        alike, both = first & second > 0, (first > 0) & (second > 0)
        columns: list = [*np.log1p(pronouns[::-1]), alike, both & ~alike, np.log(gaps.min(axis=(1, 2)))]
        return np.hstack([super().features(vertices, cuts), quick.column_stack(columns)])
