"""The pair table. As in Lassalle and Denis, the antecedent is `left` and the anaphor is `right`."""

from ..columns.arrays import Array
from ..columns.table import Table
from ..mentions.table import Mentions


class Pairs(Table):
    """Sorted by right mention, then by left."""

    def __init__(self, mentions: Mentions, left: Array, right: Array) -> None:
        super().__init__(len(left), {"left": left, "right": right}, mentions)
        self.mentions = mentions

    def equal(self, column: str) -> Array:
        return self[f"left.{column}"] == self[f"right.{column}"]

    def both(self, column: str) -> Array:
        return (self[f"left.{column}"] != 0) & (self[f"right.{column}"] != 0)

    def gap(self, column: str) -> Array:
        return abs(self[f"right.{column}"] - self[f"left.{column}"])

    def take(self, rows: Array) -> "Pairs":
        return Pairs(self.mentions, self["left"][rows], self["right"][rows])


Pairs.given("left", link=Mentions)
Pairs.given("right", link=Mentions)
