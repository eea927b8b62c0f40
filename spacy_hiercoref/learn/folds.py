"""Cross-validation by document."""

import hashlib
import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import numpy as np

from ..columns.arrays import Array

Item = TypeVar("Item")
Result = TypeVar("Result")


def assign_folds(texts: Sequence[str], folds: int, seed: int) -> Array:
    """Equal texts share a fold, so that two annotations of one text cannot leak into each other."""
    digests = [hashlib.sha256(f"{seed} {text}".encode(errors="replace")).digest() for text in texts]
    places = {digest: place for place, digest in enumerate(sorted(set(digests)))}
    return np.array([places[digest] % folds for digest in digests], dtype=np.intp)


def in_parallel(function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """Threads suffice, as the compiled loops release the interpreter's lock."""
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 4))
    try:
        return list(pool.map(function, items))
    finally:
        pool.shutdown(cancel_futures=True)


def fit_folds(fit: Callable[[Array], Result], row_folds: Array, folds: int) -> tuple[list[Result], Result]:
    """A model without each fold's rows, and one with all. `fit` gets the rows to train on."""
    *held_out, whole = in_parallel(lambda fold: fit(np.flatnonzero(row_folds != fold)), range(folds + 1))
    return held_out, whole
