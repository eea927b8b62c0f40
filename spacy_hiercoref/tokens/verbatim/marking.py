"""Finds the verbatim words of each kind, and takes them out of the pronouns before any column is computed."""

import re
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from spacy.tokens import Doc

from ...columns import quick
from ...columns.arrays import Array, last_marked, mix
from ...lang import pronouns
from ...lang.labels import CLASS
from ...lang.verbatim import NAME_WORD, PRONOUN, QUOTED_WORD, SURNAME
from ..page import Page
from ..retokenized import spans_on_their_words
from ..table import SHAPES, Tokens
from .clues import AFTER, BEFORE, BOUND, BREAK, CODE, CUE, JOINER, QUOTE, UNLIKELY, read_clues
from .code import code_ranges
from .foreign import is_foreign
from .names import make_names

VERBATIM_KEY = "coref_verbatim"  # a span group of the caller's own verbatim words
NOT_ALONE, NEVER = 1, 2  # in the column `verbatim`: whether a word may head a mention
CONTEXT = 160  # characters on either side of a word that is judged
SURNAME_REACH = 1000  # tokens
LOWER, CAPITALISED, CAPITALS = (SHAPES.index(shape) for shape in ("lower", "capitalised", "capitals"))

# Part of a path, an address, a tag or a compound.
_JOINED_BEFORE = re.compile(r"(?:\w[-‐‑&+|]|[/\\@#$%^~=]|[\s:(]:)\Z")
_JOINED_AFTER = re.compile(r"[-‐‑/\\@&+=|]\w|/")

Tokens.given("verbatim")


def mark_verbatim(tokens: Tokens, docs: Sequence[Doc]) -> None:
    finder = _Finder(tokens)
    verbatim = tokens.columns["verbatim"] = np.zeros(len(tokens), dtype=np.int8)
    words, verdicts = finder.words()
    is_third_person = tokens["listed_pronoun"][words] >= pronouns.HE  # nothing replaces "US"
    verbatim[words] = np.where(verdicts >= NAME_WORD, NOT_ALONE, NEVER) * is_third_person
    finder.mark_passages(verbatim)
    for number, doc in enumerate(docs):
        if VERBATIM_KEY in doc.spans:
            _mark_given(tokens, number, doc, verbatim)
    if len(words) or np.count_nonzero(verbatim):
        rows = quick.append(words, quick.flatnonzero(verbatim * tokens["listed_pronoun"]))
        is_name = (verdicts >= NAME_WORD) & (is_third_person | ~tokens.has_class("name")[words])
        make_names(tokens, finder.clues, words[is_name], verdicts[is_name])
        tokens["listed_pronoun"][rows] = tokens["listed_case"][rows] = 0
        tokens["tag"][rows[tokens.has_class("pronoun verb")[rows]]] = CLASS["symbol"]


def may_be_mention(tokens: Tokens, heads: Array, is_one_word: Array) -> Array:
    """The name "Dr. He" is a mention, and "He" alone is none."""
    return tokens["verbatim"][heads] + is_one_word < NEVER


