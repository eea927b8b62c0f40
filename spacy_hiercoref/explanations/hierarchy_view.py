"""A learned hierarchy as a text tree."""

import math
from collections.abc import Iterator

import numpy as np

from ..learn.hierarchy import LEAF
from ..learn.pruning import f1
from ..model.pair_scorer import PairScorer
from ..pairs.table import Pairs
from .wording import condition, conjunction


def draw_hierarchy(scorer: PairScorer, features: int = 2) -> str:
    """Each node's pairs and cross-validated F1, and under each leaf its strongest `features` for and against a link."""
    hierarchy = scorer.hierarchy

    def draw(node: int, branch: str, indent: str) -> Iterator[str]:
        yield f"{branch}{step_words(scorer, node)}  ({_figures(scorer, node)})"
        children = np.flatnonzero(hierarchy.parent[1:] == node) + 1
        for child in children.tolist():
            is_last = child == children[-1]
            yield from draw(child, indent + ("└─ " if is_last else "├─ "), indent + ("   " if is_last else "│  "))
        if not len(children):
            for weight, words in strongest_features(scorer, node, features):
                yield f"{indent}  {weight:+.2f}  {words}"

    return "\n".join(draw(0, "", ""))


def step_words(scorer: PairScorer, node: int) -> str:
    """What sends a pair from the node's parent to the node."""
    hierarchy = scorer.hierarchy
    indicator = hierarchy.indicator[hierarchy.parent[node]] if node else LEAF
    return "all pairs" if indicator == LEAF else condition(Pairs, scorer.indicators[indicator], hierarchy.value[node])


def strongest_features(scorer: PairScorer, node: int, count: int) -> list[tuple[float, str]]:
    """Up to `count` weights of each sign, the highest first, and at most one of each sign from a template."""
    templates, weights = scorer.templates, scorer.weights[node]
    if node:
        # A weight that the node only inherits may be for a value that none of its pairs can have.
        own = np.where(weights != scorer.weights[scorer.hierarchy.parent[node]], weights, 0)
        weights = own if own.any() else weights
    found = set()
    for parts, offset, size in zip(templates.parts, templates.offsets.tolist(), templates.sizes, strict=True):
        radices = [Pairs.describe(part).size for part in parts]
        if parts and math.prod(radices) == size:  # a hashed weight doesn't say which word it is for
            block = weights[offset : offset + size]
            for code in (block.argmax(), block.argmin()):
                values = np.unravel_index(code, radices)
                words = [condition(Pairs, part, int(value)) for part, value in zip(parts, values, strict=True)]
                found.add((float(block[code]), conjunction(words)))
    ranked = sorted(found, reverse=True)
    against = [feature for feature in ranked[::-1] if feature[0] < 0]
    return [feature for feature in ranked if feature[0] > 0][:count] + against[:count][::-1]


def _figures(scorer: PairScorer, node: int) -> str:
    pairs, true_positives, _, false_negatives = scorer.counts[node].tolist()
    score = 100 * f1(scorer.counts[node, 1:])
    return f"{pairs:,} pairs, {true_positives + false_negatives:,} coreferent, F1 {score:.1f}"
