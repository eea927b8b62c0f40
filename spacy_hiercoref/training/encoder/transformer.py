"""RoBERTa's layers in torch, over windows laid end to end so that none needs padding."""

import hashlib
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ...atomic import atomic_file
from ...columns.arrays import Array
from ...encoder.base_model import ATTENTION_HEADS, EPSILON, FIRST_POSITION, layer_name

DROPOUT = 0.1


class Transformer:
    """The lowest layers are frozen, so what they make of a window is kept in `cache` and computed only once."""

    def __init__(self, weights: dict[str, Array], frozen: int, layers: int, cache: Path, device: str) -> None:
        self.weights = {name: torch.tensor(array, device=device) for name, array in weights.items()}
        self.frozen, self.layers, self.cache, self.device = frozen, layers, cache, device
        tuned = tuple(layer_name(number, "") for number in range(frozen, layers))
        self.tuned = {name: weight.requires_grad_() for name, weight in self.weights.items() if name.startswith(tuned)}

    def __call__(self, windows: Sequence[Array], *, training: bool) -> Sequence[Tensor]:
        """[piece, width] for each window of pieces."""
        lengths = [len(pieces) for pieces in windows]
        states = torch.tensor(np.concatenate([self.lower_states(pieces) for pieces in windows]), device=self.device)
        states = states.float()
        for number in range(self.frozen, self.layers):
            states = self._layer(number, states, lengths, training)
        return states.split(lengths)

    def lower_states(self, pieces: Array) -> Array:
        file = self.cache / f"{self.frozen}-{hashlib.sha256(pieces.tobytes()).hexdigest()[:24]}.npy"
        if not file.exists():
            states = self._embedded(pieces)
            for number in range(self.frozen):
                states = self._layer(number, states, [len(pieces)], False)
            with atomic_file(file) as temporary, temporary.open("wb") as stream:
                np.save(stream, states.half().cpu().numpy())
        return np.load(file)

    @torch.no_grad()
    def input_ranges(self, windows: Sequence[Array]) -> dict[str, Array]:
        """The largest size that each input of each matrix has in these windows."""
        ranges: dict[str, Array] = {}

        def watch(name: str, inputs: Tensor) -> None:
            ranges[name] = np.maximum(ranges.get(name, 0), inputs.abs().amax(dim=0).cpu().numpy())

        for pieces in windows:
            states = self._embedded(pieces)
            for number in range(self.layers):
                states = self._layer(number, states, [len(pieces)], False, watch)
        return ranges

    def _embedded(self, pieces: Array) -> Tensor:
        words, positions, segments = (
            self.weights[f"embeddings.{kind}_embeddings.weight"] for kind in ("word", "position", "token_type")
        )
        states = words[torch.tensor(pieces)] + positions[FIRST_POSITION:][: len(pieces)] + segments[0]
        return self._normalised(states, "embeddings.LayerNorm")

    def _normalised(self, states: Tensor, name: str) -> Tensor:
        weight, bias = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        return functional.layer_norm(states, weight.shape, weight, bias, EPSILON)

    def _layer(
        self,
        number: int,
        states: Tensor,
        lengths: list[int],
        training: bool,
        watch: Callable[[str, Tensor], None] | None = None,
    ) -> Tensor:
        def dense(inputs: Tensor, name: str) -> Tensor:
            name = layer_name(number, name)
            if watch:
                watch(f"{name}.weight", inputs)
            return functional.linear(inputs, self.weights[f"{name}.weight"], self.weights[f"{name}.bias"])

        def added(change: Tensor, name: str) -> Tensor:
            change = functional.dropout(dense(change, f"{name}.dense"), DROPOUT, training)
            return self._normalised(states + change, layer_name(number, f"{name}.LayerNorm"))

        parts = (
            dense(states, f"attention.self.{part}").view(1, len(states), ATTENTION_HEADS, -1).transpose(1, 2)
            for part in ("query", "key", "value")
        )
        windows = zip(*(part.split(lengths, dim=2) for part in parts), strict=True)
        attended = torch.cat([functional.scaled_dot_product_attention(*window) for window in windows], dim=2)
        states = added(attended.transpose(1, 2).reshape(states.shape), "attention.output")
        return added(functional.gelu(dense(states, "intermediate.dense")), "output")
