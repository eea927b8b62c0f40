"""From links to probabilities."""

from dataclasses import dataclass

import numpy as np

from ..columns.arrays import Array, sigmoid
from .linear import Linear
from .links import Links


@dataclass(frozen=True)
class Calibration:
    """Logistic regression from a link's margin and its setting to the chance that its two mentions corefer."""

    features: Linear
    slopes: Array  # [kind of link, measure]

    def log_odds(self, links: Links) -> Array:
        """It was fitted without verbs, where a link from "that" is seldom right. So a verb keeps its own share."""
        return np.where(links["left.is_verb"], links["share_log_odds"], self._fitted(links))

    def _fitted(self, links: Links) -> Array:
        scores = self.features(links)
        if self.slopes[:, 1:].any():
            return scores + (links.measures() * self.slopes[links["link_kind"]]).sum(axis=1)
        return scores + links["margin"] * self.slopes[links["link_kind"], 0]

    def __call__(self, links: Links) -> Array:
        return sigmoid(np.concatenate([self.log_odds(block) for block in links.blocks()]).astype(np.float64))
