"""Averaged PA-I (Crammer et al. 2006), the classifier of Lassalle and Denis, section 2.2.3.

A row is one code for each feature template; with the templates' offsets, the codes are its features of value 1.
"""

from dataclasses import dataclass

import numpy as np

from ..columns.arrays import Array
from .compiled import compiled


@dataclass(frozen=True)
class PassiveAggressive:
    codes: Array  # [row, template]
    offsets: Array
    width: int
    labels: Array  # Boolean
    aggressiveness: float = 0.01
    passes: int = 2
    averaged: bool = True

    def fit(self, rows: Array) -> Array:
        """The weights after seeing the rows, in the order given."""
        return self._fit(rows, np.full(len(self.labels), -1, dtype=np.int8), 1)[:, 0]

    def cross_validate(self, rows: Array, tested: Array, row_folds: Array, folds: int) -> Array:
        """Each tested row's margin under the model that was fitted on the rows of the other folds."""
        return _margins(self.codes, self.offsets, tested, row_folds, self._fit(rows, row_folds, folds))

    def _fit(self, rows: Array, row_folds: Array, folds: int) -> Array:
        # All folds' models lie side by side, so that one read from memory serves them all.
        weights, drift = np.zeros((2, self.width, folds), dtype=np.float32)
        steps = np.tile(rows, self.passes)
        _update(self.codes, self.offsets, self.labels, steps, row_folds, self.aggressiveness, weights, drift)
        return np.subtract(weights, drift, out=weights) if self.averaged else weights


@compiled
def _update(
    codes: Array,
    offsets: Array,
    labels: Array,
    steps: Array,
    row_folds: Array,
    aggressiveness: float,
    weights: Array,
    drift: Array,
) -> None:
    templates, folds = len(offsets), weights.shape[1]
    margins, changes = np.zeros(folds, dtype=np.float32), np.zeros(folds, dtype=np.float32)
    for step, row in enumerate(steps):
        margins[:] = 0
        for template in range(templates):
            feature = offsets[template] + codes[row, template]
            for fold in range(folds):
                margins[fold] += weights[feature, fold]
        sign, active = (1.0 if labels[row] else -1.0), False
        for fold in range(folds):
            loss = 0.0 if fold == row_folds[row] else max(0.0, 1.0 - sign * margins[fold])
            changes[fold] = sign * min(aggressiveness, loss / templates)
            active |= loss > 0
        if active:
            # The mean of the weights over all steps is the last weights less this drift.
            elapsed = np.float32(step / len(steps))
            for template in range(templates):
                feature = offsets[template] + codes[row, template]
                for fold in range(folds):
                    weights[feature, fold] += changes[fold]
                    drift[feature, fold] += elapsed * changes[fold]


@compiled
def _margins(codes: Array, offsets: Array, rows: Array, row_folds: Array, weights: Array) -> Array:
    margins = np.zeros(len(rows), dtype=np.float32)
    for place, row in enumerate(rows):
        for template in range(len(offsets)):
            margins[place] += weights[offsets[template] + codes[row, template], row_folds[row]]
    return margins
