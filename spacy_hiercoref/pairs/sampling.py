"""Which pairs a classifier trains on (Lassalle and Denis, section 4.3)."""

import numpy as np

from ..columns.arrays import Array, run_bounds

SAMPLINGS = ("all", "soon", "ng_cardie")


def sample(sampling: str, right: Array, coreferent: Array, left_is_pronoun: Array, right_is_pronoun: Array) -> Array:
    """A mask over pairs that are sorted by right mention, then by left.

    Soon et al. keep an anaphor's closest antecedent and the mentions in between. Ng and Cardie do the same, but the
    antecedent of a name or a nominal must not be a pronoun.
    """
    if sampling == "all" or not len(right):
        return np.ones(len(right), dtype=bool)
    antecedent = coreferent & ~(left_is_pronoun & ~right_is_pronoun) if sampling == "ng_cardie" else coreferent
    rows, bounds = np.arange(len(right)), run_bounds(right)
    closest = np.repeat(np.maximum.reduceat(np.where(antecedent, rows, -1), bounds[:-1]), np.diff(bounds))
    return (closest >= 0) & ((rows == closest) | ((rows > closest) & ~coreferent))
