"""Feature templates: conjunctions of a table's columns, each with a block of weights of its own."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from ..errors import HierCorefError
from .arrays import FEW_ROWS, MIX_SHIFT, MIXER, Array, mix
from .stacking import Stack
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
        self.radices = [[table.describe(part).size for part in parts] for parts in self.parts]
        self.hashed = [WORDS in sizes or math.prod(sizes) > 2**HASH_BITS for sizes in self.radices]
        self.sizes = [
            2**HASH_BITS if hashed else math.prod(sizes)
            for hashed, sizes in zip(self.hashed, self.radices, strict=True)
        ]
        self.offsets = np.cumsum([0, *self.sizes])[:-1]
        self.width = sum(self.sizes)
        self._all_at_once = _AllAtOnce(self) if any(self.parts) else None

    def codes(self, rows: Table) -> Iterator[Array]:
        """For each template, the place in its block that each row lights."""
        for parts, radices, hashed in zip(self.parts, self.radices, self.hashed, strict=True):
            if hashed:
                code = rows[parts[0]]
                for part in parts[1:]:
                    code = mix(code, rows[part])
                yield ((code.astype(np.uint64, copy=False) * MIXER) >> np.uint64(64 - HASH_BITS)).view(np.int64)
            else:
                code = rows.narrow(parts[0]) if parts else np.zeros(len(rows), dtype=np.int16)
                for part, radix in zip(parts[1:], radices[1:], strict=True):
                    code = code * radix
                    code += rows.narrow(part)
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
            yield weights[offset:].take(code if starts is None else code + starts, axis=0, mode="clip")

    def score(self, rows: Table, weights: Array, models: Array | None = None) -> Array:
        if self._all_at_once and len(rows) and rows.longest <= FEW_ROWS:
            places = self._all_at_once.places(rows)
            terms = weights.take(places, 0) if models is None else weights.take(places + models * self.width)
            return np.add.reduce(terms, dtype=np.float32)
        total = np.zeros((len(rows), *(weights.shape[1:] if models is None else ())), dtype=np.float32)
        for term in self.terms(rows, weights, models):
            total += term
        return total


class _AllAtOnce:
    """What `Templates.codes` computes, in one step for all templates' first parts, one for their second, and so on.

    A step is that of `mix`. With a radix as its factor and a shift that leaves nothing, it makes an exact code.
    """

    def __init__(self, templates: Templates) -> None:
        parts, radices, hashed = templates.parts, templates.radices, templates.hashed
        order = sorted(range(len(parts)), key=lambda number: -len(parts[number]))  # so that a step takes a prefix
        self._stack = Stack(templates.table, (part for names in parts for part in names))
        row_of = {name: row for row, name in enumerate(self._stack.names)}

        def column(values: list) -> Array:
            return np.array(values, dtype=np.uint64)[:, None]

        self._first = np.array([row_of[parts[number][0]] if parts[number] else 0 for number in order])
        self._steps = []
        for step in range(1, len(parts[order[0]])):
            longer = [number for number in order if len(parts[number]) > step]
            factors = column([MIXER if hashed[number] else radices[number][step] for number in longer])
            shifts = column([MIX_SHIFT if hashed[number] else 63 for number in longer])
            self._steps.append((np.array([row_of[parts[number][step]] for number in longer]), factors, shifts))
        # The bias has no parts, so its factor is 0.
        self._factors = column([MIXER if hashed[number] else bool(parts[number]) for number in order])
        self._shifts = column([(64 - HASH_BITS) * hashed[number] for number in order])
        self._offsets = templates.offsets[order, None]

    def places(self, rows: Table) -> Array:
        """[template, row]: the weight that each row lights. The templates are in an order of their own."""
        values = self._stack.read(rows)
        codes = values.take(self._first, 0)
        for parts, factors, shifts in self._steps:
            longer = codes[: len(parts)]
            longer *= factors
            longer ^= longer >> shifts
            longer += values.take(parts, 0)
        codes *= self._factors
        codes >>= self._shifts
        return codes.view(np.int64) + self._offsets
