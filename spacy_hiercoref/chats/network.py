"""The small models of the rewriter, over features that have names."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import log

import numpy as np
from scipy.sparse import csr_array

from ..columns.arrays import Array, sigmoid


def lit(rows: Sequence[Iterable[str]], columns: Mapping[str, int]) -> csr_array:
    """[row, feature]: 1 for each known feature of the row."""
    found = [{columns.get(feature, -1) for feature in row} - {-1} for row in rows]
    ends = np.array([0, *accumulate(map(len, found))], dtype=np.int32)
    indices = np.fromiter((column for row in found for column in row), dtype=np.int32, count=ends[-1])
    return csr_array((np.ones(len(indices), dtype=np.float32), indices, ends), shape=(len(rows), len(columns)))


@dataclass(frozen=True)
class Chooser:
    """Chooses one of some options. It is the mean of several networks, each with one hidden layer and a direct path."""

    columns: Mapping[str, int]
    inputs: Array  # [feature, network, unit]; the last unit is the direct path
    outputs: Array  # [network, unit]

    def __call__(self, shared: Iterable[str], options: Sequence[Iterable[str]]) -> Array:
        return self.probabilities(lit([shared], self.columns), lit(options, self.columns))

    def probabilities(self, shared: csr_array, options: csr_array) -> Array:
        flat = self.inputs.reshape(len(self.inputs), -1)
        hidden = (options @ flat + shared @ flat).reshape(-1, *self.inputs.shape[1:])
        scores = (hidden[:, :, :-1].clip(min=0) * self.outputs).sum(axis=2) + hidden[:, :, -1]
        odds = np.exp(scores - scores.max(axis=0))
        return (odds / odds.sum(axis=0)).mean(axis=1)


def measured(shared: Mapping[str, float], rows: Sequence[Mapping[str, float]], columns: Sequence[str]) -> Array:
    """[row, column], with large counts drawn in."""
    own = np.array([[row.get(name, 0.0) for name in columns] for row in rows], dtype=np.float32)
    return np.arcsinh(own.reshape(-1, len(columns)) + np.array([shared.get(name, 0.0) for name in columns], np.float32))


@dataclass(frozen=True)
class Perceptron:
    """A probability for each row. It is the mean of several networks, each with one hidden layer."""

    columns: Sequence[str]
    inputs: Array  # [network, column + 1, unit], with the biases last
    outputs: Array  # [network, unit + 1]

    def __call__(self, shared: Mapping[str, float], rows: Sequence[Mapping[str, float]]) -> Array:
        return self.probabilities(measured(shared, rows, self.columns)).mean(axis=0)

    def probabilities(self, rows: Array) -> Array:
        """[network, row]"""
        hidden = (rows @ self.inputs[:, :-1] + self.inputs[:, -1:]).clip(min=0)
        return sigmoid((hidden * self.outputs[:, None, :-1]).sum(axis=2) + self.outputs[:, -1:])


def log_odds(probability: float) -> float:
    bounded = min(max(probability, 0.002), 0.998)
    return log(bounded / (1 - bounded))


@dataclass(frozen=True)
class Logistic:
    weights: Mapping[str, float]

    def __call__(self, values: Mapping[str, float]) -> float:
        return float(sigmoid(np.array(sum(self.weights.get(name, 0.0) * value for name, value in values.items()))))
