"""A question and the end of its chat, as one window of word pieces for the encoder."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..columns.arrays import Array
from ..encoder.chat_heads import PLACES
from ..encoder.pieces import CLOSING, OPENING, Vocabulary
from ..lang.keys import PLAIN_MARKS
from .messages import USER, Message
from .words import placed_terms

PIECES = 256  # in a window, besides the marks between its messages
QUESTION_PIECES = 64
# A message's place, by whether it is the user's and how many of that side's came after it.
_PLACES = {(True, 0): 1, (False, 0): 2, (True, 1): 3, (True, 2): 5, (False, 1): 6}
_QUESTION, _OPENING_QUESTION, _OLDER = 0, 4, PLACES - 1
_FIRST_SHARES = (QUESTION_PIECES, 40, 104, 28, 28, 24, 32, 20)  # the pieces that each place gets, in this order
_FEWEST_PIECES = 8  # of a message that is cut
_SAME_LENGTH = {mark: plain[0] for mark, plain in PLAIN_MARKS.items()}  # so that offsets hold


class ChatWindow(NamedTuple):
    pieces: Array
    codes: Array  # [piece]: its message's place, and whether the question has its word
    terms: list[str]  # of the history, that the question lacks
    words: Array  # the first piece of each of their occurrences
    term_numbers: Array  # [word]
    question: int  # its first piece
    ends: Array  # [piece of the question]: the offset in its text


class _Cut(NamedTuple):
    pieces: list[int]
    terms: dict[int, str]  # by their first pieces
    ends: list[int]


def chat_window(vocabulary: Vocabulary, question: str, history: Sequence[Message], code: str) -> ChatWindow:
    """The history is newest first, and without markup."""
    places = [_QUESTION, *_places(history)]
    cuts = [_cut(vocabulary, text, code) for text in (question, *(message.text for message in history))]
    shares = _shares([len(cut.pieces) for cut in cuts], places)
    asked = set(cuts[0].terms.values())
    marks = [vocabulary.tokenizer.encode(mark, add_special_tokens=False).ids for mark in ("\nA:", "\nQ:")]
    pieces, codes = [OPENING], [_OLDER]
    found: dict[int, str] = {}
    for number in reversed(range(len(cuts))):
        cut, place, share = cuts[number], places[number], shares[number]
        if number and not share:
            continue
        mark = marks[history[number - 1].role == USER] if number else [CLOSING, CLOSING]
        # A question ends with what it asks, and an answer often ends with its advice.
        head = share * 3 // 4 if number else 0
        kept = [*range(head), *range(len(cut.pieces) - share + head, len(cut.pieces))]
        first = len(pieces) + len(mark)
        terms = {first + row: cut.terms[piece] for row, piece in enumerate(kept) if piece in cut.terms}
        found |= {piece: term for piece, term in terms.items() if term not in asked}
        pieces += [*mark, *(cut.pieces[piece] for piece in kept)]
        codes += [place + PLACES * (terms.get(piece) in asked) for piece in range(len(codes), len(pieces))]
    distinct, numbers = np.unique(np.array(list(found.values()), dtype=str), return_inverse=True)
    words, ends = np.array(list(found), dtype=np.int64), np.array([cuts[0].ends[piece] for piece in kept])
    return ChatWindow(
        np.array([*pieces, CLOSING]), np.array([*codes, _QUESTION]), distinct.tolist(), words, numbers, first, ends
    )


def _places(history: Sequence[Message]) -> list[int]:
    are_users = [message.role == USER for message in history]
    places = [_PLACES.get((is_users, are_users[:n].count(is_users)), _OLDER) for n, is_users in enumerate(are_users)]
    if are_users.count(True) > 2:
        places[len(places) - 1 - are_users[::-1].index(True)] = _OPENING_QUESTION
    return places


def _cut(vocabulary: Vocabulary, text: str, code: str) -> _Cut:
    encoded = vocabulary.tokenizer.encode(f" {text.translate(_SAME_LENGTH)}", add_special_tokens=False)
    ends = [end - 1 for _, end in encoded.offsets]
    terms = {int(np.searchsorted(ends, start, "right")): term for start, term in placed_terms(text, code)}
    return _Cut(encoded.ids, terms, ends)


def _shares(sizes: Sequence[int], places: Sequence[int]) -> list[int]:
    """How many pieces of each message are read. What is left after the first shares goes to the newest messages."""
    shares, order = [0] * len(sizes), sorted(range(len(sizes)), key=places.__getitem__)
    first_round = [(number, _FIRST_SHARES[places[number]]) for number in order if places[number] < _OLDER]
    older = [(number, _FIRST_SHARES[_OLDER]) for number in order if places[number] == _OLDER]
    for number, most in [*first_round, *older, *((number, PIECES) for number in range(1, len(sizes)))]:
        share = min(sizes[number], most, shares[number] + PIECES - sum(shares))
        if share >= min(sizes[number], _FEWEST_PIECES):
            shares[number] = share
    return shares
