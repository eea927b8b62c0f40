"""From links to probabilities."""

from dataclasses import dataclass

import numpy as np

from ..columns.arrays import Array, sigmoid
from .linear import Linear
from .links import MEASURES, Links

_SHARE_ALONE = np.array([name == "share_log_odds" for name in MEASURES], dtype=np.float32)


@dataclass(frozen=True)
class Calibration:
    """Logistic regression from a link's margin and its setting to the chance that its two mentions corefer."""

    features: Linear
    slopes: Array  # [kind of link, measure]

    def weighing(self, links: Links) -> tuple[Array, Array]:
        """For each link, whether its features count, and the slope of each measure.

        It was fitted without verbs, where a link from "that" is seldom right. So a verb keeps its own share.
        """
        is_fitted = ~links["left.is_verb"]
        return is_fitted, np.where(is_fitted[:, None], self.slopes.take(links["link_kind"], 0), _SHARE_ALONE)

    def log_odds(self, links: Links) -> Array:
        is_fitted, slopes = self.weighing(links)
        return self.features(links) * is_fitted + (links.measures() * slopes).sum(axis=1)

    def __call__(self, links: Links) -> Array:
        return sigmoid(np.concatenate([self.log_odds(block) for block in links.blocks()]).astype(np.float64))
