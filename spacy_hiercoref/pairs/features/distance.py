"""How far apart two mentions are."""

import numpy as np

from ...columns.arrays import Array
from ..table import Pairs


@Pairs.histogram(1, 2, 3, 4, 6, 9, 14, 25)
def sentence_distance(pairs: Pairs) -> Array:
    return pairs.gap("head.sentence")


@Pairs.histogram(2, 3, 4, 5, 6, 8, 11, 15, 21, 30, 60, 120)
def mention_distance(pairs: Pairs) -> Array:
    return pairs["right"] - pairs["left"]


@Pairs.histogram(2, 3, 4, 6, 9, 13, 19, 28, 42, 64, 128, 256)
def word_distance(pairs: Pairs) -> Array:
    return pairs.gap("head")


@Pairs.histogram(1, 2, 3, 4, 5)
def paragraph_distance(pairs: Pairs) -> Array:
    return pairs.gap("head.paragraph")


def _count_between(pairs: Pairs, counts: str, kind: str) -> Array:
    mentions = pairs.mentions
    return mentions.at(counts, pairs["right"] - 1, pairs[kind]) - mentions.at(counts, pairs["left"], pairs[kind])


@Pairs.feature()
def is_suitable(pairs: Pairs) -> Array:
    """Whether the pronoun that suits the right mention suits the left one too."""
    return pairs.mentions.at("suits", pairs["left"], pairs["right.slot"])


@Pairs.histogram(1, 2, 3, 4, 6, 9)
def suitable_between(pairs: Pairs) -> Array:
    return _count_between(pairs, "suitable_so_far", "right.slot")


@Pairs.histogram(1, 2, 3)
def suitable_subjects_between(pairs: Pairs) -> Array:
    return _count_between(pairs, "suitable_subjects_so_far", "right.slot")


@Pairs.feature(("other head", "nearest", "second", "third", "further"))
def same_head_rank(pairs: Pairs) -> Array:
    return np.minimum(pairs.gap("head_rank"), 4) * pairs["head_match"]


@Pairs.histogram(1, 2, 3, 5, 9)
def same_type_between(pairs: Pairs) -> Array:
    return _count_between(pairs, "types_so_far", "right.fine_type")


@Pairs.feature(("same paragraph", "next paragraph", "odd distance", "even distance"))
def paragraph_parity(pairs: Pairs) -> Array:
    """Two speakers take turns."""
    gap = pairs.gap("head.paragraph")
    return np.where(gap < 2, gap, 3 - (gap & 1))
