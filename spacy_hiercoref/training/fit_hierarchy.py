"""Trains a Passive-Aggressive classifier at every node, counts its errors, and cuts (Lassalle and Denis, 3.4)."""

from collections.abc import Sequence
from copy import copy

import numpy as np

from ..columns.arrays import Array
from ..learn.folds import in_parallel
from ..learn.hierarchy import LEAF, Cells, Conditions, Hierarchy, grow, product_hierarchy
from ..learn.passive_aggressive import PassiveAggressive
from ..learn.pruning import MEASURES, algorithm_1, count_outcomes, exact_cut, f1, gain_over
from .examples import RIGHT, Examples
from .settings import HierarchySettings

FEWEST_POSITIVES_TO_GROW = 100


class NodeClassifiers:
    """The classifiers of the first source's pairs. A node is known by its conditions, so hierarchies share results."""

    def __init__(self, examples: Examples, config: HierarchySettings, seed: int) -> None:
        self.examples, self.config = examples, config
        size = int((examples.source == 0).sum())
        self.values, self.labels = examples.values[:size], examples.labels[:size] == RIGHT
        self.row_folds = (examples.doc_folds[:size] % config.folds).astype(np.int8)
        self.cells = Cells(self.values)
        self.places = np.random.default_rng(seed).permutation(size)
        self.shuffled = np.argsort(self.places)
        own = examples.own
        self.learner = PassiveAggressive(
            examples.own_codes[:size], own.offsets, own.width, self.labels, config.aggressiveness, config.passes
        )
        self._counts: dict[Conditions, Array] = {}

    def with_config(self, config: HierarchySettings) -> "NodeClassifiers":
        """The same classifiers and counts, for another way of growing or cutting."""
        other = copy(self)
        other.config = config
        return other

    def _training_rows(self, rows: Array) -> Array:
        """Every node sees its rows in the same random order."""
        return self.shuffled[np.sort(self.places[rows[self.examples.sampled[rows]]])]

    def weights(self, conditions: Conditions) -> Array:
        return self.learner.fit(self._training_rows(self.cells.rows(conditions)))

    def held_out_margins(self, conditions: Conditions) -> tuple[Array, Array]:
        rows = self.cells.rows(conditions)
        return rows, self.learner.cross_validate(self._training_rows(rows), rows, self.row_folds, self.config.folds)

    def counts(self, conditions: Conditions) -> Array:
        """(pairs, TP, FP, FN), summed over the folds."""
        if conditions not in self._counts:
            rows, margins = self.held_out_margins(conditions)
            self._counts[conditions] = np.append(len(rows), count_outcomes(margins > 0, self.labels[rows]))
        return self._counts[conditions]

    def grow_greedily(self, indicators: Sequence[int]) -> Hierarchy:
        """Each node takes the indicator whose children add most to the overall F1: the paper's own future work."""
        gain = gain_over(f1(self.counts(frozenset())[1:]))

        def choose(conditions: Conditions, rows: Array) -> int:
            if len(conditions) >= self.config.depth or self.labels[rows].sum() < FEWEST_POSITIVES_TO_GROW:
                return LEAF
            options = {indicator: np.unique(self.values[rows, indicator]).tolist() for indicator in indicators}
            options = {indicator: values for indicator, values in options.items() if len(values) > 1}

            def worth(indicator: int) -> float:
                return sum(gain(self.counts(conditions | {(indicator, value)})[1:]) for value in options[indicator])

            return list(options)[int(np.argmax(in_parallel(worth, options)))] if options else LEAF

        return grow(self.values, choose)

    def best_hierarchy(self, sequence: Sequence[str]) -> tuple[Hierarchy, Array]:
        """The cut hierarchy, and its nodes' counts."""
        indicators = [self.examples.indicators.index(name) for name in sequence]
        greedy = self.config.growth == "greedy"
        hierarchy = self.grow_greedily(indicators) if greedy else product_hierarchy(self.values, indicators)
        counts = np.array(in_parallel(self.counts, map(hierarchy.conditions, range(len(hierarchy)))))
        if self.config.cut == "none":
            return hierarchy, counts
        if self.config.cut == "exact":
            splits = exact_cut(hierarchy, counts[:, 1:])
        else:
            splits = algorithm_1(hierarchy, counts[:, 1:], MEASURES[self.config.measure])
        cut, kept = hierarchy.cut(splits)
        return cut, counts[kept]
