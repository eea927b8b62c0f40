"""Turns held-out margins into probabilities."""

import numpy as np
from scipy import sparse
from scipy.optimize import minimize

from ..columns.arrays import Array, sigmoid
from ..columns.templates import Templates
from ..model.calibration import Calibration
from ..model.linear import Linear
from ..model.links import MEASURES, Links
from .settings import CalibrationSettings


def fit_logistic(
    inputs: Array | sparse.csr_array,
    labels: Array,
    l2: Array | float,
    start: Array | None = None,
    base: Array | float = 0.0,
) -> Array:
    """Weights that add to `base`, pulled towards `start`. Unlike scikit-learn's, it takes labels that are all alike."""
    centre = np.zeros(inputs.shape[1]) if start is None else start
    # Without this scaling, common features and rare ones converge at very different speeds.
    scales = 1 / np.sqrt(np.asarray((inputs * inputs).sum(axis=0)).ravel() / 8 + l2)

    def loss(steps: Array) -> tuple[float, Array]:
        change = steps * scales
        scores = inputs @ (centre + change) + base
        value = (np.logaddexp(0, scores) - labels * scores).sum() + (l2 * change * change).sum() / 2
        return value, (inputs.T @ (sigmoid(scores) - labels) + l2 * change) * scales

    found = minimize(loss, np.zeros(len(centre)), jac=True, method="L-BFGS-B", options={"maxiter": 150, "ftol": 1e-6})
    return centre + found.x * scales


def one_hot(templates: Templates, codes: Array) -> sparse.csr_array:
    """[row, feature], from [row, template]."""
    return _sparse_rows(np.ones(codes.shape), codes + templates.offsets, templates.width)


def _sparse_rows(values: Array, columns: Array, width: int) -> sparse.csr_array:
    starts = np.arange(len(values) + 1) * values.shape[1]
    return sparse.csr_array((values.ravel(), columns.ravel(), starts), shape=(len(values), width))


def untrained_calibration(config: CalibrationSettings) -> Calibration:
    """With no evidence, the chance is the entity's share, or else that of the margin."""
    slopes = np.eye(len(MEASURES), dtype=np.float32)[
        [-1 if config.uses_rivals else 0] * Links.describe("link_kind").size
    ]
    return Calibration(Linear.zero(Templates(Links, config.templates + config.rare_templates)), slopes)


def fit_calibration(start: Calibration, links: Links, labels: Array, config: CalibrationSettings) -> Calibration:
    """Without `uses_rivals` it is Platt scaling, which keeps the order of the margins."""
    templates, kinds = start.features.templates, len(start.slopes)
    if config.uses_rivals:
        measures, slots = links.measures(), links["link_kind"][:, None] * len(MEASURES) + np.arange(len(MEASURES))
    else:
        measures, slots = links["margin"][:, None], np.zeros((len(links), 1), dtype=np.intp)
    inputs = sparse.hstack(
        [one_hot(templates, templates.encode(links)), _sparse_rows(measures, slots, start.slopes.size)], format="csr"
    )
    centre = np.concatenate([start.features.weights, start.slopes.ravel()])
    l2 = [config.rare_l2 if name in config.rare_templates else config.l2 for name in templates.names] + [config.l2]
    weights = fit_logistic(inputs, labels, np.repeat(l2, [*templates.sizes, start.slopes.size]), centre).astype(
        np.float32
    )
    slopes = weights[templates.width :].reshape(kinds, -1)
    return Calibration(
        Linear(templates, weights[: templates.width]), slopes if config.uses_rivals else slopes[[0] * kinds]
    )
