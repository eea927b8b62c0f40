"""Fits what speaks against a link whatever its margin: the second draft's penalties, and when a gender is sure."""

import numpy as np
from scipy.optimize import minimize

from ..columns.arrays import Array, run_bounds
from ..mentions.context import CLUES
from ..model.drafts import MISFITS, Penalties, misfits
from ..model.links import Links

THING_CHANCES = (0.1, 0.2, 0.3, 0.4, 0.5)
FEMININITIES = (2.0, 2.4, 2.8, 3.2, 4.0)  # a given name alone has 2, and is never a veto: George Eliot was a woman


def fit_penalties(first: Links, labels: Array) -> Penalties:
    """By the likelihood of each anaphor's right links. A little L2 keeps a penalty that has no examples at 0."""
    kinds = {chance: misfits(first.pairs, first.draft, first.excluded, chance) for chance in THING_CHANCES}
    if not any(map(np.count_nonzero, kinds.values())):
        return Penalties()
    starts = run_bounds(first["right"])[:-1]
    has_none = ~np.maximum.reduceat(labels, starts)

    def loss(amounts: Array, chance: float) -> float:
        odds = np.exp(first["margin"] - np.append(0, amounts)[kinds[chance]])
        every, right = np.add.reduceat(odds, starts) + 1, np.add.reduceat(odds * labels, starts) + has_none
        return np.log(every / right).sum() + (amounts**2).sum() / 20

    start, bounds = np.ones(len(MISFITS)), [(0, 20)] * len(MISFITS)
    found = {chance: minimize(loss, start, (chance,), "L-BFGS-B", bounds=bounds) for chance in THING_CHANCES}
    chance = min(found, key=lambda chance: found[chance].fun)
    return Penalties(tuple(found[chance].x.round(1).tolist()), chance)


def fit_sure_gender(links: Links, probability: Array, labels: Array, start: float) -> float:
    """The femininity at which the veto removes most probability from wrong links, less that from right ones.

    It stays at `start` unless another gains a whole link.
    """
    if links.named is None:
        return start
    clues = links["right.clues"]
    against = links.named.femininity[links["left"]] * (
        clues[:, CLUES.index("he")].astype(np.intp) - clues[:, CLUES.index("she")]
    )
    gains = np.where(labels, -probability, probability)
    return max((start, *FEMININITIES), key=lambda least: gains[against > least].sum() + (least == start))
