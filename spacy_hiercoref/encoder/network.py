"""Writes the adapted transformer as an ONNX graph with 8-bit matrices."""

from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from ..columns.arrays import Array
from .adapters import Adapters
from .base_model import ATTENTION_HEADS, EPSILON, FIRST_POSITION, WIDTH, layer_name

# Processors without VNNI add two products in 16 bits, which overflows if weights use all 8.
LARGEST_WEIGHT = 63
FUSED = "com.microsoft"  # the domain of ONNX Runtime's own operators


def build_network(base: dict[str, Array], adapters: Adapters) -> bytes:
    """From `words`, the pieces' embeddings as [1, piece, width], to `states` of the same shape."""
    graph = _Graph(base, adapters)
    positions = base["embeddings.position_embeddings.weight"][FIRST_POSITION:]
    by_place = graph.constant(positions + base["embeddings.token_type_embeddings.weight"][0])
    states = graph.normalised("words", graph.node("Gather", [by_place, "places"]), "embeddings.LayerNorm")
    for number in range(adapters.layers):
        states = _layer(graph, states, number)
    graph.nodes.append(helper.make_node("Identity", [states], ["states"]))
    words, states_out = (
        helper.make_tensor_value_info(name, TensorProto.FLOAT, [1, "pieces", WIDTH]) for name in ("words", "states")
    )
    places = helper.make_tensor_value_info("places", TensorProto.INT64, [1, "pieces"])
    whole = helper.make_graph(graph.nodes, "encoder", [words, places], [states_out], graph.constants)
    operators = [helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)]
    return helper.make_model(whole, opset_imports=operators, ir_version=8).SerializeToString()


def _layer(graph: "_Graph", states: str, number: int) -> str:
    def name(part: str) -> str:
        return layer_name(number, part)

    parts = [graph.dense(states, name(f"attention.self.{part}")) for part in ("query", "key", "value")]
    attended = graph.node("MultiHeadAttention", parts, FUSED, num_heads=ATTENTION_HEADS)
    states = graph.normalised(
        graph.dense(attended, name("attention.output.dense")), states, name("attention.output.LayerNorm")
    )
    inner = graph.node("Gelu", [graph.dense(states, name("intermediate.dense"))], FUSED)
    return graph.normalised(graph.dense(inner, name("output.dense")), states, name("output.LayerNorm"))


class _Graph:
    def __init__(self, base: dict[str, Array], adapters: Adapters) -> None:
        self.base, self.adapters = base, adapters
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def weight(self, name: str) -> Array:
        return self.adapters.applied(name, self.base[name])

    def constant(self, array: Array) -> str:
        self.constants.append(numpy_helper.from_array(array, f"constant {len(self.constants)}"))
        return self.constants[-1].name

    def node(self, operator: str, inputs: list[str], domain: str = "", **attributes: Any) -> str:
        output = f"{operator} {len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [output], domain=domain, **attributes))
        return output

    def normalised(self, first: str, second: str, name: str) -> str:
        weights = [self.constant(self.weight(f"{name}.{part}")) for part in ("weight", "bias")]
        return self.node("LayerNormalization", [self.node("Add", [first, second]), *weights], epsilon=EPSILON)

    def dense(self, inputs: str, name: str) -> str:
        """A few of RoBERTa's inputs are far larger than the rest, and would take all 8 bits. They are scaled down,
        and their weights up (Xiao et al. 2023, SmoothQuant)."""
        spread = np.sqrt(self.adapters.arrays[f"{name}.weight.range"].astype(np.float32).clip(min=0.5))
        matrix = (self.weight(f"{name}.weight") * spread).T
        steps = np.abs(matrix).max(axis=0) / LARGEST_WEIGHT
        rounded = np.round(matrix / steps).astype(np.int8)
        scaled = self.node("Mul", [inputs, self.constant(1 / spread)])
        constants = (rounded, steps, np.zeros(len(steps), dtype=np.int8), self.weight(f"{name}.bias"))
        return self.node("DynamicQuantizeMatMul", [scaled, *map(self.constant, constants)], FUSED)