class _Finder:
    def __init__(self, tokens: Tokens) -> None:
        self.tokens, self.rules = tokens, tokens.language.verbatim
        self.clues, self.seen = read_clues(tokens)

    @cached_property
    def page(self) -> Page:
        return Page(self.tokens)

    def places(self, clues: int) -> list[int]:
        return self.page.starts[self.clues & clues > 0].tolist()

    def mark_passages(self, verbatim: Array) -> None:
        tokens = self.tokens
        if self.seen & (QUOTE | CUE):
            cited = self.page.covered(self.rules.cited(self.page.text, self.places(CUE)))
            verbatim[cited & (tokens["listed_pronoun"] > 0)] = NEVER
        if self.seen & CODE:
            code = self.page.covered(code_ranges(self.page.text, self.places(CODE)))
            # The one word of `grep` or [[Marta]] is a name like any other.
            is_word = code & (tokens["shape"] > 0)
            is_name = is_word & ~quick.roll(is_word, 1) & ~quick.roll(is_word, -1) | tokens.has_class("name")
            verbatim[code & ~(is_name & (tokens["listed_pronoun"] == 0))] = NEVER
        if (foreign := is_foreign(tokens, self.clues)) is not None:
            verbatim[foreign & ((tokens["listed_pronoun"] > 0) | (tokens["shape"] <= LOWER))] = NEVER

    def words(self) -> tuple[Array, Array]:
        """The rows of the single words that only look like pronouns, and what each is."""
        tokens, rows = self.tokens, self._doubtful()
        if not len(rows):
            return rows, rows
        text, verdicts = self.page.text, np.zeros(len(tokens), dtype=np.int8)
        for row, start, end in zip(
            *(a.tolist() for a in (rows, self.page.starts[rows], self.page.ends[rows])), strict=True
        ):
            before = text[max(start - CONTEXT, 0) : start].rpartition("\f")[2]
            after = text[end : end + CONTEXT].partition("\f")[0]
            is_joined = _JOINED_BEFORE.search(before[-2:]) or _JOINED_AFTER.match(after)
            if is_joined and "-" in is_joined[0] and text[start:end].lower() in self.rules.hyphenated:
                continue
            verdicts[row] = QUOTED_WORD if is_joined else self.rules.judge(before, text[start:end], after)
        if np.count_nonzero(verdicts >= NAME_WORD):
            self._mark_repeats(verdicts)
        rows = quick.flatnonzero(verdicts != PRONOUN)
        return rows, verdicts[rows]

    def _doubtful(self) -> Array:
        """The personal pronouns whose capitals or neighbours need explaining."""
        tokens, clues, shape = self.tokens, self.clues, self.tokens["shape"]
        pronoun = tokens["listed_pronoun"]
        rows = quick.flatnonzero((pronoun > 0) & (pronoun < pronouns.THIS))
        before, after = clues[rows - 1], clues[rows + 1]
        doubtful = (before & (JOINER | BEFORE) | after & (JOINER | AFTER)) > 0
        doubtful |= (before & QUOTE > 0) & ((shape[rows + 1] == 0) | (clues.take(rows + 2, mode="clip") & QUOTE > 0))
        doubtful |= (clues[rows] & BOUND > 0) & (after & UNLIKELY > 0)
        for side, link in ((-2, before), (2, after)):  # one of a list
            doubtful |= (pronoun.take(rows + side, mode="clip") >= pronouns.HE) & (link & UNLIKELY > 0)
        follows_colon = tokens["initial"][rows - 1] == ord(":")
        doubtful |= follows_colon & (tokens["end_char"][rows - 1] == tokens["start_char"][rows])
        is_usual = (before & BREAK > 0) | tokens["begins_line"][rows]
        is_usual &= (tokens["listed_case"][rows] == pronouns.SUBJECT) & (shape[rows] == CAPITALISED)
        is_usual |= tokens["end_char"][rows] - tokens["start_char"][rows] == 1
        is_usual &= shape[rows + 1] <= LOWER
        is_usual &= (pronoun[rows] < pronouns.HE) | (shape.take(rows + 2, mode="clip") <= LOWER)
        may_be_title = (before & QUOTE > 0) | follows_colon
        doubtful |= may_be_title & (shape.take(rows + 3, mode="clip") > LOWER) & (shape[rows] > LOWER)
        return rows[doubtful | ((shape[rows] > LOWER) & ~is_usual)]

    def _mark_repeats(self, verdicts: Array) -> None:
        """A title or a surname is one wherever it comes again, even at the start of a sentence."""
        tokens = self.tokens
        rows = quick.flatnonzero((tokens["listed_pronoun"] > 0) & (tokens["shape"] == CAPITALISED))
        word = mix(tokens["spelling"][rows], tokens["doc"][rows])
        pair = mix(word, tokens["spelling"][rows + 1])
        again = np.isin(pair, pair[(verdicts[rows] >= NAME_WORD) & (tokens["shape"][rows + 1] == CAPITALISED)])
        last = last_marked(verdicts[rows] == SURNAME)
        again |= (last >= 0) & (word[last] == word) & (rows - rows[last] < SURNAME_REACH)
        verdicts[rows[again]] = np.maximum(verdicts[rows[again]], NAME_WORD)


def _mark_given(tokens: Tokens, number: int, doc: Doc, verbatim: Array) -> None:
    first, end = tokens["doc"].searchsorted((number, number + 1))
    for span in spans_on_their_words(doc.spans[VERBATIM_KEY]):
        rows = np.arange(*(first + tokens["index"][first:end].searchsorted((span.start, span.end))))
        verbatim[rows[(tokens["listed_pronoun"][rows] > 0) | (tokens["shape"][rows] == LOWER)]] = NEVER
