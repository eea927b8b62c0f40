"""Whether a new description suits an earlier mention: "a lynx" and "the creature", "Ida and Bo" and "the twins"."""

import numpy as np

from ...columns import quick
from ...columns.arrays import Array, first_true
from ...tokens.labels import PLURAL, PRONOUN
from ..table import Pairs

FURTHEST_DESCRIBED = 3  # sentences
DESCRIBED = ("no", "a name", "a pair of names", "another pair", "an indefinite", "another noun")


@Pairs.column
def describing_rows(pairs: Pairs) -> Array:
    """Those where the right is a definite description with a new head, and the left a near phrase of its number."""
    mentions = pairs.mentions
    is_new = mentions["is_definite_description"] & (mentions["head_repeats"][:, 0] < 0)
    if not len(rows := quick.flatnonzero(is_new[pairs["right"]])):
        return rows
    left, right = pairs["left"][rows], pairs["right"][rows]
    sentence, is_plural = mentions["head.sentence"], mentions["number"] == PLURAL
    is_near = (sentence[right] - sentence[left] <= FURTHEST_DESCRIBED) & (mentions["gramtype"][left] != PRONOUN)
    return rows[is_near & (is_plural[left] == is_plural[right])]


@Pairs.feature(DESCRIBED)
def described(pairs: Pairs) -> Array:
    mentions, rows, found = pairs.mentions, pairs["describing_rows"], np.zeros(len(pairs), dtype=np.intp)
    if len(rows):
        is_pair = mentions["is_coordination"]
        is_indefinite = mentions.tokens.has_kind("indefinite article")[mentions["start"]]
        kinds = first_true(mentions["has_name"], is_pair & mentions["head.is_proper"], is_pair, is_indefinite, ~is_pair)
        found[rows] = kinds[pairs["left"][rows]]
    return found


@Pairs.feature(("no", "the same sense", "a kind of right", "a kind of right's kind", "the same class", "another class"))
def kinship(pairs: Pairs) -> Array:
    """Of the left's usual sense to that of a new description."""
    rows, found = pairs["describing_rows"], np.zeros(len(pairs), dtype=np.intp)
    if len(rows):
        synsets, senses = pairs.mentions.tokens.language.lexicon.synsets, pairs.mentions["usual_sense"]
        left, right = senses[pairs["left"][rows]], senses[pairs["right"][rows]]
        same_class = synsets.semantic_class[left] == synsets.semantic_class[right]
        kinds = left == right, synsets.is_hypernym(right, left), synsets.is_hypernym(synsets.parent[right], left)
        found[rows] = first_true(*kinds, same_class, ~same_class) * (np.minimum(left, right) > 0)
    return found


def _likeness(pairs: Pairs, column: str) -> Array:
    """The highest cosine of a new description's head with any of the left's vectors, in hundredths from 1."""
    mentions, rows, found = pairs.mentions, pairs["describing_rows"], np.zeros(len(pairs), dtype=np.intp)
    if len(rows):
        vectors, heads = mentions.tokens.language.lexicon.vectors, mentions["true_head.vector"][pairs["right"][rows]]
        others = vectors.take(mentions[column][pairs["left"][rows]].reshape(len(rows), -1), 0)
        products = others.astype(np.float32) @ vectors.take(heads, 0).astype(np.float32)[..., None]
        found[rows] = (np.maximum(products.max(axis=(1, 2)), 0) * (100 / 127**2) + 1) * (heads > 0)
    return found


@Pairs.histogram(1, 15, 30, 45, 60, 75)
def head_likeness(pairs: Pairs) -> Array:
    return _likeness(pairs, "true_head.vector")


@Pairs.histogram(1, 20, 35, 50, 65, 80)
def setting_likeness(pairs: Pairs) -> Array:
    """Whoever scored the goal is likely to be "the striker"."""
    return _likeness(pairs, "setting_vectors")


@Pairs.feature(("not two pairs", "no member in common", "one member in common", "both members in common"))
def members_match(pairs: Pairs) -> Array:
    """Of two coordinations. A member is known by its head, or by the first word of its name."""
    mentions, found = pairs.mentions, np.zeros(len(pairs), dtype=np.intp)
    if np.count_nonzero(mentions["is_coordination"]) < 2:
        return found
    rows, word = quick.flatnonzero(pairs.both("is_coordination")), mentions.tokens["word"]
    heads = quick.column_stack([mentions["head"], mentions["head.conjunct"]])
    left, right = (
        word[np.stack([members, np.minimum(mentions.tokens["name_start"][members], members)], axis=2)]
        for members in (heads[pairs["left"][rows]], heads[pairs["right"][rows]])
    )
    shared = (left[:, :, None] == right[:, None]).any(axis=3)  # [pair, left's member, right's member]
    found[rows] = 1 + np.minimum(shared.any(axis=1).sum(axis=1), shared.any(axis=2).sum(axis=1))
    return found
