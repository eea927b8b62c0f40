"""Keeps the integer columns of a very long table in as few bytes as their values need."""

import numpy as np

from .arrays import Array


class Packed(np.ndarray):
    """Arithmetic on it could overflow, so a table hands out a full-width copy."""


def pack(column: Array) -> Array:
    if column.dtype != np.intp:
        return column
    largest = max(int(column.max(initial=0)), -int(column.min(initial=0)))
    smaller = next((kind for kind in (np.int8, np.int16, np.int32) if largest <= np.iinfo(kind).max), None)
    return column if smaller is None else column.astype(smaller).view(Packed)


def unpack(column: Array) -> Array:
    return np.array(column, dtype=np.intp)
