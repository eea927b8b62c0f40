"""The greedy decoders of Lassalle and Denis, section 4.3."""

import numpy as np

from ..columns.arrays import Array
from .graph import Entities, Graph


def closest_first(graph: Graph, threshold: float) -> Array:
    """Each mention joins its nearest antecedent above the threshold."""
    entities = Entities(graph)
    edges = np.flatnonzero(graph.probability > threshold)
    entities.attach(edges[np.lexsort((-graph.left[edges], graph.right[edges]))])
    return entities.labels()


def best_first(graph: Graph, threshold: float) -> Array:
    """Each mention joins its likeliest antecedent above the threshold."""
    entities = Entities(graph)
    entities.attach(graph.strongest_first(graph.probability > threshold))
    return entities.labels()


def aggressive_merge(graph: Graph, threshold: float) -> Array:
    """The transitive closure of every link above the threshold."""
    entities = Entities(graph)
    entities.merge_all(graph.strongest_first(graph.probability > threshold))
    return entities.labels()
