"""NumPy functions for one-dimensional arrays, without the checks that NumPy makes in Python before it starts.

On the few rows of a short text those checks cost ten to fifty times as much as the work.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

FEW_OPTIONS = 4


def flatnonzero(values: Array) -> Array:
    return values.nonzero()[0]


def full(shape: int | tuple[int, ...], value: Any, dtype: Any = None) -> Array:
    filled = np.empty(shape, dtype or type(value))
    filled.fill(value)
    return filled


def append(first: Any, second: Any) -> Array:
    return np.concatenate((first, second), axis=None)


def roll(values: Array, shift: int) -> Array:
    """By no more than the length."""
    return np.concatenate((values[-shift:], values[:-shift]))


def diff(values: Array) -> Array:
    """Of numbers, not of Booleans."""
    return values[1:] - values[:-1]


def cumsum(values: Any) -> Array:
    return np.asarray(values).cumsum()


def repeat(values: Array, counts: Array | int) -> Array:
    return values.repeat(counts)


def searchsorted(ordered: Array, values: Any, side: Any = "left") -> Array:
    return ordered.searchsorted(values, side)


def column_stack(columns: Sequence[Array]) -> Array:
    return np.array(columns).T.copy()


def array_equal(first: Array, second: Array) -> bool:
    """Of integers of one type."""
    return first.tobytes() == second.tobytes()


def clip(values: Array, least: Any, most: Any) -> Array:
    return np.minimum(np.maximum(values, least), most)


def isin(values: Array, options: Any) -> Array:
    if len(options) > FEW_OPTIONS:
        ordered = np.sort(options)
        return ordered.take(ordered.searchsorted(values), mode="clip") == values
    found = np.zeros(values.shape, dtype=bool)
    for option in options:
        found |= values == option
    return found


def select(conditions: Sequence[Array], choices: Sequence[Any], default: Any = 0) -> Array:
    for condition, choice in zip(conditions[::-1], choices[::-1], strict=True):
        default = np.where(condition, choice, default)
    return default
