"""Who is speaking at each point of a text: "my uncle" can be moved only within one voice."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator

from spacy.tokens import Doc

from ..mentions.reading import read_tokens
from ..tokens.quotations import find_quotations
from ..tokens.turns import label_of

_BLOCK_QUOTE = re.compile(r"(?:^[ \t]*>.*\n?)+", re.MULTILINE)


class Voices:
    def __init__(
        self, doc: Doc, text: str, turns: Iterable[tuple[int, int, str]], blocks: Iterable[tuple[int, int]]
    ) -> None:
        tokens = read_tokens([doc])
        self._token_starts = tokens["start_char"][:-1]
        self._innermost_quotations = tokens["open_marks"].max(axis=1)
        firsts, lasts = find_quotations(tokens)
        self._quotations = _edges(zip(tokens["start_char"][firsts], tokens["end_char"][lasts], strict=True))
        self._blocks = _edges([*blocks, *(block.span() for block in _BLOCK_QUOTE.finditer(text))])
        speakers: dict[int, str] = {}
        for start, end, speaker in sorted(turns):
            speakers[start] = speaker
            speakers[end] = ""
        speakers = speakers or dict(_written_turns(text))
        self._turn_starts = sorted(speakers)
        self._speakers = ["", *(speakers[start] for start in self._turn_starts)]

    def is_quoted(self, char: int) -> bool:
        return bool(_range_at(self._quotations, char) or _range_at(self._blocks, char))

    def at(self, char: int) -> tuple[str, int, int]:
        """The speaker, the block quote (0 outside one), and the mark that opens the innermost quotation (or -1)."""
        speaker = self._speakers[bisect_right(self._turn_starts, char)]
        mark = int(self._innermost_quotations[self._token_starts.searchsorted(char, "right") - 1])
        return speaker, _range_at(self._blocks, char), mark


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


def _written_turns(text: str) -> Iterator[tuple[int, str]]:
    start = 0
    for line in text.splitlines(keepends=True):
        if line.lstrip().startswith(("—", "–")):
            yield start, str(start)  # a turn by someone unknown, so each is a voice of its own
        elif label := label_of(line):
            yield start, label
        start += len(line)
