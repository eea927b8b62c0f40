"""What the encoder says of a table's tokens, boundaries, mentions and pairs."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ..columns.arrays import Array
from ..mentions.detection import Boundaries
from ..mentions.table import Mentions
from ..pairs.table import Pairs
from ..progress import with_progress
from ..tokens.table import Tokens
from .adapters import Adapters
from .heads import BOUNDARY_FEATURES, MENTION_FEATURES, MENTION_WIDTH, PAIR_FEATURES, TOKEN_WIDTH, Heads, feature_codes
from .inputs import boundary_tokens, mention_tokens
from .pieces import Vocabulary, cut_windows, pooling
from .runtime import Runtime, one_numpy_thread, runtime_for
from .vectors import empty_vectors

ROWS_AT_ONCE = 8192  # so that a book's hidden layers are never all in memory


class Shares(NamedTuple):
    """The encoder's share of the log-odds of each decision about a mention. The linear model has the rest."""

    boundaries: float = 0.5
    types: float = 0.5
    referential: float = 0.5


@dataclass(frozen=True)
class Encoder:
    adapters: Adapters
    heads: Heads
    shares: Shares = field(default_factory=Shares)
    threads: int | None = None

    @property
    def runtime(self) -> Runtime:
        return runtime_for(self.adapters, self.threads)

    @property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.runtime.tokenizer, self.adapters.base.line_break)

    def read(self, tokens: Tokens) -> Array:
        """[token, width]"""
        vectors, runtime = empty_vectors(len(tokens), TOKEN_WIDTH), self.runtime
        windows = cut_windows(tokens, self.vocabulary)
        for window in with_progress(windows, "Encoding", len(tokens), lambda window: window.end - window.start):
            vectors[window.start : window.end] = self.heads.tokens(pooling(window) @ runtime.states(window.pieces))
        return vectors

    def score_boundaries(self, vectors: Array, boundaries: Boundaries, side: str) -> Array:
        def score(*inputs: Array, codes: Array) -> Array:
            return self.heads.boundaries(side, *inputs, codes=codes)

        codes = feature_codes(boundaries, BOUNDARY_FEATURES[side])
        return _in_blocks(score, vectors, boundary_tokens(boundaries, side), codes, np.zeros(len(codes), np.float32))

    def encode_mentions(self, vectors: Array, mentions: Mentions) -> Array:
        """[mention, width]"""
        codes = feature_codes(mentions, MENTION_FEATURES)
        return _in_blocks(
            self.heads.mentions, vectors, mention_tokens(mentions), codes, empty_vectors(len(codes), MENTION_WIDTH)
        )

    def judge_mentions(self, encoded: Array) -> list[Array]:
        """The log-odds that each mention corefers with another, and its score for each fine type."""
        blocks = np.array_split(np.arange(len(encoded)), 1 + len(encoded) // ROWS_AT_ONCE)
        layers = (self.heads.referential, self.heads.types)
        return [np.concatenate([layer(encoded[rows].astype(np.float32)) for rows in blocks]) for layer in layers]


def score_pairs(heads: Heads, pairs: Pairs) -> Array:
    """The mentions must have the column `encoded`."""
    rows, places = np.unique(np.concatenate([pairs["left"], pairs["right"]]), return_inverse=True)
    left, right = places.reshape(2, -1)
    encoded = pairs.mentions["encoded"][rows].astype(np.float32)
    with one_numpy_thread():
        return heads.pairs(encoded, left, right, feature_codes(pairs, PAIR_FEATURES))


def _in_blocks(layer: Callable[..., Array], vectors: Array, tokens: Array, codes: Array, result: Array) -> Array:
    for start in range(0, len(codes), ROWS_AT_ONCE):
        rows = slice(start, start + ROWS_AT_ONCE)
        result[rows] = layer(*vectors[tokens[:, rows]].astype(np.float32), codes=codes[rows])
    return result
