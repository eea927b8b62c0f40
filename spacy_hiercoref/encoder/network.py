"""Writes the adapted transformer as an ONNX graph, whose matrices may be rounded to 8 bits."""

from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from ..columns.arrays import Array
from .adapters import Adapters
from .base_model import ATTENTION_HEADS, EPSILON, FIRST_POSITION, WIDTH, layer_name

# Processors without VNNI add two products in 16 bits, which overflows if weights use all 8.
LARGEST_WEIGHT = 63
FUSED = "com.microsoft"  # the domain of ONNX Runtime's own operators


def build_network(base: dict[str, Array], adapters: Adapters, *, rounded: bool = True) -> bytes:
    """From `words`, the pieces' embeddings as [1, piece, width], to their states, of the same shape."""
    graph = _Layers(base, adapters, rounded)
    positions = base["embeddings.position_embeddings.weight"][FIRST_POSITION:]
    by_place = graph.constant(positions + base["embeddings.token_type_embeddings.weight"][0])
    states = graph.normalised("words", graph.node("Gather", [by_place, "places"]), "embeddings.LayerNorm")
    for number in range(adapters.layers):
        states = _layer(graph, states, number)
    shape: list[int | str] = [1, "pieces", WIDTH]
    words = helper.make_tensor_value_info("words", TensorProto.FLOAT, shape)
    places = helper.make_tensor_value_info("places", TensorProto.INT64, shape[:2])
    return graph.to_bytes([words, places], states, shape)


def _layer(graph: "_Layers", states: str, number: int) -> str:
    def name(part: str) -> str:
        return layer_name(number, part)

    parts = [graph.dense(states, name(f"attention.self.{part}")) for part in ("query", "key", "value")]
    attended = graph.node("MultiHeadAttention", parts, FUSED, num_heads=ATTENTION_HEADS)
    states = graph.normalised(
        graph.dense(attended, name("attention.output.dense")), states, name("attention.output.LayerNorm")
    )
    inner = graph.node("Gelu", [graph.dense(states, name("intermediate.dense"))], FUSED)
    return graph.normalised(graph.dense(inner, name("output.dense")), states, name("output.LayerNorm"))


class Graph:
    """Collects operators and their constants."""

    def __init__(self) -> None:
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def constant(self, array: Array) -> str:
        self.constants.append(numpy_helper.from_array(array, f"constant {len(self.constants)}"))
        return self.constants[-1].name

    def node(self, operator: str, inputs: list[str], domain: str = "", **attributes: Any) -> str:
        output = f"{operator} {len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [output], domain=domain, **attributes))
        return output

    def rounded_product(self, inputs: str, weight: Array, *bias: Array) -> str:
        """With a weight of [output, input], in 8 bits."""
        steps = np.abs(weight).max(axis=1) / LARGEST_WEIGHT
        constants = (np.round(weight.T / steps).astype(np.int8), steps, np.zeros(len(steps), dtype=np.int8), *bias)
        return self.node("DynamicQuantizeMatMul", [inputs, *map(self.constant, constants)], FUSED)

    def smoothed_product(self, inputs: str, weight: Array, bias: Array, ranges: Array, means: Array | None) -> str:
        """A few of RoBERTa's inputs are far larger than the rest, and would take all 8 bits. They are scaled down,
        and their weights up (Xiao et al. 2023, SmoothQuant). Where the `means` were measured, less is lost still."""
        spread = np.sqrt(ranges.astype(np.float32).clip(min=0.5))
        if means is not None:
            inputs, bias = self.node("Sub", [inputs, self.constant(means)]), bias + weight @ means
        inputs = self.node("Mul", [inputs, self.constant(1 / spread)])
        if means is None or weight.shape[1] == WIDTH:
            return self.rounded_product(inputs, weight * spread, bias)
        # In the wide layer a few pieces are far larger too, so each has its own scale.
        sizes = self.node(
            "Max", [self.node("ReduceMax", [inputs], axes=[-1]), self.constant(np.array(0.1, np.float32))]
        )
        product = self.rounded_product(self.node("Div", [inputs, sizes]), weight * spread)
        return self.node("Add", [self.node("Mul", [product, sizes]), self.constant(bias)])

    def to_bytes(self, inputs: list[Any], output: str, shape: list[int | str]) -> bytes:
        outputs = [helper.make_tensor_value_info(output, TensorProto.FLOAT, shape)]
        whole = helper.make_graph(self.nodes, "encoder", inputs, outputs, self.constants)
        operators = [helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)]
        return helper.make_model(whole, opset_imports=operators, ir_version=8).SerializeToString()


class _Layers(Graph):
    def __init__(self, base: dict[str, Array], adapters: Adapters, rounded: bool) -> None:
        super().__init__()
        self.base, self.adapters, self.rounded = base, adapters, rounded

    def weight(self, name: str) -> Array:
        return self.adapters.applied(name, self.base[name])

    def normalised(self, first: str, second: str, name: str) -> str:
        weights = [self.constant(self.weight(f"{name}.{part}")) for part in ("weight", "bias")]
        return self.node("LayerNormalization", [self.node("Add", [first, second]), *weights], epsilon=EPSILON)

    def dense(self, inputs: str, name: str) -> str:
        weight, bias = self.weight(f"{name}.weight"), self.weight(f"{name}.bias")
        if self.rounded:
            return self.smoothed_product(inputs, weight, bias, *self.adapters.inputs_of(f"{name}.weight"))
        return self.node("Add", [self.node("MatMul", [inputs, self.constant(weight.T)]), self.constant(bias)])
