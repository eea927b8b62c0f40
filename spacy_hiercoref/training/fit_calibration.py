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


def fit_logistic(inputs: Array | sparse.csr_array, labels: Array, l2: float, start: Array | None = None) -> Array:
    """Weights, pulled towards `start`. Unlike scikit-learn's, it takes a prior, and labels that are all alike."""
    centre = np.zeros(inputs.shape[1]) if start is None else start
    # Without this scaling, common features and rare ones converge at very different speeds.
    scales = 1 / np.sqrt(np.asarray((inputs * inputs).sum(axis=0)).ravel() / 8 + l2)

    def loss(steps: Array) -> tuple[float, Array]:
        change = steps * scales
        scores = inputs @ (centre + change)
        value = (np.logaddexp(0, scores) - labels * scores).sum() + l2 * (change * change).sum() / 2
        return value, (inputs.T @ (sigmoid(scores) - labels) + l2 * change) * scales

    found = minimize(loss, np.zeros(len(centre)), jac=True, method="L-BFGS-B", options={"maxiter": 150, "ftol": 1e-6})
    return centre + found.x * scales


def fit_calibration(links: Links, labels: Array, config: CalibrationSettings, prior: Calibration | None) -> Calibration:
    """Without `uses_rivals` it is Platt scaling, which keeps the order of the margins."""
    templates = prior.features.templates if prior else Templates(Links, config.templates)
    kinds = Links.describe("link_kind").size
    if config.uses_rivals:
        measures, slots = links.measures(), links["link_kind"][:, None] * len(MEASURES) + np.arange(len(MEASURES))
    else:
        measures, slots = links["margin"][:, None], np.zeros((len(links), 1), dtype=np.intp)
    codes = templates.encode(links) + templates.offsets
    columns, values = np.hstack([codes, templates.width + slots]), np.hstack([np.ones(codes.shape), measures])
    inputs = sparse.csr_array(
        (values.ravel(), columns.ravel(), np.arange(len(links) + 1) * columns.shape[1]),
        shape=(len(links), templates.width + kinds * len(MEASURES)),
    )
    # With no evidence, the chance is the entity's share, or else that of the margin.
    slopes = np.tile(np.eye(len(MEASURES))[-1 if config.uses_rivals else 0], kinds)
    start = np.concatenate(
        [prior.features.weights, prior.slopes.ravel()] if prior else [np.zeros(templates.width), slopes]
    )
    weights = fit_logistic(inputs, labels, config.l2, start).astype(np.float32)
    slopes = weights[templates.width :].reshape(kinds, -1)
    return Calibration(
        Linear(templates, weights[: templates.width]), slopes if config.uses_rivals else slopes[[0] * kinds]
    )
