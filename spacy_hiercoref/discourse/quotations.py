"""Where quotations open and close."""

import numpy as np

from ..columns import quick
from ..columns.arrays import Array, last_marked, next_marked, run_starts
from ..tokens.table import Tokens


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

    def still_open(marks: Array, opens: Array) -> Array:
        mark = last_marked(marks)
        return np.where((mark >= paragraph_start) & opens[mark], mark, -1)

    double = tokens.has_kind("double quote")
    counted = quick.cumsum(double)
    is_odd = (counted - counted[paragraph_start] + double[paragraph_start]) % 2 == 1
    opens_double = double & np.where(space_before == space_after, is_odd, space_before)
    single = tokens.has_kind("single quote") & ~tokens.has_tag("POS")
    opens_single = single & space_before & ~space_after
    # An apostrophe, as in 'tis, opens nothing that closes.
    closes = paragraph[np.minimum(next_marked(single & ~opens_single), tokens.blank)] == paragraph
    return quick.column_stack(
        [np.where(closes, still_open(single, opens_single), -1), still_open(double, opens_double)]
    )


@Tokens.column
def quotation_start(tokens: Tokens) -> Array:
    """The opening mark of the quotation that holds the token, or -1. Of two, the one in double marks."""
    single, double = tokens["open_marks"].T
    return np.where(double >= 0, double, single)


@Tokens.feature()
def is_quoted(tokens: Tokens) -> Array:
    return tokens["quotation_start"] >= 0
