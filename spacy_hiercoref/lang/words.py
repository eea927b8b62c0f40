"""A language's closed classes of words. Weights count on the order of these names."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..columns.arrays import Array, find
from .keys import word_key
from .pronouns import Pronoun

KINDS = (
    *("other", "definite article", "demonstrative", "indefinite article", "quantifier", "negative"),
    *("indefinite pronoun", "relative word", "male title", "female title", "title", "male noun", "female noun"),
    *("name suffix", "company suffix", "partitive", "speech verb", "copula", "raising verb", "weather or hour"),
    *("genitive adposition", "naming", "contrast", "double quote", "single quote", "colon"),
)
KIND = {name: number for number, name in enumerate(KINDS)}
MARK_KINDS = {"double quote": "\" `` '' « » „", "single quote": "'", "colon": ":"}
# What a word says about the mention beside it, or about which of two a pronoun means. Their weights are learned.
CUES = (
    *("a firm does", "is done to a firm", "a firm has", "a person does", "is done to a person", "a person has"),
    *("an animal does", "names a firm", "is caused by its object", "is caused by its subject", "asks who"),
    "a thing is or does",
)
CUE = {name: 1 << place for place, name in enumerate(CUES)}
TITLES = ("no title", "Mr", "a man's title", "Mrs", "Miss", "Ms", "a woman's title", "a rank")
MALE_TITLES, FEMALE_TITLES = (1, 2), (3, 4, 5, 6)


class Title(NamedTuple):
    number: int  # a place in TITLES
    only_opens: bool = False  # it is also a surname or a part of other names, so it is a title only at the start


@dataclass(frozen=True, eq=False)
class Words:
    """All are in the form that `keys.plain` gives. A list is one string, with spaces between its words."""

    pronouns: Mapping[str, Pronoun]
    kinds: Mapping[str, str]  # a list for any of KINDS; a word's kind is the first here that holds it or its lemma
    cues: Mapping[str, str] = field(default_factory=dict)  # a list of lemmas for any of CUES
    titles: Mapping[str, Title] = field(default_factory=dict)  # without full stops
    endearments: frozenset[str] = frozenset()  # which taggers take for the first word of a name
    leading_on: frozenset[str] = frozenset()  # a line that ends in one of these goes on, and is no heading
    ambiguous_pronouns: frozenset[str] = frozenset()  # also nouns, names or letters, so they need a pronoun's tag
    contracted_we: str = ""  # mostly something else, and "we" only with a personal pronoun's tag
    singular_partitives: str = ""  # singular whatever they are a part of, as "one of the cars"
    counting_nouns: str = ""  # singular unless indefinite, as "the number of cars" against "a number of cars"
    former: str = ""  # picks the first of two things
    latter: str = ""
    because: str = ""  # opens a clause that gives a cause
    impersonal: str = ""  # a "he" that may stand for nothing, as "it" may
    things_are_he_or_she: bool = False  # by their grammatical gender
    has_labels_of_plays: bool = False  # whether a name in capitals at the start of a line may label a turn
    # For training with the genders swapped: each word's opposite, and its opposite where it is a possessive pronoun.
    opposites: Mapping[str, str] = field(default_factory=dict)
    opposite_possessives: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def kind_of_word(self) -> dict[str, int]:
        return {word: KIND[name] for name, words in reversed(list(self.kinds.items())) for word in words.split()}

    @cached_property
    def kind_of_key(self) -> "Lookup":
        return Lookup(self.kind_of_word)

    @cached_property
    def cues_of_key(self) -> "Lookup":
        """The sum of the CUE of every list that holds the word."""
        bits: dict[str, int] = {}
        for name, words in self.cues.items():
            for word in words.split():
                bits[word] = bits.get(word, 0) | CUE[name]
        return Lookup(bits)


class Lookup:
    """From an array of words' keys to their numbers, or to 0."""

    def __init__(self, numbers: Mapping[str, int]) -> None:
        by_key = {word_key(word): number for word, number in numbers.items()}
        self._keys = np.array(sorted(by_key), dtype=np.uint64)
        self._numbers = np.array([*(by_key[key] for key in sorted(by_key)), 0])

    def __call__(self, keys: Array) -> Array:
        return self._numbers[find(self._keys, keys)]
