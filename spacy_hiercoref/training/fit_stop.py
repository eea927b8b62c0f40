"""Fits BestCut's stop model (Nicolae and Nicolae, section 2.3) on graphs with held-out weights."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from ..columns.arrays import Array, run_bounds
from ..decode.bestcut import GRAPHS_AT_ONCE, BestCut, Examination
from ..decode.graph import Graph
from ..decode.mincut import phase_cuts
from ..decode.stopping import TABLE_2, StopModel, stop_features
from .fit_calibration import fit_logistic
from .gold import NO_ENTITY
from .settings import DecodingSettings

FEWEST_EXAMPLES = 20  # of each outcome

Batch = tuple[Array, Array]  # features, and whether to stop


def untrained_bestcut(kind: type[BestCut]) -> BestCut:
    """Keeps a graph whole as often as its strongest cut edge is right. It serves where there are too few examples."""
    return kind(StopModel(np.array([float(name == "c-max-logit") for name in kind.stop_features]), 0.0))


def fit_bestcut(start: BestCut, graph: Graph, entities: Array, config: DecodingSettings) -> BestCut:
    bestcut = replace(
        start,
        by_type=config.by_type,
        weakest_edge=config.weakest_edge,
        largest_graph=config.largest_graph,
        short_text_trust=1.0,
    )
    entities = np.where(entities == NO_ENTITY, -1 - np.arange(len(entities)), entities)
    make = proposed_examples if config.stop_examples == "proposed" else paper_examples
    batches = list(make(bestcut, bestcut.nominal_graph(bestcut.prepare(graph, 0.5)), entities))
    stops = np.concatenate([np.zeros(0, dtype=bool), *(stop for _, stop in batches)])
    if min(stops.sum(), (~stops).sum()) < FEWEST_EXAMPLES:
        return bestcut
    features = np.concatenate([features for features, _ in batches])
    # The paper's examples lack the features of whole entities.
    features = np.pad(features, ((0, 0), (0, len(start.stop_features) - features.shape[1])))
    if config.stop_features == "table_2":
        features[:, len(TABLE_2) :] = 0
    stop = _fit_stop(features, stops, config.stop_learner)
    return replace(bestcut, stop=replace(stop, bias=stop.bias - config.stop_caution))


def _fit_stop(features: Array, stops: Array, learner: str) -> StopModel:
    means, scales = features.mean(axis=0), features.std(axis=0) + 1e-6
    standard, ones = (features - means) / scales, np.ones(len(stops))
    if learner == "svm":
        from sklearn.svm import LinearSVC

        direction = LinearSVC(C=0.1, dual=False).fit(standard, stops).coef_[0]
        slope, bias = fit_logistic(np.column_stack([standard @ direction, ones]), stops, 0.01)  # Platt scaling
        weights = slope * direction
    else:
        fitted = fit_logistic(np.column_stack([standard, ones]), stops, 10.0)
        weights, bias = fitted[:-1], fitted[-1]
    return StopModel(weights / scales, float(bias - (weights / scales * means).sum()))


def is_better_whole(entities: Array, cuts: Array) -> Array:
    """Whether the cut fails to raise ECM-F: the two sides, aligned with two entities, hold no more than one did."""
    same = entities[:, :, None] == entities[:, None, :]
    first, second = (same & cuts[:, None]).sum(axis=2), (same & ~cuts[:, None]).sum(axis=2)
    apart = ((first[:, :, None] + second[:, None, :]) * ~same).max(axis=(1, 2))
    return apart <= (first + second).max(axis=1)


def proposed_examples(bestcut: BestCut, graph: Graph, entities: Array) -> list[Batch]:
    """The cuts that the decoder itself proposes, when the key decides whether each is made."""
    batches = []

    def judge(examination: Examination, vertices: Array) -> Array:
        cuts, features, trust = examination
        stops = is_better_whole(entities[vertices], cuts)
        batches.append((features[trust > 0], stops[trust > 0]))
        return stops.astype(float)

    list(bestcut.decisions(graph, bestcut.contract(graph, 0.5), 0.5, judge))
    return batches


def paper_examples(bestcut: BestCut, graph: Graph, entities: Array) -> Iterator[Batch]:
    """Stop at every partial cut of one entity. Cut between any two entities, and between one and all the rest.

    The decoder cuts only small connected graphs, so a side has at most `largest_graph` mentions, and a cut that
    crosses no edge is left out.
    """
    limit = bestcut.largest_graph
    wholes: dict[int, list[Array]] = defaultdict(list)
    parted: dict[int, list[tuple[Array, Array]]] = defaultdict(list)
    for weights, owners in _document_graphs(graph, entities):
        for entity in np.unique(owners):
            members = np.flatnonzero(owners == entity)
            first = members[:limit]
            if len(first) > 1:
                wholes[len(first)].append(weights[np.ix_(first, first)])
            rest = np.flatnonzero(weights[members].any(axis=0) & (owners != entity))
            rivals = [np.flatnonzero(owners == other) for other in np.unique(owners[rest]) if other > entity]
            for others in [*rivals, rest] if len(rest) else []:
                inside, cut = _two_sides(weights, members, others, limit)
                parted[len(cut)].append((inside, cut))
    for size, graphs in wholes.items():
        weights = np.stack(graphs)
        yield from _batches(np.repeat(weights, size - 1, axis=0), phase_cuts(weights).reshape(-1, size), stop=True)
    for examples in parted.values():
        yield from _batches(*(np.stack(part) for part in zip(*examples, strict=True)), stop=False)


def _document_graphs(graph: Graph, entities: Array) -> Iterator[tuple[Array, Array]]:
    """Each document's weights, between the mentions that have an edge, and those mentions' entities."""
    for start, end in pairwise(run_bounds(graph.doc)):
        edges = slice(*np.searchsorted(graph.right, [start, end]))
        vertices, ends = np.unique([graph.left[edges], graph.right[edges]], return_inverse=True)
        weights = np.zeros((len(vertices), len(vertices)), dtype=np.float32)
        weights[tuple(ends.reshape(2, -1))] = graph.probability[edges]
        yield weights + weights.T, entities[vertices]


def _two_sides(weights: Array, first: Array, second: Array, limit: int) -> tuple[Array, Array]:
    """The weights among each side's vertices that are closest to the other side, and the cut between them."""
    between = weights[np.ix_(first, second)]
    first, second = first[np.argsort(-between.max(axis=1))[:limit]], second[np.argsort(-between.max(axis=0))[:limit]]
    both = np.concatenate([first, second])
    return weights[np.ix_(both, both)], np.arange(len(both)) < len(first)


def _batches(weights: Array, cuts: Array, *, stop: bool) -> Iterator[Batch]:
    crossed = np.flatnonzero((weights * (cuts[:, :, None] != cuts[:, None, :])).any(axis=(1, 2)))
    for start in range(0, len(crossed), GRAPHS_AT_ONCE):
        rows = crossed[start : start + GRAPHS_AT_ONCE]
        yield stop_features(weights[rows], cuts[rows]), np.full(len(rows), stop)
