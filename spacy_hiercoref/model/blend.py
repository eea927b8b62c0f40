"""The encoder's score as one more feature of a pair, with its own weight in each node of the hierarchy."""

from dataclasses import dataclass

import numpy as np

from ..columns.arrays import Array, first_true
from ..encoder.encoder import score_pairs
from ..encoder.heads import Heads
from ..pairs.table import Pairs

SETTINGS = ("a long text", "a verb", "a text of under 40 tokens", "a text of under 120 tokens", "a distant pair")
TERMS = ("linear", "encoder", "bias")
DISTANT = 256  # tokens: the two mentions are seldom in one of the encoder's windows
RULED_OUT = -30.0


@dataclass(frozen=True)
class Blend:
    heads: Heads
    weights: Array  # [node, setting, term]

    def terms(self, pairs: Pairs, linear: Array) -> Array:
        """[pair, term]"""
        return np.stack([linear, score_pairs(self.heads, pairs), np.ones(len(pairs), dtype=np.float32)], axis=1)

    def margins(self, pairs: Pairs, nodes: Array, linear: Array) -> Array:
        """A verb is only ever an antecedent."""
        margins = (self.terms(pairs, linear) * self.weights[nodes, settings_of(pairs)]).sum(axis=1)
        return np.where(pairs["right.is_verb"], np.float32(RULED_OUT), margins)


def settings_of(pairs: Pairs) -> Array:
    length = pairs["right.text_length"]
    return first_true(pairs["left.is_verb"], length == 0, length == 1, pairs.gap("head") >= DISTANT)
