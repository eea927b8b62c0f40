"""Whether scores are the probabilities that they claim to be."""

from collections.abc import Sequence

import numpy as np

BINS = 10


def expected_calibration_error(judged: Sequence[tuple[float, bool]]) -> float:
    """The gap between a bin's mean score and its share of right answers, averaged over bins by their sizes."""
    scores, right = np.array(judged, dtype=float).reshape(-1, 2).T
    bins = np.minimum((scores * BINS).astype(int), BINS - 1)
    return float(np.abs(np.bincount(bins, scores - right)).sum() / max(len(judged), 1))
