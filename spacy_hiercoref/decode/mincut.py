"""Proposing a cut (Nicolae and Nicolae, section 2.3), for many graphs of one size at once.

Weights are [graph, vertex, vertex], symmetric, with 0 for no edge. A cut is a mask of one side's vertices.
"""

import numpy as np

from ..columns.arrays import Array

LONE_VERTEX_WEIGHT = 0.5


def phase_cuts(weights: Array, *, by_average: bool = True) -> Array:
    """[graph, phase, vertex]: Stoer and Wagner's cuts of the phase.

    The most tightly connected vertex has the highest average weight to the growing set, as in BestCut; without
    `by_average` it has the highest sum, and the lightest of the cuts is then a minimum cut.
    """
    count, size, _ = weights.shape
    graphs, merged = np.arange(count), weights.astype(np.float64)
    members = np.tile(np.eye(size, dtype=bool), (count, 1, 1))
    sizes, gone = np.ones((count, size)), np.zeros((count, size))
    cuts = np.empty((count, size - 1, size), dtype=bool)
    for phase in range(size - 1):
        # Vertex 0 starts every phase, so it is never merged away.
        tightness = merged[:, 0] + gone
        tightness[:, 0] = -np.inf
        previous = last = np.zeros(count, dtype=np.intp)
        for _ in range(size - 1 - phase):
            previous, last = last, (tightness / sizes if by_average else tightness).argmax(axis=1)
            tightness += merged[graphs, last]
            tightness[graphs, last] = -np.inf
        cuts[:, phase] = members[graphs, last]
        members[graphs, previous] |= members[graphs, last]
        sizes[graphs, previous] += sizes[graphs, last]
        merged[graphs, previous] += merged[graphs, last]
        merged[graphs, :, previous] += merged[graphs, :, last]
        gone[graphs, last] = -np.inf
    return cuts


def correctly_placed(weights: Array, cuts: Array) -> tuple[Array, Array]:
    """Two masks, [graph, cut, vertex]: the vertex is closer to its own side by average weight, and by maximum."""
    same_side = cuts[..., :, None] == cuts[..., None, :]
    inside, outside = weights[:, None] * same_side, weights[:, None] * ~same_side
    companions = same_side.sum(axis=-1) - 1
    alone, others = companions == 0, cuts.shape[-1] - 1 - companions
    mean_inside = np.where(alone, LONE_VERTEX_WEIGHT, inside.sum(axis=-1) / np.maximum(companions, 1))
    max_inside = np.where(alone, LONE_VERTEX_WEIGHT, inside.max(axis=-1))
    return mean_inside > outside.sum(axis=-1) / others, max_inside > outside.max(axis=-1)


def correctness(weights: Array, cuts: Array) -> Array:
    """[graph, cut]: the mean of the two counts of correctly placed vertices."""
    by_average, by_maximum = correctly_placed(weights, cuts)
    return (by_average.sum(axis=-1) + by_maximum.sum(axis=-1)) / 2


def propose_cuts(weights: Array, conflicts: Array | None = None) -> Array:
    """[graph, vertex]: the cut of the phase with the best score. On a tie, its strongest edge is the weakest.

    Two vertices that conflict have an edge of weight -1, and the cut of a graph that has such edges crosses one.
    """
    if weights.shape[1] == 2:
        return np.tile([False, True], (len(weights), 1))
    signed = weights if conflicts is None else np.where(conflicts, -1, weights)
    cuts = phase_cuts(signed)
    crossing = signed[:, None] * (cuts[..., :, None] != cuts[..., None, :])
    scores = correctness(signed, cuts) - crossing.max(axis=(2, 3)) / 4
    if conflicts is not None:
        scores += weights.shape[1] * (crossing.min(axis=(2, 3)) < 0)
    return cuts[np.arange(len(cuts)), scores.argmax(axis=1)]
