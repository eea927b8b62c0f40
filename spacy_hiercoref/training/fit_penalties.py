"""Fits what the second draft takes off a margin, where the first shows that the antecedent's entity does not fit."""

import numpy as np
from scipy.optimize import minimize

from ..columns.arrays import Array, run_bounds
from ..model.drafts import MISFITS, misfits
from ..model.links import Links


def fit_penalties(first: Links, labels: Array) -> tuple[float, ...]:
    """By the likelihood of each anaphor's right links. A little L2 keeps a penalty that has no examples at 0."""
    kinds = misfits(first.pairs, first.draft, first.excluded)
    if not np.count_nonzero(kinds):
        return ()
    starts = run_bounds(first["right"])[:-1]
    has_none = ~np.maximum.reduceat(labels, starts)

    def loss(penalties: Array) -> float:
        odds = np.exp(first["margin"] - np.append(0, penalties)[kinds])
        every, right = np.add.reduceat(odds, starts) + 1, np.add.reduceat(odds * labels, starts) + has_none
        return np.log(every / right).sum() + (penalties**2).sum() / 20

    found = minimize(loss, np.ones(len(MISFITS)), method="L-BFGS-B", bounds=[(0, 20)] * len(MISFITS))
    return tuple(found.x.round(1).tolist())
