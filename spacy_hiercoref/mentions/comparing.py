"""Mention columns that exist for pair features to compare."""

import numpy as np

from ..columns import quick
from ..columns.arrays import Array, first_true, mix
from ..columns.table import WORDS
from ..lang.keys import plain
from ..tokens.labels import NOMINAL, PRONOUN
from ..tokens.table import Tokens
from .table import SUBTYPE, Mentions
from .types import FINE_TYPES

LETTERS_COMPARED = 16
LONGEST_CLIMB = 4


@Mentions.column
def core_length(mentions: Mentions) -> Array:
    return mentions["core_end"] - mentions["core_start"]


@Mentions.column
def possessor_key(mentions: Mentions) -> Array:
    pronoun = mentions["head.possessor.pronoun"].astype(np.uint64)
    return np.where(pronoun > 0, pronoun, mentions["head.possessor.word"])


@Mentions.feature(WORDS)
def type_or_spelling(mentions: Mentions) -> Array:
    """One side of Table 1's type-pair: a name's type, NOUN for a noun, and a pronoun's spelling."""
    typed = np.where(mentions["gramtype"] == NOMINAL, 0, mentions["entity_type"] + 1).astype(np.uint64)
    return np.where(mentions["gramtype"] == PRONOUN, mentions["head.word"], typed)


@Mentions.column
def head_vector(mentions: Mentions) -> Array:
    return mentions["true_head.vector"] * (mentions["gramtype"] != PRONOUN)


@Mentions.column
def topic_vector(mentions: Mentions) -> Array:
    """The head or, for a third-person pronoun, the word that says most about its referent."""
    complement = mentions["head.equated.vector"]
    said = np.where(complement > 0, complement, mentions["head.predicate.vector"])
    return np.where(mentions["gramtype"] == PRONOUN, said * (mentions["slot"] > 0), mentions["head_vector"])


@Mentions.column
def letters(mentions: Mentions) -> Array:
    """[mention, LETTERS_COMPARED], padded with 0."""
    bounds = zip(mentions["core_start"].tolist(), mentions["core_end"].tolist(), strict=True)
    texts = [plain(mentions.tokens.text(start, min(end, start + LETTERS_COMPARED))) for start, end in bounds]
    return np.array(texts, dtype=f"U{LETTERS_COMPARED}").view(np.int32).reshape(-1, LETTERS_COMPARED)


@Mentions.column
def governing_words(mentions: Mentions) -> Array:
    return mentions["head.predicate.word_bits"] | mentions["head.clause.word_bits"]


@Mentions.link(Tokens)
def modifier(mentions: Mentions) -> Array:
    adjective = mentions["head.adjective"]
    return np.where(adjective != mentions.tokens.blank, adjective, mentions["head.noun_modifier"])


@Mentions.feature()
def is_new_description(mentions: Mentions) -> Array:
    is_new = (mentions["head_repeats"][:, 0] < 0) & (mentions["postmodification"] == 0)
    return is_new & (mentions["subtype"] == SUBTYPE["definite"])


@Mentions.column
def ancestors(mentions: Mentions) -> Array:
    """[mention, LONGEST_CLIMB + 1], from the head up."""
    chain = [mentions["head"]]
    for _ in range(LONGEST_CLIMB):
        chain.append(mentions.tokens["governor"][chain[-1]])
    return quick.column_stack(chain)


@Mentions.column
def climbs(mentions: Mentions) -> Array:
    """A key for the dependency labels on the way to each ancestor."""
    keys = [np.ones(len(mentions), dtype=np.uint64)]
    for step in range(LONGEST_CLIMB):
        keys.append(mix(keys[-1], mentions.tokens["dep"][mentions["ancestors"][:, step]]))
    return quick.column_stack(keys)


@Mentions.feature(("other", "S", "VP", "PP", "NP"))
def governing_category(mentions: Mentions) -> Array:
    """The phrase that would cover the mention in a constituency tree."""
    above = ("verb", "adposition infinitive_marker", "noun")
    return first_true(mentions["is_subject"], *(mentions.has_class(names, "head.anchor.governor") for names in above))


@Mentions.column
def types_so_far(mentions: Mentions) -> Array:
    is_type = mentions["fine_type"][:, None] == np.arange(len(FINE_TYPES))
    return np.cumsum(is_type & (mentions["gramtype"] != PRONOUN)[:, None], axis=0)


@Mentions.column
def speaker_token(mentions: Mentions) -> Array:
    return np.where(mentions["head.is_quoted"], mentions["head.quoted_speaker"], mentions["head.turn_label"])
