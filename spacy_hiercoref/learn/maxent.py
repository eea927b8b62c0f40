"""Maximum entropy (Nicolae and Nicolae, sections 2.1 and 3). A row may allow several classes, and any is right."""

import numpy as np

from ..columns.arrays import Array
from .adagrad import SMALLEST_GRADIENT, AdaGrad
from .compiled import compiled


def fit_maxent(
    codes: Array, offsets: Array, width: int, allowed: Array, rows: Array, schedule: AdaGrad, base: Array | None = None
) -> Array:
    """Weights [feature, class]. `allowed` is [row, class]; `base` holds fixed scores that the weights add to."""
    scores = np.zeros(allowed.shape, dtype=np.float32) if base is None else base.astype(np.float32)

    def update(chunk: Array, rate: float, state: Array) -> None:
        _update(codes, offsets, allowed, scores, chunk, rate, state)

    return schedule.run([(width, allowed.shape[1])], rows, update)[0]


def fit_binary_maxent(
    codes: Array, offsets: Array, width: int, labels: Array, rows: Array, schedule: AdaGrad, base: Array | None = None
) -> Array:
    """Weights that sum to the log odds of True."""
    scores = None if base is None else np.stack([np.zeros_like(base), base], axis=1)
    weights = fit_maxent(codes, offsets, width, np.stack([~labels, labels], axis=1), rows, schedule, scores)
    return weights[:, 1] - weights[:, 0]


@compiled
def _update(codes: Array, offsets: Array, allowed: Array, base: Array, rows: Array, rate: float, state: Array) -> None:
    classes = allowed.shape[1]
    odds = np.zeros(classes)
    for row in rows:
        odds[:] = base[row]
        for template in range(len(offsets)):
            for label in range(classes):
                odds[label] += state[offsets[template] + codes[row, template], label, 0]
        top, total, right = odds.max(), 0.0, 1e-30
        for label in range(classes):
            odds[label] = np.exp(odds[label] - top)
            total += odds[label]
            right += odds[label] * allowed[row, label]
        for label in range(classes):
            gradient = odds[label] / total - allowed[row, label] * odds[label] / right
            if abs(gradient) > SMALLEST_GRADIENT:
                for template in range(len(offsets)):
                    feature = offsets[template] + codes[row, template]
                    state[feature, label, 1] += gradient * gradient
                    state[feature, label, 0] -= rate * gradient / np.sqrt(state[feature, label, 1])
