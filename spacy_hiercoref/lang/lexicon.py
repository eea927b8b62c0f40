"""A language's open classes of words, as tables. `scripts/build_lexicon.py` writes those of English."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..columns.arrays import Array, find
from .wordnet import Synsets

WORD_CLUSTERS = 400
COARSE_WORD_CLUSTERS = 64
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
