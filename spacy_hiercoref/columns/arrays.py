"""Small array idioms that stand in for Python loops."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

MIXER = np.uint64(0x9E3779B97F4A7C15)


def mix(first: Array, second: Array) -> Array:
    """One 64-bit key for each pair of keys."""
    mixed = first.astype(np.uint64) * MIXER
    return (mixed ^ (mixed >> np.uint64(29))) + second.astype(np.uint64)


def binned(values: Array, edges: Sequence[float]) -> Array:
    """How many of the edges each value has reached."""
    if values.dtype.kind == "i":
        top = int(edges[-1])
        return np.searchsorted(edges, np.arange(top + 1), side="right").take(values, mode="clip")
    return np.searchsorted(edges, values, side="right")


def first_true(*conditions: Array) -> Array:
    """One plus the position of the first condition that holds, or 0 if none does."""
    chosen = np.zeros(len(conditions[0]), dtype=np.intp)
    for position in range(len(conditions), 0, -1):
        np.putmask(chosen, conditions[position - 1], position)
    return chosen


def ranges(starts: Array, ends: Array) -> tuple[Array, Array]:
    """Every integer of every range, and before it the number of the range that it belongs to."""
    lengths = np.maximum(ends - starts, 0)
    owners = np.repeat(np.arange(len(starts)), lengths)
    return owners, np.arange(len(owners)) + (starts - np.cumsum(lengths) + lengths)[owners]


def run_starts(values: Array) -> Array:
    """True where a run of equal values begins."""
    starts = np.ones(len(values), dtype=bool)
    starts[1:] = values[1:] != values[:-1]
    return starts


def run_bounds(values: Array) -> Array:
    """Where each run of equal values begins, and at last the length."""
    return np.append(np.flatnonzero(run_starts(values)), len(values))


def best_in_runs(groups: Array, scores: Array) -> Array:
    """The row with the highest score in each run of equal groups; the last one on a tie."""
    if not len(groups):
        return np.zeros(0, dtype=np.intp)
    bounds = run_bounds(groups)
    is_best = scores == np.repeat(np.maximum.reduceat(scores, bounds[:-1]), np.diff(bounds))
    return np.maximum.reduceat(np.where(is_best, np.arange(len(groups)), 0), bounds[:-1])


def softmax_in_runs(groups: Array, scores: Array, *, outside: bool = False) -> Array:
    """Each row's share of its run. With `outside`, every run has one more option, which scores 0."""
    if not len(groups):
        return np.zeros(0)
    bounds = run_bounds(groups)
    lengths = np.diff(bounds)
    top = np.maximum.reduceat(scores, bounds[:-1]).astype(np.float64)
    if outside:
        top = np.maximum(top, 0)
    raised = np.exp(scores - np.repeat(top, lengths))
    totals = np.add.reduceat(raised, bounds[:-1]) + (np.exp(-top) if outside else 0)
    return raised / np.repeat(totals, lengths)


def dense_ids(keys: Array) -> Array:
    """Small integers that are equal where the keys are."""
    return np.unique(keys, return_inverse=True)[1]


def earlier_equals(keys: Array) -> tuple[Array, Array]:
    """For each row, the nearest earlier row with the same key (or -1), and how many such rows there are."""
    order = np.argsort(keys, kind="stable")
    starts = run_starts(keys[order])
    position = np.arange(len(keys))
    nearest, count = np.empty_like(order), np.empty_like(order)
    nearest[order] = np.where(starts, -1, np.roll(order, 1))
    count[order] = position - np.maximum.accumulate(np.where(starts, position, 0))
    return nearest, count


def last_marked(marked: Array) -> Array:
    """The nearest marked row at or before each row, or -1."""
    return np.maximum.accumulate(np.where(marked, np.arange(len(marked)), -1))


def next_marked(marked: Array) -> Array:
    """The nearest marked row at or after each row, or the length."""
    return np.minimum.accumulate(np.where(marked, np.arange(len(marked)), len(marked))[::-1])[::-1]


def follow(pointers: Array) -> Array:
    """Where each chain of pointers ends. An end points at itself."""
    for _ in range(len(pointers).bit_length()):
        further = pointers[pointers]
        if np.array_equal(further, pointers):
            break
        pointers = further
    return pointers


def find(sorted_keys: Array, keys: Array) -> Array:
    """Each key's position among the sorted keys, or -1."""
    if not len(sorted_keys):
        return np.full(len(keys), -1)
    positions = np.minimum(np.searchsorted(sorted_keys, keys), len(sorted_keys) - 1)
    return np.where(sorted_keys[positions] == keys, positions, -1)


def sigmoid(scores: Array) -> Array:
    return 0.5 + 0.5 * np.tanh(0.5 * scores)


def logit(probabilities: Array) -> Array:
    clipped = np.clip(probabilities, 1e-6, 1 - 1e-6)
    return np.log(clipped / (1 - clipped))
