"""Who is speaking at each point of a text: "my uncle" can be moved only within one voice."""

import re
from bisect import bisect_right
from collections.abc import Iterable

from spacy.tokens import Doc

from ..clusters.keys import QUOTED_BLOCKS
from ..mentions.reading import read_tokens
from ..tokens.quotations import find_quotations
from ..tokens.retokenized import saved_spans

_BLOCK_QUOTE = re.compile(r"(?:^[ \t]*>.*\n?)+", re.MULTILINE)


class Voices:
    def __init__(self, doc: Doc, text: str, speakers_key: str) -> None:
        tokens = read_tokens([doc], speakers_key)
        self._token_starts = tokens["start_char"][:-1]
        self._verbatim, self._turns = tokens["verbatim"], tokens["turn"]
        self._innermost_quotations = tokens["open_marks"].max(axis=1)
        firsts, lasts = find_quotations(tokens)
        self._quotations = _edges(zip(tokens["start_char"][firsts], tokens["end_char"][lasts], strict=True))
        blocks = [span[:2] for span in saved_spans(doc.spans[QUOTED_BLOCKS])] if QUOTED_BLOCKS in doc.spans else []
        self._blocks = _edges([*blocks, *(block.span() for block in _BLOCK_QUOTE.finditer(text))])

    def is_verbatim(self, char: int) -> bool:
        """In words that are nobody's to change, such as a title or a URL."""
        return bool(self._verbatim[self._row_at(char)])

    def is_quoted(self, char: int) -> bool:
        return bool(_range_at(self._quotations, char) or _range_at(self._blocks, char))

    def at(self, char: int) -> tuple[int, int, int]:
        """The speaker, the block quote (0 outside one), and the mark that opens the innermost quotation (or -1)."""
        row = self._row_at(char)
        return int(self._turns[row]), _range_at(self._blocks, char), int(self._innermost_quotations[row])

    def _row_at(self, char: int) -> int:
        return int(self._token_starts.searchsorted(char, "right")) - 1


def _edges(ranges: Iterable[tuple[int, int]]) -> list[int]:
    """Starts and ends in turn. Ranges that overlap become one."""
    edges: list[int] = []
    for start, end in sorted(ranges):
        if edges and start < edges[-1]:
            edges[-1] = max(edges[-1], int(end))
        else:
            edges += [int(start), int(end)]
    return edges


def _range_at(edges: list[int], char: int) -> int:
    """A number of its own for each range, and 0 between them."""
    passed = bisect_right(edges, char)
    return passed if passed % 2 else 0
