"""What the words of two mentions have in common."""

import numpy as np

from ...columns import quick
from ...columns.arrays import Array, first_true
from ...mentions.comparing import LETTERS_COMPARED
from ...mentions.table import phrase
from ...tokens.labels import PRONOUN
from ..table import Pairs

SET_RELATIONS: tuple[str, ...] = ("disjoint", "neither has any", "only left has any", "only right has any", "equal")
SET_RELATIONS += ("right within left", "left within right", "overlap")
NAME_RELATIONS: tuple[str, ...] = (
    "not two names",
    "equal",
    "acronym",
    "right is left's last word",
    "left is right's last word",
)
NAME_RELATIONS += ("right is left's first word", "left is right's first word", "same first and last word")
NAME_RELATIONS += ("same last word only", "same first word only", "one within the other", "unrelated")


def _set_relation(pairs: Pairs, column: str) -> Array:
    sets = pairs.mentions[column]
    left, right = sets[pairs["left"]], sets[pairs["right"]]
    shared = left & right
    overlap = (shared & (shared - np.uint64(1))) != 0  # a word sets two bits
    no_left, no_right, within_left, within_right = left == 0, right == 0, shared == right, shared == left
    return first_true(
        no_left & no_right, no_right, no_left, within_left & within_right, within_left, within_right, overlap
    )


@Pairs.feature()
def head_match(pairs: Pairs) -> Array:
    return pairs.equal("head_key")


@Pairs.feature()
def exact_match(pairs: Pairs) -> Array:
    return pairs.equal("string")


@Pairs.feature(("none", "whole", "up to the head", "head word", "head lemma"))
def string_match(pairs: Pairs) -> Array:
    head = pairs["head_match"]
    return first_true(pairs["exact_match"], pairs.equal("up_to_head") & head, pairs.equal("head.word") & head, head)


@Pairs.feature()
def left_substring(pairs: Pairs) -> Array:
    """One mention is the start of the other."""
    size = np.minimum(pairs["left.core_length"], pairs["right.core_length"])
    left, right = pairs["left.core_start"], pairs["right.core_start"]
    return phrase(pairs.mentions, left, left + size) == phrase(pairs.mentions, right, right + size)


@Pairs.feature()
def right_substring(pairs: Pairs) -> Array:
    """One mention is the end of the other."""
    size = np.minimum(pairs["left.core_length"], pairs["right.core_length"])
    left, right = pairs["left.core_end"], pairs["right.core_end"]
    return phrase(pairs.mentions, left - size, left) == phrase(pairs.mentions, right - size, right)


@Pairs.feature(SET_RELATIONS)
def word_overlap(pairs: Pairs) -> Array:
    return _set_relation(pairs, "words")


@Pairs.feature(SET_RELATIONS)
def premodifier_match(pairs: Pairs) -> Array:
    return _set_relation(pairs, "premodifiers")


@Pairs.feature(SET_RELATIONS)
def postmodifier_match(pairs: Pairs) -> Array:
    return _set_relation(pairs, "postmodifiers")


@Pairs.feature(SET_RELATIONS)
def numeral_match(pairs: Pairs) -> Array:
    return _set_relation(pairs, "numerals")


@Pairs.feature(SET_RELATIONS)
def proper_word_match(pairs: Pairs) -> Array:
    return _set_relation(pairs, "proper_words")


@Pairs.feature(("neither", "each in the other", "right's head in left", "left's head in right"))
def head_within(pairs: Pairs) -> Array:
    left, right = pairs["left.head.word_bits"], pairs["right.head.word_bits"]
    in_left, in_right = (pairs["left.words"] & right) == right, (pairs["right.words"] & left) == left
    return first_true(in_left & in_right, in_left, in_right)


@Pairs.feature(("not both possessed", "same possessor", "two pronouns", "other possessors"))
def possessor_match(pairs: Pairs) -> Array:
    both = pairs.both("possessor_key")
    return first_true(both & pairs.equal("possessor_key"), pairs.both("head.possessor.pronoun"), both)


@Pairs.feature()
def acronym(pairs: Pairs) -> Array:
    if not np.count_nonzero(pairs.mentions["is_acronym"]):
        return np.zeros(len(pairs), dtype=bool)
    one_is_short = pairs["left.is_acronym"] != pairs["right.is_acronym"]
    return pairs.equal("acronym") & (pairs["left.acronym"] > 0) & one_is_short


@Pairs.feature(NAME_RELATIONS)
def name_relation(pairs: Pairs) -> Array:
    relations = np.zeros(len(pairs), dtype=np.intp)
    rows = quick.flatnonzero(pairs.both("has_name"))
    if not len(rows):
        return relations
    names = pairs.take(rows)
    first, last = names.equal("name_first.word"), names.equal("name_last.word")
    right_short, left_short = names["right.name_length"] == 0, names["left.name_length"] == 0
    shared = names["left.proper_words"] & names["right.proper_words"]
    within = (shared == names["left.proper_words"]) | (shared == names["right.proper_words"])
    relations[rows] = first_true(
        *(names.equal("name"), names["acronym"], last & right_short, last & left_short, first & right_short),
        *(first & left_short, first & last, last, first, within, quick.full(len(rows), True)),
    )
    return relations


