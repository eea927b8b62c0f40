"""Small array idioms that stand in for Python loops."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain

import numpy as np

from . import quick
from .quick import Array as Array

FEW_ROWS = 1000  # up to here, the number of NumPy calls matters more than the memory that they pass over
MIXER = np.uint64(0x9E3779B97F4A7C15)
MIX_SHIFT = np.uint64(29)


def mix(first: Array, second: Array) -> Array:
    """One 64-bit key for each pair of keys."""
    mixed = first.astype(np.uint64)
    mixed *= MIXER
    mixed ^= mixed >> MIX_SHIFT
    return mixed + second.astype(np.uint64, copy=False)


def binner(edges: Sequence[float]) -> Callable[[Array], Array]:
    """A function that says how many of the edges each value has reached."""
    ordered = np.array(edges)
    of_integers = ordered.searchsorted(np.arange(int(edges[-1]) + 1), "right")

    def binned(values: Array) -> Array:
        return (
            of_integers.take(values, mode="clip") if values.dtype.kind == "i" else ordered.searchsorted(values, "right")
        )

    return binned


def first_true(*conditions: Array) -> Array:
    """One plus the position of the first condition that holds, or 0 if none does."""
    if len(conditions[0]) <= FEW_ROWS:
        return np.array((np.zeros(len(conditions[0]), bool), *conditions), bool).argmax(0)
    ranks = np.arange(len(conditions), 0, -1, dtype=np.uint8)  # the first condition has the highest
    highest = np.maximum.reduce(np.array(conditions, bool).view(np.uint8) * ranks[:, None])
    return np.array([0, *ranks.tolist()]).take(highest)


def ranges(starts: Array, ends: Array) -> tuple[Array, Array]:
    """Every integer of every range, and before it the number of the range that it belongs to."""
    lengths = np.maximum(ends - starts, 0)
    owners = quick.repeat(np.arange(len(starts)), lengths)
    return owners, np.arange(len(owners)) + (starts - quick.cumsum(lengths) + lengths)[owners]


def run_starts(values: Array) -> Array:
    """True where a run of equal values begins."""
    starts = np.empty(len(values), dtype=bool)
    starts[:1] = True
    np.not_equal(values[1:], values[:-1], starts[1:])
    return starts


def run_bounds(values: Array) -> Array:
    """Where each run of equal values begins, and at last the length."""
    is_bound = quick.full(len(values) + 1, True)
    np.not_equal(values[1:], values[:-1], is_bound[1:-1])
    return quick.flatnonzero(is_bound)


def best_in_runs(groups: Array, scores: Array) -> Array:
    """The row with the highest score in each run of equal groups; the last one on a tie."""
    if not len(groups):
        return np.zeros(0, dtype=np.intp)
    bounds = run_bounds(groups)
    is_best = scores == quick.repeat(np.maximum.reduceat(scores, bounds[:-1]), quick.diff(bounds))
    return np.maximum.reduceat(is_best * np.arange(len(groups)), bounds[:-1])


def softmax_in_runs(groups: Array, scores: Array, *, outside: bool = False) -> Array:
    """Each row's share of its run. With `outside`, every run has one more option, which scores 0."""
    if not len(groups):
        return np.zeros(0)
    bounds = run_bounds(groups)
    lengths = quick.diff(bounds)
    top = np.maximum.reduceat(scores, bounds[:-1]).astype(np.float64)
    if outside:
        top = np.maximum(top, 0)
    raised = np.exp(scores - quick.repeat(top, lengths))
    totals = np.add.reduceat(raised, bounds[:-1]) + (np.exp(-top) if outside else 0)
    return raised / quick.repeat(totals, lengths)


def dense_ids(keys: Array) -> Array:
    """Small integers that are equal where the keys are."""
    order = keys.argsort()
    ids = np.empty_like(order)
    ids[order] = run_starts(keys[order]).cumsum() - 1
    return ids


def earlier_equals(keys: Array) -> tuple[Array, Array]:
    """For each row, the nearest earlier row with the same key (or -1), and how many such rows there are."""
    order = keys.argsort(kind="stable")
    starts = run_starts(keys[order])
    position = np.arange(len(keys))
    nearest, count = np.empty_like(order), np.empty_like(order)
    nearest[order] = np.where(starts, -1, quick.roll(order, 1))
    count[order] = position - np.maximum.accumulate(starts * position)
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
        if quick.array_equal(further, pointers):
            break
        pointers = further
    return pointers


def find(sorted_keys: Array, keys: Array) -> Array:
    """Each key's position among the sorted keys, or -1."""
    if not len(sorted_keys):
        return quick.full(len(keys), -1)
    positions = sorted_keys.searchsorted(keys)
    return np.where(sorted_keys.take(positions, mode="clip") == keys, positions, -1)


def as_tuples(*columns: Array) -> Iterator[tuple]:
    """The rows, in Python's own numbers. Those take five times the memory, so only some are made at a time."""
    starts = range(0, len(columns[0]), FEW_ROWS)
    parts = ([column[start : start + FEW_ROWS].tolist() for column in columns] for start in starts)
    return chain.from_iterable(zip(*part, strict=True) for part in parts)


def sigmoid(scores: Array) -> Array:
    return 0.5 + 0.5 * np.tanh(0.5 * scores)


def logit(probabilities: Array) -> Array:
    clipped = quick.clip(probabilities, 1e-6, 1 - 1e-6)
    return np.log(clipped / (1 - clipped))
