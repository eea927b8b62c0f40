"""Fits how much each node of the hierarchy trusts the encoder, and how much its linear model."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from ..columns.arrays import Array, run_bounds
from .examples import RIGHT, UNKNOWN

# How firmly each part of a weight is held at 0: the part common to all, a node's, a setting's, and their own.
L2_COMMON, L2_NODE, L2_SETTING, L2_OWN = 1.0, 60.0, 6.0, 120.0
L2_OF_TERMS = np.array([1.0, 1.0, 0.1])  # a bias has smaller values to multiply, so it may move further
EVEN_BLEND = (0.5, 0.5, 0.0)


class BlendExamples(NamedTuple):
    """Pairs, with those of one anaphor together."""

    terms: Array
    nodes: Array
    settings: Array
    anaphors: Array
    labels: Array
    schemes: Array


def fit_blend(blocks: Iterable[BlendExamples], start: Array) -> Array:
    """[node, setting, term], pulled towards `start`. Each later scheme has a bias of its own, which is dropped."""
    whole = [np.concatenate(column) for column in zip(*blocks, strict=True)]
    known = BlendExamples(*whole).labels != UNKNOWN
    terms, nodes, settings, anaphors, labels, schemes = (column[known] for column in whole)
    bounds = run_bounds(anaphors * (schemes.max(initial=0) + 1) + schemes)
    group, is_right = np.repeat(np.arange(len(bounds) - 1), np.diff(bounds)), labels == RIGHT
    is_first_mention = np.bincount(group, is_right) == 0
    cells, size = nodes * start.shape[1] + settings, start.shape[0] * start.shape[1]
    shapes = [(1, 1, 3), (len(start), 1, 3), (1, start.shape[1], 3), start.shape, (schemes.max(initial=0) + 1,)]
    strengths = [*(l2 * L2_OF_TERMS for l2 in (L2_COMMON, L2_NODE, L2_SETTING, L2_OWN)), 1.0]
    l2 = np.concatenate([np.broadcast_to(*pair).ravel() for pair in zip(strengths, shapes, strict=True)])
    ends = np.cumsum([np.prod(shape) for shape in shapes])[:-1]

    def unpack(changes: Array) -> tuple[Array, Array]:
        *parts, biases = (part.reshape(shape) for part, shape in zip(np.split(changes, ends), shapes, strict=True))
        return start + sum(parts), biases

    def loss(changes: Array) -> tuple[float, Array]:
        weights, biases = unpack(changes)
        scores = np.einsum("ij,ij->i", terms, weights.reshape(size, -1)[cells]) + biases[schemes] * (schemes > 0)
        odds = np.exp(scores.clip(-200, 200))
        total, right = np.bincount(group, odds) + 1, np.bincount(group, odds * is_right) + is_first_mention
        slopes = odds * (1 / total[group] - is_right / right[group])
        own = np.stack([np.bincount(cells, slopes * term, size) for term in terms.T], axis=1).reshape(start.shape)
        parts = [
            own.sum(axis=(0, 1)),
            own.sum(axis=1),
            own.sum(axis=0),
            own,
            np.bincount(schemes, slopes * (schemes > 0), len(biases)),
        ]
        gradient = np.concatenate([part.ravel() for part in parts])
        return np.log(total / right).sum() + (l2 * changes**2).sum() / 2, gradient + l2 * changes

    found = minimize(loss, np.zeros(len(l2)), jac=True, method="L-BFGS-B", options={"maxiter": 150})
    return unpack(found.x)[0].astype(np.float32)
