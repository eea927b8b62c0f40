"""A cut hierarchy with a linear model at each node (Lassalle and Denis, section 3.3)."""

from dataclasses import dataclass

from ..columns.arrays import Array
from ..columns.templates import Templates
from ..learn.hierarchy import Hierarchy
from ..pairs.indicators import indicator_values
from ..pairs.table import Pairs
from .linear import Linear


@dataclass(frozen=True)
class PairScorer:
    indicators: list[str]
    hierarchy: Hierarchy
    templates: Templates
    weights: Array  # [node, feature]
    shared: Linear  # the features of words, too sparse for a leaf of their own
    anaphor: Linear  # over the right mention alone: how much it wants any antecedent
    counts: Array  # [node, (pairs, TP, FP, FN)], from cross-validation

    def nodes(self, pairs: Pairs) -> Array:
        return self.hierarchy.route(indicator_values(pairs, self.indicators))

    def margins(self, pairs: Pairs, anaphor_scores: Array) -> Array:
        """`anaphor_scores` is `self.anaphor(mentions)`, computed once for all blocks of pairs."""
        own = self.templates.score(pairs, self.weights, self.nodes(pairs))
        return own + self.shared(pairs) + anaphor_scores[pairs["right"]]
