"""Multiplies by a matrix that training leaves as it is. On a CPU, 8-bit arithmetic takes less than half the time."""

from functools import cached_property
from typing import Any

import numpy as np
import torch
from onnx import TensorProto, helper
from torch import Tensor

from ...columns.arrays import Array
from ...encoder.network import Graph
from ...encoder.runtime import open_session


class RoundedProduct:
    """As `inputs @ weight.T`, and rounded as it will be in use, so that training allows for the rounding."""

    def __init__(self, weight: Array, inputs_seen: tuple[Array, Array | None] | None = None) -> None:
        graph, self._weight = Graph(), weight
        inputs = helper.make_tensor_value_info("inputs", TensorProto.FLOAT, ["rows", weight.shape[1]])
        if inputs_seen:
            product = graph.smoothed_product("inputs", weight, np.zeros(len(weight), np.float32), *inputs_seen)
        else:
            product = graph.rounded_product("inputs", weight)
        network = graph.to_bytes([inputs], product, ["rows", len(weight)])
        # A transformer has a hundred of these, and each would keep the room for its largest step.
        self._session = open_session(network, torch.get_num_threads(), keeps_memory=False)

    def __call__(self, inputs: Tensor) -> Tensor:
        return _WithGradient.apply(inputs, self)

    def run(self, inputs: Tensor) -> Tensor:
        return torch.from_numpy(self._session.run(None, {"inputs": inputs.detach().contiguous().numpy()})[0])

    @cached_property
    def transposed(self) -> "RoundedProduct":
        return RoundedProduct(self._weight.T)


class _WithGradient(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, inputs: Tensor, product: RoundedProduct) -> Tensor:
        context.product = product
        return product.run(inputs)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        # The pieces' gradients differ in size a thousandfold, so each has its own scale.
        sizes = torch.maximum(gradient.amax(1, keepdim=True), -gradient.amin(1, keepdim=True)).clamp(min=1e-20)
        return context.product.transposed.run(gradient / sizes).mul_(sizes), None