@Pairs.feature()
def name_alias(pairs: Pairs) -> Array:
    relation = pairs["name_relation"]
    return (relation > 0) & (relation <= NAME_RELATIONS.index("same first and last word"))


@Pairs.feature()
def same_family_name(pairs: Pairs) -> Array:
    listed = (pairs["right.name_last.is_family_name"] > 0) | (pairs["right.name_first.name_gender"] > 0)
    return (pairs["name_relation"] > 0) & pairs.equal("name_last.word") & listed


@Pairs.feature(
    ("none", "synonym", "antonym", "right is a hypernym", "left is a hypernym", "shared hypernym", "same class")
)
def wordnet_relation(pairs: Pairs) -> Array:
    synsets = pairs.mentions.tokens.language.lexicon.synsets
    left, right = pairs["left.head.sense"], pairs["right.head.sense"]
    return pairs.both("head.sense") * first_true(
        left == right,
        synsets.antonym[left] == right,
        synsets.is_hypernym(right, left),
        synsets.is_hypernym(left, right),
        synsets.parent[left] == synsets.parent[right],
        pairs.equal("head.semantic_class"),
    )


def _cosines(pairs: Pairs, left: Array, right: Array) -> Array:
    """In hundredths, between rows of the lexicon's vectors; 0 where either is missing."""
    vectors, cosines = pairs.mentions.tokens.language.lexicon.vectors, np.zeros(len(left), dtype=np.intp)
    rows = quick.flatnonzero((left > 0) & (right > 0))
    products = np.einsum("ij,ij->i", vectors.take(left[rows], 0), vectors.take(right[rows], 0), dtype=np.int32)
    cosines[rows] = np.maximum(products * 100 // 127**2, 0) + 1
    return cosines


@Pairs.histogram(1, 10, 20, 30, 40, 50, 60, 70, 80, 99)
def similarity(pairs: Pairs) -> Array:
    return _cosines(pairs, pairs["left.head_vector"], pairs["right.topic_vector"])


@Pairs.histogram(1, 2, 3, 5, 8, 12)
def edit_distance(pairs: Pairs) -> Array:
    """Levenshtein's, over the first letters: one row of its table at a time, for all pairs at once."""
    left, right = pairs["left.letters"].T.copy(), pairs["right.letters"].T.copy()
    row = np.repeat(np.arange(LETTERS_COMPARED + 1, dtype=np.int8)[:, None], len(pairs), axis=1)
    for letter in left:
        below = row + np.int8(1)
        below[1:] = np.minimum(below[1:], row[:-1] + (right != letter))
        for column in range(1, LETTERS_COMPARED + 1):
            np.minimum(below[column], below[column - 1] + np.int8(1), out=below[column])
        row = np.where(letter > 0, below, row)
    return row[(right > 0).sum(axis=0), np.arange(len(pairs))].astype(np.intp)


@Pairs.feature(
    ("none", "left is described as right", "left is described as a kind of right", "right is described as left")
)
def description_match(pairs: Pairs) -> Array:
    synsets = pairs.mentions.tokens.language.lexicon.synsets
    kind_of = synsets.is_hypernym(pairs["right.head.sense"], pairs["left.description.sense"])
    as_right, as_left = (
        pairs[f"{a}.description.lemma"] == pairs[f"{b}.head.lemma"] for a, b in (("left", "right"), ("right", "left"))
    )
    return first_true(as_right, kind_of, as_left)


@Pairs.feature(SET_RELATIONS)
def context_overlap(pairs: Pairs) -> Array:
    """Of the words that govern the two mentions."""
    return _set_relation(pairs, "governing_words")


@Pairs.histogram(1, 10, 20, 30, 40, 50, 60, 70, 80, 99)
def predicate_similarity(pairs: Pairs) -> Array:
    asks = pairs["right.gramtype"] == PRONOUN
    return _cosines(
        pairs, pairs["left.head.predicate.vector"], pairs["right.head.predicate.vector"] * (asks & pairs["is_suitable"])
    )


@Pairs.feature(("none", "unlike modifiers", "modifiers of one kind", "modifiers of one narrow kind"))
def modifier_conflict(pairs: Pairs) -> Array:
    """Words that are used alike exclude each other: "the red car" may be "the old car", but not "the blue car"."""
    conflicts = np.zeros(len(pairs), dtype=np.intp)
    rows = quick.flatnonzero(pairs["head_match"] & (pairs["premodifier_match"] == SET_RELATIONS.index("disjoint")))
    if not len(rows):
        return conflicts
    differing = pairs.take(rows)
    likeness = _cosines(pairs, differing["left.modifier.vector"], differing["right.modifier.vector"])
    conflicts[rows] = 1 + np.digitize(likeness, (40, 65))
    return conflicts


@Pairs.feature(("no", "of another type", "of the nearest name of its type", "of a further name"))
def epithet(pairs: Pairs) -> Array:
    """Whether the right mention is a new definite description, such as "the company", that could be the left name's."""
    fits = pairs["right.is_new_description"] & pairs["left.has_name"] & (pairs["number_match"] < 2)
    return fits * first_true(~pairs["type_match"], pairs["same_type_between"] == 0, fits)
