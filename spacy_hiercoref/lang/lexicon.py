"""A language's open classes of words, as tables. `scripts/build_lexicon.py` writes those of English."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..columns.arrays import Array, find
from .wordnet import CONCEPTS, GLOSS_WORDS, SEMANTIC_CLASSES, SENSES_PER_WORD, Synsets

WORD_CLUSTERS = 400
COARSE_WORD_CLUSTERS = 64
# What a noun may be where there is no wordnet, as WordNet's class and the nearest of its concepts.
NOUN_KINDS = {
    "unknown": ("none", "none"),
    "person": ("person", "person#1"),
    "organization": ("group", "organization#1"),
    "gpe": ("location", "country#2"),
    "location": ("location", "location#1"),
    "facility": ("artifact", "building#1"),
    "animal": ("animal", "none"),
    "object": ("artifact", "none"),
    "body": ("body", "none"),
    "substance": ("substance", "none"),
    "event": ("event", "none"),
    "time": ("time", "none"),
    "abstract": ("cognition", "none"),
}
NAME_GENDERS = ("not a first name", "male", "mostly male", "either", "mostly female", "female")
NAME_FREQUENCIES = ("not a first name", "rare", "known", "common")


class Entries(NamedTuple):
    """One row for each word or phrase, sorted by key. Row 0 is the unknown word."""

    key: Array
    lemma: Array  # the row of a plural noun's singular, or a verb form's base; else 0
    senses: Array  # [word, SENSES_PER_WORD]: its likeliest noun synsets
    sense_shares: Array  # [word, SENSES_PER_WORD]: their frequencies, out of 255
    proper_sense: Array  # its first synset when it is written with a capital
    verb_class: Array
    name_gender: Array
    name_frequency: Array
    is_family_name: Array
    vector: Array  # a row of `Lexicon.vectors`
    cluster: Array
    coarse_cluster: Array


class Lexicon(NamedTuple):
    words: Entries
    synsets: Synsets
    vectors: Array  # int8, of length 127; row 0 is zero

    def rows(self, keys: Array) -> Array:
        return np.maximum(find(self.words.key, keys), 0)


def read_lexicon(file: Path) -> Lexicon:
    with np.load(file, allow_pickle=False) as stored:
        words = Entries(*(stored[f"words.{field}"] for field in Entries._fields))
        synsets = Synsets(*(stored[f"synsets.{field}"] for field in Synsets._fields))
        return Lexicon(words, synsets, stored["vectors"])


def read_lexicon_of_vectors(code: str) -> Lexicon:
    """One that `scripts/build_languages.py` wrote."""
    with np.load(Path(__file__).parents[1] / "data" / "languages" / f"{code}.npz", allow_pickle=False) as stored:
        return lexicon_of_vectors(stored["keys"], stored["words"], stored["senses"], stored["vectors"])


def lexicon_of_vectors(keys: Array, words: Array, senses: Array, vectors: Array) -> Lexicon:
    """The words that share a vector are one synset, and a cluster of vectors stands in for a hypernym.

    `words` has rows for each word's vector, whether it is mostly a name, and its gender and frequency
    as a first name. `senses` has rows for each vector's place in NOUN_KINDS, its cluster and its coarse one.
    """
    (vector, is_name, name_gender, name_frequency), (kind, cluster, coarse) = words, senses
    none = np.zeros(len(keys), dtype=np.uint8)
    only_sense = (vector * (is_name == 0))[:, None] * (np.arange(SENSES_PER_WORD) == 0)
    entries = Entries(
        *(keys, none, only_sense, only_sense > 0, vector * is_name, none, name_gender, name_frequency, none),
        *(vector, cluster[vector], coarse[vector]),
    )
    classes, concepts = np.array([[SEMANTIC_CLASSES.index(a), CONCEPTS.index(b)] for a, b in NOUN_KINDS.values()]).T
    none, gloss = np.zeros(len(kind), dtype=np.uint8), np.zeros((len(kind), GLOSS_WORDS), dtype=np.uint16)
    return Lexicon(entries, Synsets(cluster, none, none, classes[kind], concepts[kind], none, coarse, gloss), vectors)
