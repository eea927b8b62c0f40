"""The paired bootstrap over documents (Efron's percentile intervals)."""

from dataclasses import dataclass

import numpy as np

from ..columns.arrays import Array
from ..metrics import Counts

RESAMPLES = 1000
METRICS = ("muc", "bcub", "ceafm", "ceafe", "conll")
PARTS = ("precision", "recall", "f1")


@dataclass(frozen=True)
class Estimate:
    """A figure, and what it was in each resample. Differences are paired, as all systems get the same resamples."""

    value: float
    samples: Array

    def __sub__(self, other: "Estimate") -> "Estimate":
        return Estimate(self.value - other.value, self.samples - other.samples)

    @property
    def interval(self) -> tuple[float, float]:
        """At 95%."""
        low, high = np.percentile(self.samples, [2.5, 97.5]).tolist()
        return low, high


Scores = dict[str, Estimate]  # by "muc.f1" and the like, in per cent


def resampled_totals(counts: Array) -> Array:
    """From [document, count] to [1 + resample, count]. The first row is the corpus as it is."""
    documents = len(counts)
    draws = np.random.default_rng(0).multinomial(documents, np.full(documents, 1 / documents), RESAMPLES)
    return np.vstack([np.ones(documents), draws]) @ counts


def _per_cent(fractions: Array) -> Estimate:
    return Estimate(100 * float(fractions[0]), 100 * fractions[1:])


def clustering_scores(documents: list[Counts]) -> Scores:
    totals = resampled_totals(np.array([counts.vector for counts in documents]))
    scores = [Counts.from_vector(total).scores() for total in totals]
    return {
        f"{metric}.{part}": _per_cent(np.array([one[metric][part] for one in scores]))
        for metric in METRICS
        for part in PARTS
    }


def outcome_scores(outcomes: Array) -> Scores:
    """Precision, recall and F1 from [document, (TP, FP, FN)]."""
    hits, false, missed = resampled_totals(outcomes).T
    totals = (hits + false, hits + missed, hits + (false + missed) / 2)
    return {part: _per_cent(hits / np.maximum(total, 0.5)) for part, total in zip(PARTS, totals, strict=True)}


def outcomes_by_document(doc: Array, documents: int, *outcomes: Array) -> Array:
    """[document, outcome], from a mask of rows for each outcome."""
    return np.stack([np.bincount(doc[mask], minlength=documents) for mask in outcomes], axis=1)
