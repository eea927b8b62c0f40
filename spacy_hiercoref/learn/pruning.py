"""Cutting a hierarchy down (Lassalle and Denis, section 3.4). Counts are [node, (TP, FP, FN)].

Each function returns a mask of the nodes that keep their children, for `Hierarchy.cut`.
"""

from collections.abc import Callable

import numpy as np

from ..columns.arrays import Array
from .hierarchy import LEAF, Hierarchy

Measure = Callable[[Array], float]


def _ratio(hits: float, total: float) -> float:
    return float(hits / total) if total else 0.0


def precision(counts: Array) -> float:
    return _ratio(counts[0], counts[0] + counts[1])


def recall(counts: Array) -> float:
    return _ratio(counts[0], counts[0] + counts[2])


def f1(counts: Array) -> float:
    return _ratio(2 * counts[0], 2 * counts[0] + counts[1] + counts[2])


MEASURES: dict[str, Measure] = {"precision": precision, "recall": recall, "f1": f1}


def count_outcomes(predicted: Array, labels: Array) -> Array:
    return np.array([(predicted & labels).sum(), (predicted & ~labels).sum(), (~predicted & labels).sum()])


def _bottom_up(hierarchy: Hierarchy, counts: Array, measure: Measure) -> tuple[Array, Array]:
    splits, below = np.zeros(len(hierarchy), dtype=bool), np.zeros_like(counts)
    for node in reversed(range(len(hierarchy))):
        splits[node] = hierarchy.indicator[node] != LEAF and measure(below[node]) > measure(counts[node])
        best = below[node] if splits[node] else counts[node]
        if node:
            below[hierarchy.parent[node]] += best
    return splits, best


def algorithm_1(hierarchy: Hierarchy, counts: Array, measure: Measure = f1) -> Array:
    """From the leaves up, a node keeps its children if their summed counts score better than its own."""
    return _bottom_up(hierarchy, counts, measure)[0]


def gain_over(score: float) -> Measure:
    """An additive measure, which is positive exactly where F1 is above the score."""
    return lambda counts: float(2 * counts[0] - score * (2 * counts[0] + counts[1] + counts[2]))


def exact_cut(hierarchy: Hierarchy, counts: Array) -> Array:
    """The cut with the highest F1 overall, by Dinkelbach's method. Algorithm 1 can miss it, as F1 is not additive."""
    splits, score = np.zeros(len(hierarchy), dtype=bool), f1(counts[0])
    while True:
        candidate, total = _bottom_up(hierarchy, counts, gain_over(score))
        if f1(total) <= score:
            return splits
        splits, score = candidate, f1(total)
