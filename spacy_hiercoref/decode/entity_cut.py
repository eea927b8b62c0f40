"""BestCut over whole entities: a named entity is one vertex, and two that cannot be one have a negative edge."""

from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import ClassVar

import numpy as np

from ..columns import quick
from ..columns.arrays import Array, as_tuples, find
from .bestcut import BestCut, Examination, Examiner, pronoun_edges
from .graph import Entities, Graph
from .mincut import propose_cuts
from .stopping import STOP_FEATURES, stop_features

SHORT_TEXT = 40  # mentions


@dataclass(frozen=True)
class EntityCut(BestCut):
    stop_features: ClassVar[tuple[str, ...]] = (
        *STOP_FEATURES,
        "s-log-mentions",
        "t-log-mentions",
        "is-named",
        "c-share",
        "c-same-type",
        "is-short-text",
    )

    def start(self, graph: Graph, threshold: float) -> Entities:
        entities = Entities(graph, graph.name)
        entities.join(np.where(graph.name_probability > threshold, graph.name, -1))
        return entities

    def evidence(self, graph: Graph, vertex: Array) -> "Evidence":
        return Evidence(graph, vertex)

    def examiner(self, graph: Graph, vertex: Array) -> Examiner:
        evidence = self.evidence(graph, vertex)

        def examine(weights: Array, vertices: Array) -> Examination:
            conflicts = evidence.conflicts(vertices)
            cuts = propose_cuts(weights, conflicts)
            features = np.hstack([stop_features(weights, cuts), evidence.features(vertices, cuts)])
            trust = np.where(evidence.in_short_text[vertices[:, 0]], self.short_text_trust, 1.0)
            return Examination(cuts, features, trust * ~conflicts.any(axis=(1, 2)))

        return examine

    def attach_pronouns(self, graph: Graph, entities: Entities, threshold: float) -> None:
        """In reading order. An entity scores its likeliest link, plus the shares of all the links into it."""
        wanted = pronoun_edges(graph, entities.labels())
        has_chance = np.bincount(graph.right, wanted & (graph.probability > threshold))[graph.right] > 0
        edges = quick.flatnonzero(wanted & has_chance)
        columns = (graph.right, graph.left, graph.share, graph.probability)
        is_pronoun = graph.is_pronoun.tolist()
        for anaphor, links in groupby(as_tuples(*(column[edges] for column in columns)), itemgetter(0)):
            shares: dict[int, float] = {}
            likeliest: dict[int, float] = {}
            for _, antecedent, share, probability in links:
                entity = entities.find(antecedent)
                shares[entity] = shares.get(entity, 0.0) + share
                # A name or a nominal may join only a chain of pronouns: the cuts have judged it against the rest.
                if probability > likeliest.get(entity, threshold) and (is_pronoun[anaphor] or is_pronoun[entity]):
                    likeliest[entity] = probability
            if likeliest and (is_pronoun[anaphor] or entities.find(anaphor) == anaphor):
                for entity in sorted(likeliest, key=lambda one: -shares[one] - likeliest[one]):
                    if entities.merge(entity, anaphor):
                        break


class Evidence:
    """What the mentions of each vertex say together."""

    def __init__(self, graph: Graph, vertex: Array) -> None:
        self.size, self.entity_type = len(graph), graph.entity_type
        self.in_short_text = np.bincount(graph.doc)[graph.doc] < SHORT_TEXT
        self.mentions = np.bincount(vertex, minlength=self.size)
        self.name, self.traits, self.forbids = np.full(self.size, -1), *np.zeros((2, self.size), dtype=np.intp)
        np.maximum.at(self.name, vertex, graph.name)
        np.bitwise_or.at(self.traits, vertex, graph.traits)
        np.bitwise_or.at(self.forbids, vertex, graph.forbids)
        self.excluded = np.sort(self._code(*vertex[graph.excluded].T))
        self.linked, links = np.unique(self._code(vertex[graph.left], vertex[graph.right]), return_inverse=True)
        self.shares = quick.append(np.bincount(links, graph.share), 0)

    def _code(self, first: Array, second: Array) -> Array:
        return np.minimum(first, second) * self.size + np.maximum(first, second)

    def conflicts(self, vertices: Array) -> Array:
        """[graph, vertex, vertex]: two names, two genders or an exclusion keep the two apart."""
        first, second = vertices[:, :, None], vertices[:, None, :]
        conflicts = (self.name[first] != self.name[second]) & (np.minimum(self.name[first], self.name[second]) >= 0)
        conflicts |= (self.traits[first] & self.forbids[second] | self.forbids[first] & self.traits[second]) > 0
        conflicts |= find(self.excluded, self._code(first, second).ravel()).reshape(conflicts.shape) >= 0
        return conflicts & (first != second)

    def features(self, vertices: Array, cuts: Array) -> Array:
        """[graph, feature]: the stop features that plain BestCut lacks."""
        mentions, codes = self.mentions[vertices], self._code(vertices[:, :, None], vertices[:, None, :])
        sides = np.sort([(mentions * cuts).sum(axis=1), (mentions * ~cuts).sum(axis=1)], axis=0)
        shares = self.shares[find(self.linked, codes.ravel())].reshape(codes.shape)
        crosses, types = cuts[:, :, None] & ~cuts[:, None, :], self.entity_type[vertices]
        columns: list = [
            *np.log(sides[::-1]),
            (self.name[vertices] >= 0).any(axis=1),
            np.minimum((shares * crosses).sum(axis=(1, 2)), 1),
            (crosses & (types[:, :, None] == types[:, None, :])).any(axis=(1, 2)),
            self.in_short_text[vertices[:, 0]],
        ]
        return quick.column_stack(columns)
