"""What a spelling alone suggests, as bits. They say which few places are worth a closer look."""

import re
from collections.abc import Callable
from functools import cache, lru_cache

import numpy as np

from ...columns import quick
from ...columns.arrays import Array
from ...lang.language import Language
from ..table import SHAPES, Tokens

CODE, MAYBE_CODE, JOINER, QUOTE, BREAK, CUE, BEFORE, AFTER, OWN, FOREIGN, SHARED, LETTERS = (1 << n for n in range(12))
BOUND, UNLIKELY = LETTERS << 1, LETTERS << 2
LONGEST_WORD = 40  # characters

_PATTERNS = {
    CODE: re.compile(
        r"[`{}=<>\\|+]|\w\(|\w\[\D|~~~|&&|^(?:SELECT|UPDATE|git|npm|pip|sudo|docker|kubectl|rm|grep|chmod)$"
    ),
    MAYBE_CODE: re.compile(r"^(?:[(\[$:]|import|return|del|cp|mv|ls|cd|mkdir|curl)$"),
    JOINER: re.compile(r"^[-‐‑/\\@#$%&^~=+|]$"),
    QUOTE: re.compile(r"^[\"“”„«»‘’']$|^''$"),
    BREAK: re.compile(r"^[.!?…:;\"“”„«»‘()\[\]¿¡—–]+$"),
    LETTERS: re.compile(r"^[^\W\d_]+$"),
}


def read_clues(tokens: Tokens) -> tuple[Array, int]:
    """Each token's clues, and all that any token has."""
    clues_of = _reader(tokens.language)
    clues = np.array([clues_of(text[:LONGEST_WORD]) for text in tokens.spellings])[tokens["spelling"]]
    if len(rows := quick.flatnonzero(clues & MAYBE_CODE)):
        clues[rows[_is_code(tokens, clues, rows)]] |= CODE
    return clues, int(np.bitwise_or.reduce(clues))


def _is_code(tokens: Tokens, clues: Array, rows: Array) -> Array:
    """A keyword or a key that opens a line, a bracket that touches a word or another, or a sign before a name."""
    start, end = tokens["start_char"], tokens["end_char"]
    is_round = tokens["initial"][rows] == ord("(")
    touches = (start[rows] == end[rows - 1]) & (clues[rows - 1] & (LETTERS | MAYBE_CODE) > 0)
    is_sign = touches | (~is_round & (clues[rows + 1] & LETTERS > 0))
    ends_key = tokens["begins_line"][rows - 1] & (tokens["shape"][rows - 1] == SHAPES.index("lower"))
    is_sign = np.where(tokens["initial"][rows] == ord(":"), ends_key, is_sign)
    return np.where(clues[rows] & LETTERS, tokens["begins_line"][rows], is_sign)


@cache
def _reader(language: Language) -> Callable[[str], int]:
    rules = language.verbatim
    lists = {CUE: rules.cues, BEFORE: rules.telling_before, AFTER: rules.telling_after}
    lists |= {OWN: rules.own_words, FOREIGN: rules.foreign_words, SHARED: rules.shared_words, BOUND: rules.bound_words}

    @lru_cache(20_000)
    def clues_of(text: str) -> int:
        word = text.lower().replace("’", "'")
        listed = sum(bit for bit, words in lists.items() if word in words)
        listed += UNLIKELY * bool(rules.unlikely_next.fullmatch(word))
        return listed + sum(bit for bit, pattern in _PATTERNS.items() if pattern.search(text))

    return clues_of
