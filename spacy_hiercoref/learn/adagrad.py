"""The schedule that the log-linear learners share: AdaGrad, with L2 shrinkage and averaging between chunks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ..columns.arrays import Array

CHUNKS_PER_EPOCH = 6
SMALLEST_GRADIENT = 0.002  # most rows are right by far; skipping their updates halves the time


@dataclass(frozen=True)
class AdaGrad:
    epochs: int = 5
    rate: float = 0.05
    l2: float = 1.0
    seed: int = 0

    def run(
        self,
        shapes: Sequence[tuple[int, ...]],
        items: Array,
        update: Callable[..., None],
        l2_scales: Sequence[float] = (),
    ) -> list[Array]:
        """Calls `update(items, rate, *states)`. A state's last axis holds a weight and its squared gradients."""
        states = [np.zeros((*shape, 2), dtype=np.float32) for shape in shapes]
        means = [np.zeros(shape, dtype=np.float32) for shape in shapes]
        for state in states:
            state[..., 1] = 1.0
        random = np.random.default_rng(self.seed)
        chunks = [
            part for _ in range(self.epochs) for part in np.array_split(random.permutation(items), CHUNKS_PER_EPOCH)
        ]
        averaged = len(chunks) // 2
        for remaining, chunk in zip(range(len(chunks), 0, -1), chunks, strict=True):
            update(chunk, self.rate, *states)
            for state, mean, scale in zip(states, means, l2_scales or [1.0] * len(states), strict=True):
                state[..., 0] /= 1 + self.rate * self.l2 * scale / CHUNKS_PER_EPOCH / np.sqrt(state[..., 1])
                if remaining <= averaged:
                    mean += state[..., 0] / averaged
        return means
