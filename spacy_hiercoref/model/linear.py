"""Feature templates with their weights."""

from dataclasses import dataclass

import numpy as np

from ..columns.arrays import Array
from ..columns.table import Table
from ..columns.templates import Templates


@dataclass(frozen=True)
class Linear:
    templates: Templates
    weights: Array  # [feature], or [feature, class]

    @classmethod
    def zero(cls, templates: Templates, *classes: int) -> "Linear":
        return cls(templates, np.zeros((templates.width, *classes), dtype=np.float32))

    def __call__(self, rows: Table) -> Array:
        return self.templates.score(rows, self.weights)
