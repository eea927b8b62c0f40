"""What fine-tuning changed in the transformer, in a form small enough for the wheel."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..columns.arrays import Array
from .base_model import ROBERTA, BaseModel


@dataclass(frozen=True)
class Adapters:
    """For a weight `w` of the base model, the arrays are:

    - `w.change`, which is added to it; or
    - `w.outputs`, `w.scales` and `w.inputs`, whose product is added: a matrix's change, of low rank;
    - `w.range` and, in newer weights, `w.mean`: how far each input of a matrix strayed on some text, and from what.
    """

    layers: int  # the base model's higher layers are not used
    arrays: dict[str, Array]
    base: BaseModel = ROBERTA

    def applied(self, name: str, weight: Array) -> Array:
        if f"{name}.scales" in self.arrays:
            outputs, scales, inputs = (self.arrays[f"{name}.{part}"] for part in ("outputs", "scales", "inputs"))
            return weight + (outputs * scales.astype(np.float32)) @ inputs.astype(np.float32)
        return weight + self.arrays.get(f"{name}.change", 0)

    def inputs_of(self, matrix: str) -> tuple[Array, Array | None]:
        return self.arrays[f"{matrix}.range"], self.arrays.get(f"{matrix}.mean")

    @cached_property
    def fingerprint(self) -> str:
        digest = hashlib.sha256(str(self.layers).encode())
        for name, array in sorted(self.arrays.items()):
            digest.update(name.encode() + array.tobytes())
        return digest.hexdigest()[:20]
