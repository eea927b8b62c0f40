"""Softmax ranking within groups of rows, where any of a group's right rows will do (latent antecedents)."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..columns.arrays import Array
from .adagrad import SMALLEST_GRADIENT, AdaGrad
from .compiled import compiled, inlined

HOPELESS = 2e-4  # a wrong row with a smaller share than this sits out the next two epochs


class Block(NamedTuple):
    """Features whose weight is a sum along a path of nodes, so that a small node leans on those above it."""

    codes: Array  # [row, template]
    offsets: Array
    width: int
    row_nodes: Array
    paths: Array  # [node, depth], padded with -1

    @classmethod
    def plain(cls, codes: Array, offsets: Array, width: int) -> "Block":
        return cls(codes, offsets, width, np.zeros(len(codes), dtype=np.intp), np.zeros((1, 1), dtype=np.intp))

    @classmethod
    def empty(cls, rows: int) -> "Block":
        return cls.plain(np.zeros((rows, 0), dtype=np.uint16), np.zeros(0, dtype=np.intp), 0)

    def summed(self, weights: Array) -> Array:
        return np.stack([weights[path[path >= 0]].sum(axis=0) for path in self.paths])


class RankingWeights(NamedTuple):
    """Each is [node, feature], already summed along the paths."""

    own: Array
    shared: Array
    group: Array


@dataclass(frozen=True)
class Ranking:
    """A row scores its `base`, its `own` and `shared` features, and its group's. The outside option scores 0."""

    own: Block
    shared: Block
    group: Block
    bounds: Array  # where each group's rows begin, and at last their number
    labels: Array  # 1 right, 0 wrong, -1 unknown
    outside: Array  # for each group: 1 right, 0 wrong, -1 no such option
    base: Array
    importance: Array  # for each group

    def fit(self, groups: Array, schedule: AdaGrad, l2_scales: tuple[float, ...] = ()) -> RankingWeights:
        blocks = (self.own, self.shared, self.group)

        rests = np.zeros(len(self.labels), dtype=np.uint8)
        columns = (self.bounds, self.labels, self.outside, self.base, self.importance, rests)

        def update(chunk: Array, rate: float, *states: Array) -> None:
            _update(*blocks, *columns, chunk, rate, *states)

        weights = schedule.run([(len(block.paths), block.width) for block in blocks], groups, update, l2_scales)
        return RankingWeights(*(block.summed(part) for block, part in zip(blocks, weights, strict=True)))


@inlined
def _score(block: Block, row: int, state: Array) -> float:
    total = np.float32(0)
    for depth in range(block.paths.shape[1]):
        node = block.paths[block.row_nodes[row], depth]
        if node >= 0:
            for template in range(len(block.offsets)):
                total += state[node, block.offsets[template] + block.codes[row, template], 0]
    return float(total)


@inlined
def _step(block: Block, row: int, gradient: float, rate: float, state: Array) -> None:
    square, change = np.float32(gradient * gradient), np.float32(rate * gradient)
    for depth in range(block.paths.shape[1]):
        node = block.paths[block.row_nodes[row], depth]
        if node >= 0:
            for template in range(len(block.offsets)):
                feature = block.offsets[template] + block.codes[row, template]
                state[node, feature, 1] += square
                state[node, feature, 0] -= change / np.sqrt(state[node, feature, 1])


@compiled
def _update(
    own: Block,
    shared: Block,
    group_block: Block,
    bounds: Array,
    labels: Array,
    outside: Array,
    base: Array,
    importance: Array,
    rests: Array,
    groups: Array,
    rate: float,
    own_state: Array,
    shared_state: Array,
    group_state: Array,
) -> None:
    for group in groups:
        first, size = bounds[group], bounds[group + 1] - bounds[group]
        scores = np.full(size + 1, -1e30)  # the last is the outside option
        right = np.append(labels[first : first + size], outside[group]) > 0
        common = _score(group_block, group, group_state)
        for place in range(size):
            row = first + place
            if rests[row]:
                rests[row] -= 1
            elif labels[row] >= 0:
                scores[place] = base[row] + common + _score(own, row, own_state) + _score(shared, row, shared_state)
        if outside[group] >= 0:
            scores[size] = 0
        odds = np.exp(np.maximum(scores - scores.max(), -60.0))
        odds /= odds.sum()
        gradients = importance[group] * (odds - odds * right / (odds * right).sum())
        for place in range(size):
            if odds[place] < HOPELESS and scores[place] > -1e29 and not right[place]:
                rests[first + place] = 2
            if abs(gradients[place]) > SMALLEST_GRADIENT:
                _step(own, first + place, gradients[place], rate, own_state)
                _step(shared, first + place, gradients[place], rate, shared_state)
        _step(group_block, group, -gradients[size], rate, group_state)
