"""What both markup readers produce: the prose of a source, and the places where words may be put back."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import count

from ..offsets import Change, TrackedText, spread

PARAGRAPH = "\n\n"
STAND_IN = re.compile(r"[Xx][0-9]+")

Escape = Callable[[str], str]


class Prose:
    """Takes the pieces of `source` that a reader would see, in order. What lies between them is dropped."""

    def __init__(self, source: TrackedText) -> None:
        self.source = source
        self.text = ""  # the prose, once it is finished
        self.code: dict[str, str] = {}  # each stand-in, and the inline code whose place it holds in the sentence
        taken = set(STAND_IN.findall(source.text.upper()))
        self._stand_ins = (name for number in count(1) if (name := f"X{number}") not in taken)
        self._changes: list[Change] = []
        self._done, self._gap = 0, ""
        self._open_code: list[tuple[int, int]] = []
        self._runs: list[tuple[int, int, Escape]] = []  # unbroken by markup, and so replaceable

    def add_text(self, start: int, end: int, escape: Escape | None, shown: str | None = None) -> None:
        """`shown` is what the characters mean, if not themselves. Without `escape`, they may not be replaced."""
        if not self._done < end:  # indentation that the parser made out of a tab
            return
        start = max(start, self._done)
        self._add(start, end, shown)
        if escape is not None:
            if self._runs and self._runs[-1][1:] == (start, escape):
                start = self._runs.pop()[0]
            self._runs.append((start, end, escape))

    def add_code(self, start: int, end: int) -> None:
        """Pieces of code with no text between them are one word."""
        self._open_code.append((start, end))

    def add_break(self, gap: str = PARAGRAPH) -> None:
        self._close_code()
        self._gap = (self._gap + gap)[: len(PARAGRAPH)]

    def finish(self) -> TrackedText:
        end = len(self.source.text)
        self._add(end, end, None)
        changes, self._changes = self._changes, []
        self._runs = [(*self.source.source(start, end), escape) for start, end, escape in self._runs]
        tracked = self.source.changed(changes)
        self.text = tracked.text
        return tracked

    def escape_at(self, start: int, end: int) -> Escape | None:
        """How to write words in place of these characters of the user's text. None if markup would go with them."""
        run = bisect_right(self._runs, start, key=lambda run: run[0]) - 1
        return self._runs[run][2] if run >= 0 and end <= self._runs[run][1] else None

    def code_changes(self, text: str) -> Iterator[Change]:
        """Puts the code back, in a text that has stand-ins."""
        found = ((match, self.code.get(match[0].upper())) for match in STAND_IN.finditer(text))
        return ((*match.span(), code) for match, code in found if code is not None)

    def _add(self, start: int, end: int, shown: str | None) -> None:
        self._close_code()
        if start > self._done or self._gap:
            self._changes.append((self._done, start, self._gap))
        if shown is not None:
            self._changes += spread(start, end, shown)
        self._done, self._gap = end, ""

    def _close_code(self) -> None:
        if self._open_code:
            pieces, self._open_code = self._open_code, []
            stand_in = next(self._stand_ins)
            self.code[stand_in] = "".join(self.source.text[start:end] for start, end in pieces).strip("` \n")
            self._add(pieces[0][0], pieces[-1][1], stand_in)
