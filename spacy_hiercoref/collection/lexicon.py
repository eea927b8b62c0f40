"""What a language's lexicon knows about the words of a name."""

from functools import lru_cache

import numpy as np

from ..lang.keys import phrase_key
from ..lang.language import Language
from ..lang.wordnet import SEMANTIC_CLASSES
from ..names.parts import NameParts

WORD_CLASSES = LABEL, GIVEN_NAME, KNOWN_NAME, COMMON, RARE = (
    *("a number or a letter", "a given name", "a known name"),
    *("a common word", "a rare word"),
)
_PERSON, _PLACE = SEMANTIC_CLASSES.index("person"), SEMANTIC_CLASSES.index("location")


@lru_cache(maxsize=2**16)
def entry(language: Language, *words: str) -> int:
    """The row of a word or a phrase, or 0."""
    keys, key = language.lexicon.words.key, np.uint64(phrase_key(words))
    row = int(keys.searchsorted(key))
    return row if row < len(keys) and keys[row] == key else 0


@lru_cache(maxsize=2**16)
def word_class(language: Language, word: str) -> str:
    words, row = language.lexicon.words, entry(language, word)
    if not word.isalpha() or len(word) == 1:
        return LABEL
    if words.name_frequency[row] > 1:
        return GIVEN_NAME
    base = words.lemma[row] or row
    return (
        COMMON if words.senses[base, 0] or words.verb_class[base] else KNOWN_NAME if words.proper_sense[row] else RARE
    )


@lru_cache(maxsize=2**15)
def known_as(language: Language, name: NameParts) -> int:
    """The entry of WordNet that has this name, or 0. People don't count: few who are called Hale are the famous one."""
    words = (*name.words, language.names.of, *name.qualifier) if name.qualifier else name.words
    sense = int(language.lexicon.words.proper_sense[entry(language, *words)])
    synsets = language.lexicon.synsets
    is_entry = synsets.last_hyponym[sense] > 0  # in a lexicon made of vectors, like names share a sense
    return sense if is_entry and not name.title and synsets.semantic_class[sense] != _PERSON else 0


def is_known_place(language: Language, name: NameParts) -> bool:
    return language.lexicon.synsets.semantic_class[known_as(language, name)] == _PLACE


@lru_cache(maxsize=2**15)
def is_place_word(language: Language, word: str) -> bool:
    """It names a place, or a kind of place as the last word of "United States" does."""
    words, row = language.lexicon.words, entry(language, word)
    senses = [words.proper_sense[row], *words.senses[words.lemma[row] or row, :2]]
    return bool(_PLACE in language.lexicon.synsets.semantic_class[senses])


def is_like_a_persons(language: Language, name: NameParts) -> bool:
    """A given name, and then words that are no common ones."""
    first, *rest = (word_class(language, word) for word in name.words)
    is_plain = not (name.qualifier or name.legal_suffix or known_as(language, name))
    return first == GIVEN_NAME and 0 < len(rest) < 3 and rest[-1] not in (COMMON, LABEL) and is_plain
