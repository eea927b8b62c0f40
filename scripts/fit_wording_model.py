"""Fits the ranker's weights."""

from collections.abc import Sequence

import numpy as np
from fit_wording_examples import OWN_SETTINGS, Examples
from scipy.optimize import Bounds, minimize

from spacy_hiercoref.columns.arrays import Array, sigmoid
from spacy_hiercoref.rewrite.ranker import COMMON, ENCODER, NO_SUPPORT, Ranker

# How hard each setting's weights are pulled to 0. The examples of one text are far from independent.
L2, L2_OF_LANGUAGE, L2_OF_BIAS = {COMMON: 30.0, ENCODER: 200.0, NO_SUPPORT: 100.0}, 400.0, 5.0
# A surer link or a purer cluster must never lower a score. These overlap, so a free fit sets one against another.
NEVER_AGAINST = ("link", "weakest_link", "first_link", "source_link", "weakest_since_use", "whole_way", "pronoun_share")
WEIGHT_OF_BATCH = 40.0  # times the root of its size, so that no one corpus decides
WITHOUT_SUPPORT = 3  # one pronoun in so many is also shown as a Doc of an earlier release has it


def fit_ranker(batches: Sequence[Examples]) -> Ranker:
    languages, parts = sorted({batch.language for batch in batches}), []
    settings = [COMMON, *languages, *(f"{code} {ENCODER}" for code in languages), *OWN_SETTINGS]
    batches = [batch for batch in batches if batch.names]
    bias, support = map(batches[0].names.index, ("bias", "support"))
    for batch in batches:
        weights = np.full(len(batch.is_right), min(WEIGHT_OF_BATCH / np.sqrt(len(batch.is_right)), 1))
        marks = np.tile([1, *(batch.language == code for code in languages)], (len(weights), 1))
        encoded = marks[:, 1:] * batch.settings[:, [OWN_SETTINGS.index(ENCODER)]]
        parts.append((batch.evidence, np.hstack([marks, encoded, batch.settings]), batch.is_right, weights))
        some = np.flatnonzero(batch.places % WITHOUT_SUPPORT == 0)
        evidence, marks, labels, weights = (column[some] for column in parts[-1])
        evidence[:, support] = marks[:, 1 + len(languages) :] = 0
        marks[:, settings.index(NO_SUPPORT)] = 1
        parts.append((evidence, marks, labels, weights))
    evidence, marks, labels, weights = (np.concatenate(part).astype(float) for part in zip(*parts, strict=True))
    means, spreads = evidence.mean(axis=0), evidence.std(axis=0).clip(min=0.3)
    means[bias], spreads[bias] = 0, 1
    inputs = (evidence - means) / spreads
    l2 = np.outer([L2.get(name, L2_OF_LANGUAGE) for name in settings], np.ones(len(means)))
    l2[:, bias] = L2_OF_BIAS
    scales = 1 / np.sqrt((marks.T * weights) @ inputs**2 / 8 + l2)  # so that all converge at one speed

    def loss(steps: Array) -> tuple[float, Array]:
        table = steps.reshape(l2.shape) * scales
        scores = (inputs @ table.T * marks).sum(axis=1)
        value = (np.logaddexp(0, scores) - labels * scores) @ weights + (l2 * table**2).sum() / 2
        return value, (((marks.T * ((sigmoid(scores) - labels) * weights)) @ inputs + l2 * table) * scales).ravel()

    bounds = Bounds(np.tile([0 if name in NEVER_AGAINST else -np.inf for name in batches[0].names], len(settings)))
    options = {"maxiter": 200, "ftol": 1e-7}
    found = minimize(loss, np.zeros(l2.size), jac=True, method="L-BFGS-B", bounds=bounds, options=options)
    table = found.x.reshape(l2.shape) * scales / spreads
    table[:, bias] -= table @ means
    rows = (dict(zip(batches[0].names, row, strict=True)) for row in table.round(3).tolist())
    return Ranker(dict(zip(settings, rows, strict=True)))
