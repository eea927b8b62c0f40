"""Where quotations open and close."""

import numpy as np

from ..columns import quick
from ..columns.arrays import Array, last_marked, next_marked, run_starts
from .table import Tokens


def _still_open(tokens: Tokens, marks: Array, opens: Array) -> Array:
    mark = last_marked(marks)
    return np.where((mark >= 0) & (tokens["paragraph"][mark] == tokens["paragraph"]) & opens[mark], mark, -1)


@Tokens.column
def open_marks(tokens: Tokens) -> Array:
    """[token, 2]: the single and the double quotation mark that are open, or -1. A paragraph's end closes both."""
    if not np.count_nonzero(tokens.has_kind("single quote", "double quote")):
        return quick.full((len(tokens), 2), -1)
    start, end, paragraph = tokens["start_char"], tokens["end_char"], tokens["paragraph"]
    new_paragraph = run_starts(paragraph)
    space_before = new_paragraph | (start > quick.roll(end, 1))
    space_after = quick.roll(space_before, -1)
    paragraph_start = last_marked(new_paragraph)
    double = tokens.has_kind("double quote")
    counted = quick.cumsum(double)
    is_odd = (counted - counted[paragraph_start] + double[paragraph_start]) % 2 == 1
    opens_double = double & np.where(space_before == space_after, is_odd, space_before)
    single = tokens.has_kind("single quote") & ~tokens.has_class("genitive_marker")
    opens_single = single & space_before & ~space_after
    # An apostrophe, as in 'tis, opens nothing that closes.
    closes = paragraph[np.minimum(next_marked(single & ~opens_single), tokens.blank)] == paragraph
    open_single = np.where(closes, _still_open(tokens, single, opens_single), -1)
    return quick.column_stack([open_single, _still_open(tokens, double, opens_double)])


@Tokens.column
def quotation_start(tokens: Tokens) -> Array:
    """The opening mark of the quotation that holds the token, or -1. Of two, the one in double marks."""
    single, double = tokens["open_marks"].T
    return np.where(double >= 0, double, single)


@Tokens.feature()
def is_quoted(tokens: Tokens) -> Array:
    return tokens["quotation_start"] >= 0


def find_quotations(tokens: Tokens) -> tuple[Array, Array]:
    """The first and last rows of the outermost quotations, marks included. One that never closes has its paragraph."""
    single, double = tokens["open_marks"].T
    glued = {number: word for number, word in enumerate(tokens.spellings) if '"' in word or "“" in word or "”" in word}
    if not glued and tokens["open_marks"].max() < 0:
        return tokens.rows[:0], tokens.rows[:0]
    opening, closing = (
        np.isin(tokens["spelling"], [number for number, word in glued.items() if pattern.search(word)])
        for pattern in (tokens.language.speech.glued_opening, tokens.language.speech.glued_closing)
    )
    double = _still_open(tokens, tokens.has_kind("double quote") | opening | closing, (double == tokens.rows) | opening)
    single = np.where(double[single] >= 0, -1, single)  # within double marks: an inner quotation, or an apostrophe
    outer = np.where(single >= 0, single, double)
    firsts = np.flatnonzero(outer == tokens.rows)
    after = next_marked(run_starts(outer))[firsts + 1]
    is_closed = (tokens["paragraph"][after] == tokens["paragraph"][firsts]) & (outer[after] < 0)
    lasts = np.where(is_closed, after, after - 1)
    # In 'I'm goin' home,' the mark that closes is the one after punctuation.
    is_single = tokens.has_kind("single quote")
    later = next_marked(is_single & np.roll(tokens.has_class("separator"), 1)).clip(max=tokens.blank)[lasts]
    goes_on = is_single[firsts] & (later < np.append(firsts[1:], tokens.blank))
    lasts = np.where(goes_on & (tokens["paragraph"][later] == tokens["paragraph"][firsts]), later, lasts)
    has_words = (lasts - firsts > is_closed) | opening[firsts] | closing[lasts]
    return firsts[has_words], lasts[has_words]
