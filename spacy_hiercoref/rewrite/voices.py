"""Who is speaking at each point of a text: "my uncle" can be moved only within one voice."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple, cast
from weakref import ref

from spacy.tokens import Doc

from ..clusters.keys import QUOTED_BLOCKS
from ..clusters.storage import Offsets
from ..columns.arrays import Array
from ..mentions.reading import read_tokens
from ..tokens.quotations import find_quotations
from ..tokens.retokenized import saved_spans

_BLOCK_QUOTE = re.compile(r"(?:^[ \t]*>.*\n?)+", re.MULTILINE)


class _Columns(NamedTuple):
    starts: Array  # of the tokens, in characters
    verbatim: Array
    turns: Array
    innermost_quotations: Array
    quotations: list[int]


class Voices:
    """Reading the tokens is dear, so it waits until the `quotations` that the component stored do not suffice."""

    def __init__(self, doc: Doc, text: str, speakers_key: str, quotations: Iterable[Offsets] | None = None) -> None:
        self._doc, self._speakers_key = ref(doc), speakers_key  # the Doc's index holds this
        self._quotations = self._columns.quotations if quotations is None else _edges(quotations)
        blocks = [span[:2] for span in saved_spans(doc.spans[QUOTED_BLOCKS])] if QUOTED_BLOCKS in doc.spans else []
        self._blocks = _edges([*blocks, *(block.span() for block in _BLOCK_QUOTE.finditer(text))])

    @cached_property
    def _columns(self) -> _Columns:
        tokens = read_tokens([cast(Doc, self._doc())], self._speakers_key)
        firsts, lasts = find_quotations(tokens)
        quotations = _edges(zip(tokens["start_char"][firsts], tokens["end_char"][lasts], strict=True))
        innermost = tokens["open_marks"].max(axis=1)
        return _Columns(tokens["start_char"][:-1], tokens["verbatim"], tokens["turn"], innermost, quotations)

    def is_verbatim(self, char: int) -> bool:
        """In words that are nobody's to change, such as a title or a URL."""
        return bool(self._columns.verbatim[self._row_at(char)])

    def is_quoted(self, char: int) -> bool:
        return any(self.quotation_at(char))

    def quotation_at(self, char: int) -> tuple[int, int]:
        """A number for the outermost quotation and one for the block quote, each 0 outside one."""
        return _range_at(self._quotations, char), _range_at(self._blocks, char)

    def at(self, char: int) -> tuple[int, int, int]:
        """The speaker, the block quote (0 outside one), and the mark that opens the innermost quotation (or -1)."""
        row, columns = self._row_at(char), self._columns
        return int(columns.turns[row]), _range_at(self._blocks, char), int(columns.innermost_quotations[row])

    def _row_at(self, char: int) -> int:
        return int(self._columns.starts.searchsorted(char, "right")) - 1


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
