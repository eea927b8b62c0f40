"""Turns a fine-tuned transformer into adapters."""

from collections.abc import Sequence

import numpy as np
import torch

from ...columns.arrays import Array
from ...encoder.adapters import Adapters
from .transformer import Transformer

RANK = 192


def make_adapters(
    transformer: Transformer, base: dict[str, Array], samples: Sequence[Array], rank: int = RANK
) -> Adapters:
    """`samples` are windows of pieces, on which the range of each matrix's inputs is measured."""
    arrays = {f"{name}.range": found.astype(np.float16) for name, found in transformer.input_ranges(samples).items()}
    for name, weight in transformer.tuned.items():
        change = weight.detach().cpu() - torch.tensor(base[name])
        parts = _factors(change, rank) if change.ndim == 2 else {"change": change.numpy()}
        arrays |= {f"{name}.{part}": array for part, array in parts.items()}
    return Adapters(transformer.layers, arrays)


def _factors(change: torch.Tensor, rank: int) -> dict[str, Array]:
    """The largest singular vectors, in 8 bits."""
    outputs, sizes, inputs = (part.numpy() for part in torch.linalg.svd(change, full_matrices=False))
    outputs, sizes, inputs = outputs[:, :rank], sizes[:rank], inputs[:rank]
    output_steps, input_steps = np.abs(outputs).max(axis=0) / 127, np.abs(inputs).max(axis=1) / 127
    return {
        "outputs": np.round(outputs / output_steps).astype(np.int8),
        "scales": sizes * output_steps * input_steps,
        "inputs": np.round(inputs / input_steps[:, None]).astype(np.int8),
    }
