"""Fits a `Chooser`: it maximises the probability of the options that have credit, by Adam with dropout."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy.sparse import csr_array

from ...columns.arrays import Array, ranges, softmax_in_runs

DAMPING = 0.1  # Adam would otherwise give a rare feature steps as long as a common one gets


@dataclass(frozen=True)
class Settings:
    units: int = 32
    epochs: int = 10
    batch: int = 128  # choices
    rate: float = 0.005
    dropout: float = 0.28  # of the features
    decay: float = 0.3
    contenders: int = 16  # options that a choice keeps after the first epoch: those that score best, and a few others


@dataclass
class Choices:
    """Features are numbered as they come, so that millions of strings need not be kept."""

    numbers: dict[str, int] = field(default_factory=dict)
    shared: list[Array] = field(default_factory=list)
    options: list[list[Array]] = field(default_factory=list)
    credits: list[Array] = field(default_factory=list)
    weights: list[float] = field(default_factory=list)
    dialogues: list[str] = field(default_factory=list)

    def add(
        self, shared: Iterable[str], options: Iterable[Iterable[str]], credits: Array, weight: float, dialogue: str
    ) -> None:
        self.shared.append(self._numbered(shared))
        self.options.append([self._numbered(option) for option in options])
        self.credits.append(credits)
        self.weights.append(weight)
        self.dialogues.append(dialogue)

    def _numbered(self, features: Iterable[str]) -> Array:
        numbers = self.numbers
        return np.array([numbers.setdefault(feature, len(numbers)) for feature in set(features)], dtype=np.int32)

    def table(self, least_dialogues: int) -> "Table":
        """Without the features that few dialogues have, which would only be learned by heart."""
        seen: dict[str, set[int]] = {}
        for dialogue, shared, options in zip(self.dialogues, self.shared, self.options, strict=True):
            seen.setdefault(dialogue, set()).update(np.concatenate([shared, *options]).tolist())
        counts = Counter(number for numbers in seen.values() for number in numbers)
        kept = sorted(feature for feature, number in self.numbers.items() if counts[number] >= least_dialogues)
        columns = np.full(len(self.numbers), -1, dtype=np.int32)
        columns[[self.numbers[feature] for feature in kept]] = np.arange(len(kept))
        return Table(
            {feature: column for column, feature in enumerate(kept)},
            _matrix(self.shared, columns, len(kept)),
            _matrix([option for options in self.options for option in options], columns, len(kept)),
            np.cumsum([0, *map(len, self.options)]),
            np.concatenate(self.credits),
            np.array(self.weights),
        )


def _matrix(rows: Sequence[Array], columns: Array, width: int) -> csr_array:
    indices = columns[np.concatenate(rows)]
    ends = np.append(0, np.cumsum(indices >= 0, dtype=np.int32))[np.cumsum([0, *map(len, rows)])]
    indices = indices[indices >= 0]
    matrix = csr_array((np.ones(len(indices), np.float32), indices, ends.astype(np.int32)), shape=(len(rows), width))
    matrix.sort_indices()
    return matrix


@dataclass(frozen=True)
class Table:
    columns: dict[str, int]
    shared: csr_array  # [choice, feature]
    options: csr_array  # [option, feature]
    bounds: Array  # of each choice's options
    credits: Array  # [option]
    weights: Array  # [choice]


def fit_network(table: Table, choices: Array, settings: Settings, seed: int) -> tuple[Array, Array]:
    """The inputs [feature, unit + 1] and outputs [unit] of one network, as the mean of its last epochs."""
    chance = np.random.default_rng(seed)
    inputs = (chance.standard_normal((len(table.columns), settings.units + 1)) * 0.02).astype(np.float32)
    outputs = (chance.standard_normal(settings.units) * 0.2).astype(np.float32)
    optimisers = _Adam(inputs), _Adam(outputs)
    means, kept = [np.zeros_like(inputs), np.zeros_like(outputs)], np.ones(len(table.credits), dtype=bool)
    averaged = range(settings.epochs // 2, settings.epochs)
    for epoch in range(settings.epochs):
        is_whole = epoch % 3 == 0  # every option is scored, and the contenders are chosen anew
        for batch in np.array_split(chance.permutation(choices), max(len(choices) // settings.batch, 1)):
            owners, rows = ranges(table.bounds[batch], table.bounds[batch + 1])
            if not is_whole:
                owners, rows = owners[kept[rows]], rows[kept[rows]]
            options, shared = (
                _dropped(m, settings.dropout, chance) for m in (table.options[rows], table.shared[batch])
            )
            hidden = options @ inputs + (shared @ inputs)[owners]
            active = hidden[:, :-1].clip(min=0)
            probabilities = softmax_in_runs(owners, active @ outputs + hidden[:, -1])
            right = probabilities * table.credits[rows] + 1e-12 * table.credits[rows]
            errors = (probabilities - right / np.bincount(owners, right)[owners]) * table.weights[batch][owners]
            errors = errors.astype(np.float32)
            hidden[:, :-1], hidden[:, -1] = (active > 0) * outputs * errors[:, None], errors
            by_choice = np.add.reduceat(hidden, np.searchsorted(owners, np.arange(len(batch))))
            optimisers[0].step(options.T @ hidden + shared.T @ by_choice, settings)
            optimisers[1].step(errors @ active, settings)
            if is_whole:
                kept[rows] = _contenders(owners, probabilities, settings, chance) | (table.credits[rows] > 0)
        if epoch in averaged:
            means[0] += inputs / len(averaged)
            means[1] += outputs / len(averaged)
    return means[0], means[1]


def _contenders(owners: Array, probabilities: Array, settings: Settings, chance: np.random.Generator) -> Array:
    order = np.lexsort((-np.log(probabilities + 1e-12) - chance.gumbel(size=len(owners)), owners))
    firsts = np.searchsorted(owners, owners)
    is_kept = np.empty(len(owners), dtype=bool)
    is_kept[order] = np.arange(len(owners)) - firsts < settings.contenders
    is_kept[firsts] = True
    return is_kept


def _dropped(matrix: csr_array, share: float, chance: np.random.Generator) -> csr_array:
    """Without a share of its features. The others make up for them."""
    matrix.data = (chance.random(len(matrix.data), dtype=np.float32) >= share) / np.float32(1 - share)
    return matrix


class _Adam:
    def __init__(self, weights: Array) -> None:
        self._weights, self._steps = weights, 0
        self._mean, self._square = np.zeros_like(weights), np.zeros_like(weights)

    def step(self, gradient: Array, settings: Settings) -> None:
        self._steps += 1
        self._mean += 0.1 * (gradient - self._mean)
        self._square += 0.002 * (gradient * gradient - self._square)
        rate = settings.rate * (1 - 0.998**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        self._weights *= 1 - settings.rate * settings.decay
        self._weights -= rate * self._mean / (np.sqrt(self._square) + DAMPING)
