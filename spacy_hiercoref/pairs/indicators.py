"""The indicators of Lassalle and Denis, section 4.2.

Any feature with few values is an indicator too: `right.gramtype`, `left.gramtype`, `right.subtype`, `left.subtype`,
`right.entity_type` and `left.entity_type` are the paper's others.
"""

from collections.abc import Sequence

import numpy as np

from ..columns.arrays import Array
from ..errors import HierCorefError
from .table import Pairs

MOST_INDICATOR_VALUES = 64


@Pairs.feature()
def same_sentence(pairs: Pairs) -> Array:
    return pairs.equal("head.sentence")


@Pairs.histogram(1, 2, 5)
def coarse_distance(pairs: Pairs) -> Array:
    return pairs.gap("head.sentence")


def indicator_sizes(names: Sequence[str]) -> list[int]:
    sizes = [Pairs.describe(name).size for name in names]
    for name, size in zip(names, sizes, strict=True):
        if not 0 < size <= MOST_INDICATOR_VALUES:
            raise HierCorefError(f"'{name}' cannot be an indicator, which needs 1 to {MOST_INDICATOR_VALUES} values.")
    return sizes


def indicator_values(pairs: Pairs, names: Sequence[str]) -> Array:
    """[pair, indicator]"""
    values = np.zeros((len(pairs), len(names)), dtype=np.uint8)
    for column, name in enumerate(names):
        values[:, column] = pairs[name]
    return values
