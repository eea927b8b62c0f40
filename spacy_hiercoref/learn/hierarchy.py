"""A hierarchy of indicators, as flat arrays (Lassalle and Denis, section 3.2)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..columns.arrays import Array, ranges

LEAF = -1
Conditions = frozenset[tuple[int, int]]  # the (indicator, value) pairs that lead to a node


@dataclass(frozen=True)
class Hierarchy:
    """Nodes are numbered breadth first from the root, 0. Only those that training saw exist."""

    parent: Array
    value: Array  # the value of the parent's indicator that leads here
    indicator: Array  # the one that splits the node, or LEAF

    def __len__(self) -> int:
        return len(self.parent)

    @cached_property
    def paths(self) -> Array:
        """[node, depth]: the nodes from the root down to each node, padded with -1."""
        paths = [[0]]
        for node in range(1, len(self)):
            paths.append([*paths[self.parent[node]], node])
        return np.array([path + [-1] * (len(paths[-1]) - len(path)) for path in paths], dtype=np.intp)

    @cached_property
    def _steps(self) -> Array:
        steps = np.repeat(np.arange(len(self)), 256).reshape(-1, 256)
        steps[self.parent[1:], self.value[1:]] = np.arange(1, len(self))
        return steps

    def route(self, values: Array) -> Array:
        """The node for each row of indicator values: a leaf, or the nearest ancestor of a node that was never seen."""
        nodes = np.zeros(len(values), dtype=np.intp)
        row_starts, indicator = np.arange(len(values)) * values.shape[1], np.maximum(self.indicator, 0)
        for _ in range(self.paths.shape[1] - 1):
            nodes = self._steps.take(nodes * 256 + values.take(row_starts + indicator.take(nodes)))
        return nodes

    def conditions(self, node: int) -> Conditions:
        return frozenset((int(self.indicator[self.parent[n]]), int(self.value[n])) for n in self.paths[node] if n > 0)

    def cut(self, splits: Array) -> tuple["Hierarchy", Array]:
        """The hierarchy in which only the nodes marked in `splits` keep their children, and its nodes' old numbers."""
        stays = np.ones(len(self), dtype=bool)
        for node in range(1, len(self)):
            stays[node] = stays[self.parent[node]] and splits[self.parent[node]]
        kept, numbers = np.flatnonzero(stays), np.cumsum(stays) - 1
        parent = np.where(kept > 0, numbers[self.parent[kept]], -1)
        return Hierarchy(parent, self.value[kept], np.where(splits, self.indicator, LEAF)[kept]), kept


def matching_rows(values: Array, conditions: Conditions) -> Array:
    rows = np.arange(len(values))
    for indicator, value in conditions:
        rows = rows[values[rows, indicator] == value]
    return rows


class Cells:
    """Groups the rows that agree in every indicator, so that finding a small node's rows takes little time."""

    def __init__(self, values: Array) -> None:
        self._order = np.lexsort(values.T) if values.shape[1] else np.arange(len(values))
        ordered = values[self._order]
        is_first = np.ones(len(values), dtype=bool)
        is_first[1:] = (ordered[1:] != ordered[:-1]).any(axis=1)
        self._values, self._bounds = ordered[is_first], np.append(np.flatnonzero(is_first), len(values))

    def rows(self, conditions: Conditions) -> Array:
        cells = matching_rows(self._values, conditions)
        return np.sort(self._order[ranges(self._bounds[cells], self._bounds[cells + 1])[1]])


def grow(values: Array, choose: Callable[[Conditions, Array], int]) -> Hierarchy:
    """`choose` gets a node's conditions and rows, and names the indicator that splits it, or LEAF."""
    queue: list[tuple[int, int, Conditions, Array]] = [(-1, 0, frozenset(), np.arange(len(values)))]
    indicators = []
    for node, (_, _, conditions, rows) in enumerate(queue):
        indicator = choose(conditions, rows) if len(rows) else LEAF
        indicators.append(indicator)
        if indicator != LEAF:
            column = values[rows, indicator]
            for value in np.unique(column).tolist():
                queue.append((node, value, conditions | {(indicator, value)}, rows[column == value]))
    return Hierarchy(np.array([item[0] for item in queue]), np.array([item[1] for item in queue]), np.array(indicators))


def product_hierarchy(values: Array, sequence: Sequence[int]) -> Hierarchy:
    """The same indicator at every node of a level."""
    return grow(values, lambda conditions, _: sequence[len(conditions)] if len(conditions) < len(sequence) else LEAF)
