"""RoBERTa's layers in torch."""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ...columns.arrays import Array
from ...encoder.base_model import ATTENTION_HEADS, EPSILON, FIRST_POSITION, layer_name
from .batches import Packed

DROPOUT = 0.1
Watch = Callable[[str, Tensor], None]


class Transformer:
    """Its first `layers`, of which all but the lowest, `frozen` ones are tuned."""

    def __init__(self, weights: dict[str, Array], frozen: int, layers: int, device: str) -> None:
        self.weights = {name: torch.tensor(array, device=device) for name, array in weights.items()}
        self.layers, self.device = layers, device
        tuned = tuple(layer_name(number, "") for number in range(frozen, layers))
        self.tuned = {name: weight.requires_grad_() for name, weight in self.weights.items() if name.startswith(tuned)}

    def __call__(self, packed: Packed, *, training: bool, watch: Watch | None = None) -> Tensor:
        """[line, column, width]. `watch` is shown the inputs of each matrix."""
        pieces, places, windows = (torch.as_tensor(matrix, device=self.device) for matrix in packed)
        words, positions, segments = (
            self.weights[f"embeddings.{kind}_embeddings.weight"] for kind in ("word", "position", "token_type")
        )
        states = words[pieces] + positions[FIRST_POSITION + places] + segments[0]
        states = functional.dropout(self._normalised(states, "embeddings.LayerNorm"), DROPOUT, training)
        visible = windows[:, None, :, None] == windows[:, None, None, :]
        with torch.autocast("cuda", torch.bfloat16, enabled=self.device == "cuda"):
            for number in range(self.layers):
                states = self._layer(number, states, visible, training, watch)
        return states

    @torch.no_grad()
    def input_ranges(self, packed: Packed) -> dict[str, Array]:
        """The largest size that each input of each matrix has in these windows."""
        ranges: dict[str, Array] = {}

        def watch(name: str, inputs: Tensor) -> None:
            ranges[name] = inputs[np.nonzero(packed.windows >= 0)].abs().amax(dim=0).float().cpu().numpy()

        self(packed, training=False, watch=watch)
        return ranges

    def _normalised(self, states: Tensor, name: str) -> Tensor:
        weight, bias = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        return functional.layer_norm(states, weight.shape, weight, bias, EPSILON)

    def _layer(self, number: int, states: Tensor, visible: Tensor, training: bool, watch: Watch | None) -> Tensor:
        def dense(inputs: Tensor, name: str) -> Tensor:
            name = layer_name(number, name)
            if watch:
                watch(f"{name}.weight", inputs)
            return functional.linear(inputs, self.weights[f"{name}.weight"], self.weights[f"{name}.bias"])

        def added(change: Tensor, name: str) -> Tensor:
            change = functional.dropout(dense(change, f"{name}.dense"), DROPOUT, training)
            return self._normalised(states + change, layer_name(number, f"{name}.LayerNorm"))

        query, key, value = (
            dense(states, f"attention.self.{part}").unflatten(2, (ATTENTION_HEADS, -1)).transpose(1, 2)
            for part in ("query", "key", "value")
        )
        attended = functional.scaled_dot_product_attention(query, key, value, visible)
        states = added(attended.transpose(1, 2).flatten(2), "attention.output")
        return added(functional.gelu(dense(states, "intermediate.dense")), "output")
