"""The words of a text as evidence: its terms, what they mean, and numbers as features."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

import numpy as np
from spacy.util import get_lang_class

from ..columns.arrays import Array
from ..lang.keys import plain, word_key
from ..lang.language import language_for

WORD = re.compile(r"\w+")
_SHORTEST_STEM = 3  # letters


@cache
def stop_words(code: str) -> set[str]:
    return get_lang_class(code).Defaults.stop_words


@lru_cache(maxsize=2**15)
def stem(word: str) -> str:
    """The same for most singulars and their plurals."""
    folded = plain(word)
    return folded.removesuffix("s") if len(folded) > _SHORTEST_STEM else folded


def terms_of(text: str, code: str) -> list[str]:
    return [term for _, term in placed_terms(text, code)]


def placed_terms(text: str, code: str) -> Iterator[tuple[int, str]]:
    """The offsets and stems of the content words. A small word counts inside a name, as in "Rise One"."""
    small, articles, before = stop_words(code), language_for(code).grammar.determiners, ""
    for match in WORD.finditer(text):
        word, lower = match[0], match[0].lower()
        is_in_name = word[0].isupper() and before[:1].isupper() and before.lower() not in small
        if (len(word) > 1 and lower not in small) or word.isdigit() or (is_in_name and lower not in articles):
            yield match.start(), stem(word)
        before = word


@lru_cache(maxsize=2**15)
def row_of(word: str, code: str) -> int:
    """In the language's lexicon: that of the word's lemma, or 0."""
    lexicon = language_for(code).lexicon
    row = int(lexicon.rows(np.array([word_key(word)], dtype=np.uint64))[0])
    return int(lexicon.words.lemma[row]) or row if not lexicon.words.senses[row, 0] else row


def meaning_of(words: Iterable[str], code: str) -> Array:
    """The direction of the sum of their vectors, or zeros."""
    lexicon = language_for(code).lexicon
    total = lexicon.vectors[lexicon.words.vector[[row_of(word, code) for word in words]]].sum(axis=0, dtype=np.float32)
    return total / (float(total @ total) ** 0.5 or 1.0)


def cut(text: str, size: int) -> str:
    """A longer message loses its middle, as a question or a recommendation often comes last."""
    if len(text) <= size:
        return text
    half = size // 2 - 1
    return f"{text[:half].rpartition(' ')[0]}\n\n{text[-half:].partition(' ')[2]}"


class Steps:
    """A number as features: one for each of the thresholds that it reaches."""

    def __init__(self, name: str, *thresholds: float) -> None:
        self._thresholds = thresholds
        names = [f"{name}>={threshold}" for threshold in thresholds]
        self._reached = [tuple(names[:count]) for count in range(len(names) + 1)]

    def __call__(self, value: float) -> tuple[str, ...]:
        return self._reached[bisect_right(self._thresholds, value)]
