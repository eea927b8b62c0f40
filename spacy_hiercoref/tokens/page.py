"""The tokens as one text again, for rules that are best written as regular expressions."""

from collections.abc import Iterable

import numpy as np

from ..columns.arrays import Array, run_starts
from .table import Tokens

# What stands before a token: nothing, a space, a line break, a blank line, or the end of another Doc.
_GAPS = np.array(["", " ", "\n", "\n\n", "\n\n\f\n\n"], dtype=object)
_GAP_LENGTHS = np.array([len(gap) for gap in _GAPS])


class Page:
    """A form feed opens each Doc and closes the last one. `starts` and `ends` have each token's offsets."""

    def __init__(self, tokens: Tokens) -> None:
        gaps = np.zeros(len(tokens), dtype=np.intp)
        gaps[1:] = tokens["start_char"][1:] > tokens["end_char"][:-1]
        gaps[tokens["begins_line"]] = 2
        gaps[run_starts(tokens["paragraph"])] = 3
        gaps[run_starts(tokens["doc"])] = 4
        pieces = np.empty(2 * len(tokens), dtype=object)
        pieces[::2], pieces[1::2] = _GAPS[gaps], np.array(tokens.spellings, dtype=object)[tokens["spelling"]]
        lengths = tokens["end_char"] - tokens["start_char"]
        self.text = "".join(pieces.tolist())
        self.ends = (_GAP_LENGTHS[gaps] + lengths).cumsum()
        self.starts = self.ends - lengths

    def rows(self, start: int, end: int) -> slice:
        """The tokens that have any of these characters."""
        return slice(int(self.ends.searchsorted(start, "right")), int(self.starts.searchsorted(end)))

    def covered(self, ranges: Iterable[tuple[int, int]]) -> Array:
        """Whether each token begins within any of these ranges of characters."""
        firsts, ends = self.starts.searchsorted(np.array(list(ranges), dtype=np.intp).reshape(-1, 2)).T
        size = len(self.starts) + 1
        return (np.bincount(firsts, minlength=size) - np.bincount(ends, minlength=size)).cumsum()[:-1] > 0
