"""64-bit keys for words and phrases, blind to case, accents and the style of quotation marks."""

import unicodedata
from collections.abc import Sequence
from functools import cache

import numpy as np
from spacy.strings import hash_string  # type: ignore[attr-defined]

from ..columns.arrays import Array, find

PHRASE_BASE = 0x100000001B3
PLAIN_MARKS = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "–": "-", "—": "--"})


def plain(word: str) -> str:
    if word.isascii():
        return word.lower()
    decomposed = unicodedata.normalize("NFKD", word.translate(PLAIN_MARKS))
    return "".join(character for character in decomposed if not unicodedata.combining(character)).lower()


def word_key(word: str) -> int:
    return hash_string(plain(word))


def is_among(keys: Array, words: str) -> Array:
    """Whether each key is that of one of the words, which have spaces between them."""
    listed = _sorted_keys(words)
    return keys == listed[0] if len(listed) == 1 else find(listed, keys) >= 0


@cache
def _sorted_keys(words: str) -> Array:
    return np.array(sorted(map(word_key, words.split())), dtype=np.uint64)


def phrase_key(words: Sequence[str]) -> int:
    """The same key as `PhraseKeys` gives; for one word, its `word_key`."""
    return sum(word_key(word) * PHRASE_BASE**place for place, word in enumerate(words)) % 2**64


class PhraseKeys:
    """A rolling hash: the key of any run of a sequence in constant time."""

    def __init__(self, keys: Array) -> None:
        powers, self._inverses = _FIRST_POWERS if len(keys) < _FIRST_POWERS.shape[1] else _powers(len(keys) + 1)
        self._sums = np.zeros(len(keys) + 1, np.uint64)
        np.add.accumulate(keys * powers[: len(keys)], out=self._sums[1:])

    def between(self, starts: Array, ends: Array) -> Array:
        return (self._sums[ends] - self._sums[starts]) * self._inverses[starts]


def _powers(count: int) -> Array:
    """[2, count]: those of the base, and of its inverse."""
    factors = np.array([[PHRASE_BASE], [pow(PHRASE_BASE, -1, 2**64)]], dtype=np.uint64).repeat(count, axis=1)
    factors[:, 0] = 1
    return factors.cumprod(axis=1)


_FIRST_POWERS = _powers(2048)
