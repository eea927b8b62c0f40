"""Feature templates: conjunctions of a table's columns, each with a block of weights of its own."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from ..errors import HierCorefError
from .arrays import MIXER, Array, mix
from .table import WORDS, Table

HASH_BITS = 14
BIAS = "bias"


class Templates:
    """`"a*b"` has one weight for each pair of values; those that would need too many are hashed."""

    def __init__(self, table: type[Table], names: Sequence[str]) -> None:
        if isinstance(names, str) or not all(isinstance(name, str) for name in names):
            raise HierCorefError(f"Feature templates must be a list of strings, not {names!r}.")
        self.table, self.names = table, list(names)
        self.parts = [[] if name == BIAS else name.split("*") for name in self.names]
        self._radices = [[table.describe(part).size for part in parts] for parts in self.parts]
        self._hashed = [WORDS in sizes or math.prod(sizes) > 2**HASH_BITS for sizes in self._radices]
        self.sizes = [
            2**HASH_BITS if hashed else math.prod(sizes)
            for hashed, sizes in zip(self._hashed, self._radices, strict=True)
        ]
        self.offsets = np.cumsum([0, *self.sizes])[:-1]
        self.width = sum(self.sizes)

    def codes(self, rows: Table) -> Iterator[Array]:
        """For each template, the place in its block that each row lights."""
        for parts, radices, hashed in zip(self.parts, self._radices, self._hashed, strict=True):
            code = rows[parts[0]] if parts else np.zeros(len(rows), dtype=np.intp)
            if hashed:
                for part in parts[1:]:
                    code = mix(code, rows[part])
                yield ((code.astype(np.uint64, copy=False) * MIXER) >> np.uint64(64 - HASH_BITS)).view(np.int64)
            else:
                code = code.astype(np.intp, copy=False)
                for part, radix in zip(parts[1:], radices[1:], strict=True):
                    code = code * radix
                    code += rows[part]
                yield code

    def encode(self, rows: Table) -> Array:
        """[row, template], for training."""
        encoded = np.empty((len(self.names), len(rows)), dtype=np.uint16)
        for column, code in zip(encoded, self.codes(rows), strict=True):
            column[:] = code
        return np.ascontiguousarray(encoded.T)

    def terms(self, rows: Table, weights: Array, models: Array | None = None) -> Iterator[Array]:
        """Each template's weight for each row. With `models`, weights are [model, width] and each row has its own."""
        starts = None if models is None else models * self.width
        weights = weights if models is None else weights.reshape(-1)
        for offset, code in zip(self.offsets.tolist(), self.codes(rows), strict=True):
            yield weights[offset:].take(code if starts is None else code + starts, axis=0)

    def score(self, rows: Table, weights: Array, models: Array | None = None) -> Array:
        total = np.zeros((len(rows), *(weights.shape[1:] if models is None else ())), dtype=np.float32)
        for term in self.terms(rows, weights, models):
            total += term
        return total
