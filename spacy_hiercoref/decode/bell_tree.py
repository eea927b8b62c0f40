"""Beam search in the Bell tree (Luo et al. 2004), the baseline of Nicolae and Nicolae."""

import heapq
import math
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from ..columns.arrays import Array
from .graph import Graph
from .greedy import best_first

BEAM = 20
WEAKEST_CHILD = math.log(0.001)  # relative to the best
HORIZON = 50  # after this many choices the best path is fixed, so that a path costs a bounded time to copy
TINY = 1e-9


class _Path(NamedTuple):
    score: float
    entities: dict[int, int]
    agreement: dict[int, tuple[int, int]]  # each changed entity's traits, and those that it forbids


def bell_tree(graph: Graph, threshold: float) -> Array:
    """Only constraints can make one choice depend on another. Without them, the best path is best-first's."""
    is_constrained = graph.forbids.any() or len(graph.excluded)
    return beam_search(graph, threshold) if is_constrained else best_first(graph, threshold)


def beam_search(graph: Graph, threshold: float) -> Array:
    """Linking scores the entity's best pair; starting one scores alpha x (1 - the best link). Alpha is t / (1 - t)."""
    alpha = threshold / max(1 - threshold, TINY)
    labels = list(range(len(graph)))
    agreement = list(zip(graph.traits.tolist(), graph.forbids.tolist(), strict=True))
    left, probability, docs = graph.left.tolist(), graph.probability.tolist(), graph.doc.tolist()
    bounds = np.searchsorted(graph.right, np.arange(len(graph) + 1)).tolist()
    excluded: dict[int, list[int]] = {}
    for earlier, later in graph.excluded.tolist():
        excluded.setdefault(later, []).append(earlier)
    beam = [_Path(0.0, {}, {})]
    for mention in range(len(graph)):
        edges = slice(bounds[mention], bounds[mention + 1])
        if edges.stop > edges.start:
            links = list(zip(left[edges], probability[edges], strict=True))
            beam = _extend(beam, mention, links, excluded.get(mention, []), alpha, labels, agreement)
        if len(beam[0].entities) >= HORIZON or mention + 1 == len(graph) or docs[mention + 1] != docs[mention]:
            for member, entity in beam[0].entities.items():
                labels[member] = entity
            for entity, bits in beam[0].agreement.items():
                agreement[entity] = bits
            beam = [_Path(0.0, {}, {})]
    return np.array(labels, dtype=np.intp)


def _extend(
    beam: list[_Path],
    mention: int,
    links: list[tuple[int, float]],
    excluded: list[int],
    alpha: float,
    labels: list[int],
    agreement: list[tuple[int, int]],
) -> list[_Path]:
    traits, forbids = agreement[mention]
    best_link = max(probability for _, probability in links)
    start = math.log(max(alpha * (1 - best_link), TINY))
    children = []
    for path in beam:
        best: dict[int, float] = {}
        for antecedent, probability in links:
            entity = path.entities.get(antecedent, labels[antecedent])
            best[entity] = max(probability, best.get(entity, TINY))
        for other in excluded:
            best.pop(path.entities.get(other, labels[other]), None)
        children.append((path.score + start, path, mention, (traits, forbids)))
        for entity, probability in best.items():
            has, refuses = path.agreement.get(entity, agreement[entity])
            if not (has & forbids or traits & refuses):
                children.append((path.score + math.log(probability), path, entity, (has | traits, refuses | forbids)))
    kept = heapq.nlargest(BEAM, children, key=itemgetter(0))
    return [
        _Path(score, path.entities | {mention: entity}, path.agreement | {entity: bits})
        for score, path, entity, bits in kept
        if score >= kept[0][0] + WEAKEST_CHILD
    ]
