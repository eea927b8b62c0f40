"""A page of HTML whose parts know their place in a source. Markdown is written as one, so both are read alike."""

import html
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from typing import NamedTuple

from .escaping import escape_html, escape_html_to_ascii
from .prose import Escape

Locate = Callable[[int], int]

_REFERENCE_OR_LINE_END = re.compile(r"&(?:#[0-9]{1,10}|#[xX][0-9a-fA-F]{1,10}|[a-zA-Z][a-zA-Z0-9]{0,31});?|\n")
_NO_TAGS = str.maketrans("<>&", "___")


class Piece(NamedTuple):
    """Characters of the source. `shown` is what they mean, if not themselves. Without `escape`, they must stay."""

    start: int
    end: int
    escape: Escape | None
    shown: str | None


class _Part(NamedTuple):
    text: str
    origin: int = 0  # `locate` leads from `origin` plus an offset in `text` to the source
    locate: Locate | None = None
    escape: Escape | None = None
    shown: str | None = None
    is_html: bool = False


class Page:
    def __init__(self, source: str) -> None:
        self._parts: list[_Part] = []
        self._starts = [0]
        # A page in ASCII may declare any encoding, so it stays in ASCII.
        self._escape = escape_html_to_ascii if source.isascii() else escape_html

    def __str__(self) -> str:
        return "".join(part.text for part in self._parts)

    def add_tag(self, tag: str) -> None:
        """One that the source only implies."""
        self._add(_Part(tag))

    def add_html(self, fragment: str, origin: int, locate: Locate) -> None:
        self._add(_Part(fragment, origin, locate, self._escape, is_html=True))

    def add_text(
        self, written: str, origin: int, locate: Locate, escape: Escape | None, shown: str | None = None
    ) -> None:
        self._add(_Part(written.translate(_NO_TAGS), origin, locate, escape, shown))

    def pieces(self, start: int, end: int) -> Iterator[Piece]:
        """The source of these characters of the page."""
        number = bisect_right(self._starts, start) - 1
        while max(start, self._starts[number]) < end:
            part, first = self._parts[number], self._starts[number]
            if part.locate is not None:
                for low, high, shown in _meanings(part, max(start - first, 0), min(end - first, len(part.text))):
                    place = part.locate(part.origin + low), part.locate(part.origin + high - 1) + 1
                    yield Piece(*place, part.escape, shown)
            number += 1

    def _add(self, part: _Part) -> None:
        self._parts.append(part)
        self._starts.append(self._starts[-1] + len(part.text))


def _meanings(part: _Part, start: int, end: int) -> Iterator[tuple[int, int, str | None]]:
    for match in _REFERENCE_OR_LINE_END.finditer(part.text, start, end) if part.is_html else ():
        shown = html.unescape(match[0]).replace("\n", " ")
        if shown != match[0]:
            if start < match.start():
                yield start, match.start(), None
            yield *match.span(), shown
            start = match.end()
    if start < end:
        yield start, end, part.shown
