"""The pair table. As in Lassalle and Denis, the antecedent is `left` and the anaphor is `right`."""

import numpy as np

from ..columns.arrays import FEW_ROWS, Array, find
from ..columns.table import Table
from ..mentions.table import Mentions


class Pairs(Table):
    """Sorted by right mention, then by left."""

    def __init__(self, mentions: Mentions, left: Array, right: Array) -> None:
        super().__init__(len(left), {"left": left, "right": right}, mentions)
        self.mentions = mentions
        self._whole: Pairs | None = None

    def equal(self, column: str) -> Array:
        return self[f"left.{column}"] == self[f"right.{column}"]

    def both(self, column: str) -> Array:
        holds = self.mentions[column] != 0
        return holds[self["left"]] & holds[self["right"]]

    def gap(self, column: str) -> Array:
        return abs(self[f"right.{column}"] - self[f"left.{column}"])

    def take(self, rows: Array) -> "Pairs":
        return Pairs(self.mentions, self["left"][rows], self["right"][rows])

    def others(self, left: Array, right: Array) -> "Pairs":
        """Other pairs of the same mentions. In a short text all are among the candidates, and copy their features."""
        others, whole, size = Pairs(self.mentions, left, right), self._whole or self, len(self.mentions)
        if len(whole) <= FEW_ROWS:
            others._whole, rows = whole, find(whole["right"] * size + whole["left"], right * size + left)
            if not np.count_nonzero(rows < 0):
                others.inherit(whole, rows, self.categorical)
        return others


Pairs.given("left", link=Mentions)
Pairs.given("right", link=Mentions)
