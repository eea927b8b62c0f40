"""Turns a fine-tuned transformer into adapters."""

import numpy as np
import torch

from ...columns.arrays import Array
from ...encoder.adapters import Adapters
from .batches import Packed
from .transformer import Transformer

RANK = 256
LEVELS = 15  # on either side of 0: the error is far below that of the rank, and the file deflates to half


def make_adapters(transformer: Transformer, base: dict[str, Array], sample: Packed, rank: int = RANK) -> Adapters:
    """The range of each matrix's inputs is measured on the `sample`."""
    arrays = {f"{name}.range": found.astype(np.float16) for name, found in transformer.input_ranges(sample).items()}
    for name, weight in transformer.tuned.items():
        change = weight.detach() - torch.tensor(base[name], device=weight.device)
        parts = _factors(change, rank) if change.ndim == 2 else {"change": change.cpu().numpy()}
        arrays |= {f"{name}.{part}": array for part, array in parts.items()}
    return Adapters(transformer.layers, arrays)


def _factors(change: torch.Tensor, rank: int) -> dict[str, Array]:
    """The largest singular vectors, rounded."""
    outputs, sizes, inputs = (part.cpu().numpy() for part in torch.linalg.svd(change, full_matrices=False))
    outputs, sizes, inputs = outputs[:, :rank], sizes[:rank], inputs[:rank]
    output_steps, input_steps = np.abs(outputs).max(axis=0) / LEVELS, np.abs(inputs).max(axis=1) / LEVELS
    return {
        "outputs": np.round(outputs / output_steps).astype(np.int8),
        "scales": sizes * output_steps * input_steps,
        "inputs": np.round(inputs / input_steps[:, None]).astype(np.int8),
    }
