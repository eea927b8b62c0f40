"""Where quotations open and close."""

from itertools import filterfalse

import numpy as np

from ..columns import quick
from ..columns.arrays import Array, last_marked, next_marked, ranges, run_starts
from ..lang.keys import is_among
from .dashes import with_dashes
from .table import SHAPES, Tokens

MOST_PARAGRAPHS = 10  # after the first, of a quotation that has marks only at its two ends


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
    if tokens.language.speech.opens_with_commas:
        double |= is_among(tokens["word"], ",,")
    if has_guillemets := tokens.language.speech.guillemets:
        is_left, is_right = tokens["initial"] == ord("«"), tokens["initial"] == ord("»")
        double &= ~(is_left | is_right)
    counted = quick.cumsum(double)
    is_odd = (counted - counted[paragraph_start] + double[paragraph_start]) % 2 == 1
    opens_double = double & np.where(space_before == space_after, is_odd, space_before)
    single = tokens.has_kind("single quote") & ~tokens.has_class("genitive_marker")
    opens_single = single & space_before & ~space_after
    # An apostrophe, as in 'tis, opens nothing that closes.
    closes = paragraph[np.minimum(next_marked(single & ~opens_single), tokens.blank)] == paragraph
    open_single = np.where(closes, _still_open(tokens, single, opens_single), -1)
    open_double = _still_open(tokens, double, opens_double)
    if has_guillemets:  # » also opens each further paragraph of a quotation
        outer = _still_open(tokens, is_left | is_right, is_left | (is_right & new_paragraph))
        open_double = np.where((outer >= 0) | is_right, outer, open_double)
    return quick.column_stack([open_single, open_double])


@Tokens.column
def quotation_start(tokens: Tokens) -> Array:
    """The opening mark of the quotation that holds the token, or -1. Of two, the one in double marks."""
    single, double = tokens["open_marks"].T
    start = np.where(double >= 0, double, single)
    return with_dashes(tokens, start) if tokens.language.speech.dashes else start


@Tokens.feature()
def is_quoted(tokens: Tokens) -> Array:
    return tokens["quotation_start"] >= 0


def find_quotations(tokens: Tokens) -> tuple[Array, Array]:
    """The first and last rows of the outermost quotations, marks included. One that never closes has its paragraph."""
    firsts, lasts = _between_marks(tokens)
    if not tokens.language.speech.dashes:
        return firsts, lasts
    start = quick.full(len(tokens), -1)
    number, rows = ranges(firsts, lasts + 1)
    start[rows] = firsts[number]
    start = with_dashes(tokens, start)
    firsts = quick.flatnonzero(start == tokens.rows)
    return firsts, next_marked(run_starts(start))[firsts + 1] - 1


def _between_marks(tokens: Tokens) -> tuple[Array, Array]:
    """Weights name `is_quoted`, so what it misses is mended here: odd marks, and marks that do not pair up."""
    marks = tokens.language.speech.marks
    if not any(map(marks.search, filterfalse(str.isalnum, tokens.spellings))):
        return tokens.rows[:0], tokens.rows[:0]
    opening, closing = _odd_marks(tokens)
    single, double = tokens["open_marks"].T
    is_double = (tokens.has_kind("double quote") & ((double < 0) | (double == tokens.rows))) | closing
    is_single = tokens.has_kind("single quote")
    opens = (double == tokens.rows) | opening
    double = _still_open(tokens, is_double | opens, opens)
    single = np.where(single >= 0, single, _unpaired_single(tokens, is_single))
    single = np.where(double[single] >= 0, -1, single)  # within double marks: an inner quotation, or an apostrophe
    outer = np.where(single >= 0, single, double)
    firsts = np.flatnonzero(outer == tokens.rows)
    after = next_marked(run_starts(outer))[firsts + 1]
    is_closed = (tokens["paragraph"][after] == tokens["paragraph"][firsts]) & (outer[after] < 0)
    lasts = np.where(is_closed, after, after - 1)
    # A mark that closes nothing is the real end, as in 'I'm goin' home,' and "A 5" nail will do."
    follows_stop = quick.roll(tokens.has_class("separator"), 1)
    is_stray = is_double & ~opens & (quick.roll(tokens["shape"], 1) != SHAPES.index("digits"))
    later = np.where(is_single[firsts], *(next_marked(m)[lasts] for m in (is_single & follows_stop, is_stray)))
    later = later.clip(max=tokens.blank)
    paragraphs = tokens["paragraph"][later] - tokens["paragraph"][firsts]
    goes_on = (later < np.append(firsts[1:], tokens.blank)) & (tokens["doc"][later] == tokens["doc"][firsts])
    goes_on &= paragraphs <= MOST_PARAGRAPHS * (~is_closed & ~is_single[firsts])
    lasts = np.where(goes_on, later, lasts)
    # In “He called it “a mess” then,” the inner one ends first.
    is_cut = ~is_closed & (lasts + 1 == quick.roll(firsts, -1)) & ~run_starts(tokens["paragraph"])[lasts + 1]
    ends = next_marked(is_stray)[np.minimum(quick.roll(lasts, -1) + 1, tokens.blank)].clip(max=tokens.blank)
    is_outer = is_cut & ~is_single[firsts] & (ends < np.append(firsts[2:], [tokens.blank] * 2)[: len(firsts)])
    is_outer &= tokens["paragraph"][ends] == tokens["paragraph"][firsts]
    lasts = np.where(is_outer, ends, lasts)
    has_words = (lasts - firsts > is_closed) | opening[firsts] | closing[lasts]
    kept = has_words & ~quick.roll(is_outer, 1)
    return firsts[kept], lasts[kept]


def _odd_marks(tokens: Tokens) -> tuple[Array, Array]:
    """Whether each token opens or closes a quotation, though it is no plain mark."""
    speech = tokens.language.speech
    found = np.zeros((len(tokens.spellings), 2), dtype=bool)
    for number, word in enumerate(tokens.spellings):
        if not word.isalnum():
            found[number] = bool(speech.odd_opening.search(word)), bool(speech.odd_closing.search(word))
    opening, closing = found[tokens["spelling"]].T
    is_tick = (tokens["initial"] == ord("`")) & (tokens["verbatim"] == 0)
    return opening | (is_tick & quick.roll(is_tick, -1)), closing & ~opening


def _unpaired_single(tokens: Tokens, is_single: Array) -> Array:
    """As `open_marks`, where a speech runs on into the next paragraph or its end is taken for an apostrophe."""
    if not np.count_nonzero(is_single):
        return quick.full(len(tokens), -1)
    begins, start, end = run_starts(tokens["paragraph"]), tokens["start_char"], tokens["end_char"]
    opens = is_single & (begins | (start > quick.roll(end, 1))) & (end == quick.roll(start, -1))
    runs_on = (opens & ~run_starts(tokens["doc"]))[quick.roll(next_marked(begins), -1).clip(max=tokens.blank)]
    is_introduced = quick.roll(tokens.has_class("comma pause"), 1) & ~begins
    return _still_open(tokens, is_single, opens & quick.roll(tokens["is_capitalised"], -1) & (runs_on | is_introduced))
