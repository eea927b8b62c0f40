"""Whether to keep a graph whole instead of making the proposed cut (Nicolae and Nicolae, Table 2)."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from ..columns.arrays import Array, logit
from .mincut import correctly_placed

TABLE_2: tuple[str, ...] = ("st-ratio", "ce-ratio", "c-min", "c-max", "c-avg", "c-hmean", "c-hmeax", "lt-c-avg-ratio")
TABLE_2 += ("lt-c-hmean-ratio", "st-avg", "g-avg", "st-wrong-avg-ratio", "st-wrong-max-ratio")
TABLE_2 += ("lt-c-avg-ratio < st-lt-c-avg-ratio", "g-avg > st-avg")
STOP_FEATURES = (*TABLE_2, "c-max-logit", "c-density", "t-log-size")


@cache
def _vertex_pairs(size: int) -> tuple[Array, ...]:
    return np.triu_indices(size, 1)


def stop_features(weights: Array, cuts: Array) -> Array:
    """[graph, feature], in the order of STOP_FEATURES. S is the larger side, T the smaller, C the crossing edges."""
    size = cuts.shape[1]
    smaller = np.minimum(cuts.sum(axis=1), size - cuts.sum(axis=1))
    first, second = _vertex_pairs(size)
    edges = weights[:, first, second].astype(np.float64)  # [graph, pair of vertices]
    exists, crosses = edges > 0, cuts[:, first] != cuts[:, second]
    cut, inside = exists & crosses, exists & ~crosses

    def mean(values: Array, among: Array) -> Array:
        return (values * among).sum(axis=1) / np.maximum(among.sum(axis=1), 1)

    def harmonic_mean(values: Array) -> Array:
        return cut.any(axis=1) / np.maximum(mean(1 / np.maximum(values, 1e-6), cut), 1.0)

    c_max, c_avg, c_hmean = (edges * cut).max(axis=1), mean(edges, cut), harmonic_mean(edges)
    st_avg, g_avg = mean(edges, inside), mean(edges, exists)
    below_average = edges < c_avg[:, None] - 1e-9
    by_average, by_maximum = correctly_placed(weights, cuts[:, None])
    columns = [
        (size - smaller) / smaller,
        mean(cut, exists),
        np.minimum(np.where(cut, edges, 1).min(axis=1), c_max),
        c_max,
        c_avg,
        c_hmean,
        cut.any(axis=1) - harmonic_mean(1 - edges),
        mean(below_average, cut),
        mean(edges < c_hmean[:, None] - 1e-9, cut),
        st_avg,
        g_avg,
        1 - by_average[:, 0].mean(axis=1),
        1 - by_maximum[:, 0].mean(axis=1),
        mean(below_average, cut) < mean(below_average, inside),
        g_avg > st_avg,
        logit(c_max.clip(0.02, 0.995)),
        mean(edges, crosses),
        np.log(smaller),
    ]
    return np.stack(columns, axis=1)


@dataclass(frozen=True)
class StopModel:
    """Linear in the stop features, whether an SVM or maximum entropy fitted it."""

    weights: Array
    bias: float

    def log_odds(self, features: Array) -> Array:
        """Of keeping each graph whole."""
        return (features * self.weights).sum(axis=1) + self.bias
