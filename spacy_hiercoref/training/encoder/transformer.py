"""RoBERTa's layers in torch. A matrix is tuned by adding a product of two thin ones (Hu et al. 2021, LoRA)."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ...columns.arrays import Array
from ...encoder.adapters import Adapters
from ...encoder.base_model import ATTENTION_HEADS, EMBEDDINGS, EPSILON, FIRST_POSITION, layer_name
from .products import RoundedProduct

DROPOUT = 0.05
LEVELS = 31  # on either side of 0, to which the thin matrices are rounded
Watch = Callable[[str, Tensor], None]


class Transformer:
    """The base model with the `start` merged in. Its layers above the `frozen` ones are tuned."""

    def __init__(self, base: dict[str, Array], start: Adapters, frozen: int, rank: int, device: str) -> None:
        used = ("embeddings", *(layer_name(number, "") for number in range(start.layers)))
        self.start, self.frozen, self.device = start, frozen, device
        self.weights = {
            name: torch.tensor(start.applied(name, array), device=device)
            for name, array in sorted(base.items())
            if name.startswith(used)
        }
        self._products: dict[str, Callable[[Tensor], Tensor]] = {
            name: partial(functional.linear, weight=weight)
            for name, weight in self.weights.items()
            if weight.ndim == 2 and name.startswith(used[1:])
        }
        self.tuned: dict[str, Tensor] = {}
        for name, weight in self.weights.items():
            if name.startswith(used[1 + frozen :]):
                parts = _no_change(weight, rank)
                self.tuned |= {f"{name}.{part}": one.to(device).requires_grad_() for part, one in parts.items()}

    def round_products(self, sample: Sequence[Array]) -> None:
        """Only a CPU gains from it. Each matrix's inputs are measured on the sample's windows."""
        if self.device == "cpu":
            seen = Adapters(self.start.layers, self._inputs_in(sample))
            self._products = {
                name: RoundedProduct(self.weights[name].numpy(), seen.inputs_of(name)) for name in self._products
            }

    def __call__(self, windows: Sequence[Array], *, training: bool, watch: Watch | None = None) -> Tensor:
        """[piece, width], one window after another. `watch` is shown the inputs of each matrix."""
        lengths = [len(window) for window in windows]
        pieces, places = (
            torch.as_tensor(np.concatenate(parts), device=self.device)
            for parts in (windows, [FIRST_POSITION + np.arange(length) for length in lengths])
        )
        states = self.weights[EMBEDDINGS][pieces] + self.weights["embeddings.position_embeddings.weight"][places]
        states = states + self.weights["embeddings.token_type_embeddings.weight"][0]
        states = self._normalised(states, "embeddings.LayerNorm")
        with torch.autocast("cuda", torch.bfloat16, enabled=self.device == "cuda"):
            for number in range(self.start.layers):
                states = self._layer(number, states, lengths, training and number >= self.frozen, watch)
        return states

    def adapters(self, sample: Sequence[Array]) -> Adapters:
        """The start's changes and these together."""
        arrays = self.start.arrays | self._inputs_in(sample)
        tuned = {name: weight.detach().cpu().numpy() for name, weight in self.tuned.items()}
        for name in self.weights:
            if f"{name}.change" in tuned:
                arrays[f"{name}.change"] = tuned[f"{name}.change"] + arrays.get(f"{name}.change", 0)
            elif f"{name}.inputs" in tuned:
                for part, new in _rounded(tuned[f"{name}.outputs"], tuned[f"{name}.inputs"]).items():
                    both = [arrays[f"{name}.{part}"], new] if f"{name}.{part}" in arrays else [new]
                    arrays[f"{name}.{part}"] = np.concatenate(both, axis=int(part == "outputs"))
        return Adapters(self.start.layers, arrays, self.start.base)

    @torch.no_grad()
    def _inputs_in(self, sample: Sequence[Array]) -> dict[str, Array]:
        seen: dict[str, Array] = {}

        def watch(name: str, inputs: Tensor) -> None:
            values = inputs.float().cpu().numpy()
            seen[f"{name}.mean"] = mean = values.mean(axis=0)
            seen[f"{name}.range"] = np.abs(values - mean).max(axis=0).astype(np.float16)

        self(sample, training=False, watch=watch)
        return seen

    def _vector(self, name: str) -> Tensor:
        return self.weights[name] + self.tuned.get(f"{name}.change", 0)

    def _normalised(self, states: Tensor, name: str) -> Tensor:
        weight, bias = self._vector(f"{name}.weight"), self._vector(f"{name}.bias")
        return functional.layer_norm(states, weight.shape, weight, bias, EPSILON)

    def _layer(self, number: int, states: Tensor, lengths: list[int], training: bool, watch: Watch | None) -> Tensor:
        def dense(inputs: Tensor, name: str) -> Tensor:
            matrix, bias = layer_name(number, f"{name}.weight"), self._vector(layer_name(number, f"{name}.bias"))
            if watch:
                watch(matrix, inputs)
            if number < self.frozen:
                return self._products[matrix](inputs).add_(bias)
            thin = functional.linear(inputs, self.tuned[f"{matrix}.inputs"])
            return functional.linear(thin, self.tuned[f"{matrix}.outputs"], bias).add_(self._products[matrix](inputs))

        def added(change: Tensor, name: str) -> Tensor:
            change = functional.dropout(dense(change, f"{name}.dense"), DROPOUT, training)
            return self._normalised(states + change, layer_name(number, f"{name}.LayerNorm"))

        parts = (dense(states, f"attention.self.{part}").split(lengths) for part in ("query", "key", "value"))
        states = added(torch.cat([_attended(*window) for window in zip(*parts, strict=True)]), "attention.output")
        return added(functional.gelu(dense(states, "intermediate.dense")), "output")


def _attended(*parts: Tensor) -> Tensor:
    by_head = (part.unflatten(1, (ATTENTION_HEADS, -1)).transpose(0, 1)[None] for part in parts)
    return functional.scaled_dot_product_attention(*by_head)[0].transpose(0, 1).flatten(1)


def _no_change(weight: Tensor, rank: int) -> dict[str, Tensor]:
    if weight.ndim == 1:
        return {"change": torch.zeros(len(weight))}
    outputs, inputs = weight.shape
    return {"outputs": torch.zeros(outputs, rank), "inputs": torch.randn(rank, inputs) / (3 * inputs) ** 0.5}


def _rounded(outputs: Array, inputs: Array) -> dict[str, Array]:
    output_steps, input_steps = np.abs(outputs).max(axis=0) / LEVELS, np.abs(inputs).max(axis=1) / LEVELS
    return {
        "outputs": np.round(outputs / output_steps.clip(min=1e-20)).astype(np.int8),
        "scales": output_steps * input_steps,
        "inputs": np.round(inputs / input_steps[:, None]).astype(np.int8),
    }
