"""What WordNet and the word vectors together say of a mention, for words that no corpus has taught."""

from functools import cache
from typing import NamedTuple

import numpy as np

from ..columns import quick
from ..columns.arrays import Array, first_true
from ..columns.table import WORDS
from ..lang.keys import is_among
from ..lang.language import Language
from ..lang.wordnet import SEMANTIC_CLASSES
from ..tokens.labels import NAME, PRONOUN
from .table import SUBTYPE, Mentions

ENDING = 2  # letters
FIT_WORTH = 12.0  # of a cosine, beside the log of a sense's frequency


class Meanings(NamedTuple):
    """For each entry of the lexicon."""

    sense: Array
    nearest_class: Array


@cache
def _meanings(language: Language) -> Meanings:
    """WordNet's first "lynx" is a browser and its first "quarry" a victim, but their vectors lie near other classes."""
    words, synsets, vectors = language.lexicon
    rows = quick.flatnonzero((words.senses[:, 0] > 0) & (words.vector > 0))
    senses, own = words.senses[rows], vectors[words.vector[rows]].astype(np.float32) / 127
    classes = synsets.semantic_class[senses]
    is_plain = (senses[:, 1] == 0) & (words.name_frequency[rows] == 0)
    centres = (classes[is_plain, 0] == np.arange(len(SEMANTIC_CLASSES))[:, None]) @ own[is_plain]
    fits = own @ (centres / np.maximum(np.linalg.norm(centres, axis=1, keepdims=True), 1)).T
    scores = FIT_WORTH * np.take_along_axis(fits, classes, 1) + np.log(words.sense_shares[rows] + 1e-9)
    found = Meanings(words.senses[:, 0].astype(np.int32), np.zeros(len(words.key), dtype=np.int8))
    found.sense[rows], found.nearest_class[rows] = senses[np.arange(len(rows)), scores.argmax(1)], fits.argmax(1)
    return found


@Mentions.column
def usual_sense(mentions: Mentions) -> Array:
    """Of the head as a common noun, even in a name: "Greaves Dairies" are dairies."""
    return _meanings(mentions.tokens.language).sense[mentions["true_head.entry"]] * (mentions["gramtype"] != PRONOUN)


@Mentions.feature(SEMANTIC_CLASSES)
def usual_class(mentions: Mentions) -> Array:
    return mentions.tokens.language.lexicon.synsets.semantic_class[mentions["usual_sense"]].astype(np.intp)


@Mentions.feature(SEMANTIC_CLASSES)
def nearest_class(mentions: Mentions) -> Array:
    """The class of nouns whose vectors are most like the head's."""
    return _meanings(mentions.tokens.language).nearest_class[mentions["true_head.entry"]].astype(np.intp)


@Mentions.histogram(1, 5, 25, 150, 1000)
def generality(mentions: Mentions) -> Array:
    """How many hyponyms the head has. "The vehicle" more often refers back than "the tram" does."""
    sense = mentions["usual_sense"]
    return (mentions.tokens.language.lexicon.synsets.last_hyponym[sense] - sense) * (sense > 0)


@Mentions.feature(("no name", "a given name", "a surname", "a word", "a rare given name", "unknown", "other"))
def last_name_word(mentions: Mentions) -> Array:
    frequency, is_name = mentions["head.name_frequency"], mentions["gramtype"] == NAME
    kinds = frequency > 1, mentions["head.is_family_name"] > 0, mentions["usual_sense"] > 0, frequency > 0
    return is_name * first_true(*kinds, mentions["head.entry"] == 0, is_name)


@Mentions.feature(WORDS)
def name_ending(mentions: Mentions) -> Array:
    """The last letters of a name that is no word, and whether it has a capital inside, as products' names do."""
    endings = np.zeros(len(mentions), dtype=np.uint64)
    rows = quick.flatnonzero((mentions["gramtype"] == NAME) & (mentions["usual_sense"] == 0))
    if not len(rows):
        return endings
    words = map(mentions.tokens.spellings.__getitem__, mentions["head.spelling"][rows].tolist())
    endings[rows] = [
        int.from_bytes(word[-ENDING:].encode(errors="replace"), "big") if word.istitle() else 1 for word in words
    ]
    return endings


@Mentions.column
def is_definite_description(mentions: Mentions) -> Array:
    subtype = mentions["subtype"]
    return (subtype == SUBTYPE["definite"]) | (subtype == SUBTYPE["demonstrative"])


@Mentions.column
def setting_vectors(mentions: Mentions) -> Array:
    """[mention, word]: rows of the lexicon's vectors, for the words that say what the mention does or is."""
    tokens, predicate, head = mentions.tokens, mentions["head.predicate"], mentions["head"]
    thing = mentions["head.predicate.direct_object"]
    words = [predicate, np.where(thing == head, mentions["head.predicate.subject"], thing), mentions["description"]]
    words.append(tokens["complement"][predicate])
    return (tokens["vector"] * (tokens["pronoun"] == 0))[quick.column_stack(words)]


@Mentions.feature()
def is_amount(mentions: Mentions) -> Array:
    """ "The number of pupils" is no pupil, unlike "a number of pupils"."""
    if not np.count_nonzero(is_part := mentions["true_head"] != mentions["head"]):
        return is_part
    is_part &= mentions["subtype"] == SUBTYPE["definite"]
    return is_part & is_among(mentions["head.word"], mentions.tokens.language.words.counting_nouns)
