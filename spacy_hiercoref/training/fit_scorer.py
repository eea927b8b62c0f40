"""Fits the weights of a hierarchy's nodes. Each learner also returns the first source's held-out margins."""

import numpy as np

from ..columns.arrays import Array
from ..columns.templates import Templates
from ..learn.folds import fit_folds, in_parallel
from ..learn.hierarchy import LEAF, Hierarchy
from ..learn.ranking import Block, Ranking, RankingWeights
from ..model.linear import Linear
from ..model.pair_scorer import PairScorer
from .examples import RIGHT, UNKNOWN, Examples
from .fit_hierarchy import NodeClassifiers
from .fit_mentions import schedule, scheme_paths
from .settings import Settings


def fit_passive_aggressive(
    classifiers: NodeClassifiers, hierarchy: Hierarchy, counts: Array
) -> tuple[PairScorer, Array]:
    """The paper's model: every node's classifier on its own."""
    examples = classifiers.examples
    conditions = [hierarchy.conditions(node) for node in range(len(hierarchy))]
    margins = np.zeros(len(classifiers.labels), dtype=np.float32)
    leaves = [conditions[node] for node in np.flatnonzero(hierarchy.indicator == LEAF)]
    for rows, held_out in in_parallel(classifiers.held_out_margins, leaves):
        margins[rows] = held_out
    weights = np.stack(in_parallel(classifiers.weights, conditions))
    shared, anaphor = (Linear.zero(Templates(unused.table, [])) for unused in (examples.shared, examples.anaphor))
    return PairScorer(examples.indicators, hierarchy, examples.own, weights, shared, anaphor, counts), margins


def fit_log_linear(
    examples: Examples, hierarchy: Hierarchy, counts: Array, settings: Settings, prior: PairScorer | None = None
) -> tuple[PairScorer, Array]:
    """All nodes together, each adding to its ancestors' weights. Maximum entropy ranks groups of one pair."""
    config, nodes = settings.pairs, hierarchy.route(examples.values)
    group_of_pair = np.repeat(np.arange(len(examples.bounds) - 1), np.diff(examples.bounds))
    labels = np.where(examples.sampled, examples.labels, UNKNOWN).astype(np.int8)
    if config.learner == "ranking":
        bounds, anaphor_codes = examples.bounds, examples.anaphor_codes
    else:
        bounds, anaphor_codes = np.arange(len(labels) + 1), examples.anaphor_codes[group_of_pair]
    sources, folds = examples.source[bounds[:-1]].astype(np.intp), examples.doc_folds[bounds[:-1]] % config.folds
    has_right = np.maximum.reduceat(labels, bounds[:-1])
    own, shared, anaphor = examples.own, examples.shared, examples.anaphor
    ranking = Ranking(
        own=Block(examples.own_codes, own.offsets, own.width, nodes, hierarchy.paths),
        shared=Block.plain(examples.shared_codes, shared.offsets, shared.width),
        group=Block(anaphor_codes, anaphor.offsets, anaphor.width, sources, scheme_paths(len(settings.corpora))),
        bounds=bounds,
        labels=labels,
        outside=(has_right != RIGHT).astype(np.int8),
        base=examples.base,
        importance=np.array([corpus.importance for corpus in settings.corpora.values()])[sources],
    )

    def fit(groups: Array) -> RankingWeights:
        return ranking.fit(groups[has_right[groups] != UNKNOWN], schedule(config, settings.seed), config.l2_scales)

    held_out, whole = fit_folds(fit, folds, config.folds)
    margins = examples.base[examples.source == 0].copy()
    for fold, weights in enumerate(held_out):
        rows = np.flatnonzero(examples.doc_folds[: len(margins)] % config.folds == fold)
        groups = group_of_pair[rows]
        margins[rows] += _total(own, examples.own_codes[rows], weights.own, nodes[rows])
        margins[rows] += _total(shared, examples.shared_codes[rows], weights.shared, 0)
        margins[rows] += _total(anaphor, examples.anaphor_codes[groups], weights.group, 0)
    parts = [whole.own, whole.shared[0], whole.group[0]]
    if prior:
        parts = [
            part + old
            for part, old in zip(parts, (prior.weights, prior.shared.weights, prior.anaphor.weights), strict=True)
        ]
    scorer = PairScorer(
        examples.indicators, hierarchy, own, parts[0], Linear(shared, parts[1]), Linear(anaphor, parts[2]), counts
    )
    return scorer, margins


def _total(templates: Templates, codes: Array, weights: Array, nodes: Array | int) -> Array | int:
    return sum(
        weights[nodes, offset + codes[:, column].astype(np.intp)] for column, offset in enumerate(templates.offsets)
    )
