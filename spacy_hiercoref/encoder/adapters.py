"""What fine-tuning changed in the transformer, in a form small enough for the wheel."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..columns.arrays import Array


@dataclass(frozen=True)
class Adapters:
    """For a weight `w` of the base model, the arrays are:

    - `w.change`, which is added to it; or
    - `w.outputs`, `w.scales` and `w.inputs`, whose product is added: the largest directions of a matrix's change;
    - `w.range`, the largest value that each input of a matrix had on some training text.
    """

    layers: int  # the base model's higher layers are not used
    arrays: dict[str, Array]

    def applied(self, name: str, weight: Array) -> Array:
        if f"{name}.scales" in self.arrays:
            outputs, scales, inputs = (self.arrays[f"{name}.{part}"] for part in ("outputs", "scales", "inputs"))
            return weight + (outputs * scales.astype(np.float32)) @ inputs.astype(np.float32)
        return weight + self.arrays.get(f"{name}.change", 0)

    @cached_property
    def fingerprint(self) -> str:
        digest = hashlib.sha256(str(self.layers).encode())
        for name, array in sorted(self.arrays.items()):
            digest.update(name.encode() + array.tobytes())
        return digest.hexdigest()[:20]
