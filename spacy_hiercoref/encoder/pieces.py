"""Cuts the tokens into the transformer's word pieces, and each Doc into windows that it can read."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..columns.arrays import Array, ranges, run_bounds, run_starts
from ..lang.keys import PLAIN_MARKS
from ..tokens.table import Tokens

if TYPE_CHECKING:
    from tokenizers import Tokenizer

WINDOW = 384  # pieces, the context included
CONTEXT = 56  # pieces of the window before that are read again
PIECES_PER_TOKEN = 8  # a longer token, such as a web address, is cut short
LETTERS_PER_TOKEN = 100
OPENING, CLOSING, UNKNOWN = 0, 2, 3  # both base models' numbers for them


class Window(NamedTuple):
    """It gives the vectors of the token rows from `start` to `end`. Row `start + n` is the mean of some pieces."""

    pieces: Array
    start: int
    end: int
    first_pieces: Array
    last_pieces: Array


class Vocabulary(NamedTuple):
    tokenizer: "Tokenizer"
    line_break: int


class Spelling(NamedTuple):
    codes: Array  # each token's place among the words
    words: Sequence[str]


def cut_windows(tokens: Tokens, vocabulary: Vocabulary, spelling: Spelling | None = None) -> Iterator[Window]:
    """No window holds two Docs, and each ends with a sentence where it can. A `spelling` replaces the tokens' own."""
    pieces, firsts, ends = _pieces(tokens, vocabulary, spelling or Spelling(tokens["spelling"], tokens.spellings))
    sentence_starts = np.append(np.flatnonzero(run_starts(tokens["sentence"])), len(tokens))
    for doc_start, doc_end in pairwise(run_bounds(tokens["doc"][: tokens.blank]).tolist()):
        context = start = doc_start
        while start < doc_end:
            end = min(int(np.searchsorted(ends, firsts[context] + WINDOW, "right")), doc_end)
            whole = int(sentence_starts[np.searchsorted(sentence_starts, end, "right") - 1])
            end = whole if 2 * (whole - start) > end - start else end
            shift = firsts[context] - 1
            read = np.concatenate([[OPENING], pieces[firsts[context] : ends[end - 1]], [CLOSING]])
            yield Window(read, start, end, firsts[start:end] - shift, ends[start:end] - 1 - shift)
            context = max(int(np.searchsorted(firsts, ends[end - 1] - CONTEXT)), doc_start)
            whole = int(sentence_starts[np.searchsorted(sentence_starts, context)])
            context, start = whole if whole < end else context, end


def _pieces(tokens: Tokens, vocabulary: Vocabulary, spelling: Spelling) -> tuple[Array, Array, Array]:
    """All pieces, with a line break before each paragraph, and where each token's begin and end."""
    size = tokens.blank
    opens_paragraph = run_starts(tokens["paragraph"])[:size]
    spaced = opens_paragraph | (tokens["start_char"] > np.roll(tokens["end_char"], 1))[:size]
    forms, form = np.unique(spelling.codes[:size] * 2 + spaced, return_inverse=True)
    spelled = []
    for code in forms.tolist():
        word = spelling.words[code // 2][:LETTERS_PER_TOKEN].translate(PLAIN_MARKS)
        found = vocabulary.tokenizer.encode(" " * (code % 2) + word, add_special_tokens=False)
        spelled.append(found.ids[:PIECES_PER_TOKEN] or [UNKNOWN])
    bounds = np.cumsum([0, *map(len, spelled)])
    lengths = np.diff(bounds)[form]
    ends = np.cumsum(lengths + opens_paragraph)
    pieces = np.full(ends[-1] if size else 0, vocabulary.line_break, dtype=np.int64)
    known = np.array([piece for word in spelled for piece in word], dtype=np.int64)
    pieces[ranges(ends - lengths, ends)[1]] = known[ranges(bounds[form], bounds[form + 1])[1]]
    return pieces, ends - lengths, ends


def pooling(window: Window) -> Array:
    """[token, piece]: the matrix that takes the mean of each token's pieces."""
    places = np.arange(len(window.pieces))
    inside = (window.first_pieces[:, None] <= places) & (places <= window.last_pieces[:, None])
    return (inside / inside.sum(axis=1, keepdims=True)).astype(np.float32)
