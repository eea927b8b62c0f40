"""The layers above the transformer. They use only what NumPy and torch share, so training and running are one code."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..columns.arrays import Array
from ..columns.table import Table
from ..mentions.detection import Boundaries
from ..mentions.table import Mentions
from ..mentions.types import FINE_TYPES
from ..pairs.table import Pairs
from .base_model import WIDTH

TOKEN_WIDTH, MENTION_WIDTH, PAIR_WIDTH, BOUNDARY_WIDTH = 256, 256, 160, 96
# What the layers read besides the transformer's vectors. Changing a list makes a new version of the encoder.
MENTION_FEATURES = ("form", "head.role", "head.tag", "head.ner", "head_before", "head_after", "length", "number")
PAIR_FEATURES = (
    *("sentence_distance", "word_distance", "paragraph_parity", "speaker_relation", "construction"),
    *("string_match", "word_overlap", "premodifier_match", "postmodifier_match", "numeral_match", "name_relation"),
    *("gender_evidence", "number_match"),
)
_EITHER_BOUNDARY = ("reach", "unbalanced", "commas", "takes_governor", "mention.is_coordination", "edge.tag")
BOUNDARY_FEATURES = {
    "starts": (*_EITHER_BOUNDARY, "start_place", "edge.previous.tag", "edge.dep"),
    "ends": (*_EITHER_BOUNDARY, "end_place", "edge.following.tag", "takes_conjunct", "takes_appositive"),
}

Matrix = Any  # a NumPy array or a torch tensor


def feature_codes(rows: Table, names: Sequence[str]) -> Array:
    """[row, feature]: each value's place among the values of all the features."""
    offsets = np.cumsum([0, *(rows.describe(name).size for name in names)])
    return np.stack([rows.narrow(name) for name in names], axis=1) + offsets[:-1].astype(np.int16)


def head_shapes(schemes: int) -> dict[str, tuple[int, ...]]:
    def values(table: type[Table], names: Sequence[str]) -> int:
        return sum(table.describe(name).size for name in names)

    shapes: dict[str, tuple[int, ...]] = {
        "token": (WIDTH, TOKEN_WIDTH),
        **{f"mention.{part}": (TOKEN_WIDTH, MENTION_WIDTH) for part in ("head", "conjunct")},
        "mention.features": (values(Mentions, MENTION_FEATURES), MENTION_WIDTH),
        "referential": (MENTION_WIDTH,),
        "types": (MENTION_WIDTH, len(FINE_TYPES)),
        **{f"pair.{part}": (MENTION_WIDTH, PAIR_WIDTH) for part in ("left", "right", "key", "query")},
        "pair.product": (PAIR_WIDTH, PAIR_WIDTH),
        "pair.features": (values(Pairs, PAIR_FEATURES), PAIR_WIDTH),
        "pair.scheme": (schemes, PAIR_WIDTH),
        "pair.score": (PAIR_WIDTH,),
    }
    for side, names in BOUNDARY_FEATURES.items():
        shapes |= {f"{side}.{part}": (TOKEN_WIDTH, BOUNDARY_WIDTH) for part in ("head", "edge", "outside")}
        shapes |= {f"{side}.{part}": (BOUNDARY_WIDTH,) for part in ("score", "product")}
        shapes[f"{side}.features"] = (values(Boundaries, names), BOUNDARY_WIDTH)
        shapes[f"{side}.scheme"] = (schemes, BOUNDARY_WIDTH)
    return shapes


def _unchanged(matrix: Matrix) -> Matrix:
    return matrix


def _lit(codes: Array, size: int) -> Array:
    lit = np.zeros((len(codes), size), dtype=np.float32)
    np.put_along_axis(lit, codes.astype(np.intp), 1, axis=1)
    return lit


@dataclass(frozen=True)
class Heads:
    weights: Mapping[str, Matrix]
    scheme: Matrix = 0  # numbers the corpus whose habits to follow; in training, there is one for each row
    convert: Callable[[Array], Matrix] = _unchanged
    drop_out: Callable[[Matrix], Matrix] = _unchanged
    lit: Callable[[Array, int], Matrix] = _lit  # [row, value]: 1 at each of the row's codes

    def tokens(self, states: Matrix) -> Matrix:
        return self.drop_out(states) @ self.weights["token"]

    def mentions(self, heads: Matrix, conjuncts: Matrix, *, codes: Array) -> Matrix:
        """From the vectors of the head and of the second conjunct, which is the head again in a simple mention."""
        hidden = heads @ self.weights["mention.head"] + conjuncts @ self.weights["mention.conjunct"]
        return self.drop_out((hidden + self._embedded("mention", codes)).clip(min=0))

    def referential(self, mentions: Matrix) -> Matrix:
        """The log-odds that another mention has the same referent."""
        return mentions @ self.weights["referential"]

    def types(self, mentions: Matrix) -> Matrix:
        return mentions @ self.weights["types"]

    def pairs(self, mentions: Matrix, left: Matrix, right: Matrix, codes: Array) -> Matrix:
        """A pair's score against having no antecedent, which scores 0."""
        weights = self.weights
        as_left, as_right = mentions @ weights["pair.left"], mentions @ weights["pair.right"]
        hidden = as_left[left] + (as_right + weights["pair.scheme"][self.scheme])[right] + self._embedded("pair", codes)
        product = (mentions @ weights["pair.key"])[left] * (mentions @ weights["pair.query"])[right]
        hidden = hidden + product @ weights["pair.product"]
        return hidden.clip(min=0) @ weights["pair.score"] + product.sum(-1) / PAIR_WIDTH**0.5

    def boundaries(self, side: str, heads: Matrix, edges: Matrix, outside: Matrix, *, codes: Array) -> Matrix:
        """From the vectors of the head, of a possible first or last token, and of the token just beyond that."""
        weights = self.weights
        head, beyond = heads @ weights[f"{side}.head"], outside @ weights[f"{side}.outside"]
        hidden = head + edges @ weights[f"{side}.edge"] + beyond + self._embedded(side, codes)
        hidden = (hidden + weights[f"{side}.scheme"][self.scheme]).clip(min=0)
        return hidden @ weights[f"{side}.score"] + (head * beyond) @ weights[f"{side}.product"]

    def _embedded(self, part: str, codes: Array) -> Matrix:
        table = self.weights[f"{part}.features"]
        return self.lit(codes, len(table)) @ table
