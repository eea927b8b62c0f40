"""Word senses, from WordNet's sense frequencies and the overlap of each gloss with the sentence (Lesk)."""

import numpy as np

from ..columns import quick
from ..columns.arrays import Array, find
from ..columns.table import WORDS
from ..lang.wordnet import CONCEPT_TYPES, CONCEPTS, SEMANTIC_CLASSES
from .labels import ENTITY_TYPES
from .table import Tokens

GLOSS_WORD_WORTH = 3.0  # each word that a gloss shares with the sentence multiplies the sense's odds by this
_TYPE_OF_CONCEPT = np.array([ENTITY_TYPES.index(label) for label in CONCEPT_TYPES])


@Tokens.column
def common_sense(tokens: Tokens) -> Array:
    lexicon = tokens.language.lexicon
    senses = lexicon.words.senses[tokens["entry"]]
    chosen = senses[:, 0] * (tokens["pronoun"] == 0) * ~tokens.has_class("determiner adposition numeral")
    ambiguous = quick.flatnonzero((senses[:, 1] > 0) & tokens.has_class("noun"))
    short_keys = (tokens["lemma"] & np.uint64(0xFFFF)).astype(np.intp)
    present = np.sort((tokens["sentence"] << 16) + short_keys)
    glosses = lexicon.synsets.gloss[senses[ambiguous]]  # [noun, sense, gloss word]
    wanted = (tokens["sentence"][ambiguous, None, None] << 16) + glosses
    shared = (find(present, wanted.ravel()).reshape(wanted.shape) >= 0) & (glosses != short_keys[ambiguous, None, None])
    odds = lexicon.words.sense_shares[tokens["entry"][ambiguous]] * GLOSS_WORD_WORTH ** shared.sum(axis=2)
    chosen[ambiguous] = senses[ambiguous, odds.argmax(axis=1)]
    return chosen.astype(np.intp)


@Tokens.column
def name_key(tokens: Tokens) -> Array:
    """The run of proper nouns that ends at this token."""
    return tokens.phrases.between(tokens["name_start"], tokens.rows + 1)


@Tokens.column
def proper_sense(tokens: Tokens) -> Array:
    lexicon = tokens.language.lexicon
    senses = np.zeros(len(tokens), dtype=np.intp)
    names = quick.flatnonzero(tokens["is_proper"])
    senses[names] = lexicon.words.proper_sense[lexicon.rows(tokens["name_key"][names])]
    return senses


@Tokens.feature(WORDS)
def sense(tokens: Tokens) -> Array:
    return np.where(tokens["proper_sense"] > 0, tokens["proper_sense"], tokens["common_sense"])


@Tokens.feature(SEMANTIC_CLASSES)
def semantic_class(tokens: Tokens) -> Array:
    classes = tokens.language.lexicon.synsets.semantic_class[tokens["sense"]].astype(np.intp)
    # "person" and its like are among WordNet's top concepts, not in the class that they head.
    return np.where(tokens["concept"] == CONCEPTS.index("person#1"), SEMANTIC_CLASSES.index("person"), classes)


@Tokens.feature(WORDS)
def category(tokens: Tokens) -> Array:
    return tokens.language.lexicon.synsets.category[tokens["sense"]]


@Tokens.feature(CONCEPTS)
def concept(tokens: Tokens) -> Array:
    """WN-eq-concept-hyp: the equivalent concept that the sense is, or is a hyponym of."""
    return tokens.language.lexicon.synsets.concept[tokens["sense"]].astype(np.intp)


@Tokens.feature(CONCEPTS)
def concept_synonym(tokens: Tokens) -> Array:
    """WN-eq-concept-syn: the equivalent concept whose own synset holds the word."""
    return tokens["concept"] * tokens.language.lexicon.synsets.is_concept[tokens["sense"]]


@Tokens.feature(ENTITY_TYPES)
def is_a(tokens: Tokens) -> Array:
    return _TYPE_OF_CONCEPT[tokens["concept"]]
